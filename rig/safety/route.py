"""The way to a start or rest pose."""

import numpy as np

from rig.joints import ELBOW, LIFT, PAN, WRIST_ROLL, Pose
from rig.safety.limits import Limits

NEARBY_DEG = 10
FOREARM_RAISE_DEG = 15


def route(here: Pose, target: Pose, limits: Limits) -> list[Pose]:
    """Waypoints that lift each gripper, then swing, then descend, so that it drags over nothing.

    A gripper keeps its goal until the last waypoint.
    """
    layout = limits.layout
    if (np.abs(target - here)[layout.is_angle] < NEARBY_DEG).all():
        return [target]
    raised = here.copy()
    for arm in (arm for arm in layout.arms if layout.has(arm, LIFT, ELBOW)):
        lift, elbow = layout.index(arm, LIFT), layout.index(arm, ELBOW)
        # At zero the upper arm is upright and the forearm level; their sum is the forearm's dip.
        raised[lift] = min(here[lift], 0)
        raised[elbow] = min(here[elbow], -raised[lift] - FOREARM_RAISE_DEG)
    raised = np.maximum(raised, np.minimum(limits.low, here))
    return [raised, np.where(layout.mask(PAN, WRIST_ROLL), target, raised), target]
