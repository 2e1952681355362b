"""ACT, Diffusion and SmolVLA as a few stages each, which a fast engine runs.

A stage is a part of LeRobot's own model, traced. This package needs no torch.
"""

from rig.inference.staged.act import StagedAct
from rig.inference.staged.diffusion import StagedDiffusion
from rig.inference.staged.model import StagedModel
from rig.inference.staged.smolvla import StagedSmolVla

STAGED_MODELS: dict[str, type[StagedModel]] = {
    "act": StagedAct,
    "diffusion": StagedDiffusion,
    "smolvla": StagedSmolVla,
}
