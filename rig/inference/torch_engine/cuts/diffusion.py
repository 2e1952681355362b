"""Diffusion's stages."""

from typing import Any

import torch
from torchvision.transforms import functional

from rig.inference.torch_engine.cuts.cut import Cut, Cuts, blank_observation
from rig.inference.torch_engine.model import LeRobotModel
from rig.inference.torch_engine.patching import Intercepted, intercept, replaced
from rig.inference.torch_engine.samplers import noise_schedule


def cut_diffusion(model: LeRobotModel) -> Cuts:
    policy, schedule, frames = model.policy, noise_schedule(model.policy), model.description.history
    state, pictures = blank_observation(model)

    def stop(batch_size: int, global_cond: torch.Tensor, **_: Any) -> None:
        raise Intercepted(global_cond.float())

    def encode(states: torch.Tensor, *films: torch.Tensor) -> tuple[torch.Tensor, ...]:
        batch = model.prepare(
            (states[at], {name: film[at] for name, film in zip(pictures, films, strict=True)}, "")
            for at in range(frames)
        )
        with (
            replaced(policy.diffusion, "conditional_sample", stop),
            # A trace makes each size a tensor, which the crop cannot round.
            replaced(functional, "get_dimensions", lambda picture: [*map(int, picture.shape[-3:])]),
            model.autocast(),
        ):
            return intercept(lambda: policy.predict_action_chunk(batch))

    def step(x: torch.Tensor, time: torch.Tensor, condition: torch.Tensor) -> list[torch.Tensor]:
        with model.autocast():
            return [policy.diffusion.unet(x, time, condition).float()]

    def finish(state: torch.Tensor, chunk: torch.Tensor) -> list[torch.Tensor]:
        batch = model.prepare([(state, pictures, "")] * frames)
        with (
            replaced(policy.diffusion, "_prepare_global_conditioning", lambda batch: None),
            replaced(policy.diffusion, "conditional_sample", lambda *_, **__: chunk),
        ):
            return [model.finish(policy.predict_action_chunk(batch))]

    history = [torch.stack([each] * frames) for each in (state, *pictures.values())]
    draws = torch.zeros(2, *schedule.noise_shape, device=model.device)
    stages = {
        "encode": Cut(encode, history),
        "step": Cut(step, (draws, draws.new_ones(1), *encode(*history)), {0: 0}),
        "finish": Cut(finish, (state, draws[:1])),
    }
    return Cuts(stages, schedule)
