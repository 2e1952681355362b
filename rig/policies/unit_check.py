"""What a checkpoint's state statistics say about its units."""

import math

import numpy as np

from rig.errors import Refused
from rig.joints import GRIPPER, Pose
from rig.policies.model import StateRange
from rig.units import UNIT_NAMES, Radians, UnitName, Units, make_units

IMPOSSIBLE_DEG = 30  # outside all that the policy has seen
ORDINARY_DEG = 10


def possible_units(spread: StateRange, joints: tuple[str, ...]) -> list[UnitName]:
    """Those that could have given these states. A value within ±100 proves nothing."""
    arm = [not joint.endswith(GRIPPER) for joint in joints]
    largest = np.abs([spread.low, spread.high])[:, arm].max()
    if largest <= 2 * math.pi:
        return ["radians"]
    beyond_percent = spread.reached and largest > 101
    return [u for u in UNIT_NAMES if u != "radians" and not (u == "percent" and beyond_percent)]


def refuse_unlikely_units(
    pose: Pose,
    joints: tuple[str, ...],
    spans_deg: Pose,
    spread: StateRange,
    name: UnitName,
    units: Units,
) -> None:
    """A pose that is strange under all units is the user's affair."""

    def excess_deg(candidate: Units) -> Pose:
        value = candidate.from_degrees(pose)
        outside = np.abs((value - np.clip(value, spread.low, spread.high)) / candidate.scale)
        return np.where([joint.endswith(GRIPPER) for joint in joints], 0, outside)

    excess, radians = excess_deg(units), Radians((0, 1))
    likelier = [
        other
        for other in possible_units(spread, joints)
        if other != name
        and excess_deg(make_units(other, joints, spans_deg, radians)).max() <= ORDINARY_DEG
    ]
    if likelier and excess.max() > IMPOSSIBLE_DEG:
        at = excess.argmax()
        raise Refused(
            f"In {name}, {joints[at]} starts at {units.from_degrees(pose)[at]:.4g}, and the "
            f"policy has only seen {spread.low[at]:.4g} to {spread.high[at]:.4g}. In "
            f"{' or '.join(likelier)} the pose is ordinary, so those are likelier its `units`.",
            "If the units are right, give bench.toml a `start` pose like its demonstrations'.",
        )
