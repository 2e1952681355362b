"""One policy's figures, from its trials."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from rig.analysis import statistics
from rig.analysis.trials import Trial, counted
from rig.frames import GUARD_REASONS
from rig.policies.schedule import describe_schedule

STILL_CM = 0.01  # an object that moved less has not moved


@dataclass(frozen=True, slots=True)
class Physics:
    progress_cm: float
    progress_ci95: tuple[float, float] | None
    best_progress_cm: float
    contact: int
    toward: int
    away: int
    metrics: dict[str, float]  # the mean of each that the world measures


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
    guard_events: dict[str, int]  # by reason, counting each joint on each tick
    guarded_ticks: int
    starved_ticks: int
    standstills: int  # trials in which the arm went nowhere
    schedule: str
    replan: int | None  # the steps of each chunk that were played, if not all
    precision: str
    weights_hash: str
    step: int | None  # of its training
    dates: tuple[str, str]  # of its first trial and its last
    physics: Physics | None
    conditions: dict[str, "Figures"]
    factors: dict[str, dict[str, "Figures"]]  # by factor, and by its level

    @property
    def played_as(self) -> str:
        """Its schedule in a few words, or nothing if it plays no chunks."""
        return self.schedule and describe_schedule(self.schedule, self.replan)


def figures(trials: Sequence[Trial]) -> Figures:
    """A policy's figures: in all, in each condition, and at each level of each factor."""
    trials = [*counted(trials), *(trial for trial in trials if not trial.scored)]
    conditions = sorted({trial.condition for trial in trials} - {""})
    factors: dict[str, dict[str, list[Trial]]] = {}
    for trial in trials:
        for factor, level in trial.factors.items():
            factors.setdefault(factor, {}).setdefault(level, []).append(trial)
    return replace(
        _totals(trials),
        conditions={
            name: _totals([t for t in trials if t.condition == name]) for name in conditions
        },
        factors={
            factor: {level: _totals(levels[level]) for level in sorted(levels)}
            for factor, levels in factors.items()
        },
    )


def mean_interval(values: Sequence[float]) -> tuple[float, float] | None:
    """The 95% interval of a mean. None for a single value, whose interval would have no width."""
    return statistics.bootstrap(np.array(values), np.ones(len(values))) if len(values) > 1 else None


def _totals(trials: Sequence[Trial]) -> Figures:
    scored = counted(trials)
    seconds = [trial.seconds for trial in scored if trial.success]
    summaries = [trial.notes.summary for trial in scored]
    stages: Counter[str] = Counter()
    guard_events: Counter[str] = Counter()
    for trial in scored:
        for number, name in enumerate(trial.design.stages if trial.design else (), 1):
            stages[name] += trial.stage >= number
        for event, ticks in trial.notes.summary.events.items():
            if (reason := event.partition(":")[0]) in GUARD_REASONS:
                guard_events[reason] += ticks

    def reasons(outcome: str, among: Sequence[Trial]) -> dict[str, int]:
        return dict(
            Counter(_reason(trial) for trial in among if trial.outcome == outcome).most_common()
        )

    def setting(key: str) -> str:
        return ", ".join(sorted({trial.notes.settings.get(key) or "" for trial in trials} - {""}))

    days = sorted(trial.notes.started[:10] for trial in trials)
    return Figures(
        trials=len(scored),
        successes=len(seconds),
        ci95=statistics.wilson(len(seconds), len(scored)),
        voids=reasons("void", trials),
        unscored=sum(trial.outcome == "unscored" for trial in trials),
        assisted=sum(summary.assisted for summary in summaries),
        stages=dict(stages),
        seconds_to_success=round(float(np.median(seconds)), 2) if seconds else None,
        reasons=reasons("failure", scored),
        guard_events=dict(guard_events),
        guarded_ticks=sum(summary.guarded_ticks for summary in summaries),
        starved_ticks=sum(summary.starved_ticks for summary in summaries),
        standstills=sum(bool(summary.standstill) for summary in summaries),
        schedule=setting("schedule"),
        replan=trials[-1].notes.settings.get("card", {}).get("decode", {}).get("replan"),
        precision=setting("precision"),
        weights_hash=setting("weights_hash"),
        step=trials[-1].notes.settings.get("step"),
        dates=(days[0], days[-1]),
        physics=_physics(scored),
        conditions={},
        factors={},
    )


def _reason(trial: Trial) -> str:
    verdict = trial.notes.verdicts[-1]
    return verdict.reason or ("needed a takeover" if verdict.outcome == "success" else "not given")


def _physics(trials: Sequence[Trial]) -> Physics | None:
    if not (scores := [trial.notes.score for trial in trials if trial.notes.score]):
        return None
    progress = np.array([score.progress_cm for score in scores])
    return Physics(
        float(progress.mean()),
        mean_interval(progress.tolist()),
        float(np.mean([score.best_progress_cm for score in scores])),
        sum(score.contact for score in scores),
        int(np.sum(progress > STILL_CM)),
        int(np.sum(progress < -STILL_CM)),
        {
            name: float(np.mean([s.metrics[name] for s in scores if name in s.metrics]))
            for name in dict.fromkeys(name for score in scores for name in score.metrics)
        },
    )
