"""Where an arm in software rests and starts."""

from rig.joints import SO_JOINTS

REST = dict(zip(SO_JOINTS, (0.0, -99.0, 89.0, 70.0, 0.0, 2.0), strict=True))
# Raised, with the wrist camera looking at the table.
START = dict(zip(SO_JOINTS, (0.0, -35.0, 20.0, 85.0, 0.0, 30.0), strict=True))
