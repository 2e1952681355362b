"""Recording as the loop sees it: calls return at once, and the disk's work follows in order."""

import errno
import itertools
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

from rig.errors import Fault
from rig.feature_names import ACTION, IMAGE_PREFIX, STATE
from rig.files import write_atomically
from rig.frames import Frame
from rig.recordings import layout
from rig.recordings.layout import RecordingSpec
from rig.recordings.notes import EpisodeInfo, Verdict
from rig.recordings.video import VideoWriter
from rig.recordings.writer import DatasetWriter, Video

RESERVE_BYTES = 32 << 20  # stop while there is still room to save the open episode
PATIENT_BATCH_FRAMES = 15


class Recorder:
    """Records episodes without making the loop wait.

    A `patient` one, as in lockstep, does wait for its encoders, and never faults because they are
    behind.
    """

    def __init__(self, root: Path, spec: RecordingSpec, patient: bool = False) -> None:
        self._spec, self._patient = spec, patient
        self._writer = DatasetWriter(root, spec)
        self.episodes = len(self._writer)  # including those still being saved
        self._saver = ThreadPoolExecutor(1, "save")
        self._fault: Fault | None = None
        self._broken = False
        self._takes, self._start_s = itertools.count(), 0.0
        self._columns: dict[str, list[Any]] = defaultdict(list)
        self._videos: dict[str, VideoWriter] = {}
        self._check_space()
        if self._fault:
            self._writer.close()
            raise self._fault.as_refusal()

    @property
    def root(self) -> Path:
        """The recording's folder, wherever it has been moved to."""
        return self._writer.root

    def add(self, frame: Frame, intervention: bool = False) -> None:
        """Add a frame to the open episode, opening one if need be."""
        columns = self._columns
        if not columns:
            self._start_s, take = frame.time_s, next(self._takes)
            self._videos = {
                name: VideoWriter(
                    self._writer.folder.staging / f"{take}-{name}.mp4",
                    size,
                    self._spec.fps,
                    batch_frames=PATIENT_BATCH_FRAMES if self._patient else 1,
                )
                for name, size in self._spec.cameras.items()
            }
        row = {
            ACTION: frame.goal,
            STATE: frame.reading.state,
            "rig.wanted": np.clip(np.nan_to_num(frame.wanted), -1e6, 1e6),
            "rig.load": frame.reading.load_percent,
            "rig.temperature": frame.reading.temperature_c,
            "rig.voltage": frame.reading.supply_v,
            "rig.time_ns": round((frame.time_s - self._start_s) * 1e9),
            "rig.events": " ".join(map(str, frame.events)),
            layout.INTERVENTION: intervention,
        }
        for name, video in self._videos.items():
            shot = frame.images[name]
            row[layout.age_column(name)] = max(0.0, frame.time_s - shot.taken_s) * 1000
            video.add(shot.pixels)
        for key, value in row.items():
            columns[key].append(value)
        if len(columns[ACTION]) % self._spec.fps == 0:
            self._later(self._check_space)

    def leave_out(self, pause_s: float) -> None:
        """Stop the open episode's time for a pause in which the arm held."""
        self._start_s += pause_s

    def check(self) -> None:
        """Raise if the next frame could not be kept."""
        for name, video in self._videos.items():
            if video.error:
                raise self._explain(video.error)
            if video.backed_up and not self._patient:
                raise Fault(
                    "recorder",
                    f"Encoding camera {name} has fallen seconds behind.",
                    "Close other programs, or lower the cameras' size.",
                )
        if self._fault:
            raise self._fault

    def finish(self, notes: EpisodeInfo) -> int:
        """Save the open episode, which must have a frame, and return its number."""
        columns, videos = self._take()

        def save() -> None:
            for video in videos.values():
                video.close()
            for video in videos.values():
                if video.error:
                    raise video.error
            staging = self._writer.folder.staging.relative_to(self.root)
            staged = {
                IMAGE_PREFIX + name: Video(staging / video.path.name, video.stats())
                for name, video in videos.items()
            }
            self._writer.append(columns, staged, notes)

        self._later(save)
        if self._patient:  # or else a fast simulation would pile up unsaved episodes
            self.saved().result()
        self.episodes += 1
        return self.episodes - 1

    def discard(self) -> None:
        """Forget the open episode."""
        _, videos = self._take()

        def remove() -> None:
            for video in videos.values():
                video.close()
                video.path.unlink(missing_ok=True)

        self._saver.submit(remove)

    def judge(self, episode: int, verdict: Verdict) -> None:
        self._later(lambda: self._writer.judge(episode, verdict))

    def adopt(self, files: Mapping[str, bytes]) -> int:
        """Add the episode of a recording made elsewhere, and return its number."""

        def save() -> None:
            with tempfile.TemporaryDirectory(dir=self._writer.folder.staging) as folder:
                for name, data in files.items():
                    write_atomically(Path(folder, name), data)
                self._writer.adopt(self._writer.folder.staging / Path(folder).name)

        self._later(save)
        self.episodes += 1
        return self.episodes - 1

    def drop_last(self) -> None:
        self.episodes -= 1
        self._later(self._writer.drop_last)

    def saved(self) -> Future[bool]:
        """A future of whether all that was handed over so far has reached the disk."""
        return self._saver.submit(lambda: not self._broken)

    def when_saved(self, announce: Callable[[], None]) -> None:
        """Call `announce` on the saving thread once all so far is on the disk, if it gets there."""
        self._later(announce)

    def close(self) -> Fault | None:
        """Wait for the disk. Returns a fault if something could not be saved."""
        self.discard()
        self._saver.shutdown()
        self.episodes = len(self._writer)
        self._writer.close()
        return self._fault if self._broken else None

    def _take(self) -> tuple[dict[str, list[Any]], dict[str, VideoWriter]]:
        taken = self._columns, self._videos
        self._columns, self._videos = defaultdict(list), {}
        return taken

    def _later(self, job: Callable[[], None]) -> None:
        def guarded() -> None:
            try:
                # After one failure, later jobs would name episodes by the wrong numbers.
                if not self._broken:
                    job()
            except Exception as error:
                self._broken, self._fault = True, self._explain(error)

        self._saver.submit(guarded)

    def _check_space(self) -> None:
        if shutil.disk_usage(self.root).free < RESERVE_BYTES:
            self._fault = Fault(
                "recorder", f"The disk that holds {self.root} is all but full.", "Free some space."
            )

    def _explain(self, error: Exception) -> Fault:
        full = getattr(error, "errno", None) == errno.ENOSPC
        cause = "the disk is full. Free some space" if full else str(error) or repr(error)
        return Fault(
            "recorder",
            f"An episode could not be saved to {self.root}: {cause}. Earlier ones are safe.",
        )
