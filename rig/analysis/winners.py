"""Which pairs of policies have a winner, with at most a 5% chance that any look names a false one.

A session's own test is its first look. Scenes that come after it, from `--more` or from a pooled
session, were played because of what that look showed. They are judged by the anytime-valid
evidence, against a threshold that spends only the error that the first look has left over.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from typing import Literal

import numpy as np

from rig.analysis import statistics
from rig.analysis.statistics import ALPHA
from rig.analysis.stopping import Boundary, boundaries

# Fisher's test leaves over a part of its error that cannot be worked out, so later looks get half.
UNPAIRED_SHARE = 0.5

type TestName = Literal["sign", "sequential", "early", "extended", "fisher"]


@dataclass(frozen=True, slots=True)
class Paired:
    """Two policies' scenes in the order that they were played: +1 where the first one won."""

    signs: Sequence[int]
    test: Literal["sign", "sequential", "early"]  # of the first session
    budget: int  # the scenes that this test was set up for


@dataclass(frozen=True, slots=True)
class Unpaired:
    """Two policies' successes, in the order that they were played."""

    a: Sequence[bool]
    b: Sequence[bool]
    one_look: bool  # each policy's were played at one go

    @property
    def counts(self) -> tuple[tuple[int, int], tuple[int, int]]:
        """Each policy's successes and trials."""
        return (sum(self.a), len(self.a)), (sum(self.b), len(self.b))


@dataclass(frozen=True, slots=True)
class Conclusion:
    test: TestName
    p: float
    p_holm: float  # after correcting for the number of pairs
    ahead: int  # +1 or -1 for the policy that the test favours

    @property
    def is_decided(self) -> bool:
        return self.p_holm <= ALPHA


def conclude(pairs: Sequence[Paired | Unpaired]) -> list[Conclusion]:
    """Test all pairs of one report."""
    firsts = [_first_look(pair, len(pairs)) for pair in pairs]
    conclusions = []
    for pair, first, p_holm in zip(
        pairs, firsts, statistics.holm([f.p for f in firsts]), strict=True
    ):
        # The boundary test stops at a level that is fixed in advance, so it cannot step down.
        p_holm = first.p_holm if first.test == "early" else p_holm
        first = Conclusion(first.test, first.p, p_holm, first.ahead)
        if isinstance(pair, Paired) and pair.test != "sequential" and len(pair.signs) > pair.budget:
            conclusions.append(_later_looks(pair, first, len(pairs)))
        else:
            conclusions.append(first)
    return conclusions


def evidence_needed(pair: Paired, pairs: int) -> float:
    """The evidence that names a winner after the first look, in a report of so many `pairs`.

    Evidence is a martingale. Among fair-coin sessions that the first look left undecided, it ever
    reaches a threshold with a chance of at most its mean there, over that threshold.
    """
    needed = pairs / ALPHA
    if pair.test == "sequential":
        return needed
    signs = list(islice(cycle(pair.signs), pair.budget))  # guessed at, if they are yet to come
    untied = int(np.count_nonzero(signs))
    if pair.test == "early":
        (last,) = deque(boundaries(signs, pair.budget, ALPHA / pairs), maxlen=1)
        wins = (untied + np.arange(-last.most, last.most + 1, 2)) // 2
        with np.errstate(divide="ignore"):
            mean = np.exp(np.log(last.chances) + statistics.log_evidence(wins, untied - wins)).sum()
        return float(max(needed, mean / max(ALPHA / pairs - last.spent, 1e-12)))
    # Holm's correction may have tested this pair at any of these levels.
    levels = ALPHA / np.arange(1, pairs + 1)
    ps = statistics.sign_p(fewer := np.arange(untied // 2 + 1), untied - fewer)
    decisive = np.searchsorted(ps, levels, "right")  # tallies on each side that name a winner
    left_over = levels - np.append(0, ps)[decisive]
    return float(
        max(needed, ((1 - 2 * decisive / (untied + 1)) / np.maximum(left_over, 1e-12)).max())
    )


def gap_interval(pair: Paired | Unpaired, conclusion: Conclusion) -> tuple[float, float]:
    """A 95% interval of the first policy's share of scenes won, less its share of scenes lost.

    For success that is the gap between the two rates. It is widened for a test that looks
    repeatedly, and it holds zero unless there is a winner.
    """
    z = statistics.Z95 if conclusion.test in ("sign", "fisher") else statistics.Z95_MANY_LOOKS
    if isinstance(pair, Paired):
        signs = np.array(pair.signs)
        low, high = statistics.paired_gap(
            int(np.sum(signs > 0)), int(np.sum(signs < 0)), len(signs), z
        )
    else:
        low, high = statistics.unpaired_gap(*pair.counts, z)
    return (low, high) if conclusion.is_decided else (min(low, 0.0), max(high, 0.0))


def _first_look(pair: Paired | Unpaired, pairs: int) -> Conclusion:
    if isinstance(pair, Unpaired):
        if not pair.one_look:  # trial by trial, which is fair if neither gets better with time
            p, ahead = _anytime([a - b for a, b in zip(pair.a, pair.b, strict=False)])
            return Conclusion("sequential", min(1, p / UNPAIRED_SHARE), 1, ahead)
        a, b = pair.counts
        return Conclusion(
            "fisher", statistics.unpaired_p(a, b), 1, _sign(a[0] * b[1] - b[0] * a[1])
        )
    if pair.test == "sequential":
        p, ahead = _anytime(pair.signs)
        return Conclusion("sequential", p, 1, ahead)
    if pair.test == "early":
        looks = list(boundaries(pair.signs, pair.budget, ALPHA / pairs))
        end = next((look for look in looks if look.crossed), looks[-1])
        p = _boundary_p(end, pair.budget, ALPHA / pairs)
        if end.lead * sum(pair.signs) <= 0:  # a winner that has since been caught is none
            return Conclusion("early", 1, 1, 0)
        return Conclusion("early", p, min(p * pairs, ALPHA if end.crossed else 1), _sign(end.lead))
    first = pair.signs[: pair.budget]
    wins, losses = sum(sign > 0 for sign in first), sum(sign < 0 for sign in first)
    return Conclusion("sign", float(statistics.sign_p(wins, losses)), 1, _sign(wins - losses))


def _boundary_p(end: Boundary, budget: int, alpha: float) -> float:
    """The chance that a fair coin does as well, and what later scenes may yet spend."""
    if end.crossed:
        return end.spent
    leads = range(-end.most, end.most + 1, 2)
    as_far = sum(
        chance
        for lead, chance in zip(leads, end.chances, strict=True)
        if abs(lead) >= abs(end.lead)
    )
    return min(1, end.spent + as_far + alpha * (1 - end.scenes / budget))


def _later_looks(pair: Paired, first: Conclusion, pairs: int) -> Conclusion:
    """The conclusion after scenes beyond the first look. Its p is scaled so that ALPHA decides."""
    p, ahead = _anytime(pair.signs, pair.budget)
    p, p_holm = (min(1, p * ALPHA * evidence_needed(pair, count)) for count in (1, pairs))
    if first.is_decided and first.ahead * sum(pair.signs) > 0 and first.p_holm < p_holm:
        return Conclusion("extended", first.p, first.p_holm, first.ahead)
    return Conclusion("extended", min(p, p_holm), p_holm, ahead)


def _anytime(signs: Sequence[int], first: int = 1) -> tuple[float, int]:
    """One over the largest evidence from the `first` scene on, and who led at that moment."""
    each = np.array([0, *signs])
    wins, losses = np.cumsum(each > 0), np.cumsum(each < 0)
    history = statistics.log_evidence(wins, losses)
    peak = min(first, len(signs)) + int(history[min(first, len(signs)) :].argmax())
    return min(1, float(np.exp(-history[peak]))), _sign(wins[peak] - losses[peak])


def _sign(value: float) -> int:
    return int(np.sign(value))
