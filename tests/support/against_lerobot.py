"""One observation, given to rig's model and to LeRobot's own policy."""

import numpy as np
import torch

from rig.frames import Observation
from rig.inference.torch_engine.model import LeRobotModel
from rig.policies.checkpoint import Checkpoint
from rig.policies.model import Query, Sampling
from rig.policies.noise import normals
from tests.support.checkpoints import lerobot_batch
from tests.support.data import REST

KEY = (7, 0)


def seen(seed=0, cameras=("wrist", "front")):
    random = np.random.default_rng(seed)
    images = {name: random.integers(0, 256, (48, 64, 3), np.uint8) for name in cameras}
    return Observation(REST + random.normal(size=6), images, "pick")


def load(folder):
    return LeRobotModel(Checkpoint(folder), "cpu")


def ours(model, observation=None, **sampling):
    return model.predict(Query((observation or seen(),), Sampling(**sampling), KEY))


@torch.no_grad()
def lerobots(parts, observation=None, **arguments):
    policy, pre, post = parts
    policy.reset()
    return post(
        policy.predict_action_chunk(pre(lerobot_batch(observation or seen())), **arguments)
    )[0].numpy()


def noise(shape, draw=0):
    return torch.tensor(normals((*KEY, draw), shape))[None]
