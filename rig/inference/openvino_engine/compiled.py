"""Compiles a graph into a stage."""

from collections.abc import Collection, Sequence
from functools import cache, lru_cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rig.inference.openvino_engine.bfloat16 import lower_to_bfloat16
from rig.inference.openvino_engine.runtime import ov
from rig.policies.card import Precision

SHAPES_KEPT = 2  # each holds a copy of the weights


@cache
def core() -> Any:
    return ov.Core()


def cpu_has_bfloat16() -> bool:
    """Whether this CPU computes in bfloat16 without emulating it."""
    return bool(core().get_property("CPU", "INFERENCE_PRECISION_HINT") == ov.Type.bf16)


class CompiledStage:
    """Runs a graph, which it takes over. In bfloat16, the layers that are `spared` stay exact.

    A graph whose first input has any number of rows, such as draws or pictures, is compiled for
    the shapes that it meets, since fixed ones are faster. With `splits`, each half of the cores
    then takes half of an even number of rows, and never waits for the other half.
    """

    def __init__(
        self, graph: Any, precision: Precision, spared: Collection[str] = (), splits: bool = True
    ) -> None:
        if precision == "bfloat16":
            lower_to_bfloat16(graph, spared)
        self._splits = splits
        self._has_rows = graph.input(0).get_partial_shape()[0].is_dynamic
        self._requests = lru_cache(SHAPES_KEPT)(partial(_compile, graph, precision))
        if not self._has_rows:
            self._requests((), 1)

    def __call__(self, *inputs: Any) -> Sequence[NDArray[Any]]:
        if not self._has_rows:
            return tuple(self._requests((), 1)[0].infer(inputs, share_inputs=True).values())
        rows, *shared = inputs
        parts = np.split(rows, 2 if self._splits and len(rows) % 2 == 0 else 1)
        requests = self._requests(tuple(each.shape for each in (parts[0], *shared)), len(parts))
        for request, part in zip(requests, parts, strict=True):
            request.start_async((part, *shared), share_inputs=True)
        for request in requests:
            request.wait()
        outputs = zip(*(request.output_tensors for request in requests), strict=True)
        return [np.concatenate([tensor.data for tensor in each]) for each in outputs]


def _compile(
    graph: Any, precision: Precision, shapes: Sequence[Sequence[int]], streams: int
) -> list[Any]:
    """A request for each of so many streams, which can run side by side."""
    if shapes:
        graph = graph.clone()
        graph.reshape({at: list(shape) for at, shape in enumerate(shapes)})
    settings: dict[str, Any] = {
        # The graph's own types. Left alone, OpenVINO lowers the precision wherever it can.
        "INFERENCE_PRECISION_HINT": ov.Type.dynamic if precision == "bfloat16" else "f32",
        "DYNAMIC_QUANTIZATION_GROUP_SIZE": 0,
        "ENABLE_CPU_PINNING": False,  # the loop and the encoders need those cores too
    }
    if streams > 1:
        settings["NUM_STREAMS"] = streams
    if any(node.get_type_name() == "GroupNormalization" for node in graph.get_ops()):
        settings["SNIPPETS_MODE"] = "DISABLE"  # OpenVINO 2026.5 crashes as it fuses them
    compiled = core().compile_model(graph, "CPU", settings)
    return [compiled.create_infer_request() for _ in range(streams)]
