"""The guards that keep an arm from slamming into the table, itself or the other arm."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from rig.frames import Event, GuardReason
from rig.joints import SO_JOINTS, Mask, Pose
from rig.safety.guard import events_for, on_grid
from rig.safety.limits import Limits
from rig.safety.workspace import (
    OVERLAP_MM,
    Distances,
    Workspace,
    whole_arms,
)

NEAR_REST_DEG = 30
PARKING_SLACK_MM = 5  # the last of the way to the rest pose is an arc
CHECK_EVERY_DEG = 12  # so that no step can pass through the base unseen
FINGER_MM = 10  # likewise through the other arm, whose thinnest part this is
# The furthest that a degree of each joint, or a unit of the gripper, moves any part of an arm.
REACH_MM = dict(zip(SO_JOINTS, (8.0, 7.5, 5.5, 3.0, 1.5, 1.8), strict=True))
PLAN_EVERY_DEG = 4
BISECTIONS = 6
PLUNGE_MM, PLUNGE_SPEED_SHARE = 40, 0.6
MEETING_SPEED_SHARE = 0.5  # of the speed near the table, since both arms trail their goals
_NOISE_MM = 0.01


@dataclass(frozen=True, slots=True)
class Cleared:
    goal: Pose
    shortened: Mask
    events: tuple[Event, ...]


@dataclass(frozen=True, slots=True)
class Bounds:
    """The least height, the least gap and the least room between the arms that a goal may have."""

    height_mm: Distances | float
    gap_mm: Distances | float
    apart_mm: Distances | float = -OVERLAP_MM

    @classmethod
    def of(cls, workspace: Workspace) -> "Bounds":
        return cls(workspace.table.floor_mm if workspace.table else -math.inf, -OVERLAP_MM)

    def down_to_rest(
        self, pose: Pose, resting: Mask, slack_mm: Distances, workspace: Workspace, limits: Limits
    ) -> "Bounds":
        """These bounds, widened to let in the rest pose with the grippers as `pose` has them.

        `resting` flags the entries of a Clearance for which that is done.
        """
        if workspace.rest is None or not resting.any():
            return self
        rest_pose = np.where(limits.layout.is_angle, workspace.rest, pose)
        rest, under_mm = workspace.measure(rest_pose), np.where(resting, slack_mm, -np.inf)
        return Bounds(
            np.minimum(self.height_mm, rest.height_mm - under_mm - _NOISE_MM),
            np.minimum(self.gap_mm, rest.gap_mm - under_mm - _NOISE_MM),
            np.minimum(
                self.apart_mm,
                workspace.apart(rest_pose) - (under_mm.max() if resting.all() else -np.inf),
            ),
        )


def keep_clear(
    last: Pose, goal: Pose, aim: Pose | None, workspace: Workspace, limits: Limits
) -> Cleared:
    """Shorten the step from `last` to `goal` until it is allowed. No joint moves further for it.

    The step shrinks along its own direction. Then each of two arms goes on as far as it may. Last,
    each joint that can take its whole step does, so that a gripper which is held at the table can
    still slide and close. A route past the other arm keeps to its line, as long as it gets on.

    `aim` is where the source wants to end up, and None on the way to a waypoint.
    """
    bounds = _bounds_for(last, goal, aim is None, workspace, limits)
    judge = _Judge(
        last, bounds, workspace, limits, limits.period_s, _plunging(last, aim, workspace)
    )
    allowed, reason = judge.furthest(last, goal)
    if reason is None:
        return Cleared(goal, np.zeros(len(goal), bool), ())
    if aim is None and reason == "other-arm" and (allowed != last).any():  # it is only slowed
        shortened = np.abs(goal - allowed) > limits.resolution / 2
        return Cleared(allowed, shortened, events_for(reason, shortened, limits))
    parts, reasons = limits.layout.parts, [reason]
    if len(parts) > 1:
        reasons = []
        for part in parts:
            allowed, own = judge.furthest(allowed, np.where(part, goal, allowed))
            reasons.append(own or reason)
    for joint in np.flatnonzero(np.abs(goal - allowed) > limits.resolution / 2):
        further = allowed.copy()
        further[joint] += np.clip(goal[joint] - allowed[joint], *_reach(joint, limits))
        if judge.allows(allowed, further):
            allowed = further
    shortened = np.abs(goal - allowed) > limits.resolution / 2
    events = [
        event
        for part, own in zip(parts, reasons, strict=True)
        for event in events_for(own, shortened & part, limits)
    ]
    return Cleared(allowed, shortened, tuple(events))


def is_clear(start: Pose, end: Pose, usual: Bounds, workspace: Workspace, limits: Limits) -> bool:
    """Whether a slow robot can go straight from one pose to another within the `usual` bounds.

    Near the rest pose, and where it has less room already, less will do.
    """
    last = start
    for share in _shares(start, end, PLAN_EVERY_DEG, workspace, limits):
        near = _from_rest_deg(last, workspace, limits) < NEAR_REST_DEG
        bounds = usual.down_to_rest(
            last, near, np.where(near, PARKING_SLACK_MM, 0), workspace, limits
        )
        pose = start + share * (end - start)
        if _Judge(last, bounds, workspace, limits, math.inf).objection(pose):
            return False
        last = pose
    return True


def _plunging(last: Pose, aim: Pose | None, workspace: Workspace) -> Mask | bool:
    """The entries of a Clearance whose arm is aimed far down into the table.

    It is slowed further, since it trails its goal and would land at the speed that the goal had
    higher up.
    """
    if aim is None or not workspace.table:
        return False
    at = workspace.measure(last)
    lowest_mm = np.minimum(at.height_mm - PLUNGE_MM, workspace.table.surface_mm)
    return whole_arms(workspace.measure(aim).height_mm < lowest_mm, at)


def _bounds_for(
    last: Pose, goal: Pose, on_route: bool, workspace: Workspace, limits: Limits
) -> Bounds:
    """The bounds of one step. They are wider near the rest pose, and on a route towards it."""
    from_rest_deg = _from_rest_deg(last, workspace, limits)
    parking = on_route & (_from_rest_deg(goal, workspace, limits) < from_rest_deg)
    resting = parking | (from_rest_deg < NEAR_REST_DEG)
    bounds = Bounds.of(workspace).down_to_rest(
        last, resting, np.where(parking, PARKING_SLACK_MM, 0), workspace, limits
    )
    if not on_route:
        return bounds
    # A route knows the way out of an overlap, which may dip first.
    return replace(bounds, gap_mm=np.where(workspace.overlaps(last), -np.inf, bounds.gap_mm))


class _Judge:
    """Says what forbids a move from the pose `last`, in so much time."""

    def __init__(
        self,
        last: Pose,
        bounds: Bounds,
        workspace: Workspace,
        limits: Limits,
        within_s: float,
        plunging: Mask | bool = False,
    ) -> None:
        self._workspace, self._limits = workspace, limits
        before, table = workspace.measure(last), workspace.table
        own_s = within_s * np.where(plunging, PLUNGE_SPEED_SHARE, 1)
        self._lowest_mm = (
            self._least(before.height_mm, table.surface_mm, bounds.height_mm, own_s)
            if table
            else -math.inf
        )
        self._nearest_mm = self._least(before.gap_mm, 0, bounds.gap_mm, own_s)
        self._apart_mm = self._least(
            workspace.apart(last), 0, bounds.apart_mm, within_s, MEETING_SPEED_SHARE
        )

    def objection(self, pose: Pose) -> GuardReason | None:
        after = self._workspace.measure(pose)
        if (after.height_mm < self._lowest_mm).any():
            return "table"
        if ((after.gap_mm < self._nearest_mm) & ~after.folded).any():
            return "self-collision"
        return "other-arm" if (self._workspace.apart(pose) < self._apart_mm).any() else None

    def allows(self, start: Pose, end: Pose) -> bool:
        return self._first_objection(start, end) is None

    def furthest(self, start: Pose, end: Pose) -> tuple[Pose, GuardReason | None]:
        """The furthest allowed pose on the line to `end`, and what forbids going on."""
        if (found := self._first_objection(start, end)) is None:
            return end, None
        good, bad, reason = found
        for _ in range(BISECTIONS):
            share = (good + bad) / 2
            if nearer := self.objection(self._along(start, end, share)):
                bad, reason = share, nearer
            else:
                good = share
        return self._along(start, end, good), reason

    def _first_objection(self, start: Pose, end: Pose) -> tuple[float, float, GuardReason] | None:
        """The last share of a line that is allowed, the first that is not, and why."""
        good = 0.0
        for share in _shares(start, end, CHECK_EVERY_DEG, self._workspace, self._limits):
            if reason := self.objection(self._along(start, end, share)):
                return good, share, reason
            good = share
        return None

    def _along(self, start: Pose, end: Pose, share: float) -> Pose:
        return end if share == 1 else start + on_grid(share * (end - start), self._limits)

    def _least(
        self,
        now_mm: Distances,
        contact_mm: Distances | float,
        bound_mm: Distances | float,
        within_s: Distances | float,
        share: float = 1.0,
    ) -> Distances:
        """The least that a distance may become. One that is past its bound may only grow."""
        profile, room_mm = self._limits.profile, np.maximum(now_mm - contact_mm, 0)
        speed_mm_s = profile.landing_speed_mm_s + profile.sink_speed_per_mm * room_mm
        reach_mm = np.minimum(share * speed_mm_s, profile.max_sink_speed_mm_s) * within_s
        return np.maximum(now_mm - reach_mm, np.minimum(bound_mm, now_mm - _NOISE_MM))


def _shares(
    start: Pose, end: Pose, every_deg: float, workspace: Workspace, limits: Limits
) -> Iterator[float]:
    """Where to check a line: every so many degrees, and so often that no arm passes the other."""
    move, layout = np.abs(end - start), limits.layout
    count = math.ceil(move[layout.is_angle].max(initial=0) / every_deg) or 1
    sweep_mm = sum(REACH_MM[role] * by for role, by in zip(layout.roles, move, strict=True) if role)
    share = 0.0
    for part in range(1, count + 1):
        while share < part / count:
            room_mm = max(workspace.between_mm(start + share * (end - start)), 0) + FINGER_MM
            share = min(share + room_mm / max(sweep_mm, _NOISE_MM), part / count)
            yield share


def _reach(joint: np.intp, limits: Limits) -> tuple[float, float]:
    """The longest move that one joint makes on its own in a step, either way."""
    if limits.layout.is_gripper[joint]:
        return -math.inf, math.inf
    most = CHECK_EVERY_DEG // limits.resolution[joint] * limits.resolution[joint]
    return -most, most


def _from_rest_deg(pose: Pose, workspace: Workspace, limits: Limits) -> Distances:
    """For each entry of a Clearance, how far its arm's furthest joint is from the rest pose."""
    angles = workspace.measure(pose).joints & limits.layout.is_angle
    if workspace.rest is None:
        return np.full(len(angles), np.inf)
    return np.asarray((np.abs(workspace.rest - pose) * angles).max(axis=1))
