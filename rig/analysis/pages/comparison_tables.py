"""The tables of `rig compare`."""

from collections.abc import Callable, Mapping, Sequence

from rig.analysis.offline.metrics import PartErrors
from rig.analysis.offline.result import CompareResult, PairDifference, PolicyErrors
from rig.analysis.pages.tables import Table, number, with_content

BRIEF_DATASETS = 20


def comparison_tables(result: CompareResult, brief: bool = False) -> list[Table]:
    """The tables of a comparison. `brief` leaves out what grows with the number of datasets."""
    policies = dict(sorted(result.policies.items(), key=lambda item: item[1].chunk_mae or 0))
    first = next(iter(policies.values()))
    windows = sorted({int(k) for each in policies.values() for k in each.longer_windows})
    datasets = [] if brief and len(first.per_dataset) > BRIEF_DATASETS else [*first.per_dataset]
    is_split = bool(result.split_frames["contaminated"])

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

    pairs = [pair for pair in result.pairs if is_split or pair.split == "pooled"]
    if brief and result.equal_cost and not result.baseline:
        pairs = []  # a sweep has very many, and only those of equal cost tell something
    longer = "Longer windows, for the policies that reach them"
    return with_content(
        [
            _errors(result, policies, is_split),
            _parts(policies, "Mean absolute error by part", lambda part: part.mae),
            _pairs("Pairs of equal cost", result, result.equal_cost, is_split=False),
            _pairs(
                f"Against {result.baseline}" if result.baseline else "Pairs",
                result,
                pairs,
                is_split,
            ),
            *([] if brief else _more_by_part(policies)),
            across(longer, "steps", lambda each: each.longer_windows, [*map(str, windows)]),
            across("By column", "column", lambda each: each.per_joint, [*first.per_joint]),
            across(
                "By dataset",
                "dataset",
                lambda each: each.per_dataset,
                datasets * (len(datasets) > 1),
            ),
            _left_out(result),
            Table(
                "Set apart", ("dataset", "why"), [[e.dataset, e.reason] for e in result.set_apart]
            ),
        ]
    )


def _errors(result: CompareResult, policies: Mapping[str, PolicyErrors], is_split: bool) -> Table:
    splits = ("clean", "contaminated") if is_split else ()
    rows = [
        [
            name,
            number(each.step, ",d"),
            number(each.evaluations, "d"),
            each.horizon,
            number(each.chunk_mae, ".4f"),
            number(each.first_mae, ".4f"),
            number(each.median_mae, ".4f"),
            number(each.mse, ".5g"),
            *(number(each.splits[k], ".4f") if each.knows_training else "unknown" for k in splits),
        ]
        for name, each in policies.items()
    ]
    return Table(
        f"Mean absolute error over {result.window} steps ({result.units}; "
        f"{result.frames:,} frames of {result.episodes:,} episodes)",
        (
            *("policy", "step", "evaluations", "horizon", "chunk", "first step"),
            *("median episode", "squared"),
            *(f"{split} ({result.split_frames[split]:,} frames)" for split in splits),
        ),
        rows,
    )


def _parts(
    policies: Mapping[str, PolicyErrors], title: str, figure: Callable[[PartErrors], float | None]
) -> Table:
    rows = [
        [
            name,
            part.unit,
            *(number(figure(each.per_part[name]), ".4g") for each in policies.values()),
        ]
        for name, part in next(iter(policies.values())).per_part.items()
    ]
    return Table(title, ("part", "unit", *policies), rows)


def _more_by_part(policies: Mapping[str, PolicyErrors]) -> list[Table]:
    return [
        _parts(policies, "Median over episodes, by part", lambda part: part.median_mae),
        _parts(policies, "Mean squared error by part, in the unit's square", lambda part: part.mse),
    ]


def _difference(value: float | None) -> str:
    """A signed figure that never rounds to zero unless it is."""
    return number(value, "+.3f" if not value or abs(value) >= 0.005 else "+.2g")


def _pairs(
    title: str, result: CompareResult, pairs: Sequence[PairDifference], is_split: bool
) -> Table:
    rows = [
        [
            pair.a,
            pair.verdict,
            pair.b,
            pair.split if is_split else "–",
            _difference(pair.delta),
            " to ".join(map(_difference, pair.ci95)),
            f"{pair.p_holm:.2g}",
            pair.clusters,
            f"{pair.wins}, {pair.losses}",
        ]
        for pair in pairs
    ]
    headings = ("a", "is", "than b", "split", "a − b", "95% interval", "corrected p", "clusters")
    return Table(f"{title}, resampling {result.resample}", (*headings, "episodes won, lost"), rows)


def _left_out(result: CompareResult) -> Table:
    rows = [
        [
            each.dataset,
            each.reason,
            name,
            _difference(change.chunk_mae),
            _difference(change.first_mae),
        ]
        for each in result.left_out
        for name, change in each.change.items()
    ]
    return Table(
        "Left out, and what that changed", ("dataset", "why", "policy", "chunk", "first step"), rows
    )
