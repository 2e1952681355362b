"""The way to a start or rest pose."""

from collections.abc import Generator, Iterator
from dataclasses import replace
from itertools import pairwise, permutations, product

import numpy as np

from rig.joints import ELBOW, LIFT, PAN, WRIST_FLEX, WRIST_ROLL, JointRole, Mask, Pose
from rig.safety.collision import Bounds, is_clear
from rig.safety.guard import within_calibration
from rig.safety.limits import Limits
from rig.safety.workspace import OVERLAP_MM, Workspace, no_other_arm

NEARBY_DEG = 10
FOREARM_RAISE_DEG = 15
MARGIN_MM = 10
DIP_MM = 3  # a gripper that lies on the table may press on it this much as it gets up
BACK_OFF_DEG, BACK_OFFS, BACK_OFFS_A_TRY = 12, 12, 2
_RAISING: tuple[JointRole, ...] = (WRIST_FLEX, ELBOW, LIFT)

type Search[T] = Generator[None, None, T]  # it pauses after each bit of work, and returns a T


def route(here: Pose, target: Pose, workspace: Workspace, limits: Limits) -> Search[list[Pose]]:
    """Find waypoints that lift each gripper, then swing, then descend. With no way, there are none.

    Each arm has a route of its own. Two arms go at once where that keeps them apart, and else one
    waits for the other. If that is not enough, they first back away from each other.
    """
    alone, backing = replace(workspace, apart=no_other_arm), list[Pose]()
    while len(backing) <= BACK_OFFS:
        ways = [_own_route(here, target, arm, alone, limits) for arm in limits.layout.parts]
        if not all(ways):
            break
        if way := (yield from _in_turn(here, ways, workspace, limits)):
            return backing + way
        for _ in range(BACK_OFFS_A_TRY):
            backing.append(here := (yield from _backed_off(here, workspace, limits)))
    return []


def _own_route(
    here: Pose, target: Pose, arm: Mask, workspace: Workspace, limits: Limits
) -> list[Pose]:
    """The waypoints of the arm with these joints, on which its gripper drags over nothing.

    Of several such ways, it is the first that is clear of the table and of the arm itself. With no
    clear way up, it is empty. With none down, the guards will stop the arm on the plainest.
    The gripper moves on the last leg only.
    """
    layout, target = limits.layout, np.where(arm, target, here)
    if (np.abs(target - here)[layout.is_angle] < NEARBY_DEG).all():
        return [within_calibration(target, limits)]

    def first_clear(start: Pose, candidates: Iterator[list[Pose]]) -> list[Pose]:
        ways = [
            [np.where(arm, within_calibration(pose, limits), here) for pose in way]
            for way in candidates
        ]
        for bounds, way in product(_bounds_to_try(start, workspace), ways):
            if all(is_clear(*leg, bounds, workspace, limits) for leg in pairwise([start, *way])):
                return way
        return []

    if not (up := first_clear(here, _ways_up(here, limits))):
        return []
    swung = within_calibration(np.where(layout.mask(PAN, WRIST_ROLL), target, up[-1]), limits)
    down = first_clear(up[-1], ([swung, *way] for way in _ways(swung, target, limits)))
    return up + (down or [swung, within_calibration(target, limits)])


def _in_turn(
    here: Pose, ways: list[list[Pose]], workspace: Workspace, limits: Limits
) -> Search[list[Pose]]:
    """The arms' own routes as one that keeps them apart, or nothing if no order of them does."""
    stops = [[here, *way] for way in ways]
    ends, tried = tuple(map(len, ways)), set[tuple[int, ...]]()
    # Either arm, or both, may go on to its next waypoint. The first choice is both.
    advances = [step for step in product((1, 0), repeat=len(ways)) if any(step)]
    only_apart = Bounds(-np.inf, -np.inf, -OVERLAP_MM)

    def pose_at(place: tuple[int, ...]) -> Pose:
        return np.select(limits.layout.parts, [stops[arm][at] for arm, at in enumerate(place)])

    def onward(place: tuple[int, ...]) -> Search[list[Pose]]:
        tried.add(place)
        for step in advances:
            after = tuple(np.minimum(np.add(place, step), ends).tolist())
            if after in tried:
                continue
            if workspace.apart is not no_other_arm:
                yield
                if not is_clear(pose_at(place), pose_at(after), only_apart, workspace, limits):
                    continue
            if after == ends:
                return [pose_at(after)]
            if rest := (yield from onward(after)):
                return [pose_at(after), *rest]
        return []

    return (yield from onward((0,) * len(ways)))


def _backed_off(here: Pose, workspace: Workspace, limits: Limits) -> Search[Pose]:
    """The pose, one joint's short move away, that is clear and frees the arms most."""

    def crowding(pose: Pose) -> float:
        return float(np.exp(-workspace.apart(pose) / MARGIN_MM).sum())

    moves = BACK_OFF_DEG * np.eye(len(here))[limits.layout.is_angle]
    low, high = np.minimum(limits.low, here), np.maximum(limits.high, here)
    nearby = within_calibration(np.clip(here + np.vstack([moves, -moves]), low, high), limits)
    for pose in sorted(nearby, key=crowding):
        yield
        if is_clear(here, pose, _bounds_to_try(here, workspace)[1], workspace, limits):
            return np.asarray(pose)
    return here


def _bounds_to_try(start: Pose, workspace: Workspace) -> list[Bounds]:
    """Bounds for a route, from those with room to spare to the least that will do."""
    surface_mm = workspace.table.surface_mm if workspace.table else -np.inf
    least = Bounds.of(workspace)
    lowest_mm = np.minimum(workspace.measure(start).height_mm, surface_mm)
    tightest_mm = np.where(workspace.overlaps(start), -np.inf, least.gap_mm)
    return [
        Bounds(surface_mm + MARGIN_MM, MARGIN_MM),
        Bounds(surface_mm, least.gap_mm),
        Bounds(surface_mm, tightest_mm),
        Bounds(np.maximum(least.height_mm, lowest_mm - DIP_MM), tightest_mm),
    ]


def _ways_up(here: Pose, limits: Limits) -> Iterator[list[Pose]]:
    """Ways to a raised pose: with the wrist as it is, and then with the wrist straightened."""
    layout, raised = limits.layout, here.copy()
    for arm in (arm for arm in layout.arms if layout.has(arm, LIFT, ELBOW)):
        lift, elbow = layout.index(arm, LIFT), layout.index(arm, ELBOW)
        # At zero the upper arm is upright and the forearm level; their sum is the forearm's dip.
        raised[lift] = min(here[lift], 0)
        raised[elbow] = min(here[elbow], -raised[lift] - FOREARM_RAISE_DEG)
    for pose in (raised, np.where(layout.mask(WRIST_FLEX), 0, raised)):
        inside = np.clip(pose, np.minimum(limits.low, here), np.maximum(limits.high, here))
        yield from _ways(here, inside, limits)


def _ways(start: Pose, end: Pose, limits: Limits) -> Iterator[list[Pose]]:
    """The straight line, and then each order of moving the wrist, the elbow and the lift singly."""
    yield [end]
    for order in permutations(_RAISING):
        yield [*(np.where(limits.layout.mask(*order[:count]), end, start) for count in (1, 2)), end]
