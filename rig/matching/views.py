"""Pairs a recording's cameras with a world's, and turns a camera's keys into a pinhole and back."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from rig.errors import Refused
from rig.files import refuse_unknown
from rig.joints import Pose, joint_name
from rig.matching.draft import Draft
from rig.matching.footage import Footage, Moment, by_view, filmed
from rig.matching.pinhole import Pinhole
from rig.matching.points import Points
from rig.recordings.metadata import EpisodeEntry
from rig.sim.aiming import MOUNTED, camera_axes, roll_of
from rig.sim.scene import FIXED_FOV_DEG
from rig.sim.world_keys import CameraKeys

WRIST_FOV_DEG = 66.0  # of the usual wrist camera
AIM_MM = 500.0  # from a fitted camera to the point that it looks at
NEW_VIEW = {"position_mm": [600, 0, 400], "looks_at_mm": [200, 0, 0]}  # until it is fitted
MAX_WORKING_PX = 1280


@dataclass(frozen=True, slots=True)
class View:
    """A camera of the world, and the recording's camera that it should match."""

    name: str
    recorded: str
    wrist: str | None  # the side that carries it, or None if it is fixed
    camera: Pinhole  # at the recorded size
    episodes: list[EpisodeEntry]  # that show this view
    lag_s: float = 0.0
    is_fitted: bool = False

    @property
    def working_size(self) -> tuple[int, int]:
        """The size at which its pictures are worked on."""
        width, height = self.camera.size
        scale = min(1, MAX_WORKING_PX / max(width, height))
        return round(width * scale), round(height * scale)

    def pose(self, footage: Footage, moment: Moment) -> Pose:
        """What the arm reported when this picture was taken."""
        return footage.track(moment[0]).pose_at(footage.time_s(self.recorded, moment) - self.lag_s)


def pair_cameras(
    draft: Draft, footage: Footage, points: Points, typed: Mapping[str, str], remarks: list[str]
) -> list[View]:
    """A view for each recorded camera that the world has, or that has points and so is added.

    `typed` has the recorded camera for some names of the world's. The rest go by their own names.
    """
    dataset, sides = footage.dataset, list(footage.layout.arms)
    refuse_unknown(typed.values(), dataset.cameras, "--camera", "camera of the recording")
    names = {name: name for name in dataset.cameras if name not in {*typed, *typed.values()}}
    names |= typed
    if len({*names.values()}) < len(names):
        raise Refused("--camera gives one recorded camera two names.")
    if len(sides) > 1:
        _split_wrist_cameras(draft, sides)
    views, unfilmed = [], []
    for name, recorded in names.items():
        if not (episodes := filmed(dataset, recorded, footage.episodes)):
            unfilmed.append(recorded)
        elif name in draft.table("cameras") or _add(draft, name, recorded, points, sides):
            side, keys = draft.world.keys.cameras_of(sides)[name]
            camera = _pinhole(keys, len(sides), dataset.cameras[recorded])
            view = View(name, recorded, side if keys.on else None, camera, episodes)
            views.append(view if keys.on else _unmoved(view, footage, points, remarks))
        else:
            remarks.append(
                f"The recording's camera {recorded} has no points, and the world has none of its "
                f"name. Click points in it, or give --camera NAME={recorded}."
            )
    if unfilmed:
        remarks.append(f"The recording holds no colour pictures of {', '.join(unfilmed)}.")
    return views


def write_camera(draft: Draft, view: View, arms: int) -> None:
    """Put a fitted camera in the world."""
    camera = view.camera
    draft.set(
        "cameras",
        view.name,
        position_mm=camera.position_mm.round(1) + 0.0,
        looks_at_mm=(target_mm := (camera.position_mm - AIM_MM * camera.axes[:, 2]).round(1) + 0.0),
        roll_deg=round(roll_of(_aimed_exactly(camera, target_mm)), 2) + 0.0,
        fov_deg=round(camera.fov_deg, 2),
        squeeze=None if camera.squeeze == 1 else round(camera.squeeze, 3),
    )
    if arms > 1:
        draft.set("cameras", view.name, two_arms=None)


def write_size(draft: Draft, view: View) -> None:
    width, height = (side + side % 2 for side in view.camera.size)
    keys = draft.world.keys.cameras[view.name]
    if (keys.width, keys.height) != (width, height):
        draft.set("cameras", view.name, width=width, height=height)


def _aimed_exactly(camera: Pinhole, target_mm: Pose) -> Pose:
    """The camera's axes for its rounded points. Near straight down, rounding turns the level."""
    back = camera.position_mm.round(1) - target_mm
    return np.column_stack([camera.axes[:, :2], back / np.linalg.norm(back)])


def _pinhole(keys: CameraKeys, arms: int, size: tuple[int, int]) -> Pinhole:
    view = keys.two_arms if arms > 1 and keys.two_arms else keys
    position_mm = np.array(view.position_mm or MOUNTED[0], float)
    axes = camera_axes(np.array(view.looks_at_mm or MOUNTED[1]) - position_mm, view.roll_deg)
    fov_deg = keys.fov_deg or (WRIST_FOV_DEG if keys.on else FIXED_FOV_DEG)
    return Pinhole(position_mm, axes, fov_deg, size, keys.squeeze)


def _split_wrist_cameras(draft: Draft, sides: list[str]) -> None:
    """Give each of two wrists its own camera, where one table stands for both."""
    for name, keys in draft.table("cameras").items():
        if keys.get("on") == "wrist":
            for side in sides:
                draft.set("cameras", joint_name(side, name), **keys | {"on": f"{side}_wrist"})
            draft.set("cameras", **{name: None})


def _add(draft: Draft, name: str, recorded: str, points: Points, sides: list[str]) -> bool:
    """Give the world a camera that has points. One that follows a spot is on a wrist."""
    tips = [each for each in points.fingertips if each.camera == recorded]
    spots = [(each.episode, each.name) for each in points.spots if each.camera == recorded]
    is_carried = len(spots) > 2 * len({*spots})
    if not tips and not is_carried:
        return False
    if not re.fullmatch(r"\w[\w-]{0,63}", name):
        raise Refused(f"`{name}` cannot name a world's camera.", f"Give --camera NAME={recorded}.")
    arms = {each.arm or "" for each in tips} if len(sides) > 1 else {""}
    if is_carried and len(arms) != 1:
        raise Refused(
            f"Nothing shows which wrist carries the camera {recorded}.",
            "Click its own arm's fingertip in its pictures.",
        )
    draft.set(
        "cameras", name, **{"on": joint_name(arms.pop(), "wrist")} if is_carried else NEW_VIEW
    )
    return True


def _unmoved(view: View, footage: Footage, points: Points, remarks: list[str]) -> View:
    """A fixed camera's view in those episodes in which it stood where most points were clicked."""
    clicked = [each.episode for each in points.fingertips if each.camera == view.recorded]
    if not clicked:
        return view
    dataset = footage.dataset
    both = sorted({*clicked, *(each.index for each in view.episodes)})
    groups = by_view(dataset, view.recorded, dataset.select(both))
    best = max(groups, key=lambda group: sum(clicked.count(each.index) for each in group))
    if others := sorted({*both} - {each.index for each in best}):
        remarks.append(
            f"The camera {view.recorded} has another view in episode{'s' * (len(others) > 1)} "
            f"{', '.join(map(str, others))}, so those pictures and their points were left out."
        )
    return replace(view, episodes=best)
