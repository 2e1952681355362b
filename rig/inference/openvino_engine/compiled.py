"""Compiles a graph into a stage."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Any

from numpy.typing import NDArray

from rig.inference.openvino_engine.bfloat16 import lower_to_bfloat16
from rig.inference.openvino_engine.runtime import ov
from rig.policies.card import Precision


@cache
def core() -> Any:
    return ov.Core()


def cpu_has_bfloat16() -> bool:
    """Whether this CPU computes in bfloat16 without emulating it."""
    return bool(core().get_property("CPU", "INFERENCE_PRECISION_HINT") == ov.Type.bf16)


class CompiledStage:
    """Runs a graph, which it takes over. In bfloat16, the layers that are `spared` stay exact."""

    def __init__(self, graph: Any, precision: Precision, spared: Collection[str] = ()) -> None:
        if precision == "bfloat16":
            lower_to_bfloat16(graph, spared)
        settings = {
            # The graph's own types. Left alone, OpenVINO lowers the precision wherever it can.
            "INFERENCE_PRECISION_HINT": ov.Type.dynamic if precision == "bfloat16" else "f32",
            "DYNAMIC_QUANTIZATION_GROUP_SIZE": 0,
            "ENABLE_CPU_PINNING": False,  # the loop and the encoders need those cores too
        }
        self._request = core().compile_model(graph, "CPU", settings).create_infer_request()

    def __call__(self, *inputs: Any) -> Sequence[NDArray[Any]]:
        return tuple(self._request.infer(inputs, share_inputs=True).values())
