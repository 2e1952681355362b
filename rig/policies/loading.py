"""From a card to a model, inside the policy process."""

import platform
import shutil
import sys

from rig.policies.card import NamedCard
from rig.policies.checkpoint import Checkpoint
from rig.policies.model import Model
from rig.policies.python_model import PythonModel


def load_model(named: NamedCard) -> Model:
    """Imports come late: torch and lerobot take seconds that a cached export does not need."""
    if named.card.checkpoint is None:
        return PythonModel(named)
    checkpoint = Checkpoint.find(named)
    device = _device()
    if device == "cpu" and checkpoint.family == "act":
        from rig.policies.fast_act import load_fast_act

        return load_fast_act(checkpoint, named.card)
    from rig.policies.lerobot_model import LeRobotModel

    return LeRobotModel(checkpoint, device)


def _device() -> str:
    apple_silicon = (sys.platform, platform.machine()) == ("darwin", "arm64")
    if not (apple_silicon or shutil.which("nvidia-smi")):
        return "cpu"
    import torch

    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"
