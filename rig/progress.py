"""Shows on standard error how far a long job has come. A job that ends quickly shows nothing.

A terminal gets one line that is redrawn, and erased at the end. A log gets a plain line now and
then. Do not use it while a console owns the terminal, or around a question.
"""

import shutil
import sys
import threading
import time
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Self

QUIET_S = 1.5
REDRAW_S = 0.25
LOG_EVERY_S = 15.0


class Progress:
    """A job that is shown while its `with` block runs, even if that is one blocking call.

    `doing` reads like "Loading the policy". Call `advance` for each of `total` steps, if they are
    known. Of nested jobs, the innermost is shown.
    """

    def __init__(self, doing: str, total: int | None = None) -> None:
        self.doing, self.total, self.done = doing, total, 0
        self.began_s = time.monotonic()

    def advance(self, steps: int = 1) -> None:
        self.done += steps

    def line(self, now_s: float) -> str:
        """Such as "Checking: 12 of 50, about 20 s left"."""
        spent_s = now_s - self.began_s
        if not self.total:
            return f"{self.doing}: {_duration(spent_s)}"
        count = f"{self.doing}: {self.done} of {self.total}"
        if not 0 < self.done < self.total:
            return f"{count}, {_duration(spent_s)}"
        return f"{count}, about {_duration(spent_s * (self.total / self.done - 1))} left"

    def __enter__(self) -> Self:
        self.began_s = time.monotonic()
        _display.add(self)
        return self

    def __exit__(self, *_: object) -> None:
        _display.remove(self)


def tracked[T](items: Collection[T], doing: str) -> Iterator[T]:
    """Yield the items, and show how many of them are done."""
    with Progress(doing, len(items)) as progress:
        for item in items:
            yield item
            progress.advance()


def print_above(text: str) -> None:
    """Print a message on standard error, clear of any line of progress."""
    with _display.lock:
        _display.erase()
        print(text, file=sys.stderr)


def _duration(seconds: float) -> str:
    return f"{max(seconds, 1):.0f} s" if seconds < 120 else f"{seconds / 60:.0f} min"


class _Display:
    """Draws the newest job from a thread that lives as long as there is one."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self._jobs: list[Progress] = []
        self._idle = threading.Event()
        self._drawn = 0  # characters on the terminal's last line

    def add(self, job: Progress) -> None:
        with self.lock:
            if not self._jobs:
                self._idle = idle = threading.Event()
                threading.Thread(
                    target=self._run, args=[idle], name="progress", daemon=True
                ).start()
            self._jobs.append(job)

    def remove(self, job: Progress) -> None:
        with self.lock:
            self._jobs.remove(job)
            if not self._jobs:
                self._idle.set()
                self.erase()

    def erase(self) -> None:
        if self._drawn:
            _write(" " * self._drawn + "\r")
            self._drawn = 0

    def _run(self, idle: threading.Event) -> None:
        wait_s = QUIET_S
        while not idle.wait(wait_s):
            with self.lock:
                if not idle.is_set():
                    wait_s = self._draw(self._jobs[-1].line(time.monotonic()))

    def _draw(self, line: str) -> float:
        """Show a line, and return the seconds until the next."""
        line = "".join(char if char.isprintable() else "?" for char in line)
        if sys.stderr is None or sys.stderr.closed or not sys.stderr.isatty():
            _write(line + "\n")
            return LOG_EVERY_S
        line = line[: shutil.get_terminal_size().columns - 1]
        _write(line.ljust(self._drawn) + "\r")
        self._drawn = len(line)
        return REDRAW_S


def _write(text: str) -> None:
    with suppress(OSError, ValueError):  # a closed standard error must not end the job
        print(text, end="", file=sys.stderr, flush=True)


_display = _Display()
