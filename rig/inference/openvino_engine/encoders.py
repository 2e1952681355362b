"""Cuts a policy's picture encoder out of its graphs, which stay as they are on the disk.

A picture's features are the encoder's last map, averaged over the picture.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from rig.errors import Refused
from rig.frames import Image
from rig.inference.openvino_engine.graphs import Graphs
from rig.inference.openvino_engine.runtime import ov
from rig.inference.staged.smolvla import SmolVlaSettings, padded
from rig.policies.card import Precision

PICTURES_KEPT = 8

type Features = NDArray[np.float32]
type Encoder = Callable[[Mapping[str, Image]], dict[str, Features]]  # both by the policy's input


def cut_encoder(graphs: Graphs, floats: Precision) -> Encoder:
    """Compile the part of a policy that sees a picture before anything else is mixed in."""
    cutters = {"act": _act, "diffusion": _diffusion, "smolvla": _smolvla}
    return cutters[graphs.checkpoint.type](graphs, floats)


def _act(graphs: Graphs, floats: Precision) -> Encoder:
    graph = graphs.read("model")
    by_picture = {
        _picture_of(read): read for read in _read_by(graph, "encoder_img_feat_input_proj/").values()
    }
    maps = [by_picture[each.get_name()] for each in graph.get_parameters()[1:]]
    return _resnet(graphs, "model", graph, maps, floats)


def _diffusion(graphs: Graphs, floats: Precision) -> Encoder:
    """The cameras share one ResNet, or else each has its own, which is numbered."""
    graph = graphs.read("encode")
    found = _read_by(graph, r"rgb_encoder(\.\d+)?\.pool\.nets/")
    in_order = sorted(found, key=lambda name: [*map(int, re.findall(r"\.(\d+)\.", name))])
    return _resnet(graphs, "encode", graph, [found[name] for name in in_order], floats)


def _resnet(
    graphs: Graphs, name: str, graph: Any, maps: Sequence[Any], floats: Precision
) -> Encoder:
    """The encoder of a stage that takes the state, and then each input's picture or history."""
    pictures, inputs = graph.get_parameters()[1:], [*graphs.checkpoint.image_inputs]
    shapes = [tuple(each.output(0).shape) for each in pictures]
    means = [ov.opset13.reduce_mean(each, [2, 3]).output(0) for each in maps]
    stage = graphs.compiled(name, floats, ov.Model(means, graph.get_parameters()))
    state = np.zeros(tuple(graph.input(0).shape), np.float32)

    def encode(given: Mapping[str, Image]) -> dict[str, Features]:
        fed = [
            np.broadcast_to(given.get(each, np.uint8(0)), shape).copy()
            for each, shape in zip(inputs, shapes, strict=True)
        ]
        outputs = stage(state, *fed)
        # A shared ResNet has a row for each camera, and repeats those for each step of the history.
        rows = outputs[0] if len(outputs) == 1 else [each[0] for each in outputs]
        return {each: np.array(rows[inputs.index(each)]) for each in given}

    return encode


def _smolvla(graphs: Graphs, floats: Precision) -> Encoder:
    size = msgspec.json.decode(graphs.settings, type=SmolVlaSettings).picture_size
    stage = graphs.compiled("vision", floats)

    @lru_cache(PICTURES_KEPT)  # it is the same for all inputs, and each picture is tried on each
    def features(pixels: bytes, shape: tuple[int, ...]) -> Features:
        picture = padded(np.frombuffer(pixels, np.uint8).reshape(shape), size)
        return np.asarray(stage(picture[None])[0][0].mean(axis=0))

    return lambda given: {k: features(v.tobytes(), v.shape) for k, v in given.items()}


def _read_by(graph: Any, module: str) -> dict[str, Any]:
    """The value that each convolution of a torch module reads, by that convolution's name."""
    found = {
        node.get_friendly_name(): node.input_value(0)
        for node in graph.get_ops()
        if node.get_type_name() == "Convolution" and re.search(module, node.get_friendly_name())
    }
    if not found:
        raise Refused("Its graph has no picture encoder that rig knows.", "Export it again.")
    return found


def _picture_of(value: Any) -> str:
    """The name of the graph's input from which a value is computed."""
    waiting, seen = [value.get_node()], set[str]()
    while (node := waiting.pop()).get_type_name() != "Parameter":
        if node.get_name() not in seen:
            seen.add(node.get_name())
            waiting += [each.get_node() for each in node.input_values()]
    return str(node.get_name())
