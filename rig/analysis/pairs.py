"""Each pair of policies in a report: its test, its winner, and the sentence that says so."""

import math
import shlex
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path

import numpy as np

from rig.analysis import statistics, winners
from rig.analysis.figures import mean_interval
from rig.analysis.sameness import typed_name, unequal_terms
from rig.analysis.statistics import ALPHA
from rig.analysis.trials import MEASURE_NAMES, Trial, by_scene, counted, paired, sign
from rig.analysis.winners import Conclusion, Paired, TestName, Unpaired
from rig.errors import Refused
from rig.recordings.folder import is_session
from rig.recordings.notes import Measure

NO_SUCCESS = (
    'Nothing succeeded. A plan with measure = "stage", or "progress" in the simulation, can tell '
    "such policies apart."
)
NO_FAILURE = 'Nothing failed. Harder scenes, or a plan with measure = "time", can tell them apart.'

type Scenes = Sequence[tuple[Trial, Trial]]


@dataclass(frozen=True, slots=True)
class Pair:
    a: str
    b: str
    test: TestName
    measure: Measure
    scenes: int  # 0 where they are unpaired
    wins: int
    losses: int
    p: float
    p_holm: float
    gap: float  # a's share of scenes won less its share lost: for success, the gap in their rates
    gap_ci95: tuple[float, float]
    winner: str | None = None
    more_trials: int | None = None
    sentence: str = ""
    progress_delta_cm: float | None = None
    progress_ci95: tuple[float, float] | None = None


def judge_pairs(
    trials: Sequence[Trial], policies: Sequence[str], unfinished: Collection[str]
) -> list[Pair]:
    """Test each pair. One that rests on an `unfinished` session, by its id, has no winner.

    A simulated policy and one at a table are no pair, as long as there is any other.
    """
    scenes = list(by_scene(trials).values())
    own = {name: [trial for trial in trials if trial.policy == name] for name in policies}
    every = list(combinations(policies, 2))
    alike = [(a, b) for a, b in every if own[a][0].is_simulated == own[b][0].is_simulated]
    shared = {(a, b): paired(scenes, a, b) for a, b in alike or every}
    data = [_paired(each) if each else _unpaired(own[a], own[b]) for (a, b), each in shared.items()]
    pairs = []
    for ((a, b), each), given, conclusion in zip(
        shared.items(), data, winners.conclude(data), strict=True
    ):
        pair = _figures(a, b, each, given, conclusion)
        used = [x for x, _ in each] or own[a] + own[b]
        if lacking := [t.recording for t in used if t.design and t.design.id in unfinished]:
            undecided = f"Undecided {_between(pair, given, len(data))}"
            pair = replace(pair, sentence=f"{undecided} {_how_to_finish(lacking[0])}")
        elif (
            not each
            and (typed_name(a) != typed_name(b) or not alike)
            and (terms := unequal_terms(own[a], own[b]))
        ):
            unequal = f"{a} and {b} cannot be compared, since they differ in their {terms[0]}."
            pair = replace(pair, sentence=unequal)
        elif conclusion.is_decided:
            winner, loser = (a, b) if conclusion.ahead > 0 else (b, a)
            sentence = f"{winner} is better than {loser} {_tally(pair, given, len(data))}."
            pair = replace(pair, winner=winner, sentence=sentence)
        else:
            pair = _with_advice(pair, given, each, len(data))
        pairs.append(pair)
    return pairs


def _paired(scenes: Scenes) -> Paired:
    designs = [a.design for a, _ in scenes if a.design]
    if len({design.measure for design in designs}) > 1:
        a, b = scenes[0]
        raise Refused(
            f"These sessions judged {a.policy} and {b.policy} by different measures.",
            "Report each alone.",
        )
    first, signs = designs[0], [sign(*scene) for scene in scenes]
    if first.test == "sign":
        looked_at = [a for a, _ in scenes if a.design == first and (a.scene or 0) < first.budget]
        return Paired(signs, "sign", len(looked_at))
    return Paired(signs, "early" if first.test == "early" else "sequential", first.budget)


def _unpaired(a: Sequence[Trial], b: Sequence[Trial]) -> Unpaired:
    def goes(trials: Sequence[Trial]) -> int:
        return len(
            {
                (t.design.id, (t.scene or 0) < t.design.budget)
                if t.design
                else (t.recording, t.notes.run)
                for t in trials
            }
        )

    a, b = counted(a), counted(b)
    return Unpaired([t.success for t in a], [t.success for t in b], max(goes(a), goes(b)) <= 1)


def _figures(
    a: str, b: str, scenes: Scenes, given: Paired | Unpaired, conclusion: Conclusion
) -> Pair:
    signs = list(given.signs) if isinstance(given, Paired) else []
    win, loss = _chances(given)
    design = scenes[0][0].design if scenes else None
    gaps = [x.progress_cm - y.progress_cm for x, y in scenes if x.notes.score and y.notes.score]
    return Pair(
        a, b, conclusion.test, design.measure if design else "success", len(signs), signs.count(1),
        signs.count(-1), conclusion.p, conclusion.p_holm, win - loss,
        winners.gap_interval(given, conclusion),
        progress_delta_cm=float(np.mean(gaps)) if gaps else None, progress_ci95=mean_interval(gaps),
    )  # fmt: skip


def _chances(given: Paired | Unpaired) -> tuple[float, float]:
    """How often the first policy has won a scene and lost one or, unpaired, would have."""
    if isinstance(given, Paired):
        return float(np.mean(np.equal(given.signs, 1))), float(np.mean(np.equal(given.signs, -1)))
    a, b = (sum(each) / max(1, len(each)) for each in (given.a, given.b))
    return a * (1 - b), b * (1 - a)


def _tally(pair: Pair, given: Paired | Unpaired, pairs: int) -> str:
    if isinstance(given, Unpaired):
        tally = (
            f"{sum(given.a)} of {len(given.a)} against {sum(given.b)} of {len(given.b)}, unpaired"
        )
    else:
        leader = f"{pair.a if pair.gap > 0 else pair.b} leads" if pair.gap else "level"
        ahead_by = f"{max(pair.wins, pair.losses)} to {min(pair.wins, pair.losses)}"
        tally = f"{leader} {ahead_by} in {pair.scenes} scene{'s' * (pair.scenes != 1)}"
    among = f" for {pairs} pairs" if pairs > 1 else ""
    return f"by {MEASURE_NAMES[pair.measure]} ({tally}, p = {pair.p_holm:.2g}{among})"


def _between(pair: Pair, given: Paired | Unpaired, pairs: int) -> str:
    leader, way = (pair.a, 1) if pair.gap >= 0 else (pair.b, -1)
    ends = sorted(100 * way * end for end in pair.gap_ci95)
    low, high = (f"{end:+z.0f}".replace("+0", "0") for end in ends)
    unit = "points" if pair.measure == "success" else "scenes in 100"
    return (
        f"between {pair.a} and {pair.b} {_tally(pair, given, pairs)}. "
        f"The gap in favour of {leader} lies between {low} and {high} {unit}."
    )


def _how_to_finish(recording: str) -> str:
    sentence = "The test holds only once every scene is scored."
    if not is_session(Path(recording)):
        return sentence
    folder = shlex.quote(recording)
    return (
        f"{sentence} To play the trials that are void or still to come, repeat the session's "
        f"command with --out {folder}. For those that are unscored, run: rig score {folder}"
    )


def _with_advice(pair: Pair, given: Paired | Unpaired, scenes: Scenes, pairs: int) -> Pair:
    """An undecided pair, with how many more trials would decide it, and the command for them."""
    opening, (win, loss) = f"Undecided {_between(pair, given, pairs)}", _chances(given)
    outcomes = {trial.success for scene in scenes for trial in scene}
    if pair.measure == "success" and len(outcomes) == 1:
        return replace(pair, sentence=f"{opening} {NO_FAILURE if True in outcomes else NO_SUCCESS}")
    so_far = pair.scenes if isinstance(given, Paired) else min(len(given.a), len(given.b))
    rates, lead = (max(win, loss), min(win, loss)), "a lead like this one"
    if win == loss:  # suppose that one wins three in four of the scenes on which they differ
        differing = ((win + loss) * so_far + 1) / (so_far + 1)
        rates, lead = (0.75 * differing, 0.25 * differing), f"a gap of {50 * differing:.2g} points"
    if isinstance(given, Paired):
        needed = statistics.scenes_needed(*rates, 1 / winners.evidence_needed(given, pairs), True)
    else:
        needed = statistics.scenes_needed(*rates, ALPHA, False)
    if needed is None:
        return replace(
            pair, sentence=f"{opening} Even 10,000 more trials would hardly show {lead}."
        )
    folder = Path(scenes[-1][0].recording) if scenes else None
    if folder and is_session(folder):
        conditions = len({trial.condition for trial, _ in scenes})  # each is to get as many
        more = conditions * math.ceil(max(needed - so_far, 1 + so_far // 10) / conditions)
        command = f"rig session --more {more} --out {shlex.quote(str(folder))}"
    else:
        more, policies = needed, (shlex.quote(typed_name(name)) for name in (pair.a, pair.b))
        command = f"rig session --policy {' --policy '.join(policies)} --trials {needed}"
    advice = f"About {more} more trials each would show {lead}: {command}"
    return replace(pair, more_trials=more, sentence=f"{opening} {advice}")
