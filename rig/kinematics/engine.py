"""MuJoCo without OpenGL, which a real bench may lack. Import it from here and nowhere else."""

import os

import numpy as np
from numpy.typing import NDArray

CHOSEN_GL = os.environ.get("MUJOCO_GL", "")  # the user's back end, for whoever renders
os.environ["MUJOCO_GL"] = "disable"  # read once, as mujoco is imported
import mujoco  # noqa: E402

os.environ["MUJOCO_GL"] = CHOSEN_GL

__all__ = ["CHOSEN_GL", "axes_of", "mujoco"]


def axes_of(quaternion: NDArray[np.float64]) -> NDArray[np.float64]:
    """The rotation matrix of one of MuJoCo's quaternions."""
    axes = np.empty(9)
    mujoco.mju_quat2Mat(axes, quaternion)
    return axes.reshape(3, 3)
