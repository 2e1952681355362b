"""The tally of some recordings: each policy's figures, and each pair's test."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from rig.analysis import statistics
from rig.analysis.statistics import ALPHA
from rig.analysis.trials import Trial, counted, paired, paired_signs, read_trials
from rig.errors import Refused
from rig.frames import GUARD_REASONS
from rig.policies.built_in import HOLD
from rig.recordings.layout import INFO_PATH, SESSION_PATH
from rig.recordings.notes import Design
from rig.recordings.reader import Dataset

STILL_CM = 0.01  # a cube that moved less has not moved


@dataclass(frozen=True, slots=True)
class Physics:
    progress_cm: float
    progress_ci95: tuple[float, float] | None
    best_progress_cm: float
    contact: int
    toward: int
    away: int


@dataclass(frozen=True, slots=True)
class Figures:
    trials: int
    successes: int
    ci95: tuple[float, float]
    voids: dict[str, int]  # by reason
    unscored: int
    assisted: int
    stages: dict[str, int]  # trials that reached each
    seconds_to_success: float | None  # the median
    reasons: dict[str, int]
    guard_events: dict[str, int]
    starved_ticks: int
    schedule: str
    precision: str
    physics: Physics | None
    conditions: dict[str, "Figures"]


@dataclass(frozen=True, slots=True)
class Pair:
    a: str
    b: str
    test: str  # sign, sequential or, unpaired, fisher
    scenes: int  # 0 where they are unpaired
    wins: int
    losses: int
    p: float
    p_holm: float = 1.0
    winner: str | None = None
    more_trials: int | None = None
    sentence: str = ""
    progress_delta_cm: float | None = None
    progress_ci95: tuple[float, float] | None = None


@dataclass(frozen=True, kw_only=True)
class ReportResult:
    policies: dict[str, Figures]
    pairs: list[Pair]
    validity: dict[str, bool]
    notes: list[str]


@dataclass(frozen=True, slots=True)
class Report:
    """The figures, with the trials and the recordings that they come from."""

    result: ReportResult
    trials: list[Trial]
    datasets: dict[str, Dataset]


def make_report(recordings: Sequence[str]) -> Report:
    """Tally the trials of some recordings, and test each pair of policies."""
    played = [spec for spec in recordings if not _is_unplayed_session(Path(spec))]
    unique = {dataset.store.root.resolve(): dataset for dataset in map(Dataset, played)}
    datasets = {dataset.name: dataset for dataset in unique.values()}
    trials = _told_apart([trial for each in datasets.values() for trial in read_trials(each)])
    if not trials:
        raise Refused(f"{', '.join(recordings)} holds no episode.")
    sessions = [trial.notes.session.design for trial in trials if trial.notes.session]
    designs = list({design.id: design for design in sessions}.values())
    listed = [name for design in designs for name in design.policies]
    groups: dict[str, list[Trial]] = {name: [] for name in listed}
    for trial in trials:
        groups.setdefault(trial.policy, []).append(trial)
    policies = {name: _figures(group) for name, group in groups.items() if group}
    done = Counter(
        trial.notes.session.design.id for trial in counted(trials) if trial.notes.session
    )
    short = [d for d in designs if d.test == "sign" and done[d.id] < d.scenes * len(d.policies)]
    pairs = [_pair(trials, policies, a, b) for a, b in itertools.combinations(policies, 2)]
    pairs = [
        _concluded(replace(pair, p_holm=p_holm), trials, policies, len(pairs), short)
        for pair, p_holm in zip(pairs, statistics.holm([pair.p for pair in pairs]), strict=True)
    ]
    notes = _notes(trials, policies, short)
    result = ReportResult(policies=policies, pairs=pairs, validity=_validity(trials), notes=notes)
    return Report(result, trials, datasets)


def _is_unplayed_session(folder: Path) -> bool:
    return (folder / SESSION_PATH).is_file() and not (folder / INFO_PATH).exists()


def _told_apart(trials: list[Trial]) -> list[Trial]:
    """The trials, with a suffix on each name that stands for more than one policy."""
    digests = [trial.identity.digest for trial in trials]
    by_name = defaultdict(set)
    for trial, digest in zip(trials, digests, strict=True):
        by_name[trial.policy].add(digest)
    return [
        trial.renamed(f"{trial.policy}@{digest[:6]}") if len(by_name[trial.policy]) > 1 else trial
        for trial, digest in zip(trials, digests, strict=True)
    ]


def _figures(trials: list[Trial], by_condition: bool = True) -> Figures:
    scored = counted(trials)
    seconds = [trial.seconds for trial in scored if trial.success]
    stages: Counter[str] = Counter()
    guard_events: Counter[str] = Counter()
    for trial in scored:
        for number, name in enumerate(
            trial.notes.session.design.stages if trial.notes.session else (), 1
        ):
            stages[name] += trial.stage >= number
        for event, ticks in trial.notes.summary.events.items():
            if (reason := event.partition(":")[0]) in GUARD_REASONS:
                guard_events[reason] += ticks
    conditions = sorted({trial.condition for trial in trials} - {""}) if by_condition else []

    def reasons(outcome: str, among: list[Trial]) -> dict[str, int]:
        given = (trial.notes.verdicts[-1].reason for trial in among if trial.outcome == outcome)
        return dict(Counter(reason or "not given" for reason in given).most_common())

    def setting(key: str) -> str:
        return ", ".join(sorted({trial.notes.settings.get(key) or "" for trial in trials} - {""}))

    return Figures(
        trials=len(scored),
        successes=len(seconds),
        ci95=statistics.wilson(len(seconds), len(scored)),
        voids=reasons("void", trials),
        unscored=sum(trial.outcome == "unscored" for trial in trials),
        assisted=sum(trial.notes.summary.assisted for trial in scored),
        stages=dict(stages),
        seconds_to_success=round(float(np.median(seconds)), 2) if seconds else None,
        reasons=reasons("failure", scored),
        guard_events=dict(guard_events),
        starved_ticks=sum(trial.notes.summary.starved_ticks for trial in scored),
        schedule=setting("schedule"),
        precision=setting("precision"),
        physics=_physics(scored),
        conditions={
            name: _figures([trial for trial in trials if trial.condition == name], False)
            for name in conditions
        },
    )


def _interval(values: NDArray[np.float64]) -> tuple[float, float] | None:
    """The 95% interval of a mean. None for a single value, whose interval would have no width."""
    return statistics.bootstrap(values, np.ones(len(values))) if len(values) > 1 else None


def _physics(trials: list[Trial]) -> Physics | None:
    if not (scores := [trial.notes.score for trial in trials if trial.notes.score]):
        return None
    progress = np.array([score.progress_cm for score in scores])
    return Physics(
        float(progress.mean()),
        _interval(progress),
        float(np.mean([score.best_progress_cm for score in scores])),
        sum(score.contact for score in scores),
        int(np.sum(progress > STILL_CM)),
        int(np.sum(progress < -STILL_CM)),
    )


def _pair(trials: list[Trial], policies: dict[str, Figures], a: str, b: str) -> Pair:
    if not (scenes := paired(trials, a, b)):
        p = statistics.unpaired_p(*((policies[k].successes, policies[k].trials) for k in (a, b)))
        return Pair(a, b, "fisher", 0, 0, 0, p)
    designs = {trial.notes.session.design for trial, _ in scenes if trial.notes.session}
    if len({design.measure for design in designs}) > 1:
        raise Refused(
            f"These sessions judged {a} and {b} by different measures.", "Report each alone."
        )
    signs = paired_signs(trials, a, b)
    wins, losses = signs.count(1), signs.count(-1)
    if any(design.test == "sequential" for design in designs):
        pair = Pair(a, b, "sequential", len(signs), wins, losses, statistics.anytime_p(signs))
    else:
        pair = Pair(a, b, "sign", len(signs), wins, losses, float(statistics.sign_p(wins, losses)))
    scores = [(x.notes.score, y.notes.score) for x, y in scenes]
    if gaps := [x.progress_cm - y.progress_cm for x, y in scores if x and y]:
        ci95 = _interval(np.array(gaps))
        return replace(pair, progress_delta_cm=float(np.mean(gaps)), progress_ci95=ci95)
    return pair


def _concluded(
    pair: Pair, trials: list[Trial], policies: dict[str, Figures], pairs: int, short: list[Design]
) -> Pair:
    a, b = policies[pair.a], policies[pair.b]
    if pair.scenes:
        so_far, win, loss = pair.scenes, pair.wins / pair.scenes, pair.losses / pair.scenes
        ahead_by = f"{max(pair.wins, pair.losses)} to {min(pair.wins, pair.losses)}"
        leader = "level" if win == loss else f"{pair.a if win > loss else pair.b} leads"
        tally = f"{leader} {ahead_by} in {pair.scenes} scenes"
    else:
        rate_a, rate_b = (each.successes / max(1, each.trials) for each in (a, b))
        so_far, win, loss = min(a.trials, b.trials), rate_a * (1 - rate_b), rate_b * (1 - rate_a)
        tally = f"{a.successes} of {a.trials} against {b.successes} of {b.trials}, unpaired"
    tally += f", p = {pair.p_holm:.2g}" + (" after Holm" if pairs > 1 else "")
    early = pair.test == "sign" and any({pair.a, pair.b} <= {*design.policies} for design in short)
    if pair.p_holm <= ALPHA and not early:
        ahead = win > loss
        if pair.test == "sequential":  # the leader when the evidence was strongest
            signs = np.array(paired_signs(trials, pair.a, pair.b))
            peak = statistics.log_evidence(np.cumsum(signs > 0), np.cumsum(signs < 0)).argmax()
            ahead = signs[: peak + 1].sum() > 0
        winner, loser = (pair.a, pair.b) if ahead else (pair.b, pair.a)
        return replace(pair, winner=winner, sentence=f"{winner} is better than {loser} ({tally}).")
    opening = f"Undecided between {pair.a} and {pair.b} ({tally})."
    if early:
        return replace(pair, sentence=f"{opening} The test holds only once every scene is scored.")
    rates, gap = (max(win, loss), min(win, loss)), "a lead like this one"
    if win == loss:  # suppose that one wins three in four of the scenes on which they differ
        differing = ((win + loss) * so_far + 1) / (so_far + 1)
        rates, gap = (0.75 * differing, 0.25 * differing), f"a gap of {50 * differing:.2g} points"
    needed = statistics.scenes_needed(*rates, ALPHA / pairs, pair.test == "sequential")
    if needed is None:
        return replace(pair, sentence=f"{opening} Even 10,000 more trials would hardly show {gap}.")
    more = max(needed - so_far, 1 + so_far // 10)
    return replace(
        pair,
        more_trials=more,
        sentence=f"{opening} About {more} more trials each would show {gap}.",
    )


def _validity(trials: list[Trial]) -> dict[str, bool]:
    scores = [(trial.policy, trial.notes.score) for trial in trials if trial.notes.score]
    checks = {}
    if scores:
        checks["no strike at reset"] = not any(score.strike_at_reset for _, score in scores)
    if floor := [score for policy, score in scores if policy == HOLD]:
        checks["floor at zero"] = all(
            not s.success and abs(s.progress_cm) < STILL_CM for s in floor
        )
    return checks


def _notes(trials: list[Trial], policies: dict[str, Figures], short: list[Design]) -> list[str]:
    notes = []
    for trait in ("schedule", "precision"):
        stated = {name: value for name, each in policies.items() if (value := getattr(each, trait))}
        if len(set(stated.values())) > 1:
            listed = "; ".join(f"{name}: {value}" for name, value in stated.items())
            notes.append(
                f"The policies differ in their {trait}, which is part of the result ({listed})."
            )
    if len(benches := sorted({trial.notes.bench for trial in trials})) > 1:
        notes.append(f"These trials come from different kinds of bench: {', '.join(benches)}.")
    if short:
        notes.append(
            "A session is unfinished or has unscored trials. Whoever reads this is no longer blind."
        )
    if repeats := sum(trial.scored for trial in trials) - len(counted(trials)):
        notes.append(f"{repeats} second tries at a scene are left out, since the first is scored.")
    if moved := sum(bool(trial.notes.cameras_moved_px) for trial in trials):
        notes.append(f"In {moved} trials a camera had moved from its reference view.")
    return notes
