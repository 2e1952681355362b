"""Where an arm in software rests and starts, and where two simulated ones stand."""

from rig.joints import SO_JOINTS
from rig.kinematics.model import Base

REST = dict[str, float](zip(SO_JOINTS, (0.0, -99.0, 89.0, 70.0, 0.0, 2.0), strict=True))
# Raised, with the wrist camera looking at the table.
START = dict[str, float](zip(SO_JOINTS, (0.0, -35.0, 20.0, 85.0, 0.0, 30.0), strict=True))
BASES = {"left": Base(y_mm=150.0), "right": Base(y_mm=-150.0)}
