"""Forward kinematics: where an arm's joints put its fingertip."""

import functools
from typing import Any

import numpy as np

from rig.joints import GRIPPER, SO_JOINTS
from rig.kinematics.engine import mujoco
from rig.kinematics.model import MODELS
from rig.kinematics.rotations import Array

# LeRobot's poses are those of the SO-101's URDF. The SO-100's has no gripper frame.
ARM = MODELS["so101"]
TIP = "tip"  # the site at the URDF's gripper_frame_link
ARM_JOINTS = tuple(role for role in SO_JOINTS if role != GRIPPER)


@functools.cache
def chain() -> Any:
    """The arm as an MjModel without its jaw or its limits, in the frame of its URDF's base."""
    spec = ARM.spec()
    spec.delete(spec.body("jaw"))
    spec.body("base").pos = np.zeros(3)
    for joint in spec.joints:
        joint.limited = mujoco.mjtLimited.mjLIMITED_FALSE
    return spec.compile()


def tip_poses(angles_deg: Array) -> Array:
    """The fingertip's 4x4 pose in metres, for each row of the five `ARM_JOINTS`."""
    model = chain()
    data = mujoco.MjData(model)
    tip, rows = data.site(TIP), np.radians(angles_deg).reshape(-1, len(ARM_JOINTS))
    poses = np.tile(np.eye(4), (len(rows), 1, 1))
    for pose, row in zip(poses, rows, strict=True):
        data.qpos[:] = row
        mujoco.mj_kinematics(model, data)
        pose[:3, :3], pose[:3, 3] = tip.xmat.reshape(3, 3), tip.xpos
    return poses.reshape(*np.shape(angles_deg)[:-1], 4, 4)
