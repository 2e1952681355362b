"""`rig compare`, and `rig.compare`."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, Literal

from msgspec.structs import replace

from rig.analysis.offline.comparison import STATE_COPY, Resample, Rules
from rig.analysis.offline.datasets import Entry, Thinning
from rig.analysis.offline.predictor import sweep
from rig.analysis.offline.study import Study
from rig.cluster import Cluster
from rig.policies.card import Card, load_card, refuse_idle_units
from rig.unit_names import UnitName


def compare(
    datasets: Sequence[str | Path | Entry],
    policies: Sequence[str | Card] = (),
    *,
    bench: str | Path = ".",
    window: int | None = None,
    stride: int = 1,
    frames: int | None = None,
    units: UnitName | Literal["dataset"] | None = None,
    dataset_units: UnitName | None = None,
    sweeps: Sequence[str] = (),
    overrides: Sequence[str] = (),
    resample: Resample = "episodes",
    keep_flawed: bool = False,
    seed: int = 0,
    scheduler: str | None = None,
    html: str | Path | None = None,
) -> dict[str, Any]:
    """Returns what `rig compare --json` prints."""
    entries = [each if isinstance(each, Entry) else Entry(str(each)) for each in datasets]
    if len(entries) == 1:  # among several, it speaks only for those that the evidence leaves open
        entries = [replace(entries[0], units=entries[0].units or dataset_units)]
    stated = None if units == "dataset" else units
    cards = [
        load_card(each, Path(bench), overrides, stated) for each in policies if each != STATE_COPY
    ]
    refuse_idle_units(cards, None if stated == "degrees" else stated)  # which errors are in anyway
    variants = sweep(cards, sweeps)
    with ExitStack() as stack:
        cluster = stack.enter_context(closing(Cluster(scheduler))) if scheduler else None
        rules = Rules(window, units == "dataset", resample, keep_flawed, seed)
        study = stack.enter_context(closing(Study(rules, cluster)))
        comparison = study.compare(
            study.open(entries, Thinning(stride, frames), dataset_units), variants
        )
        result = comparison.result() | {
            "set_apart": [{"dataset": k, "reason": v} for k, v in study.set_apart.items()],
            "computed": study.predictor.computed,
        }
        if html:
            from rig.analysis.pages.comparison_page import write_comparison_page

            write_comparison_page(comparison, result, Path(html))
    return result
