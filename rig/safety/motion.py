"""Whether each joint follows its goal, judged by the servos' recent readings."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rig.errors import Fault
from rig.frames import Reading
from rig.joints import Mask, Pose
from rig.safety.guard import within_calibration
from rig.safety.limits import Limits
from rig.safety.watch import OVERCURRENT_BIT, OVERLOAD_BIT, window_ticks

STILL_DEG = 2.0
STALL_DEG = 25.0  # at LeRobot's gain, a servo gives all that it has from 22° on
STALL_LOAD_PERCENT = 80  # the servo's own overload threshold
TRIPPED_LOAD_PERCENT = 19  # a servo falls back to a fifth of its torque
SATURATED = 0.95  # of a servo's torque limit
STRAYED_DEG = 15.0


@dataclass(frozen=True, slots=True)
class Sample:
    """A complete reading, and the goal that the servos had at the time."""

    reading: Reading
    goal: Pose

    @property
    def error(self) -> Pose:
        return self.goal - self.reading.state

    @property
    def straining(self) -> Mask:
        """The joints that give nearly all that they can or may."""
        most = np.minimum(STALL_LOAD_PERCENT, SATURATED * self.reading.load_limit_percent)
        return np.asarray(np.abs(self.reading.load_percent) >= most)


@dataclass(frozen=True, slots=True)
class MotionFlags:
    stalled: Mask  # it pushes, and does not move
    forced: Mask  # it has moved away from its goal, and may have been pushed there
    runaway: Mask  # its own servo drives it away from its goal

    @property
    def obstructed(self) -> Mask:
        return self.stalled | self.forced


def watch_motion(recent: Sequence[Sample], limits: Limits, off: Mask, suspect: Mask) -> MotionFlags:
    """Judge the last `window_ticks` samples, oldest first. Lag alone is healthy, however large.

    Cutting a joint that was only pushed would drop the arm. So one that strays is a runaway only
    if its load is more than its error explains, or if it strains while it is `suspect` from
    having just strayed. Joints that are `off` are not judged.
    """
    now = recent[-1]
    states = np.array([sample.reading.state for sample in recent])
    goals = np.array([sample.goal for sample in recent])
    # A healthy joint stays between where it was and where it has been sent since.
    highest, lowest = np.maximum(goals.max(0), states[0]), np.minimum(goals.min(0), states[0])
    allowed = np.where(suspect & now.straining, STILL_DEG, STRAYED_DEG)
    strayed = ~off & (np.maximum(states[-1] - highest, lowest - states[-1]) > allowed)
    tripped = (now.reading.error_bits & (OVERLOAD_BIT | OVERCURRENT_BIT)) != 0
    if not (strayed | tripped | now.straining | (np.abs(now.error) > STALL_DEG)).any():
        return MotionFlags(strayed, strayed, strayed)  # which flags none

    errors, straining = goals - states, np.array([sample.straining for sample in recent])
    still = ~off & (np.ptp(states, axis=0) < STILL_DEG) & (len(recent) >= window_ticks(limits))
    # The least error in the window, if it kept one sign throughout.
    held_off = np.maximum(errors.min(axis=0), -errors.max(axis=0))
    # The share of the servo's permitted output that each error calls for.
    permitted = np.array([sample.reading.load_limit_percent for sample in recent]) / 100
    called_for = np.abs(errors) / (limits.full_output_error * np.maximum(permitted, 0.01))
    # The first sample may be the one on which a joint gave way, with its load from before.
    overdriven = (straining & (called_for < 0.5))[1:].any(axis=0)
    runaway = strayed & (overdriven | (suspect & now.straining))
    # At its stop it stands and strains with no error at all. That is plain within half a window.
    half = slice(-(window_ticks(limits) // 2), None)
    stands = ~off & (np.ptp(states[half], axis=0) < STILL_DEG) & (len(recent) > -half.start)
    # A jaw whose overload alarm has tripped meanwhile goes on pressing, with less than its limit.
    loads = np.abs([sample.reading.load_percent for sample in recent])
    pressing = straining | (limits.layout.is_gripper & tripped & (loads >= TRIPPED_LOAD_PERCENT))
    runaway |= stands & (pressing & (called_for < 0.1))[half].all(axis=0)
    pushing = (held_off > STALL_DEG) | straining.all(axis=0) | tripped
    return MotionFlags(
        stalled=limits.layout.is_angle & still & pushing & ~runaway,
        forced=strayed & ~runaway,
        runaway=runaway,
    )


def motion_fault(motion: MotionFlags, limits: Limits) -> Fault | None:
    if joints := limits.layout.named(motion.runaway):
        return Fault(
            "runaway",
            f"{', '.join(joints)} ran away from its goal, so its torque was cut. A servo that was "
            "turned by hand across the encoder's wraparound is a turn out until it restarts.",
            "Support the arm, and switch its power off and on.",
        )
    if joints := limits.layout.named(motion.forced):
        return Fault(
            "obstructed",
            f"{', '.join(joints)} has moved away from its goal.",
            "Clear whatever pushed it; if nothing did, check its power and calibration.",
        )
    if joints := limits.layout.named(motion.stalled):
        return Fault(
            "obstructed",
            f"{', '.join(joints)} is not following its goal and has stopped pushing.",
            "Clear what is in its way; if nothing is, check its power and calibration.",
        )
    return None


def where_it_stands(reading: Reading, limits: Limits) -> Pose:
    """The goal that holds an arm as it is found, at a start or after a break.

    A powered joint keeps its servo's goal: its present position would sag, and loosen a grip.
    But a goal that is further away than the joint's load explains is a stale one.
    """
    explained = STILL_DEG + 1.5 * np.abs(reading.load_percent) / 100 * limits.full_output_error
    near = np.where(limits.layout.is_angle, explained, np.inf)
    holding = (np.abs(reading.goal - reading.state) < near) & ~reading.restarted
    return within_calibration(np.where(holding, reading.goal, reading.state), limits)
