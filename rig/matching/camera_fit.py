"""Fits cameras and joints' zeros to clicked points."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import compress

import numpy as np
from scipy.special import chdtri

from rig.joints import ELBOW, GRIPPER, LIFT, PAN, WRIST_FLEX, WRIST_ROLL, Pose
from rig.matching.bundle import CLICK_SHARE, Bundle, Estimate, Freedom, Loss, Sighting, Solution
from rig.matching.first_guess import fixed_guesses, spot_guess, wrist_guesses
from rig.matching.point_checks import check_fingertips, check_spots, find_wild, with_seen_spots
from rig.matching.points import Fingertip
from rig.matching.skeleton import Skeleton

GOOD_GUESS_CLICKS = 2.0  # a guess that misses most points by fewer clicks' errors needs no rival
GUESS_STEPS = 12
CLEARLY_LESS = 0.95  # as a share of another fit's cost
USUAL_ZEROS_DEG, OTHER_ZEROS_DEG = 5.0, 15.0  # how far they are expected to be off
GRIPPER_PERCENT = 30.0
CHANCE = 0.01  # that noise in the clicks passes for a wrong zero, a squeeze or a lag
LEAST_NOISE = 0.3  # as a share of a usual click's error


@dataclass(frozen=True, slots=True)
class CameraFit:
    solution: Solution
    sightings: list[Sighting]  # that it was found from
    wild: list[tuple[Sighting, float]]  # that were left out, each with its error in pixels


class CameraFitter:
    """`wrists` has the side that carries each camera that is not fixed.

    With `usual_zeros`, the joints should read as the model's do.
    """

    def __init__(
        self, skeleton: Skeleton, wrists: Mapping[str, str], start: Estimate, usual_zeros: bool
    ) -> None:
        self._skeleton, self._wrists, self._start = skeleton, wrists, start
        self._usual_zeros, self._held = usual_zeros, Freedom(np.zeros(len(skeleton.layout)))

    def misfit(self, sightings: Sequence[Sighting]) -> float:
        """How badly the sightings fit, for choosing between two readings of one recording."""
        return self._lead(sightings)[1].cost

    def fit(self, sightings: Sequence[Sighting]) -> CameraFit:
        """Fit every camera that has sightings, and leave out those that are mistakes."""
        bundle, cameras = self._bundle(sightings), {each.camera for each in sightings}
        zeros, lead = self._lead(sightings)
        rest = [each for each in sightings if each.camera not in lead.fov_doubt_deg]
        rough = self._roughly(sightings, rest, lead.estimate)
        is_wild = np.zeros(len(sightings), bool)
        for name, rows in bundle.rows.items():
            camera, is_fixed = rough.estimate.cameras[name], name not in self._wrists
            is_wild[rows] = find_wild(name, camera, is_fixed, rough.errors_px[rows])
        kept = with_seen_spots(list(compress(sightings, ~is_wild)))
        self._check(kept, cameras)
        wild = compress(zip(sightings, rough.errors_px.tolist(), strict=True), is_wild)
        # A lens is drawn towards the world's own, as far as the points leave it open.
        old = self._start.cameras
        placed = {
            name: replace(camera, fov_deg=old[name].fov_deg, squeeze=old[name].squeeze)
            for name, camera in rough.estimate.cameras.items()
        }
        start = Estimate(placed, zeros, spots_mm=rough.estimate.spots_mm)
        return CameraFit(self._simplest(kept, start, rough.estimate), kept, list(wild))

    def _lead(self, sightings: Sequence[Sighting]) -> tuple[Pose, Solution]:
        """A rough fit of the fixed cameras, or else of all, and the zeros that it started from.

        Older conventions have the roll's zero at any quarter turn.
        """
        self._check(sightings, {each.camera for each in sightings})
        tips = [each for each in sightings if not each.spot and each.camera not in self._wrists]
        own = tips or sightings
        rolls = self._skeleton.layout.mask(WRIST_ROLL) & (self._freedom(own).zeros > 0)
        turns_deg = (0, 90, -90, 180) if rolls.any() and not self._usual_zeros else (0,)
        starts = [replace(self._start, zeros=self._start.zeros + rolls * t) for t in turns_deg]
        fits = [(each.zeros, self._roughly(own, own, each)) for each in starts]
        return min(fits, key=lambda pair: pair[1].cost)

    def _roughly(
        self, sightings: Sequence[Sighting], unplaced: Sequence[Sighting], start: Estimate
    ) -> Solution:
        """A fit of everything, which mistaken sightings hardly move.

        The mild loss finds its way from a poor start, but one wild click can drag it far from a
        good one. So the firm loss is also tried by itself.
        """
        bundle, freedom = self._bundle(sightings), self._freedom(sightings)
        carried = [each for each in unplaced if each.camera in self._wrists]
        fixed = [each for each in unplaced if each.camera not in self._wrists]
        start = self._place_all(carried, start, "soft_l1")

        def placed(loss: Loss) -> Estimate:
            return self._with_spots(self._place_all(fixed, start, loss), sightings)

        nearer = bundle.solve(placed("soft_l1"), freedom, "soft_l1").estimate
        mild, firm = (bundle.solve(each, freedom, "cauchy") for each in (nearer, placed("cauchy")))
        return firm if firm.cost < CLEARLY_LESS * mild.cost else mild

    def _bundle(self, sightings: Sequence[Sighting]) -> Bundle:
        return Bundle(self._skeleton, self._wrists, sightings)

    def _check(self, sightings: Sequence[Sighting], cameras: set[str]) -> None:
        for name in sorted(cameras):
            is_carried = name in self._wrists
            own = [s for s in sightings if s.camera == name and bool(s.spot) == is_carried]
            bundle = self._bundle(own)
            points_mm, frames = bundle.posed(self._start)
            if is_carried:
                check_spots(name, [each.spot for each in own], frames[:, :3, :3])
            else:
                check_fingertips(name, points_mm, bundle.pixels, self._start.cameras[name].size[0])

    def _freedom(self, sightings: Sequence[Sighting]) -> Freedom:
        """All that these sightings can show.

        One arm's pan cannot be told from the cameras' places, so only a second arm's is free.
        """
        layout, free = self._skeleton.layout, self._held.zeros.copy()
        tips = [each for each in sightings if not each.spot]
        sides = {each.side for each in tips if each.camera not in self._wrists}
        carriers = {self._wrists[each.camera] for each in sightings if each.camera in self._wrists}
        for side in sides | carriers:
            free[layout.arms[side] & layout.mask(LIFT, ELBOW, WRIST_FLEX)] = 1
        for each in tips:
            if isinstance(each.click, Fingertip) and each.click.jaw == "moving":
                free[layout.arms[each.side] & layout.mask(WRIST_ROLL, GRIPPER)] = 1
        for side in sorted(sides)[1:]:
            free[layout.index(side, PAN)] = 1
        angle_deg = USUAL_ZEROS_DEG if self._usual_zeros else OTHER_ZEROS_DEG
        spreads = free * np.where(layout.is_gripper, GRIPPER_PERCENT, angle_deg)
        cameras = frozenset(each.camera for each in sightings)
        return Freedom(spreads, cameras, cameras)

    def _simplest(self, kept: Sequence[Sighting], start: Estimate, hint: Estimate) -> Solution:
        """The fit without any freedom that the points do not clearly call for.

        Each would add an error of its own, since a dozen clicks show it only roughly.
        """
        freedom = self._freedom(kept)
        first = self._bundle(kept).solve(start, freedom, "linear", hint=hint)
        noise = max(LEAST_NOISE, (first.cost / max(1, 2 * len(kept) - first.unknowns)) ** 0.5)
        bundle = Bundle(self._skeleton, self._wrists, kept, noise)
        solve = partial(bundle.solve, start, loss="linear", hint=hint)
        best = solve(freedom)

        def evidence(other: Solution) -> float:
            return float((other.cost - best.cost) / chdtri(best.unknowns - other.unknowns, CHANCE))

        while rivals := [(each, solve(each)) for each in self._narrower(freedom)]:
            narrower, solution = min(rivals, key=lambda pair: evidence(pair[1]))
            if evidence(solution) > 1:
                break
            freedom, best = narrower, solution
        return best

    def _narrower(self, freedom: Freedom) -> Iterator[Freedom]:
        if self._usual_zeros and freedom.zeros.any():
            yield replace(freedom, zeros=self._held.zeros)
        for name in sorted(freedom.squeezes):
            yield replace(freedom, squeezes=freedom.squeezes - {name})
        for name in sorted(freedom.lags):
            yield replace(freedom, lags=freedom.lags - {name})

    def _place_all(self, sightings: Sequence[Sighting], estimate: Estimate, loss: Loss) -> Estimate:
        """Place each camera by itself, with the zeros as they are."""
        for name in dict.fromkeys(each.camera for each in sightings):
            own = [each for each in sightings if each.camera == name]
            estimate = self._place(name, own, estimate, loss)
        return estimate

    def _place(
        self, name: str, own: Sequence[Sighting], estimate: Estimate, loss: Loss
    ) -> Estimate:
        old, is_carried = estimate.cameras[name], name in self._wrists
        bundle, solutions = self._bundle(own), []
        if is_carried:
            guesses = list(wrist_guesses(old, self._skeleton.roll_axis()))
        else:
            guesses = [*fixed_guesses(bundle.posed(estimate)[0], bundle.pixels, old), old]
        for guess in guesses:
            start = replace(estimate, cameras={**estimate.cameras, name: guess})
            start = self._with_spots(start, own)
            solutions.append(bundle.solve(start, self._held, loss, GUESS_STEPS))
            good_px = GOOD_GUESS_CLICKS * CLICK_SHARE * old.size[0]
            if is_carried and np.percentile(solutions[-1].errors_px, 70) < good_px:
                break
        return min(solutions, key=lambda each: each.cost).estimate

    def _with_spots(self, estimate: Estimate, sightings: Sequence[Sighting]) -> Estimate:
        """The estimate, with a first place for each spot that has none."""
        frames = self._bundle(sightings).posed(estimate)[1]
        views = [
            (each.spot, (estimate.cameras[each.camera].carried(frame), each.pixel))
            for each, frame in zip(sightings, frames, strict=True)
        ]
        new = {spot for spot, _ in views if spot} - estimate.spots_mm.keys()
        guesses = {each: spot_guess([view for at, view in views if at == each]) for each in new}
        return replace(estimate, spots_mm={**estimate.spots_mm, **guesses})
