"""A world without a loop or guards, to pose and to take pictures of."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from rig.clock import SteppedClock
from rig.frames import Image
from rig.joints import Pose
from rig.kinematics.base import Base
from rig.kinematics.engine import mujoco
from rig.sim import poses
from rig.sim.cameras import RenderedFeed
from rig.sim.layout import Layout, lay_out
from rig.sim.world import World
from rig.sim.world_file import WorldFile


class Studio:
    """A world with its own arms, or with two at `bases`. It begins in the scene of seed 0."""

    def __init__(self, file: WorldFile, bases: Mapping[str, Base] | None = None) -> None:
        self.world = World.without_bench(file, SteppedClock(), bases)
        self.start = poses.by_joint(self.world.layout, poses.START | file.keys.arm.start)
        self._feeds: dict[tuple[str, tuple[int, int]], RenderedFeed] = {}
        self.layout = self.lay_out(0)

    @property
    def cameras(self) -> dict[str, tuple[int, int]]:
        """Each camera's width and height."""
        cameras = self.world.file.keys.cameras_of(self.world.arms)
        return {name: (camera.width, camera.height) for name, (_, camera) in cameras.items()}

    def lay_out(self, seed: int) -> Layout:
        """Lay out the scene of a seed. A change to `world.file` takes effect here."""
        self.layout = lay_out(self.world, seed, self.start)
        return self.layout

    def pose(self, state: Pose) -> None:
        """Put the arms where they are when they report `state`. Nothing else moves."""
        world = self.world
        world.data.qpos[world.joints] = world.to_radians(np.asarray(state, float))
        mujoco.mj_kinematics(world.model, world.data)
        mujoco.mj_camlight(world.model, world.data)

    def picture(self, camera: str, size: tuple[int, int] | None = None) -> Image:
        return self._feed(camera, size).grab()

    def mask(self, camera: str, size: tuple[int, int] | None = None) -> Any:
        """Which of a camera's pixels show an arm or an object."""
        return self._feed(camera, size).mask()

    def close(self) -> None:
        while self._feeds:
            self._feeds.popitem()[1].close()

    def _feed(self, camera: str, size: tuple[int, int] | None) -> RenderedFeed:
        key = camera, size or self.cameras[camera]
        if key not in self._feeds:
            feed = RenderedFeed(self.world, *key, None)
            feed.open()
            self._feeds[key] = feed
        return self._feeds[key]
