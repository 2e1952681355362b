"""Writes the rows, videos and metadata that a plan describes."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from rig.export.plan import Plan
from rig.export.videos import PackedClip, VideoPacker
from rig.progress import tracked
from rig.recordings import layout, stats
from rig.recordings.tables import EpisodeSpan, file_indices, frames_table, tasks_table


def write_dataset(plan: Plan, root: Path, scratch: Path) -> dict[str, int]:
    """Write the dataset into `root`. Returns how many frames each camera had to encode again."""
    features, tasks = plan.info["features"], dict[str, int]()
    spans, frames_so_far = [], 0
    texts, tables, columns = [], [], defaultdict(list)
    for number, stretch in enumerate(plan.stretches):  # before any video, which takes the time
        own: dict[str, Any] = plan.vectors.rows(stretch)
        frames = stretch.frames
        by_frame = stretch.source.dataset.tasks(stretch.episode)[frames.start : frames.stop]
        spans.append(EpisodeSpan(number, frames_so_far, len(frames), plan.info["fps"]))
        own |= spans[-1].index_columns([tasks.setdefault(task, len(tasks)) for task in by_frame])
        texts.append(list(dict.fromkeys(by_frame)))
        tables.append(frames_table(own, features))
        for key, values in own.items():
            columns[key].append(values.astype(features[key]["dtype"], copy=False))
        frames_so_far += len(frames)
    data_files, rows, pictures = _write_rows(root, tables), [], defaultdict(list)

    with ExitStack() as stack:
        packers = {
            name: stack.enter_context(closing(VideoPacker(root, scratch, name, video)))
            for name, video in plan.videos.items()
        }
        packed = {each.key: _on_a_thread(each, plan, stack) for each in packers.values()}
        for span in tracked(spans, "Writing the episodes"):
            at, clips = span.number, {key: next(each) for key, each in packed.items()}
            own = {key: stats.of_rows(parts[at]) for key, parts in columns.items()}
            for key, clip in clips.items():
                own[key] = clip.stats
                pictures[key].append(clip.stats)
            places = {key: (clip.file, clip.first_frame) for key, clip in clips.items()}
            rows.append(span.row(texts[at], data_files[at], places, own))

    overall = {key: stats.of_rows(np.concatenate(parts)) for key, parts in columns.items()}
    overall |= {key: stats.merge(*parts) for key, parts in pictures.items()}
    pq.write_table(pa.Table.from_pylist(rows), _new_file(root / layout.EPISODES_PATH))
    pq.write_table(tasks_table(list(tasks)), root / layout.TASKS_PATH)
    _write_json(root / layout.STATS_PATH, overall)
    totals = layout.totals(len(spans), frames_so_far, len(tasks))
    _write_json(root / layout.INFO_PATH, {**plan.info, **totals})
    return {name: packer.encoded_frames for name, packer in packers.items()}


def _on_a_thread(packer: VideoPacker, plan: Plan, stack: ExitStack) -> Iterator[PackedClip]:
    """Pack each stretch in turn. When the `stack` ends, those that are left are given up."""
    thread = ThreadPoolExecutor(1, "camera")
    stack.callback(thread.shutdown, cancel_futures=True)
    return thread.map(packer.add, plan.stretches)


def _write_rows(root: Path, tables: Sequence[pa.Table]) -> list[int]:
    """Write each episode as a row group, and return the number of each one's file."""
    files: list[list[pa.Table]] = []
    size_bytes = 0
    for table in tables:
        size_bytes += table.nbytes
        if not files or size_bytes > layout.DATA_FILE_MB * 2**20:
            files.append([])
            size_bytes = table.nbytes
        files[-1].append(table)
    for number, own in enumerate(files):
        path = _new_file(root / layout.DATA_PATH.format(**file_indices(number)))
        with pq.ParquetWriter(path, own[0].schema) as writer:
            for table in own:
                writer.write_table(table)
    return [number for number, own in enumerate(files) for _ in own]


def _new_file(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def _write_json(path: Path, content: Mapping[str, Any]) -> None:
    path.write_text(json.dumps(content, indent=4, default=np.ndarray.tolist))
