"""The simulated bench's cameras."""

import sys
from importlib import import_module
from typing import Any

import numpy as np

from rig.clock import Clock, Rate
from rig.errors import Refused
from rig.frames import Image, StampedImage
from rig.hardware.camera import rotated
from rig.kinematics.engine import CHOSEN_GL, mujoco
from rig.sim.world import World

DEFAULT_SIZE = (320, 240)
# MuJoCo's module for an OpenGL context. These need no screen, where the system has such a one.
BACK_END = CHOSEN_GL.lower() or {"linux": "egl", "darwin": "cgl"}.get(sys.platform, "glfw")
NO_RENDERER = (
    "The simulated cameras cannot render here. On Debian or Ubuntu, install Mesa's EGL: "
    "`sudo apt-get install libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri`."
)


class RenderedFeed:
    """A view of the world. Its OpenGL context belongs to the thread that opens it."""

    def __init__(self, world: World, view: str, size: tuple[int, int], pace: Rate | None) -> None:
        views = [world.model.camera(at).name for at in reversed(range(world.model.ncam))]
        if view not in views:
            raise Refused(f"The simulated bench has the cameras {' and '.join(views)}, not {view}.")
        self._world, self._size, self._pace = world, size, pace
        buffer = world.model.vis.global_
        buffer.offwidth, buffer.offheight = map(max, (buffer.offwidth, buffer.offheight), size)
        self._camera, self._options = mujoco.MjvCamera(), mujoco.MjvOption()
        self._camera.type = mujoco.mjtCamera.mjCAMERA_FIXED
        self._camera.fixedcamid = world.model.camera(view).id
        self._scene = mujoco.MjvScene(world.model, maxgeom=100 * len(world.arms))
        # Shadows cost half of a picture's time, and from close up they are blocks.
        self._scene.flags[mujoco.mjtRndFlag.mjRND_SHADOW] = not view.endswith("wrist")
        self._gl: Any = None
        self._context: Any = None

    def open(self) -> None:
        try:
            self._gl = import_module(f"mujoco.{BACK_END}").GLContext(*self._size)
            self._gl.make_current()
            self._context = mujoco.MjrContext(self._world.model, mujoco.mjtFontScale.mjFONTSCALE_50)
        except Exception as error:  # each OpenGL back end fails in its own way
            raise Refused(f"{NO_RENDERER} ({error})") from None
        mujoco.mjr_setBuffer(mujoco.mjtFramebuffer.mjFB_OFFSCREEN, self._context)

    def grab(self) -> Image:
        if self._pace:
            self._pace.wait()
        world, everything = self._world, mujoco.mjtCatBit.mjCAT_ALL
        with world.lock:
            mujoco.mjv_updateScene(
                world.model, world.data, self._options, None, self._camera, everything, self._scene
            )
        area, pixels = mujoco.MjrRect(0, 0, *self._size), np.empty((*self._size[::-1], 3), np.uint8)
        self._gl.make_current()  # in lockstep, all cameras share one thread
        mujoco.mjr_render(area, self._scene, self._context)
        mujoco.mjr_readPixels(pixels, None, area, self._context)
        return pixels[::-1].copy()

    def close(self) -> None:
        if self._context:
            self._gl.make_current()
            self._context.free()
            self._gl.free()
            self._context = None


class LockstepCamera:
    """Renders when asked, so a picture shows exactly the tick it belongs to."""

    def __init__(self, feed: RenderedFeed, clock: Clock, rotation_deg: int) -> None:
        self._feed, self._clock, self._rotation_deg = feed, clock, rotation_deg
        feed.open()

    def latest(self) -> StampedImage:
        pixels = rotated(self._feed.grab(), self._rotation_deg)
        return StampedImage(pixels, self._clock.now_s(), self._clock.now_s())

    def close(self) -> None:
        self._feed.close()
