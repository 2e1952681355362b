"""How far a pose keeps two arms from each other."""

import functools
import itertools
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rig.joints import JointLayout, ModelName, Pose, joint_name
from rig.kinematics.base import Base
from rig.kinematics.clearance import HAND, add_distance_sensor, model_joints
from rig.kinematics.engine import mujoco
from rig.kinematics.model import candidates, stand

LINKS = ("base", "shoulder", "upper_arm", "lower_arm", *HAND)
PAIRS = [pair for pair in itertools.product(LINKS, LINKS) if pair != ("base", "base")]
FAR_MM = 300.0  # a distance is not measured beyond this; from less, a trailing arm cannot stop
# Only hands have a reason to meet. Other links keep this much more, for a calibration's error.
SPARE_MM = 25.0


@dataclass(frozen=True, slots=True)
class Placement:
    """One arm on the table."""

    base: Base
    model: ModelName | None  # with none, it is measured as both
    z_mm: float = 0.0


class Separation:
    """Measures the room between each link of one arm and each of the other, in mm.

    It is 0 where two hands touch, and where other links are SPARE_MM apart. One thread at a time
    may use it.
    """

    def __init__(self, layout: JointLayout, arms: Mapping[str, Placement]) -> None:
        self._joints = [model_joints(layout, side) for side in arms]
        self._worlds = []
        for models in itertools.product(*(candidates(arm.model) for arm in arms.values())):
            spec = mujoco.MjSpec()
            for (side, arm), model in zip(arms.items(), models, strict=True):
                stand(model.solids(), side, arm.base, spec, arm.z_mm)
            for links in PAIRS:
                first, second = map(joint_name, arms, links)
                add_distance_sensor(spec, first, second, FAR_MM)
            world = spec.compile()
            self._worlds.append((models, world, mujoco.MjData(world)))
        self._spare_mm = np.array([0 if {*links} <= {*HAND} else SPARE_MM for links in PAIRS])
        self._recent = functools.lru_cache(maxsize=16)(self._measure)

    def __call__(self, pose: Pose) -> NDArray[np.float64]:
        return self._recent(np.asarray(pose, float).tobytes())

    def _measure(self, pose_bytes: bytes) -> NDArray[np.float64]:
        pose, rooms_mm = np.append(np.frombuffer(pose_bytes), 0), []
        for models, world, data in self._worlds:
            arms = zip(models, self._joints, strict=True)
            data.qpos[:] = np.concatenate([model.to_radians(pose[own]) for model, own in arms])
            mujoco.mj_kinematics(world, data)
            mujoco.mj_sensorPos(world, data)
            rooms_mm.append(1000 * data.sensordata - self._spare_mm)
        return np.concatenate(rooms_mm)
