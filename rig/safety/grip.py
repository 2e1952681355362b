"""A grip that is as firm as LeRobot's for as long, and then eases without an overload alarm.

Under LeRobot's settings a jaw presses with half of the servo's torque. After two seconds over a
quarter, the servo trips to a fifth. rig lowers the torque limit itself just before that.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rig.joints import Mask, Pose
from rig.safety.limits import Limits
from rig.safety.motion import Sample

FIRM_PERCENT = 25
FIRM_S = 1.93  # less a tick, since a squeeze is seen a tick late
EASED_PERCENT = 19.9  # at 20 exactly, the servo's overload timer would run on
SLIP_TICKS = 50  # as the servo has it: a jaw that moves further squeezes afresh
PRESSING_TICKS = 8


@dataclass(frozen=True, slots=True)
class Grips:
    """Where each jaw stopped on an object, which way it presses, and for how long it has."""

    position: Pose
    direction: Pose  # -1 or 1, and 0 for a joint that squeezes nothing
    firm_s: NDArray[np.float64]

    @classmethod
    def none(cls, limits: Limits) -> "Grips":
        return cls(*np.zeros((3, len(limits.layout))))

    def eased(self, limits: Limits) -> Mask:
        return self.firm_s > FIRM_S - 1.5 * limits.period_s


def next_grips(grips: Grips, now: Sample, limits: Limits) -> Grips:
    """Start, time and end squeezes. One lasts until its goal lets go, or its jaw moves on."""
    position, load = now.reading.state, np.abs(now.reading.load_percent)
    firm = limits.layout.is_gripper & (load > FIRM_PERCENT)
    if not (firm.any() or grips.direction.any()):
        return grips
    pressing = now.error * grips.direction > PRESSING_TICKS * limits.resolution
    stayed = np.abs(position - grips.position) <= SLIP_TICKS * limits.resolution
    lasts = pressing & stayed & (grips.eased(limits) | (load > EASED_PERCENT))
    return Grips(
        position=np.where(lasts, grips.position, position),
        direction=np.where(lasts, grips.direction, np.sign(now.error) * firm),
        firm_s=np.where(lasts, grips.firm_s + limits.period_s, 0),
    )
