"""A camera's statistics over a stretch, without decoding all of it."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pyarrow.parquet as pq

from rig.export.selection import Stretch
from rig.export.sources import Source
from rig.recordings import stats
from rig.recordings.tables import stats_in

SAMPLES = 6  # pictures of a stretch
_NAMES = {"min", "max", "mean", "std", "count", *stats.QUANTILES}


def picture_stats(stretch: Stretch, camera: str, key_frames: Sequence[int]) -> stats.Stats:
    """Those that rig stored for a whole episode, or else those of pictures from all over it."""
    source, episode, frames = stretch.source, stretch.episode, stretch.frames
    if len(frames) == episode.length and (stored := _stored(source, camera).get(episode.index)):
        return stored
    keys = [frame for frame in key_frames if frame in frames]  # which decode the fastest
    among = keys if len(keys) >= SAMPLES else frames
    picked = sorted({among[(2 * n + 1) * len(among) // (2 * SAMPLES)] for n in range(SAMPLES)})
    counts = [stats.histogram(each) for each in source.dataset.pictures(episode, camera, picked)]
    return stats.of_histogram(np.sum(counts, axis=0), len(frames))


@lru_cache(maxsize=64)
def _stored(source: Source, camera: str) -> dict[int, stats.Stats]:
    """By episode. Other writers' are not used: they may be absent, partial or out of date."""
    dataset, found = source.dataset, dict[int, stats.Stats]()
    if not (dataset.is_ours or source.is_export):
        return {}
    key = dataset.camera_keys[camera]
    columns = ["episode_index", *(f"stats/{key}/{name}" for name in sorted(_NAMES))]
    with dataset.reading("its list of episodes"):
        for path in dataset.store.root.glob("meta/episodes/*/*.parquet"):
            with pq.ParquetFile(path) as file:
                if {*columns} <= {*file.schema_arrow.names}:
                    rows = file.read(columns).to_pylist()
                    found |= {row["episode_index"]: stats_in(row)[key] for row in rows}
    return {number: own for number, own in found.items() if own["mean"].shape == (3, 1, 1)}
