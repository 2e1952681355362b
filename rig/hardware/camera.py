"""A named camera whose newest frame is always at hand."""

import threading
from collections import deque
from typing import Protocol

import cv2
import numpy as np

from rig.clock import Clock
from rig.errors import Refused, RigError
from rig.frames import Image, StampedImage

START_TIMEOUT_S = 10.0
RATE_FRAMES = 15
ROTATIONS = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}


class Camera(Protocol):
    def latest(self) -> StampedImage: ...


class Feed(Protocol):
    """Where pictures come from. All three methods are called on the capture thread."""

    def open(self) -> None: ...
    def grab(self) -> Image | None:
        """Wait for the next picture. None after a short wait if there is none."""

    def close(self) -> None: ...


class CaptureThread:
    """Keeps a feed's newest picture. It never pauses, so no old one waits in a driver's buffer."""

    def __init__(
        self, name: str, feed: Feed, clock: Clock, rotation_deg: int = 0, noiseless: bool = False
    ) -> None:
        """A `noiseless` feed may repeat a picture exactly without being frozen."""
        self.name = name
        self.feed, self._clock = feed, clock
        self._rotation = ROTATIONS.get(rotation_deg % 360)
        self._noiseless = noiseless
        self._shot: StampedImage | None = None
        self._error: Exception | None = None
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
        try:
            self.feed.open()
            while not self._closing.is_set():
                if (pixels := self.feed.grab()) is not None:
                    self._publish(pixels)
        except Exception as error:  # once running, the loop sees the frames grow old
            self._error = error
        finally:
            self._started.set()
            self.feed.close()

    def _publish(self, pixels: Image) -> None:
        now_s = changed_s = self._clock.now_s()
        if self._rotation is not None:
            pixels = np.asarray(cv2.rotate(pixels, self._rotation))
        if self._shot is not None and not self._noiseless:
            if pixels.shape != self._shot.pixels.shape:
                return
            if cv2.norm(pixels, self._shot.pixels, cv2.NORM_INF) == 0:
                changed_s = self._shot.changed_s
        self._shot = StampedImage(pixels, now_s, changed_s)
        self._times_s.append(now_s)
        if len(self._times_s) == RATE_FRAMES:
            self._started.set()
