"""Finds the graphs that run a card: an optimized model, an export, or a trace in the cache."""

from pathlib import Path

from rig.errors import Refused
from rig.inference.openvino_engine.graphs import Graphs, graph_files
from rig.inference.openvino_engine.optimized import optimized_hash, read_optimized
from rig.inference.openvino_engine.traces import Report, cached_trace
from rig.policies.card import NamedCard
from rig.policies.checkpoint import Checkpoint
from rig.policies.export import Export
from rig.policies.precision import Formats
from rig.policies.weights import remembered_hash


def graphs_for(
    named: NamedCard, checkpoint: Checkpoint, report: Report, retries: bool = False
) -> Graphs:
    """The graphs that run a card. Only a checkpoint's first trace needs torch.

    A trace that has failed before is tried again only with `retries`.
    """
    if named.card.optimized:
        return read_optimized(checkpoint, named.path(named.card.optimized))
    if checkpoint.export:
        return _exported(checkpoint, checkpoint.folder, checkpoint.export)
    return cached_trace(named, checkpoint, report, retries)


def _exported(checkpoint: Checkpoint, folder: Path, export: Export) -> Graphs:
    for name, wanted in (export.file_hashes | export.settings_hashes).items():
        if not (path := folder / name).is_file() or remembered_hash(path).hex() != wanted:
            raise Refused(f"{path} is missing or damaged.", "Copy the whole export again.")
    if strays := [path for path in graph_files(folder) if path.name not in export.file_hashes]:
        raise Refused(f"{strays[0]} is no part of the export.", "Move it out of that folder.")
    weights_hash = export.source_hash if export.is_exact else optimized_hash(export.file_hashes)
    return Graphs(checkpoint, folder, Formats.parse(export.precision), weights_hash)
