"""What surrounds the arm: a table that a person tends, or a simulated world."""

from typing import Protocol

from rig.control.source import Source
from rig.errors import Refused
from rig.joints import Pose
from rig.recordings.notes import Score, WorldInfo
from rig.sim.world_file import WorldFile


class Environment(Protocol):
    """Lays scenes out and judges episodes, as far as it can. Every bench has one."""

    automatic: bool  # it needs nobody to set a scene up or to give a verdict

    @property
    def task(self) -> str:
        """The text that a policy is given by default. It may be empty."""

    @property
    def default_seconds(self) -> float:
        """An episode's length."""

    @property
    def world_info(self) -> WorldInfo | None:
        """What a recording keeps about the world, if it is a simulated one."""

    def check(self, file: WorldFile) -> None:
        """Refuse a world in which no valid scene can be laid out."""

    def use(self, file: WorldFile) -> None:
        """Lay the next scenes out in this world. A real table stays as it is."""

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
    world_info = None

    def check(self, file: WorldFile) -> None:
        pass

    def use(self, file: WorldFile) -> None:
        pass

    def reset(self, seed: int, start: Pose) -> bool:
        return False

    def step(self) -> bool:
        return False

    def score(self) -> Score | None:
        return None

    def expert(self, fps: int, sloppy_seed: int | None) -> Source:
        raise Refused("`scripted` reads the simulation's physics, so it runs only there.")
