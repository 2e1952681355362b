"""Intervals and tests for few, paired trials."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import special

ALPHA = 0.05
POWER = 0.8
Z95 = 1.959964
Z95_MANY_LOOKS = 2.6  # benchmarks.verdicts measures how often it covers the truth
RESAMPLES = 10_000
MAX_SCENES = 10_000


def wilson(successes: int, trials: int) -> tuple[float, float]:
    if not trials:
        return 0.0, 1.0
    share, z2 = successes / trials, Z95**2 / trials
    half = Z95 * math.sqrt((share * (1 - share) + z2 / 4) / trials)
    low, high = ((share + z2 / 2 + sign * half) / (1 + z2) for sign in (-1, 1))
    return low if successes else 0.0, high if successes < trials else 1.0


def sign_p(wins: Any, losses: Any) -> Any:
    """The exact two-sided sign test. It holds only for a number of pairs fixed in advance."""
    return np.minimum(1, 2 * special.bdtr(np.minimum(wins, losses), wins + losses, 0.5))


def log_evidence(wins: Any, losses: Any) -> Any:
    """The log of the evidence that a coin is biased. It is a martingale if the coin is fair."""
    return (wins + losses) * math.log(2) + special.betaln(wins + 1, losses + 1)


def paired_gap(wins: int, losses: int, scenes: int, z: float) -> tuple[float, float]:
    """Bonett and Price's interval of the share of scenes won, less the share lost."""
    win, loss = (wins + 1) / (scenes + 2), (losses + 1) / (scenes + 2)
    half = z * math.sqrt((win + loss - (win - loss) ** 2) / (scenes + 2))
    return max(-1, win - loss - half), min(1, win - loss + half)


def unpaired_gap(a: tuple[int, int], b: tuple[int, int], z: float) -> tuple[float, float]:
    """Agresti and Caffo's interval of the gap between two (successes, trials)."""
    rates = [((successes + 1) / (trials + 2), trials + 2) for successes, trials in (a, b)]
    half = z * math.sqrt(sum(rate * (1 - rate) / count for rate, count in rates))
    return max(-1, rates[0][0] - rates[1][0] - half), min(1, rates[0][0] - rates[1][0] + half)


def mean_p(sums: NDArray[Any]) -> float:
    """Student's two-sided test that some clusters' sums have a mean of zero."""
    if len(sums) < 2 or not sums.any():
        return 1.0
    with np.errstate(divide="ignore"):
        t = abs(sums.mean()) / (sums.std(ddof=1) / math.sqrt(len(sums)))
    return float(2 * special.stdtr(len(sums) - 1, -t))


def unpaired_p(a: tuple[int, int], b: tuple[int, int]) -> float:
    """Fisher's exact test on two (successes, trials)."""
    from scipy.stats import fisher_exact  # slow to import, and no session needs it

    return float(fisher_exact([[k, n - k] for k, n in (a, b)]).pvalue)


def holm(ps: Sequence[float]) -> list[float]:
    order = np.argsort(ps)
    adjusted = np.empty(len(ps))
    adjusted[order] = np.maximum.accumulate(np.array(ps)[order] * np.arange(len(ps), 0, -1))
    return [min(1.0, float(p)) for p in adjusted]


def power(scenes: int, win: float, loss: float, alpha: float, sequential: bool) -> float:
    """The chance of naming the better policy, which wins a scene with chance `win`.

    For the sequential test it counts only the last look, and so errs low.
    """
    untied = np.arange(scenes + 1)
    too_few, enough = untied // 2, untied + 1  # wins, found by bisection
    while (enough - too_few > 1).any():
        wins = (too_few + enough) // 2
        p = (
            np.exp(-log_evidence(wins, untied - wins))
            if sequential
            else sign_p(wins, untied - wins)
        )
        too_few, enough = np.where(p <= alpha, too_few, wins), np.where(p <= alpha, wins, enough)
    chance = np.diff(special.bdtr(untied, scenes, min(1, win + loss)), prepend=0)
    return float(chance @ special.bdtrc(enough - 1, untied, win / (win + loss)))


def discordance(gap: float) -> tuple[float, float]:
    """The chances of a win and a loss, for independent rates that lie `gap` apart around a half."""
    return (0.5 + gap / 2) ** 2, (0.5 - gap / 2) ** 2


def detectable_gap(scenes: int, alpha: float, sequential: bool) -> float | None:
    gaps = (points / 100 for points in range(1, 101))
    return next(
        (g for g in gaps if power(scenes, *discordance(g), alpha, sequential) >= POWER), None
    )


def scenes_needed(win: float, loss: float, alpha: float, sequential: bool) -> int | None:
    """How many scenes would show such a lead, to within a tenth. None beyond MAX_SCENES."""
    scenes = 5
    while scenes <= MAX_SCENES:
        if power(scenes, win, loss, alpha, sequential) >= POWER:
            return scenes
        scenes = math.ceil(scenes * 1.1)
    return None


def bootstrap(sums: NDArray[Any], counts: NDArray[Any], seed: int = 0) -> tuple[float, float]:
    """The 95% interval of Σsums / Σcounts, from resampling whole clusters."""
    random, clusters = np.random.default_rng(seed), len(sums)
    batch, means = max(1, 1_000_000 // clusters), []
    for start in range(0, RESAMPLES, batch):
        picks = random.integers(clusters, size=(min(batch, RESAMPLES - start), clusters))
        means.append(sums.take(picks).sum(axis=1) / counts.take(picks).sum(axis=1))
    low, high = np.quantile(np.concatenate(means), [0.025, 0.975])
    return float(low), float(high)
