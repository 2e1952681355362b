"""`rig policy optimize`: int8, calibrated on some frames and judged on others."""

import time
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import tomlkit
from msgspec import structs

from rig.analysis.offline import worker
from rig.analysis.offline.datasets import EvalDataset, Thinning, open_dataset
from rig.analysis.offline.predictor import target_of
from rig.errors import Refused
from rig.files import read_typed, shipped_files, write_atomically
from rig.inference.openvino_engine.act import OpenVinoAct
from rig.inference.openvino_engine.graphs import save_optimized
from rig.inference.openvino_engine.int8 import ATTEMPTS, quantize, require_nncf
from rig.options import check_count, check_number
from rig.policies.card import NamedCard, load_card, spec_from
from rig.policies.layout import joint_parts
from rig.policies.model import Query
from rig.prompts import tell
from rig.tuning.export import exportable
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
class QuantizeResult:
    layers: str  # those in int8
    exact_ms: float
    int8_ms: float
    mean_error: dict[str, float]  # degrees, by joint
    max_error: dict[str, float]
    accepted: bool
    card: Path | None = None  # the one that now uses the int8 model


def optimize(options: OptimizeOptions) -> QuantizeResult:
    """Make an int8 model and, if it stays within the bound, point a card to it."""
    named = load_card(options.name, options.bench)
    require_nncf()
    exact = structs.replace(named, card=structs.replace(named.card, optimized=None))
    path, text = _card_to_change(named, options.bench)
    folder = path.with_suffix(".int8")
    source = open_dataset(options.entry(options.episodes), Thinning(frames=options.frames), False)
    result = quantize_within_bound(exact, source, options.bound_deg, folder)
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
    own = bench / "policies" / path.name
    if own.resolve() in shipped:  # the bench is the checkout, and other benches use that card too
        own = own.with_stem(f"{named.name}_int8")
    text["checkpoint"] = spec_from(own.parent, str(named.path(named.card.checkpoint or "")))
    return own, text


def quantize_within_bound(
    named: NamedCard, source: EvalDataset, bound_deg: float, folder: Path
) -> QuantizeResult:
    """Quantize, and save the fastest attempt in which no joint's mean error passes the bound."""
    layout = named.card.layout
    if named.card.compare_only or (layout and layout.action not in ((), joint_parts(layout.arms))):
        raise Refused(f"The bound is in degrees, and {named.name} gives more than joints.")
    checkpoint, exact_graph = exportable(named)
    if exact_graph.precision != "float32":
        raise Refused(f"{named.name} is in {exact_graph.precision} already.")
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
    if len(calibration) + len(held_out) < MIN_FRAMES:
        raise Refused(f"It takes at least {MIN_FRAMES} frames.")

    tell("Calibrating. This can take some minutes.")
    exact = OpenVinoAct.load(exact_graph, checkpoint)
    samples, (wanted, exact_ms) = [*map(exact.inputs, calibration)], _run(exact, held_out)
    for layers, spared in ATTEMPTS.items():
        graph = quantize(exact_graph.read(), samples, spared)
        got, int8_ms = _run(OpenVinoAct(graph, exact.description), held_out)
        error = np.abs((got - wanted) / adapter.units.scale)
        mean, largest = (
            dict(zip(source.robot.layout.names, each.tolist(), strict=True))
            for each in (error.mean(axis=(0, 1)), error.max(axis=(0, 1)))
        )
        accepted = all(value <= bound_deg for value in mean.values())
        outcome = QuantizeResult(layers, exact_ms, int8_ms, mean, largest, accepted)
        if accepted:
            save_optimized(graph, checkpoint, folder)
            break
    return outcome


def _run(model: OpenVinoAct, queries: list[Query]) -> tuple[np.ndarray, float]:
    chunks, times_ms = [], []
    for query in queries:
        started_s = time.perf_counter()
        chunks.append(model.predict(query).actions)
        times_ms.append(1000 * (time.perf_counter() - started_s))
    return np.array(chunks), float(np.median(times_ms))
