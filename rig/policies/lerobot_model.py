"""A checkpoint run by LeRobot's own classes, in torch."""

from collections.abc import Mapping
from typing import Any

import torch
from lerobot.configs import PreTrainedConfig
from lerobot.policies.factory import get_policy_class, make_pre_post_processors
from safetensors import SafetensorError

from rig.errors import Refused
from rig.policies.checkpoint import STATE, Checkpoint
from rig.policies.model import Answer, Query, fit


class LeRobotModel:
    def __init__(self, checkpoint: Checkpoint, device: str) -> None:
        checkpoint.refuse_missing_stats()
        self._image_keys = checkpoint.image_keys
        self._device = device
        self.description = checkpoint.describe(f"torch {device}")
        config = PreTrainedConfig.from_pretrained(checkpoint.folder)
        config.device = device
        if hasattr(config, "pretrained_backbone_weights"):
            config.pretrained_backbone_weights = None  # a download that the weights overwrite
        try:
            self.policy = get_policy_class(config.type).from_pretrained(
                checkpoint.folder, config=config, strict=True
            )
        except (RuntimeError, SafetensorError) as error:
            raise Refused(
                f"The weights in {checkpoint.folder} do not match its config.json. Copy the "
                f"checkpoint again. {' '.join(str(error).split())[:300]}"
            ) from None
        self._preprocess, self._postprocess = make_pre_post_processors(
            config,
            str(checkpoint.folder),
            preprocessor_overrides={
                "device_processor": {"device": device},
                "rename_observations_processor": {"rename_map": {}},  # the bench has mapped them
            },
        )

    def reset(self) -> None:
        self.policy.reset()

    def predict(self, query: Query) -> Answer:
        seen, slots = query.observations[-1], self.description.cameras or {}
        images = {name: torch.from_numpy(fit(seen.images[name], slots[name])) for name in slots}
        with torch.no_grad():
            chunk = self.forward(torch.tensor(seen.state, dtype=torch.float32), images, seen.task)
        return Answer(chunk.float().cpu().numpy())

    def forward(self, state: torch.Tensor, images: Mapping[str, torch.Tensor], task: str) -> Any:
        """From raw state and uint8 pictures to un-normalised actions: all that an export traces."""
        batch: dict[str, Any] = {STATE: state[None], "task": task}
        for name, image in images.items():
            pixels = image.to(self._device).permute(2, 0, 1)[None]
            batch[self._image_keys[name]] = pixels.float() / 255
        return self._postprocess(self.policy.predict_action_chunk(self._preprocess(batch)))[0]
