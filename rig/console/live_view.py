"""Live pictures for the operator: in Rerun, or as an image file."""

import os
import threading
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from rig.console.operator import Status
from rig.errors import Refused
from rig.frames import Frame, Image
from rig.image_match import overlay
from rig.pictures import side_by_side, write_picture


class Viewer:
    """Keeps only the newest frame for its own thread, so a slow viewer costs the loop nothing."""

    period_s = 0.1

    def __init__(self) -> None:
        self._newest: deque[tuple[Frame, Status, tuple[str, ...]]] = deque(maxlen=1)
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="view", daemon=True)
        self._thread.start()

    def show(self, frame: Frame, status: Status, joints: tuple[str, ...]) -> None:
        """With no `joints`, as in a blind session, nothing but pictures is shown."""
        self._newest.append((frame, status, joints))

    def close(self) -> None:
        self._closing.set()
        self._thread.join(timeout=2)

    def _run(self) -> None:
        while not self._closing.wait(self.period_s):
            if self._newest:
                self._draw(*self._newest.pop())

    def _draw(self, frame: Frame, status: Status, joints: tuple[str, ...]) -> None:
        raise NotImplementedError


def _overlays(frame: Frame, status: Status) -> dict[str, Image]:
    references = status.reference or {}
    return {k: overlay(references[k], v.pixels) for k, v in frame.images.items() if k in references}


class OverlayFile(Viewer):
    period_s = 0.5

    def __init__(self, path: Path) -> None:
        self._path = path
        super().__init__()

    def close(self) -> None:
        super().close()
        self._path.unlink(missing_ok=True)

    def _draw(self, frame: Frame, status: Status, joints: tuple[str, ...]) -> None:
        if overlays := _overlays(frame, status):
            with suppress(OSError):  # on Windows, while an image viewer has it open
                write_picture(self._path, side_by_side(overlays))


class RerunView(Viewer):
    def __init__(self, file: Path | None = None) -> None:
        """Opens a viewer, or with `file` writes a recording for one."""
        # The one switch for its analytics that leaves the user's settings alone.
        os.environ["CI"] = "1"
        try:
            import rerun
        except ImportError:
            raise Refused("--view needs Rerun: `uv sync --extra view`.") from None
        self._rerun: Any = rerun
        self._stream = rerun.RecordingStream("rig")
        if file:
            self._stream.save(file)
        else:
            try:
                self._stream.spawn(memory_limit="1GB", hide_welcome_screen=True)
            except RuntimeError as error:
                raise Refused(f"Rerun's viewer does not open: {error}") from None
        super().__init__()

    def _run(self) -> None:
        super()._run()
        self._stream.disconnect()

    def _draw(self, frame: Frame, status: Status, joints: tuple[str, ...]) -> None:
        rerun, log = self._rerun, self._stream.log
        self._stream.set_time("time", duration=frame.time_s)
        pictures = {name: shot.pixels for name, shot in frame.images.items()}
        for name, pixels in (pictures | _overlays(frame, status)).items():
            log(f"cameras/{name}", rerun.Image(pixels))
        for at, joint in enumerate(joints):
            log(["joints", joint, "position"], rerun.Scalars(frame.reading.state[at]))
            log(["joints", joint, "goal"], rerun.Scalars(frame.goal[at]))
        if status.planned is not None and joints:
            # Steps run to the right, and in a picture's coordinates up is negative.
            steps = 5 * np.arange(len(status.planned))
            paths = [np.column_stack([steps, -path]) for path in status.planned.T]
            log("plan", rerun.LineStrips2D(paths, labels=list(joints)))
