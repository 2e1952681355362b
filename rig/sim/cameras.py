"""The simulated bench's cameras."""

from typing import Any

from rig.clock import Clock, Rate
from rig.errors import Refused
from rig.frames import Image, StampedImage
from rig.sim.engine import NO_RENDERER, mujoco
from rig.sim.world import World

VIEWS = ("wrist", "front")
DEFAULT_SIZE = (320, 240)


class RenderedFeed:
    """A view of the world. Its OpenGL context belongs to the thread that opens it."""

    def __init__(self, world: World, view: str, size: tuple[int, int], pace: Rate | None) -> None:
        if view not in VIEWS:
            raise Refused(f"The simulated bench has the cameras {' and '.join(VIEWS)}, not {view}.")
        self._world, self._view, self._size, self._pace = world, view, size, pace
        self._renderer: Any = None
        buffer = world.model.vis.global_
        buffer.offwidth, buffer.offheight = map(max, (buffer.offwidth, buffer.offheight), size)

    def open(self) -> None:
        width, height = self._size
        try:
            self._renderer = mujoco.Renderer(self._world.model, height, width, max_geom=100)
        except Exception as error:  # each OpenGL back end fails in its own way
            raise Refused(f"{NO_RENDERER} ({error})") from None
        # Shadows cost half of a picture's time, and from close up they are blocks.
        self._renderer.scene.flags[mujoco.mjtRndFlag.mjRND_SHADOW] = self._view != "wrist"

    def grab(self) -> Image:
        if self._pace:
            self._pace.wait()
        with self._world.lock:
            self._renderer.update_scene(self._world.data, self._view)
        pixels: Image = self._renderer.render()
        return pixels

    def close(self) -> None:
        if self._renderer:
            self._renderer.close()


class LockstepCamera:
    """Renders when asked, so a picture shows exactly the tick it belongs to."""

    def __init__(self, feed: RenderedFeed, clock: Clock) -> None:
        self._feed, self._clock = feed, clock
        feed.open()

    def latest(self) -> StampedImage:
        return StampedImage(self._feed.grab(), self._clock.now_s(), self._clock.now_s())

    def close(self) -> None:
        self._feed.close()
