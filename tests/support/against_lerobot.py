"""One observation, given to rig's model and to LeRobot's own policy."""

from contextlib import contextmanager

import numpy as np
import torch
from diffusers.schedulers import scheduling_ddpm

from rig.frames import Observation
from rig.inference.sampling.denoising import fresh_noise
from rig.inference.torch_engine.model import LeRobotModel
from rig.inference.torch_engine.patching import replaced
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


@contextmanager
def diffusing_from(start, steps):
    """Has diffusers' DDPM add the noise that rig adds to this start."""
    added = iter(torch.tensor(fresh_noise(start.numpy(), steps)))
    with replaced(scheduling_ddpm, "randn_tensor", lambda *_, **__: next(added)):
        yield


@torch.no_grad()
def lerobots_diffusion(parts, history, draw=0):
    policy, pre, post = parts
    policy.reset()
    batches = [pre(lerobot_batch(each)) for each in history]
    batch = {key: torch.stack([b[key] for b in batches], 1) for key in policy.config.input_features}
    start = noise((policy.config.horizon, 6), draw)
    with diffusing_from(start, policy.diffusion.num_inference_steps):
        return post(policy.predict_action_chunk(batch, noise=start))[0].numpy()
