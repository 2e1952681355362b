"""The colour that a surface needs in the simulation to look as it does in a picture."""

from collections.abc import Sequence

import numpy as np

from rig.frames import Image
from rig.kinematics.rotations import Array
from rig.matching.lighting import Lit, Region

DARKEST, BRIGHTEST = 0.35, 1.6  # one surface's faces, as shares of the one that was clicked
LIKE_LEVELS = 22.0
PATCH_SHARE = 1 / 64  # of the picture's width, to each side of a click
TOP_PERCENT = 85  # of a patch's brightness: the light from above makes a top the brightest face
CLIPPED = 250
LEAST_CLEAR_SHARE = 0.3  # of the readings; fewer that are not white show something else

type Reading = tuple[Array, Array]  # a surface's levels in a picture, and the light's gain there


def is_like(picture: Image, colour: Array) -> Region:
    """The pixels that could show a surface of this colour, in more light or in less."""
    pixels, own = picture.astype(np.float32), colour.astype(np.float32)
    shares = np.clip(pixels @ own / max(float(own @ own), 1), DARKEST, BRIGHTEST)
    misses = pixels - np.minimum(shares[..., None] * own, 255)
    return np.asarray(np.einsum("...c,...c", misses, misses) < LIKE_LEVELS**2)


def colour_at(picture: Image, x: float, y: float) -> Array:
    """The levels of the best lit part of the surface at a click."""
    patch = _around(picture, x, y, round(PATCH_SHARE * picture.shape[1]))
    middle = _around(picture, x, y, 1).reshape(-1, 3)
    typical = middle[np.abs(middle - np.median(middle, axis=0)).sum(axis=1).argmin()]
    alike = patch[is_like(patch, typical)]
    brightness = alike.sum(axis=1, dtype=int)
    top = np.percentile(brightness, TOP_PERCENT, method="nearest")
    return np.asarray(np.median(alike[np.abs(brightness - top) <= LIKE_LEVELS / 2], axis=0))


def read_arm(picture: Image, lit: Lit, clicked: Array) -> Reading | None:
    """The arm's printed parts as a whole, since they face every way."""
    printed = picture[lit.is_arm & is_like(picture, clicked)]
    return (
        (printed.mean(axis=0), lit.arm_gain) if len(printed) and lit.arm_gain is not None else None
    )


def surface_colour(readings: Sequence[Reading] | Array) -> Array:
    """Shares of red, green and blue, which pass 1 where the usual light is too weak.

    A level that is white in a picture tells only how much there is at least.
    """
    levels, gains = np.array(readings).transpose(1, 2, 0)
    shares, is_clear = levels / 255 / gains, levels < CLIPPED
    return np.array(
        [
            np.median(own[clear]) if clear.mean() > LEAST_CLEAR_SHARE else np.median(own)
            for own, clear in zip(shares, is_clear, strict=True)
        ]
    )


def _around(picture: Image, x: float, y: float, reach: int) -> Image:
    column, row = min(int(x), picture.shape[1] - 1), min(int(y), picture.shape[0] - 1)
    return picture[
        max(0, row - reach) : row + reach + 1, max(0, column - reach) : column + reach + 1
    ]
