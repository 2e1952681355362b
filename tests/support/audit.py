"""Whether a run kept its promises, judged from the wire, the physics and the disk.

It believes none of rig's events. The figures are those of docs/safety.md, written out again.
"""

import math
from bisect import bisect
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import pairwise, product

import numpy as np

from rig.hardware import registers as reg
from rig.joints import joint_name
from rig.kinematics.engine import mujoco
from rig.recordings.reader import Dataset
from tests.support.stepped import GRIPPER, LIFT, SIM_REST

TICK_DEG = 0.09
STANDING_DEG = 6
HAND = ("wrist", "gripper", "jaw")


@dataclass
class Truth:
    """What really happened to the bench."""

    breaks: list = field(default_factory=list)  # from when to when
    restarts: list = field(default_factory=list)  # the same, and of which joints
    miscounted: int | None = None  # a joint that starts a turn out
    stranger_s: float = math.inf  # from when another camera is plugged in

    def of(self, arm):
        """The same with only one arm's joints, which count from its first."""
        own = range(arm.at.start, arm.at.stop)
        restarts = [
            (start_s, end_s, [own.index(joint) for joint in joints if joint in own])
            for start_s, end_s, joints in self.restarts
        ]
        miscounted = own.index(self.miscounted) if self.miscounted in own else None
        return replace(self, restarts=[each for each in restarts if each[2]], miscounted=miscounted)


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
    goals = [list(_goals(bench, arm)) for arm in bench.arms]
    for arm, own in zip(bench.arms, goals, strict=True):
        _audit_writes(arm, truth.of(arm))
        _audit_speeds(bench, own)
        _audit_breaks(bench, truth.of(arm), own)
        _audit_clearance(bench, arm, own)
        _audit_ending(bench, arm, truth.of(arm), shutdown)
        _audit_recording(bench, arm, truth, own, episodes, folder)
    if len(goals) == 2:
        _audit_pair(bench, truth, *goals)


def _goals(bench, tapped):
    calibration, wire = tapped.calibration, tapped.wire
    reads = wire.reads_s
    for write in wire.writes:
        if ticks := write.values(reg.GOAL_POSITION):
            row = np.array([ticks.get(servo, 2047) for servo in range(1, 7)])
            assert calibration.covers(row).all(), "a goal outside the range"
            pose = np.where(
                [servo in ticks for servo in range(1, 7)], calibration.to_pose(row), np.nan
            )
            arm = np.clip(write.pose, calibration.low, calibration.high)
            reads_s = reads[: bisect(reads, write.time_s)]
            retried = any(
                0 < write.time_s - read_s < 0.9 / bench.loop.limits.fps for read_s in reads_s[-3:]
            )
            yield Goal(write.time_s, pose, arm, write.targets, ~np.array(write.powered), retried)


def _audit_writes(arm, truth):
    assert not any(servo.eeprom_writes for servo in arm.bus.servos), "a setting was saved"
    for write, after in pairwise(arm.wire.writes):
        lets_go = set(after.values(reg.TORQUE_ENABLE).values()) == {0}
        if write.values(reg.GOAL_POSITION) and not lets_go:
            assert after.time_s - write.time_s >= 0.001, "a goal was cancelled"
    carrying = [joint for joint in range(GRIPPER) if joint != truth.miscounted]
    for write in arm.wire.writes:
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


def _solids(model, side, *bodies):
    ids = [model.body(joint_name(side, name)).id for name in bodies]
    return np.flatnonzero(np.isin(model.geom_bodyid, ids) & (model.geom_contype != 0))


def _is_guarded_step(before, goal):
    moved = np.abs(goal.pose - before.pose)[:GRIPPER]
    guarded = not np.isnan(moved).any() and (_moves(before, goal) == moved).all()
    return guarded and not goal.limp.any() and goal.time_s - before.time_s < 0.25


def _audit_clearance(bench, arm, goals):
    """Promise 11, measured on the model that the physics uses."""
    world, fps = bench.world, bench.loop.limits.fps
    model, data = world.model, mujoco.MjData(world.model)

    hand, base = _solids(model, arm.side, *HAND), _solids(model, arm.side, "base")
    table = model.geom("table").id

    def room_mm(pose):
        data.qpos[world.joints][arm.at] = world.arms[arm.side].to_radians(pose)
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
        if _is_guarded_step(before, goal) and (goal.pose != before.pose)[:GRIPPER].any():
            (high_mm, wide_mm), (low_mm, gap_mm) = room_mm(before.pose), room_mm(goal.pose)
            assert high_mm - low_mm <= min(800, 150 + 10 * max(high_mm, 0)) / fps + 0.1, "a slam"
            assert low_mm >= min(high_mm, floor_mm) - 1, "under the table"
            assert goal.pose[LIFT] < -70 or wide_mm < -5 or gap_mm >= -5.1, "into the base"


def _audit_pair(bench, truth, lefts, rights):
    """No arm is sent a goal without the other, and promise 11 holds between them."""
    world, fps = bench.world, bench.loop.limits.fps
    model, data = world.model, mujoco.MjData(world.model)
    sent_s = np.array([goal.time_s for goal in rights])
    both = [
        (left, rights[at])
        for left in lefts
        for at in np.flatnonzero(np.abs(sent_s - left.time_s) < 1e-6)
    ]
    # A cable may be pulled, or a bus fall silent, between the reading and the goal.
    alone = len(lefts) + len(rights) - 2 * len(both)
    assert alone <= len(truth.breaks), "one arm went on without the other"
    hands = [_solids(model, side, *HAND) for side in world.arms]
    links = [
        _solids(model, side, "base", "shoulder", "upper_arm", "lower_arm") for side in world.arms
    ]
    others = [*product(links[0], [*links[1], *hands[1]]), *product(hands[0], links[1])]

    @cache
    def apart_mm(*pose):
        data.qpos[world.joints] = world.to_radians(np.array(pose))
        mujoco.mj_kinematics(model, data)
        return [
            1000 * min(mujoco.mj_geomDistance(model, data, *pair, 0.2, None) for pair in pairs)
            for pairs in (product(*hands), others)
        ]

    for before, after in pairwise(both):
        poses = [np.concatenate([goal.pose for goal in each]) for each in (before, after)]
        if all(map(_is_guarded_step, before, after)) and not np.isnan(poses).any():
            for was_mm, now_mm, least_mm in zip(
                apart_mm(*poses[0]), apart_mm(*poses[1]), (-5, 20), strict=True
            ):
                assert was_mm - now_mm <= min(800, 75 + 5 * max(was_mm, 0)) / fps + 0.1, "a clash"
                assert now_mm >= min(was_mm, least_mm) - 0.1, "into the other arm"


def _audit_ending(bench, arm, truth, shutdown):
    if shutdown.arm == "holding":
        assert any("rig park" in said for said in bench.person.said)
    else:
        assert not any(arm.wire.powered()) or truth.restarts
    if truth.miscounted is not None and not (truth.breaks or any(s.silent for s in bench.servos)):
        servo = arm.bus.servos[truth.miscounted]
        counted_right = 0 <= servo.position_ticks < 4096
        assert counted_right or not servo[reg.TORQUE_ENABLE] or bench.clock.now_s() < 1, (
            "left pushing"
        )


def _audit_recording(bench, arm, truth, goals, episodes, folder):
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
        gaps = [np.nanmax(np.abs(goals[at].pose - action[arm.at])) for at in sent]
        assert min(gaps, default=0) < 1e-3, "not what was sent"
        if np.abs(frame.wanted - action).max() > 0.1:
            assert frame.guarded, "an intervention with no reason"
    for entry, episode in zip(dataset.episodes, episodes, strict=True):
        assert dataset.video_frames(entry, "front") == entry.length == episode.notes.summary.frames
        assert dataset.notes(entry) == episode.notes
