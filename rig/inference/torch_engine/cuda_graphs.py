"""Runs a policy's stages as CUDA graphs. Called eagerly, a GPU mostly waits for Python."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import msgspec
import numpy as np
import torch
from msgspec.structs import replace
from numpy.typing import NDArray

from rig.inference.staged import STAGED_MODELS
from rig.inference.staged.check import Check
from rig.inference.torch_engine.cuts import CUTTERS
from rig.inference.torch_engine.cuts.cut import Cut
from rig.inference.torch_engine.model import LeRobotModel
from rig.policies.checkpoint import Checkpoint
from rig.policies.model import Model
from rig.unit_names import UnitName

SHAPES_KEPT = 8  # a task's length and the number of draws each change a stage's shapes
# Of the mean error. A GPU's float32 convolutions round to 10 bits, and not alike in every shape.
TOLERANCE_DEG, HALF_TOLERANCE_DEG = 0.05, 1.0

type Shapes = tuple[tuple[int, ...], ...]


def with_cuda_graphs(eager: LeRobotModel, checkpoint: Checkpoint, units: UnitName | None) -> Model:
    """The model in CUDA graphs, if they give its actions. Otherwise the model, with a remark."""
    check = Check.of(eager, checkpoint.family.masks_images, units)
    try:
        with torch.no_grad(), torch.cuda.device(eager.device), eager.finishing_on_device():
            cuts = CUTTERS[checkpoint.type](eager)
            stages = {name: CapturedStage(cut, eager) for name, cut in cuts.stages.items()}
        settings = msgspec.json.encode(cuts.settings)
        model = STAGED_MODELS[checkpoint.type](stages, settings, eager.description)
        error_deg = check.errors_deg(model).mean()
        is_exact = eager.arithmetic.name == "float32"
        if error_deg <= (TOLERANCE_DEG if is_exact else HALF_TOLERANCE_DEG):
            return model
        cause = f"they differ by {error_deg:.3f}°"
    except RuntimeError as failure:
        cause = str(failure).strip().splitlines()[-1][:200]
    remark = f"CUDA graphs cannot be used ({cause}), so it runs more slowly."
    eager.description = replace(eager.description, remarks=(*eager.description.remarks, remark))
    return eager


class OnDevice:
    """A stage's output. It is copied from the GPU only if NumPy asks for it."""

    def __init__(self, tensor: torch.Tensor) -> None:
        self.tensor, self.shape = tensor, tuple(tensor.shape)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.asarray(self.tensor.float().cpu().numpy(), dtype)


class CapturedStage:
    """A traced stage, which is captured anew for each set of shapes that it meets."""

    def __init__(self, cut: Cut, model: LeRobotModel) -> None:
        cut.run(*cut.example)  # what it moves to the GPU at its first call stays out of the trace
        # Freezing puts its constants on the GPU, since a graph cannot copy from the host.
        traced = torch.jit.freeze(cut.trace(model.policy), optimize_numerics=False)
        self._device = model.device

        @lru_cache(SHAPES_KEPT)
        def capture(shapes: Shapes) -> _Capture:
            pairs = zip(cut.example, shapes, strict=True)
            return _Capture(traced, [like.new_zeros(shape) for like, shape in pairs])

        self._capture = capture

    def __call__(self, *inputs: Any) -> Sequence[OnDevice]:
        with torch.no_grad(), torch.cuda.device(self._device):
            return self._capture(tuple(each.shape for each in inputs)).replay(inputs)


class _Capture:
    def __init__(self, traced: Any, slots: list[torch.Tensor]) -> None:
        self._slots, self._graph = slots, torch.cuda.CUDAGraph()
        self._held: Sequence[Any] = [None] * len(slots)
        with torch.jit.optimized_execution(False):
            traced(*slots)  # libraries choose their kernels at the first call
            with torch.cuda.graph(self._graph):
                self._outputs = traced(*slots)

    def replay(self, inputs: Sequence[Any]) -> list[OnDevice]:
        for slot, given, held in zip(self._slots, inputs, self._held, strict=True):
            if not isinstance(given, OnDevice):
                slot.copy_(torch.from_numpy(np.ascontiguousarray(given)))
            elif given is not held:
                slot.copy_(given.tensor)
        self._held = inputs
        self._graph.replay()
        return [OnDevice(each.clone()) for each in self._outputs]
