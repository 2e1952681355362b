"""Consoles that only show pictures: Rerun's viewer, and an image file."""

import os
import threading
from abc import abstractmethod
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np

from rig.console.operator import Operator, Screen
from rig.errors import Refused
from rig.extras import missing_extra
from rig.frames import Image
from rig.image_match import overlay
from rig.pictures import side_by_side, write_picture


class LiveView(Operator):
    """Draws only the newest screen, on a thread of its own, so that it costs the loop nothing."""

    wants_images = True

    def __init__(self, period_s: float) -> None:
        self._period_s = period_s
        self._newest: deque[Screen] = deque(maxlen=1)
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="view", daemon=True)
        self._thread.start()

    def show(self, screen: Screen) -> None:
        self._newest.append(screen)

    def close(self) -> None:
        self._closing.set()
        self._thread.join(timeout=2)

    def _run(self) -> None:
        while not self._closing.wait(self._period_s):
            if self._newest:
                self._draw(self._newest.pop())

    @abstractmethod
    def _draw(self, screen: Screen) -> None: ...


def _overlays(screen: Screen) -> dict[str, Image]:
    """Each camera's picture, laid over the scene that is to be put back."""
    references = screen.prompt.reference
    return {
        name: overlay(references[name], image.pixels)
        for name, image in screen.images.items()
        if name in references
    }


class OverlayFile(LiveView):
    """Keeps rewriting one picture with the overlays, and removes it at the end."""

    def __init__(self, path: Path) -> None:
        self._path = path
        super().__init__(period_s=0.5)

    def close(self) -> None:
        super().close()
        self._path.unlink(missing_ok=True)

    def _draw(self, screen: Screen) -> None:
        if overlays := _overlays(screen):
            with suppress(OSError):  # on Windows, while an image viewer has it open
                write_picture(self._path, side_by_side(overlays))


class RerunView(LiveView):
    """Opens Rerun's viewer or, given a `file`, writes a recording for one."""

    def __init__(self, file: Path | None = None) -> None:
        # The one switch for its analytics that leaves the user's settings alone. The viewer
        # inherits it, and a policy's process, which is started later, must not.
        with _environment_variable("CI", "1"):
            try:
                import rerun
            except ImportError:
                raise missing_extra("--view needs Rerun.", "view") from None
            self._rerun: Any = rerun
            self._stream = rerun.RecordingStream("rig")
            if file:
                self._stream.save(file)
            else:
                try:
                    self._stream.spawn(memory_limit="1GB", hide_welcome_screen=True)
                except RuntimeError as error:
                    raise Refused(f"Rerun's viewer does not open: {error}") from None
        super().__init__(period_s=0.1)

    def _run(self) -> None:
        super()._run()
        self._stream.disconnect()

    def _draw(self, screen: Screen) -> None:
        rerun, log = self._rerun, self._stream.log
        self._stream.set_time("time", duration=screen.time_s)
        pictures = {name: image.pixels for name, image in screen.images.items()}
        for name, pixels in (pictures | _overlays(screen)).items():
            log(f"cameras/{name}", rerun.Image(pixels))
        if screen.telemetry is None:
            return
        frame, joints = screen.telemetry.frame, screen.telemetry.limits.layout.names
        for at, joint in enumerate(joints):
            log(["joints", joint, "position"], rerun.Scalars(frame.reading.state[at]))
            log(["joints", joint, "goal"], rerun.Scalars(frame.goal[at]))
        if frame.planned is not None:
            # Steps run to the right, and in a picture's coordinates up is negative.
            steps = 5 * np.arange(len(frame.planned))
            paths = [np.column_stack([steps, -path]) for path in frame.planned.T]
            log("plan", rerun.LineStrips2D(paths, labels=list(joints)))


@contextmanager
def _environment_variable(name: str, value: str) -> Iterator[None]:
    before, os.environ[name] = os.environ.get(name), value
    try:
        yield
    finally:
        if before is None:
            del os.environ[name]
        else:
            os.environ[name] = before
