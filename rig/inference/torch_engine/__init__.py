"""Runs a checkpoint of any family in torch, through LeRobot's own classes."""

import gc
import importlib.util
from typing import TYPE_CHECKING

from rig.extras import missing_extra
from rig.policies.card import Precision
from rig.policies.checkpoint import Checkpoint

if TYPE_CHECKING:
    from rig.inference.torch_engine.model import LeRobotModel


def load_in_torch(
    checkpoint: Checkpoint, device: str, precision: Precision | None = None
) -> "LeRobotModel":
    """Load a checkpoint, or refuse with the command that installs what it needs."""
    checkpoint.refuse_unusable()
    if importlib.util.find_spec("lerobot") is None:
        cause = "It is a LeRobot checkpoint, and loading one needs lerobot and torch."
        if checkpoint.family.exportable:
            cause += " (What `rig policy export` writes on another machine needs neither.)"
        raise missing_extra(cause, checkpoint.family.extra)
    if checkpoint.is_adapter and importlib.util.find_spec("peft") is None:
        raise missing_extra("It is a PEFT adapter, and loading one needs peft.", "peft")
    gc.disable()  # collections take a quarter of this import's time, and free next to nothing
    try:
        from rig.inference.torch_engine.model import LeRobotModel
    finally:
        gc.enable()

    return LeRobotModel(checkpoint, device, precision)
