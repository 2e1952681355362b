"""The Parquet tables of a LeRobot v3.0 dataset, as recordings and exports both write them."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from rig.recordings.layout import FILES_PER_CHUNK
from rig.recordings.stats import Stats, merge_stacked

# LeRobot reads the task text from the pandas index, which lives in this metadata.
_TASK = {"name": "task", "field_name": "task", "pandas_type": "unicode", "numpy_type": "object"}
_TASKS_METADATA = {
    "pandas": json.dumps({"index_columns": ["task"], "columns": [_TASK | {"metadata": None}]})
}


@dataclass(frozen=True, slots=True)
class EpisodeSpan:
    """An episode's number, and its frames among all of the dataset's."""

    number: int
    first_frame: int
    length: int
    fps: int

    def index_columns(self, task_indices: Sequence[int]) -> dict[str, NDArray[Any]]:
        """The five columns by which LeRobot finds a frame."""
        frame_index = np.arange(self.length)
        return {
            "timestamp": frame_index / self.fps,
            "frame_index": frame_index,
            "episode_index": np.full(self.length, self.number),
            "index": self.first_frame + frame_index,
            "task_index": np.array(task_indices),
        }

    def row(
        self,
        tasks: Sequence[str],
        data_file: int,
        videos: Mapping[str, tuple[int, int]],
        stats: Mapping[str, Stats],
    ) -> dict[str, Any]:
        """Its row in the list of episodes. `videos` has each key's file, and its first frame there.

        All episodes are listed in one file. LeRobot's merge_datasets goes wrong with more.
        """
        row: dict[str, Any] = {
            "episode_index": self.number,
            "tasks": list(dict.fromkeys(tasks)),
            "length": self.length,
            "dataset_from_index": self.first_frame,
            "dataset_to_index": self.first_frame + self.length,
        }
        files = {"meta/episodes": 0, "data": data_file}
        for prefix, file in (files | {f"videos/{k}": v[0] for k, v in videos.items()}).items():
            row |= {f"{prefix}/{name}": index for name, index in file_indices(file).items()}
        for key, (_, first) in videos.items():
            row[f"videos/{key}/from_timestamp"] = first / self.fps
            row[f"videos/{key}/to_timestamp"] = (first + self.length) / self.fps
        for key, values in stats.items():
            row |= stats_columns(key, values)
        return row


def file_indices(number: int) -> dict[str, int]:
    """What the path templates call the file with this number."""
    return {"chunk_index": number // FILES_PER_CHUNK, "file_index": number % FILES_PER_CHUNK}


def frames_table(columns: Mapping[str, Any], features: Mapping[str, Any]) -> pa.Table:
    """The columns in the order and the types of their features."""
    return pa.table({k: _array(columns[k], features[k]) for k in features if k in columns})


def stats_columns(key: str, values: Stats) -> dict[str, Any]:
    return {f"stats/{key}/{name}": value.tolist() for name, value in values.items()}


def stats_in(row: Mapping[str, Any]) -> dict[str, Stats]:
    """The statistics in an episode's row, by feature."""
    found: dict[str, Stats] = {}
    for column, value in row.items():
        if column.startswith("stats/"):
            _, key, name = column.split("/")
            found.setdefault(key, {})[name] = np.array(value)
    return found


def merged_stats(rows: pa.Table) -> dict[str, Stats]:
    """The statistics of all the episodes in a list together, by feature."""
    parts: dict[str, Stats] = {}
    for column in rows.column_names if len(rows) else ():
        if column.startswith("stats/"):
            _, key, name = column.split("/")
            shape = np.shape(rows[column][0].as_py())
            parts.setdefault(key, {})[name] = numbers_in(rows[column]).reshape(len(rows), *shape)
    return {key: merge_stacked(stacked) for key, stacked in parts.items()}


def numbers_in(column: pa.ChunkedArray) -> NDArray[Any]:
    """A column's numbers end to end, out of any lists. The array may be read-only."""
    values = column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()
    while pa.types.is_nested(values.type) and not pa.types.is_struct(values.type):
        values = values.flatten()
    is_number = pa.types.is_floating(values.type) or pa.types.is_integer(values.type)
    if is_number and not values.null_count:
        return np.from_dlpack(values)  # `to_numpy` would import pandas, which is slow
    return np.asarray(values.to_numpy(zero_copy_only=False))


def tasks_table(tasks: list[str]) -> pa.Table:
    return pa.table({"task_index": range(len(tasks)), "task": tasks}, metadata=_TASKS_METADATA)


def _array(values: Any, feature: Mapping[str, Any]) -> pa.Array:
    if feature["dtype"] == "string":
        return pa.array(values, pa.string())
    flat = pa.array(np.asarray(values, feature["dtype"]).ravel())
    (width,) = feature["shape"]
    return flat if width == 1 else pa.FixedSizeListArray.from_arrays(flat, width)
