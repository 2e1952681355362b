"""How far a pose keeps the gripper from the table, and the arm from itself."""

import functools
import itertools
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rig.joints import ELBOW, LIFT, SO_JOINTS, WRIST_FLEX, JointLayout, Mask, ModelName, Pose
from rig.kinematics.engine import mujoco
from rig.kinematics.model import ArmModel, candidates

HAND = ("wrist", "gripper", "jaw")
# The links that can meet. Neighbours, and links that their joints' ranges keep apart, are left out.
PAIRS = (
    *itertools.product(HAND, ("base", "shoulder")),
    *itertools.product(("gripper", "jaw"), ("upper_arm",)),
    ("lower_arm", "base"),
)
FAR_MM = 60.0  # a gap is not measured beyond this
FOLDED_LIFT_DEG = -70


@dataclass(frozen=True, slots=True)
class Clearance:
    """Each array has an entry for each arm of a robot, under each model that it may be."""

    height_mm: NDArray[np.float64]  # of the gripper's lowest point, over the base's underside
    gap_mm: NDArray[np.float64]  # between the arm's nearest links; negative where they overlap
    folded: Mask  # the arm leans back onto itself, as it does at rest
    joints: Mask  # (entries, joints): those of each entry's arm


def add_distance_sensor(spec: Any, first: str, second: str, far_mm: float) -> None:
    """Have a model measure the distance between two of its bodies, up to `far_mm`."""
    body = mujoco.mjtObj.mjOBJ_BODY
    spec.add_sensor(
        type=mujoco.mjtSensor.mjSENS_GEOMDIST, objtype=body, objname=first, reftype=body,
        refname=second, cutoff=far_mm / 1000,
    )  # fmt: skip


class _Ruler:
    """Measures one model."""

    def __init__(self, arm: ArmModel) -> None:
        spec = arm.solids()
        for first, second in PAIRS:
            add_distance_sensor(spec, first, second, FAR_MM)
        self._arm, self._model = arm, spec.compile()
        self._data = data = mujoco.MjData(self._model)
        first = self._model.body(HAND[0]).geomadr[0]  # the hand's boxes are the last ones
        self._sizes = self._model.geom_size[first:]
        self._centres_z, self._axes_z = data.geom_xpos[first:, 2], data.geom_xmat[first:, 6:]
        self._angles, self._gaps = data.qpos, data.sensordata

    def measure(self, pose: Pose) -> tuple[float, float]:
        self._angles[:] = self._arm.to_radians(pose)
        mujoco.mj_kinematics(self._model, self._data)
        mujoco.mj_sensorPos(self._model, self._data)
        lowest_m = self._centres_z - (np.abs(self._axes_z) * self._sizes).sum(axis=1)
        return 1000 * lowest_m.min(), 1000 * self._gaps.min()


def model_joints(layout: JointLayout, arm: str) -> list[int]:
    """The places of an arm's joints, in a model's order. -1 is a zero appended to the pose."""
    return [layout.index(arm, role) if layout.has(arm, role) else -1 for role in SO_JOINTS]


class Geometry:
    """Measures the clearance of a robot's poses, given one model for all its arms or one for each.

    An arm with no model is measured as both. One without a lift, an elbow and a wrist is no SO arm,
    and is not measured. One thread at a time may use it.
    """

    def __init__(
        self, layout: JointLayout, model: ModelName | Mapping[str, ModelName | None] | None = None
    ) -> None:
        entries = [
            (arm, each)
            for arm in layout.arms
            if layout.has(arm, LIFT, ELBOW, WRIST_FLEX)
            for each in candidates(model.get(arm) if isinstance(model, Mapping) else model)
        ]
        self.arms = [arm for arm, _ in entries]  # to which each entry of a Clearance belongs
        self._rulers = [(_Ruler(each), model_joints(layout, arm)) for arm, each in entries]
        self._joints = np.array([layout.arms[arm] for arm in self.arms], bool)
        self._joints = self._joints.reshape(-1, len(layout))
        self._recent = functools.lru_cache(maxsize=16)(self._measure)

    def __call__(self, pose: Pose) -> Clearance:
        return self._recent(np.asarray(pose, float).tobytes())

    def _measure(self, pose_bytes: bytes) -> Clearance:
        pose = np.append(np.frombuffer(pose_bytes), 0)
        rows = [
            (*ruler.measure(pose[own]), pose[own[SO_JOINTS.index(LIFT)]])
            for ruler, own in self._rulers
        ]
        height_mm, gap_mm, lift_deg = np.reshape(rows, (-1, 3)).T
        return Clearance(height_mm, gap_mm, lift_deg < FOLDED_LIFT_DEG, self._joints)
