"""One seeded run with random faults at random ticks, audited from the wire and the disk."""

import random
from contextlib import ExitStack, contextmanager

import numpy as np

from rig.console.operator import MOVING_PHASES
from rig.control.policy_source import PolicySource
from rig.recordings.reader import Dataset
from rig.recordings.recorder import Recorder
from rig.rollouts.agents import Agent
from rig.rollouts.run import Rollouts, RunOptions
from tests.support.benches import write_policy
from tests.support.data import CALIBRATION, RANGES, REST
from tests.support.policies import adapted, on_a_thread
from tests.support.stepped import ELBOW, GRIPPER, LIMITS, ROLL, Stepped, hold_up

# The task's text carries a seed and a mood, so that one process serves every run.
WILD = """
    def reset(self):
        self.calls = 0

    def predict(self, observation):
        seed, mood = observation.task.split() or (0, "calm")
        self.calls += 1
        random = np.random.default_rng([int(seed), self.calls])
        rows = np.linspace(observation.state, random.uniform(-60, 60, 6), 20)
        rows[:, 4] = (rows[:, 4] + 180) % 360 - 180
        if mood == "jumpy":
            rows = random.uniform(-1, 1, (20, 6)) * [125, 120, 115, 120, 180, 70]
            rows[:, 5] += 50
        if self.calls == 2:
            rows[7, 1] = {"nan": np.nan, "far": 170}.get(mood, rows[7, 1])
            return {"shape": rows[:, :5], "raise": None}.get(mood, rows).copy()
        return rows
"""
MOODS = ["calm"] * 6 + ["jumpy"] * 4 + ["nan", "far", "shape", "raise"]


class Wild(Agent):
    name = "wild"

    def __init__(self, async_policy):
        self.async_policy = async_policy

    def source(self, task, seed):
        return PolicySource(self.async_policy, task)


@contextmanager
def wild_agent(folder):
    write_policy(folder, "wild", WILD)
    with ExitStack() as stack:
        yield Wild(on_a_thread(stack, adapted(stack, "wild", folder)))


def mishaps(bench, draw):
    joint = draw.randrange(6)
    servo, now_s = bench.servos[joint], bench.clock.now_s
    return {
        "noise": lambda: vars(bench.bus).update(corrupt_share=0.025, late_share=0.025),
        "gap": lambda: setattr(bench.bus, "silent_until_s", now_s() + 0.2),
        "unplugged": lambda: setattr(bench.bus, "silent_until_s", np.inf),
        "silent": lambda: setattr(servo, "silent", True),
        "heat": lambda: setattr(servo, "temperature_c", 66),
        "supply": lambda: setattr(servo, "supply_v", draw.choice([4, 16])),
        "blocked": lambda: bench.block(joint, 40),
        "camera gap": lambda: setattr(
            bench.camera, "stalled_until_s", now_s() + draw.choice([0.4, 9])
        ),
        "frozen": lambda: setattr(bench.camera, "frozen", True),
        "ctrl-c": bench.interrupts.interrupt,
        "space": bench.person.stop,
    }


def run_one(seed, agent, folder):
    """Returns how it ended. Fails an assertion if a promise broke or an episode was lost."""
    draw = random.Random(seed)
    answers = {
        "holding": [id for _ in range(20) for id in (draw.choice(["resume", "park"]), "park")],
        "verdict": ["success"] * 99,
        "ready": ["start"] * 99,
        "stopped": ["go-on"] * 99,
    }
    found_powered = draw.random() < 0.2
    bench = Stepped(
        [30, -30, 20, 40, draw.choice([0, 175]), 50] if found_powered else REST,
        start=draw.choice([None, np.array([10, -60, 50, 70, 0, 20.0])]),
        answers=answers if draw.random() < 0.4 else None,
        before=hold_up if found_powered else None,
    )
    bench.bus.random.seed(seed)
    hidden_turn = not found_powered and draw.random() < 0.05
    bench.servos[ROLL].shaft_ticks += 4096 * hidden_turn
    for _ in range(draw.randint(1, 3)):
        bench.person.at[draw.randint(1, 220)].append(draw.choice([*mishaps(bench, draw).values()]))
    recorder = Recorder(folder, bench.bench.recording_spec(), patient=True)
    task = f"{seed} {draw.choice(MOODS)}"
    options = RunOptions(policy="wild", episodes=2, seconds=1.2, task=task)
    rollouts = Rollouts(bench.supervisor, agent, recorder, options)
    shutdown = rollouts.play()
    assert recorder.close() is None
    _audit_goals(bench)
    _audit_ending(bench, shutdown, hidden_turn)
    _audit_recording(bench, rollouts.episodes, folder)
    return shutdown.fault.kind if shutdown.fault else "none", shutdown.arm


def _audit_goals(bench):
    low, high = np.array(RANGES).T
    ticks = np.array(bench.wire.ticks).reshape(-1, 6)
    assert ((low <= ticks) & (ticks <= high)).all(), "a goal outside the range"
    frames, phases = bench.person.frames, bench.person.phases
    sent = {tuple(CALIBRATION.to_ticks(frame.goal)[:ROLL]) for frame in frames}
    assert {tuple(row[:ROLL]) for row in ticks.tolist()} <= sent, "a goal that bypassed the guards"
    paused = True
    for before, frame, phase in zip(frames, frames[1:], phases[1:], strict=False):
        step = np.abs(frame.goal - before.goal)
        dropped = np.array(
            [f"obstructed:{joint}" in map(str, frame.events) for joint in LIMITS.layout.names]
        )
        standing = np.clip(frame.reading.state, CALIBRATION.low, CALIBRATION.high)
        assert np.abs(frame.goal - standing)[dropped].max(initial=0) < 0.1
        step[dropped] = 0
        far = (
            np.abs(np.clip(frame.wanted, CALIBRATION.low, CALIBRATION.high) - before.goal)[
                :ROLL
            ].max()
            > 12.1
        )
        slow = phase in ("parking", "starting") or (paused and far)
        assert step[:GRIPPER].max() <= (2 if slow else 12), "too fast"
        if frame.reading.missing or frame.fault or phase not in MOVING_PHASES:
            assert not step.any(), "moved while it should hold"
        if phase == "parking":
            assert not step[GRIPPER], "parking moved the gripper"
        elif phase == "playing" and np.abs(frame.wanted - frame.goal).max() > 0.1:
            assert frame.guarded, "an intervention with no reason"
        paused = bool(frame.reading.missing) or phase != "playing"


def _audit_ending(bench, shutdown, hidden_turn):
    assert not shutdown.fault or shutdown.fault.kind != "internal", shutdown.fault
    for pose in bench.wire.releases:
        assert np.abs(pose - REST)[: ELBOW + 2].max() < 6.1, "torque off away from rest"
    if shutdown.arm == "holding" and not bench.wire.releases:
        assert all(bench.wire.powered()[:ROLL]) and any(
            "rig park" in said for said in bench.person.said
        )
    faults = [(frame.fault, at) for at, frame in enumerate(bench.person.frames) if frame.fault]
    if faults and faults[0][0].kind in ("silent", "obstructed") and not bench.person.attended:
        assert faults[0][1] == len(bench.person.frames) - 1 and shutdown.arm == "holding", (
            "moved blind"
        )
    if hidden_turn:
        assert bench.servos[ROLL].position_ticks > 4096, "the wrist swung round"


def _audit_recording(bench, episodes, folder):
    played = [
        frame
        for frame, phase in zip(bench.person.frames, bench.person.phases, strict=True)
        if phase == "playing"
    ]
    if not episodes:
        return
    dataset = Dataset(folder)
    assert len(dataset.episodes) == len(episodes), "an episode was lost"
    goals = np.array([frame.goal for frame in played], np.float32).tobytes()
    for entry, episode in zip(dataset.episodes, episodes, strict=True):
        assert dataset.motion(entry).action.astype(np.float32).tobytes() in goals
        assert dataset.video_frames(entry, "front") == entry.length == episode.notes.summary.frames
        assert dataset.notes(entry) == episode.notes
