"""Traces a checkpoint's stages into OpenVINO graphs. Only this part of the engine needs torch."""

import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import torch

from rig.inference.openvino_engine.runtime import ov
from rig.inference.torch_engine.cuts import CUTTERS
from rig.inference.torch_engine.cuts.cut import Cut
from rig.inference.torch_engine.model import LeRobotModel
from rig.policies.export import SETTINGS_FILE

LARGE_VALUES = 4096  # a smaller constant is not worth narrowing


def write_graphs(
    model: LeRobotModel, family: str, folder: Path, report: Callable[[str], None]
) -> None:
    """Write a graph for each of a float32 model's stages, and their settings."""
    with torch.no_grad():
        cuts = CUTTERS[family](model)
    if cuts.settings:
        (folder / SETTINGS_FILE).write_bytes(msgspec.json.encode(cuts.settings))
    for number, (name, cut) in enumerate(cuts.stages.items(), 1):
        report(f"tracing stage {number} of {len(cuts.stages)}")
        graph = _convert(cut, model.policy)
        _narrow_weights(graph)
        ov.save_model(graph, folder / f"{name}.xml", compress_to_fp16=False)


class _Module(torch.nn.Module):
    def __init__(self, policy: torch.nn.Module, cut: Cut) -> None:
        super().__init__()
        self.policy, self._cut = policy, cut  # the first registers the weights

    def forward(self, *inputs: torch.Tensor) -> tuple[torch.Tensor, ...]:
        return tuple(self._cut.run(*inputs))


def _convert(cut: Cut, policy: torch.nn.Module) -> Any:
    shapes = [
        [-1 if cut.free_axes.get(at) == axis else size for axis, size in enumerate(tensor.shape)]
        for at, tensor in enumerate(cut.example)
    ]
    with torch.no_grad(), warnings.catch_warnings(action="ignore"):  # the check finds a wrong trace
        traced = torch.jit.trace(_Module(policy, cut).eval(), (*cut.example,), check_trace=False)
    return ov.convert_model(traced, example_input=tuple(cut.example), input=shapes)


def _narrow_weights(graph: Any) -> None:
    """Store weights in 16 bits where that loses nothing, which halves their size."""
    for node in graph.get_ops():
        if node.get_type_name() != "Constant" or node.get_element_type() != ov.Type.f32:
            continue
        if (values := node.data).size < LARGE_VALUES:
            continue
        bits = values.view(np.uint32)
        if not (bits & 0xFFFF).any():
            halves, kind = (bits >> 16).astype(np.uint16).view(np.float16), ov.Type.bf16
        elif np.abs(values).max() < 6e4 and (values.astype(np.float16) == values).all():
            halves, kind = values.astype(np.float16), ov.Type.f16
        else:
            continue
        tensor = ov.Tensor(kind, values.shape)  # it owns its memory, which the constant shares
        tensor.data.view(np.float16)[...] = halves
        narrow = ov.op.Constant(tensor)
        node.output(0).replace(ov.opset13.convert(narrow, ov.Type.f32).output(0))
