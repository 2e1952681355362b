"""The one monotonic clock, passed to everything that needs the time."""

import gc
import math
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol


class Clock(Protocol):
    def now_s(self) -> float: ...
    def sleep_until(self, deadline_s: float) -> None: ...


class RealClock:
    """The time that passes at the bench, also while the computer is suspended."""

    def now_s(self) -> float:
        if sys.platform == "win32":
            return time.perf_counter()
        return time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))

    def sleep_until(self, deadline_s: float) -> None:
        if (left_s := deadline_s - self.now_s()) > 0:
            time.sleep(left_s)


class SteppedClock:
    """Time that passes only while someone sleeps, so work of any length takes none."""

    def __init__(self) -> None:
        self._now_s = 0.0

    def now_s(self) -> float:
        return self._now_s

    def sleep_until(self, deadline_s: float) -> None:
        self._now_s = max(self._now_s, deadline_s)


@contextmanager
def short_collections(clock: Clock) -> Iterator[None]:
    """Have the garbage collector pass over every object that exists already, if time is real.

    A full collection stops all threads: for a tick or two, and far longer beside torch.
    """
    if not isinstance(clock, RealClock):
        yield
        return
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()


class Rate:
    """Paces a loop on a fixed grid of beats, so that error does not build up."""

    def __init__(self, clock: Clock, rate_hz: float) -> None:
        self._clock = clock
        self._rate_hz = rate_hz
        self._start_s = clock.now_s()
        self._beat = -1

    def wait(self) -> None:
        """Sleep until the next beat.

        A beat missed by over half a period is skipped: running beats back to back would move
        the arm faster than planned.
        """
        beats = (self._clock.now_s() - self._start_s) * self._rate_hz
        self._beat = max(self._beat + 1, math.ceil(beats - 0.5))
        self._clock.sleep_until(self._start_s + self._beat / self._rate_hz)
