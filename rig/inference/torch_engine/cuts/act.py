"""ACT's one stage."""

import torch

from rig.inference.torch_engine.cuts.cut import Cut, Cuts, blank_observation
from rig.inference.torch_engine.model import LeRobotModel


def cut_act(model: LeRobotModel) -> Cuts:
    state, pictures = blank_observation(model)

    def whole(state: torch.Tensor, *images: torch.Tensor) -> list[torch.Tensor]:
        batch = model.prepare([(state, dict(zip(pictures, images, strict=True)), "")])
        with model.autocast():
            return [model.finish(model.policy.predict_action_chunk(batch))]

    return Cuts({"model": Cut(whole, (state, *pictures.values()))})
