"""A camera's rotation, to and from the point that it looks at and its roll.

A rotation's columns are MuJoCo's camera axes: to the picture's right, to its top, and backwards.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from rig.kinematics.rotations import Array

# The axes of a wrist's camera mount (forward, left, up), as columns in its usual camera's axes.
MOUNT_AXES = np.array([[0.0, -1, 0], [0, 0, 1], [-1, 0, 0]])
MOUNTED = (0.0, 0.0, 0.0), (100.0, 0.0, 0.0)  # that camera's position, and what it looks at
STRAIGHT_DOWN = 1e-6


def camera_axes(forward: ArrayLike, roll_deg: float) -> Array:
    """The rotation of a camera that looks along `forward`.

    With no roll its picture is level. One that looks straight down has +x at its picture's top.
    """
    back = -np.asarray(forward, float) / np.linalg.norm(forward)
    right = np.cross([0, 0, 1], back)
    right = (
        right / size if (size := np.linalg.norm(right)) > STRAIGHT_DOWN else np.array([0, -1, 0])
    )
    up = np.cross(back, right)
    cos, sin = math.cos(math.radians(roll_deg)), math.sin(math.radians(roll_deg))
    return np.column_stack([cos * right - sin * up, sin * right + cos * up, back])


def roll_of(axes: Array) -> float:
    """The roll in degrees that `camera_axes` needs to give these axes."""
    right, up, _ = camera_axes(-axes[:, 2], 0).T
    return math.degrees(math.atan2(-axes[:, 0] @ up, axes[:, 0] @ right))
