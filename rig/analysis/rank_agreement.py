"""How well two lists of success rates agree, and how well chance lets them agree at best."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

DRAWS = 4000
MIN_FOR_PEARSON = 3  # two points always lie on a line


@dataclass(frozen=True, slots=True)
class Ceiling:
    """What a perfect simulator would reach: the median, and the worst of 19 tries in 20."""

    mmrv: float
    mmrv_95th: float
    pearson: float | None
    pearson_5th: float | None


def mmrv(simulated: ArrayLike, real: ArrayLike) -> Any:
    """The mean maximum rank violation of SIMPLER (arXiv 2405.05941), along the last axis.

    For each policy it takes the largest real gap to one that the simulation orders otherwise.
    """
    claimed, gaps = (np.expand_dims(x, -1) - np.expand_dims(x, -2) for x in (simulated, real))
    return np.where((claimed > 0) != (gaps > 0), np.abs(gaps), 0).max(axis=-1).mean(axis=-1)


def pearson(simulated: ArrayLike, real: ArrayLike) -> Any:
    """Pearson's r along the last axis. It is NaN for too few rates, or for equal ones."""
    x, y = (np.asarray(each, float) for each in (simulated, real))
    is_defined = (np.ptp(x, -1) > 0) & (np.ptp(y, -1) > 0) & (x.shape[-1] >= MIN_FOR_PEARSON)
    x, y = (each - each.mean(axis=-1, keepdims=True) for each in (x, y))
    spread = np.sqrt((x * x).sum(axis=-1) * (y * y).sum(axis=-1))
    return np.clip((x * y).sum(axis=-1) / np.where(is_defined, spread, np.nan), -1, 1)


def ceiling(
    successes: Sequence[int], real_trials: Sequence[int], simulated_trials: Sequence[int]
) -> Ceiling:
    """Draw both benches' trials many times, with the real success rates as the truth of both."""
    truth = (np.array(successes) + 0.5) / (np.array(real_trials) + 1)  # none is certain
    random = np.random.default_rng(0)
    simulated, real = (
        random.binomial(trials, truth, (DRAWS, len(truth))) / trials
        for trials in (np.array(simulated_trials), np.array(real_trials))
    )
    usual, worst = np.percentile(mmrv(simulated, real), [50, 95]).tolist()
    correlations = pearson(simulated, real)
    if not len(defined := correlations[~np.isnan(correlations)]):
        return Ceiling(usual, worst, None, None)
    return Ceiling(usual, worst, *np.percentile(defined, [50, 5]).tolist())
