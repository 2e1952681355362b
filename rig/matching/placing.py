"""Places a world's cameras, and sets its joints' zeros, from the clicked points."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from rig.errors import Refused
from rig.joints import PAN, Pose
from rig.matching.bundle import Estimate, Sighting
from rig.matching.camera_fit import CameraFit, CameraFitter
from rig.matching.draft import Draft
from rig.matching.footage import Footage
from rig.matching.point_checks import with_seen_spots
from rig.matching.points import Fingertip, Points, Spot
from rig.matching.skeleton import Skeleton
from rig.matching.start_pose import within_reach
from rig.matching.views import View, write_camera
from rig.sim import poses

ROUGH_SHARE = 0.015  # of a picture's width: a held-out error that deserves a remark
ENOUGH_POINTS = 10  # for a fixed camera's fit to show up a wrong one


@dataclass(frozen=True, slots=True)
class PointErrors:
    """How well a fitted camera sees its points. Errors are medians."""

    points: int
    left_out: int
    error_px: float
    held_out_px: float  # of each point, in a fit of all the others
    fov_deg: float
    fov_doubt_deg: float  # one standard deviation
    squeeze: float
    lag_ms: float  # of its pictures behind the joints' readings


@dataclass(frozen=True, slots=True)
class Placed:
    views: list[View]
    errors: dict[str, PointErrors]  # by the world's camera


def place_cameras(
    draft: Draft,
    footage: Footage,
    skeleton: Skeleton,
    views: Sequence[View],
    points: Points,
    remarks: list[str],
) -> Placed:
    """Fit each camera that has points, and write it and the zeros to the draft."""
    sightings = partial(_sightings, footage, views, points)  # they change with the pan's direction
    used = {each.camera for each in sightings()}
    remarks += filter(None, (_unused(view, points) for view in views if view.name not in used))
    if not used:
        return Placed(list(views), {})
    zeros = poses.by_joint(footage.layout, draft.world.keys.arm.zeros_deg) * footage.layout.is_angle
    start = Estimate({view.name: view.camera for view in views}, zeros)
    wrists = {view.name: view.wrist for view in views if view.wrist is not None}
    fitter = CameraFitter(skeleton, wrists, start, footage.has_usual_zeros)
    if not footage.knows_directions and _reverse_pan(footage, lambda: fitter.misfit(sightings())):
        remarks.append("The points show that the recording's pan turns against rig's.")
    fit = fitter.fit(sightings())
    estimate, placed, errors = fit.solution.estimate, [], {}
    for view in views:
        if view.name in fit.solution.fov_doubt_deg:
            camera, lag_s = estimate.cameras[view.name], estimate.lags_s[view.name]
            view = replace(view, camera=camera, lag_s=lag_s, is_fitted=True)
            write_camera(draft, view, len(footage.layout.arms))
            errors[view.name] = own = _errors_of(fit, view)
            if own.held_out_px > ROUGH_SHARE * camera.size[0]:
                remarks.append(
                    f"The camera {view.name} is placed only roughly. More points would help, "
                    "above all of both jaws, and from near as well as from far. A lens that bends "
                    "straight lines leaves an error in any case."
                )
            elif view.wrist is None and own.points < ENOUGH_POINTS:
                remarks.append(
                    f"The camera {view.name} rests on only {own.points} points, among which a "
                    "wrong click may pass unnoticed. A dozen are better."
                )
        placed.append(view)
    remarks += [
        f"The {each.click.label} in {each.click} lies {error_px:.0f} px from where the other "
        "points put it, so it was left out."
        for each, error_px in fit.wild
    ]
    _write_zeros(draft, footage, estimate.zeros)
    return Placed(placed, errors)


def _reverse_pan(footage: Footage, misfit: Callable[[], float]) -> bool:
    """Take the pan to turn the other way if that fits better, and say whether it does."""
    usual = misfit()
    footage.reverse(PAN)
    if not (is_better := misfit() < usual):
        footage.reverse(PAN)
    return is_better


def _unused(view: View, points: Points) -> str | None:
    """Why a camera was not placed, although points were clicked for that."""
    if not any(each.camera == view.recorded for each in (*points.fingertips, *points.spots)):
        return None
    why = (
        "is fixed, and so needs fingertips"
        if view.wrist is None
        else "is on a wrist, and so needs spots that are each clicked in several frames"
    )
    return (
        f"The fingertips and spots in {view.recorded} were not used. The world's camera "
        f"{view.name} {why}. If that is another camera, pair them with --camera."
    )


def _sightings(footage: Footage, views: Sequence[View], points: Points) -> list[Sighting]:
    """The points that can be used. A fixed camera needs fingertips, and a wrist's needs spots."""
    sightings = []
    for view in views:
        tips = [each for each in points.fingertips if each.camera == view.recorded]
        spots = [each for each in points.spots if each.camera == view.recorded]
        if not (tips if view.wrist is None else spots):
            continue
        episodes = {each.index for each in view.episodes}
        for click in _distinct([*tips, *spots]):
            if view.wrist is not None or click.episode in episodes:
                time_s = footage.time_s(click.camera, (click.episode, click.frame))
                side = _side_of(click, view, footage)
                sightings.append(
                    Sighting(click, view.name, footage.track(click.episode), time_s, side)
                )
    if (seen := with_seen_spots(sightings)) or not sightings:
        return seen
    return sightings  # for the fit to refuse


def _distinct(clicks: Sequence[Fingertip | Spot]) -> list[Fingertip | Spot]:
    """The clicks without their copies. Refuses two that put one thing in different places."""
    firsts: dict[object, Fingertip | Spot] = {}
    for click in clicks:
        if firsts.setdefault(click.place, click) != click:
            raise Refused(
                f"There are two points for the {click.label} in {click}.",
                "Remove one of them, or correct its frame or what it is a point of.",
            )
    return list(firsts.values())


def _side_of(click: Fingertip | Spot, view: View, footage: Footage) -> str:
    if isinstance(click, Spot) or len(footage.layout.arms) == 1:
        return ""
    if not (side := click.arm or view.wrist):
        raise Refused(
            f"The fingertip in {click} does not say whose it is.", 'Add arm = "left" or "right".'
        )
    return side


def _errors_of(fit: CameraFit, view: View) -> PointErrors:
    solution, rows = fit.solution, [each.camera == view.name for each in fit.sightings]
    return PointErrors(
        sum(rows),
        sum(each.camera == view.name for each, _ in fit.wild),
        round(float(np.median(solution.errors_px[rows])), 1),
        round(float(np.median(solution.held_out_px[rows])), 1),
        round(view.camera.fov_deg, 1),
        round(solution.fov_doubt_deg[view.name], 1),
        round(view.camera.squeeze, 2),
        round(1000 * view.lag_s),
    )


def _write_zeros(draft: Draft, footage: Footage, zeros: Pose) -> None:
    """Set the angles' zeros, and the readings at which scenes still begin in the same true pose."""
    layout, arm = footage.layout, draft.world.keys.arm
    before = poses.by_joint(layout, arm.zeros_deg)
    zeros_deg = np.where(layout.is_angle, (zeros + 180) % 360 - 180, before).round(1)
    if not (changed := layout.named(np.abs(zeros_deg - before) > 0.05)):
        return
    start = poses.by_joint(layout, poses.START | arm.start) + before - zeros_deg
    start = within_reach(start, layout)

    def by_name(values: Pose) -> dict[str, float]:
        return {name: float(values[layout.names.index(name)]) for name in changed}

    draft.set("arm", zeros_deg=arm.zeros_deg | by_name(zeros_deg), start=arm.start | by_name(start))
