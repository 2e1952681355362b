"""Runs a policy's stages as CUDA graphs. Called eagerly, a GPU mostly waits for Python."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import Any

import msgspec
import numpy as np
import torch
from msgspec.structs import replace
from numpy.typing import NDArray
from torch.overrides import TorchFunctionMode

from rig.inference.staged import STAGED_MODELS
from rig.inference.staged.check import Check
from rig.inference.torch_engine.cuts import CUTTERS
from rig.inference.torch_engine.cuts.cut import Cut
from rig.inference.torch_engine.model import LeRobotModel
from rig.policies.checkpoint import Checkpoint
from rig.policies.model import Model
from rig.policies.precision import Formats
from rig.unit_names import UnitName

SHAPES_KEPT = 8  # a task's length and the number of draws each change a stage's shapes
# Of the mean error. A GPU's float32 convolutions round to 10 bits, and not alike in every shape.
TOLERANCE_DEG, HALF_TOLERANCE_DEG = 0.05, 1.0

type Shapes = tuple[tuple[int, ...], ...]


def with_cuda_graphs(eager: LeRobotModel, checkpoint: Checkpoint, units: UnitName | None) -> Model:
    """The model in CUDA graphs, if they give its actions. Otherwise the model, with a remark."""
    check = Check.of(eager, checkpoint.family.masks_images, units)
    try:
        with torch.no_grad():
            cuts = CUTTERS[checkpoint.type](eager)
        stages = {name: CapturedStage(cut, eager) for name, cut in cuts.stages.items()}
        settings = msgspec.json.encode(cuts.settings)
        model = STAGED_MODELS[checkpoint.type](stages, settings, eager.description)
        error_deg = check.errors_deg(model).mean()
        is_exact = eager.arithmetic.running == Formats.of("float32")
        if error_deg <= (TOLERANCE_DEG if is_exact else HALF_TOLERANCE_DEG):
            return model
        cause = f"they differ by {error_deg:.3f}°"
    except RuntimeError as failure:
        cause = str(failure).strip().partition("\n")[0][:200]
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
    """A stage, which is captured anew for each set of shapes that it meets."""

    def __init__(self, cut: Cut, model: LeRobotModel) -> None:
        self._device = model.device

        @lru_cache(SHAPES_KEPT)
        def capture(shapes: Shapes) -> _Capture:
            slots = [like.new_zeros(shape) for like, shape in zip(cut.example, shapes, strict=True)]
            with model.finishing_on_device():
                return _Capture(cut, slots)

        self._capture = capture

    def __call__(self, *inputs: Any) -> Sequence[OnDevice]:
        with torch.no_grad(), torch.cuda.device(self._device):
            return self._capture(tuple(each.shape for each in inputs)).replay(inputs)


class _Capturable(TorchFunctionMode):
    """Runs eager code so that a graph can hold it.

    A graph cannot copy from the host. Whatever a stage copies from there is a constant, so a first
    run keeps each one, and the captured run takes them in the same order.
    """

    def __init__(self) -> None:
        super().__init__()
        self.constants: list[torch.Tensor] = []
        self._kept: Iterator[torch.Tensor] | None = None

    def rewind(self) -> None:
        self._kept = iter(self.constants)

    def __torch_function__(
        self, function: Any, types: Any, arguments: Any = (), keywords: Any = None
    ) -> Any:
        if function is torch.conv1d:
            return _convolve(*arguments)
        call = partial(function, *arguments, **keywords or {})
        if function not in (torch.tensor, torch.Tensor.to) or getattr(
            arguments[0], "is_cuda", False
        ):
            return call()
        if self._kept is None:
            self.constants.append(call())
            return self.constants[-1].clone()
        return next(self._kept).clone()


def _convolve(
    x: torch.Tensor, kernel: torch.Tensor, bias: torch.Tensor, stride: Any, padding: Any, *_: Any
) -> Any:
    """Diffusion's 1D convolution as one product. cuDNN is slow for so short a sequence."""
    windows = torch.nn.functional.pad(x, padding * 2).unfold(2, kernel.shape[2], stride[0])
    rows = windows.transpose(1, 2).flatten(2)
    return torch.nn.functional.linear(rows, kernel.flatten(1), bias).transpose(1, 2)


class _Capture:
    def __init__(self, cut: Cut, slots: list[torch.Tensor]) -> None:
        self._slots, self._graph, self._mode = slots, torch.cuda.CUDAGraph(), _Capturable()
        self._held: Sequence[Any] = [None] * len(slots)
        cut.run(*slots)  # some of LeRobot's steps move their statistics at their first call
        with self._mode:
            cut.run(*slots)
        self._mode.rewind()
        with torch.cuda.graph(self._graph), self._mode:
            self._outputs = cut.run(*slots)

    def replay(self, inputs: Sequence[Any]) -> list[OnDevice]:
        for slot, given, held in zip(self._slots, inputs, self._held, strict=True):
            if not isinstance(given, OnDevice):
                slot.copy_(torch.from_numpy(np.ascontiguousarray(given)))
            elif given is not held:
                slot.copy_(given.tensor)
        self._held = inputs
        self._graph.replay()
        return [OnDevice(each.clone()) for each in self._outputs]
