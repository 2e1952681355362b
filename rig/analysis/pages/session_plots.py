"""The charts of a report: the plan's measure first, and then success."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from rig.analysis import statistics
from rig.analysis.agreement import Agreement, Tally
from rig.analysis.figures import mean_interval
from rig.analysis.pages.page import PANEL_IN, Plot, by_step, drawn, plotting
from rig.analysis.sameness import typed_name
from rig.analysis.tally import Report
from rig.analysis.trials import Trial, counted
from rig.recordings.notes import Measure

MAX_ROWS = 40  # with more, conditions are left to their table
MAX_LABEL_CHARS = 26
MIN_FOR_INTERVAL = 5  # a bootstrap of fewer values only shows their range

type Estimate = tuple[float, float, float]  # a value, and the ends of its 95% interval


@dataclass(frozen=True, slots=True)
class _Quantity:
    title: str
    estimate: Callable[[Sequence[Trial]], Estimate | None]
    ends: tuple[float | None, float | None]  # of its axis


def _success(trials: Sequence[Trial]) -> Estimate:
    successes = sum(trial.success for trial in trials)
    low, high = statistics.wilson(successes, len(trials))
    return 100 * successes / len(trials), 100 * low, 100 * high


def _mean(values: Sequence[float]) -> Estimate | None:
    if not values:
        return None
    mean = float(np.mean(values))
    interval = mean_interval(values) if len(values) >= MIN_FOR_INTERVAL else None
    return mean, *(interval or (mean, mean))


_QUANTITIES: Mapping[Measure, _Quantity] = {
    "success": _Quantity("Success (%)", _success, (0, 100)),
    "stage": _Quantity("Mean stage reached", lambda ts: _mean([t.stage for t in ts]), (0, None)),
    "time": _Quantity(
        "Mean time to success (s)",
        lambda ts: _mean([t.seconds for t in ts if t.success]),
        (0, None),
    ),
    "progress": _Quantity(
        "Mean progress (cm)",
        lambda ts: _mean([round(t.progress_cm, 3) for t in ts if t.notes.score]),
        (None, None),
    ),
}


def session_plots(report: Report) -> list[Plot]:
    result, scored = report.result, counted(report.trials)
    own = {
        name: trials
        for name in result.policies
        if (trials := [t for t in scored if t.policy == name])
    }
    shown: list[Measure] = [result.measure]
    if result.measure == "time" and any(each.stages for each in result.policies.values()):
        shown.append("stage")
    shown += ["success", "progress"] if any(t.notes.score for t in scored) else ["success"]
    measure = _QUANTITIES[result.measure]
    steps = {
        name: (step, *estimate)
        for name, trials in own.items()
        if (step := result.policies[name].step) is not None
        and (estimate := measure.estimate(trials))
    }
    bars = (_intervals(_QUANTITIES[each], own) for each in dict.fromkeys(shown))
    return [*by_step(measure.title, steps), *filter(None, bars), *map(_scatter, result.agreements)]


def _intervals(quantity: _Quantity, policies: Mapping[str, Sequence[Trial]]) -> Plot | None:
    """A row for each policy and, if there are few enough, a thin one for each of its conditions."""
    conditions = sorted({trial.condition for trials in policies.values() for trial in trials})
    if len(conditions) < 2 or len(policies) * (len(conditions) + 1) > MAX_ROWS:
        conditions = []
    rows = [
        (condition or name, at, not condition, estimate)
        for at, (name, trials) in enumerate(policies.items())
        for condition in ("", *filter(None, conditions))
        if (among := [trial for trial in trials if condition in ("", trial.condition)])
        and (estimate := quantity.estimate(among))
    ]
    if not rows:
        return None
    with plotting(PANEL_IN, 0.5 + 0.27 * len(rows)) as figure:
        axes = figure.subplots()
        for row, (_, at, is_total, (value, low, high)) in enumerate(rows):
            style = {"color": f"C{at}", "clip_on": False}
            axes.plot([low, high], [row, row], linewidth=3 if is_total else 1, **style)
            axes.plot(value, row, "o", markersize=7 if is_total else 4, **style)
        labels = axes.set_yticks(range(len(rows)), [_shortened(row[0]) for row in rows])
        for tick, (_, _, is_total, _) in zip(labels, rows, strict=True):
            tick.label1.set_fontweight("bold" if is_total and conditions else "normal")
        axes.set(xlim=quantity.ends, ylim=(len(rows) - 0.5, -0.5))
        is_bare = any(low == high for *_, (_, low, high) in rows)
        where = " where the trials give one" * is_bare
        return Plot(f"{quantity.title}, with its 95% interval{where}", drawn(figure))


def _scatter(agreement: Agreement) -> Plot:
    """Each policy's simulated success over its real one. Perfect agreement is the diagonal."""

    def ends(tally: Tally) -> list[float]:
        return [100 * end for end in statistics.wilson(tally.successes, tally.trials)]

    with plotting(PANEL_IN, 4) as figure:
        axes = figure.subplots()
        axes.plot([0, 100], [0, 100], ":", color="grey", linewidth=1)
        for real, simulated in zip(agreement.real, agreement.simulated, strict=True):
            x, y, label = 100 * real.rate, 100 * simulated.rate, typed_name(real.policy)
            (dot,) = axes.plot(x, y, "o", label=f" {_shortened(label)}", clip_on=False)
            for line in ((ends(real), [y, y]), ([x, x], ends(simulated))):
                axes.plot(*line, color=dot.get_color(), linewidth=1, clip_on=False)
        axes.set(xlim=(0, 100), ylim=(0, 100), ylabel="simulated success (%)")
        axes.set_xlabel(f"success at the {agreement.bench} bench (%)")
        figure.legend(loc="outside lower center", ncols=2)
        return Plot(f"{agreement.title}, with 95% intervals", drawn(figure))


def _shortened(label: str) -> str:
    half = MAX_LABEL_CHARS // 2
    return label if len(label) <= MAX_LABEL_CHARS else f"{label[: half - 1]}…{label[-half:]}"
