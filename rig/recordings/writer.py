"""Changes to a recording on disk. After each, and after a kill during any, LeRobot opens it."""

import json
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import filelock
import msgspec
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from rig.errors import Refused
from rig.feature_names import ACTION, IMAGE_PREFIX
from rig.files import move_into_place, sync
from rig.recordings import layout, stats
from rig.recordings.layout import NOTES, SUCCESS, RecordingSpec
from rig.recordings.notes import EpisodeInfo, Verdict, decode_notes
from rig.recordings.stats import Stats

WORK_FOLDER = ".rig"
# LeRobot reads the task text from the pandas index, which lives in this metadata.
_TASK = {"name": "task", "field_name": "task", "pandas_type": "unicode", "numpy_type": "object"}
_TASKS_METADATA = {
    "pandas": json.dumps({"index_columns": ["task"], "columns": [_TASK | {"metadata": None}]})
}


@dataclass(frozen=True, slots=True)
class Video:
    staged: Path
    stats: Stats


@dataclass(frozen=True, slots=True)
class _Placed:
    """Where an episode lies."""

    length: int
    data: Path
    row: Path
    videos: tuple[Path, ...]


class DatasetWriter:
    """Changes a recording, under its lock. Without a `spec` it can only change verdicts."""

    _episodes: list[_Placed]
    _frames: int
    _next_file: int
    _stats: dict[str, Stats]
    _tasks: list[str]

    def __init__(self, root: Path, spec: RecordingSpec | None = None) -> None:
        self.root = root
        self.staging = root / WORK_FOLDER / "staging"
        self._is_new = not (root / layout.INFO_PATH).is_file()
        if self._is_new and spec is None:
            raise Refused(f"{root} is not a recording: it has no {layout.INFO_PATH}.")
        pa.array(
            [0]
        )  # its first call imports pandas, which would hold up the loop at the first save
        self._claim()
        try:
            self._open(spec)
        except (OSError, ValueError, KeyError, TypeError, pa.ArrowException) as error:
            self.close()
            raise Refused(f"{root} cannot be written to: {error!r}.", "See `rig check`.") from None
        except Refused:
            self.close()
            raise

    def __len__(self) -> int:
        return len(self._episodes)

    def append(
        self, columns: Mapping[str, Any], videos: Mapping[str, Video], notes: EpisodeInfo
    ) -> None:
        """Add an episode whose `columns` hold what was measured, a row per frame."""
        length, number, first = len(columns[ACTION]), len(self), self._frames
        tasks = self._tasks if notes.task in self._tasks else [*self._tasks, notes.task]
        frame_index = np.arange(length)
        columns = {
            **columns,
            **_judged(notes, length),
            "rig.fault": [notes.summary.fault or ""] * length,
            "rig.policy": [notes.policy] * length,
            "rig.trial": np.full(length, number if notes.trial is None else notes.trial),
            "timestamp": frame_index / self._info["fps"],
            "frame_index": frame_index,
            "episode_index": np.full(length, number),
            "index": first + frame_index,
            "task_index": np.full(length, tasks.index(notes.task)),
        }
        features = self._info["features"]
        own = {key: video.stats for key, video in videos.items()} | {
            key: stats.of_rows(np.asarray(values, features[key]["dtype"]))
            for key, values in columns.items()
            if features[key]["dtype"] != "string"
        }
        chunk, file = divmod(self._next_file, layout.FILES_PER_CHUNK)
        row: dict[str, Any] = {"episode_index": number, "tasks": [notes.task], "length": length}
        row |= {"dataset_from_index": first, "dataset_to_index": first + length}
        for prefix in ("data", "meta/episodes", *(f"videos/{key}" for key in videos)):
            row |= {f"{prefix}/chunk_index": chunk, f"{prefix}/file_index": file}
        for key in videos:
            row[f"videos/{key}/from_timestamp"] = 0.0
            row[f"videos/{key}/to_timestamp"] = length / self._info["fps"]
        for key, values in own.items():
            row |= _stats_columns(key, values)

        placed = self._place(row)
        table = pa.table({k: _array(columns[k], features[k]) for k in features if k in columns})
        merged = self._merged(own)
        # A file that is not yet counted does no harm in this order, and info.json counts them.
        self._publish(
            dict(zip(placed.videos, (videos[key].staged for key in self._video_keys), strict=True))
            | {
                placed.data: table,
                self.root / layout.TASKS_PATH: _tasks_table(tasks),
                self.root / layout.STATS_PATH: merged,
                placed.row: pa.Table.from_pylist([row]),
                self.root / layout.INFO_PATH: self._counted(number + 1, first + length, tasks),
            }
        )
        self._episodes.append(placed)
        self._frames, self._tasks, self._stats = first + length, tasks, merged
        self._next_file += 1

    def adopt(self, other: Path) -> None:
        """Add the only episode of a recording of the same set-up, which gives up its videos."""
        (row,) = pq.read_table(next(other.glob("meta/episodes/*/*.parquet"))).to_pylist()
        columns = pq.read_table(next(other.glob("data/*/*.parquet"))).to_pydict()
        videos = {
            key: Video(next(other.glob(f"videos/{key}/*/*.mp4")), _stats_of(row)[key])
            for key in self._video_keys
        }
        self.append(columns, videos, decode_notes(columns[NOTES][0], other))

    def judge(self, episode: int, verdict: Verdict) -> None:
        """Add a verdict. The data file holds all that counts, so one rename makes it durable."""
        placed = self._episodes[episode]
        table = pq.read_table(placed.data)
        start = table["episode_index"].to_pylist().index(episode)
        old = decode_notes(table[NOTES][start].as_py(), self.root)
        notes = old.with_verdict(verdict)
        for key, values in _judged(notes, placed.length).items():
            table = _splice(table, key, start, values)
        succeeded = notes.outcome == "success"
        rows = pq.read_table(placed.row)
        at = rows["episode_index"].to_pylist().index(episode)
        for key, value in _stats_columns(SUCCESS, stats.of_flags(succeeded, placed.length)).items():
            rows = _splice(rows, key, at, [value])
        successes = round(self._stats[SUCCESS]["mean"].item() * self._frames)
        successes = max(0, successes + succeeded - (old.outcome == "success"))
        merged = self._stats | {SUCCESS: stats.of_flags(successes, self._frames)}
        self._publish({placed.data: table, placed.row: rows, self.root / layout.STATS_PATH: merged})
        self._stats = merged

    def drop_last(self) -> None:
        """Remove the episode that `append` added last."""
        placed = self._episodes[-1]
        counted = self._counted(len(self) - 1, self._frames - placed.length, self._tasks)
        self._publish({self.root / layout.INFO_PATH: counted})
        for path in (placed.row, placed.data, *placed.videos):
            path.unlink()
        self._scan()
        self._publish({self.root / layout.STATS_PATH: self._stats})

    def close(self) -> None:
        """Release the lock. A recording that was begun here and got no episode is removed."""
        empty = self._is_new and not any(self.root.glob("meta/episodes/*/*.parquet"))
        shutil.rmtree(self.root / WORK_FOLDER, ignore_errors=True)
        self._lock.release()
        if empty:
            for folder in ("data", "meta", "videos"):
                shutil.rmtree(self.root / folder, ignore_errors=True)
            if not self._existed and not any(self.root.iterdir()):
                self.root.rmdir()

    def _claim(self) -> None:
        root = self.root
        self._existed = root.exists()
        try:
            # These mark what a kill left of a first episode.
            ours = (root / WORK_FOLDER).is_dir() or (root / layout.SESSION_PATH).is_file()
            foreign = self._existed and not ours and any(root.iterdir())
            if self._is_new and foreign:
                raise Refused(f"{root} holds other files.", "Give --out a new or empty folder.")
            self.staging.mkdir(parents=True, exist_ok=True)
            self._lock = filelock.FileLock(root / WORK_FOLDER / "lock", thread_local=False)
            self._lock.acquire(blocking=False)
        except filelock.Timeout:
            raise Refused(f"Another rig is writing to {root}.") from None
        except OSError as error:
            raise Refused(f"{root} cannot be written to: {error.strerror}.") from None

    def _open(self, spec: RecordingSpec | None) -> None:
        if self._is_new and spec:
            self._info = layout.new_info(spec)
        else:
            self._info = json.loads((self.root / layout.INFO_PATH).read_bytes())
        if NOTES not in self._info["features"]:
            raise Refused(f"{self.root} was not recorded by rig, which will not change it.")
        self._video_keys = [k for k, f in self._info["features"].items() if f["dtype"] == "video"]
        self._scan()
        if spec:
            self._refuse_other_setup(spec)
        tasks = self.root / layout.TASKS_PATH
        self._tasks = []
        if self._episodes:
            self._tasks = pq.read_table(tasks).drop_columns("task_index")[0].to_pylist()
        # Totals lag after a kill between two renames, and run ahead after LeRobot's own crashes.
        if (self._info["total_episodes"], self._info["total_frames"]) != (len(self), self._frames):
            counted = self._counted(len(self), self._frames, self._tasks)
            self._publish(
                {self.root / layout.STATS_PATH: self._stats, self.root / layout.INFO_PATH: counted}
            )

    def _scan(self) -> None:
        """Count what the recording holds, from its episode files."""
        self._episodes, self._stats = [], {}
        self._frames = self._next_file = 0
        for path in sorted(self.root.glob("meta/episodes/*/*.parquet")):
            for row in pq.read_table(path).to_pylist():
                placed = self._place(row)
                absent = [file for file in (placed.data, *placed.videos) if not file.is_file()]
                if absent or row["episode_index"] != len(self):
                    raise Refused(
                        f"{self.root} is damaged at episode {len(self)}.",
                        "See `rig check`, and record into a new folder.",
                    )
                for column, value in row.items():
                    if column.endswith("/chunk_index"):
                        file = row[column.removesuffix("chunk_index") + "file_index"]
                        used = value * layout.FILES_PER_CHUNK + file
                        self._next_file = max(self._next_file, used + 1)
                self._stats = self._merged(_stats_of(row))
                self._episodes.append(placed)
                self._frames += placed.length

    def _refuse_other_setup(self, spec: RecordingSpec) -> None:
        def traits(info: Mapping[str, Any]) -> dict[str, Any]:
            features = info["features"]
            return {
                "rate": info["fps"],
                "joints": features[ACTION]["names"],
                "cameras": {
                    key.removeprefix(IMAGE_PREFIX): "{1}x{0}".format(*feature["shape"])
                    for key, feature in features.items()
                    if feature["dtype"] == "video"
                },
                "columns": sorted(features),
            }

        theirs, ours = traits(self._info), traits(layout.new_info(spec))
        if self._episodes:
            first = pq.read_table(self._episodes[-1].data, columns=[NOTES])[0][0].as_py()
            notes = decode_notes(first, self.root)
            theirs |= {"bench": notes.bench, "calibration": notes.calibration}
            ours |= {"bench": spec.bench, "calibration": spec.calibration}
        for trait, value in theirs.items():
            if value != ours[trait]:
                values = "" if trait == "calibration" else f": {value} there, {ours[trait]} here"
                raise Refused(
                    f"{self.root} was recorded with another set-up, so nothing can be added to "
                    f"it. It differs in its {trait}{values}.",
                    "Give --out a new folder.",
                )

    def _place(self, row: Mapping[str, Any]) -> _Placed:
        def path(template: str, prefix: str, key: str = "") -> Path:
            chunk, file = row[f"{prefix}/chunk_index"], row[f"{prefix}/file_index"]
            return self.root / template.format(chunk_index=chunk, file_index=file, video_key=key)

        return _Placed(
            row["length"],
            path(layout.DATA_PATH, "data"),
            path(layout.EPISODES_PATH, "meta/episodes"),
            tuple(path(layout.VIDEO_PATH, f"videos/{key}", key) for key in self._video_keys),
        )

    def _merged(self, own: dict[str, Stats]) -> dict[str, Stats]:
        return self._stats | {
            key: stats.merge(self._stats[key], values) if key in self._stats else values
            for key, values in own.items()
        }

    def _counted(self, episodes: int, frames: int, tasks: list[str]) -> dict[str, Any]:
        return self._info | {
            "total_episodes": episodes,
            "total_frames": frames,
            "total_tasks": len(tasks),
            "splits": {"train": f"0:{episodes}"},
        }

    def _publish(self, files: Mapping[Path, Path | pa.Table | Mapping[str, Any]]) -> None:
        """Get everything onto the disk first, so that only renames, in order, remain."""
        drafts = {}
        for number, (path, content) in enumerate(files.items()):
            draft = drafts[path] = self.staging / f"{number}.tmp"
            if isinstance(content, Path):
                move_into_place(content, draft)
            elif isinstance(content, Mapping):
                draft.write_text(json.dumps(content, indent=4, default=np.ndarray.tolist))
            else:
                pq.write_table(content, draft)
            sync(draft)
            path.parent.mkdir(parents=True, exist_ok=True)
        for path, draft in drafts.items():
            move_into_place(draft, path)


def _judged(notes: EpisodeInfo, length: int) -> dict[str, list[Any]]:
    """The columns that a verdict changes."""
    return {
        SUCCESS: [False] * (length - 1) + [notes.outcome == "success"],
        "rig.verdict": [notes.outcome] * length,
        NOTES: [msgspec.json.encode(notes).decode()] + [""] * (length - 1),
    }


def _array(values: Any, feature: Mapping[str, Any]) -> pa.Array:
    if feature["dtype"] == "string":
        return pa.array(values, pa.string())
    flat = pa.array(np.asarray(values, feature["dtype"]).ravel())
    (width,) = feature["shape"]
    return flat if width == 1 else pa.FixedSizeListArray.from_arrays(flat, width)


def _splice(table: pa.Table, key: str, start: int, values: list[Any]) -> pa.Table:
    column = table[key].to_pylist()
    column[start : start + len(values)] = values
    field = table.field(key)
    return table.set_column(table.column_names.index(key), field, pa.array(column).cast(field.type))


def _stats_columns(key: str, values: Stats) -> dict[str, Any]:
    return {f"stats/{key}/{name}": value.tolist() for name, value in values.items()}


def _stats_of(row: Mapping[str, Any]) -> dict[str, Stats]:
    found: dict[str, Stats] = {}
    for column, value in row.items():
        if column.startswith("stats/"):
            _, key, name = column.split("/")
            found.setdefault(key, {})[name] = np.array(value)
    return found


def _tasks_table(tasks: list[str]) -> pa.Table:
    return pa.table({"task_index": range(len(tasks)), "task": tasks}, metadata=_TASKS_METADATA)
