"""ACT on a CPU, run by OpenVINO from an export that is cached under the weights' hash."""

import hashlib
import math
from pathlib import Path
from typing import Any

import numpy as np
from msgspec.structs import replace

from rig.cache import cache_folder
from rig.errors import Refused
from rig.inference.openvino_engine.runtime import ov
from rig.policies.card import Card
from rig.policies.checkpoint import Checkpoint
from rig.policies.model import Answer, Model, Query

EXPORT_VERSION = 1
GRAPH_FILE = "model.xml"
TOLERANCE_DEG = 0.01


class FastAct(Model):
    def __init__(self, graph: Any, checkpoint: Checkpoint, precision: str = "float32") -> None:
        self.description = checkpoint.describe("openvino", precision)
        # Left alone, OpenVINO drops to bfloat16 where it can, and pins threads to cores that the
        # loop and the encoders need.
        settings = {"INFERENCE_PRECISION_HINT": "f32", "ENABLE_CPU_PINNING": False}
        self._request = ov.Core().compile_model(graph, "CPU", settings).create_infer_request()

    def inputs(self, query: Query) -> list[Any]:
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


def export_path(checkpoint: Checkpoint) -> Path:
    key = f"{checkpoint.weights_hash[:32]}-{EXPORT_VERSION}-{ov.__version__.partition('-')[0]}"
    return cache_folder("exports") / key / GRAPH_FILE


def load_fast_act(checkpoint: Checkpoint, card: Card) -> Model:
    """An export enters the cache only once it has agreed with torch. Otherwise torch runs."""
    path = export_path(checkpoint)
    if path.is_file():
        return FastAct(path, checkpoint)
    from rig.inference.openvino_engine import act_export
    from rig.inference.torch_engine.model import LeRobotModel

    reference = LeRobotModel(checkpoint, "cpu")
    try:
        graph = act_export.trace(reference)
        fast = FastAct(graph, checkpoint)
        error = act_export.largest_difference(fast, reference)
    except Exception as failure:
        trouble = f"failed ({' '.join(str(failure).split())[:200]})"
    else:
        error_deg = math.degrees(error) if card.units == "radians" else error
        if error_deg <= TOLERANCE_DEG:
            act_export.save(graph, path)
            return fast
        trouble = f"differs from torch by {error_deg:.3f}°"
    remark = f"The OpenVINO export {trouble}, so torch runs."
    reference.description = replace(reference.description, remarks=(remark,))
    return reference


def load_optimized(checkpoint: Checkpoint, folder: Path) -> Model:
    try:
        graph = ov.Core().read_model(folder / GRAPH_FILE)
        made_from = graph.get_rt_info("weights_hash").astype(str)
        digest = hashlib.sha256((folder / GRAPH_FILE).with_suffix(".bin").read_bytes())
    except (RuntimeError, OSError):
        made_from = None
    if made_from != checkpoint.weights_hash:
        raise Refused(
            f"{folder} holds no int8 model of this checkpoint.",
            "Run `rig policy optimize` again, or remove `optimized` from the card.",
        )
    model = FastAct(graph, checkpoint, "int8")
    model.description = replace(model.description, weights_hash=digest.hexdigest())
    return model
