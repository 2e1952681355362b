"""Pictures from a camera device or a video file."""

import os
import time
from collections.abc import Generator
from pathlib import Path

import av
import cv2
import numpy as np
from av.video.reformatter import VideoReformatter

from rig.clock import Clock, Rate
from rig.errors import Refused
from rig.frames import Image

DEFAULT_SIZE = (640, 480)


class DeviceFeed:
    def __init__(self, source: int | Path, size: tuple[int, int], fps: int) -> None:
        self._source, self._size, self._fps = source, size, fps
        self._capture = cv2.VideoCapture()

    def open(self) -> None:
        source = self._source
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
        if not self._capture.open(source if isinstance(source, int) else str(source)):
            raise self._why_closed()
        # Raw 640x480 takes 147 Mbit/s, and two of those starve each other on one USB bus.
        # Windows forgets the format when the size is set, so it is asked for on both sides.
        mjpg = (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        width, height = self._size
        for setting in (
            mjpg,
            (cv2.CAP_PROP_FRAME_WIDTH, width),
            (cv2.CAP_PROP_FRAME_HEIGHT, height),
            (cv2.CAP_PROP_FPS, self._fps),
            mjpg,
        ):
            self._capture.set(*setting)

    def _why_closed(self) -> Refused:
        source = self._source
        if isinstance(source, int):
            return Refused(
                f"no camera opens at index {source}.",
                "Plug it in, or close the program that has it.",
            )
        if not os.access(source, os.R_OK | os.W_OK):
            return Refused(
                f"you may not open {source}.", "Join the `video` group and log in again."
            )
        return Refused(f"{source} is there but does not open.", "Close any program that has it.")

    def grab(self) -> Image | None:
        delivered, bgr = self._capture.read()
        if not delivered:
            time.sleep(0.01)
            return None
        height, width = bgr.shape[:2]
        if (width, height) != self._size:
            raise Refused(
                f"asked for {self._size[0]}x{self._size[1]} and got {width}x{height}.",
                "Set width and height in bench.toml to a size that it offers.",
            )
        return np.asarray(cv2.cvtColor(bgr, cv2.COLOR_BGR2RGB))

    def close(self) -> None:
        self._capture.release()


class VideoFeed:
    """A file looped at its own rate. PyAV reads it, since OpenCV's wheels cannot decode AV1."""

    def __init__(self, path: Path, width: int | None, height: int | None, clock: Clock) -> None:
        self._path, self._width, self._height, self._clock = path, width, height, clock
        self._pictures = self._play()

    def open(self) -> None:
        pass

    def grab(self) -> Image | None:
        try:
            return next(self._pictures)
        except (av.FFmpegError, IndexError):
            raise Refused(f"{self._path} is not a video that can be played.") from None

    def close(self) -> None:
        self._pictures.close()

    def _play(self) -> Generator[Image, None, None]:
        reformatter = VideoReformatter()
        with av.open(self._path.absolute()) as container:
            stream = container.streams.video[0]
            stream.codec_context.thread_count = 1
            rate = Rate(self._clock, float(stream.average_rate or 30))
            while True:
                picture = None
                for frame in container.decode(stream):
                    picture = reformatter.reformat(frame, *self._size(frame), "rgb24").to_ndarray()
                    rate.wait()
                    yield np.ascontiguousarray(picture, np.uint8)
                if picture is None:
                    raise Refused(f"{self._path} holds no frames.")
                container.seek(0)

    def _size(self, frame: av.VideoFrame) -> tuple[int, int]:
        scale = self._width / frame.width if self._width else (self._height or 0) / frame.height
        size = (round(frame.width * (scale or 1)), round(frame.height * (scale or 1)))
        if self._height not in (None, size[1]):
            raise Refused(
                f"{self._path} is {frame.width}x{frame.height}, which does not scale to "
                f"{self._width}x{self._height}.",
                "Change or remove width and height in bench.toml.",
            )
        return size
