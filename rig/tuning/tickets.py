"""`rig policy tickets`: fixed noise, chosen on some episodes and judged on others."""

import io
import json
import tempfile
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from rig.analysis.offline import worker
from rig.analysis.offline.datasets import EvalDataset
from rig.analysis.offline.predictor import PolicyVariant, target_of
from rig.analysis.offline.study import Study
from rig.errors import Refused
from rig.files import parse_numbers, write_atomically
from rig.policies.card import NamedCard
from rig.policies.noise import normals
from rig.recordings.reader import Dataset


def divide(spec: str, search: str | None, held_out: str | None) -> list[tuple[int, ...]]:
    """The episodes to search on, and those to report on."""
    known = [episode.index for episode in Dataset(spec).episodes]
    other = {*parse_numbers(held_out)} if held_out else None
    first = (
        {*parse_numbers(search)}
        if search
        else {*known} - other
        if other
        else {*known[: len(known) // 2]}
    )
    other = other or {*known} - first
    if first & other or not (first and other):
        raise Refused("It takes some episodes to search on, and others to report on.")
    return [tuple(first), tuple(other)]


def search_tickets(
    study: Study,
    named: NamedCard,
    sources: tuple[EvalDataset, EvalDataset],
    candidates: int,
    keep: int,
    out: Path,
) -> dict[str, Any]:
    """Writes the best to `out`, and compares them on the second source with fresh noise."""
    search, held_out = sources

    def variant(name: str, tickets: Path | None, draws: int | None = None) -> PolicyVariant:
        decode = msgspec.structs.replace(
            named.card.decode, tickets=tickets and str(tickets.absolute()), draws=draws
        )
        return PolicyVariant(
            named, NamedCard(name, msgspec.structs.replace(named.card, decode=decode), named.folder)
        )

    target, pick = target_of(search), search.picks[0]
    (probe,) = worker.answers(worker.Job(named, named, target, pick.episode, pick.frames[:1], 0))
    if probe.noise_shape is None:
        raise Refused(f"Policy {named.name} tells of no noise that a ticket could stand for.")
    pool = np.stack(
        [normals(("ticket", study.rules.seed, at), probe.noise_shape) for at in range(candidates)]
    )
    with tempfile.TemporaryDirectory() as folder:
        tried = [
            variant(str(at), _save(Path(folder, f"{at}.npy"), pool[at : at + 1]))
            for at in range(candidates)
        ]
        errors = study.compare([search], tried).chunk_maes()
    best = sorted(range(candidates), key=lambda at: errors[str(at)] or 0)[:keep]
    _save(out, pool[best])
    made_for = worker.adapt(named, named, target).settings()
    record = {
        "weights_hash": made_for["weights_hash"],
        "decode": made_for["card"].get("decode", {}),
    }
    record |= {"evaluations": probe.evaluations, "dataset": search.short_name}
    record["episodes"] = [pick.episode.index for pick in search.picks]
    write_atomically(out.with_suffix(".json"), json.dumps(record, indent=2).encode())
    finalists = [variant("tickets", out), variant("one draw", None)]
    if keep > 1:
        finalists.append(variant(f"{keep} draws", None, keep))
    return study.compare([held_out], finalists).result()


def _save(path: Path, tickets: NDArray[np.float32]) -> Path:
    np.save(file := io.BytesIO(), tickets)
    write_atomically(path, file.getvalue())
    return path
