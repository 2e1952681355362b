"""Cuts LeRobot's own models into the stages that `rig.inference.staged` runs."""

from collections.abc import Callable

from rig.inference.torch_engine.cuts.act import cut_act
from rig.inference.torch_engine.cuts.cut import Cuts
from rig.inference.torch_engine.cuts.diffusion import cut_diffusion
from rig.inference.torch_engine.cuts.smolvla import cut_smolvla
from rig.inference.torch_engine.model import LeRobotModel

CUTTERS: dict[str, Callable[[LeRobotModel], Cuts]] = {
    "act": cut_act,
    "diffusion": cut_diffusion,
    "smolvla": cut_smolvla,
}
