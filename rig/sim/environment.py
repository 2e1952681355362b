"""The simulated bench's Environment: it lays out seeded scenes, and scores them from physics."""

from collections.abc import Iterator
from contextlib import contextmanager

from rig.control.source import Source
from rig.errors import Refused
from rig.joints import Pose
from rig.recordings.notes import Score, WorldInfo
from rig.sim.expert import Expert
from rig.sim.layout import lay_out
from rig.sim.world import World
from rig.sim.world_file import WorldFile


@contextmanager
def _as_faults() -> Iterator[None]:
    """A mistake in a world that shows only once the arm is powered ends the job as a fault."""
    try:
        yield
    except Refused as error:
        raise error.as_fault("world") from None


class SimulatedEnvironment:
    """Making one lays out a first scene around the limp arm, or refuses a world that has none."""

    automatic = True

    def __init__(self, world: World, rest: Pose, start: Pose) -> None:
        self.world, self._start = world, start
        self.check(world.file)
        self.layout = lay_out(world, 0, rest, powered=False)

    @property
    def task(self) -> str:
        return self.world.file.keys.task

    @property
    def default_seconds(self) -> float:
        return self.world.file.keys.seconds

    @property
    def world_info(self) -> WorldInfo:
        return self.world.file.info

    def check(self, file: WorldFile) -> None:
        """Refuse a world whose first scene is not valid. This one stays as it is."""
        layout = lay_out(self.world.like(file), 0, self._start)
        for name in file.keys.objects:
            if layout.bodies.gap_to_arm_m(name) <= 0:
                raise file.refusal(
                    f"objects.{name}.start", "puts it into the arm in every scene that was tried."
                )

    def use(self, file: WorldFile) -> None:
        self.world.file = file

    @_as_faults()
    def reset(self, seed: int, start: Pose) -> bool:
        self.layout = lay_out(self.world, seed, start)
        return True

    @_as_faults()
    def step(self) -> bool:
        return self.layout.goal.step()

    @_as_faults()
    def score(self) -> Score:
        return self.layout.goal.score()

    def expert(self, fps: int, sloppy_seed: int | None) -> Source:
        return Expert(self.world, lambda: self.layout, fps, sloppy_seed)
