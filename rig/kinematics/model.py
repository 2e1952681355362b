"""The one model of each arm, which the guard, the kinematics and the simulation all use."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from rig.joints import ModelName, Pose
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


MODELS: dict[ModelName, ArmModel] = {
    "so100": ArmModel(
        "so100",
        np.array([0, 1.75, -np.pi / 2, 1 - np.pi / 2, 0, -0.2]),
        np.array([*np.radians([-1, 1, 1, 1, 1]), 2.2 / 100]),
    ),
    "so101": ArmModel("so101", np.radians([0, 0, 0, 0, 0, -10]), np.radians([1, 1, 1, 1, 1, 1.1])),
}
