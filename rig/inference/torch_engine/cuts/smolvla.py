"""SmolVLA's stages. They are never given the tokens that LeRobot would mask."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

import msgspec
import torch
from lerobot.policies.smolvla import smolvlm_with_expert
from lerobot.processor import TokenizerProcessorStep
from tokenizers import Tokenizer
from transformers import DynamicCache
from transformers.models.smolvlm import modeling_smolvlm

from rig.inference.staged.smolvla import SmolVlaSettings
from rig.inference.torch_engine.cuts.cut import Cut, Cuts, blank_observation
from rig.inference.torch_engine.model import LeRobotModel
from rig.inference.torch_engine.patching import Intercepted, intercept, replaced

TOKENS_ROUNDED_TO = 32  # so that `step` keeps its shapes from one task to the next


def cut_smolvla(model: LeRobotModel) -> Cuts:
    _require_plain_pictures(model)
    config, stages = model.policy.config, _Stages(model)
    shape = (config.chunk_size, config.max_action_dim)
    width, height = config.resize_imgs_with_padding or stages.picture.shape[1::-1]
    draws = torch.zeros(2, *shape, device=model.device)
    pictures = draws.new_zeros(2, height, width, 3)
    prefix_inputs = (stages.vision(pictures)[0].flatten(0, 1)[None], stages.words, stages.state)
    memory = stages.prefix(*prefix_inputs)
    step_axes = {0: 0, 2: 1} | {2 + at: 2 for at in range(1, len(memory))}
    return Cuts(
        {
            "vision": Cut(stages.vision, (pictures,), {0: 0}),
            "prefix": Cut(stages.prefix, prefix_inputs, {0: 1, 1: 1}),
            "step": Cut(stages.step, (draws, draws.new_ones(1), *memory), step_axes),
            "finish": Cut(stages.finish, (stages.state, draws[:1])),
        },
        SmolVlaSettings(config.num_steps, shape, (width, height), model.rtc, _tokenizer(model)),
    )


def _require_plain_pictures(model: LeRobotModel) -> None:
    """Raise if the preprocessor changes pictures, since `vision` takes them without it."""
    state, blanks = blank_observation(model)
    batch = model.prepare([(state, {name: blank + 255 for name, blank in blanks.items()}, "pick")])
    if any((batch[key] != 1).any() for key in model.policy.config.image_features if key in batch):
        raise RuntimeError("its preprocessor changes the pictures")


class _Stages:
    def __init__(self, model: LeRobotModel) -> None:
        self._model, self._policy, self._flow = model, model.policy, model.policy.model
        self._trunk = self._flow.vlm_with_expert
        self.state, pictures = blank_observation(model)
        self._camera, self.picture = next(iter(pictures.items()))
        self.words = torch.ones(1, 3, dtype=torch.int64, device=model.device)
        self._patches = self._trunk.get_vlm_model().vision_model.embeddings
        self._places = self._places_of_patches()

    def vision(self, pictures: torch.Tensor) -> list[torch.Tensor]:
        """Each picture's tokens."""
        key, count = next(iter(self._policy.config.image_features)), pictures.shape[0]
        images, masks = self._policy.prepare_images({key: pictures.permute(0, 3, 1, 2) / 255})
        words, state = (each.expand(count, -1) for each in (self.words, self._padded(self.state)))
        with (
            replaced(self._flow, "prefix_length", 0),
            replaced(self._patches, "forward", self._embed_patches),
            replaced(modeling_smolvlm, "create_bidirectional_mask", lambda **_: None),
        ):
            tokens, _, _ = self._flow.embed_prefix(images[:1], masks[:1], words, words > 0, state)
        return [tokens[:, : -len(self.words[0]) - 1].float()]

    def prefix(
        self, sights: torch.Tensor, words: torch.Tensor, state: torch.Tensor
    ) -> list[torch.Tensor]:
        """Which tokens are real, and each layer's keys and values as the expert reads them."""
        with replaced(self._flow, "prefix_length", 0):
            rest, _, _ = self._flow.embed_prefix([], [], words, words >= 0, self._padded(state))
        tokens = torch.cat([sights, rest], dim=1)
        real = torch.ones_like(tokens[:, :, 0], dtype=torch.bool)
        is_state = torch.cat([~real[:, 1:], real[:, :1]], dim=1)

        def stop(past_key_values: Any, **_: Any) -> None:
            raise Intercepted(*past_key_values.layers)

        with (
            replaced(self._flow, "embed_prefix", lambda *_, **__: (tokens, real, is_state)),
            replaced(self._flow, "denoise_step", stop),
            self._fusable(),
        ):
            layers = intercept(lambda: self._flow.sample_actions([], [], None, None, state[None]))
        padding = -tokens.shape[1] % TOKENS_ROUNDED_TO
        memory = [torch.cat([real, real.new_zeros(1, padding)], dim=1)]
        for layer, projections in zip(layers, self._projections(), strict=True):
            for cached, project in zip((layer.keys, layer.values), projections, strict=True):
                if project is not None:
                    flat = cached.transpose(1, 2).flatten(2).to(project.weight.dtype)
                    cached = project(flat).unflatten(2, (-1, cached.shape[3])).transpose(1, 2)
                memory.append(torch.nn.functional.pad(cached, (0, 0, 0, padding)))
        return memory

    def step(
        self, x: torch.Tensor, time: torch.Tensor, real: torch.Tensor, *memory: torch.Tensor
    ) -> list[Any]:
        """The velocity of some draws."""
        each = [cached.expand(x.shape[0], -1, -1, -1) for cached in memory]
        cache = DynamicCache(zip(each[::2], each[1::2], strict=True))
        with self._without_projections(), self._fusable():
            return [self._flow.denoise_step(real.expand(x.shape[0], -1), cache, x, time)]

    def finish(self, state: torch.Tensor, chunk: torch.Tensor) -> list[torch.Tensor]:
        batch = self._batch(state, self.picture)
        with replaced(self._flow, "sample_actions", lambda *_, **__: chunk):
            return [self._model.finish(self._policy.predict_action_chunk(batch))]

    def _batch(self, state: torch.Tensor, picture: torch.Tensor) -> Any:
        return self._model.prepare([(state, {self._camera: picture}, "pick")])

    def _padded(self, state: torch.Tensor) -> Any:
        return self._policy.prepare_state(self._batch(state, self.picture))

    def _places_of_patches(self) -> Any:
        """Where each patch lies. The trunk finds that with steps that a CUDA graph cannot hold."""

        def stop(places: torch.Tensor) -> None:
            raise Intercepted(places)

        images, _ = self._policy.prepare_images(self._batch(self.state, self.picture))
        with replaced(self._patches.position_embedding, "forward", stop):
            return intercept(lambda: self._trunk.embed_image(images[0]))[0]

    def _embed_patches(self, pixel_values: torch.Tensor, **_: Any) -> Any:
        patches = self._patches.patch_embedding(pixel_values).flatten(2).transpose(1, 2)
        return patches + self._patches.position_embedding(self._places)

    def _projections(self) -> list[Sequence[Any]]:
        """For each layer, what the expert applies to the prefix's keys and values, if anything."""
        trunk, every = self._trunk, self._trunk.self_attn_every_n_layers
        _, layers = trunk.get_model_layers([trunk.get_vlm_model().text_model, trunk.lm_expert])
        return [
            (layer.self_attn.k_proj, layer.self_attn.v_proj)
            if layer and "cross" in trunk.attention_mode and (every <= 0 or at % every)
            else (None, None)
            for at, layer in enumerate(layers)
        ]

    @contextmanager
    def _fusable(self) -> Iterator[None]:
        """Have two of LeRobot's operations written in the form that an engine can fuse."""
        with (
            replaced(self._trunk, "eager_attention_forward", _attend),
            replaced(smolvlm_with_expert, "apply_rope", _rotate),
        ):
            yield

    @contextmanager
    def _without_projections(self) -> Iterator[None]:
        """Skip those projections, which `prefix` has applied once for all steps."""
        with ExitStack() as stack:
            for pair in self._projections():
                for project in filter(None, pair):
                    stack.enter_context(replaced(project, "forward", lambda cached: cached))
            yield


def _attend(
    mask: torch.Tensor, _: int, __: int, query: torch.Tensor, key: torch.Tensor, value: torch.Tensor
) -> torch.Tensor:
    """LeRobot's attention, as the one operation that an engine can fuse."""
    groups = query.shape[2] // key.shape[2]
    query = query.unflatten(2, (-1, int(groups))).permute(0, 2, 3, 1, 4).flatten(2, 3)
    key, value = (each.transpose(1, 2).to(query.dtype) for each in (key, value))
    mask = torch.cat([mask] * int(groups), dim=1)[:, None]
    mixed = torch.nn.functional.scaled_dot_product_attention(query, key, value, mask)
    return mixed.unflatten(2, (int(groups), -1)).permute(0, 3, 1, 2, 4).flatten(2)


def _rotate(x: torch.Tensor, positions: torch.Tensor) -> torch.Tensor:
    """LeRobot's rotary embedding, without its writes into slices."""
    half = int(x.shape[3]) // 2
    periods = 10_000 ** (torch.arange(half, device=x.device) / half)
    angles = (positions[:, :, None].float() / periods.repeat(2))[:, :, None]
    turned = torch.cat([-x[..., half:], x[..., :half]], dim=3)
    return (x * angles.cos() + turned * angles.sin()).to(x.dtype)


def _tokenizer(model: LeRobotModel) -> msgspec.Raw:
    (step,) = (each for each in model.preprocess.steps if isinstance(each, TokenizerProcessorStep))
    tokenizer = Tokenizer.from_str(step.input_tokenizer.backend_tokenizer.to_str())
    tokenizer.no_padding()
    tokenizer.no_truncation()
    if step.truncation:
        tokenizer.enable_truncation(step.max_length, direction=step.input_tokenizer.truncation_side)
    return msgspec.Raw(tokenizer.to_str())
