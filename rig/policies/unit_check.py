"""What a checkpoint's state statistics say about its units."""

import numpy as np

from rig.errors import Refused
from rig.joints import JointLayout, Pose
from rig.policies.model import StateRange
from rig.unit_evidence import units_within_reach
from rig.unit_names import UnitName
from rig.units import Radians, Units, make_units

IMPOSSIBLE_DEG = 30  # outside all that the policy has seen
ORDINARY_DEG = 10


def possible_units(spread: StateRange, layout: JointLayout) -> list[UnitName]:
    """The units that could have given these states."""
    largest = np.abs([spread.low, spread.high])[:, layout.is_angle].max()
    return units_within_reach(largest, spread.reached)


def refuse_unlikely_units(
    pose: Pose,
    layout: JointLayout,
    spans_deg: Pose,
    spread: StateRange,
    name: UnitName,
    units: Units,
) -> None:
    """Refuse a start pose that is strange to the policy in its units, and ordinary in others.

    A pose that is strange in all units says nothing about them, so it passes.
    """

    def excess_deg(candidate: Units) -> Pose:
        value = candidate.from_degrees(pose)
        outside = np.abs((value - np.clip(value, spread.low, spread.high)) / candidate.scale)
        return np.where(layout.is_gripper, 0, outside)

    excess, radians = excess_deg(units), Radians((0, 1))
    likelier = [
        other
        for other in possible_units(spread, layout)
        if other != name
        and excess_deg(make_units(other, layout, spans_deg, radians)).max() <= ORDINARY_DEG
    ]
    if likelier and excess.max() > IMPOSSIBLE_DEG:
        at = excess.argmax()
        raise Refused(
            f"In {name}, {layout.names[at]} starts at {units.from_degrees(pose)[at]:.4g}, and the "
            f"policy has only seen {spread.low[at]:.4g} to {spread.high[at]:.4g}. In "
            f"{' or '.join(likelier)} the pose is ordinary, so those are likelier its `units`.",
            "If the units are right, give bench.toml a `start` pose like its demonstrations'.",
        )
