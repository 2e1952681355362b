"""What readings and time stamps say about the servos' health, the cameras, and rig itself."""

from collections.abc import Mapping, Sequence

import numpy as np

from rig.errors import Fault
from rig.frames import Event, Reading, StampedImage
from rig.joints import Mask
from rig.safety.limits import Limits

WINDOW_S = 0.6  # how long a stall or a bad supply must last
SILENCE_S = 0.5
BREAK_S = 0.25  # after this long unseen, the arm may be anywhere
LATE_S = 0.05  # a servo can restart in this time, so no goal is sent on an older reading
PAUSE_S = 1.0
RESETS, RESETS_WITHIN_S = 3, 10.0
STALE_S = 0.2
FROZEN_S = 1.0

HEAT_READINGS = 5  # a single wild temperature is a glitch

VOLTAGE_BIT, OVERHEAT_BIT, OVERCURRENT_BIT, OVERLOAD_BIT = 1, 4, 8, 32


def window_ticks(limits: Limits) -> int:
    return round(WINDOW_S * limits.fps)


def health_fault(readings: Sequence[Reading], limits: Limits) -> Fault | None:
    """Heat that the last few readings agree on, or a bad supply in all of them."""
    if not (_hot(readings[-1], limits) | _badly_supplied(readings[-1], limits)).any():
        return None
    hot = np.all([_hot(reading, limits) for reading in readings[-HEAT_READINGS:]], axis=0)
    if joints := limits.layout.named(hot):
        return Fault(
            "heat",
            f"{', '.join(joints)} is at {readings[-1].temperature_c[hot].max():.0f} °C, close to "
            "where the servo lets go by itself.",
            "Let it cool with its torque off.",
        )
    bad = np.all([_badly_supplied(reading, limits) for reading in readings], axis=0)
    if joints := limits.layout.named(bad):
        return Fault(
            "supply",
            f"The power at {', '.join(joints)} is {readings[-1].supply_v[bad][0]:.1f} V, outside "
            "what the servo or the safety profile allows.",
            "Check the power supply: 7.4 V servos take 5 to 7.4 V, and 12 V servos take 12 V at 5 "
            "A.",
        )
    return None


def warm_joints(reading: Reading, limits: Limits) -> tuple[Event, ...]:
    warm = reading.temperature_c >= limits.profile.warn_temperature_c
    return tuple(Event("warm", joint) for joint in limits.layout.named(warm))


def silence_fault(
    missing: Sequence[str], silent_s: float, arm: str, likely_trouble: str
) -> Fault | None:
    if silent_s < SILENCE_S:
        return None
    return Fault(
        "silent",
        f"The {arm}'s {', '.join(missing)} stopped answering.",
        likely_trouble
        or f"Check the power, the USB cable and the cable that leads into {missing[0]}.",
    )


def pause_fault(paused_s: float) -> Fault | None:
    if paused_s < PAUSE_S:
        return None
    return Fault(
        "paused",
        f"rig stood still for {paused_s:.1f} s, as it does after Ctrl-Z or while the computer "
        "sleeps, and could not watch the arm.",
        "Look at the arm and the table before it moves again.",
    )


def reset_fault(joints: Sequence[str], resets_s: Sequence[float]) -> Fault | None:
    """A fault if the last few restarts, of which that of `joints` is the last, came quickly."""
    if len(resets_s) < RESETS or resets_s[-1] - resets_s[-RESETS] > RESETS_WITHIN_S:
        return None
    return Fault(
        "reset",
        f"Servos have restarted or let go {RESETS} times within {RESETS_WITHIN_S:.0f} s, and "
        f"last {', '.join(joints)}.",
        "Their power fails under load. Check the supply's rating, its plug and the servo cables.",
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


def _hot(reading: Reading, limits: Limits) -> Mask:
    flagged = reading.error_bits & OVERHEAT_BIT != 0
    return np.asarray(flagged | (reading.temperature_c >= limits.profile.park_temperature_c))


def _badly_supplied(reading: Reading, limits: Limits) -> Mask:
    supply_v, profile = reading.supply_v, limits.profile
    outside = (supply_v < profile.min_supply_v) | (supply_v > profile.max_supply_v)
    return np.asarray(outside | (reading.error_bits & VOLTAGE_BIT != 0))
