"""The cameras' pictures as JPEGs for a page."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import cv2

from rig.frames import Image
from rig.image_match import overlay
from rig.pictures import to_height

MAX_HEIGHT_PX, QUALITY = 480, 70


class Pictures:
    """Encodes on one thread, so that no Stop waits behind a picture and many pages cost little."""

    def __init__(self) -> None:
        self._encoder = ThreadPoolExecutor(1, "jpeg")

    async def jpeg(self, pixels: Image, reference: Image | None) -> bytes:
        """The picture, laid over `reference` if there is one."""
        return await asyncio.wrap_future(self._encoder.submit(_encode, pixels, reference))

    def close(self) -> None:
        self._encoder.shutdown()


def _encode(pixels: Image, reference: Image | None) -> bytes:
    if len(pixels) > MAX_HEIGHT_PX:
        pixels = to_height(pixels, MAX_HEIGHT_PX)
    if reference is not None:
        pixels = overlay(reference, pixels)
    bgr = cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", bgr, (cv2.IMWRITE_JPEG_QUALITY, QUALITY))[1].tobytes()
