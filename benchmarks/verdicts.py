"""How many trials each design of session takes, and how often it is wrong, on a model of scenes.

A scene's difficulty is shared by the policies, and lowers each one's chance at each of four stages.
"""

import argparse
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from itertools import combinations
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq
from scipy.special import expit

from rig.analysis import stopping, winners
from rig.analysis.statistics import ALPHA
from rig.analysis.winners import Paired, Unpaired
from rig.cli.common import print_table

STAGE_EASE = np.array([1.5, 0, 1.2, 0.7])
SCENES, MORE_SCENES, EXTENSIONS, RACE_SCENES = 50, 25, 5, 60

type Test = Literal["sign", "sequential", "early"]
type Successes = NDArray[np.int_]  # (policies, scenes)


@dataclass(frozen=True, slots=True)
class Ending:
    trials: int
    named: bool  # a winner or, in a race, the best policy
    covered: bool | None = None  # whether the first pair's interval holds its true gap


def chance(skill: float, difficulty: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(expit(skill + STAGE_EASE - difficulty[:, None]).prod(axis=1))


@cache
def skill_for(percent: int) -> float:
    nodes, weights = np.polynomial.hermite_e.hermegauss(60)
    return float(
        brentq(lambda s: 100 * np.average(chance(s, nodes), weights=weights) - percent, -9, 9)
    )


def draw(percents: Sequence[int], scenes: int, random: np.random.Generator) -> Successes:
    difficulty = random.normal(size=scenes)
    chances = np.array([chance(skill_for(percent), difficulty) for percent in percents])
    return (random.random(chances.shape) < chances).astype(int)


def session(test: Test, extensions: int, successes: Successes, gap: float) -> Ending:
    """One session that is extended, or pooled with another, for as long as it names no winner."""
    signs = [(a - b).tolist() for a, b in combinations(successes, 2)]

    def pairs(scenes: int) -> list[Paired]:
        return [Paired(each[:scenes], test, SCENES) for each in signs]

    def first_decided(looks: range) -> int:
        decided = (n for n in looks if all(c.is_decided for c in winners.conclude(pairs(n))))
        # One pass at the end tells whether any look decides, since evidence keeps its peak.
        ever = all(c.is_decided for c in winners.conclude(pairs(looks[-1])))
        return next(decided, looks[-1]) if ever else looks[-1]

    played = SCENES
    if test == "early":
        ends = [stopping.early_end(each, SCENES, ALPHA / len(signs)) for each in signs]
        played = max(end.scenes if end else SCENES for end in ends)
    elif test == "sequential":
        played = first_decided(range(1, SCENES + 1))
    for _ in range(extensions):
        if any(conclusion.is_decided for conclusion in winners.conclude(pairs(played))):
            break
        looks = range(played + 1, played + MORE_SCENES + 1)
        played = looks[-1] if test == "sign" else first_decided(looks)
    conclusions = winners.conclude(pairs(played))
    low, high = winners.gap_interval(pairs(played)[0], conclusions[0])
    named = any(conclusion.is_decided for conclusion in conclusions)
    return Ending(played * len(successes), named, low <= gap <= high)


def runs(extensions: int, successes: Successes, gap: float) -> Ending:
    """Unpaired runs, with another of each policy for as long as no winner is named."""
    a, b = successes[0].tolist(), successes[1, ::-1].tolist()  # in scenes of their own
    for count in range(extensions + 1):
        played = SCENES + count * MORE_SCENES
        pair = Unpaired(a[:played], b[:played], one_look=not count)
        if (conclusion := winners.conclude([pair])[0]).is_decided:
            break
    low, high = winners.gap_interval(pair, conclusion)
    return Ending(2 * played, conclusion.is_decided, low <= gap <= high)


def race(successes: Successes, gap: float) -> Ending:
    """The best policy comes last, so that it loses every tie."""
    running, trials = stopping.Race(len(successes)), 0
    for scene in successes.T[:RACE_SCENES].tolist():
        if len(running.left) > 1:
            trials += len(running.left)
            running.add_scene(dict(enumerate(scene)), lambda a, b: a - b)
    return Ending(trials, running.leaders[0] == len(successes) - 1)


type Design = Callable[[Successes, float], Ending]

TWO = ((50, 70), (30, 60), (80, 90), (60, 60))
EQUAL = ((60, 60), (60, 60, 60), (60,) * 5)
CELLS: list[tuple[str, Design, tuple[int, ...]]] = [
    (name, design, percents)
    for name, design, lineups in (
        ("fixed", partial(session, "sign", 0), (*TWO, *EQUAL[1:])),
        ("--early", partial(session, "early", 0), (*TWO, *EQUAL[1:])),
        ("--sequential", partial(session, "sequential", 0), (TWO[0], *EQUAL[:2])),
        ("fixed, extended", partial(session, "sign", EXTENSIONS), (TWO[0], *EQUAL[:2])),
        ("--early, extended", partial(session, "early", EXTENSIONS), (TWO[0], *EQUAL[:2])),
        ("--sequential, extended", partial(session, "sequential", EXTENSIONS), EQUAL[:1]),
        ("unpaired runs, pooled", partial(runs, EXTENSIONS), (TWO[0], EQUAL[0])),
        ("--choose", race, ((30, 40, 50, 60, 75), (50, 50, 50, 50, 70), (50, 70))),
    )
    for percents in lineups
]


def measure(sessions: int, cell: tuple[str, Design, tuple[int, ...]]) -> list[str]:
    name, design, percents = cell
    random, gap = np.random.default_rng(percents), (percents[0] - percents[1]) / 100
    scenes = 2 * (SCENES + EXTENSIONS * MORE_SCENES)
    endings = [design(draw(percents, scenes, random), gap) for _ in range(sessions)]
    covered = [ending.covered for ending in endings if ending.covered is not None]
    return [
        name,
        ", ".join(map(str, percents)),
        f"{np.mean([ending.trials for ending in endings]):.1f}",
        f"{np.mean([ending.named for ending in endings]):.1%}",
        f"{np.mean(covered):.1%}" if covered else "",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sessions", type=int, default=10_000)
    with ProcessPoolExecutor() as pool:
        rows = list(pool.map(partial(measure, parser.parse_args().sessions), CELLS))
    heads = ("design", "success (%)", "mean trials", "a winner, or the best chosen", "gap covered")
    print_table(heads, rows, as_json=False)


if __name__ == "__main__":
    main()
