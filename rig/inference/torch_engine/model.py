"""A checkpoint of any family, run in torch by LeRobot's own classes."""

from collections.abc import Mapping
from contextlib import nullcontext
from typing import Any

import torch
from lerobot.policies.utils import populate_queues
from msgspec.structs import replace

from rig.feature_names import ACTION, STATE
from rig.inference.torch_engine import loading
from rig.inference.torch_engine.samplers import make_sampler
from rig.policies.checkpoint import Checkpoint
from rig.policies.model import Answer, Model, Query
from rig.policies.noise import seed_of

IMAGES = "observation.images"


class LeRobotModel(Model):
    """Runs a checkpoint in torch. It keeps nothing from one query to the next."""

    def __init__(self, checkpoint: Checkpoint, device: str) -> None:
        self.policy, self._preprocess, self._postprocess = loading.load(checkpoint, device)
        self._checkpoint, self._device = checkpoint, device
        self._sampler = make_sampler(checkpoint.family, self.policy)
        # On a robot, LeRobot applies `use_amp` with CUDA only.
        self._amp = self.policy.config.use_amp and device.startswith("cuda")
        precisions = {
            str(weight.dtype).removeprefix("torch.") for weight in self.policy.parameters()
        }
        precision = "+".join(sorted(precisions)) + ("+amp" if self._amp else "")
        honours = self._sampler.honours
        if checkpoint.has_step("joint_reorder_processor"):  # `_guidance` could not undo it
            honours = tuple(key for key in honours if key != "rtc")
        description = checkpoint.describe(f"torch {device}", precision, honours)
        # GR00T's base model may cut its chunks shorter than its own config does.
        steps = getattr(self.policy, "_action_queue_steps", description.steps)
        self.description = replace(description, steps=steps)

    @torch.no_grad()  # not inference_mode, under which real-time chunking raises
    def predict(self, query: Query) -> Answer:
        with torch.autocast("cuda") if self._amp else nullcontext():
            return self._predict(query)

    def _predict(self, query: Query) -> Answer:
        torch.manual_seed(seed_of(query.noise_key))  # for whatever noise a family draws itself
        for part in (self.policy, self._preprocess, self._postprocess):
            part.reset()
        for seen in query.observations:
            images = {name: torch.from_numpy(pixels) for name, pixels in seen.images.items()}
            batch = self._batch(torch.tensor(seen.state, dtype=torch.float32), images, seen.task)
            self._remember(batch)
        sampled = self._sampler.sample(batch, query, self._guidance(query))
        actions = self._postprocess(sampled.chunk)[0].float().cpu().numpy()
        return Answer(actions, sampled.evaluations, sampled.noise_shape)

    def forward(self, state: torch.Tensor, images: Mapping[str, torch.Tensor]) -> Any:
        """Compute actions from a raw state and uint8 pictures. An ACT export traces this."""
        return self._postprocess(self.policy.predict_action_chunk(self._batch(state, images, "")))[
            0
        ]

    def _batch(self, state: torch.Tensor, images: Mapping[str, torch.Tensor], task: str) -> Any:
        batch: dict[str, Any] = {STATE: state[None], "task": task}
        for name, key in self._checkpoint.image_keys.items():
            if name in images:
                batch[key] = images[name].to(self._device).permute(2, 0, 1)[None].float() / 255
            elif not self._checkpoint.family.masks_images:
                batch[key] = torch.zeros(1, *self.policy.config.input_features[key].shape)
        return self._preprocess(batch)

    def _remember(self, batch: dict[str, Any]) -> None:
        """Add an observation to the queues from which some families read their history."""
        queues = getattr(self.policy, "_queues", None) or {}
        if STATE in queues:
            batch.pop(ACTION, None)
            if IMAGES in queues:
                pictures = [batch[key] for key in self.policy.config.image_features]
                batch[IMAGES] = torch.stack(pictures, dim=-4)
            populate_queues(queues, batch)

    def _guidance(self, query: Query) -> dict[str, Any]:
        """The arguments of real-time chunking."""
        if query.leftover is None:
            return {}
        # The postprocessor is a straight line for each value, so two points invert it: scaling,
        # a joint conversion and the anchor of relative actions all at once.
        steps, joints = self.description.steps or 0, self.description.joints or 0
        zero, half = (
            self._postprocess(torch.full((1, steps, joints), level, device=self._device))[0].cpu()
            for level in (0.0, 0.5)
        )
        rows = min(len(query.leftover), len(zero))
        slope = 2 * (half - zero)[:rows]
        scaled = (torch.tensor(query.leftover[:rows]).float() - zero[:rows]) / slope
        return {
            "prev_chunk_left_over": torch.where(slope.abs() > 1e-6, scaled, 0).to(self._device),
            "inference_delay": min(query.delay_steps, rows),
            "execution_horizon": rows,
        }
