"""`scripted`: picks each of the goal's items up and puts it in its place, as the physics tell."""

import cmath
import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from rig.control.source import Source, SourceInput
from rig.frames import Command
from rig.joints import Pose
from rig.kinematics.rotations import Array
from rig.sim.goal import UP
from rig.sim.layout import Layout
from rig.sim.linkage import Linkage
from rig.sim.phrases import Phrase, parse_phrases
from rig.sim.world import World

# The gripper's values for an item of 25 mm, and what each further millimetre adds.
OPEN, SHUT, USUAL_WIDTH_MM, PER_MM = 38.0, 5.0, 25.0, 0.62
JAW_ROOM_M = 0.0025  # between the fixed jaw and an item, on the way down
GRIP_DEPTH_M, LOWEST_GRIP_M = 0.0105, 0.0115  # under an item's top, and over its underside
GRASP_PITCH_DEG, CARRY_PITCH_DEG = 85.0, 70.0
HOVER_M, NEAR_M, CARRY_M = 0.043, 0.026, 0.075  # over the grip, the grip again, and the item
OVER_TARGET_M = 0.026  # of a carried item's underside
LOWEST_DROP_M = 0.03  # from a lower top, an item would not fall clear of the jaws
LONG_RATIO = 1.15  # an item that is more oblong is gripped only across its width


class Expert(Source):
    """Does a pick-and-place task. Of two arms it moves the one that the scene is laid out for.

    With a `sloppy_seed` it aims badly and corrects, which teaches more.
    """

    def __init__(
        self, world: World, layout: Callable[[], Layout], fps: int, sloppy_seed: int | None
    ) -> None:
        phrases = parse_phrases(world.file.keys.goal.success, "")
        if not any(phrase.target for phrase in phrases):
            raise world.file.refusal(
                "goal.success",
                "puts nothing inside, on or near anything, and that is all that `scripted` can do.",
                "Demonstrate it with a leader arm.",
            )
        self._world, self._current_layout, self._fps = world, layout, fps
        self._random = np.random.default_rng([sloppy_seed or 0, 1])
        self._sloppy = sloppy_seed is not None
        self._plan: Iterator[Pose] | None = None

    def want(self, now: SourceInput) -> Command:
        if self._plan is None:  # the scene is laid out by now
            self._layout = self._current_layout()
            self._own = self._world.layout.arms[self._layout.arm.side]
            self._linkage = Linkage(self._world, self._layout.arm)
            self._pose, self._plan = now.goal[self._own], self._work()
            self.advance()
        pose = now.goal.copy()
        pose[self._own] = self._pose
        return Command(pose)

    def advance(self) -> None:
        assert self._plan
        self._pose = next(self._plan, self._pose)

    def _work(self) -> Iterator[Pose]:
        goal, approach_s = self._layout.goal, 0.8
        while phrase := next((p for p in goal.phrases if p.target and not goal.holds(p)), None):
            first_m = self._position_m(phrase.item)[2]
            yield from self._pick(phrase.item, approach_s)
            approach_s = 0.5
            if self._position_m(phrase.item)[2] > first_m + CARRY_M / 3:
                yield from self._drop(phrase) if phrase.word == "inside" else self._set_down(phrase)

    def _pick(self, item: str, approach_s: float) -> Iterator[Pose]:
        self._measure(item)
        far = self._at_item(item, HOVER_M + self._slip(0.008), self._slips(0.016))
        yield from self._move(far, approach_s)
        yield from self._move(self._at_item(item, NEAR_M, self._slips(0.005)), 0.45)
        fumble = self._slips(0.02 if self._random.random() < 0.1 else 0.0015)
        grasp = self._at_item(item, 0, fumble)
        yield from self._move(grasp, 0.45)
        yield from self._move(np.append(grasp[:-1], self._shut), 0.4)
        lifted_m = self._position_m(item) + (CARRY_M + self._grip_m - 0.002) * UP
        yield from self._move(self._solve(lifted_m, CARRY_PITCH_DEG, self._twist_deg), 0.45)

    def _drop(self, phrase: Phrase) -> Iterator[Pose]:
        """Carry the item over a bin, with its length along the bin's, and let it fall."""
        over_m, twist_deg = self._over_m(phrase) + self._slips(0.005), 0.0
        if self._is_long:
            twist_deg = self._twist_for(phrase.target, over_m)[0]
        yield from self._move(self._solve(over_m, CARRY_PITCH_DEG, twist_deg), 0.8)
        yield from self._move(np.append(self._pose[:-1], self._open), 0.3)
        yield from self._move(self._pose, 0.5)

    def _set_down(self, phrase: Phrase) -> Iterator[Pose]:
        """Lower the item into its place, let go, and back away."""
        over_m, twist_deg = self._over_m(phrase), self._twist_deg
        if phrase.word == "near":  # the jaws must not open towards the target
            x, y, _ = self._position_m(phrase.target) - over_m
            twist_deg = self._least_twist_deg(math.atan2(x, -y), over_m, 180)
        yield from self._move(
            self._solve(over_m + self._slips(0.005), GRASP_PITCH_DEG, twist_deg), 0.9
        )
        place_m = self._layout.arm.own(self._layout.goal.place_m(phrase)) + self._slips(0.002)
        grip_m = place_m + (self._grip_m + 0.002) * UP
        yield from self._move(self._solve(grip_m, GRASP_PITCH_DEG, twist_deg), 0.5)
        yield from self._move(self._solve(grip_m, GRASP_PITCH_DEG, twist_deg, self._open), 0.4)
        away = self._solve(grip_m + HOVER_M * UP, GRASP_PITCH_DEG, twist_deg, self._open)
        yield from self._move(away, 0.45)
        yield from self._move(self._pose, 0.3)

    def _measure(self, item: str) -> None:
        """Choose how wide to open for an item as it lies, and how far over its middle to grip."""
        bodies = self._layout.bodies
        half_height_m = bodies.half_height_m(item)
        _, half_width_m, self._is_long = self._twist_for(item, self._position_m(item))
        wider = (2000 * half_width_m - USUAL_WIDTH_MM) * PER_MM
        self._open, self._shut = min(OPEN + wider, 100.0), max(SHUT + wider, 0.0)
        self._aside_m = half_width_m + JAW_ROOM_M
        self._grip_m = max(half_height_m - GRIP_DEPTH_M, LOWEST_GRIP_M - half_height_m)

    def _twist_for(self, name: str, point_m: Array) -> tuple[float, float, bool]:
        """The least twist at `point_m` that closes the jaws across a body's width.

        With it come half of that width, and whether the body is long.
        """
        bodies, arm = self._layout.bodies, self._layout.arm
        axes, half_m = arm.axes.T @ bodies.axes(name), bodies.half_m(name)
        narrow, long = sorted(np.argsort(np.abs(axes[2]))[:2], key=lambda at: half_m[at])
        is_long = bool(half_m[long] > LONG_RATIO * half_m[narrow])
        across_rad = math.atan2(axes[1, narrow], axes[0, narrow])
        twist_deg = self._least_twist_deg(across_rad, point_m, 180 if is_long else 90)
        return twist_deg, half_m[narrow], is_long

    def _least_twist_deg(self, direction_rad: float, point_m: Array, period_deg: float) -> float:
        """The twist at `point_m` that closes the jaws in a direction, give or take any periods."""
        bearing = cmath.phase(complex(*(point_m[:2] - self._layout.arm.pan_axis_m)))
        return (
            math.degrees(direction_rad - bearing) + period_deg / 2
        ) % period_deg - period_deg / 2

    def _at_item(self, item: str, above_m: float, slip_m: Array) -> Pose:
        middle_m = self._position_m(item)
        self._twist_deg = self._twist_for(item, middle_m)[0] + self._slip(4)
        point_m = middle_m + slip_m + (self._grip_m + above_m) * UP
        return self._solve(point_m, GRASP_PITCH_DEG, self._twist_deg, self._open)

    def _over_m(self, phrase: Phrase) -> Array:
        """Where to hold an item over its place, so that it clears the target."""
        bodies, arm = self._layout.bodies, self._layout.arm
        top_m = bodies.position_m(phrase.target)[2] + bodies.half_height_m(phrase.target)
        top_m = max(top_m, LOWEST_DROP_M)
        grip_m = bodies.half_m(phrase.item)[2] + self._grip_m - 0.002
        return np.append(
            arm.own(self._layout.goal.place_m(phrase))[:2], top_m + OVER_TARGET_M + grip_m
        )

    def _position_m(self, name: str) -> Array:
        return self._layout.arm.own(self._layout.bodies.position_m(name))

    def _solve(
        self, point_m: Array, pitch_deg: float, twist_deg: float, gripper: float | None = None
    ) -> Pose:
        gripper = self._shut if gripper is None else gripper
        return self._linkage.solve(point_m, self._aside_m, pitch_deg, twist_deg, gripper)

    def _move(self, target: Pose, seconds: float) -> Iterator[Pose]:
        start, steps = self._pose, round(seconds * self._fps)
        for step in range(1, steps + 1):
            share = step / steps
            # Half eased: smooth enough, with no standstill for a learner to get stuck in.
            yield start + (target - start) * (share + (1 - math.cos(math.pi * share)) / 2) / 2

    def _slip(self, spread: float) -> float:
        error = self._random.normal(0, spread)
        return error if self._sloppy else 0.0

    def _slips(self, spread_m: float) -> Any:
        return np.array([self._slip(spread_m), self._slip(spread_m), 0])
