"""Where an arm in software rests and starts, and where two simulated ones stand."""

from collections.abc import Mapping

import numpy as np

from rig.files import SHIPPED
from rig.joints import SO_JOINTS, JointLayout, Pose
from rig.kinematics.base import Base

CALIBRATION = SHIPPED / "calibration" / "sim.json"
REST = dict[str, float](zip(SO_JOINTS, (0.0, -99.0, 89.0, 70.0, 0.0, 2.0), strict=True))
# Raised, with the wrist camera looking at the table.
START = dict[str, float](zip(SO_JOINTS, (0.0, -35.0, 20.0, 85.0, 0.0, 30.0), strict=True))
BASES = {"left": Base(y_mm=150.0), "right": Base(y_mm=-150.0)}


def by_joint(layout: JointLayout, values: Mapping[str, float]) -> Pose:
    """Each joint's value, or else 0. A name without a side stands for that joint of every arm."""
    joints = zip(layout.names, layout.roles, strict=True)
    return np.array([values.get(name, values.get(role or "", 0.0)) for name, role in joints], float)
