"""Tracing an ACT checkpoint, its normalisation included, into an OpenVINO graph."""

import warnings
from typing import Any

import numpy as np
import torch
from torch.nn.utils import parametrize

from rig.frames import Observation
from rig.inference.openvino_engine.act import OpenVinoAct
from rig.inference.openvino_engine.runtime import ov
from rig.inference.torch_engine.model import LeRobotModel
from rig.pictures import fit
from rig.policies.model import Model, Query

PROBES = 3


class _Whole(torch.nn.Module):
    def __init__(self, model: LeRobotModel) -> None:
        super().__init__()
        self.policy = model.policy  # registers the weights
        self._forward = model.forward
        self._names = list(model.description.cameras or {})

    def forward(self, state: torch.Tensor, *images: torch.Tensor) -> Any:
        return self._forward(state, dict(zip(self._names, images, strict=True)))


class _Widen(torch.nn.Module):
    def forward(self, weight: torch.Tensor) -> torch.Tensor:
        return weight.float()


def trace_and_compare(model: LeRobotModel) -> tuple[Any, float]:
    """The model as a graph, and the largest difference between the actions of the two."""
    graph = _trace(model)
    return graph, _largest_difference(OpenVinoAct(graph, model.description), model)


def _keep_half_precision(policy: torch.nn.Module) -> None:
    """Have the graph store a kernel in float16 where that loses nothing, which halves its size."""
    for layer in list(policy.modules()):
        if isinstance(layer, torch.nn.Conv2d) and (layer.weight.half() == layer.weight).all():
            layer.weight = torch.nn.Parameter(layer.weight.half(), requires_grad=False)
            parametrize.register_parametrization(layer, "weight", _Widen(), unsafe=True)


def _trace(model: LeRobotModel) -> Any:
    _keep_half_precision(model.policy)
    image_inputs = (model.description.cameras or {}).values()
    example = (
        torch.zeros(model.description.state_size or 0),
        *(
            torch.zeros(*image_input.size[::-1], 3, dtype=torch.uint8)
            for image_input in image_inputs
            if image_input.size
        ),
    )
    with torch.no_grad(), warnings.catch_warnings(action="ignore"):  # all shapes are fixed
        traced = torch.jit.trace(_Whole(model).eval(), example, check_trace=False)
        return ov.convert_model(
            traced, example_input=example, input=[list(tensor.shape) for tensor in example]
        )


def _largest_difference(a: Model, b: Model) -> float:
    """Compare two models on seeded, smooth pictures and poses that the trace has not seen."""
    random = np.random.default_rng(0)
    spread = a.description.spread
    low, high = (spread.low, spread.high) if spread else (-1, 1)
    differences = []
    for _ in range(PROBES):
        images = {
            name: fit(random.integers(0, 256, (12, 16, 3), np.uint8), image_input.size)
            for name, image_input in (a.description.cameras or {}).items()
            if image_input.size
        }
        query = Query(
            (Observation(random.uniform(low, high, a.description.state_size or 0), images, ""),)
        )
        differences.append(np.abs(a.predict(query).actions - b.predict(query).actions))
    return float(np.max(differences))
