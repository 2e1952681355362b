"""The guards that keep the gripper from slamming into the table, and the arm into itself."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rig.frames import Event, GuardReason
from rig.joints import Mask, Pose
from rig.kinematics.clearance import Clearance
from rig.safety.guard import events_for, on_grid
from rig.safety.limits import Limits

UNDER_MEASURED_MM = 10  # a grasp presses on the table
UNDER_BASE_MM = 30  # a calibration's zero can be this far out
OVERLAP_MM = 5
NEAR_REST_DEG = 30
PARKING_SLACK_MM = 5  # the last of the way to the rest pose is an arc
CHECK_EVERY_DEG = 12  # so that no step can pass through the base unseen
PLAN_EVERY_DEG = 4
BISECTIONS = 6
PLUNGE_MM, PLUNGE_SPEED_SHARE = 40, 0.6
_NOISE_MM = 0.01

type Distances = NDArray[np.float64]  # one for each arm, under each model that it may be


@dataclass(frozen=True, slots=True)
class Table:
    """Heights over the base's underside: of the table, and of the lowest that a goal may go."""

    surface_mm: float
    floor_mm: float

    @classmethod
    def at(cls, measured_mm: float | None) -> "Table":
        if measured_mm is None:
            return cls(0, -UNDER_BASE_MM)
        return cls(measured_mm, measured_mm - UNDER_MEASURED_MM)


@dataclass(frozen=True, slots=True)
class Workspace:
    """The arm's geometry, and what it must keep clear of."""

    measure: Callable[[Pose], Clearance]
    table: Table | None  # None for an arm that works below the table's edge
    rest: Pose | None = None  # always within reach, however low or tight it is

    def overlaps(self, pose: Pose) -> bool:
        """Whether a pose lies deeper inside the arm than the guard would have let it go.

        A real arm that is found so shows that its calibration or its model is off there.
        """
        return bool((self.measure(pose).gap_mm < -OVERLAP_MM - 1).any())

    def room_mm(self, pose: Pose) -> float:
        """How far a pose is from touching anything that is guarded."""
        at = self.measure(pose)
        room = np.where(at.folded, np.inf, at.gap_mm + OVERLAP_MM)
        if self.table:
            room = np.minimum(room, at.height_mm - self.table.surface_mm)
        return float(room.min(initial=np.inf))


@dataclass(frozen=True, slots=True)
class Cleared:
    goal: Pose
    shortened: Mask
    events: tuple[Event, ...]


@dataclass(frozen=True, slots=True)
class Bounds:
    """The least height and the least gap that a goal may have."""

    height_mm: Distances | float
    gap_mm: Distances | float

    @classmethod
    def of(cls, workspace: Workspace) -> "Bounds":
        return cls(workspace.table.floor_mm if workspace.table else -math.inf, -OVERLAP_MM)

    def down_to_rest(
        self, pose: Pose, workspace: Workspace, limits: Limits, slack_mm: float
    ) -> "Bounds":
        """These bounds, widened to let in the rest pose with the grippers as `pose` has them."""
        assert workspace.rest is not None
        rest = workspace.measure(np.where(limits.layout.is_angle, workspace.rest, pose))
        return Bounds(
            np.minimum(self.height_mm, rest.height_mm - slack_mm - _NOISE_MM),
            np.minimum(self.gap_mm, rest.gap_mm - slack_mm - _NOISE_MM),
        )


def keep_clear(
    last: Pose, goal: Pose, aim: Pose | None, workspace: Workspace, limits: Limits
) -> Cleared:
    """Shorten the step from `last` to `goal` until it is allowed. No joint moves further for it.

    The step shrinks along its own direction. Then each joint that can take its whole step does,
    so that a gripper which is held at the table can still slide and close.

    `aim` is where the source wants to end up, and None on the way to a waypoint. A step that is
    aimed far down into the table is slowed further, since the arm trails its goal and would land
    at the speed that the goal had higher up.
    """
    within_s = limits.period_s
    if aim is not None and workspace.table:
        now_mm, aimed_mm = workspace.measure(last).height_mm, workspace.measure(aim).height_mm
        if (aimed_mm < np.minimum(now_mm - PLUNGE_MM, workspace.table.surface_mm)).any():
            within_s *= PLUNGE_SPEED_SHARE
    from_rest_deg = _from_rest_deg(last, workspace, limits)
    parking = aim is None and _from_rest_deg(goal, workspace, limits) < from_rest_deg
    bounds = Bounds.of(workspace)
    if parking or from_rest_deg < NEAR_REST_DEG:
        bounds = bounds.down_to_rest(last, workspace, limits, PARKING_SLACK_MM * parking)
    if aim is None and workspace.overlaps(last):  # a route knows the way out, which may dip first
        bounds = Bounds(bounds.height_mm, -math.inf)
    objection = _judge(last, bounds, workspace, limits, within_s)
    move, good = goal - last, 0.0
    for bad in _shares(move, CHECK_EVERY_DEG, limits):
        if reason := objection(goal if bad == 1 else last + on_grid(bad * move, limits)):
            break
        good = bad
    else:
        return Cleared(goal, np.zeros(len(goal), bool), ())
    for _ in range(BISECTIONS):
        share = (good + bad) / 2
        if nearer := objection(last + on_grid(share * move, limits)):
            bad, reason = share, nearer
        else:
            good = share
    allowed = last + on_grid(good * move, limits)
    for joint in np.flatnonzero(np.abs(goal - allowed) > limits.resolution / 2):
        further = allowed.copy()
        further[joint] += np.clip(goal[joint] - allowed[joint], *_reach(joint, limits))
        if not objection(further):
            allowed = further
    shortened = np.abs(goal - allowed) > limits.resolution / 2
    return Cleared(allowed, shortened, events_for(reason, shortened, limits))


def is_clear(start: Pose, end: Pose, usual: Bounds, workspace: Workspace, limits: Limits) -> bool:
    """Whether a slow arm can go straight from one pose to another within the `usual` bounds.

    Near the rest pose, and where it has less room already, less will do.
    """
    last = start
    for share in _shares(end - start, PLAN_EVERY_DEG, limits):
        bounds, pose = usual, start + share * (end - start)
        if _from_rest_deg(last, workspace, limits) < NEAR_REST_DEG:
            bounds = usual.down_to_rest(last, workspace, limits, PARKING_SLACK_MM)
        if _judge(last, bounds, workspace, limits, math.inf)(pose):
            return False
        last = pose
    return True


def _shares(move: Pose, every_deg: float, limits: Limits) -> list[float]:
    count = math.ceil(np.abs(move)[limits.layout.is_angle].max(initial=0) / every_deg) or 1
    return [part / count for part in range(1, count + 1)]


def _reach(joint: np.intp, limits: Limits) -> tuple[float, float]:
    """The longest move of one joint, either way, that needs no check on the way."""
    if limits.layout.is_gripper[joint]:
        return -math.inf, math.inf
    most = CHECK_EVERY_DEG // limits.resolution[joint] * limits.resolution[joint]
    return -most, most


def _judge(
    last: Pose, bounds: Bounds, workspace: Workspace, limits: Limits, within_s: float
) -> Callable[[Pose], GuardReason | None]:
    """A function that says what forbids a move from `last` to a pose, in so much time."""
    before, table, profile = workspace.measure(last), workspace.table, limits.profile

    def least(now_mm: Distances, contact_mm: float, bound_mm: Distances | float) -> Distances:
        """The least that a distance may become. One that is past its bound may only grow."""
        room_mm = np.maximum(now_mm - contact_mm, 0)
        speed_mm_s = profile.landing_speed_mm_s + profile.sink_speed_per_mm * room_mm
        reach_mm = np.minimum(speed_mm_s, profile.max_sink_speed_mm_s) * within_s
        return np.maximum(now_mm - reach_mm, np.minimum(bound_mm, now_mm - _NOISE_MM))

    lowest_mm = least(before.height_mm, table.surface_mm, bounds.height_mm) if table else -math.inf
    nearest_mm = least(before.gap_mm, 0, bounds.gap_mm)

    def objection(pose: Pose) -> GuardReason | None:
        after = workspace.measure(pose)
        if (after.height_mm < lowest_mm).any():
            return "table"
        return "self-collision" if ((after.gap_mm < nearest_mm) & ~after.folded).any() else None

    return objection


def _from_rest_deg(pose: Pose, workspace: Workspace, limits: Limits) -> float:
    if workspace.rest is None:
        return math.inf
    return float((np.abs(workspace.rest - pose) * limits.layout.is_angle).max())
