"""Joint paths written as a policy of poses would give them, and played back through a [layout]."""

import time
from dataclasses import dataclass, field, replace

import numpy as np
from scipy.spatial.transform import Rotation

from rig.frames import Observation
from rig.kinematics.forward import tip_poses
from rig.policies.card import Card, Decode, NamedCard
from rig.policies.clients.base import Handshake, PolicyClient
from rig.policies.layout import Layout
from rig.policies.model import Answer, Description
from rig.policies.policy import Policy
from rig.recordings.detect_units import detect_units
from tests.support.stepped import ROBOT_SPEC

LAYOUTS = {
    f"{'relative ' * relative}{form}": Layout(
        (form, "gripper"), (form, "gripper"), (form,) * relative
    )
    for form in ("ee_rotvec", "ee_rot6d")
    for relative in (False, True)
}


def written(joints, form, relative_to=None):
    """One arm's rows as a pose and a gripper, by scipy's rotations and not by rig's."""
    poses = tip_poses(joints[..., :5])
    place, turn = poses[..., :3, 3], Rotation.from_matrix(poses[..., :3, :3])
    if relative_to is not None:
        seen = tip_poses(relative_to[:5])
        back = Rotation.from_matrix(seen[:3, :3]).inv()
        place, turn = back.apply(place - seen[:3, 3]), back * turn
    rows = turn.as_matrix()
    rotation = [turn.as_rotvec()] if form == "ee_rotvec" else [rows[..., 0, :], rows[..., 1, :]]
    return np.concatenate([place, *rotation, joints[..., 5:]], axis=-1).astype(np.float32)


@dataclass
class Given(PolicyClient):
    """A policy in this process, which answers with whatever `actions` holds."""

    actions: object = None
    description: Description = field(default_factory=lambda: Description("test", "weights"))
    queries: list = field(default_factory=list)

    def connect(self):
        return Handshake(self.description)

    def predict(self, query, timeout_s):
        self.queries.append(query)
        return Answer(np.asarray(self.actions))


def fitted(
    layout, actions=None, robot=ROBOT_SPEC, units="degrees", rtc=None, fps=None, **described
):
    client = Given(actions, Description("test", "weights", honours=("rtc",), **described))
    card = Card(python="given", units=units, layout=layout, fps=fps, decode=Decode(rtc=rtc))
    return Policy.connect(NamedCard("given", card, "."), client).adapt(robot)


def answer_to(adapter, state):
    pictures = {name: np.zeros((24, 32, 3), np.uint8) for name in adapter.robot.cameras}
    return adapter.predict(adapter.query([Observation(state, pictures, "")], ()), 1)


@dataclass
class Playback:
    """For each chunk: the fingertip's worst miss, the largest error of a joint, and the time."""

    miss_mm: list = field(default_factory=list)
    joint_deg: list = field(default_factory=list)
    took_ms: list = field(default_factory=list)


def play_back(dataset, layout, steps, episodes=None, playback=None):
    """Play a dataset's actions as poses, each chunk seen from the state that was recorded."""
    units, playback = detect_units(dataset).converter(), playback or Playback()
    motions = [dataset.motion(episode) for episode in dataset.episodes[:episodes]]
    actions = np.vstack([units.to_degrees(motion.action) for motion in motions])
    # The joints may go only as far as they were sent, so the path runs along their limits.
    adapter = fitted(layout, robot=replace(ROBOT_SPEC, range_deg=(actions.min(0), actions.max(0))))
    for motion in motions:
        for at in range(0, len(motion.action), steps):
            state = units.to_degrees(motion.state[at])
            wanted = units.to_degrees(motion.action[at : at + steps])
            anchor = state if layout.relative else None
            adapter.client.actions = written(wanted, layout.action[0], anchor)
            started_s = time.perf_counter()
            rows = answer_to(adapter, state).actions
            playback.took_ms.append(1000 * (time.perf_counter() - started_s))
            tips = [tip_poses(each[:, :5])[:, :3, 3] for each in (rows, wanted)]
            playback.miss_mm.append(1000 * np.linalg.norm(tips[0] - tips[1], axis=1).max())
            playback.joint_deg.append(np.abs(rows - wanted).max())
    return playback
