"""How each family turns a prepared batch into a normalised chunk, under a card's [decode]."""

import importlib
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import torch
from lerobot.policies.common.flow_matching import FlowConvention

from rig.feature_names import ACTION
from rig.inference.sampling import denoising
from rig.inference.sampling.draws import Floats, Sampled, mean_of_draws
from rig.inference.sampling.flow import EVALUATIONS, Flow
from rig.inference.sampling.guidance import Guidance, RtcSettings
from rig.inference.torch_engine.patching import Intercepted, intercept, replaced
from rig.policies.card import Solver
from rig.policies.families import Family
from rig.policies.model import SAMPLING_KEYS, Query


class Sampler:
    """Takes the policy's own chunk as it is: for ACT, and for any family without noise."""

    honours: tuple[str, ...] = ()
    solvers: tuple[Solver, ...] = ()

    def __init__(self, policy: Any) -> None:
        self._policy = policy

    def sample(self, batch: Any, query: Query, guidance: Guidance | None) -> Sampled:
        return Sampled(self._chunk(batch))

    def _chunk(self, batch: Any, **arguments: Any) -> torch.Tensor:
        chunk = self._policy.predict_action_chunk(batch, **arguments)
        return chunk[ACTION] if isinstance(chunk, dict) else chunk


def noise_schedule(policy: Any) -> denoising.NoiseSchedule:
    """The schedule of a Diffusion policy of LeRobot's."""
    config, model = policy.config, policy.diffusion
    return denoising.NoiseSchedule(
        tuple(model.noise_scheduler.alphas_cumprod.tolist()),
        config.prediction_type,
        config.clip_sample_range if config.clip_sample else None,
        config.noise_scheduler_type.lower(),
        model.num_inference_steps,
        (config.horizon, config.action_feature.shape[0]),
    )


class DiffusionSampler(Sampler):
    """Samples Diffusion. LeRobot cannot be given the noise of each step, so its loop is swapped."""

    honours, solvers = SAMPLING_KEYS, denoising.SOLVERS

    def sample(self, batch: Any, query: Query, guidance: Guidance | None) -> Sampled:
        model, sampled = self._policy.diffusion, list[Sampled]()

        def denoise(batch_size: int, global_cond: torch.Tensor, **_: Any) -> Any:
            def network(x: torch.Tensor, time: int) -> Any:
                times = torch.full((len(x),), time, device=x.device)
                return model.unet(x, times, global_cond.expand(len(x), -1))

            convert = _converter(global_cond.device, next(model.parameters()).dtype)
            sampled.append(noise_schedule(self._policy).sample(network, query, convert))
            return sampled[0].chunk

        with replaced(model, "conditional_sample", denoise):
            chunk = self._chunk(batch)
        return replace(sampled[0], chunk=chunk)


class XvlaSampler(Sampler):
    """Samples X-VLA. It predicts the whole chunk at each step, so it has no solver to choose."""

    honours = ("steps", "draws", "tickets")

    def sample(self, batch: Any, query: Query, guidance: Guidance | None) -> Sampled:
        config = self._policy.config
        steps = query.sampling.steps or config.num_denoising_steps
        shape = (config.chunk_size, self._policy.model.dim_action)
        with replaced(config, "num_denoising_steps", steps):
            return mean_of_draws(
                query, shape, lambda start: self._chunk(batch, noise=torch.tensor(start)), steps
            )


class Integration:
    """Stands in for `euler_integrate` for one query. All draws share the caller's vision prefix."""

    sampled: Sampled

    def __init__(self, query: Query, guidance: Guidance | None) -> None:
        self._query, self._guidance = query, guidance

    def __call__(
        self,
        denoise: Callable[..., torch.Tensor],
        given: torch.Tensor,
        own_steps: int,
        convention: FlowConvention = FlowConvention.NOISE_AT_ONE,
        step_aware: bool = False,
        velocity_scale: torch.Tensor | None = None,
        **_: Any,
    ) -> Any:
        backwards = convention is FlowConvention.NOISE_AT_ONE
        # Euler rounds as LeRobot does. The other solvers' small corrections need float32.
        dtype = given.dtype if self._query.sampling.solver == "euler" else torch.float32

        def field(x: torch.Tensor, tau: float) -> torch.Tensor:
            time = torch.full((1,), 1 - tau if backwards else tau, device=x.device)
            # GR00T reads the time from the step's number, out of its own count of them.
            step = (round(tau * own_steps, 9),) if step_aware else ()
            velocity = denoise(x.to(given.dtype), time, *step)
            velocity = -velocity if backwards else velocity
            return velocity if velocity_scale is None else velocity * velocity_scale

        def convert(values: Floats) -> torch.Tensor:
            tensor = _converter(given.device, dtype)(values)
            if velocity_scale is None:
                return tensor
            return torch.where(velocity_scale < 1, given, tensor)  # rows seeded from the last chunk

        flow = Flow(field, tuple(given.shape[1:]), own_steps, convert)
        self.sampled = flow.sample(self._query, self._guidance)
        return self.sampled.chunk.to(given.dtype)


class FlowSampler(Sampler):
    """Samples a flow policy. LeRobot has no solver setting, so its integrator is swapped."""

    solvers = tuple(EVALUATIONS)

    def __init__(self, policy: Any, family: Family, rtc: RtcSettings) -> None:
        super().__init__(policy)
        self._family = family
        is_blocked = getattr(policy.config, family.rtc_blocked_by, False) or not rtc.is_usable
        can_steer = policy.supports_rtc() and not is_blocked
        self.honours = (*SAMPLING_KEYS, "rtc") if can_steer else SAMPLING_KEYS

    def sample(self, batch: Any, query: Query, guidance: Guidance | None) -> Sampled:
        arguments = {}
        if guidance and self._family.seeds_overlap:
            leftover = torch.tensor(guidance.leftover, device=self._policy.config.device)
            arguments = {"prev_chunk_left_over": leftover, "inference_delay": guidance.delay_steps}
            arguments["execution_horizon"], guidance = len(leftover), None
        module = importlib.import_module(f"lerobot.policies.{self._family.flow_module}")
        with replaced(module, "euler_integrate", integration := Integration(query, guidance)):
            chunk = self._chunk(batch, **arguments)
        return replace(integration.sampled, chunk=chunk)


class MolmoSampler(FlowSampler):
    """Samples MolmoAct2. Its Euler loop is inline, so its call is cut short after the prefix."""

    def sample(self, batch: Any, query: Query, guidance: Guidance | None) -> Sampled:
        policy = self._policy
        config, expert = policy.config, policy._action_expert()
        prepare = expert.prepare_context

        def capture(**arguments: Any) -> None:
            raise Intercepted(prepare(**arguments), arguments["seq_len"], arguments["device"])

        with replaced(expert, "prepare_context", capture):
            context, horizon, device = intercept(lambda: self._chunk(batch))
        given = torch.zeros(1, horizon, config.expected_max_action_dim, device=device)
        padding = batch.get("action_dim_is_pad") if config.mask_action_dim_padding else None
        kept = 1 if padding is None else ~padding.view(1, 1, -1)

        def denoise(x: torch.Tensor, time: torch.Tensor) -> torch.Tensor:
            (step,) = expert.prepare_modulation_cache([time])
            velocity = expert.forward_with_context(
                x * kept, step.conditioning, context=context, modulation=step
            )
            return velocity * kept

        steps = config.num_inference_steps or policy._backbone().config.flow_matching_num_steps
        integration = Integration(query, guidance)
        with policy._autocast_context():
            chunk = integration(denoise, given, steps, FlowConvention.NOISE_AT_ZERO)
        chunk = chunk[:, : config.n_action_steps, : config.output_features[ACTION].shape[0]]
        return replace(integration.sampled, chunk=chunk)


def make_sampler(family: Family, policy: Any, rtc: RtcSettings) -> Sampler:
    match family.sampler:
        case "flow":
            return FlowSampler(policy, family, rtc)
        case "molmo" if policy.supports_rtc():  # its discrete mode has no flow
            return MolmoSampler(policy, family, rtc)
        case "diffusion":
            return DiffusionSampler(policy)
        case "xvla":
            return XvlaSampler(policy)
        case _:
            return Sampler(policy)


def _converter(device: torch.device, dtype: torch.dtype) -> Callable[[Floats], torch.Tensor]:
    return lambda values: torch.tensor(values, dtype=dtype, device=device)
