"""One stage of a policy, as a function of tensors that can be traced."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import torch

from rig.inference.torch_engine.model import LeRobotModel


@dataclass(frozen=True, slots=True)
class Cut:
    run: Callable[..., Sequence[torch.Tensor]]
    example: Sequence[torch.Tensor]
    free_axes: Mapping[int, int] = field(default_factory=dict)  # by input: one whose length varies

    def trace(self, policy: torch.nn.Module) -> Any:
        """Record what it computes. Work that feeds no output is dropped."""
        with torch.no_grad(), warnings.catch_warnings(action="ignore"):
            module = _Module(policy, self.run).eval()
            return torch.jit.trace(module, (*self.example,), check_trace=False)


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
    state = torch.zeros(model.description.state_size or 0, device=model.device)
    return state, {name: picture.to(model.device) for name, picture in pictures.items()}


class _Module(torch.nn.Module):
    def __init__(self, policy: torch.nn.Module, run: Callable[..., Sequence[torch.Tensor]]) -> None:
        super().__init__()
        self.policy, self._run = policy, run  # the first registers the weights

    def forward(self, *inputs: torch.Tensor) -> tuple[torch.Tensor, ...]:
        return tuple(self._run(*inputs))
