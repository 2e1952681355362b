"""An ACT export in eight bits, made by NNCF."""

import importlib.util
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from typing import Any

from rig.extras import missing_extra
from rig.inference.openvino_engine.runtime import ov

# Joint values and the decoder's few tokens are cheap, and hurt most by rounding.
_ALWAYS = ("decoder", "action_head", "robot_state", "latent")
_FIRST = ("backbone.conv1", "backbone.bn1", "backbone.relu", "backbone.maxpool", "layer1")
# What each attempt leaves in float32: the fastest first, and the most sensitive layers next.
ATTEMPTS = {
    "trunk and encoder": _ALWAYS,
    "trunk from stage 2, and encoder": (*_ALWAYS, *_FIRST),
    "trunk from stage 2": (*_ALWAYS, *_FIRST, "encoder"),
    "trunk from stage 3": (*_ALWAYS, *_FIRST, "encoder", "layer2"),
}


def require_nncf() -> None:
    if importlib.util.find_spec("nncf") is None:
        raise missing_extra("Quantizing needs NNCF.", "optimize")


def quantize(graph: Any, samples: Sequence[list[Any]], spared: Sequence[str]) -> Any:
    """Quantize a graph from sample inputs. Layers whose names hold a `spared` word stay exact."""
    os.environ["NNCF_CI"] = "1"  # its switch for telemetry
    import nncf

    nncf.disable_logging()
    advanced = nncf.AdvancedQuantizationParameters(
        # Without VNNI, sums of eight-bit products overflow. Seven-bit weights cannot.
        overflow_fix=nncf.OverflowFix.ENABLE,
        disable_bias_correction=True,  # it adds a third to a trained policy's error
    )
    _fold_constants(graph)
    ignored = []
    for node in graph.get_ordered_ops():
        name = node.get_friendly_name()
        if "model" not in name or any(part in name for part in spared):
            ignored.append(name)
        elif node.get_type_name() == "MatMul" and "aten::linear" in name:
            _make_convolution(node)
    with redirect_stdout(sys.stderr):  # its progress bars
        return nncf.quantize(
            graph,
            nncf.Dataset(samples),
            subset_size=len(samples),
            preset=nncf.QuantizationPreset.MIXED,
            ignored_scope=nncf.IgnoredScope(names=ignored, validate=False),
            advanced_parameters=advanced,
        )


def _fold_constants(graph: Any) -> None:
    """Turn kernels that are stored in float16 into the plain constants that NNCF looks for."""
    for node in graph.get_ordered_ops():
        if node.get_type_name() == "Convert" and node.input(0).get_element_type() == ov.Type.f16:
            stored = node.input_value(0).get_node().get_data()
            node.output(0).replace(ov.opset13.constant(stored.astype("float32")).output(0))
    passes = ov.passes.Manager()
    passes.register_pass(ov.passes.ConstantFolding())
    passes.run_passes(graph)


def _make_convolution(linear: Any) -> None:
    """Replace a linear layer by an equal 1x1 convolution, which is twice as fast without VNNI."""
    ops, (tokens, weights) = ov.opset13, linear.input_values()
    kernel = weights.get_node().get_data()[:, :, None, None].copy()
    planes = ops.transpose(ops.reshape(tokens, [1, 1, -1, kernel.shape[1]], False), [0, 3, 1, 2])
    convolved = ops.convolution(planes, kernel, [1, 1], [0, 0], [0, 0], [1, 1])
    result = ops.reshape(ops.transpose(convolved, [0, 2, 3, 1]), [*linear.shape], False)
    linear.output(0).replace(result.output(0))
