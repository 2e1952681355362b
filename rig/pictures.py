"""Still pictures: scaled, laid out and saved."""

import io
from collections.abc import Mapping
from pathlib import Path

import cv2
import numpy as np
import PIL.Image
import PIL.ImageOps

from rig.errors import Refused
from rig.files import write_atomically
from rig.frames import Image

TILE_PX, CAPTION_PX = 360, 32
MAX_SIDE_PX = 4096


def fit(pixels: Image, size: tuple[int, int]) -> Image:
    if pixels.shape[1::-1] == size:
        return pixels
    method = cv2.INTER_AREA if pixels.shape[1] > size[0] else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(pixels, size, interpolation=method))


def cover(pixels: Image, size: tuple[int, int]) -> Image:
    """Scale a picture until it covers a size, and cut what stands out equally from both sides."""
    height, width = pixels.shape[:2]
    scale = min(width / size[0], height / size[1])
    left, top = round((width - size[0] * scale) / 2), round((height - size[1] * scale) / 2)
    return fit(pixels[top : height - top, left : width - left], size)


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


def decode_picture(contents: bytes, origin: str, longest_px: int = MAX_SIDE_PX) -> Image:
    """A picture file's pixels, upright and at most `longest_px` a side. `origin` names the file."""
    try:
        with PIL.Image.open(io.BytesIO(contents)) as picture:
            picture.thumbnail((longest_px, longest_px))
            return np.array(PIL.ImageOps.exif_transpose(picture).convert("RGB"))
    except (OSError, ValueError, SyntaxError, PIL.Image.DecompressionBombError):
        raise Refused(f"{origin} is not a picture.", "Save it as a PNG or a JPEG.") from None


def encode_picture(picture: Image, suffix: str) -> bytes:
    if suffix.lower() not in (".png", ".jpg", ".jpeg"):
        raise Refused(f"A picture's name must end in .png or .jpg, not `{suffix}`.")
    return cv2.imencode(suffix, cv2.cvtColor(picture, cv2.COLOR_RGB2BGR))[1].tobytes()


def write_picture(path: Path, picture: Image) -> None:
    write_atomically(path, encode_picture(picture, path.suffix))
