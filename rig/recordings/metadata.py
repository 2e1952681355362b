"""The metadata of a LeRobot dataset, v2.0, v2.1 or v3.0, as one list of episodes."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import pyarrow as pa
import pyarrow.parquet as pq

from rig.errors import Refused
from rig.files import read_small
from rig.recordings.layout import INFO_PATH

MAX_EPISODES = 1_000_000
MAX_LIST_BYTES = 256 << 20

type _Count = Annotated[int, msgspec.Meta(ge=0, le=10**10)]
_FIELD = re.compile(r"\{(\w+)(?::0?(\d)d)?\}")


class Feature(msgspec.Struct, frozen=True):
    dtype: str
    shape: tuple[Annotated[int, msgspec.Meta(ge=0, le=100_000)], ...]
    names: Any = None
    info: Any = None

    @property
    def is_depth(self) -> bool:
        """Whether its pictures hold distances: it is flagged so, or its images have one channel."""
        info = self.info if isinstance(self.info, dict) else {}
        flagged = info.get("is_depth_map") or info.get("video.is_depth_map")
        return bool(flagged) or (self.dtype == "image" and 1 in self.shape)


class Info(msgspec.Struct, frozen=True):
    codebase_version: Literal["v2.0", "v2.1", "v3.0"]
    fps: Annotated[float, msgspec.Meta(ge=0.1, le=10_000)]
    features: dict[str, Feature]
    data_path: str
    video_path: str | None = None
    robot_type: Any = None
    total_episodes: _Count = 0
    total_frames: _Count = 0
    chunks_size: Annotated[int, msgspec.Meta(ge=1)] = 1000


class _Row(msgspec.Struct, frozen=True):
    episode_index: _Count
    length: _Count
    tasks: list[str] | str = ""


@dataclass(frozen=True, slots=True)
class Clip:
    file: str
    start_s: float  # a v3.0 file may hold several episodes end to end
    end_s: float | None


@dataclass(frozen=True, slots=True)
class EpisodeEntry:
    index: int
    length: int
    task: str
    data_file: str
    clips: Mapping[str, Clip]  # by feature key
    changes_task: bool  # `task` is then only one of its tasks


def read_info(root: Path) -> Info:
    text = read_small(root / INFO_PATH).decode("utf-8-sig")
    return msgspec.json.decode(text, type=Info)


def read_episodes(root: Path, info: Info) -> list[EpisodeEntry]:
    videos = [key for key, feature in info.features.items() if feature.dtype == "video"]
    template = info.video_path or ""
    entries = []
    is_v3 = info.codebase_version == "v3.0"
    for raw in _rows_v3(root) if is_v3 else _json_lines(root / "meta/episodes.jsonl"):
        row = msgspec.convert(raw, _Row)
        clips = {
            key: Clip(
                _fill(template, _place(raw, row, info, f"videos/{key}") | {"video_key": key}),
                float(raw.get(f"videos/{key}/from_timestamp", 0)),
                raw.get(f"videos/{key}/to_timestamp"),
            )
            for key in videos
        }
        task = row.tasks if isinstance(row.tasks, str) else next(iter(row.tasks), "")
        data_file = _fill(info.data_path, _place(raw, row, info, "data"))
        several = not isinstance(row.tasks, str) and len(row.tasks) > 1
        entries.append(EpisodeEntry(row.episode_index, row.length, task, data_file, clips, several))
        if len(entries) > MAX_EPISODES:
            raise Refused(f"{root} lists over {MAX_EPISODES:,} episodes, which is rig's limit.")
    return entries


def read_table(path: Path) -> pa.Table:
    """A whole Parquet file. `pq.read_table` would import much more of pyarrow, and pandas."""
    with pq.ParquetFile(path) as file:
        return file.read()


def read_tasks(path: Path) -> dict[int, str]:
    """The tasks by their index, from tasks.jsonl or tasks.parquet."""
    if path.suffix == ".jsonl":
        return {row["task_index"]: row["task"] for row in _json_lines(path)}
    table = read_table(path)
    texts = table.drop_columns("task_index")[0]  # pandas' index, under whatever name
    return dict(zip(table["task_index"].to_pylist(), texts.to_pylist(), strict=True))


def _place(raw: Mapping[str, Any], row: _Row, info: Info, prefix: str) -> dict[str, Any]:
    """What the path templates of any version may ask for."""
    chunk = row.episode_index // info.chunks_size
    is_v3 = info.codebase_version == "v3.0"
    return {
        "chunk_index": raw.get(f"{prefix}/chunk_index", None if is_v3 else chunk),
        "file_index": raw.get(f"{prefix}/file_index"),
        "episode_index": row.episode_index,
        "episode_chunk": chunk,
    }


def _json_lines(path: Path) -> Iterator[Any]:
    if path.stat().st_size > MAX_LIST_BYTES:
        raise Refused(f"{path} is over 256 MiB, which is rig's limit.")
    yield from msgspec.json.Decoder().decode_lines(path.read_text("utf-8-sig"))


def _rows_v3(root: Path) -> Iterator[Any]:
    for path in sorted(root.glob("meta/episodes/*/*.parquet")):
        with pq.ParquetFile(path, pre_buffer=False) as file:
            columns = [name for name in file.schema_arrow.names if not name.startswith("stats/")]
            for batch in file.iter_batches(columns=columns, use_threads=False):
                yield from batch.to_pylist()


def _fill(template: str, values: Mapping[str, Any]) -> str:
    """Fill a path template in. With `str.format`, a stranger's could ask for gigabytes."""
    path, *fields = _pieces(template)
    for name, digits, following in zip(fields[::3], fields[1::3], fields[2::3], strict=True):
        if values.get(name) is None:
            raise ValueError(f"the path {template} needs {name}, which an episode lacks")
        path += str(values[name]).zfill(int(digits or 0)) + following
    return path


@lru_cache(maxsize=8)
def _pieces(template: str) -> tuple[str, ...]:
    return tuple(_FIELD.split(template))
