"""Anyone's LeRobot dataset, read in place and never changed."""

import copy
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from rig.columns import Columns, pair
from rig.errors import Refused
from rig.feature_names import camera_name
from rig.frames import Image
from rig.recordings.layout import NOTES, TASKS_PATH
from rig.recordings.metadata import EpisodeEntry, Feature, read_episodes, read_info, read_tasks
from rig.recordings.notes import EpisodeInfo, decode_notes
from rig.recordings.store import Store
from rig.recordings.tables import numbers_in
from rig.recordings.vectors import read_columns, vector_keys

MAX_FILE_ROWS = 20_000_000
REMEMBERED_NOTES = 10_000


@dataclass(frozen=True, slots=True)
class Motion:
    """An episode's states and actions, a row for each frame, in the dataset's own units."""

    state: NDArray[np.float64]  # paired with the action's columns, and NaN where it has no pair
    action: NDArray[np.float64]
    full_state: NDArray[np.float64]  # as it is stored


class Dataset:
    def __init__(self, spec: str | Path) -> None:
        """Open the dataset in a folder, or under a Hub id."""
        self.name = str(spec)
        self.store = Store(self.name)
        with self.reading("its metadata"):
            self.info = read_info(self.store.root)
            self.episodes = read_episodes(self.store.root, self.info)
            features = self.info.features
            self.vector_keys = vector_keys(self.name, features)
            self._set_columns(*read_columns(self.store.root, features, self.vector_keys))
            self.camera_keys = {
                camera_name(key): key
                for key, feature in features.items()
                if feature.dtype in ("video", "image")
            }
            self.cameras = {name: _size(features[key]) for name, key in self.camera_keys.items()}
        self.depth_cameras = {name for name, k in self.camera_keys.items() if features[k].is_depth}
        self._by_index = {episode.index: episode for episode in self.episodes}
        self.fps = self.info.fps
        self.is_ours = NOTES in features

    def select(self, indices: Sequence[int] | None) -> list[EpisodeEntry]:
        if indices is None:
            return self.episodes
        for index in indices:
            if index not in self._by_index:
                held = f"{len(self.episodes)}, from 0" if self.episodes else "none at all"
                raise Refused(f"{self.name} has no episode {index}. It has {held}.")
        return [self._by_index[index] for index in indices]

    def columns(self, episode: EpisodeEntry, *names: str) -> pa.Table:
        with self.reading(episode.data_file):
            return _rows(self._version(episode), episode.index, names)

    def numbers(self, episode: EpisodeEntry, name: str) -> NDArray[np.float64]:
        """A column of one number a frame."""
        return self.vectors(episode, name)[:, 0]

    def vectors(self, episode: EpisodeEntry, name: str) -> NDArray[np.float64]:
        """A column of some numbers a frame."""
        column = self.columns(episode, name)[name]
        with self.reading(episode.data_file):
            return _matrix(column)

    def motion(self, episode: EpisodeEntry) -> Motion:
        table = self.columns(episode, *self.vector_keys)
        with self.reading(episode.data_file):
            state, action = (_matrix(table[key]) for key in self.vector_keys)
        declared = len(self.state_columns), len(self.action_columns)
        if (state.shape[1], action.shape[1]) != declared:
            raise Refused(
                f"Episode {episode.index} of {self.name} has {state.shape[1]} values in its state "
                f"and {action.shape[1]} in its action, and info.json declares {declared[0]} and "
                f"{declared[1]}."
            )
        paired = np.full_like(action, np.nan)
        for at, place in enumerate(self.pairing.places):
            if place is not None:
                paired[:, at] = state[:, place]
        return Motion(paired, action, state)

    def tasks(self, episode: EpisodeEntry) -> list[str]:
        """The task of each frame."""
        if not episode.changes_task:
            return [episode.task] * len(self.columns(episode, *self.vector_keys))
        name = TASKS_PATH if self.info.codebase_version == "v3.0" else "meta/tasks.jsonl"
        with self.reading(name):
            texts = read_tasks(self.store.file(name))
            return [texts[int(index)] for index in self.numbers(episode, "task_index")]

    def notes(self, episode: EpisodeEntry) -> EpisodeInfo:
        if not self.is_ours:
            raise Refused(f"{self.name} was not recorded by rig, so it holds no verdicts.")
        with self.reading(episode.data_file):
            return decode_notes(_notes_text(self._version(episode), episode.index), self.name)

    def video_file(self, episode: EpisodeEntry, camera: str) -> Path | None:
        """The path of an episode's video, or None where the pictures are stored with the rows."""
        clip = episode.clips.get(self.camera_keys[camera])
        return self.store.file(clip.file) if clip else None

    def picture_stamp(self, episode: EpisodeEntry, camera: str) -> object:
        """A value that changes when the pictures may have, or None if they are gone."""
        clip = episode.clips.get(self.camera_keys[camera])
        stamp = self.store.stamp(clip.file if clip else episode.data_file)
        return stamp and (camera, clip and clip.start_s, stamp)

    def for_reading_elsewhere(self) -> "Dataset":
        """A light copy, which reads the episodes it is given but lists none."""
        light = copy.copy(self)
        light.episodes, light._by_index = [], {}
        return light

    def with_names(self, state: Sequence[str], action: Sequence[str]) -> "Dataset":
        """A copy in which a vector without names has these, if they are as many as its values."""
        named = copy.copy(self)
        named._set_columns(
            *(
                Columns.of(names) if len(names) == len(own) and not own.named else own
                for own, names in ((self.state_columns, state), (self.action_columns, action))
            )
        )
        return named

    def pictures(
        self, episode: EpisodeEntry, camera: str, frames: Sequence[int]
    ) -> Iterator[Image]:
        """The pictures of `frames`, which must ascend."""
        from rig.recordings.decoding import stored_picture, video_pictures

        key = self.camera_keys[camera]
        with self.reading(f"camera {camera} in episode {episode.index}"):
            if path := self.video_file(episode, camera):
                path.stat()
                yield from video_pictures(path, episode.clips[key].start_s, self.fps, frames)
                return
            stored = self.columns(episode, key)[key]
            for frame in frames:
                yield stored_picture(stored[frame]["bytes"].as_py(), camera in self.depth_cameras)

    def video_frames(self, episode: EpisodeEntry, camera: str) -> int:
        """How many frames the episode's clip holds, counted without decoding."""
        from rig.recordings.decoding import frame_times

        clip = episode.clips[self.camera_keys[camera]]
        with self.reading(f"camera {camera} in episode {episode.index}"):
            path = self.store.file(clip.file)
            times_s = frame_times(path, path.stat().st_mtime_ns) + 0.5 / self.fps
            return int(np.sum((times_s > clip.start_s) & (times_s < (clip.end_s or np.inf))))

    def _version(self, episode: EpisodeEntry) -> "_Version":
        status = os.stat(path := self.store.location(episode.data_file))
        return _Version(path, status.st_ino, status.st_size, status.st_mtime_ns)

    def _set_columns(self, state: Columns, action: Columns) -> None:
        self.state_columns, self.action_columns, self.pairing = state, action, pair(state, action)
        self.joints, self.raw_joints = action.names, action.raw_names

    @contextmanager
    def reading(self, what: str) -> Iterator[None]:
        """Turn whatever goes wrong while `what` is read into a refusal that names it."""
        try:
            yield
        except FileNotFoundError as error:
            raise Refused(f"{self.name} lacks {what}: there is no {error.filename}.") from None
        except _reading_errors() as error:
            raise Refused(f"In {self.name}, {what} cannot be read: {error}") from None


def _reading_errors() -> tuple[type[Exception], ...]:
    from av import FFmpegError  # slow to import, and needed only once something is wrong

    plain = OSError, ValueError, TypeError, LookupError, ArithmeticError, RecursionError
    return *plain, pa.ArrowException, FFmpegError


class _Version(NamedTuple):
    """A file as it is now. What was read of it holds until any of these changes."""

    path: str
    inode: int
    size_bytes: int
    modified_ns: int


@lru_cache(maxsize=REMEMBERED_NOTES)  # every page of `rig web` needs those of all episodes
def _notes_text(file: _Version, episode: int) -> str:
    text: str = _rows(file, episode, (NOTES,))[NOTES][0].as_py()
    return text


def _rows(file: _Version, episode: int, names: tuple[str, ...]) -> pa.Table:
    table, owners = _read(file, names)
    start, end = owners.searchsorted(episode), owners.searchsorted(episode + 1)
    return table.slice(start, end - start)


@lru_cache(maxsize=8)  # a v3.0 file holds many episodes, each read for a few sets of columns
def _read(version: _Version, names: tuple[str, ...]) -> tuple[pa.Table, NDArray[Any]]:
    """The rows in order of their episodes, and each one's episode."""
    columns = ["episode_index", *names]
    with pa.OSFile(version.path) as source:
        file = pq.ParquetFile(source, pre_buffer=False)
        if file.metadata.num_rows > MAX_FILE_ROWS:
            raise ValueError(f"it has over {MAX_FILE_ROWS:,} rows, which is rig's limit")
        table = file.read(columns, use_threads=False)
    if table.num_columns < len({*columns}):
        absent = next(name for name in columns if name not in table.column_names)
        raise ValueError(f"it has no column {absent}")
    owners = numbers_in(table["episode_index"])
    if (owners[1:] < owners[:-1]).any():
        return table.sort_by("episode_index"), np.sort(owners)
    return table, owners


def _matrix(column: Any) -> NDArray[np.float64]:
    if not len(column):
        raise ValueError("it has no rows for an episode")
    return np.array(numbers_in(column), np.float64).reshape(len(column), -1)


def _size(feature: Feature) -> tuple[int, int]:
    shape = feature.shape
    height, width = shape[1:] if shape[0] in (1, 3) else shape[:2]
    return width, height
