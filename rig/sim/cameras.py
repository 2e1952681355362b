"""The simulated bench's cameras."""

import sys
from importlib import import_module
from typing import Any

import cv2
import numpy as np

from rig.clock import Clock, Rate
from rig.errors import Refused
from rig.frames import Image, StampedImage
from rig.hardware.camera import rotated
from rig.kinematics.engine import CHOSEN_GL, mujoco
from rig.pictures import cover, decode_picture
from rig.sim.scene import TABLE_GROUP, VIEW, light_of
from rig.sim.world import World

# MuJoCo's module for an OpenGL context. These need no screen, where the system has such a one.
BACK_END = CHOSEN_GL.lower() or {"linux": "egl", "darwin": "cgl"}.get(sys.platform, "glfw")
NO_RENDERER = (
    "The simulated cameras cannot render here. On Debian or Ubuntu, install Mesa's EGL: "
    "`sudo apt-get install libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri`."
)


class _Background:
    """A photo that stands in for the bare table, and takes the shadows that fall on it."""

    def __init__(self, photo: Any, table: Image, depth: Any) -> None:
        self._photo, self._table, self._depth = photo.astype(np.float32), table, depth
        self._gain = self._photo / np.maximum(table, 1)

    def behind(self, pixels: Image, depth: Any) -> Image:
        shaded = cv2.convertScaleAbs(self._photo - cv2.subtract(self._table, pixels) * self._gain)
        return np.asarray(cv2.copyTo(shaded, (depth == self._depth).view(np.uint8), pixels))


class RenderedFeed:
    """A view of the world. Its OpenGL context belongs to the thread that opens it."""

    def __init__(self, world: World, view: str, size: tuple[int, int], pace: Rate | None) -> None:
        self._world, self._view, self._size, self._pace = world, view, size, pace
        self._camera = mujoco.MjvCamera()
        self._camera.type = mujoco.mjtCamera.mjCAMERA_FIXED
        self._everything, self._table_alone = mujoco.MjvOption(), mujoco.MjvOption()
        self._table_alone.geomgroup[:] = np.arange(mujoco.mjNGROUP) == TABLE_GROUP
        self._table_alone.sitegroup[:] = 0
        self._photo: tuple[bytes, Image] | None = None  # its file's contents, and decoded
        self._model: Any = None
        self._gl: Any = None
        self._context: Any = None

    def open(self) -> None:
        try:
            self._gl = import_module(f"mujoco.{BACK_END}").GLContext(*self._size)
            self._gl.make_current()
        except Exception as error:  # each OpenGL back end fails in its own way
            raise Refused(f"{NO_RENDERER} ({error})") from None
        with self._world.lock:
            self._follow_model()

    def grab(self) -> Image:
        if self._pace:
            self._pace.wait()
        self._look(self._everything)
        pixels, depth = self._render(self._background is not None)
        return self._background.behind(pixels, depth) if self._background else pixels

    def mask(self) -> Any:
        """Which pixels show anything but the bare table."""
        self._look(self._table_alone)
        _, bare = self._render(with_depth=True)
        self._look(self._everything)
        return self._render(with_depth=True)[1] != bare

    def close(self) -> None:
        if self._context:
            self._gl.make_current()
            self._context.free()
            self._gl.free()
            self._context = None

    def _look(self, options: Any) -> None:
        self._gl.make_current()  # in lockstep, all cameras share one thread
        with self._world.lock:
            self._follow_model()
            self._update(options)

    def _update(self, options: Any) -> None:
        kinds = mujoco.mjtCatBit.mjCAT_ALL
        data = self._world.data
        mujoco.mjv_updateScene(self._model, data, options, None, self._camera, kinds, self._scene)
        # As a decoration the table still takes shadows, and no time goes to casting its own.
        table = next(each for each in self._scene.geoms if each.type == mujoco.mjtGeom.mjGEOM_PLANE)
        table.category = mujoco.mjtCatBit.mjCAT_DECOR
        if self._squeeze != 1:
            for eye in self._scene.camera:
                eye.frustum_width = eye.frustum_top * self._squeeze * self._size[0] / self._size[1]

    def _render(self, with_depth: bool) -> tuple[Image, Any]:
        area, shape = mujoco.MjrRect(0, 0, *self._size), self._size[::-1]
        pixels = np.empty((*shape, 3), np.uint8)
        depth = np.empty(shape, np.float32) if with_depth else None
        mujoco.mjr_render(area, self._scene, self._context)
        mujoco.mjr_readPixels(pixels, depth, area, self._context)
        return pixels[::-1].copy(), None if depth is None else depth[::-1]

    def _follow_model(self) -> None:
        """Prepare to draw the world's model, if that is a new one."""
        world = self._world
        if world.model is self._model:
            return
        self._model = model = world.model
        _, keys = world.keys.cameras_of(world.arms)[self._view]
        model.vis.global_.offwidth, model.vis.global_.offheight = self._size
        if self._context:
            self._context.free()
        self._context = mujoco.MjrContext(model, mujoco.mjtFontScale.mjFONTSCALE_50)
        self._context.readDepthMap = mujoco.mjtDepthMap.mjDEPTH_ZEROFAR  # as it is stored
        mujoco.mjr_setBuffer(mujoco.mjtFramebuffer.mjFB_OFFSCREEN, self._context)
        self._camera.fixedcamid = model.camera(VIEW + self._view).id
        self._scene = mujoco.MjvScene(model, maxgeom=2 * model.ngeom + model.nsite)
        # Shadows cost half of a picture's time, and from close up they are blocks.
        self._scene.flags[mujoco.mjtRndFlag.mjRND_SHADOW] = not keys.on
        self._background, self._squeeze = None, keys.squeeze
        if keys.background:
            self._update(self._table_alone)
            lit = np.minimum(self._read_photo() * light_of(world.keys), 255)
            self._background = _Background(lit, *self._render(with_depth=True))

    def _read_photo(self) -> Image:
        file, key = self._world.file, f"cameras.{self._view}.background"
        if not self._photo or self._photo[0] != file.files[key]:
            photo = decode_picture(file.files[key], f"{file.path}: `{key}`")
            self._photo = file.files[key], cover(photo, self._size)
        return self._photo[1]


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
