"""What joint values say about their units. Datasets and checkpoints are judged by these rules."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rig.joints import DEG_PER_TICK, TURN_TICKS
from rig.unit_names import UNIT_NAMES, UnitName

LEGACY_PREFIX = "main_"  # of joints' names
LARGEST_RADIANS = 2 * math.pi
LARGEST_PERCENT = 101  # LeRobot clamps a state to 100
TICK_SIZES: dict[UnitName, float] = {"degrees": DEG_PER_TICK, "legacy-degrees": 360 / TURN_TICKS}
GRID_SLACK_TICKS = 0.01  # float32 is good to a thousandth of a tick


def has_legacy_names(joints: Iterable[str]) -> bool:
    """Whether joints are named as LeRobot named them while it recorded legacy degrees."""
    return any(joint.startswith(LEGACY_PREFIX) for joint in joints)


def units_within_reach(largest: float, reached: bool = True) -> list[UnitName]:
    """The units in which an arm's states can be as large as `largest`, and no larger.

    `reached` is False where that value is only an estimate, which cannot rule percent out.
    """
    if largest <= LARGEST_RADIANS:
        return ["radians"]
    impossible = {"radians", "percent"} if reached and largest > LARGEST_PERCENT else {"radians"}
    return [name for name in UNIT_NAMES if name not in impossible]


def units_of_steps(differences: Sequence[NDArray[Any]]) -> list[UnitName]:
    """The kinds of degrees in which all these differences of states are whole encoder ticks."""
    return [
        name
        for name, tick in TICK_SIZES.items()
        if all(on_grid(values, tick) for values in differences)
    ]


def on_grid(values: NDArray[Any], step: float) -> bool:
    """Whether every value is a whole number of steps."""
    ticks = values / step
    return bool(np.abs(ticks - np.round(ticks)).max() < GRID_SLACK_TICKS)
