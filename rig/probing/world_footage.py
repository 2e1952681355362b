"""A world's pictures, taken while the scripted expert plays its scenes."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace

from msgspec.structs import replace as replace_fields

from rig.bench.config import BenchConfig
from rig.bench.connect import open_bench, open_cameras
from rig.bench.settings import SIM
from rig.control.source import Hold, Source
from rig.errors import Refused
from rig.joints import Pose
from rig.kinematics.engine import mujoco
from rig.probing.footage import Footage, Shot
from rig.sim.environment import SimulatedEnvironment

# They differ, so that a probed scene is as new as a held-out one.
REFERENCE_SEEDS, PROBED_SEEDS = range(12), range(100, 108)
MAX_SECONDS = 30  # of a scene


class WorldFootage(Footage):
    """A simulated bench's scenes. Where the expert cannot do the task, the arm holds its start."""

    def __init__(self, config: BenchConfig, seeds: Sequence[int], stack: ExitStack) -> None:
        simulated = {
            k: entry for k, entry in config.settings.cameras.items() if entry.source == SIM
        }
        config = replace(config, settings=replace_fields(config.settings, cameras=simulated))
        self._bench = bench = open_bench(config, stack, lockstep=True, cameras=False)
        assert isinstance(bench.environment, SimulatedEnvironment)
        self._world = world = bench.environment.world
        self._cameras = open_cameras(config, world, bench.loop.clock, stack)
        self.name, self.origin = f"the world {world.file.name}", world.file.info.hash
        self.stamp, self.episodes = repr(config.settings), seeds
        pictures = self._shot(0, world.data.qpos).pictures
        self.cameras = {name: (each.shape[1], each.shape[0]) for name, each in pictures.items()}

    def shots(self, episode: int, shares: Sequence[float]) -> Iterator[Shot]:
        states = self._play(episode)
        for frame in sorted({int(share * len(states)) for share in shares}):
            yield self._shot(frame, states[frame])

    def resting(self, episode: int) -> Shot:
        """The scene with the arm folded, as a bench's is while it has no power."""
        bench, world = self._bench, self._world
        bench.environment.reset(episode, bench.start_pose(bench.loop.state))
        state = world.data.qpos.copy()
        state[world.joints] = world.to_radians(bench.rest_pose(bench.loop.state))
        return self._shot(0, state)

    def _play(self, seed: int) -> list[Pose]:
        """Where everything is on each tick. A scene is drawn later, once its length is known."""
        bench, fps = self._bench, self._bench.loop.limits.fps
        bench.environment.reset(seed, bench.start_pose(bench.loop.state))
        bench.loop.enable()
        source: Source
        try:
            source = bench.environment.expert(fps, None)
        except Refused:
            source = Hold()
        states = []
        for _ in range(round(fps * min(bench.environment.default_seconds, MAX_SECONDS))):
            fault = bench.loop.tick(source).fault
            states.append(self._world.data.qpos.copy())
            if fault or bench.environment.step() or isinstance(source, Hold):
                break
        return states

    def _shot(self, frame: int, state: Pose) -> Shot:
        self._world.data.qpos[:] = state
        mujoco.mj_forward(self._world.model, self._world.data)
        return Shot(frame, {name: each.latest().pixels for name, each in self._cameras.items()})
