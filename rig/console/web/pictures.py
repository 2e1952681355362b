"""The cameras' pictures as JPEGs for a page."""

from collections.abc import Mapping
from typing import Annotated

import cv2
import msgspec

from rig.console.operator import Screen
from rig.frames import Image
from rig.image_match import overlay
from rig.pictures import to_height

MAX_HEIGHT_PX, QUALITY = 480, 70


class PictureRequest(msgspec.Struct, frozen=True):
    """How a page shows one camera."""

    width_px: Annotated[int, msgspec.Meta(ge=0, le=100_000)]
    overlay: bool  # with the scene that is to be put back, if there is one


def encode_pictures(screen: Screen, requests: Mapping[str, PictureRequest]) -> dict[str, bytes]:
    """Each camera that is asked for, no larger than the page shows it."""
    return {
        name: _encode(image.pixels, screen.prompt.reference.get(name), requests[name])
        for name, image in screen.images.items()
        if name in requests
    }


def _encode(pixels: Image, reference: Image | None, request: PictureRequest) -> bytes:
    # It is only ever halved, which is much cheaper than scaling by another factor.
    while len(pixels) > MAX_HEIGHT_PX or pixels.shape[1] >= 1.5 * max(request.width_px, 100):
        pixels = to_height(pixels, max(1, len(pixels) // 2))
    if request.overlay and reference is not None:
        pixels = overlay(reference, pixels)
    bgr = cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", bgr, (cv2.IMWRITE_JPEG_QUALITY, QUALITY))[1].tobytes()
