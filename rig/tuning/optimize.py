"""`rig policy optimize`: lower precisions, calibrated on some frames and judged on others."""

from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import Path

import numpy as np
import tomlkit
from msgspec import structs

from rig.analysis.offline import worker
from rig.analysis.offline.datasets import EvalDataset, Thinning, open_dataset
from rig.analysis.offline.predictor import target_of
from rig.errors import Refused
from rig.files import read_typed, resolve, shipped_files, write_atomically
from rig.options import check_count, check_number
from rig.policies.card import NamedCard, load_card, spec_from
from rig.policies.layout import joint_parts
from rig.policies.model import Query
from rig.tuning.export import exportable
from rig.tuning.mix_search import Degrees, MixSearch, describe
from rig.tuning.options import TuningOptions

MIN_FRAMES = 8


@dataclass(frozen=True, kw_only=True)
class OptimizeOptions(TuningOptions):
    bound_deg: float = 0.5
    frames: int = 96

    def __post_init__(self) -> None:
        super().__post_init__()
        check_number("--bound", self.bound_deg, 0)
        check_count("--frames", self.frames, 1, 3000)


@dataclass(frozen=True, slots=True)
class OptimizeResult:
    layers: str  # how many are in each precision
    exact_ms: float  # in float32
    unoptimized_ms: float  # as the card runs it without `optimized`
    int8_ms: float
    mean_error: dict[str, float]  # degrees, by joint
    max_error: dict[str, float]
    noise_gap: float | None  # the mean difference between two draws, in degrees
    accepted: bool
    card: Path | None = None  # the one that now uses the int8 model


def optimize(options: OptimizeOptions) -> OptimizeResult:
    """Make a faster model and, if it stays within the bound, point a card to it."""
    named = load_card(options.name, options.bench)
    exact = structs.replace(named, card=structs.replace(named.card, optimized=None))
    path, text = _card_to_change(named, options.bench)
    folder = path.with_suffix(".int8")
    source = open_dataset(options.entry(options.episodes), Thinning(frames=options.frames), False)
    result = optimize_within_bound(exact, source, options.bound_deg, folder)
    if not result.accepted:
        return result
    text["optimized"] = spec_from(path.parent, str(folder))
    write_atomically(path.resolve(), tomlkit.dumps(text).encode())
    return replace(result, card=path)


def _card_to_change(named: NamedCard, bench: Path) -> tuple[Path, tomlkit.TOMLDocument]:
    """The path and the text of the user's own card. An export or a shipped policy gets one."""
    path = Path(named.folder, f"{named.name}.toml")
    shipped = [each.resolve() for each in shipped_files("policies").values()]
    text = tomlkit.parse(read_typed(path) if path.is_file() else "")
    if path.is_file() and path.resolve() not in shipped:
        return path, text
    checkpoint = named.path(named.card.checkpoint or "").resolve()
    endings = chain(("", "_int8"), (f"_int8_{number}" for number in count(2)))
    for own in (bench / "policies" / f"{named.name}{ending}.toml" for ending in endings):
        if not own.exists():
            break
        # A card of that name is changed only if it is the user's own, and is for this checkpoint.
        theirs = tomlkit.parse(read_typed(own))
        is_for_it = resolve(str(theirs.get("checkpoint")), own.parent).resolve() == checkpoint
        if is_for_it and own.resolve() not in shipped:
            return own, theirs
    text["checkpoint"] = spec_from(own.parent, str(checkpoint))
    return own, text


def optimize_within_bound(
    named: NamedCard, source: EvalDataset, bound_deg: float, folder: Path
) -> OptimizeResult:
    """Search, and save the fastest mix in which no joint's mean error passes the bound."""
    layout = named.card.layout
    if named.card.compare_only or (layout and layout.action not in ((), joint_parts(layout.arms))):
        raise Refused(f"The bound is in degrees, and {named.name} gives more than joints.")
    graphs = exportable(named)
    if not graphs.is_exact:
        raise Refused(f"{named.name} is in {graphs.precision} already.")
    calibration, held_out, units_per_deg = _divided_queries(named, source)
    search = MixSearch(graphs, calibration, held_out, units_per_deg, named.card.precision)
    best = search.best(bound_deg)
    if accepted := best.is_within(bound_deg):
        search.save(best.mix, folder)
    mean, largest = (
        dict(zip(source.columns.action.names, each.tolist(), strict=True))
        for each in (best.error_deg.mean(axis=(0, 1)), best.error_deg.max(axis=(0, 1)))
    )
    return OptimizeResult(
        describe(best.mix),
        search.exact_ms,
        search.unoptimized_ms,
        best.chunk_ms,
        mean,
        largest,
        search.noise_gap_deg,
        accepted,
    )


def _divided_queries(
    named: NamedCard, source: EvalDataset
) -> tuple[list[Query], list[Query], Degrees]:
    """Queries to calibrate on and to judge on, and how many of the policy's units make a degree."""
    target = target_of(source)
    try:
        adapter = worker.adapt(named, named, target)
    finally:
        worker.unload()
    jobs = [worker.Job(named, named, target, pick.episode, pick.frames, 0) for pick in source.picks]
    episodes = [list(worker.queries(adapter, job)) for job in jobs]
    # Whole episodes are held out where there are several, since neighbouring frames look alike.
    groups = episodes if len(episodes) > 1 else [[query] for query in episodes[0]]
    calibration = [query for at, group in enumerate(groups) if at % 3 != 1 for query in group]
    held_out = [query for group in groups[1::3] for query in group]
    if len(calibration) + len(held_out) < MIN_FRAMES or len(held_out) < 2:
        raise Refused(f"It takes at least {MIN_FRAMES} frames.")
    scale = adapter.space.action_units.scale
    if not source.columns.converted and named.card.units == "radians":
        scale = np.radians(scale)
    return calibration, held_out, scale
