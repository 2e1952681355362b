"""Whether a run kept its promises, judged from the wire, the physics and the disk.

It believes none of rig's events. The figures are those of docs/safety.md, written out again.
"""

import math
from bisect import bisect
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from rig.hardware import registers as reg
from rig.kinematics.engine import mujoco
from rig.recordings.reader import Dataset
from tests.support.stepped import GRIPPER, LIFT, SIM_REST

TICK_DEG = 0.09
STANDING_DEG = 6


@dataclass
class Truth:
    """What really happened to the bench."""

    breaks: list = field(default_factory=list)  # from when to when
    restarts: list = field(default_factory=list)  # the same, and of which joints
    miscounted: int | None = None  # a joint that starts a turn out
    stranger_s: float = math.inf  # from when another camera is plugged in


@dataclass
class Goal:
    time_s: float
    pose: np.ndarray  # NaN for a joint that got none
    arm: np.ndarray  # where the arm really was
    held: np.ndarray  # where the servos were heading
    limp: np.ndarray
    retried: bool  # time has passed since the last request for a reading began


def audit(bench, truth, shutdown, episodes, folder):
    assert not shutdown.fault or shutdown.fault.kind != "internal", shutdown.fault
    goals = list(_goals(bench))
    _audit_writes(bench, truth)
    _audit_speeds(bench, goals)
    _audit_breaks(bench, truth, goals)
    _audit_clearance(bench, goals)
    _audit_ending(bench, truth, shutdown)
    _audit_recording(bench, truth, goals, episodes, folder)


def _goals(bench):
    calibration = bench.calibration
    for write in bench.wire.writes:
        if ticks := write.values(reg.GOAL_POSITION):
            row = np.array([ticks.get(servo, 2047) for servo in range(1, 7)])
            assert calibration.covers(row).all(), "a goal outside the range"
            pose = np.where(
                [servo in ticks for servo in range(1, 7)], calibration.to_pose(row), np.nan
            )
            arm = np.clip(write.pose, calibration.low, calibration.high)
            reads_s = bench.wire.reads_s[: bisect(bench.wire.reads_s, write.time_s)]
            retried = any(
                0 < write.time_s - read_s < 0.9 / bench.loop.limits.fps for read_s in reads_s[-3:]
            )
            yield Goal(write.time_s, pose, arm, write.targets, ~np.array(write.powered), retried)


def _audit_writes(bench, truth):
    assert not any(servo.eeprom_writes for servo in bench.servos), "a setting was saved"
    for write, after in pairwise(bench.wire.writes):
        lets_go = set(after.values(reg.TORQUE_ENABLE).values()) == {0}
        if write.values(reg.GOAL_POSITION) and not lets_go:
            assert after.time_s - write.time_s >= 0.001, "a goal was cancelled"
    carrying = [joint for joint in range(GRIPPER) if joint != truth.miscounted]
    for write in bench.wire.writes:
        for servo, torque in write.values(reg.TORQUE_ENABLE).items():
            if not torque and write.powered[servo - 1] and servo - 1 != truth.miscounted:
                away_deg = np.abs(write.pose - SIM_REST)[carrying].max()
                assert away_deg < 10.5, "torque off away from rest"


def _moves(before, goal):
    """How far each arm joint's goal moves, unless it only falls back towards the joint."""
    # The arm may have moved a little since it was read, if the bus was slow to answer.
    stays = np.abs(goal.pose - goal.arm) < (STANDING_DEG if goal.retried else 0.2)
    stays |= (before.pose - goal.pose) * (goal.pose - goal.arm) > 0  # it yields, a part of the way
    return np.nan_to_num(np.where(stays, 0, np.abs(goal.pose - before.pose)))[:GRIPPER]


def _audit_speeds(bench, goals):
    for before, goal in pairwise(goals):
        if not goal.limp.any() and goal.time_s - before.time_s < 0.25:
            assert _moves(before, goal).max() <= 360 / bench.loop.limits.fps, "too fast"


def _audit_breaks(bench, truth, goals):
    """Promise 10."""
    slow_deg, period_s = 60 / bench.loop.limits.fps, 1 / bench.loop.limits.fps
    for at, (before, goal) in enumerate(pairwise(goals), 1):
        restarted = np.zeros(6, bool)
        for _, end_s, joints in truth.restarts:
            restarted[list(joints)] |= before.time_s < end_s <= goal.time_s
        if not (restarted.any() or goal.time_s - before.time_s > 0.3 + period_s):
            continue
        # A servo that kept its power holds a goal, and the others are taken where they stand.
        start = np.where(restarted | goal.limp, goal.arm, goal.held)
        leap_deg = np.nan_to_num(np.abs(goal.pose - start))[:GRIPPER]
        leap_deg[(np.abs(goal.pose - goal.arm) < slow_deg + TICK_DEG)[:GRIPPER]] = 0
        assert leap_deg.max() <= slow_deg + (STANDING_DEG if goal.retried else 0.2), "a lunge"
        for last, later in pairwise(goals[at:]):  # for as long as the approach is at full stretch
            if later.time_s - last.time_s > 0.25 or later.limp.any():
                break
            if leap_deg.max() < slow_deg - TICK_DEG:
                break
            leap_deg = _moves(last, later)
            assert leap_deg.max() <= slow_deg, "a fast approach"
    for start_s, end_s in truth.breaks:
        if end_s - start_s >= 1 + period_s:
            said_s = min([s for s in bench.person.chose_s if s > start_s], default=math.inf)
            waiting = [goal for goal in goals if end_s <= goal.time_s <= said_s]
            for before, goal in pairwise(waiting):
                assert not _moves(before, goal).any(), "moved unasked after a break"


def _audit_clearance(bench, goals):
    """Promise 11, measured on the model that the physics uses."""
    world, fps = bench.world, bench.loop.limits.fps
    model, data = world.model, mujoco.MjData(world.model)

    def solids(*bodies):
        ids = [model.body(name).id for name in bodies]
        return np.flatnonzero(np.isin(model.geom_bodyid, ids) & (model.geom_contype != 0))

    hand, base, table = solids("wrist", "gripper", "jaw"), solids("base"), model.geom("table").id

    def room_mm(pose):
        data.qpos[:6] = world.arm.to_radians(pose)
        mujoco.mj_kinematics(model, data)
        return [
            1000
            * min(
                mujoco.mj_geomDistance(model, data, a, b, reach_m, None)
                for a in hand
                for b in others
            )
            for others, reach_m in (([table], 1), (base, 0.01))
        ]

    floor_mm = min(-10, room_mm(SIM_REST)[0] - 5)
    for before, goal in pairwise(goals):
        moved = np.abs(goal.pose - before.pose)[:GRIPPER]
        guarded = not np.isnan(moved).any() and (_moves(before, goal) == moved).all()
        if guarded and moved.any() and not goal.limp.any() and goal.time_s - before.time_s < 0.25:
            (high_mm, wide_mm), (low_mm, gap_mm) = room_mm(before.pose), room_mm(goal.pose)
            assert high_mm - low_mm <= min(800, 150 + 10 * max(high_mm, 0)) / fps + 0.1, "a slam"
            assert low_mm >= min(high_mm, floor_mm) - 1, "under the table"
            assert goal.pose[LIFT] < -70 or wide_mm < -5 or gap_mm >= -5.1, "into the base"


def _audit_ending(bench, truth, shutdown):
    if shutdown.arm == "holding":
        assert any("rig park" in said for said in bench.person.said)
    else:
        assert not any(bench.wire.powered()) or truth.restarts
    if truth.miscounted is not None and not (truth.breaks or any(s.silent for s in bench.servos)):
        servo = bench.servos[truth.miscounted]
        counted_right = 0 <= servo.position_ticks < 4096
        assert counted_right or not servo[reg.TORQUE_ENABLE] or bench.clock.now_s() < 1, (
            "left pushing"
        )


def _audit_recording(bench, truth, goals, episodes, folder):
    screens = bench.person.screens
    played = [screen.telemetry.frame for screen in screens if screen.prompt.phase == "playing"]
    assert len(played) == sum(episode.notes.summary.frames for episode in episodes), (
        "frames were lost"
    )
    if any(frame.time_s > truth.stranger_s for frame in played):
        assert any("another view" in said for said in bench.person.said), "played on another camera"
    if not episodes:
        return
    dataset = Dataset(folder)
    assert len(dataset.episodes) == len(episodes), "an episode was lost"
    actions = np.concatenate([dataset.motion(entry).action for entry in dataset.episodes])
    sent_s = np.array([goal.time_s for goal in goals])
    for frame, action in zip(played, actions, strict=True):
        # A tick that was stopped may send its goal in the instant in which the next one begins.
        (sent,) = np.nonzero((frame.time_s <= sent_s) & (sent_s < frame.time_s + 0.002))
        gaps = [np.nanmax(np.abs(goals[at].pose - action)) for at in sent]
        assert min(gaps, default=0) < 1e-3, "not what was sent"
        if np.abs(frame.wanted - action).max() > 0.1:
            assert frame.guarded, "an intervention with no reason"
    for entry, episode in zip(dataset.episodes, episodes, strict=True):
        assert dataset.video_frames(entry, "front") == entry.length == episode.notes.summary.frames
        assert dataset.notes(entry) == episode.notes
