"""Changes to a recording on disk. After each, and after a kill during any, LeRobot opens it."""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import pyarrow as pa

from rig.errors import Refused
from rig.feature_names import ACTION, IMAGE_PREFIX
from rig.recordings import layout, stats
from rig.recordings.folder import Content, RecordingFolder
from rig.recordings.layout import NOTES, SUCCESS, RecordingSpec
from rig.recordings.metadata import read_table, read_tasks
from rig.recordings.notes import EpisodeInfo, Verdict, decode_notes
from rig.recordings.stats import Stats
from rig.recordings.tables import (
    EpisodeSpan,
    frames_table,
    merged_stats,
    numbers_in,
    stats_columns,
    stats_in,
    tasks_table,
)

ROWS_PATH, INFO_PATH, STATS_PATH, TASKS_PATH = map(
    Path, (layout.EPISODES_PATH, layout.INFO_PATH, layout.STATS_PATH, layout.TASKS_PATH)
)


@dataclass(frozen=True, slots=True)
class Video:
    staged: Path  # inside the folder, like every path here
    stats: Stats


@dataclass(frozen=True, slots=True)
class _Placed:
    """Where an episode lies. Its files are text, since making thousands of paths is slow."""

    length: int
    data: str
    videos: tuple[str, ...]


class DatasetWriter:
    """Changes a recording, under its lock. Without a `spec` it can only change verdicts."""

    _episodes: list[_Placed]
    _rows: pa.Table | None  # the list of episodes
    _other_lists: list[Path]  # files that hold parts of it, as format 1 has for each episode
    _frames: int
    _next_file: int
    _stats: dict[str, Stats]
    _tasks: list[str]

    def __init__(self, root: Path, spec: RecordingSpec | None = None) -> None:
        self._is_new = not (root / INFO_PATH).is_file()
        if self._is_new and spec is None:
            raise Refused(f"{root} is not a recording: it has no {layout.INFO_PATH}.")
        pa.array([0])  # its first call imports pandas, which would hold up the first save
        self.folder, self._episodes = RecordingFolder(root), []
        try:
            self._open(spec)
        except (OSError, ValueError, KeyError, TypeError, pa.ArrowException) as error:
            self.close()
            raise Refused(f"{root} cannot be written to: {error!r}.", "See `rig check`.") from None
        except Refused:
            self.close()
            raise

    @property
    def root(self) -> Path:
        return self.folder.root

    def __len__(self) -> int:
        return len(self._episodes)

    def append(
        self, columns: Mapping[str, Any], videos: Mapping[str, Video], notes: EpisodeInfo
    ) -> None:
        """Add an episode whose `columns` hold what was measured, a row per frame."""
        length, number, first = len(columns[ACTION]), len(self), self._frames
        by_frame = notes.tasks(length)
        task_indices = {task: at for at, task in enumerate(self._tasks)}
        for task in by_frame:
            task_indices.setdefault(task, len(task_indices))
        tasks, span = list(task_indices), EpisodeSpan(number, first, length, self._info["fps"])
        columns = {
            **columns,
            **_judged(notes, length),
            "rig.fault": [notes.summary.fault or ""] * length,
            "rig.policy": [notes.policy] * length,
            "rig.trial": np.full(length, number if notes.trial is None else notes.trial),
            **span.index_columns([task_indices[task] for task in by_frame]),
        }
        features = self._info["features"]
        own = {key: video.stats for key, video in videos.items()} | {
            key: stats.of_rows(np.asarray(values, features[key]["dtype"]))
            for key, values in columns.items()
            if features[key]["dtype"] != "string"
        }
        row = span.row(by_frame, self._next_file, dict.fromkeys(videos, (self._next_file, 0)), own)
        placed = self._place(row)
        table = frames_table(columns, features)
        merged, rows = self._merged(own), _joined([self._rows, pa.Table.from_pylist([row])])
        # A file that is not yet counted does no harm in this order, and info.json counts them.
        staged = (self.root / videos[key].staged for key in self._video_keys)
        self._publish(
            dict(zip(map(Path, placed.videos), staged, strict=True))
            | {
                Path(placed.data): table,
                TASKS_PATH: tasks_table(tasks),
                STATS_PATH: merged,
                ROWS_PATH: rows,
                INFO_PATH: self._counted(number + 1, first + length, tasks),
            }
        )
        self._episodes.append(placed)
        self._frames, self._tasks, self._stats = first + length, tasks, merged
        self._rows = rows
        self._next_file += 1

    def adopt(self, other: Path) -> None:
        """Add the only episode of a recording of the same set-up, which gives up its videos."""
        (row,) = read_table(next(other.glob("meta/episodes/*/*.parquet"))).to_pylist()
        columns = read_table(next(other.glob("data/*/*.parquet"))).to_pydict()
        videos = {
            key: Video(
                next(other.glob(f"videos/{key}/*/*.mp4")).relative_to(self.root),
                stats_in(row)[key],
            )
            for key in self._video_keys
        }
        self.append(columns, videos, decode_notes(columns[NOTES][0], other))

    def judge(self, episode: int, verdict: Verdict) -> None:
        """Add a verdict. The data file holds all that counts, so one rename makes it durable."""
        placed = self._episodes[episode]
        table = read_table(self.root / placed.data)
        start = table["episode_index"].to_pylist().index(episode)
        old = decode_notes(table[NOTES][start].as_py(), self.root)
        notes, was_flagged = (
            old.with_verdict(verdict),
            table[SUCCESS][start + placed.length - 1].as_py(),
        )
        for key, values in _judged(notes, placed.length).items():
            table = _splice(table, key, start, values)
        succeeded = notes.outcome == "success"
        rows = self._rows
        for key, value in stats_columns(SUCCESS, stats.of_flags(succeeded, placed.length)).items():
            rows = _splice(rows, key, episode, [value])
        successes = round(self._stats[SUCCESS]["mean"].item() * self._frames)
        successes = max(0, successes + succeeded - was_flagged)
        merged = self._stats | {SUCCESS: stats.of_flags(successes, self._frames)}
        self._publish({Path(placed.data): table, ROWS_PATH: rows, STATS_PATH: merged})
        self._stats, self._rows = merged, rows

    def drop_last(self) -> None:
        """Remove the episode that `append` added last."""
        placed = self._episodes[-1]
        counted = self._counted(len(self) - 1, self._frames - placed.length, self._tasks)
        self._publish({INFO_PATH: counted})
        if len(self) > 1:
            assert self._rows is not None
            self._publish({ROWS_PATH: self._rows.slice(0, len(self) - 1)})
        files = map(Path, (placed.data, *placed.videos))
        self.folder.remove([*[ROWS_PATH] * (len(self) == 1), *files])
        self._scan()
        self._publish({STATS_PATH: self._stats})

    def close(self) -> None:
        """Release the lock. A recording that was begun here and got no episode is removed."""
        self.folder.close(undo=self._is_new and not (self.root / ROWS_PATH).exists())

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
        self._tasks = list(read_tasks(self.root / TASKS_PATH).values()) if self._episodes else []
        # Totals lag after a kill between two renames, and run ahead after LeRobot's own crashes.
        if (self._info["total_episodes"], self._info["total_frames"]) != (len(self), self._frames):
            counted = self._counted(len(self), self._frames, self._tasks)
            self._publish({STATS_PATH: self._stats, INFO_PATH: counted})

    def _scan(self) -> None:
        """Count what the recording holds, from its list of episodes."""
        root, tables = self.root, []
        self._episodes, self._frames, self._next_file = [], 0, 0
        lists = [path.relative_to(root) for path in sorted(root.glob("meta/episodes/*/*.parquet"))]
        for name in lists:
            table = read_table(root / name)
            # After a kill while the lists were being joined, the first one has the others' rows.
            tables.append(table.filter(numbers_in(table["episode_index"]) >= len(self)))
            places = [name for name in table.column_names if not name.startswith("stats/")]
            for row in tables[-1].select(places).to_pylist():
                self._count(row, root)
        self._other_lists = [name for name in lists if name != ROWS_PATH]
        self._rows = rows = _joined(tables) if tables else None
        self._stats = merged_stats(rows) if rows else {}
        for key in ("meta/episodes/chunk_index", "meta/episodes/file_index") if rows else ():
            self._rows = _splice(self._rows, key, 0, [0] * len(self))

    def _count(self, row: Mapping[str, Any], root: Path) -> None:
        placed = self._place(row)
        present = all(os.path.isfile(f"{root}/{file}") for file in (placed.data, *placed.videos))
        if not present or row["episode_index"] != len(self):
            raise Refused(
                f"{root} is damaged at episode {len(self)}.",
                "See `rig check`, and record into a new folder.",
            )
        for prefix in ("data", *(f"videos/{key}" for key in self._video_keys)):
            used = (
                row[f"{prefix}/chunk_index"] * layout.FILES_PER_CHUNK + row[f"{prefix}/file_index"]
            )
            self._next_file = max(self._next_file, used + 1)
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
            last = read_table(self.root / self._episodes[-1].data)
            notes = decode_notes(last[NOTES][0].as_py(), self.root)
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
        def path(template: str, prefix: str, key: str = "") -> str:
            chunk, file = row[f"{prefix}/chunk_index"], row[f"{prefix}/file_index"]
            return template.format(chunk_index=chunk, file_index=file, video_key=key)

        return _Placed(
            row["length"],
            path(layout.DATA_PATH, "data"),
            tuple(path(layout.VIDEO_PATH, f"videos/{key}", key) for key in self._video_keys),
        )

    def _merged(self, own: dict[str, Stats]) -> dict[str, Stats]:
        return self._stats | {
            key: stats.merge(self._stats[key], values) if key in self._stats else values
            for key, values in own.items()
        }

    def _counted(self, episodes: int, frames: int, tasks: list[str]) -> dict[str, Any]:
        return self._info | layout.totals(episodes, frames, len(tasks))

    def _publish(self, files: Mapping[Path, Content]) -> None:
        self.folder.publish(files)
        if ROWS_PATH in files:
            self.folder.remove(reversed(self._other_lists))
            self._other_lists = []


def _joined(tables: Sequence[pa.Table | None]) -> pa.Table:
    present = [table.replace_schema_metadata() for table in tables if table is not None]
    return pa.concat_tables(present, promote_options="permissive").combine_chunks()


def _judged(notes: EpisodeInfo, length: int) -> dict[str, list[Any]]:
    """The columns that a verdict changes."""
    return {
        SUCCESS: [False] * (length - 1) + [notes.outcome == "success"],
        "rig.verdict": [notes.outcome] * length,
        NOTES: [msgspec.json.encode(notes).decode()] + [""] * (length - 1),
    }


def _splice(table: pa.Table, key: str, start: int, values: list[Any]) -> pa.Table:
    column = table[key].to_pylist()
    column[start : start + len(values)] = values
    field = table.field(key)
    return table.set_column(table.column_names.index(key), field, pa.array(column).cast(field.type))
