"""Where an arm stands on its table."""

import math
from typing import Annotated

import msgspec

from rig.files import Config

type _Millimetres = Annotated[float, msgspec.Meta(ge=-10_000, le=10_000)]


class Base(Config, frozen=True):
    """Where an arm's base frame stands. At a yaw of 0 it faces +x, and has +y on its left."""

    x_mm: _Millimetres = 0.0
    y_mm: _Millimetres = 0.0
    yaw_deg: Annotated[float, msgspec.Meta(ge=-360, le=360)] = 0.0

    def has_on_its_left(self, other: "Base") -> bool:
        yaw_rad = math.radians(self.yaw_deg)
        forward_mm, leftward_mm = other.x_mm - self.x_mm, other.y_mm - self.y_mm
        return leftward_mm * math.cos(yaw_rad) - forward_mm * math.sin(yaw_rad) > 1
