"""Benches with two arms, and clashes between them, for the tests and for benchmarks.two_arms."""

import threading
import time
from contextlib import contextmanager

import numpy as np
import tomlkit
from msgspec import to_builtins
from msgspec.structs import replace

from rig.bench.config import calibration_file
from rig.calibration.file import Calibration
from rig.control.source import Hold
from rig.joints import SIDES, SO_JOINTS
from rig.kinematics.engine import mujoco
from rig.rollouts.park import go_to_rest
from rig.safety.workspace import Table
from rig.sim.poses import BASES
from tests.support.benches import pty_arm
from tests.support.data import CALIBRATION, REST
from tests.support.stepped import SIM_CALIBRATION, Rows, Stepped, hold_up

PLACES = [(arm, side) for arm in ("follower", "leader") for side in SIDES]
# No two arms have the same offsets, as no two real ones have.
CALIBRATIONS = {
    place: Calibration(
        {
            joint: replace(entry, homing_offset=entry.homing_offset - 10 * number)
            for joint, entry in CALIBRATION.entries.items()
        }
    )
    for number, place in enumerate(PLACES)
}
RAISED = np.array([0, -35, 20, 60, 0, 30.0])


def mirrored(left):
    """Both arms' pose, with the right one panned the other way."""
    return np.concatenate([left, np.multiply(left, [-1, 1, 1, 1, 1, 1])])


def pty_arms(stack, places=PLACES, pose=REST):
    """The tap on each arm's pseudo-terminal, by its place."""
    return {place: pty_arm(stack, pose, CALIBRATIONS[place]) for place in places}


def write_pair(folder, wires, cameras=None, bases=BASES, rest=REST):
    """A bench.toml for the arms of `pty_arms`. `cameras` maps names to video files."""
    (folder / "calibration").mkdir(exist_ok=True)
    settings = {"cameras": {name: {"source": str(file)} for name, file in (cameras or {}).items()}}
    for (arm, side), wire in wires.items():
        (folder / calibration_file(arm, side)).write_bytes(CALIBRATIONS[arm, side].to_json())
        entry = {"port": wire.port, "calibration": calibration_file(arm, side)}
        if arm == "follower":
            entry["rest"] = dict(zip(SO_JOINTS, map(float, rest), strict=True))
            entry |= {"base": to_builtins(bases[side])} if bases else {}
        settings.setdefault(arm, {})[side] = entry
    (folder / "bench.toml").write_text(tomlkit.dumps(settings))


def hold_at(wires, place, pose):
    """Move a limp arm by hand."""
    calibration = CALIBRATIONS[place]
    ticks = calibration.to_ticks(np.array(pose, float))
    for servo, at in zip(wires[place].bus.servos, ticks, strict=True):
        servo.shaft_ticks = at + servo.zero_ticks


@contextmanager
def hands_on_leaders(wires, pose_at):
    """Move both leaders to `pose_at(seconds)`, counted from the followers' first goal."""
    done, follower = threading.Event(), wires["follower", "left"]

    def move():
        started_s = None
        while not done.wait(0.01):
            started_s = started_s or (time.monotonic() if follower.ticks else None)
            poses = np.split(pose_at(time.monotonic() - started_s if started_s else 0), 2)
            for side, pose in zip(SIDES, poses, strict=True):
                hold_at(wires, ("leader", side), pose)

    thread = threading.Thread(target=move)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def held_pair(pose=None, bases=BASES, model="so101", **options):
    """A stepped bench whose two arms are found powered, over a measured table."""
    pose = np.tile(RAISED, 2) if pose is None else pose
    return Stepped(
        pose, before=hold_up, calibration=SIM_CALIBRATION, model=model, table=Table.at(0),
        sides=SIDES, bases=bases, **options,
    )  # fmt: skip


def clash(seed, arm, bases=BASES):
    """The speed in m/s at which two arms first meet, as they swing at each other at full speed."""
    draw = np.random.default_rng(seed)
    wide = draw.uniform([-60, -10, -30, -20, -90, 0], [-30, 20, 0, 20, 90, 60])
    crossed = np.append(draw.uniform(35, 80), wide[1:])
    bench = held_pair(mirrored(wide), bases, arm, physics=arm)
    bench.ticks(Hold(), 3)
    model, data, speeds_m_s = bench.world.model, bench.world.data, []
    roots = {model.body(f"{side}_base").id for side in SIDES}

    def look():
        velocity = data.qvel.copy()
        bench.bus.advance()
        for contact in [] if speeds_m_s else data.contact:
            if set(model.body_rootid[bodies := model.geom_bodyid[contact.geom]]) == roots:
                jacobians = np.zeros((2, 3, model.nv))
                for jacobian, body in zip(jacobians, bodies, strict=True):
                    mujoco.mj_jac(model, data, jacobian, None, contact.pos, body)
                speeds_m_s.append(contact.frame[:3] @ (jacobians[0] - jacobians[1]) @ velocity)

    bench.clock.on_step, bench.clock.step_s = look, model.opt.timestep
    source = Rows([mirrored(wide), mirrored(wide), mirrored(crossed)])
    while not speeds_m_s and source.row < 2 * bench.loop.limits.fps:
        bench.ticks(source, 1)
    return max(speeds_m_s, default=0.0)


def park_after_meeting(seed, bases=BASES, model="so101"):
    """Send both arms at each other twice, and park them. Returns the bench and how it ended."""
    draw, bench = np.random.default_rng(seed), held_pair(bases=bases, model=model)
    least_pan, most_pan = (-15, 15) if bases["left"].yaw_deg else (10, 75)
    for _ in range(2):
        aims = draw.uniform(
            [least_pan, -20, -70, -60, -90, 0], [most_pan, 60, 40, 70, 90, 70], (2, 6)
        )
        aims[1, 0] *= -1
        bench.ticks(Rows([bench.loop.goal, aims.ravel()]), 25)
    bench.supervise()
    return bench, go_to_rest(bench.supervisor)


def goals_on_the_wire(bench):
    return np.hstack([arm.wire.goals for arm in bench.arms])
