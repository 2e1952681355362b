"""Relieving a joint that pushes too hard, without dropping one that carries a weight."""

from dataclasses import dataclass

import numpy as np

from rig.joints import Mask, Pose
from rig.safety.limits import Limits

YIELD_S = 0.3  # from full output to none
SAG_DEG = 3.0  # a joint that sinks this far as it yields is carrying something
EASED_OUTPUT = 0.45  # of a servo's full output, which it can keep up


@dataclass(frozen=True, slots=True)
class Easing:
    """How far each relieved joint's goal may go."""

    bound: Pose
    direction: Pose  # -1 or 1, and 0 for a joint that is free
    stood: Pose  # where the joint was as it began to yield; NaN once it has done so

    @classmethod
    def none(cls, limits: Limits) -> "Easing":
        zeros = np.zeros(len(limits.layout))
        return cls(zeros, zeros, zeros + np.nan)

    def holds_back(self, goal: Pose) -> Mask:
        return np.asarray((goal - self.bound) * self.direction > 0)


def next_easing(
    easing: Easing, begins: Mask, state: Pose, goal: Pose, by_hand: Pose | None, limits: Limits
) -> Easing:
    """Move each bound on by a tick. The joints that `begins` flags start to yield.

    A bound falls back to where its joint stood, which also stops the servo's overload timer, unless
    the joint sinks with it. While a person on the leader still wants more, `by_hand`, the bound
    then leads the joint a little, and slowly, so that one that comes free does not leap.
    """
    if not (begins.any() or easing.direction.any()):
        return easing
    error, full = goal - state, limits.full_output_error
    direction = np.where(begins, np.sign(error), easing.direction)
    bound = np.where(begins, state + np.clip(error, -full, full), easing.bound)
    stood = np.where(begins, state, easing.stood)
    left = np.minimum((bound - stood) * direction, (bound - state) * direction)
    yielding = (left > limits.resolution / 2) & ((stood - state) * direction < SAG_DEG)
    lead = np.clip((state - bound) * direction + EASED_OUTPUT * full, 0, limits.slow_step)
    move = np.where(yielding, -np.minimum(left, full * limits.period_s / YIELD_S), lead)
    eased = Easing(bound + direction * move, direction, np.where(yielding, stood, np.nan))
    lasts = yielding if by_hand is None else yielding | eased.holds_back(by_hand)
    return Easing(eased.bound, direction * lasts, eased.stood)
