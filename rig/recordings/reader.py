"""Anyone's LeRobot dataset, read in place and never changed."""

import copy
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import av
import cv2
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from av.video.reformatter import VideoReformatter
from numpy.typing import NDArray

from rig.columns import Columns, pair
from rig.errors import Refused
from rig.feature_names import camera_name
from rig.frames import Image
from rig.recordings.layout import NOTES, TASKS_PATH
from rig.recordings.metadata import EpisodeEntry, Feature, read_episodes, read_info, read_tasks
from rig.recordings.notes import EpisodeInfo, decode_notes
from rig.recordings.store import Store
from rig.recordings.vectors import read_columns, vector_keys

MAX_FILE_ROWS = 20_000_000
SEEK_BEYOND_FRAMES = 20  # nearer frames are reached sooner by decoding on
MAX_B_FRAMES = 16  # in a row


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
            path = self.store.file(episode.data_file)
            table, owners = _read(path, path.stat().st_mtime_ns, names)
            start, end = np.searchsorted(owners, [episode.index, episode.index + 1])
            return table.slice(start, end - start)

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
            return decode_notes(self.columns(episode, NOTES)[NOTES][0].as_py(), self.name)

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
        key = self.camera_keys[camera]
        with self.reading(f"camera {camera} in episode {episode.index}"):
            if path := self.video_file(episode, camera):
                path.stat()
                yield from _decode(path, episode.clips[key].start_s, self.fps, frames)
                return
            stored = self.columns(episode, key)[key]
            for frame in frames:
                data = np.frombuffer(stored[frame]["bytes"].as_py(), np.uint8)
                if camera in self.depth_cameras:
                    yield _shaded(np.asarray(cv2.imdecode(data, cv2.IMREAD_UNCHANGED), float))
                else:
                    yield np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR_RGB), np.uint8)

    def video_frames(self, episode: EpisodeEntry, camera: str) -> int:
        """How many frames the episode's clip holds, counted without decoding."""
        clip = episode.clips[self.camera_keys[camera]]
        with self.reading(f"camera {camera} in episode {episode.index}"):
            path = self.store.file(clip.file)
            times_s = _frame_times(path, path.stat().st_mtime_ns) + 0.5 / self.fps
            return int(np.sum((times_s > clip.start_s) & (times_s < (clip.end_s or np.inf))))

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
        except (
            OSError, ValueError, TypeError, LookupError, ArithmeticError, RecursionError,
            pa.ArrowException, av.FFmpegError,
        ) as error:  # fmt: skip
            raise Refused(f"In {self.name}, {what} cannot be read: {error}") from None


@lru_cache(maxsize=8)  # a v3.0 file holds many episodes, each read for a few sets of columns
def _read(path: Path, modified_ns: int, names: tuple[str, ...]) -> tuple[pa.Table, NDArray[Any]]:
    """The rows in order of their episodes, and each one's episode."""
    columns = ["episode_index", *names]
    with pq.ParquetFile(path) as file:
        if file.metadata.num_rows > MAX_FILE_ROWS:
            raise ValueError(f"it has over {MAX_FILE_ROWS:,} rows, which is rig's limit")
        if absent := [name for name in columns if name not in file.schema_arrow.names]:
            raise ValueError(f"it has no column {absent[0]}")
        table = file.read(columns, use_threads=False)
    # `to_numpy` would import pandas, which takes longer than listing 200 recordings.
    column = table["episode_index"].combine_chunks()
    owners = np.from_dlpack(column.flatten() if pa.types.is_nested(column.type) else column)
    if (np.diff(owners) < 0).any():
        return table.sort_by("episode_index"), np.sort(owners)
    return table, owners


def _matrix(column: Any) -> NDArray[np.float64]:
    if not len(column):
        raise ValueError("it has no rows for an episode")
    flat = pc.list_flatten(column) if pa.types.is_nested(column.type) else column
    return np.asarray(flat.to_numpy(), np.float64).reshape(len(column), -1)


def _shaded(depth: NDArray[Any]) -> Image:
    """Distances as a grey picture, in which the farthest is white."""
    known = np.nan_to_num(np.atleast_3d(depth)[..., :1], posinf=0).clip(0)
    return np.repeat(255 * known / (known.max() or 1), 3, axis=2).astype(np.uint8)


def _size(feature: Feature) -> tuple[int, int]:
    shape = feature.shape
    height, width = shape[1:] if shape[0] in (1, 3) else shape[:2]
    return width, height


def open_video(path: Path) -> Any:
    # Naming the format keeps a file from being a playlist that reaches other files or hosts.
    return av.open(path.absolute(), format="mp4")


@lru_cache(maxsize=8)
def _frame_times(path: Path, modified_ns: int) -> NDArray[np.float64]:
    with open_video(path) as container:
        packets = container.demux(container.streams.video[0])
        return np.array([float(p.pts * p.time_base) for p in packets if p.pts is not None])


def _decode(path: Path, start_s: float, fps: float, frames: Sequence[int]) -> Iterator[Image]:
    reformatter = VideoReformatter()
    with open_video(path) as container:
        stream = container.streams.video[0]
        # Threads decode ahead, which is wasted on frames that are each reached by seeking.
        sparse = len(frames) > 1 and np.diff(frames).min() > SEEK_BEYOND_FRAMES
        stream.thread_type = "SLICE" if sparse else "AUTO"
        decoded, at = container.decode(stream), None
        for frame in frames:
            # In an open group of pictures, the frames just before a key frame need the one before.
            for back in (0, MAX_B_FRAMES):
                if back or at is None or frame - at > SEEK_BEYOND_FRAMES:
                    time_s = max(0, start_s + (frame - back + 0.25) / fps)
                    container.seek(int(time_s / stream.time_base), stream=stream)
                    decoded = container.decode(stream)
                for picture in decoded:
                    if (at := round((picture.time - start_s) * fps)) >= frame:
                        break
                if at == frame:
                    break
            else:
                raise ValueError(f"its video has no frame {frame}")
            yield np.ascontiguousarray(
                reformatter.reformat(picture, format="rgb24").to_ndarray(), np.uint8
            )
