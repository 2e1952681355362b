"""The tables of `rig report`."""

from collections.abc import Mapping

from rig.analysis.agreement import Agreement
from rig.analysis.figures import Figures
from rig.analysis.pages.tables import Table, interval, number, with_content
from rig.analysis.tally import ReportResult

HASH_CHARS = 12
_OUTCOMES = ("successes", "95% interval", "s to success", "stages reached", "failure reasons")


def session_tables(report: ReportResult) -> list[Table]:
    policies = report.policies
    outcomes = [[name, *_outcomes(each)] for name, each in policies.items()]
    validity = [[check, "ok" if holds else "fail"] for check, holds in report.validity.items()]
    return with_content(
        [
            Table("Policies", ("policy", *_OUTCOMES), outcomes),
            *map(_agreement, report.agreements),
            _pairs(report),
            *_factors(policies),
            _conditions(policies),
            _conduct(policies),
            _physics(policies),
            _metrics(policies),
            _origins(policies),
            Table("Validity", ("check", "result"), validity),
        ]
    )


def _counts(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{name} ×{count}" for name, count in counts.items()) or "–"


def _guarded(figures: Figures) -> str:
    return (
        f"{figures.guarded_ticks} ({', '.join(figures.guard_events)})"
        if figures.guard_events
        else "–"
    )


def _outcomes(figures: Figures) -> list[object]:
    return [
        f"{figures.successes} of {figures.trials}",
        interval(figures.ci95, ".0%"),
        number(figures.seconds_to_success, ".1f"),
        _counts(figures.stages),
        _counts(figures.reasons if figures.reasons.keys() != {"not given"} else {}),
    ]


def _agreement(agreement: Agreement) -> Table:
    rows = [
        [
            cell
            for each in both
            for cell in (each.policy, f"{each.successes} of {each.trials} ({each.rate:.0%})")
        ]
        for both in zip(agreement.real, agreement.simulated, strict=True)
    ]
    headings = (f"at the {agreement.bench} bench", "successes", "simulated", "successes")
    return Table(agreement.title, headings, rows)


def _pairs(report: ReportResult) -> Table:
    headings = ("a", "b", "wins", "losses", "test", "p", "corrected", "gap, a − b")
    rows = [
        [
            pair.a,
            pair.b,
            *((pair.wins, pair.losses) if pair.scenes else "––"),
            pair.test,
            f"{pair.p:.2g}",
            f"{pair.p_holm:.2g}" if len(report.pairs) > 1 else "–",
            interval(pair.gap_ci95, "+z.0%"),
            "–"
            if pair.progress_delta_cm is None
            else f"{pair.progress_delta_cm:+z.2f} ({interval(pair.progress_ci95, '+z.2f')})",
        ]
        for pair in report.pairs
    ]
    return Table("Pairs", (*headings, "progress, a − b (cm)"), rows)


def _factors(policies: Mapping[str, Figures]) -> list[Table]:
    rows: dict[str, list[list[object]]] = {}
    for name, each in policies.items():
        for factor, levels in each.factors.items():
            rows.setdefault(factor, []).extend([k, name, *_outcomes(v)] for k, v in levels.items())
    return [
        Table(
            f"By {factor}", (factor, "policy", *_OUTCOMES), sorted(own, key=lambda row: str(row[0]))
        )
        for factor, own in rows.items()
    ]


def _conditions(policies: Mapping[str, Figures]) -> Table:
    rows = [
        [condition, name, *_outcomes(own), _guarded(own), own.starved_ticks or "–"]
        for name, each in policies.items()
        for condition, own in each.conditions.items()
        if len(each.factors) != 1  # whose table would be the same
    ]
    headings = ("condition", "policy", *_OUTCOMES, "guarded ticks", "starved")
    return Table("Conditions", headings, sorted(rows, key=lambda row: str(row[0])))


def _conduct(policies: Mapping[str, Figures]) -> Table:
    rows = [
        [
            name,
            _counts(each.voids) if each.voids else 0,
            each.unscored or "–",
            each.assisted or "–",
            _guarded(each),
            each.starved_ticks,
        ]
        for name, each in policies.items()
    ]
    return Table(
        "Conduct", ("policy", "voids", "unscored", "assisted", "guarded ticks", "starved"), rows
    )


def _physics(policies: Mapping[str, Figures]) -> Table:
    rows = [
        [
            name,
            f"{p.progress_cm:z.2f}",
            interval(p.progress_ci95, "z.2f"),
            f"{p.best_progress_cm:.2f}",
            p.contact,
            p.toward,
            p.away,
        ]
        for name, each in policies.items()
        if (p := each.physics)
    ]
    headings = ("policy", "progress (cm)", "95% interval", "best (cm)", "contact", "toward", "away")
    return Table("Physics", headings, rows)


def _metrics(policies: Mapping[str, Figures]) -> Table:
    means = {name: each.physics.metrics for name, each in policies.items() if each.physics}
    names = list(dict.fromkeys(metric for own in means.values() for metric in own))
    rows = [
        [name, *(number(own.get(m), "z.3g") for m in names)] for name, own in means.items() if own
    ]
    return Table("The world's metrics, on average", ("policy", *names), rows)


def _origins(policies: Mapping[str, Figures]) -> Table:
    rows = [
        [
            name,
            " to ".join(dict.fromkeys(each.dates)),
            each.weights_hash[:HASH_CHARS] or "–",
            number(each.step, ",d"),
            each.played_as or "–",
            each.precision or "–",
        ]
        for name, each in policies.items()
    ]
    return Table(
        "What played", ("policy", "dates", "weights' hash", "step", "schedule", "precision"), rows
    )
