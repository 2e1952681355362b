"""The four unit conventions of SO arms, each a straight line per joint from rig's degrees."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from rig.errors import Refused
from rig.files import Config, refuse_unknown
from rig.joints import ELBOW, LIFT, JointLayout, Pose
from rig.unit_names import UnitName


class Radians(Config, frozen=True):
    """A card's [radians] table: radians = sign * degrees * pi / 180 + offset."""

    gripper: tuple[float, float]  # its values when closed and when open
    signs: dict[str, Literal[-1, 1]] = {}
    offsets: dict[str, float] = {}


@dataclass(frozen=True, slots=True)
class Units:
    """A conversion for each joint: their value = scale * degrees + offset."""

    scale: Pose
    offset: Pose

    def from_degrees(self, values: NDArray[Any]) -> NDArray[np.float64]:
        return np.asarray(values * self.scale + self.offset, float)

    def to_degrees(self, values: NDArray[Any]) -> NDArray[np.float64]:
        return np.asarray((values - self.offset) / self.scale, float)

    def for_columns(self, joints: JointLayout, columns: Sequence[str]) -> "Units":
        """These units of `joints`, spread over some columns. Any other column stays as it is."""
        scale = dict(zip(joints.names, self.scale, strict=True))
        offset = dict(zip(joints.names, self.offset, strict=True))
        return Units(
            np.array([scale.get(name, 1.0) for name in columns]),
            np.array([offset.get(name, 0.0) for name in columns]),
        )


def make_units(
    name: UnitName, layout: JointLayout, spans_deg: Pose | None, radians: Radians | None = None
) -> Units:
    """The conversion between degrees and the named units, for these joints."""
    joints, grippers = layout.names, layout.is_gripper
    scale, offset = np.ones(len(joints)), np.zeros(len(joints))
    if name == "percent":
        if spans_deg is None:
            raise Refused("Percent needs each joint's span.", "Name a `calibration` in the card.")
        scale = np.where(grippers, 1, 200 / spans_deg)
    elif name == "legacy-degrees":  # zero was the arm stretched out level
        scale[layout.mask(LIFT)] = -1
        offset[layout.mask(LIFT, ELBOW)] = 90
    elif name == "radians":
        if radians is None or not 0 < abs(radians.gripper[1] - radians.gripper[0]) < math.inf:
            raise Refused(
                "Radians need the gripper's two different values when closed and open, such as "
                "`radians = { gripper = [0.0, 1.5] }`."
            )
        arm = layout.named(layout.is_angle)
        refuse_unknown(radians.signs | radians.offsets, arm, "[radians]", "arm joint")
        closed, opened = radians.gripper
        signs = np.array([radians.signs.get(joint, 1) for joint in joints])
        scale = np.where(grippers, (opened - closed) / 100, signs * math.pi / 180)
        offset = np.where(grippers, closed, [radians.offsets.get(joint, 0) for joint in joints])
    return Units(scale, offset)
