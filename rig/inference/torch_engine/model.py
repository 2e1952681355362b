"""A checkpoint of any family, run in torch by LeRobot's own classes."""

from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager
from typing import Any

import torch
from lerobot.policies.utils import populate_queues
from lerobot.processor import DeviceProcessorStep
from msgspec.structs import replace

from rig.feature_names import ACTION, STATE
from rig.inference.sampling.guidance import Guidance, RtcSettings
from rig.inference.torch_engine import loading
from rig.inference.torch_engine.patching import replaced
from rig.inference.torch_engine.precision import set_precision
from rig.inference.torch_engine.samplers import make_sampler
from rig.policies.card import Precision
from rig.policies.checkpoint import Checkpoint
from rig.policies.model import Answer, Model, Query
from rig.policies.noise import seed_of

IMAGES = "observation.images"

type Seen = tuple[torch.Tensor, Mapping[str, torch.Tensor], str]  # a state, pictures and a task


class LeRobotModel(Model):
    """Runs a checkpoint in torch. It keeps nothing from one query to the next."""

    def __init__(
        self, checkpoint: Checkpoint, device: str, precision: Precision | None = None
    ) -> None:
        self.policy, self.preprocess, self._postprocess = loading.load(checkpoint, device)
        self._checkpoint, self.device = checkpoint, device
        self.arithmetic = set_precision(self.policy, device, precision)
        self.rtc = RtcSettings.of(checkpoint.common.rtc_config)
        self._sampler = make_sampler(checkpoint.family, self.policy, self.rtc)
        honours = self._sampler.honours
        if checkpoint.has_step("joint_reorder_processor"):  # the guidance could not undo it
            honours = tuple(key for key in honours if key != "rtc")
        description = checkpoint.describe(f"torch {device}", str(self.arithmetic.running), honours)
        self.description = replace(
            description,
            # GR00T's base model may cut its chunks shorter than its own config does.
            steps=getattr(self.policy, "_action_queue_steps", description.steps),
            solvers=self._sampler.solvers,
            remarks=self.arithmetic.remarks,
        )

    @torch.no_grad()
    def predict(self, query: Query) -> Answer:
        torch.manual_seed(seed_of(query.noise_key))  # for whatever noise a family draws itself
        batch = self.prepare(
            (
                torch.tensor(seen.state, dtype=torch.float32),
                {name: torch.from_numpy(pixels) for name, pixels in seen.images.items()},
                seen.task,
            )
            for seen in query.observations
        )
        guidance = Guidance.of(query, self.rtc, self._actions_at)
        with self.autocast():
            sampled = self._sampler.sample(batch, query, guidance)
        actions = self.finish(sampled.chunk).cpu().numpy()
        return Answer(actions, sampled.evaluations, sampled.noise_shape)

    def prepare(self, history: Iterable[Seen]) -> Any:
        """Start afresh, and turn raw observations, the oldest first, into the policy's input."""
        for part in (self.policy, self.preprocess, self._postprocess):
            part.reset()
        for state, images, task in history:
            batch = self._batch(state, images, task)
            self._remember(batch)
        return batch

    def autocast(self) -> AbstractContextManager[Any]:
        """The context in which the policy computes."""
        dtype, kind = self.arithmetic.autocast, self.device.partition(":")[0]
        return torch.autocast(kind, dtype, enabled=dtype is not None, cache_enabled=False)  # type: ignore[no-any-return]

    def finish(self, chunk: torch.Tensor) -> Any:
        """The actions of a normalised chunk, for the input that was last prepared."""
        return self._postprocess(chunk.float())[0].float()

    def finishing_on_device(self) -> AbstractContextManager[None]:
        """A context in which `finish` leaves the actions where they were computed."""
        steps = [
            step for step in self._postprocess.steps if not isinstance(step, DeviceProcessorStep)
        ]
        return replaced(self._postprocess, "steps", steps)

    def _batch(self, state: torch.Tensor, images: Mapping[str, torch.Tensor], task: str) -> Any:
        batch: dict[str, Any] = {STATE: state[None], "task": task}
        for name, key in self._checkpoint.image_keys.items():
            if name in images:
                batch[key] = images[name].to(self.device).permute(2, 0, 1)[None].float() / 255
            elif not self._checkpoint.family.masks_images:
                batch[key] = torch.zeros(1, *self.policy.config.input_features[key].shape)
        return self.preprocess(batch)

    def _remember(self, batch: dict[str, Any]) -> None:
        """Add an observation to the queues from which some families read their history."""
        queues = getattr(self.policy, "_queues", None) or {}
        if STATE in queues:
            batch.pop(ACTION, None)
            if IMAGES in queues:
                pictures = [batch[key] for key in self.policy.config.image_features]
                batch[IMAGES] = torch.stack(pictures, dim=-4)
            populate_queues(queues, batch)

    def _actions_at(self, level: float) -> Any:
        shape = (1, self.description.steps or 0, self.description.joints or 0)
        return self.finish(torch.full(shape, level, device=self.device)).cpu().numpy()
