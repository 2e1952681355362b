"""A named camera whose newest frame is always at hand."""

import sys
import threading
from collections import deque
from typing import Protocol

import cv2
import numpy as np

from rig.clock import Clock
from rig.errors import Refused, RigError
from rig.frames import Image, StampedImage

START_TIMEOUT_S = 30.0 if sys.platform == "win32" else 10.0  # there, each setting can take 4 s
# A feed with no picture for this long is opened again. The loop has called it a fault by then, so
# no episode goes on with a camera that may be another one.
REOPEN_AFTER_S = 1.25
REOPEN_EVERY_S = 0.3
RATE_FRAMES = 15
ROTATIONS = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}


def rotated(pixels: Image, clockwise_deg: int) -> Image:
    turn = ROTATIONS.get(clockwise_deg % 360)
    return pixels if turn is None else np.asarray(cv2.rotate(pixels, turn))


class Camera(Protocol):
    def latest(self) -> StampedImage: ...


class Feed(Protocol):
    """Where pictures come from. All three methods are called on the capture thread."""

    def open(self) -> None:
        """Start, or start again after `close`."""

    def grab(self) -> Image | None:
        """Wait for the next picture. None after a short wait if there is none."""

    def close(self) -> None: ...


class CaptureThread:
    """Keeps a feed's newest picture. It never pauses, so no old one waits in a driver's buffer.

    A feed that fails after its first picture is opened again until it works.
    """

    def __init__(
        self, name: str, feed: Feed, clock: Clock, rotation_deg: int = 0, noiseless: bool = False
    ) -> None:
        """A `noiseless` feed may repeat a picture exactly without being frozen."""
        self.name = name
        self.feed, self._clock = feed, clock
        self._rotation_deg = rotation_deg
        self._noiseless = noiseless
        self._shot: StampedImage | None = None
        self._error: Exception | None = None
        self._reopenings = 0
        self._times_s: deque[float] = deque(maxlen=RATE_FRAMES)
        self._started, self._closing = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._capture, name=f"camera {name}", daemon=True)
        self._thread.start()

    def wait_ready(self) -> None:
        """Return once enough frames have come to tell the rate."""
        self._started.wait(START_TIMEOUT_S)
        if isinstance(self._error, RigError):
            raise self._error.as_refusal(f"Camera {self.name}:")
        if self._error is not None:
            raise Refused(f"Camera {self.name}: {self._error}", "Plug it in again.")
        if len(self._times_s) < 2:
            raise Refused(f"Camera {self.name} opened but gives no frames.", "Plug it in again.")

    def latest(self) -> StampedImage:
        assert self._shot is not None, "wait_ready comes first"
        return self._shot

    def rate_hz(self) -> float:
        """The rate of recent pictures, from their median interval."""
        return 1 / max(float(np.median(np.diff(list(self._times_s)))), 1e-6)

    def close(self) -> None:
        self._closing.set()
        self._thread.join(timeout=2)  # a hung driver must not keep rig from exiting

    def _capture(self) -> None:
        while not self._closing.is_set():
            try:
                self.feed.open()
                self._deliver()
            except Exception as error:  # once running, the loop sees the frames grow old
                if not self._started.is_set():
                    self._error = error
                    self._started.set()
                    return
            finally:
                self.feed.close()
            last_s = self._shot.taken_s if self._shot else -np.inf
            self._closing.wait(max(REOPEN_EVERY_S, last_s + REOPEN_AFTER_S - self._clock.now_s()))
            self._reopenings += 1

    def _deliver(self) -> None:
        """Publish pictures until the thread closes, or they have stopped coming."""
        heard_s = self._clock.now_s() + START_TIMEOUT_S - REOPEN_AFTER_S
        while not self._closing.is_set() and self._clock.now_s() - heard_s < REOPEN_AFTER_S:
            if (pixels := self.feed.grab()) is not None:
                self._publish(pixels)
                heard_s = self._clock.now_s()

    def _publish(self, pixels: Image) -> None:
        now_s = changed_s = self._clock.now_s()
        pixels = rotated(pixels, self._rotation_deg)
        if self._shot is not None and not self._noiseless:
            if pixels.shape != self._shot.pixels.shape:
                return
            if cv2.norm(pixels, self._shot.pixels, cv2.NORM_INF) == 0:
                changed_s = self._shot.changed_s
        self._shot = StampedImage(pixels, now_s, changed_s, self._reopenings)
        self._times_s.append(now_s)
        if len(self._times_s) == RATE_FRAMES:
            self._started.set()
