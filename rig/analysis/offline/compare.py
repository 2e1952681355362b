"""`rig compare` and `rig.compare`: the chunk error of policies on the same recorded frames."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from msgspec.structs import replace

from rig.analysis.offline.cache import rebuilding
from rig.analysis.offline.comparison import Comparison, Rules
from rig.analysis.offline.datasets import Entry, Thinning, draft_panel, read_panel
from rig.analysis.offline.predictor import sweep
from rig.analysis.offline.result import CompareResult, Resample
from rig.analysis.offline.study import Study
from rig.cluster import Cluster
from rig.errors import Refused, refusing_disk_errors
from rig.files import refuse_unknown, write_atomically
from rig.options import (
    as_path,
    camera_pairs,
    check_choice,
    check_count,
    check_given,
    check_writable,
    episode_list,
    listed,
    optional_path,
)
from rig.policies.adapter import MAX_STEPS
from rig.policies.built_in import STATE_COPY
from rig.policies.card import PolicyChoice, load_cards
from rig.policies.checkpoint import fetch_ahead
from rig.policies.policy_object import GivenPolicy, policy_choices, refuse_objects_on_a_cluster
from rig.policies.variants import with_every_checkpoint
from rig.progress import Progress
from rig.recordings.specs import GivenDataset, dataset_specs
from rig.results import to_json
from rig.unit_names import UNIT_NAMES, UnitName


@dataclass(frozen=True, kw_only=True)
class DatasetChoice:
    """The datasets of a comparison: some by name, and some from a panel file."""

    datasets: Sequence[str | Path] = ()
    panel: Path | None = None
    episodes: str | None = None  # of each
    cameras: Mapping[str, str] = field(default_factory=dict)  # for those that map none

    def entries(self) -> list[Entry]:
        entries = [Entry(str(spec)) for spec in self.datasets]
        entries += read_panel(self.panel) if self.panel else []
        if not entries:
            raise Refused("There is no dataset to compare on.", "Give --dataset or --panel.")
        return [
            replace(
                entry,
                episodes=self.episodes or entry.episodes,
                cameras=entry.cameras or dict(self.cameras),
            )
            for entry in entries
        ]


@dataclass(frozen=True, kw_only=True)
class CompareOptions:
    data: DatasetChoice
    policies: Sequence[PolicyChoice] = ()
    baseline: str | None = None
    bench: Path = Path()
    window: int | None = None
    stride: int = 1
    open_loop: bool = False
    frames: int | None = None
    units: UnitName | Literal["dataset"] | None = None
    dataset_units: UnitName | None = None
    sweeps: Sequence[str] = ()
    overrides: Sequence[str] = ()
    resample: Resample = "episodes"
    keep_flawed: bool = False
    seed: int = 0
    scheduler: str | None = None
    html: Path | None = None

    def __post_init__(self) -> None:
        check_given(self)
        check_count("--window", self.window, 1, MAX_STEPS)
        check_count("--stride", self.stride)
        if self.open_loop and self.stride != 1:
            raise Refused("--open-loop sets the stride itself.", "For another, give --window.")
        check_count("--frames", self.frames)
        check_count("--seed", self.seed, 0)
        check_choice("--units", self.units, ("dataset", *UNIT_NAMES))
        check_choice("--dataset-units", self.dataset_units, UNIT_NAMES)
        check_choice("--resample", self.resample, Resample.__value__.__args__)
        check_writable(self.html, ".html", ".htm")
        refuse_objects_on_a_cluster(self.policies, self.scheduler)


@dataclass(frozen=True, slots=True)
class PanelResult:
    panel: Path


def compare(
    datasets: GivenDataset | Iterable[GivenDataset] = (),
    policies: GivenPolicy | Iterable[GivenPolicy] = (),
    *,
    panel: str | Path | None = None,
    write_panel: str | Path | None = None,
    episodes: str | int | Iterable[int] | None = None,
    cameras: str | Iterable[str] | Mapping[str, str] | None = None,
    baseline: str | None = None,
    bench: str | Path = ".",
    window: int | None = None,
    stride: int = 1,
    open_loop: bool = False,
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
    """Compare policies on recorded frames, and return what `rig compare --json` prints."""
    data = DatasetChoice(
        datasets=dataset_specs(datasets), panel=optional_path("--panel", panel),
        episodes=episode_list(episodes), cameras=camera_pairs(cameras),
    )  # fmt: skip
    if draft := optional_path("--write-panel", write_panel):
        return to_json(write_draft_panel(data, draft))
    options = CompareOptions(
        data=data, policies=policy_choices(policies, None if units == "dataset" else units),
        bench=as_path("--bench", bench),
        baseline=baseline, window=window,
        stride=stride, open_loop=open_loop, frames=frames, units=units, dataset_units=dataset_units,
        sweeps=listed(sweeps), overrides=listed(overrides), resample=resample,
        keep_flawed=keep_flawed, seed=seed, scheduler=scheduler,
        html=optional_path("--html", html),
    )  # fmt: skip
    return to_json(compare_policies(options))


def compare_policies(options: CompareOptions) -> CompareResult:
    """Run every policy on the same frames, and measure its error against the recorded actions."""
    with refusing_disk_errors():
        return rebuilding(lambda: _compare(options))


def _compare(options: CompareOptions) -> CompareResult:
    entries = options.data.entries()
    if len(entries) == 1:  # among several, it speaks only for those that the evidence leaves open
        entries = [replace(entries[0], units=entries[0].units or options.dataset_units)]
    stated = None if options.units == "dataset" else options.units
    names = [name for name in options.policies if name != STATE_COPY]
    names = with_every_checkpoint(names, options.bench)
    # `--units degrees` is never idle here, since the errors are in degrees.
    cards = load_cards(names, options.bench, options.overrides, stated, stated == "degrees")
    fetch_ahead(cards)
    variants = sweep(cards, options.sweeps)
    own_units = options.units == "dataset"
    known = [*(variant.name for variant in variants), STATE_COPY]
    refuse_unknown(filter(None, [options.baseline]), known, "--baseline", "policy here")
    rules = Rules(
        options.window,
        own_units,
        options.resample,
        options.keep_flawed,
        options.seed,
        options.baseline,
        options.stride,
    )
    with Progress("Comparing"), ExitStack() as stack:
        address = options.scheduler
        cluster = stack.enter_context(closing(Cluster(address))) if address else None
        study = stack.enter_context(closing(Study(rules, cluster)))
        layout = next(filter(None, (named.card.layout for named in cards)), None)

        def compare_on(thinning: Thinning) -> Comparison:
            sources = study.open(entries, thinning, options.dataset_units, layout)
            return study.compare(sources, variants)

        if options.open_loop:
            steps = options.window or compare_on(Thinning(frames=1)).execution_horizon
            study.rules = dataclasses.replace(rules, window=steps, stride=steps)
            study.set_apart.clear()
        comparison = compare_on(Thinning(study.rules.stride, options.frames))
        result = study.result(comparison)
        if options.html:
            from rig.analysis.pages.comparison_page import write_comparison_page

            write_comparison_page(comparison, result, options.html)
    return result


def write_draft_panel(data: DatasetChoice, path: Path) -> PanelResult:
    """Write a draft of a panel file, for the user to review."""
    entries = data.entries()
    if path.exists():
        raise Refused(f"{path} exists.", "Give --write-panel another name.")
    with refusing_disk_errors(), Progress("Reading the datasets"):
        write_atomically(path, draft_panel(entries).encode())
    return PanelResult(path)
