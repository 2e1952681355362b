"""What surrounds the arm: a table that a person tends, or a simulated world."""

from typing import Protocol

from rig.control.source import Source
from rig.errors import Refused
from rig.joints import Pose
from rig.recordings.notes import Score


class Environment(Protocol):
    """Lays scenes out and judges episodes, as far as it can. Every bench has one."""

    task: str  # the text that a policy is given by default; it may be empty
    default_seconds: float  # an episode's length
    automatic: bool  # it needs nobody to set a scene up or to give a verdict

    def reset(self, seed: int, start: Pose) -> bool:
        """Lay out the scene of `seed`. Returns whether it has also put the arm at `start`."""

    def step(self) -> bool:
        """Look at the scene, once a tick. Returns whether the task is done."""

    def score(self) -> Score | None:
        """How the episode since the last reset went, if it can tell."""

    def expert(self, fps: int, sloppy_seed: int | None) -> Source:
        """A source that does the task from knowledge of the scene. Refuses if there is none."""


class ManualEnvironment(Environment):
    """A real table, where the operator sets each scene up and judges each episode."""

    task = ""
    default_seconds = 30.0
    automatic = False

    def reset(self, seed: int, start: Pose) -> bool:
        return False

    def step(self) -> bool:
        return False

    def score(self) -> Score | None:
        return None

    def expert(self, fps: int, sloppy_seed: int | None) -> Source:
        raise Refused("`scripted` reads the simulation's physics, so it runs only there.")
