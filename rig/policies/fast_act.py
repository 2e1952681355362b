"""ACT on a CPU, run by OpenVINO from an export that is cached under the weights' hash."""

import math
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from rig.cache import cache_folder
from rig.policies.card import Card
from rig.policies.checkpoint import Checkpoint
from rig.policies.model import Answer, Model, Query, fit
from rig.policies.openvino_runtime import ov

EXPORT_VERSION = 1
TOLERANCE_DEG = 0.01


class FastAct:
    def __init__(self, graph: Any, checkpoint: Checkpoint) -> None:
        self.description = checkpoint.describe("openvino")
        # Left alone, OpenVINO drops to bfloat16 where it can, and pins threads to cores that the
        # loop and the encoders need.
        settings = {"INFERENCE_PRECISION_HINT": "f32", "ENABLE_CPU_PINNING": False}
        self._request = ov.Core().compile_model(graph, "CPU", settings).create_infer_request()

    def reset(self) -> None:
        pass

    def predict(self, query: Query) -> Answer:
        seen, slots = query.observations[-1], self.description.cameras or {}
        images = [fit(seen.images[name], slot) for name, slot in slots.items()]
        inputs = [seen.state.astype(np.float32), *images]
        return Answer(self._request.infer(inputs, share_inputs=True)[0])


def export_path(checkpoint: Checkpoint) -> Path:
    key = f"{checkpoint.weights_hash[:32]}-{EXPORT_VERSION}-{ov.__version__.partition('-')[0]}"
    return cache_folder("exports") / key / "model.xml"


def load_fast_act(checkpoint: Checkpoint, card: Card) -> Model:
    """An export enters the cache only once it has agreed with torch. Otherwise torch runs."""
    path = export_path(checkpoint)
    if path.is_file():
        return FastAct(path, checkpoint)
    from rig.policies import act_export
    from rig.policies.lerobot_model import LeRobotModel

    reference = LeRobotModel(checkpoint, "cpu")
    graph = act_export.trace(reference)
    fast = FastAct(graph, checkpoint)
    error = act_export.largest_difference(fast, reference, checkpoint)
    error_deg = math.degrees(error) if card.units == "radians" else error
    if error_deg <= TOLERANCE_DEG:
        act_export.save(graph, path)
        return fast
    remark = f"The OpenVINO export differs from torch by {error_deg:.3f}°, so torch runs."
    reference.description = msgspec.structs.replace(reference.description, remarks=(remark,))
    return reference
