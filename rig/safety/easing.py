"""Easing a joint that a person on the leader pushes against something, so the episode goes on."""

from dataclasses import dataclass

import numpy as np

from rig.joints import Mask, Pose
from rig.safety.limits import Limits

EASED_OUTPUT = 0.45  # of a servo's full output, which it can keep up


@dataclass(frozen=True, slots=True)
class Easing:
    """How far each eased joint's goal may go."""

    bound: Pose
    direction: Pose  # -1 or 1, and 0 for a joint that is free

    @classmethod
    def none(cls, limits: Limits) -> "Easing":
        return cls(*np.zeros((2, len(limits.layout))))

    def holds_back(self, goal: Pose) -> Mask:
        return np.asarray((goal - self.bound) * self.direction > 0)


def next_easing(
    easing: Easing, begins: Mask, state: Pose, goal: Pose, wanted: Pose, limits: Limits
) -> Easing:
    """Ease the joints that `begins` flags, and free those for which the leader has come back.

    A bound starts where its joint stands, since only a moment of no output stops the servo's
    overload timer. It then leads the joint slowly, so that one that comes free does not leap.
    """
    lead = EASED_OUTPUT * limits.full_output_error
    direction = np.where(easing.holds_back(wanted), easing.direction, 0)
    gain = np.clip((state - easing.bound) * direction + lead, 0, limits.slow_step)
    direction = np.where(begins, np.sign(goal - state), direction)
    return Easing(np.where(begins, state, easing.bound + direction * gain), direction)
