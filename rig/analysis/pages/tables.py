"""The tables of both reports, the same in a terminal and on a page."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from rig.analysis.offline.result import CompareResult, PolicyErrors
from rig.analysis.tally import Figures, ReportResult

BRIEF_DATASETS = 20


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[object]]


def number(value: float | None, form: str = ".3f") -> str:
    return "–" if value is None else format(value, form)


def interval(ends: Sequence[float] | None, form: str) -> str:
    return f"{ends[0]:{form}} to {ends[1]:{form}}" if ends else "–"


def _counts(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{name} ×{count}" for name, count in counts.items()) or "–"


def _outcomes(figures: Figures) -> list[object]:
    return [
        f"{figures.successes} of {figures.trials}",
        interval(figures.ci95, ".0%"),
        number(figures.seconds_to_success, ".1f"),
        _counts(figures.stages),
        _counts(figures.reasons if figures.reasons.keys() != {"not given"} else {}),
    ]


def _filled(table: Table) -> Table:
    """The table without its columns that say nothing."""
    kept = [at for at in range(len(table.headings)) if any(row[at] != "–" for row in table.rows)]
    return Table(
        table.title,
        [table.headings[at] for at in kept],
        [[row[at] for at in kept] for row in table.rows],
    )


def session_tables(report: ReportResult) -> list[Table]:
    policies = report.policies.items()
    outcomes = ("successes", "95% interval", "s to success", "stages reached", "failure reasons")
    tables = [
        Table(
            "Policies", ("policy", *outcomes), [[name, *_outcomes(each)] for name, each in policies]
        ),
        Table(
            "Pairs",
            (
                "a",
                "b",
                "wins",
                "losses",
                "test",
                "p",
                "Holm",
                "progress, a − b (cm)",
                "95% interval",
            ),
            [
                [
                    pair.a,
                    pair.b,
                    *((pair.wins, pair.losses) if pair.scenes else "––"),
                    pair.test,
                    f"{pair.p:.2g}",
                    f"{pair.p_holm:.2g}",
                    number(pair.progress_delta_cm, "+.2f"),
                    interval(pair.progress_ci95, "+.2f"),
                ]
                for pair in report.pairs
            ],
        ),
        Table(
            "Conditions",
            ("condition", "policy", *outcomes, "guarded ticks", "starved"),
            sorted(
                [condition, name, *_outcomes(own), _counts(own.guard_events), own.starved_ticks]
                for name, each in policies
                for condition, own in each.conditions.items()
            ),
        ),
        Table(
            "Conduct",
            (
                "policy",
                "schedule",
                "precision",
                "voids",
                "unscored",
                "assisted",
                "guarded ticks",
                "starved",
            ),
            [
                [
                    name,
                    each.schedule or "–",
                    each.precision or "–",
                    _counts(each.voids) if each.voids else 0,
                    each.unscored or "–",
                    each.assisted or "–",
                    _counts(each.guard_events),
                    each.starved_ticks,
                ]
                for name, each in policies
            ],
        ),
        Table(
            "Physics",
            ("policy", "progress (cm)", "95% interval", "best (cm)", "contact", "toward", "away"),
            [
                [
                    name,
                    f"{p.progress_cm:z.2f}",
                    interval(p.progress_ci95, "z.2f"),
                    f"{p.best_progress_cm:.2f}",
                    p.contact,
                    p.toward,
                    p.away,
                ]
                for name, each in policies
                if (p := each.physics)
            ],
        ),
        Table(
            "Validity",
            ("check", "result"),
            [[k, "ok" if v else "fail"] for k, v in report.validity.items()],
        ),
    ]
    return [_filled(table) for table in tables if table.rows]


def comparison_tables(result: CompareResult, brief: bool = False) -> list[Table]:
    """The tables of a comparison. `brief` leaves out what grows with the number of datasets."""
    policies = dict(sorted(result.policies.items(), key=lambda item: item[1].evaluations or 0))
    split = any(each.splits["contaminated"] is not None for each in policies.values())
    first = next(iter(policies.values()))
    windows = sorted({int(k) for each in policies.values() for k in each.longer_windows})

    datasets = [] if brief and len(first.per_dataset) > BRIEF_DATASETS else [*first.per_dataset]

    def across(
        title: str,
        heading: str,
        figures: Callable[[PolicyErrors], Mapping[str, float | None]],
        labels: Sequence[str],
    ) -> Table:
        rows = [
            [label, *(number(figures(each).get(label)) for each in policies.values())]
            for label in labels
        ]
        return Table(title, (heading, *policies), rows)

    tables = [
        Table(
            f"Mean absolute error over {result.window} steps ({result.units}; "
            f"{result.frames:,} frames of {result.episodes:,} episodes)",
            ("policy", "evaluations", "horizon", "chunk", "first step", "clean", "contaminated"),
            [
                [
                    name,
                    number(each.evaluations, "d"),
                    each.horizon,
                    number(each.chunk_mae, ".4f"),
                    number(each.first_mae, ".4f"),
                    *(
                        number(each.splits[k] if split else None, ".4f")
                        for k in ("clean", "contaminated")
                    ),
                ]
                for name, each in policies.items()
            ],
        ),
        Table(
            f"Pairs, resampling {result.resample}",
            (
                "a",
                "b",
                "split",
                "a − b",
                "95% interval",
                "a is",
                "clusters",
                "episodes won, lost",
                "sign p",
            ),
            [
                [
                    pair.a,
                    pair.b,
                    pair.split if split else "–",
                    number(pair.delta, "+.3f"),
                    interval(pair.ci95, "+.3f"),
                    pair.verdict,
                    pair.clusters,
                    f"{pair.wins}, {pair.losses}",
                    f"{pair.p:.2g}",
                ]
                for pair in result.pairs
                if split or pair.split == "pooled"
            ],
        ),
        across(
            "Longer windows, for the policies that reach them",
            "steps",
            lambda each: each.longer_windows,
            [*map(str, windows)],
        ),
        across("By joint", "joint", lambda each: each.per_joint, [*first.per_joint]),
        across(
            "By dataset",
            "dataset",
            lambda each: each.per_dataset,
            datasets if len(datasets) > 1 else [],
        ),
        Table(
            "Left out, and what that changed",
            ("dataset", "why", "policy", "chunk", "first step"),
            [
                [
                    each.dataset,
                    each.reason,
                    name,
                    number(change.chunk_mae, "+.3f"),
                    number(change.first_mae, "+.3f"),
                ]
                for each in result.left_out
                for name, change in each.change.items()
            ],
        ),
        Table(
            "Set apart",
            ("dataset", "why"),
            [[each.dataset, each.reason] for each in result.set_apart],
        ),
    ]
    return [_filled(table) for table in tables if table.rows]
