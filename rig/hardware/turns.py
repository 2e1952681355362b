"""The count of turns that a servo keeps, steers by, and does not show.

It survives a new homing offset, and grows when a limp joint is turned across the wraparound. A
servo that is a turn out reads normally, and answers any goal by running to its stop.
"""

from collections.abc import Mapping

from rig.hardware import registers as reg
from rig.hardware.bus import Bus
from rig.joints import TURN_TICKS

POWER_CYCLE = "Switch the arm's power off and on."
SETTLE_S = 0.005  # a few rounds of the servo's control loop
_SPEED_MODE = 1


def clear_turns(bus: Bus, limp: Mapping[str, int]) -> list[str]:
    """Zero the count of each of these limp servos. Returns the joints that are still a turn out.

    A change of mode zeroes it, and the multi-turn bit shows it. Nothing is saved.
    """
    if not limp:
        return []
    phases = {servo: bus.read(servo, reg.PHASE) for servo in limp.values()}
    for servo, phase in phases.items():
        bus.apply(servo, {reg.MODE: _SPEED_MODE, reg.PHASE: phase | reg.MULTI_TURN_BIT})
        bus.write(servo, reg.MODE, 0)
    bus.clock.sleep_until(bus.clock.now_s() + SETTLE_S)
    counted = {joint: bus.read(servo, reg.POSITION) for joint, servo in limp.items()}
    for servo, phase in phases.items():
        bus.write(servo, reg.PHASE, phase)
    return [joint for joint, ticks in counted.items() if not 0 <= ticks < TURN_TICKS]
