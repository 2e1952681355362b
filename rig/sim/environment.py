"""The simulated bench's Environment: it lays out seeded scenes, and scores them from physics."""

from dataclasses import dataclass

from rig.control.source import Source
from rig.joints import Pose
from rig.recordings.notes import Score
from rig.sim.expert import Expert
from rig.sim.task import CubeTask
from rig.sim.world import World


@dataclass(slots=True)
class _Progress:
    """What has happened in a scene so far."""

    first_m: float  # the cube's distance to the goal
    best_m: float
    strike_at_reset: bool
    contact: bool = False


class SimulatedEnvironment:
    task = "Put the cube in the bin"
    default_seconds = 12.0
    automatic = True

    def __init__(self, world: World) -> None:
        self.cube_task = CubeTask(world)
        self._progress = self._begin()

    def reset(self, seed: int, start: Pose) -> bool:
        self.cube_task.lay_out(seed, start)
        self._progress = self._begin()
        return True

    def step(self) -> bool:
        progress = self._progress
        progress.best_m = min(progress.best_m, self.cube_task.distance_m())
        progress.contact |= self.cube_task.arm_touches_cube()
        return self.cube_task.done()

    def score(self) -> Score:
        success, progress = self.step(), self._progress
        return Score(
            success=success,
            progress_cm=100 * (progress.first_m - self.cube_task.distance_m()),
            best_progress_cm=100 * (progress.first_m - progress.best_m),
            contact=progress.contact,
            strike_at_reset=progress.strike_at_reset,
        )

    def expert(self, fps: int, sloppy_seed: int | None) -> Source:
        return Expert(self.cube_task, fps, sloppy_seed)

    def _begin(self) -> _Progress:
        distance_m = self.cube_task.distance_m()
        return _Progress(distance_m, distance_m, self.cube_task.arm_touches_anything())
