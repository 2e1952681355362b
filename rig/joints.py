"""Joint names and the one unit inside rig: LeRobot's degrees, with the gripper from 0 to 100."""

import numpy as np
from numpy.typing import NDArray

type Pose = NDArray[np.float64]  # a value per joint, in the order of the bench's servo ids
type Chunk = NDArray[np.float64]  # (steps, joints)
type Mask = NDArray[np.bool_]  # a flag per joint

PAN, LIFT, ELBOW, WRIST_FLEX, WRIST_ROLL, GRIPPER = SO_JOINTS = (
    "shoulder_pan",
    "shoulder_lift",
    "elbow_flex",
    "wrist_flex",
    "wrist_roll",
    "gripper",
)

TURN_TICKS = 4096
DEG_PER_TICK = 360 / 4095  # LeRobot divides by 4095, and policies were trained on its figures
NEAR_FULL_TURN_DEG = 300  # only the wrist's roll sweeps this far


def named(joints: tuple[str, ...], mask: Mask | np.bool_) -> tuple[str, ...]:
    """The joints that `mask` flags."""
    return tuple(joint for joint, flagged in zip(joints, np.ravel(mask), strict=True) if flagged)


def short_way_ticks(step: int) -> int:
    """The shortest move round the encoder that equals `step`."""
    return (step + TURN_TICKS // 2) % TURN_TICKS - TURN_TICKS // 2
