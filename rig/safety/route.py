"""The way to a start or rest pose."""

import numpy as np

from rig.joints import ELBOW, LIFT, PAN, WRIST_ROLL, Pose
from rig.safety.limits import Limits

NEARBY_DEG = 10
FOREARM_RAISE_DEG = 15


def route(here: Pose, target: Pose, limits: Limits) -> list[Pose]:
    """Waypoints that lift the gripper, then swing, then descend, so that it drags over nothing.

    The gripper keeps its goal until the last waypoint.
    """
    joints = limits.joints
    nearby = (np.abs(target - here)[limits.is_arm] < NEARBY_DEG).all()
    if nearby or not {LIFT, ELBOW} <= set(joints):
        return [target]
    lift, elbow = joints.index(LIFT), joints.index(ELBOW)
    raised = here.copy()
    # At zero the upper arm is upright and the forearm level; their sum is the forearm's dip.
    raised[lift] = min(here[lift], 0)
    raised[elbow] = min(here[elbow], -raised[lift] - FOREARM_RAISE_DEG)
    raised = np.maximum(raised, np.minimum(limits.low, here))
    return [raised, np.where(np.isin(joints, [PAN, WRIST_ROLL]), target, raised), target]
