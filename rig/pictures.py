"""Still pictures: scaled, laid out and saved."""

from collections.abc import Mapping
from pathlib import Path

import cv2
import numpy as np

from rig.errors import Refused
from rig.files import write_atomically
from rig.frames import Image

TILE_PX, CAPTION_PX = 360, 32


def fit(pixels: Image, size: tuple[int, int]) -> Image:
    if pixels.shape[1::-1] == size:
        return pixels
    method = cv2.INTER_AREA if pixels.shape[1] > size[0] else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(pixels, size, interpolation=method))


def to_height(pixels: Image, height: int) -> Image:
    """Scale a picture to a height, and to an even width, which video needs."""
    return fit(pixels, (2 * max(1, round(pixels.shape[1] * height / pixels.shape[0] / 2)), height))


def side_by_side(pictures: Mapping[str, Image]) -> Image:
    """Lay pictures out in a row, each under its name."""
    tiles = []
    for name, pixels in pictures.items():
        tile = np.pad(to_height(pixels, TILE_PX), ((CAPTION_PX, 4), (2, 2), (0, 0)))
        cv2.putText(tile, name, (8, 23), cv2.FONT_HERSHEY_SIMPLEX, 0.7, (255,) * 3, 1, cv2.LINE_AA)
        tiles.append(tile)
    return np.hstack(tiles)


def encode_picture(picture: Image, suffix: str) -> bytes:
    if suffix.lower() not in (".png", ".jpg", ".jpeg"):
        raise Refused(f"A picture's name must end in .png or .jpg, not `{suffix}`.")
    return cv2.imencode(suffix, cv2.cvtColor(picture, cv2.COLOR_RGB2BGR))[1].tobytes()


def write_picture(path: Path, picture: Image) -> None:
    write_atomically(path, encode_picture(picture, path.suffix))
