"""One seeded run in physics, with random mishaps at random times."""

import random
from contextlib import ExitStack, contextmanager
from dataclasses import fields, replace

import numpy as np

from rig.control.policy_source import PolicySource
from rig.errors import Refused
from rig.joints import JointLayout
from rig.kinematics.base import Base
from rig.kinematics.model import MODELS
from rig.recordings.recorder import Recorder
from rig.rollouts.agents import Agent
from rig.rollouts.run import Rollouts, RunOptions
from rig.sim.poses import BASES
from rig.sim.servo import Firmware
from tests.support.audit import Truth, audit
from tests.support.benches import write_policy
from tests.support.data import scenery
from tests.support.policies import adapted, on_a_thread
from tests.support.stepped import (
    ROBOT_SPEC,
    SIM_CALIBRATION,
    SIM_REST,
    Stepped,
    hold_up,
)

# The task's text carries a seed and a mood, so that one process serves every run.
WILD = """
    def reset(self):
        self.calls = 0

    def predict(self, observation):
        seed, mood = observation.task.split() or (0, "calm")
        self.calls += 1
        random = np.random.default_rng([int(seed), self.calls])
        arms = np.reshape(observation.state, (-1, 6))
        moods = [mood] * len(arms)
        if len(arms) > 1 and random.random() < 0.3:
            moods[random.integers(2)] = "calm"
        return np.hstack([self.arm(*each, random) for each in zip(arms, moods, (1, -1))])

    def arm(self, state, mood, inward, random):
        rows = np.linspace(state, random.uniform(-60, 60, 6), 20)
        rows[:, 4] = (rows[:, 4] + 180) % 360 - 180
        if mood == "jumpy":
            rows = random.uniform(-1, 1, (20, 6)) * [125, 120, 110, 120, 180, 70]
            rows[:, 5] += 50
        if mood == "diving":
            rows[:] = [0, 75 if self.calls % 2 else -10, -30, 30, 0, 20]
        if mood == "tucking":
            rows[:] = [0, -50, 88, 100, 0, 20]
        if mood == "clashing":
            rows[:] = [inward * (60 if self.calls % 2 else 15), 0, 0, 20, 0, 20]
            rows += random.uniform(-15, 15, 6)
        if self.calls == 2:
            rows[7, 1] = {"nan": np.nan, "far": 170}.get(mood, rows[7, 1])
            return {"shape": rows[:, :5], "raise": None}.get(mood, rows).copy()
        return rows
"""
MOODS = ["calm"] * 6 + ["jumpy", "diving", "tucking"] * 2 + ["nan", "far", "shape", "raise"]
CLASHES = ["clashing"] * 8
# Side by side, closer, and face to face.
PLACES = [
    BASES,
    {"left": Base(y_mm=110), "right": Base(y_mm=-110)},
    {"left": Base(y_mm=330, yaw_deg=-90), "right": Base(y_mm=-330, yaw_deg=90)},
]

RATES = (10, 30, 60)
START = np.array([10, -50, 30, 70, 0, 20.0])


class Wild(Agent):
    name = "wild"

    def __init__(self, async_policy):
        self.async_policy = async_policy

    def source(self, task, seed):
        return PolicySource(self.async_policy, task)


@contextmanager
def wild_agents(folder, sides=("",)):
    """The same policy for a bench at each rate."""
    layout, spans_deg = JointLayout.of_arms(sides), np.tile(ROBOT_SPEC.spans_deg, len(sides))
    robot = replace(ROBOT_SPEC, layout=layout, spans_deg=spans_deg)
    write_policy(folder, "wild", WILD)
    with ExitStack() as stack:
        yield {
            fps: Wild(
                on_a_thread(
                    stack,
                    adapted(stack, "wild", folder, replace(robot, fps=fps)),
                    bench=Stepped(fps=fps, calibration=SIM_CALIBRATION, sides=sides),
                )
            )
            for fps in RATES
        }


def mishaps(bench, draw, truth):
    """What can go wrong. Each notes in `truth` what the audit must know of it."""
    joint, seconds = draw.randrange(len(bench.servos)), draw.choice([0.05, 0.3, 0.45, 0.8, 1.2, 3])
    servo, now_s = bench.servos[joint], bench.clock.now_s
    number = next(at for at, arm in enumerate(bench.arms) if servo in arm.bus.servos)
    bus, every = bench.arms[number].bus, range(len(bench.servos))

    def for_a_while(mishap):
        def happen():
            truth.breaks.append((now_s(), now_s() + seconds))
            mishap(seconds)

        return happen

    def restarting(joints):
        def cut(seconds):
            truth.restarts.append((now_s(), now_s() + seconds, joints))
            bench.cut_power(seconds, joints)

        return for_a_while(cut)

    def in_mid_tick(mishap):
        def once():
            bench.camera.on_look = lambda: None
            mishap()

        return lambda: setattr(bench.camera, "on_look", once)

    def asleep(seconds):  # the computer sleeps, and the arm's power goes with it
        restarting(every)()
        bench.freeze(seconds + 0.1)

    def block():
        angle = bench.world.data.qpos[bench.world.joints][joint]
        bench.world.model.jnt_range[
            bench.world.model.joint(bench.calibration.layout.names[joint]).id
        ] = angle - 0.05, angle + 0.05

    def exchange_camera():
        truth.stranger_s = min(truth.stranger_s, now_s() + 1.5)
        bench.camera.unplug(1.5, scenery(1, (32, 24)))

    def interrupt():
        bench.person.chose_s.append(now_s())
        bench.interrupts.interrupt()

    return {
        "noise": lambda: vars(bus).update(corrupt_share=0.025, late_share=0.025),
        "gap": for_a_while(lambda s: setattr(bus, "silent_until_s", now_s() + s)),
        "power cut": restarting(every[bench.arms[number].at]),
        "another power cut": restarting(every),
        "brown-out": restarting([joint]),
        "replugged port": for_a_while(lambda s: bench.unplug(s, number)),
        "stopped": for_a_while(bench.freeze),
        "stopped in mid tick": in_mid_tick(for_a_while(bench.freeze)),
        "asleep in mid tick": in_mid_tick(for_a_while(asleep)),
        "dead servo": lambda: setattr(servo, "silent", True),
        "heat": lambda: setattr(servo, "temperature_c", 66),
        "supply": lambda: setattr(servo, "supply_v", draw.choice([4, 16])),
        "blocked": block,
        "camera gap": lambda: setattr(bench.camera, "stalled_until_s", now_s() + 0.4),
        "replugged camera": lambda: bench.camera.unplug(1.5),
        "another camera": exchange_camera,
        "frozen": lambda: setattr(bench.camera, "frozen", True),
        "ctrl-c": interrupt,
        "space": bench.person.stop,
    }


def run_one(seed, agents, folder, sides=("",)):
    """Returns how it ended. Fails an assertion if a promise broke or an episode was lost."""
    draw = random.Random(seed)
    answers = {
        "holding": [
            id for _ in range(20) for id in ("resume", draw.choice(["resume", "park"]), "park")
        ],
        "verdict": ["success"] * 99,
        "ready": ["start"] * 99,
        "stopped": ["go-on"] * 99,
    }
    fps, arm, found_powered = draw.choice(RATES), draw.choice(list(MODELS)), draw.random() < 0.2
    count = len(sides)
    pose = [30, -30, 20, 40, draw.choice([0, 150]), 50] if found_powered else SIM_REST
    bench = Stepped(
        np.tile(pose, count),
        start=draw.choice([None, np.tile(START, count)]),
        answers=answers if draw.random() < 0.6 else None,
        before=hold_up if found_powered else None,
        fps=fps,
        physics=arm,
        model=draw.choice([arm, None]),
        sides=sides,
        bases=draw.choice(PLACES) if count > 1 else None,
    )
    bench.person.thinking_s = draw.choice([0, 0.3, 2])
    for number, each in enumerate(bench.arms):
        each.bus.random.seed(seed + number)
    bench.camera.show(scenery(0, (32, 24)))
    bench.watch_views(folder.with_name("views"))
    firmware = Firmware(*(draw.random() < 0.5 for _ in fields(Firmware)))
    for servo in bench.servos:
        servo.firmware = firmware
    truth = Truth()
    if not found_powered and draw.random() < 0.1:
        truth.miscounted = draw.randrange(len(bench.servos))
        bench.servos[truth.miscounted].zero_ticks += draw.choice([-4096, 4096])
    for _ in range(draw.randint(1, 3)):
        tick = draw.randint(1, 6 * fps)
        bench.person.at[tick].append(draw.choice([*mishaps(bench, draw, truth).values()]))
    recorder = Recorder(folder, bench.bench.recording_spec(), patient=True)
    options = RunOptions(
        policy="wild",
        episodes=2,
        seconds=1.5,
        task=f"{seed} {draw.choice(MOODS + CLASHES * (count - 1))}",
    )
    rollouts = Rollouts(bench.supervisor, agents[fps], recorder, options)
    try:
        shutdown = rollouts.play()
    except Refused:
        assert truth.miscounted is not None and not any(arm.wire.ticks for arm in bench.arms)
        return "refused", "untouched"
    finally:
        assert recorder.close() is None
    audit(bench, truth, shutdown, rollouts.episodes, folder)
    return shutdown.fault.kind if shutdown.fault else "none", shutdown.arm
