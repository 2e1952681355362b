"""One chunk from LeRobot's own policy and processors, given the noise that rig would draw."""

from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
import torch
from diffusers.schedulers import scheduling_ddpm
from lerobot.configs import PreTrainedConfig
from lerobot.policies.factory import get_policy_class, make_pre_post_processors

from rig.inference.sampling.denoising import fresh_noise
from rig.policies.model import Answer, Model, Query
from rig.policies.noise import starts
from tests.support.checkpoints import lerobot_batch


class Stock(Model):
    """Loads a checkpoint as LeRobot's tools do, and calls it eagerly."""

    def __init__(self, folder: Path, device: str = "cpu", in_float32: bool = False) -> None:
        self._config = config = PreTrainedConfig.from_pretrained(folder)
        config.device = device
        self._policy = get_policy_class(config.type).from_pretrained(folder, config=config)
        if in_float32:
            self._policy.float()
        self._preprocess, self._postprocess = make_pre_post_processors(
            config, str(folder), preprocessor_overrides={"device_processor": {"device": device}}
        )

    @torch.inference_mode()
    def predict(self, query: Query) -> Answer:
        config = self._config
        self._policy.reset()
        batches = [self._preprocess(lerobot_batch(seen)) for seen in query.observations]
        if config.type == "act":
            chunk = self._policy.predict_action_chunk(batches[0])
        elif config.type == "smolvla":
            noise = np.stack(starts(query, (config.chunk_size, config.max_action_dim)))
            chunk = self._policy.predict_action_chunk(batches[0], noise=torch.tensor(noise))
        else:
            chunk = self._diffuse(batches, query)
        return Answer(self._postprocess(chunk)[0].cpu().numpy())

    def _diffuse(self, batches: list[Any], query: Query) -> Any:
        config, steps = self._config, self._policy.diffusion.num_inference_steps
        batch = {
            key: torch.stack([each[key] for each in batches], 1) for key in config.input_features
        }
        noise = np.stack(starts(query, (config.horizon, config.action_feature.shape[0])))
        added = iter(torch.tensor(fresh_noise(noise, steps), device=config.device))
        with patch.object(scheduling_ddpm, "randn_tensor", lambda *_, **__: next(added)):
            return self._policy.predict_action_chunk(batch, noise=torch.tensor(noise))
