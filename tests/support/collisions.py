"""Dives, parkings and other people's demonstrations, for the tests and for benchmarks.guards."""

from collections import Counter

import numpy as np

from rig.calibration.file import Calibration, JointCalibration
from rig.control.source import Hold
from rig.joints import SO_JOINTS
from rig.kinematics.engine import mujoco
from rig.recordings.detect_units import detect_units
from rig.rollouts.park import go_to_rest
from rig.safety.guard import within_calibration
from rig.safety.workspace import Table
from rig.setup.table import height_in
from tests.support.stepped import SIM_CALIBRATION, Rows, Stepped, geometry, hold_up

# It reaches wherever any real arm does.
ROOMY = Calibration(
    {
        joint: JointCalibration(at + 1, 0, 0, *ends)
        for at, (joint, ends) in enumerate(
            zip(SO_JOINTS, [(400, 3695)] * 4 + [(0, 4095), (1400, 2800)], strict=True)
        )
    }
)


class Impacts:
    """The speed at which the simulated arm meets the table, each time that it does."""

    def __init__(self, bench):
        self.speeds_m_s, self._world = [], bench.world
        self._touching, self._velocity = True, bench.world.data.qvel.copy()
        bench.clock.on_step, bench.clock.step_s = self._look, bench.world.model.opt.timestep

    def _look(self):
        model, data = self._world.model, self._world.data
        self._world.buses[""].advance()
        table, arm = model.geom("table").id, model.body("base").id
        speeds = []
        for contact in data.contact:
            body = model.geom_bodyid[max(contact.geom)]
            if table in contact.geom and model.body_rootid[body] == arm != body:
                jacobian = np.zeros((3, model.nv))
                mujoco.mj_jac(model, data, jacobian, None, contact.pos, body)
                speeds.append(-jacobian[2] @ self._velocity)
        if speeds and not self._touching:
            self.speeds_m_s.append(max(speeds))
        self._touching, self._velocity = bool(speeds), data.qvel.copy()


def dive(seed, arm, **options):
    """The hardest impact of a full-speed dive from a raised pose to one in the table."""
    draw = np.random.default_rng(seed)
    high = draw.uniform([-60, -40, -70, -30, -90, 0], [60, 0, -20, 60, 90, 60])
    low = draw.uniform([high[0], 60, -50, -10, -90, 0], [high[0], 95, 0, 70, 90, 60])
    while geometry(arm)(low).height_mm[0] > -30:
        low[2] += 5
    if seed % 2:  # or only just into it
        way = np.linspace(high, low, 200)
        low = next(pose for pose in way if geometry(arm)(pose).height_mm[0] < -draw.uniform(1, 20))
    bench = Stepped(high, physics=arm, before=hold_up, **options)
    bench.ticks(Hold(), 3)
    impacts = Impacts(bench)
    bench.ticks(Rows([high, high, low]), round(1.5 * bench.loop.limits.fps))
    return max(impacts.speeds_m_s, default=0.0)


def free_poses(count, arm, seed=0):
    """Random poses that touch neither the table nor the arm itself."""
    draw, poses = np.random.default_rng(seed), []
    while len(poses) < count:
        pose = draw.uniform(SIM_CALIBRATION.low, SIM_CALIBRATION.high)
        clearance = geometry(arm)(pose)
        if clearance.height_mm[0] > 0 and clearance.gap_mm[0] > 0:
            poses.append(pose)
    return poses


def park_from(pose, arm, model):
    """Park an `arm` that bench.toml calls `model`. Returns how it ended, and its least room in mm.

    That is over the table, and to itself while unfolded, on the wire and short of the rest pose.
    """
    bench = Stepped(pose, before=hold_up, calibration=SIM_CALIBRATION, model=model)
    shutdown = go_to_rest(bench.supervisor)
    rest = geometry(arm)(within_calibration(bench.wire.goals[-1], bench.loop.limits))
    way = [geometry(arm)(goal) for goal in bench.wire.goals]
    height_mm = min(each.height_mm[0] for each in way) - min(rest.height_mm[0], 0)
    return (
        shutdown,
        height_mm,
        min(each.gap_mm[0] for each in way[:1] + [w for w in way if not w.folded[0]]),
    )


def replay_demonstrations(dataset, model=None, episodes=slice(None)):
    """Send a dataset's actions through the loop while the shafts move as it recorded.

    Returns a count of ticks, of those that a collision guard changed, and of each fault.
    """
    counts, to_degrees = Counter(), detect_units(dataset).converter().to_degrees
    table = Table.at(height_in(dataset, model))
    for episode in dataset.episodes[episodes]:
        motion = dataset.motion(episode)
        states, actions = to_degrees(motion.state), to_degrees(motion.action)
        # A rollout's first action can be far off, and rig would approach that before it began.
        begins = np.argmax(np.abs(actions - states)[:, :5].max(axis=1) < 12)
        states, actions = states[begins:], actions[begins:]
        first = np.clip(states[0], ROOMY.low, ROOMY.high)
        bench = Stepped(first, rest=first, calibration=ROOMY, model=model, table=table)
        source = Rows(actions)
        for _ in range(len(states)):
            recorded = ROOMY.to_ticks(np.clip(states[source.row], ROOMY.low, ROOMY.high))
            for servo, ticks in zip(bench.servos, recorded, strict=True):
                servo.stops_ticks = (ticks, ticks)
            (frame,) = bench.ticks(source, 1)
            reasons = {event.reason for event in frame.events} & {"table", "self-collision"}
            counts.update(["ticks", *reasons, *["changed"] * bool(reasons)])
            counts.update([frame.fault.label] if frame.fault else [])
    return counts
