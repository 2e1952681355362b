"""Effort, shaking and hammering: each is harmless for a moment, and a fault once it is sustained.

Each has a level for every joint, which rises with the strain and drains with time.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from rig.errors import Fault
from rig.joints import Mask, Pose
from rig.safety.limits import Limits
from rig.safety.motion import Sample

type Levels = NDArray[np.float64]

# A servo heats with the square of its current, which is its output less its share of top speed.
TOP_SPEED_DEG_S = 270
LASTING_OUTPUT = 0.5  # it can keep this up
MAX_EFFORT_S = 2.0  # which lasts 18 s at 60% of its output, and 8 s at 70%

SWING_DEG, GRIPPER_SWING, LOAD_SWING_PERCENT = 5, 30, 60  # less is no reversal
LASTING_REVERSALS_PER_S = 5
MAX_REVERSALS = 15

CHARGE_DEG_S, HALTED_DEG_S, ARRIVED_DEG = 90, 15, 3
BACK_OFF_MM = 20  # the gripper must withdraw so far before it can strike again
LASTING_STRIKES_PER_S = 1 / 3
MAX_STRIKES = 3


@dataclass(frozen=True, slots=True)
class Swings:
    """Which way each of some values is going, ignoring its small moves."""

    extreme: Levels
    direction: Levels  # -1 or 1

    def after(self, values: Levels, least: Levels | float) -> tuple["Swings", Mask]:
        """The swings with these new values, and those that have reversed by over `least`."""
        gain = (values - self.extreme) * self.direction
        turned = gain < -least
        extreme = np.where(turned | (gain > 0), values, self.extreme)
        return Swings(extreme, np.where(turned, -self.direction, self.direction)), turned


@dataclass(frozen=True, slots=True)
class Strain:
    state: Pose
    effort_s: Levels
    swings: Swings  # of the goals, and then of the loads
    reversals: Levels  # likewise
    charge: Levels  # -1 or 1 for a joint that has sped towards its goal and not arrived
    braked_mm: Mapping[int, float]  # by target: the least room since a strike that was braked
    strikes: Levels

    @classmethod
    def none(cls, state: Pose) -> "Strain":
        zeros = np.zeros_like(state)
        swings = Swings(np.append(state, zeros), np.ones(2 * len(state)))
        return cls(state, zeros, swings, np.append(zeros, zeros), zeros, {}, zeros)

    @property
    def overworked(self) -> Mask:
        return self.effort_s > MAX_EFFORT_S

    def rested(self, joints: Mask) -> "Strain":
        """The same with no effort in these joints, which have been relieved."""
        return replace(self, effort_s=np.where(joints, 0, self.effort_s))


def next_strain(strain: Strain, now: Sample, limits: Limits) -> Strain:
    """Add one reading."""
    period_s, is_angle, load = limits.period_s, limits.layout.is_angle, now.reading.load_percent
    velocity, error = (now.reading.state - strain.state) / period_s, now.error
    current = np.maximum(np.abs(load) / 100 - np.abs(velocity) / TOP_SPEED_DEG_S, 0)
    effort_s = np.maximum(strain.effort_s + (current**2 - LASTING_OUTPUT**2) * period_s, 0)

    least = np.append(
        np.where(is_angle, SWING_DEG, GRIPPER_SWING), [LOAD_SWING_PERCENT] * len(load)
    )
    swings, turned = strain.swings.after(np.append(now.goal, load), least)
    reversals = np.maximum(strain.reversals - LASTING_REVERSALS_PER_S * period_s, 0) + turned

    # A strike on an object: a joint that was speeding stops dead, short of its goal.
    short = error * strain.charge > ARRIVED_DEG
    struck = short & (velocity * strain.charge < HALTED_DEG_S) & now.straining
    speeding = is_angle & (velocity * np.sign(error) > CHARGE_DEG_S)
    charge = np.where(speeding, np.sign(error), strain.charge * (short & ~struck))
    strikes = np.maximum(strain.strikes - LASTING_STRIKES_PER_S * period_s, 0) + struck
    return Strain(now.reading.state, effort_s, swings, reversals, charge, strain.braked_mm, strikes)


def with_dive(strain: Strain, target: int, room_mm: float, diving: Mask) -> Strain:
    """Add a step that leaves `room_mm`. The `diving` joints would have struck, but were braked.

    Each `target`, such as the table under one arm, is struck and left on its own.
    """
    braked_mm = dict(strain.braked_mm)
    nearest_mm = braked_mm.pop(target, None)
    if nearest_mm is None and diving.any():
        braked_mm[target] = room_mm
        return replace(strain, braked_mm=braked_mm, strikes=strain.strikes + diving)
    if nearest_mm is None:
        return strain
    if room_mm <= nearest_mm + BACK_OFF_MM:
        braked_mm[target] = min(nearest_mm, room_mm)
    return replace(strain, braked_mm=braked_mm)


def strain_fault(strain: Strain, limits: Limits) -> Fault | None:
    named = limits.layout.named
    if joints := named(strain.strikes > MAX_STRIKES):
        return Fault(
            "hammering",
            f"{', '.join(joints)} is hammering: it has been driven into the table, an object or "
            "an arm again and again.",
            "Check the policy's units and cameras, and the table's height with `rig table`.",
        )
    if joints := named((strain.reversals > MAX_REVERSALS).reshape(2, -1).any(axis=0)):
        return Fault(
            "shaking",
            f"{', '.join(joints)} is shaking, which wears its gears out.",
            "If its goal shakes too, check the policy. If not, lower the servos' `gains`.",
        )
    if joints := named(strain.overworked):
        return Fault(
            "effort",
            f"{', '.join(joints)} has worked too hard for too long, and has stopped pushing.",
            "Lighten its load, or clear what it pushes against.",
        )
    return None
