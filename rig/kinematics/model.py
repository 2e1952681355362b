"""The one model of each arm, which the guard, the kinematics and the simulation all use."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from rig.joints import ModelName, Pose, joint_name
from rig.kinematics.base import Base
from rig.kinematics.engine import mujoco

FOLDER = Path(__file__).parent


@dataclass(frozen=True, slots=True)
class ArmModel:
    """An arm's MJCF, and the line from a pose to its angles, which are those of its URDF.

    A calibrated arm reads zero with the upper arm upright and the forearm and the gripper level.
    It pans clockwise seen from above, and opens its gripper from 0 to 100.
    """

    name: ModelName
    zero_rad: Pose
    rad_per_unit: Pose

    def to_radians(self, pose: Pose) -> Pose:
        return np.asarray(self.zero_rad + self.rad_per_unit * pose)

    def spec(self, scene: Path | None = None) -> Any:
        """The arm as an MjSpec: alone, or in a `scene` that includes it as arm.xml."""
        arm = (FOLDER / f"{self.name}.xml").read_bytes()
        included = {"arm.xml": arm, "parts.xml": (FOLDER / "parts.xml").read_bytes()}
        return mujoco.MjSpec.from_string(scene.read_text() if scene else arm.decode(), included)

    def solids(self) -> Any:
        """The arm alone as an MjSpec, without the parts that are only for show."""
        spec = self.spec()
        for geom in [geom for geom in spec.geoms if not geom.contype]:
            spec.delete(geom)
        return spec


def armless(scene: Path) -> Any:
    """A `scene` as an MjSpec with no arm yet, but with the defaults that one would bring."""
    spec = mujoco.MjSpec.from_string(
        scene.read_text(), {"arm.xml": (FOLDER / "parts.xml").read_bytes()}
    )
    for motor in list(spec.actuators):
        spec.delete(motor)
    return spec


def stand(arm: Any, side: str, base: Base, world: Any, z_mm: float = 0.0) -> None:
    """Attach an arm's MjSpec to a `world`'s. Its parts get the prefix that its joints have."""
    half_rad = math.radians(base.yaw_deg) / 2
    frame = world.worldbody.add_frame(
        pos=np.array([base.x_mm, base.y_mm, z_mm]) / 1000,
        quat=[math.cos(half_rad), 0, 0, math.sin(half_rad)],
    )
    world.attach(arm, prefix=joint_name(side, ""), frame=frame)


MODELS: dict[ModelName, ArmModel] = {
    "so100": ArmModel(
        "so100",
        np.array([0, 1.75, -np.pi / 2, 1 - np.pi / 2, 0, -0.2]),
        np.array([*np.radians([-1, 1, 1, 1, 1]), 2.2 / 100]),
    ),
    "so101": ArmModel("so101", np.radians([0, 0, 0, 0, 0, -10]), np.radians([1, 1, 1, 1, 1, 1.1])),
}


def candidates(model: ModelName | None) -> list[ArmModel]:
    """The models that an arm may be: the one that is named, or else all."""
    return [MODELS[model]] if model else list(MODELS.values())
