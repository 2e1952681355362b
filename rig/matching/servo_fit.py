"""Fits the servos' delay and top speed: recorded goals are replayed through the physics."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from msgspec import structs
from scipy.optimize import minimize_scalar

from rig.clock import SteppedClock
from rig.hardware.follower import Gains
from rig.hardware.registers import P_GAIN
from rig.joints import DEG_PER_TICK, Chunk, JointLayout, Mask
from rig.kinematics.engine import mujoco
from rig.kinematics.rotations import Array
from rig.matching.draft import emptied
from rig.matching.footage import Footage, Track, evenly
from rig.sim.world import World
from rig.sim.world_file import WorldFile

EPISODES, STRETCH_S = 4, 10.0  # for the fit, and again for its test
SPEEDS_DEG_S, SPEED_SHARE = (60.0, 1000.0), 0.02  # that are searched, and how finely
DELAYS_MS = np.arange(0.0, 501.0)
MOVES_DEG, STILL_S = 5.0, 0.5
FASTEST_PERCENT = 98
SAME_DEG = 1e-3
LOOKS_A_ROW = 2


@dataclass(frozen=True, slots=True)
class Servos:
    delay_ms: float
    top_speed_deg_s: float
    gains: Gains = Gains()  # that the bench gives them, which are not fitted


@dataclass(frozen=True, slots=True)
class ServoFit:
    delay_ms: float
    top_speed_deg_s: float
    # The RMS error of the arm's joints, in motion that the fit has not seen.
    error_deg: float
    error_before_deg: float


def fit_servos(footage: Footage, world: WorldFile, gains: Gains) -> ServoFit | str:
    """The servos that follow the recording best, or a sentence on why it does not show them.

    They are fitted on even episodes and judged on odd ones, or on the halves of a single one. If
    the world's own do as well there, they are kept.
    """
    is_angle = footage.layout.is_angle
    tracks = [footage.track(each.index) for each in evenly(footage.episodes, 4 * EPISODES)]
    tracks = [part for each in tracks if (part := _from_first_move(each, footage.layout))]
    if not tracks:
        return "The arm hardly moves in this recording."
    if all(_only_repeats_its_state(each, is_angle) for each in tracks):
        return "This recording's actions only repeat its states, so they do not show any delay."
    if len(tracks) == 1:
        half = len(tracks[0].times_s) // 2
        tracks = [_part(tracks[0], slice(half)), _part(tracks[0], slice(half, None))]
    seen, unseen = ([*map(_shortened, evenly(tracks[odd::2], EPISODES))] for odd in (0, 1))
    before = Servos(world.keys.arm.delay_ms, world.keys.arm.top_speed_deg_s, gains)
    fitted = _search(world, seen, footage.layout, before)
    errors_deg = {each: error_deg(world, each, unseen) for each in (before, fitted)}
    best = min(errors_deg, key=errors_deg.__getitem__)
    return ServoFit(
        best.delay_ms, best.top_speed_deg_s, *(round(errors_deg[e], 2) for e in (best, before))
    )


def error_deg(world: WorldFile, servos: Servos, tracks: Sequence[Track]) -> float:
    """The RMS difference between the recorded angles and those of a world with these servos."""
    arm = _Arm(world, servos)
    misses = [arm.replay(each)[1][::LOOKS_A_ROW] - each.state for each in tracks]
    return _rms(np.concatenate(misses)[:, arm.layout.is_angle])


class _Arm:
    """A world's arms alone, which meet neither the table nor their limits."""

    def __init__(self, file: WorldFile, servos: Servos) -> None:
        keys = structs.replace(
            file.keys.arm, delay_ms=servos.delay_ms, top_speed_deg_s=servos.top_speed_deg_s
        )
        self._clock, self._gains = SteppedClock(), servos.gains
        self._world = World.without_bench(emptied(file, arm=keys), self._clock)
        self.layout = self._world.layout
        flags = mujoco.mjtDisableBit
        self._world.model.opt.disableflags |= flags.mjDSBL_CONTACT | flags.mjDSBL_LIMIT

    def replay(self, track: Track) -> tuple[Array, Chunk]:
        """Times at and between the track's rows, and the angles then. The grippers stay still."""
        world, clock, is_angle = self._world, self._clock, self.layout.is_angle
        first = np.where(is_angle, track.state[0], 0)
        world.restart(first, powered=True)
        for servo in world.servos:
            servo[P_GAIN] = self._gains.p
        bus, began_s = next(iter(world.buses.values())), clock.now_s()
        zero_ticks = np.array([each.shaft_ticks for each in world.servos]) - first / DEG_PER_TICK
        targets = (zero_ticks + track.goals * is_angle / DEG_PER_TICK).tolist()
        rows = np.arange(len(targets) * LOOKS_A_ROW - LOOKS_A_ROW + 1) / LOOKS_A_ROW
        times_s, shafts = np.interp(rows, np.arange(len(targets)), track.times_s), []
        for row, time_s in zip(rows, times_s, strict=True):
            clock.sleep_until(began_s + time_s)
            bus.advance()
            shafts.append([each.shaft_ticks for each in world.servos])
            for servo, target in zip(world.servos, targets[int(row)], strict=True):
                servo.target_ticks = target
        return times_s, (np.array(shafts) - zero_ticks) * DEG_PER_TICK


def _search(
    world: WorldFile, tracks: Sequence[Track], layout: JointLayout, before: Servos
) -> Servos:
    """A delay only shifts the motion in time, so one replay at a speed serves for all delays.

    A slow arm also passes for a late one, so the speed is lowered only if the goals ask for more.
    """
    tried, gains = dict[Servos, float](), before.gains

    def least_error(log_speed: float) -> float:
        speed_deg_s, squares = round(math.exp(log_speed)), np.zeros(len(DELAYS_MS))
        arm = _Arm(world, Servos(0, speed_deg_s, gains))
        for track in tracks:
            times_s, angles = arm.replay(track)
            earlier_s = track.times_s - DELAYS_MS[:, None] / 1000
            for joint in np.flatnonzero(layout.is_angle):
                misses = np.interp(earlier_s, times_s, angles[:, joint]) - track.state[:, joint]
                squares += np.square(misses).sum(axis=1)
        tried[Servos(float(DELAYS_MS[squares.argmin()]), speed_deg_s, gains)] = squares.min()
        return float(squares.min())

    minimize_scalar(least_error, bounds=np.log(SPEEDS_DEG_S), options={"xatol": SPEED_SHARE})
    best = min(tried, key=tried.__getitem__)
    steps_deg_s = [
        np.abs(np.diff(each.goals[:, layout.is_angle], axis=0)).max(axis=1)
        / np.median(np.diff(each.times_s))
        for each in tracks
    ]
    asked_deg_s = np.percentile(np.concatenate(steps_deg_s), FASTEST_PERCENT)
    if not asked_deg_s < best.top_speed_deg_s < before.top_speed_deg_s:
        return best
    tried.clear()
    least_error(math.log(before.top_speed_deg_s))
    return next(iter(tried))


def _part(track: Track, rows: slice) -> Track:
    times_s = track.times_s[rows]
    return replace(
        track, times_s=times_s - times_s[0], state=track.state[rows], goals=track.goals[rows]
    )


def _shortened(track: Track) -> Track:
    return _part(track, slice(np.searchsorted(track.times_s, STRETCH_S)))


def _from_first_move(track: Track, layout: JointLayout) -> Track | None:
    has_moved = np.abs(track.state - track.state[0])[:, layout.is_angle].max(axis=1) > MOVES_DEG
    if not has_moved.any() or track.times_s[-1] < 2 * STILL_S:
        return None
    begins_s = min(track.times_s[has_moved.argmax()], track.times_s[-1] - STILL_S) - STILL_S
    return _part(track, slice(np.searchsorted(track.times_s, begins_s), None))


def _only_repeats_its_state(track: Track, is_angle: Mask) -> bool:
    return any(
        _rms((track.goals[:-1] - state)[:, is_angle]) < SAME_DEG
        for state in (track.state[:-1], track.state[1:])
    )


def _rms(values: Array) -> float:
    return float(np.sqrt(np.square(values).mean()))
