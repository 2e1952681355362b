"""Rewrites some layers of a graph to multiply in eight bits."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rig.inference.openvino_engine import nodes
from rig.inference.openvino_engine.ranges import Range
from rig.inference.openvino_engine.runtime import ov

ops = ov.opset13

# Without VNNI, sums of eight-bit products overflow. Seven-bit weights cannot.
LARGEST_WEIGHT = 63
LEVELS = 256  # of an input
SIGNED_EXCESS = 128 / 127  # int8 reaches one further below zero than above
TINY = 1e-12


def quantize(graph: Any, layers: Collection[str], ranges: Mapping[str, Range]) -> None:
    """Give these layers int8 weights, and round their inputs within the `ranges` seen."""
    sharing = defaultdict(list)  # the products that read one value round it once
    for product in nodes.products_of(graph):
        is_plain = product.get_type_name() == "Convolution" or (
            product.get_type_name() == "MatMul" and product.get_transpose_b()
        )
        if is_plain and nodes.layer_of(product) in layers:
            sharing[product.input_value(0)].append(product)
    for products in sharing.values():
        rewrite = _linear if products[0].get_type_name() == "MatMul" else _convolution
        rewrite(products, ranges[products[0].get_friendly_name()])


def _linear(products: list[Any], seen: Range) -> None:
    """Give each channel of the input a scale and a zero of its own, which the weights undo.

    A few channels of a transformer are far larger than the rest. As in SmoothQuant, the input and
    the weights each take half of that difference.
    """
    weights = [nodes.float_values(nodes.stored_weights(product)) for product in products]
    span = seen.high - seen.low
    span = np.maximum(span, 1e-4 * span.max() + TINY)
    share = np.sqrt(span / (np.sqrt(sum((each**2).sum(axis=0) for each in weights)) + TINY))
    unit = share * (span / share).max() / 2  # in which what was seen lies within ±1
    # Where the number of tokens varies, some are text. No calibration covers all of that.
    by_token = products[0].input(0).get_partial_shape()[1].is_dynamic
    zero = seen.mean if by_token else (seen.high + seen.low) / 2
    name = nodes.SCALING + products[0].get_friendly_name()
    value = ops.multiply(products[0].input_value(0), _constant(1 / unit), name=f"{name}/scale")
    value = ops.add(value, _constant(-zero / unit), name=f"{name}/shift")
    if by_token:
        size = ops.maximum(ops.reduce_max(ops.absolute(value), [-1], True), _constant(TINY))
        value = ops.multiply(value, ops.divide(_constant(1), size))
    counts = _rounded(value, -SIGNED_EXCESS, 1)
    for product, exact in zip(products, weights, strict=True):
        product.input(0).replace_source_output(counts)
        rounded = _round_weights(product, exact * unit)
        # With this bias, the mean input gives the exact output.
        _add_bias(product, exact @ seen.mean - rounded @ ((seen.mean - zero) / unit))
        if by_token:
            _follow(product, ops.multiply, size)


def _convolution(products: list[Any], seen: Range) -> None:
    """Round the input as a whole, and keep its zero, with which the edges are padded."""
    value = products[0].input_value(0)
    high = max(float(seen.high.max()), -float(seen.low.min()), TINY)
    low = -high * SIGNED_EXCESS if seen.low.min() < 0 else 0
    readers = [product.input(0) for product in products]
    # OpenVINO stays in eight bits from one convolution to the next only if a pooling and a
    # residual sum read the rounded value too.
    if value.get_node().get_type_name() == "MaxPool":
        value = value.get_node().input_value(0)
    if value.get_node().get_type_name() == "Relu":
        readers = value.get_target_inputs()
    rounded = _rounded(next(iter(readers)).get_source_output(), low, high)
    for reader in readers:
        reader.replace_source_output(rounded)
    for product in products:
        _round_weights(product, nodes.float_values(nodes.stored_weights(product)))


def _round_weights(product: Any, exact: NDArray[np.float32]) -> Any:
    """Give a product these weights, with a scale for each output. Returns them as rounded."""
    largest = np.abs(exact).max(axis=tuple(range(1, exact.ndim)), keepdims=True)
    scale = np.maximum(largest, TINY) / LARGEST_WEIGHT
    counts = np.rint(exact / scale).astype(np.int8)
    widened = ops.convert(ops.constant(counts), ov.Type.f32)
    product.input(1).replace_source_output(ops.multiply(widened, _constant(scale)).output(0))
    return counts * scale


def _add_bias(product: Any, bias: NDArray[np.float32]) -> None:
    """Add to a product's result, within its own bias if it has one, so that the two are fused."""
    readers = [*product.output(0).get_target_inputs()]
    after = readers[0].get_node()
    if len(readers) == 1 and after.get_type_name() == "Add":
        own = after.input_value(1).get_node()
        if own.get_type_name() == "Constant":
            after.input(1).replace_source_output(_constant(nodes.float_values(own) + bias))
            return
    _follow(product, ops.add, _constant(bias))


def _follow(product: Any, operation: Callable[[Any, Any], Any], operand: Any) -> None:
    """Put an operation between a product and all that reads it."""
    readers = [*product.output(0).get_target_inputs()]
    result = operation(product, operand).output(0)
    for reader in readers:
        reader.replace_source_output(result)


def _rounded(value: Any, low: float, high: float) -> Any:
    return ops.fake_quantize(value, *map(_constant, (low, high, low, high)), LEVELS).output(0)


def _constant(values: Any) -> Any:
    return ops.constant(np.asarray(values, np.float32)).output(0)
