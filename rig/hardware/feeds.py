"""Pictures from a camera device, a video file or a network stream."""

import os
import sys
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
STREAM_SCHEMES = ("http", "https", "rtsp", "rtsps")
STREAM_TIMEOUTS_S = (5.0, 2.0)  # to open, and to read
# Hold no frame back, and start without studying the stream for seconds.
_LIVE = {"rtsp_transport": "tcp", "flags": "low_delay", "analyzeduration": "200000"}


class DeviceFeed:
    """A webcam. Unless it is `strict`, it gives whatever size it finds nearest to `size`."""

    def __init__(self, source: int | Path, size: tuple[int, int], fps: int, strict: bool) -> None:
        self._source, self._size, self._fps, self._strict = source, size, fps, strict
        self._capture = cv2.VideoCapture()
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
        if sys.platform == "darwin":  # only the main thread can bring up the permission prompt
            self._open_device()
            self.close()

    def open(self) -> None:
        if not self._open_device():
            raise self._why_closed()
        width, height = self._size
        settings = {
            # Raw 640x480 takes 147 Mbit/s, and two of those starve each other on one USB bus.
            cv2.CAP_PROP_FOURCC: cv2.VideoWriter.fourcc(*"MJPG"),
            cv2.CAP_PROP_FRAME_WIDTH: width,
            cv2.CAP_PROP_FRAME_HEIGHT: height,
            cv2.CAP_PROP_FPS: self._fps,
        }
        if sys.platform != "linux":  # where it is ignored, or names OpenCV's own output
            del settings[cv2.CAP_PROP_FOURCC]
        for key, value in settings.items():
            # On Windows each change starts the stream afresh, which can take seconds.
            if sys.platform == "linux" or round(self._capture.get(key)) != value:
                self._capture.set(key, value)

    def grab(self) -> Image | None:
        try:
            delivered, bgr = self._capture.read()
        except cv2.error:  # an empty MJPG buffer
            delivered = False
        if not delivered:
            time.sleep(0.01)
            return None
        height, width = bgr.shape[:2]
        if self._strict and (width, height) != self._size:
            raise Refused(
                f"asked for {self._size[0]}x{self._size[1]} and got {width}x{height}.",
                f"Set width = {width} and height = {height} in bench.toml, or another size that "
                "it offers.",
            )
        return np.asarray(cv2.cvtColor(bgr, cv2.COLOR_BGR2RGB))

    def close(self) -> None:
        self._capture.release()

    def _open_device(self) -> bool:
        # Left to choose on Linux, OpenCV may take FFmpeg, which ignores every setting.
        back_end = cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY
        source = self._source
        return self._capture.open(source if isinstance(source, int) else str(source), back_end)

    def _why_closed(self) -> Refused:
        source = self._source
        if isinstance(source, int):
            remedy = "Plug it in, or close the program that has it."
            if sys.platform == "darwin":
                remedy += (
                    " If macOS asks for permission, give it and try again; if it has asked before, "
                    "allow your terminal under Privacy & Security, Camera."
                )
            return Refused(f"no camera opens at index {source}.", remedy)
        if not os.access(source, os.R_OK | os.W_OK):
            return Refused(
                f"you may not open {source}.", "Join the `video` group and log in again."
            )
        return Refused(f"{source} is there but does not open.", "Close any program that has it.")


class VideoFeed:
    """A live stream, or a video looped at its own rate. OpenCV's wheels cannot decode AV1."""

    def __init__(
        self, source: Path | str, width: int | None, height: int | None, clock: Clock
    ) -> None:
        """A `source` that is text is a URL. It may hold a password, so no message shows it."""
        self._source, self._width, self._height, self._clock = source, width, height, clock
        self.is_stream = isinstance(source, str)
        self._name = "its stream" if self.is_stream else str(source)
        self._pictures = self._play()

    def open(self) -> None:
        self._pictures = self._play()

    def grab(self) -> Image | None:
        try:
            return next(self._pictures)
        except (av.FFmpegError, IndexError) as error:
            if not self.is_stream:
                raise Refused(f"{self._name} is not a video that can be played.") from None
            reason = "it holds no video" if isinstance(error, IndexError) else error.strerror
            raise Refused(
                f"its stream cannot be played: {reason}.",
                "Check the address, any password, and the network.",
            ) from None

    def close(self) -> None:
        self._pictures.close()

    def _play(self) -> Generator[Image, None, None]:
        reformatter, source, rate = VideoReformatter(), self._source, None
        while True:
            with (
                av.open(source, options=_LIVE, timeout=STREAM_TIMEOUTS_S)
                if isinstance(source, str)
                else av.open(source.absolute())
            ) as container:
                stream, picture = container.streams.video[0], None
                stream.codec_context.thread_count = 1
                if container.duration or not self.is_stream:  # a live stream sets its own pace
                    rate = rate or Rate(self._clock, float(stream.average_rate or 30))
                for frame in container.decode(stream):
                    picture = reformatter.reformat(frame, *self._size(frame), "rgb24").to_ndarray()
                    if rate:
                        rate.wait()
                    yield np.ascontiguousarray(picture, np.uint8)
            if picture is None or rate is None:
                raise Refused(f"{self._name} holds no more frames.")

    def _size(self, frame: av.VideoFrame) -> tuple[int, int]:
        scale = self._width / frame.width if self._width else (self._height or 0) / frame.height
        size = (round(frame.width * (scale or 1)), round(frame.height * (scale or 1)))
        if self._height not in (None, size[1]):
            raise Refused(
                f"{self._name} is {frame.width}x{frame.height}, which does not scale to "
                f"{self._width}x{self._height}.",
                "Change or remove width and height in bench.toml.",
            )
        return size
