"""ACT on a CPU, run by OpenVINO from a graph that includes its normalisation."""

from typing import Any

import numpy as np
from msgspec.structs import replace

from rig.inference.openvino_engine.graphs import Graph
from rig.inference.openvino_engine.runtime import ov
from rig.policies.checkpoint import Checkpoint
from rig.policies.model import Answer, Description, Model, Query


class OpenVinoAct(Model):
    def __init__(self, graph: Any, description: Description) -> None:
        self.description = description
        # Left alone, OpenVINO drops to bfloat16 where it can, and pins threads to cores that the
        # loop and the encoders need.
        settings = {"INFERENCE_PRECISION_HINT": "f32", "ENABLE_CPU_PINNING": False}
        self._request = ov.Core().compile_model(graph, "CPU", settings).create_infer_request()

    @classmethod
    def load(cls, graph: Graph, checkpoint: Checkpoint) -> "OpenVinoAct":
        description = checkpoint.describe("openvino", graph.precision)
        return cls(graph.read(), replace(description, weights_hash=graph.weights_hash))

    def inputs(self, query: Query) -> list[Any]:
        """The graph's inputs: the state, and a picture for each camera, black if it is absent."""
        seen = query.observations[-1]
        images = [
            seen.images[name]
            if name in seen.images
            else np.zeros((*image_input.size[::-1], 3), np.uint8)
            for name, image_input in (self.description.cameras or {}).items()
            if image_input.size
        ]
        return [seen.state.astype(np.float32), *images]

    def predict(self, query: Query) -> Answer:
        return Answer(self._request.infer(self.inputs(query), share_inputs=True)[0])
