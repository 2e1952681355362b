"""What the servos' recent readings and the cameras' time stamps say about the bench."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from rig.errors import Fault
from rig.frames import Event, Reading, StampedImage
from rig.joints import Mask, Pose
from rig.safety.limits import Limits

WINDOW_S = 0.6  # how long a stall or a bad supply must last
SILENCE_S = 0.5
STALE_S = 0.2
FROZEN_S = 1.0

STILL_DEG = 2.0
STALL_DEG = 12.0  # a joint that stands this far from its goal is not merely sagging
STALL_LOAD_PERCENT = 80  # the servo's own overload threshold
SQUEEZE_UNITS = 1.0
SQUEEZE_LOAD_PERCENT = 15
RUNAWAY_DEG = 15.0
HEAT_READINGS = 5  # a single wild temperature is a glitch

VOLTAGE_BIT, OVERHEAT_BIT, OVERCURRENT_BIT, OVERLOAD_BIT = 1, 4, 8, 32


@dataclass(frozen=True, slots=True)
class Sample:
    """A complete reading, and the goal that the servos had at the time."""

    reading: Reading
    goal: Pose


@dataclass(frozen=True, slots=True)
class MotionFlags:
    obstructed: Mask
    runaway: Mask
    squeezing: Mask  # the gripper, closed on an object: no fault


@dataclass(frozen=True, slots=True)
class Grips:
    """Where each jaw stopped on an object, and which way it presses."""

    position: Pose
    direction: Pose  # -1 or 1, and 0 for a joint that squeezes nothing

    @classmethod
    def none(cls, limits: Limits) -> "Grips":
        return cls(np.zeros(len(limits.layout)), np.zeros(len(limits.layout)))

    @property
    def squeezing(self) -> Mask:
        return np.asarray(self.direction != 0)


def window_ticks(limits: Limits) -> int:
    return round(WINDOW_S * limits.fps)


def watch_motion(recent: Sequence[Sample], limits: Limits, off: Mask) -> MotionFlags:
    """Judge the last `window_ticks` samples, oldest first. Lag alone is healthy, however large.

    Joints that are `off` are not judged.
    """
    states = np.array([sample.reading.state for sample in recent])
    goals = np.array([sample.goal for sample in recent])
    loads = np.abs([sample.reading.load_percent for sample in recent])
    error = goals - states
    # The least error in the window, if it kept one sign throughout.
    held_off = np.maximum(error.min(axis=0), -error.max(axis=0))
    still = (np.ptp(states, axis=0) < STILL_DEG) & (len(recent) >= window_ticks(limits))
    pushing = (held_off > STALL_DEG) | (loads.min(axis=0) >= STALL_LOAD_PERCENT)
    squeezes = loads.min(axis=0) > SQUEEZE_LOAD_PERCENT
    tripped = (recent[-1].reading.error_bits & (OVERLOAD_BIT | OVERCURRENT_BIT)) != 0
    # A healthy joint stays between where it was and where it has been sent since.
    path = np.vstack([goals, states[0]])
    strayed = np.maximum(states[-1] - path.max(axis=0), path.min(axis=0) - states[-1])
    return MotionFlags(
        obstructed=limits.layout.is_angle & ~off & still & (pushing | tripped),
        runaway=limits.wraps & ~off & (strayed > RUNAWAY_DEG),
        squeezing=limits.layout.is_gripper & still & (held_off > SQUEEZE_UNITS) & squeezes,
    )


def next_grips(grips: Grips, motion: MotionFlags, now: Sample) -> Grips:
    """Start and end squeezes. One lasts until its goal lets go, or its jaw moves on freely."""
    position, error = now.reading.state, now.goal - now.reading.state
    pressing = error * grips.direction > SQUEEZE_UNITS / 2
    slipped = (position - grips.position) * grips.direction > 3 * SQUEEZE_UNITS
    kept = np.where(pressing & ~slipped, grips.direction, 0)
    begins = motion.squeezing & ~grips.squeezing
    return Grips(np.where(begins, position, grips.position), np.where(begins, np.sign(error), kept))


def motion_fault(motion: MotionFlags, limits: Limits) -> Fault | None:
    if joints := limits.layout.named(motion.runaway):
        return Fault(
            "runaway",
            f"{', '.join(joints)} ran away from its goal, so its torque was cut. After being "
            "turned by hand across the encoder's wraparound, a servo is a turn out until it "
            "restarts.",
            "Switch the arm's power off and on.",
        )
    if joints := limits.layout.named(motion.obstructed):
        return Fault(
            "obstructed",
            f"{', '.join(joints)} is not following its goal and has stopped pushing.",
            "Clear what is in its way; if nothing is, check its power and calibration.",
        )
    return None


def health_fault(readings: Sequence[Reading], limits: Limits) -> Fault | None:
    """Heat that the last few readings agree on, or a bad supply in all of them."""
    profile = limits.profile
    hot = np.all(
        [
            (reading.temperature_c >= profile.park_temperature_c)
            | (reading.error_bits & OVERHEAT_BIT != 0)
            for reading in readings[-HEAT_READINGS:]
        ],
        axis=0,
    )
    if joints := limits.layout.named(hot):
        return Fault(
            "heat",
            f"{', '.join(joints)} is at {readings[-1].temperature_c[hot].max():.0f} °C, close to "
            "where the servo lets go by itself.",
            "Let it cool with its torque off.",
        )
    supply_v = np.array([reading.supply_v for reading in readings])
    flagged = np.array([reading.error_bits for reading in readings]) & VOLTAGE_BIT != 0
    outside = (supply_v < profile.min_supply_v) | (supply_v > profile.max_supply_v)
    bad = (flagged | outside).all(axis=0)
    if joints := limits.layout.named(bad):
        return Fault(
            "supply",
            f"The power at {', '.join(joints)} is {supply_v[-1][bad][0]:.1f} V, outside what the "
            "servo or the safety profile allows.",
            "Check the power supply: 7.4 V servos take 5 to 7.4 V, and 12 V servos take 12 V at 5 "
            "A.",
        )
    return None


def warm_joints(reading: Reading, limits: Limits) -> tuple[Event, ...]:
    warm = reading.temperature_c >= limits.profile.warn_temperature_c
    return tuple(Event("warm", joint) for joint in limits.layout.named(warm))


def silence_fault(missing: Sequence[str], silent_s: float, arm: str) -> Fault | None:
    if silent_s < SILENCE_S:
        return None
    return Fault(
        "silent",
        f"The {arm}'s {', '.join(missing)} stopped answering.",
        f"Check the power, the USB cable and the cable that leads into {missing[0]}.",
    )


def stale_cameras(images: Mapping[str, StampedImage], now_s: float) -> tuple[Event, ...]:
    return tuple(
        Event("stale", name) for name, shot in images.items() if now_s - shot.taken_s > STALE_S
    )


def camera_fault(images: Mapping[str, StampedImage], now_s: float) -> Fault | None:
    for name, shot in images.items():
        if now_s - shot.changed_s > FROZEN_S:
            sign = "no frame" if now_s - shot.taken_s > STALE_S else "the same frame"
            return Fault(
                "camera",
                f"Camera {name} has given {sign} for a second.",
                "Plug it in again, and give each camera a USB port of its own.",
            )
    return None
