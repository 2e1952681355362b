"""MuJoCo without OpenGL, which a real bench may lack. Import it from here and nowhere else."""

import os

CHOSEN_GL = os.environ.get("MUJOCO_GL", "")  # the user's back end, for whoever renders
os.environ["MUJOCO_GL"] = "disable"  # read once, as mujoco is imported
import mujoco  # noqa: E402

os.environ["MUJOCO_GL"] = CHOSEN_GL

__all__ = ["CHOSEN_GL", "mujoco"]
