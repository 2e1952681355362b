"""The guards between a wanted goal and a servo."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from rig.errors import Fault
from rig.frames import Event, GuardReason
from rig.joints import Chunk, Mask, Pose, named
from rig.safety.limits import Limits


@dataclass(frozen=True, slots=True)
class GuardState:
    """All that the guard remembers from one tick to the next."""

    goal: Pose  # the last one sent
    wanted: Pose | None = None  # the source's last wish, unwrapped; None for a new source
    phase: Literal["starting", "approaching", "following"] = "starting"

    def paused(self) -> "GuardState":
        """After a tick without a new goal, a far goal is approached and never jumped to."""
        return replace(self, phase="starting") if self.phase == "following" else self


@dataclass(frozen=True, slots=True)
class Guarded:
    state: GuardState
    events: tuple[Event, ...]


def follow(wanted: Pose, state: GuardState, limits: Limits) -> Guarded:
    """The allowed goal nearest to `wanted`, and every reason why it differs."""
    if not np.isfinite(wanted).all():
        return Guarded(state.paused(), events("not-finite", ~np.isfinite(wanted), limits))
    last = state.goal
    if state.wanted is None:
        # A new source may really want the far side, unless both stand close to the seam.
        unwrapped = nearest_turn(wanted, last, limits, beyond_deg=270)
    else:
        unwrapped = nearest_turn(wanted, state.wanted, limits)
    # A joint outside a narrowed range may stay or move inward, but is not pulled in.
    target = np.clip(unwrapped, np.minimum(limits.low, last), np.maximum(limits.high, last))
    move = _on_grid(target - last, limits)
    far = bool(_beyond(move, limits.step, limits)[limits.is_arm].any())
    slow = state.phase == "approaching" or (state.phase == "starting" and far)
    step = limits.slow_step if slow else limits.step
    trimmed = _beyond(move, step, limits)
    approaching = slow and bool(trimmed[limits.is_arm].any())
    return Guarded(
        GuardState(
            last + np.clip(move, -step, step),
            unwrapped,
            "approaching" if approaching else "following",
        ),
        events("seam", unwrapped != wanted, limits)
        + events("range", _beyond(unwrapped - target, 0, limits), limits)
        + events("approach" if slow else "speed", trimmed, limits),
    )


def travel(waypoint: Pose, state: GuardState, limits: Limits) -> Guarded:
    """One slow step along the straight line to `waypoint`, anywhere in the calibrated range."""
    move = _on_grid(within_calibration(waypoint, limits) - state.goal, limits)
    ticks = max(1.0, float(np.max(np.abs(move) / limits.slow_step)))
    return Guarded(GuardState(state.goal + _on_grid(move / ticks, limits)), ())


def check_chunk(chunk: Chunk, limits: Limits) -> None:
    """Raise for a chunk that clamping would turn into a sprint to an end stop."""
    if chunk.ndim != 2 or chunk.shape[1] != len(limits.joints) or not len(chunk):
        raise Fault(
            "chunk",
            f"The actions have the shape {chunk.shape}, and this arm needs "
            f"(steps, {len(limits.joints)}) with at least one step.",
        )
    if broken := named(limits.joints, ~np.isfinite(chunk).all(axis=0)):
        raise Fault(
            "chunk",
            f"The actions for {', '.join(broken)} are not finite numbers.",
            "Check the policy's weights and statistics.",
        )
    excess = np.where(limits.is_arm, np.abs(chunk - within_calibration(chunk, limits)), 0)
    if excess.max() > limits.profile.chunk_margin_deg:
        row, at = np.unravel_index(excess.argmax(), excess.shape)
        raise Fault(
            "chunk",
            f"The actions send {limits.joints[at]} to {chunk[row, at]:.4g}°, far outside its range "
            f"of {limits.calibrated_low[at]:.0f}° to {limits.calibrated_high[at]:.0f}°.",
            "They are most likely in other units: check `units`.",
        )


def nearest_turn(pose: Pose, reference: Pose, limits: Limits, beyond_deg: float = 180) -> Pose:
    """`pose`, with a jump across the seam from `reference` read as the short move it is."""
    gap = pose - reference
    return np.where(
        limits.wraps & (np.abs(gap) > beyond_deg), pose - 360 * np.round(gap / 360), pose
    )


def within_calibration(pose: Pose, limits: Limits) -> Pose:
    """The nearest pose that the servos can be sent."""
    inside = np.clip(pose, limits.calibrated_low, limits.calibrated_high)
    return limits.calibrated_low + _on_grid(inside - limits.calibrated_low, limits)


def events(reason: GuardReason, mask: Mask, limits: Limits) -> tuple[Event, ...]:
    return tuple(Event(reason, joint) for joint in named(limits.joints, mask))


def _on_grid(move: Pose, limits: Limits) -> Pose:
    return np.round(move / limits.resolution) * limits.resolution


def _beyond(move: Pose, step: Pose | float, limits: Limits) -> Mask:
    return np.abs(move) > step + limits.resolution / 2
