"""One stage of a policy, as a function of tensors that can be traced or captured."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import torch

from rig.inference.staged.model import state_values
from rig.inference.torch_engine.model import LeRobotModel


@dataclass(frozen=True, slots=True)
class Cut:
    """A stage. If the first axis of its first input is free, those rows must be independent."""

    run: Callable[..., Sequence[torch.Tensor]]
    example: Sequence[torch.Tensor]
    free_axes: Mapping[int, int] = field(default_factory=dict)  # by input: one whose length varies


@dataclass(frozen=True, slots=True)
class Cuts:
    """A policy's stages by name, and the settings that its staged model needs."""

    stages: Mapping[str, Cut]
    settings: object = None


def blank_observation(model: LeRobotModel) -> tuple[torch.Tensor, dict[str, torch.Tensor]]:
    """A state and some pictures, of the shapes that a model takes."""
    pictures = {
        name: torch.zeros(*(image_input.size or (64, 64))[::-1], 3, dtype=torch.uint8)
        for name, image_input in (model.description.cameras or {}).items()
    }
    state = torch.zeros(state_values(model.description), device=model.device)
    return state, {name: picture.to(model.device) for name, picture in pictures.items()}
