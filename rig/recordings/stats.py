"""The per-feature statistics that LeRobot's training and editing tools read."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rig.frames import Image

type Stats = dict[str, NDArray[Any]]

QUANTILES = {"q01": 0.01, "q10": 0.10, "q50": 0.50, "q90": 0.90, "q99": 0.99}


def of_rows(rows: NDArray[Any]) -> Stats:
    values = rows.astype(float).reshape(len(rows), -1)
    return {
        "min": values.min(axis=0),
        "max": values.max(axis=0),
        "mean": values.mean(axis=0),
        "std": values.std(axis=0),
        "count": np.array([len(values)]),
    } | dict(zip(QUANTILES, np.quantile(values, list(QUANTILES.values()), axis=0), strict=True))


def histogram(pixels: Image) -> NDArray[Any]:
    """How often each level occurs in each colour, among a sixteenth of a picture's pixels."""
    return np.array([np.bincount(pixels[::4, ::4, at].ravel(), minlength=256) for at in range(3)])


def of_histogram(counts: NDArray[Any], frames: int) -> Stats:
    """A camera's statistics, from how often each level occurs in each colour: (3, 256)."""
    levels = np.arange(256) / 255
    shares = counts / counts.sum(axis=1, keepdims=True)
    mean = shares @ levels
    points = {"min": 1e-12, "max": 1 - 1e-12} | QUANTILES
    stats = {"mean": mean, "std": np.sqrt(np.maximum(shares @ levels**2 - mean**2, 0))} | {
        key: levels[(shares.cumsum(axis=1) >= point).argmax(axis=1)]
        for key, point in points.items()
    }
    return {key: value.reshape(3, 1, 1) for key, value in stats.items()} | {
        "count": np.array([frames])
    }


def of_flags(set_count: int, count: int) -> Stats:
    share = set_count / count
    values = {"min": share == 1, "max": share > 0, "mean": share}
    values |= {"std": (share * (1 - share)) ** 0.5}
    values |= {key: point > 1 - share for key, point in QUANTILES.items()}
    return {key: np.array([float(v)]) for key, v in values.items()} | {"count": np.array([count])}


def merge(*parts: Stats) -> Stats:
    """The statistics of some parts together."""
    return merge_stacked({key: np.array([part[key] for part in parts]) for key in parts[0]})


def merge_stacked(parts: Stats) -> Stats:
    """The same, with a row for each part. Quantiles become their envelope, as in LeRobot."""
    counts = parts["count"].ravel()
    mean = np.average(parts["mean"], 0, counts)
    variance = np.average(parts["std"] ** 2 + (parts["mean"] - mean) ** 2, 0, counts)
    envelope = {
        key: parts[key].min(axis=0) if point <= 0.5 else parts[key].max(axis=0)
        for key, point in ({"min": 0.0, "max": 1.0} | QUANTILES).items()
    }
    return envelope | {"mean": mean, "std": np.sqrt(variance), "count": parts["count"].sum(axis=0)}
