"""The difference between two policies' errors, and whether it is more than chance."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rig.analysis import statistics
from rig.analysis.offline.datasets import EvalDataset, EvalFrames
from rig.analysis.offline.metrics import Errors, ratio
from rig.analysis.offline.result import PairDifference, Resample

MIN_CLUSTERS = 10
ROUNDING_SHARE = (
    1e-4  # of the error: a smaller difference comes from float32, not from the policies
)


@dataclass(frozen=True, slots=True)
class Row:
    """Every policy's errors on one episode."""

    source: EvalDataset
    pick: EvalFrames
    errors: Mapping[str, Errors]
    trained: frozenset[str]  # the policies that are known to have seen it


def by_dataset(rows: Sequence[Row]) -> dict[str, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row.source.name].append(row)
    return groups


def difference(
    a: str, b: str, rows: Sequence[Row], resample: Resample, seed: int
) -> PairDifference:
    """A's error less b's, judged as if it were the only pair."""

    def gaps(row: Row) -> NDArray[Any]:
        ours, theirs = row.errors[a].by_frame, row.errors[b].by_frame
        return np.stack([ours[0] - theirs[0], ours[1]])

    if resample == "datasets":
        groups = by_dataset(rows).values()
        clusters = np.hstack([sum(map(gaps, group), np.zeros((2, 1))) for group in groups])
    else:
        clusters = np.hstack([gaps(row) for row in rows])
    sums, counts = clusters[:, clusters[1] > 0]
    low, high = statistics.bootstrap(sums, counts, seed) if len(sums) else (0, 0)
    is_rounding = abs(sums.sum()) <= ROUNDING_SHARE * sum(row.errors[a].total[0] for row in rows)
    p_mean = 1.0 if is_rounding or len(sums) < MIN_CLUSTERS else statistics.mean_p(sums)
    decided = p_mean <= statistics.ALPHA and (high < 0 or low > 0)
    by_episode = np.array([gaps(row)[0].sum() for row in rows])
    wins, losses = int(np.sum(by_episode < 0)), int(np.sum(by_episode > 0))
    return PairDifference(
        a=a,
        b=b,
        split="pooled",
        delta=ratio(sums.sum(), counts.sum()),
        ci95=(low, high),
        verdict=("better" if high < 0 else "worse") if decided else "undecided",
        clusters=len(sums),
        wins=wins,
        losses=losses,
        p=float(statistics.sign_p(wins, losses)),
        p_holm=p_mean,
    )


def corrected(pairs: Sequence[PairDifference]) -> list[PairDifference]:
    """The pairs after Holm's correction for their number, within each split."""
    result = list(pairs)
    for split in {pair.split for pair in pairs}:
        places = [at for at, pair in enumerate(pairs) if pair.split == split]
        for at, p_holm in zip(
            places, statistics.holm([pairs[at].p_holm for at in places]), strict=True
        ):
            verdict = pairs[at].verdict if p_holm <= statistics.ALPHA else "undecided"
            result[at] = replace(pairs[at], p_holm=p_holm, verdict=verdict)
    return result
