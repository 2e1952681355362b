"""Where a pose puts the parts of an arm that matching looks at."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from rig.joints import WRIST_ROLL, JointLayout, Pose
from rig.kinematics.base import Base
from rig.kinematics.engine import mujoco
from rig.kinematics.model import ArmModel
from rig.kinematics.rotations import Array, to_poses
from rig.matching.points import Jaw
from rig.sim.aiming import MOUNT_AXES


class Skeleton:
    """One arm or two. Poses are true angles, and places are millimetres in the world's frame."""

    def __init__(self, arm: ArmModel, layout: JointLayout, bases: Mapping[str, Base]) -> None:
        self.layout, self._arm = layout, arm
        self._model = model = arm.spec().compile()
        self._data = data = mujoco.MjData(model)
        self._bases = {side: _frame_of(bases.get(side, Base())) for side in layout.arms}
        self._tips = {jaw: _end_of(model, data, f"{jaw}_pad") for jaw in ("fixed", "moving")}
        self._camera = data.camera("wrist")

    def fingertip_mm(self, pose: Pose, side: str, jaw: Jaw) -> Array:
        base, (pad, end_m) = self._take(pose, side), self._tips[jaw]
        own_mm = 1000 * (pad.xpos + pad.xmat.reshape(3, 3) @ end_m)
        return np.asarray(base[:3, :3] @ own_mm + base[:3, 3])

    def mount(self, pose: Pose, side: str) -> Array:
        """The 4x4 frame from which a wrist camera's place is measured."""
        base, own = self._take(pose, side), np.eye(4)
        mujoco.mj_camlight(self._model, self._data)
        own[:3, :3] = self._camera.xmat.reshape(3, 3) @ MOUNT_AXES
        own[:3, 3] = 1000 * self._camera.xpos
        return np.asarray(base @ own)

    def roll_axis(self) -> tuple[Array, Array]:
        """A point on the axis of the wrist's roll, and its direction, in the mount's frame."""
        mujoco.mj_kinematics(self._model, self._data)
        mujoco.mj_camlight(self._model, self._data)
        joint, axes = self._data.joint(WRIST_ROLL), self._camera.xmat.reshape(3, 3) @ MOUNT_AXES
        return 1000 * (joint.xanchor - self._camera.xpos) @ axes, joint.xaxis @ axes

    def _take(self, pose: Pose, side: str) -> Array:
        """Put the model in one arm's pose, and return that arm's base frame."""
        self._data.qpos[:] = self._arm.to_radians(pose[self.layout.arms[side]])
        mujoco.mj_kinematics(self._model, self._data)
        return self._bases[side]


def _frame_of(base: Base) -> Array:
    return to_poses(np.array([base.x_mm, base.y_mm, 0, 0, 0, math.radians(base.yaw_deg)]))


def _end_of(model: Any, data: Any, name: str) -> tuple[Any, Array]:
    """A jaw's pad, and the middle of its far end in its own frame."""
    pad = model.geom(name)
    along = np.eye(3)[pad.size.argmax()]
    return data.geom(name), along * pad.size * np.sign(pad.pos)
