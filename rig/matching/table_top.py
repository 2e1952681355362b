"""The table from above, as the fixed cameras' backgrounds and the wrist cameras show it."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from rig.frames import Image
from rig.kinematics.rotations import Array
from rig.matching.colours import CLIPPED, surface_colour
from rig.matching.lighting import Lit
from rig.matching.pinhole import Pinhole
from rig.sim.world_keys import TableKeys

TEXELS = 600  # along each side
FADE_TEXELS = 15.0  # from what a camera saw to the plain colour around it
SAMPLES_ACROSS, ENOUGH_SAMPLES = 40, 200  # of a wrist camera's pixels
PLAIN_LEVELS, PLAIN_PERCENT = 5.0, 85  # a table is plain if this many texels lie so near its colour


@dataclass(frozen=True, slots=True)
class TableTop:
    colour: Array  # shares of red, green and blue
    texture: Array | None  # the same for each texel, unless the table is plain


def table_top(views: Sequence[tuple[Pinhole, Image, Array]], keys: TableKeys) -> TableTop | None:
    """Each view is a camera, its background and the light's gain. None if none sees the table.

    Each texel comes from the camera that sees it largest.
    """
    steps = (np.arange(TEXELS) + 0.5) / TEXELS
    xs, ys = (high - steps * (high - low) for low, high in (keys.texture_x_mm, keys.texture_y_mm))
    places_mm = np.stack(np.broadcast_arrays(xs[:, None], ys, 0.0), axis=-1)
    texture, sizes = np.zeros((TEXELS, TEXELS, 3)), np.zeros((TEXELS, TEXELS))
    for camera, background, gain in views:
        pixels, depths_mm = camera.project(places_mm), np.maximum(camera.depths_mm(places_mm), 1)
        is_seen = ((pixels > 0) & (pixels < camera.size)).all(axis=-1) & (depths_mm > 1)
        own = is_seen * camera.focal_px.prod() * camera.position_mm[2] / depths_mm**3
        centres = (pixels * np.divide(background.shape[1::-1], camera.size) - 0.5).astype("f4")
        columns, rows = centres.transpose(2, 0, 1)
        seen = cv2.remap(background, columns, rows, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
        texture[own > sizes] = seen[own > sizes] / (255 * gain)
        sizes = np.maximum(sizes, own)
    is_seen = sizes > 0
    if not is_seen.any():
        return None
    middle = (slice(TEXELS // 4, -TEXELS // 4),) * 2  # where the arm works, so surely the table
    core = texture[middle][is_seen[middle]]
    colour = np.median(core if len(core) else texture[is_seen], axis=0)
    strays = 255 * np.abs(texture[is_seen] - colour).max(axis=1)
    if np.percentile(strays, PLAIN_PERCENT) < PLAIN_LEVELS:
        return TableTop(colour, None)
    inside = cv2.distanceTransform(np.pad(is_seen, 1).view(np.uint8), cv2.DIST_L2, 3)[1:-1, 1:-1]
    weights = np.minimum(inside / FADE_TEXELS, 1)[..., None]
    return TableTop(colour, weights * texture + (1 - weights) * colour)


def as_wrists_see_it(
    top: TableTop | None, frames: Sequence[tuple[Pinhole, Image, Lit]], keys: TableKeys
) -> TableTop | None:
    """The table in the wrist cameras' exposure, since backgrounds hide it from the others.

    Each frame has its camera in the world's frame.
    """
    samples = [_samples(*frame) for frame in frames if frame[2].upward_gain is not None]
    if not samples:
        return top
    places_mm, levels, gains = map(np.concatenate, zip(*samples, strict=True))
    low_mm, high_mm = np.transpose([keys.texture_x_mm, keys.texture_y_mm])
    texels = np.floor((high_mm - places_mm) / (high_mm - low_mm) * TEXELS).astype(int)
    is_inside = ((texels >= 0) & (texels < TEXELS)).all(axis=1)
    if is_inside.sum() < ENOUGH_SAMPLES:
        return top
    readings = np.stack([levels, gains], axis=1)
    if not top or top.texture is None:
        colour = surface_colour(readings[is_inside])
        is_white = np.median(levels[is_inside], axis=0) >= CLIPPED
        return TableTop(np.maximum(colour, is_white * top.colour) if top else colour, None)
    # OpenGL lets no light brighten a texture.
    shown = np.minimum(gains[is_inside], 1) * top.texture[*texels[is_inside].T]
    exposure = np.median(levels[is_inside] / 255 / np.maximum(shown, 0.01), axis=0)
    around = readings[~is_inside if np.sum(~is_inside) >= ENOUGH_SAMPLES else is_inside]
    return TableTop(surface_colour(around), top.texture * exposure)


def _samples(camera: Pinhole, picture: Image, lit: Lit) -> tuple[Array, Array, Array]:
    """For some pixels that look at the table: its x and y there, their levels, and the gain."""
    step = max(1, picture.shape[1] // SAMPLES_ACROSS)
    rows, columns = step * np.array(np.nonzero(~lit.is_arm[::step, ::step]))
    rays = camera.rays(np.column_stack([columns, rows]) + 0.5)
    is_down = rays[:, 2] < -0.1
    places_mm = camera.position_mm - rays[is_down] * camera.position_mm[2] / rays[is_down, 2:]
    levels = picture[rows[is_down], columns[is_down]].astype(float)
    return places_mm[:, :2], levels, np.ones_like(levels) * np.asarray(lit.upward_gain)
