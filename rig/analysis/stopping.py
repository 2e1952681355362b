"""Rules that end a session early. Each sees a scene as +1, -1 or 0: a win, a loss or a tie."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

import numpy as np
from scipy import special

from rig.analysis.statistics import ALPHA, Z95, discordance

GIVE_UP_FROM = 0.25  # of the budget
GIVE_UP_Z = -1.64
FINAL_Z = 2.2  # about where the boundary ends, at ALPHA
# A gap of 20 points is an odds ratio of at least this. A race should find it 19 times in 20.
RACE_ODDS_RATIO, RACE_ODDS = 2.25, 19
FORECAST_RUNS, FORECAST_SCENES = 100, 100


@dataclass(frozen=True, slots=True)
class Boundary:
    """The boundary test after some scenes."""

    scenes: int
    untied: int
    lead: int  # wins less losses
    most: int  # the largest lead that names no winner
    spent: float  # the chance that a fair coin would have named one by now
    chances: Sequence[float]  # of a fair coin's other leads: -most, 2 - most, and so on to most

    @property
    def crossed(self) -> bool:
        return abs(self.lead) > self.most


def boundaries(signs: Sequence[int], budget: int, alpha: float) -> Iterator[Boundary]:
    """The boundary test after each scene, for a session of at most `budget` scenes.

    It spends `alpha` evenly over the budget, on the most extreme leads that a fair coin could
    have. Given which scenes tie, its chance of a false winner is exactly what it has spent.
    """
    chances, most, lead, untied, spent = [1.0], 0, 0, 0, 0.0
    for scenes, sign in enumerate(signs[:budget], 1):
        if sign:
            chances = [(a + b) / 2 for a, b in pairwise([0, *chances, 0])]
            most, lead, untied = most + 1, lead + sign, untied + 1
        while most > 0 and spent + 2 * chances[0] <= alpha * scenes / budget + 1e-15:
            spent, chances, most = spent + 2 * chances[0], chances[1:-1], most - 2
        yield Boundary(scenes, untied, lead, most, spent, chances)


def is_hopeless(now: Boundary, budget: int, alpha: float) -> bool:
    """Whether a lead like this one would hardly reach the boundary within the budget."""
    if not GIVE_UP_FROM * budget <= now.scenes < budget:
        return False
    variance = (now.untied + 1) / (now.scenes + 1)
    final_z = FINAL_Z - special.ndtri(alpha / 2) - Z95
    shortfall = abs(now.lead) * budget / now.scenes - final_z * math.sqrt(variance * budget)
    spread = math.sqrt(variance * budget * (budget - now.scenes) / now.scenes)
    return bool(shortfall / spread < GIVE_UP_Z)


def early_end(signs: Sequence[int], budget: int, alpha: float = ALPHA) -> Boundary | None:
    """The first scene after which a winner is certain, or none can be found. None if neither."""
    ends = (
        b for b in boundaries(signs, budget, alpha) if b.crossed or is_hopeless(b, budget, alpha)
    )
    return next(ends, None)


def likely_saving(budget: int, gap: float, pairs: int) -> float:
    """The share of its scenes that ending early saves, if each pair's rates lie `gap` apart."""
    scenes = min(budget, FORECAST_SCENES)  # a longer session is like this one with a wider gap
    win, loss = discordance(min(1, gap * math.sqrt(budget / scenes)))
    chances, random = [win, loss, max(0, 1 - win - loss)], np.random.default_rng(0)
    runs = random.choice([1, -1, 0], (FORECAST_RUNS, scenes), p=chances).tolist()
    ends = [
        end.scenes if (end := early_end(run, scenes, ALPHA / pairs)) else scenes for run in runs
    ]
    return 1 - float(random.choice(ends, (FORECAST_RUNS, pairs)).max(axis=1).mean()) / scenes


class Race:
    """Chooses among policies by dropping each one that trails the leader by `margin` scenes.

    It also chooses among equals, so it shows no policy to be better.
    """

    def __init__(self, policies: int) -> None:
        self.left = list(range(policies))
        odds = RACE_ODDS * max(1, policies - 1)
        self.margin = round(math.log(odds) / math.log(RACE_ODDS_RATIO))
        self._leads = [[0] * policies for _ in range(policies)]

    def add_scene[T](self, results: Mapping[int, T], sign: Callable[[T, T], int]) -> None:
        """Count a scene that all who are left have played. `sign` compares two results."""
        for a, b in combinations(self.left, 2):
            self._leads[a][b] += sign(results[a], results[b])
            self._leads[b][a] = -self._leads[a][b]
        leads = self._leads[self.leaders[0]]
        self.left = [policy for policy in self.left if leads[policy] < self.margin]

    @property
    def leaders(self) -> list[int]:
        """Those that lead the others by the most in all. There are several if they are level."""
        totals = {a: sum(self._leads[a][b] for b in self.left) for a in self.left}
        return [policy for policy, total in totals.items() if total == max(totals.values())]
