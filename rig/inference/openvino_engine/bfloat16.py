"""Rewrites a float32 graph to compute in bfloat16 wherever that saves time.

OpenVINO's own switch would also round the angles of the time and rotary embeddings, which ruins
them, and it cannot spare a layer.
"""

from collections.abc import Collection
from typing import Any

from rig.inference.openvino_engine import nodes
from rig.inference.openvino_engine.runtime import ov

BFLOAT16, FLOAT32 = ov.Type.bf16, ov.Type.f32
ATTENTION = "ScaledDotProductAttention"


def lower_to_bfloat16(graph: Any, spared: Collection[str] = ()) -> None:
    """Lower the layers that are not `spared`, the attention, and what lies between them."""
    varying = nodes.varying_nodes(graph)
    inner = nodes.nodes_before_products(graph) - _scalings_for_int8(graph)
    lowered = {
        product.get_name()
        for product in nodes.products_of(graph)
        if nodes.layer_of(product) not in spared
        and nodes.stored_weights(product).get_element_type() != ov.Type.i8
    }

    def is_lowered(node: Any) -> bool:
        if node.get_type_name() in (*nodes.PRODUCTS, "FakeQuantize"):
            return node.get_name() in lowered
        fed = [each.get_element_type() for each in node.inputs()]
        return node.get_type_name() == ATTENTION or (node.get_name() in inner and BFLOAT16 in fed)

    casts = _Casts()
    for node in graph.get_ordered_ops():
        if node.get_name() in varying:
            kind = BFLOAT16 if is_lowered(node) else FLOAT32
            for each in node.inputs():
                if each.get_element_type() in (BFLOAT16, FLOAT32):
                    each.replace_source_output(casts.of(each.get_source_output(), kind))
            node.validate_and_infer_types()


def _scalings_for_int8(graph: Any) -> set[str]:
    """The names of the nodes that spread a value over int8's range. bfloat16 is too coarse."""
    return {
        node.get_name()
        for node in graph.get_ops()
        if node.get_friendly_name().startswith(nodes.SCALING)
    }


class _Casts:
    """Converts each value once, however many nodes read it."""

    def __init__(self) -> None:
        self._made: dict[Any, Any] = {}

    def of(self, value: Any, kind: Any) -> Any:
        source = value.get_node()
        if source.get_type_name() == "Convert" and source.input(0).get_element_type() == kind:
            return source.input_value(0)
        if value.get_element_type() == kind:
            return value
        if value not in self._made:
            self._made[value] = ov.opset13.convert(value, kind).output(0)
        return self._made[value]
