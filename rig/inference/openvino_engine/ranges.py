"""Watches what flows into each product of a graph, while it answers some real queries."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rig.inference.openvino_engine import nodes
from rig.inference.openvino_engine.compiled import CompiledStage
from rig.inference.openvino_engine.runtime import ov
from rig.policies.card import Precision


@dataclass(frozen=True, slots=True)
class Range:
    """What each channel of a product's input has held."""

    low: NDArray[np.float32]
    high: NDArray[np.float32]
    total: NDArray[np.float32]  # of its mean in each call
    calls: int = 1

    @property
    def mean(self) -> NDArray[np.float32]:
        return self.total / np.float32(self.calls)

    def joined(self, other: "Range") -> "Range":
        low, high = np.minimum(self.low, other.low), np.maximum(self.high, other.high)
        return Range(low, high, self.total + other.total, self.calls + other.calls)


class WatchedStage:
    """A stage that notes the range of each product's input, and the work that each layer does."""

    def __init__(self, graph: Any, precision: Precision) -> None:
        self.ranges: dict[str, Range] = {}  # by the product's name
        self.multiplications = Counter[str]()  # by layer
        self._own_outputs = len(graph.outputs)
        self._products = []
        for product in nodes.products_of(graph):
            weights = nodes.stored_weights(product).data.size
            self._products.append((product.get_friendly_name(), nodes.layer_of(product), weights))
            graph.add_results([ov.opset13.result(each) for each in _summaries(product)])
        self._stage = CompiledStage(graph, precision, splits=False)

    def __call__(self, *inputs: Any) -> Sequence[NDArray[Any]]:
        outputs = self._stage(*inputs)
        summaries = iter(outputs[self._own_outputs :])
        for name, layer, weights in self._products:
            low, high, mean, shape = (next(summaries) for _ in range(4))
            seen = Range(low, high, mean)
            self.ranges[name] = seen.joined(self.ranges[name]) if name in self.ranges else seen
            self.multiplications[layer] += weights * int(shape.prod())
        return outputs[: self._own_outputs]


def _summaries(product: Any) -> list[Any]:
    """Its input's least, largest and mean values by channel, and the places that it computes."""
    ops, value = ov.opset13, product.input_value(0)

    def places(of: Any) -> list[int]:
        rank = len(of.get_partial_shape())
        channels = rank - 1 if product.get_type_name() == "MatMul" else 1
        return [axis for axis in range(rank) if axis != channels]

    reductions = (ops.reduce_min, ops.reduce_max, ops.reduce_mean)
    shape = ops.gather(ops.shape_of(product), places(product.output(0)), 0)
    return [*(reduce(value, places(value)) for reduce in reductions), shape]
