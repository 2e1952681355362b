"""The guards between a wanted goal and a servo."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from rig.errors import Fault
from rig.frames import Command, Event, GuardReason, Notice
from rig.joints import Chunk, Mask, Pose
from rig.safety.easing import Easing
from rig.safety.limits import Limits


@dataclass(frozen=True, slots=True)
class GuardState:
    """All that the guard remembers from one tick to the next."""

    goal: Pose  # the last one sent
    wanted: Pose | None = None  # the source's last goal, unwrapped; None for a new source
    phase: Literal["starting", "approaching", "following"] = "starting"

    def paused(self) -> "GuardState":
        """The state after a tick with no new goal. A far goal is then approached slowly."""
        return replace(self, phase="starting") if self.phase == "following" else self

    def for_new_source(self, by_hand: bool) -> "GuardState":
        """The state with the last source forgotten. An approach that is due stays due.

        A leader is approached however near it is, since nobody meant the gap between the arms.
        """
        return replace(self, wanted=None, phase="approaching" if by_hand else self.paused().phase)


@dataclass(frozen=True, slots=True)
class Guarded:
    state: GuardState
    events: tuple[Event, ...]
    aim: Pose | None = None  # where a followed source would take the goal, given time


def guard(command: Command, state: GuardState, limits: Limits, easing: Easing) -> Guarded:
    """The allowed goal for one tick's command, and every reason why it differs."""
    if command.pose is None:
        return Guarded(state.paused(), ())
    if command.is_waypoint:
        return _step_towards(command.pose, state, limits)
    return _follow(command.pose, state, limits, easing)


def _follow(wanted: Pose, state: GuardState, limits: Limits, easing: Easing) -> Guarded:
    """The allowed goal that is nearest to `wanted`."""
    if not np.isfinite(wanted).all():
        return Guarded(state.paused(), events_for("not-finite", ~np.isfinite(wanted), limits))
    last = state.goal
    if state.wanted is None:
        # A new source may really want the far side, unless both stand close to the wraparound.
        unwrapped = nearest_turn(wanted, last, limits, beyond_deg=270)
    else:
        unwrapped = nearest_turn(wanted, state.wanted, limits)
    # A joint outside a narrowed range may stay or move inward, but is not pulled in.
    target = np.clip(unwrapped, np.minimum(limits.low, last), np.maximum(limits.high, last))
    eased = easing.holds_back(target)
    move = on_grid(
        np.where(
            eased, np.clip(easing.bound, limits.calibrated_low, limits.calibrated_high), target
        )
        - last,
        limits,
    )
    far = bool(_beyond(move, limits.step, limits)[limits.layout.is_angle].any())
    slow = state.phase == "approaching" or (state.phase == "starting" and far)
    step = limits.slow_step if slow else limits.step
    trimmed = _beyond(move, step, limits)
    approaching = slow and bool(trimmed[limits.layout.is_angle].any())
    return Guarded(
        GuardState(
            last + np.clip(move, -step, step),
            unwrapped,
            "approaching" if approaching else "following",
        ),
        events_for("seam", unwrapped != wanted, limits)
        + events_for("range", _beyond(unwrapped - target, 0, limits), limits)
        + events_for("eased", eased, limits)
        + events_for("approach" if slow else "speed", trimmed, limits),
        last + move,
    )


def _step_towards(waypoint: Pose, state: GuardState, limits: Limits) -> Guarded:
    """One slow step along the straight line to `waypoint`, anywhere in the calibrated range."""
    move = on_grid(within_calibration(waypoint, limits) - state.goal, limits)
    ticks = max(1.0, float(np.max(np.abs(move) / limits.slow_step)))
    return Guarded(GuardState(state.goal + on_grid(move / ticks, limits)), ())


def check_chunk(chunk: Chunk, limits: Limits) -> None:
    """Raise for a chunk that clamping would turn into a sprint to an end stop."""
    if chunk.ndim != 2 or chunk.shape[1] != len(limits.layout) or not len(chunk):
        raise Fault(
            "chunk",
            f"The actions have the shape {chunk.shape}, and this arm needs "
            f"(steps, {len(limits.layout)}) with at least one step.",
        )
    if broken := limits.layout.named(~np.isfinite(chunk).all(axis=0)):
        raise Fault(
            "chunk",
            f"The actions for {', '.join(broken)} are not finite numbers.",
            "Check the policy's weights and statistics.",
        )
    excess = np.where(limits.layout.is_angle, np.abs(chunk - within_calibration(chunk, limits)), 0)
    if excess.max() > limits.profile.chunk_margin_deg:
        row, at = np.unravel_index(excess.argmax(), excess.shape)
        raise Fault(
            "chunk",
            f"The actions send {limits.layout.names[at]} to {chunk[row, at]:.4g}°, far outside its "
            f"range of {limits.calibrated_low[at]:.0f}° to {limits.calibrated_high[at]:.0f}°.",
            "They are most likely in other units: check `units`.",
        )


def nearest_turn(pose: Pose, reference: Pose, limits: Limits, beyond_deg: float = 180) -> Pose:
    """`pose`, with a jump across the wraparound from `reference` read as the short move it is."""
    gap = pose - reference
    return np.where(
        limits.wraps & (np.abs(gap) > beyond_deg), pose - 360 * np.round(gap / 360), pose
    )


def within_calibration(pose: Pose, limits: Limits) -> Pose:
    """The nearest pose that the servos can be sent."""
    inside = np.clip(pose, limits.calibrated_low, limits.calibrated_high)
    return limits.calibrated_low + on_grid(inside - limits.calibrated_low, limits)


def events_for(reason: GuardReason | Notice, mask: Mask, limits: Limits) -> tuple[Event, ...]:
    """An event for each joint that `mask` flags."""
    return tuple(Event(reason, joint) for joint in limits.layout.named(mask))


def on_grid(move: Pose, limits: Limits) -> Pose:
    """The nearest move that is a whole number of encoder ticks."""
    return np.round(move / limits.resolution) * limits.resolution


def _beyond(move: Pose, step: Pose | float, limits: Limits) -> Mask:
    return np.abs(move) > step + limits.resolution / 2
