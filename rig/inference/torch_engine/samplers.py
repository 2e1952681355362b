"""How each family turns a prepared batch into a normalised chunk, under a card's [decode]."""

import importlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import torch
from lerobot.policies.common.flow_matching import FlowConvention, euler_integrate
from lerobot.policies.rtc.configuration_rtc import RTCConfig

from rig.feature_names import ACTION
from rig.inference.solvers import solve
from rig.policies import noise
from rig.policies.families import Family
from rig.policies.model import SAMPLING_KEYS, Query


@dataclass(frozen=True, slots=True)
class Sampled:
    chunk: torch.Tensor
    evaluations: int | None = None
    noise_shape: tuple[int, ...] | None = None


class Sampler:
    """Takes the policy's own chunk as it is: for ACT, and for any family without noise."""

    honours: tuple[str, ...] = ()

    def __init__(self, policy: Any) -> None:
        self._policy = policy

    def sample(self, batch: Any, query: Query, guidance: dict[str, Any]) -> Sampled:
        return Sampled(self._chunk(batch))

    def _chunk(self, batch: Any, **arguments: Any) -> torch.Tensor:
        chunk = self._policy.predict_action_chunk(batch, **arguments)
        return chunk[ACTION] if isinstance(chunk, dict) else chunk


class DiffusionSampler(Sampler):
    honours = ("steps",)

    def sample(self, batch: Any, query: Query, guidance: dict[str, Any]) -> Sampled:
        model = self._policy.diffusion
        steps = query.sampling.steps or model.num_inference_steps
        with replaced(model, "num_inference_steps", steps):
            return Sampled(self._chunk(batch), steps)


class XvlaSampler(Sampler):
    """Samples X-VLA. It predicts the whole chunk at each step, so it has no solver to choose."""

    honours = ("steps", "draws", "tickets")

    def sample(self, batch: Any, query: Query, guidance: dict[str, Any]) -> Sampled:
        config = self._policy.config
        steps = query.sampling.steps or config.num_denoising_steps
        shape = (config.chunk_size, self._policy.model.dim_action)
        with replaced(config, "num_denoising_steps", steps):
            draws = [
                self._chunk(batch, noise=torch.tensor(start)[None])
                for start in noise.starts(query, shape)
            ]
        return Sampled(torch.stack(draws).mean(0), steps * len(draws), shape)


class Integration:
    """Stands in for `euler_integrate` for one query. All draws share the caller's vision prefix."""

    def __init__(self, query: Query) -> None:
        self._query = query
        self.evaluations = 0
        self.noise_shape: tuple[int, ...] = ()

    def __call__(
        self,
        denoise: Callable[..., torch.Tensor],
        given: torch.Tensor,
        own_steps: int,
        step_aware: bool = False,
        **settings: Any,
    ) -> torch.Tensor:
        sampling = self._query.sampling
        steps = sampling.steps or own_steps
        backwards = settings.get("convention") is not FlowConvention.NOISE_AT_ZERO

        def network(x: torch.Tensor, time: torch.Tensor, own_step: float) -> torch.Tensor:
            self.evaluations += 1
            # GR00T reads the time from the step's number, out of its own count of them.
            return denoise(x.to(given.dtype), time, *((own_step,) if step_aware else ()))

        def field(x: torch.Tensor, tau: float) -> torch.Tensor:
            """One step of LeRobot's, a unit long, adds the velocity with all of its guidance."""
            grid = torch.tensor([1 - tau, -tau] if backwards else [tau, tau + 1], device=x.device)
            moved = euler_integrate(
                lambda x, time: network(x, time, tau * own_steps), x, time_grid=grid, **settings
            )
            return moved - x

        def integrate(start: torch.Tensor) -> torch.Tensor:
            if (scale := settings.get("velocity_scale")) is not None:
                start = torch.where(scale < 1, given, start)  # rows seeded from the last chunk
            if sampling.solver != "euler":
                return solve(field, start.float(), sampling.solver, steps)
            return euler_integrate(
                lambda x, time, step: network(x, time, step * own_steps / steps),
                start,
                steps,
                step_aware=True,
                **settings,
            )

        self.noise_shape = tuple(given.shape[1:])
        starts = noise.starts(self._query, self.noise_shape)
        draws = [integrate(torch.tensor(start)[None].to(given)) for start in starts]
        return torch.stack(draws).mean(0).to(given.dtype)


class FlowSampler(Sampler):
    """Samples a flow policy. LeRobot has no solver setting, so its integrator is swapped."""

    def __init__(self, policy: Any, family: Family) -> None:
        super().__init__(policy)
        self._family = family
        rtc = policy.supports_rtc() and not getattr(policy.config, family.rtc_blocked_by, False)
        saved = getattr(policy.config, "rtc_config", None) or RTCConfig()
        rtc = rtc and saved.mode == "guided"  # the "trained" mode bounds the delay, and rig cannot
        self.honours = (*SAMPLING_KEYS, "rtc") if rtc else SAMPLING_KEYS
        if rtc and hasattr(policy, "init_rtc_processor"):
            # It does nothing until it is given a leftover.
            policy.config.rtc_config = replace(saved, enabled=True, debug=False)
            policy.init_rtc_processor()

    def sample(self, batch: Any, query: Query, guidance: dict[str, Any]) -> Sampled:
        module = importlib.import_module(f"lerobot.policies.{self._family.flow_module}")
        with replaced(module, "euler_integrate", integration := Integration(query)):
            chunk = self._chunk(batch, **guidance)
        return Sampled(chunk, integration.evaluations, integration.noise_shape)


class MolmoSampler(FlowSampler):
    """Samples MolmoAct2. Its Euler loop is inline, so its call is cut short after the prefix."""

    class _Prefix(Exception):
        pass

    def sample(self, batch: Any, query: Query, guidance: dict[str, Any]) -> Sampled:
        policy = self._policy
        config, expert = policy.config, policy._action_expert()
        prepare = expert.prepare_context

        def capture(**arguments: Any) -> None:
            raise self._Prefix(prepare(**arguments), arguments["seq_len"], arguments["device"])

        try:
            with replaced(expert, "prepare_context", capture):
                return Sampled(self._chunk(batch))
        except self._Prefix as prefix:
            context, horizon, device = prefix.args
        given = torch.zeros(1, horizon, config.expected_max_action_dim, device=device)
        padding = batch.get("action_dim_is_pad") if config.mask_action_dim_padding else None
        kept = 1 if padding is None else ~padding.view(1, 1, -1)

        def denoise(x: torch.Tensor, time: torch.Tensor) -> torch.Tensor:
            (step,) = expert.prepare_modulation_cache([time])
            velocity = expert.forward_with_context(
                x * kept, step.conditioning, context=context, modulation=step
            )
            return velocity * kept

        with policy._autocast_context():
            chunk = (integration := Integration(query))(
                denoise,
                given,
                config.num_inference_steps or policy._backbone().config.flow_matching_num_steps,
                convention=FlowConvention.NOISE_AT_ZERO,
                rtc_processor=policy.rtc_processor,
                rtc_enabled=bool(guidance),
                **guidance,
            )
        chunk = chunk[:, : config.n_action_steps, : config.output_features[ACTION].shape[0]]
        return Sampled(chunk, integration.evaluations, integration.noise_shape)


def make_sampler(family: Family, policy: Any) -> Sampler:
    match family.sampler:
        case "flow":
            return FlowSampler(policy, family)
        case "molmo" if policy.supports_rtc():  # its discrete mode has no flow
            return MolmoSampler(policy, family)
        case "diffusion":
            return DiffusionSampler(policy)
        case "xvla":
            return XvlaSampler(policy)
        case _:
            return Sampler(policy)


@contextmanager
def replaced(owner: object, name: str, value: object) -> Iterator[None]:
    original = getattr(owner, name)
    setattr(owner, name, value)
    try:
        yield
    finally:
        setattr(owner, name, original)
