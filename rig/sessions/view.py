"""`--view`: cameras, joints and the planned chunk, live in Rerun."""

import os
import threading
from collections import deque
from pathlib import Path
from typing import Any

import numpy as np

from rig.errors import Refused
from rig.frames import Frame, Image
from rig.sessions.operator import Status

PERIOD_S = 0.1


class RerunView:
    """Keeps only the newest frame for its own thread, so a slow viewer costs the loop nothing."""

    def __init__(self, file: Path | None = None) -> None:
        """Opens a viewer, or with `file` writes a recording for one."""
        os.environ["CI"] = (
            "1"  # the one switch for its analytics that leaves the user's settings alone
        )
        try:
            import rerun
        except ImportError:
            raise Refused("--view needs Rerun: `uv sync --extra view`.") from None
        self._rerun: Any = rerun
        self._stream = rerun.RecordingStream("rig")
        if file:
            self._stream.save(file)
        else:
            self._stream.spawn(memory_limit="1GB", hide_welcome_screen=True)
        self._newest: deque[tuple[Frame, Status, tuple[str, ...]]] = deque(maxlen=1)
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="view", daemon=True)
        self._thread.start()

    def show(self, frame: Frame, status: Status, joints: tuple[str, ...]) -> None:
        self._newest.append((frame, status, joints))

    def close(self) -> None:
        self._closing.set()
        self._thread.join(timeout=2)

    def _run(self) -> None:
        while not self._closing.wait(PERIOD_S):
            if self._newest:
                self._log(*self._newest.pop())
        self._stream.disconnect()

    def _log(self, frame: Frame, status: Status, joints: tuple[str, ...]) -> None:
        rerun, log = self._rerun, self._stream.log
        self._stream.set_time("time", duration=frame.time_s)
        pictures: dict[str, Image] = {name: shot.pixels for name, shot in frame.shots.items()}
        for name, pixels in pictures.items():
            log(f"cameras/{name}", rerun.Image(pixels))
        for at, joint in enumerate(joints):
            log(["joints", joint, "position"], rerun.Scalars(frame.reading.state[at]))
            log(["joints", joint, "goal"], rerun.Scalars(frame.goal[at]))
        if status.planned is not None and joints:
            # Steps run to the right, and in a picture's coordinates up is negative.
            steps = 5 * np.arange(len(status.planned))
            paths = [np.column_stack([steps, -path]) for path in status.planned.T]
            log("plan", rerun.LineStrips2D(paths, labels=list(joints)))
