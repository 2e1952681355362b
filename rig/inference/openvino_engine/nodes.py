"""Finds the layers of a graph: the nodes that multiply by weights, which take most of its time."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rig.inference.openvino_engine.runtime import ov

PRODUCTS = ("MatMul", "Convolution", "ConvolutionBackpropData")
SCALING = "int8 scaling of "  # begins the name of a node that prepares an input for rounding
NARROW = 32  # a linear layer to or from so few values is cheap, and they are joints or the like


def varying_nodes(graph: Any) -> set[str]:
    """The names of the nodes whose values depend on the graph's inputs."""
    varying = {parameter.get_name() for parameter in graph.get_parameters()}
    for node in graph.get_ordered_ops():
        if any(each.get_node().get_name() in varying for each in node.input_values()):
            varying.add(node.get_name())
    return varying


def nodes_before_products(graph: Any) -> set[str]:
    """The names of the nodes whose values reach a product. The others only finish the outputs."""
    before = set[str]()
    for node in reversed(graph.get_ordered_ops()):
        if node.get_type_name() in PRODUCTS or node.get_name() in before:
            before |= {each.get_node().get_name() for each in node.input_values()}
    return before


def products_of(graph: Any) -> list[Any]:
    """The nodes that multiply a varying input by weights, and are large enough to matter."""
    varying = varying_nodes(graph)
    return [
        node
        for node in graph.get_ordered_ops()
        if node.get_type_name() in PRODUCTS
        and [each.get_node().get_name() in varying for each in node.input_values()] == [True, False]
        and (node.get_type_name() != "MatMul" or min(node.input_value(1).shape) > NARROW)
    ]


def layer_of(product: Any) -> str:
    """The torch module whose parts a product belongs to, such as `backbone.layer1.0`.

    That is an attention, a feed-forward network or a residual block, and it has one precision.
    """
    path = product.get_friendly_name().partition("/")[0].removeprefix("__module.policy.")
    return str(path.rpartition(".")[0] or path)


def stored_weights(product: Any) -> Any:
    """The constant that holds a product's weights, behind any widening and scaling."""
    node = product.input_value(1).get_node()
    while node.get_type_name() in ("Convert", "Multiply"):
        node = node.input_value(0).get_node()
    return node


def float_values(constant: Any) -> NDArray[np.float32]:
    """A constant's values in float32. NumPy has no bfloat16, which is its upper half."""
    if constant.get_element_type() == ov.Type.bf16:
        return np.asarray(constant.data.view(np.uint16).astype(np.uint32) << 16).view(np.float32)
    return np.asarray(constant.data, np.float32)
