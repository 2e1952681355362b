"""`rig policy tickets`: fixed noise, chosen on some episodes and judged on others."""

import io
import json
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from rig.analysis.offline import worker
from rig.analysis.offline.cache import rebuilding
from rig.analysis.offline.comparison import Rules
from rig.analysis.offline.datasets import EvalDataset, Thinning
from rig.analysis.offline.predictor import PolicyVariant, target_of
from rig.analysis.offline.result import CompareResult
from rig.analysis.offline.study import Study
from rig.errors import Refused
from rig.files import parse_numbers, write_atomically
from rig.options import check_count, check_seed
from rig.policies.card import NamedCard, load_card, plain
from rig.policies.noise import normals
from rig.recordings.reader import Dataset
from rig.tuning.options import TuningOptions


@dataclass(frozen=True, kw_only=True)
class TicketOptions(TuningOptions):
    held_out: str | None = None
    candidates: int = 32
    keep: int = 4
    frames: int = 50
    out: Path | None = None
    overrides: Sequence[str] = ()
    seed: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        check_count("--candidates", self.candidates, 1, 1000)
        check_count("--keep", self.keep)
        check_count("--frames", self.frames)
        check_seed(self.seed)


@dataclass(frozen=True, kw_only=True)
class TicketResult(CompareResult):
    """The comparison of the tickets with fresh noise, on the held-out episodes."""

    tickets: Path


def search_tickets(options: TicketOptions) -> TicketResult:
    """Try fixed noises on some episodes, save the best, and judge them on the others."""
    return rebuilding(lambda: _search(options))


def _search(options: TicketOptions) -> TicketResult:
    named = load_card(options.name, options.bench, options.overrides)
    # A card's own draws or tickets would stand in for those that each variant leaves out.
    named = _variant(named, named.name).card
    out = options.out or options.bench / "policies" / f"{named.name}.tickets.npy"
    if out.exists() or out.with_suffix(".json").exists() or out.suffix != ".npy":
        raise Refused(
            f"{out} or its .json exists, or it does not end in .npy.", "Give another --out."
        )
    keep, thinning = min(options.keep, options.candidates), Thinning(frames=options.frames)
    with ExitStack() as stack:
        study = stack.enter_context(closing(Study(Rules(seed=options.seed))))
        (search,), (held_out,) = (
            study.open([options.entry(episodes)], thinning) for episodes in _divide(options)
        )
        tickets, record = _find_best(study, named, search, options.candidates, keep)
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        finalists = [
            _variant(named, "tickets", _save(folder / out.name, tickets)),
            _variant(named, "one draw"),
        ]
        if keep > 1:
            finalists.append(_variant(named, f"{keep} draws", draws=keep))
        result = study.result(study.compare([held_out], finalists))
    _save(out, tickets)
    write_atomically(out.with_suffix(".json"), json.dumps(record, indent=2).encode())
    return TicketResult(**vars(result), tickets=out)


def _divide(options: TicketOptions) -> list[tuple[int, ...]]:
    """The episodes to search on, and those to report on."""
    known = [episode.index for episode in Dataset(options.dataset).episodes]
    held_out = set(parse_numbers(options.held_out)) if options.held_out else None
    if options.episodes:
        search = set(parse_numbers(options.episodes))
    else:
        search = set(known) - held_out if held_out else set(known[: len(known) // 2])
    held_out = held_out or set(known) - search
    if search & held_out or not (search and held_out):
        raise Refused("It takes some episodes to search on, and others to report on.")
    return [tuple(search), tuple(held_out)]


def _variant(
    named: NamedCard, name: str, tickets: Path | None = None, draws: int | None = None
) -> PolicyVariant:
    path = str(tickets.absolute()) if tickets else None
    card = replace(named.card, decode=replace(named.card.decode, tickets=path, draws=draws))
    return PolicyVariant(named, NamedCard(name, card, named.folder))


def _find_best(
    study: Study, named: NamedCard, search: EvalDataset, candidates: int, keep: int
) -> tuple[NDArray[np.float32], dict[str, object]]:
    """The best tickets, and a record of what they were searched for."""
    target, pick = target_of(search), search.picks[0]
    (probe,) = worker.answers(worker.Job(named, named, target, pick.episode, pick.frames[:1], 0))
    if probe.noise_shape is None:
        raise Refused(f"Policy {named.name} tells of no noise that a ticket could stand for.")
    pool = np.stack(
        [normals(("ticket", study.rules.seed, at), probe.noise_shape) for at in range(candidates)]
    )
    with tempfile.TemporaryDirectory() as folder:
        tried = [
            _variant(named, str(at), _save(Path(folder, f"{at}.npy"), pool[at : at + 1]))
            for at in range(candidates)
        ]
        errors = study.compare([search], tried).chunk_maes()
    best = sorted(range(candidates), key=lambda at: errors[str(at)] or 0)[:keep]
    adapter = worker.adapt(named, named, target)
    return pool[best], {
        "weights_hash": adapter.identity.weights,
        "decode": plain(adapter.card.decode),
        "evaluations": probe.evaluations,
        "dataset": search.short_name,
        "episodes": [pick.episode.index for pick in search.picks],
    }


def _save(path: Path, tickets: NDArray[np.float32]) -> Path:
    np.save(file := io.BytesIO(), tickets)
    write_atomically(path, file.getvalue())
    return path
