"""The way to a start or rest pose."""

from collections.abc import Iterator
from itertools import pairwise, permutations, product

import numpy as np

from rig.joints import ELBOW, LIFT, PAN, WRIST_FLEX, WRIST_ROLL, JointRole, Pose
from rig.safety.collision import Bounds, Workspace, is_clear
from rig.safety.guard import within_calibration
from rig.safety.limits import Limits

NEARBY_DEG = 10
FOREARM_RAISE_DEG = 15
MARGIN_MM = 10
DIP_MM = 3  # a gripper that lies on the table may press on it this much as it gets up
_RAISING: tuple[JointRole, ...] = (WRIST_FLEX, ELBOW, LIFT)


def route(here: Pose, target: Pose, workspace: Workspace, limits: Limits) -> list[Pose]:
    """Waypoints that lift each gripper, then swing, then descend, so that it drags over nothing.

    Of several such ways, it is the first that is clear of the table and of the arm itself. With no
    clear way up, it is empty. With none down, the guards will stop the arm on the plainest.
    A gripper moves on the last leg only.
    """
    layout = limits.layout
    if (np.abs(target - here)[layout.is_angle] < NEARBY_DEG).all():
        return [within_calibration(target, limits)]

    def first_clear(start: Pose, candidates: Iterator[list[Pose]]) -> list[Pose]:
        ways = [[within_calibration(pose, limits) for pose in way] for way in candidates]
        for bounds, way in product(_bounds_to_try(start, workspace), ways):
            if all(is_clear(*leg, bounds, workspace, limits) for leg in pairwise([start, *way])):
                return way
        return []

    if not (up := first_clear(here, _ways_up(here, limits))):
        return []
    swung = within_calibration(np.where(layout.mask(PAN, WRIST_ROLL), target, up[-1]), limits)
    down = first_clear(up[-1], ([swung, *way] for way in _ways(swung, target, limits)))
    return up + (down or [swung, within_calibration(target, limits)])


def _bounds_to_try(start: Pose, workspace: Workspace) -> list[Bounds]:
    """Bounds for a route, from those with room to spare to the least that will do."""
    surface_mm = workspace.table.surface_mm if workspace.table else -np.inf
    least = Bounds.of(workspace)
    lowest_mm = np.minimum(workspace.measure(start).height_mm, surface_mm)
    tightest_mm = -np.inf if workspace.overlaps(start) else least.gap_mm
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
