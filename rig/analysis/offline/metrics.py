"""The errors of predicted chunks, as sums that can be pooled and taken apart again."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rig.analysis.offline.columns import Values
from rig.analysis.offline.error_units import ErrorUnits, PartKey
from rig.column_names import Kind


@dataclass(frozen=True, slots=True)
class Errors:
    """One policy's errors on one episode. Each array has sums in row 0, and counts in row 1."""

    by_step: Values  # over the policy's whole horizon
    by_joint: Values  # within the window, as is the next
    by_frame: Values  # or a single column for them all
    squares: float  # their sum, within the window
    by_part: Mapping[PartKey, Values]  # within the window: a sum, a count, and a sum of squares
    joints: tuple[str, ...]
    worst: tuple[float, int]  # the largest mean error of any frame, and that frame

    @property
    def total(self) -> Values:
        return np.asarray(self.by_frame.sum(axis=1))


def measure(
    chunks: NDArray[Any],
    actions: Values,
    frames: Sequence[int],
    window: int,
    units: ErrorUnits,
    keep_frames: bool,
) -> Errors:
    """Sum the errors of `chunks`, (frames, steps, joints), without steps past the episode's end."""
    joints, squares, by_part = units.terms, 0.0, np.zeros((len(units.parts), 3))
    steps = min(chunks.shape[1], len(actions))
    by_step, by_joint = np.zeros((2, chunks.shape[1])), np.zeros((2, len(joints)))
    by_frame, at = np.zeros((2, len(frames))), np.asarray(frames)
    for step in range(steps):
        rows = int(np.searchsorted(at, len(actions) - step))
        if not rows:
            break
        error, parts = units.errors(chunks[:rows, step], actions[at[:rows] + step])
        valid = np.isfinite(error)
        both = np.stack([np.where(valid, error, 0), valid])
        by_step[:, step] = both.sum(axis=(1, 2))
        if step < window:
            by_joint += both.sum(axis=1)
            by_frame[:, :rows] += both.sum(axis=2)
            squares += np.square(both[0]).sum()
            known = [each[np.isfinite(each)] for each in parts]
            by_part += [(each.sum(), each.size, np.square(each).sum()) for each in known]
    means = by_frame[0] / np.maximum(by_frame[1], 1)
    worst = float(means.max()), frames[int(means.argmax())]
    kept = by_frame if keep_frames else by_frame.sum(axis=1, keepdims=True)
    sums = dict(zip(units.parts, by_part, strict=True))
    return Errors(by_step, by_joint, kept, squares, sums, joints, worst)


@dataclass(frozen=True, slots=True)
class PartErrors:
    """One part's errors within the window. A position's is a distance, a rotation's an angle."""

    kind: Kind
    unit: str
    mae: float | None
    median_mae: float | None  # of the episodes' means
    mse: float | None


def part_errors(episodes: Iterable[Errors]) -> dict[str, PartErrors]:
    """Each part's errors. One that has other units in another dataset is named with its unit."""
    sums = defaultdict(list)
    for episode in episodes:
        for key, each in episode.by_part.items():
            sums[key].append(each)
    names, found = Counter(key.name for key in sums), {}
    for key, own in sums.items():
        total, count, squares = np.sum(own, axis=0)
        found[f"{key.name} ({key.unit})" if names[key.name] > 1 else key.name] = PartErrors(
            key.kind, key.unit, ratio(total, count), median_ratio(own), ratio(squares, count)
        )
    return found


def median_ratio(episodes: Iterable[Values]) -> float | None:
    """The median of some episodes' means, each given by its sum and then its count."""
    means = [each[0] / each[1] for each in episodes if each[1]]
    return float(np.median(means)) if means else None


@dataclass(frozen=True)
class Means:
    """Mean absolute errors within a window of steps."""

    chunk_mae: float | None
    first_mae: float | None
    per_joint: dict[str, float | None]
    per_step: list[float | None]  # None where no episode is that long

    def minus(self, other: "Means") -> "Means":
        def gap(a: float | None, b: float | None) -> float | None:
            return None if a is None or b is None else a - b

        return Means(
            gap(self.chunk_mae, other.chunk_mae),
            gap(self.first_mae, other.first_mae),
            {joint: gap(mae, other.per_joint.get(joint)) for joint, mae in self.per_joint.items()},
            list(map(gap, self.per_step, other.per_step)),
        )


class Pool:
    def __init__(self, horizon: int, errors: Iterable[Errors] = ()) -> None:
        self.by_step = np.zeros((2, horizon))
        self._sums, self._counts = Counter[str](), Counter[str]()
        for each in errors:
            self.by_step += each.by_step[:, :horizon]
            self._sums.update(dict(zip(each.joints, each.by_joint[0], strict=True)))
            self._counts.update(dict(zip(each.joints, each.by_joint[1], strict=True)))

    def plus(self, other: "Pool") -> "Pool":
        both = Pool(self.by_step.shape[1])
        for pool in (self, other):
            both.by_step += pool.by_step
            both._sums.update(pool._sums)
            both._counts.update(pool._counts)
        return both

    def mae(self, window: int) -> float | None:
        return ratio(*self.by_step[:, :window].sum(axis=1))

    def means(self, window: int) -> Means:
        per_joint = {
            joint: ratio(total, self._counts[joint]) for joint, total in self._sums.items()
        }
        return Means(
            self.mae(window), self.mae(1), per_joint, list(map(ratio, *self.by_step[:, :window]))
        )


def ratio(total: float, count: float) -> float | None:
    return float(total / count) if count else None
