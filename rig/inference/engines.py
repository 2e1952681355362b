"""From a card to a model, inside the policy process."""

import importlib.util
import platform
import shutil
import sys

from rig.errors import Refused
from rig.inference.python_engine import PythonModel
from rig.policies.card import NamedCard
from rig.policies.checkpoint import Checkpoint
from rig.policies.model import Model


def load_model(named: NamedCard) -> Model:
    """Imports come late: torch and lerobot take seconds that a cached export does not need."""
    card = named.card
    if card.checkpoint is None:
        return PythonModel(named)
    checkpoint = Checkpoint.find(named)
    if checkpoint.converts_joints and card.units == "legacy-degrees":
        raise Refused(
            "Its own processors convert to legacy degrees, and would do so a second time.",
            'Set units = "degrees".',
        )
    has_openvino = importlib.util.find_spec("openvino") is not None
    if card.optimized:
        if not has_openvino:
            raise Refused("`optimized` needs OpenVINO, which has no build for this system.")
        from rig.inference.openvino_engine.act import load_optimized

        return load_optimized(checkpoint, named.path(card.optimized))
    device = _device()
    if device == "cpu" and checkpoint.family.exportable and has_openvino:
        from rig.inference.openvino_engine.act import load_fast_act

        return load_fast_act(checkpoint, card)
    from rig.inference.torch_engine.model import LeRobotModel

    return LeRobotModel(checkpoint, device)


def _device() -> str:
    apple_silicon = (sys.platform, platform.machine()) == ("darwin", "arm64")
    if not (apple_silicon or shutil.which("nvidia-smi")):
        return "cpu"
    import torch

    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"
