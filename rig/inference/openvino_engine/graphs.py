"""Finds the OpenVINO graph for a card: an int8 model, an export, or a trace in the cache."""

import math
import shutil
import tempfile
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rig.cache import cache_folder, unusable
from rig.errors import Refused
from rig.files import file_hash
from rig.inference.openvino_engine.runtime import ov
from rig.inference.torch_engine import load_in_torch
from rig.policies.card import NamedCard
from rig.policies.checkpoint import Checkpoint
from rig.policies.export import GRAPH_FILE, GRAPH_FILES, GRAPH_WEIGHTS_FILE, Export

TRACE_VERSION = 2
CHECKSUM_FILE = "checksum"
TOLERANCE_DEG = 0.01


class ExportFailed(Refused):
    """A checkpoint could not be traced, or its trace does not agree with torch."""


@dataclass(frozen=True, slots=True)
class Graph:
    """A graph on the disk. An exact one has the weights' hash of its checkpoint."""

    folder: Path
    precision: str
    weights_hash: str

    def read(self) -> Any:
        try:
            return ov.Core().read_model(self.folder / GRAPH_FILE)
        except RuntimeError:
            raise Refused(
                f"OpenVINO cannot read {self.folder / GRAPH_FILE}.",
                "Copy it again, or upgrade OpenVINO if a newer one wrote it.",
            ) from None


def graph_for(named: NamedCard, checkpoint: Checkpoint) -> Graph:
    """The graph that runs a card. Only a checkpoint's first trace needs torch."""
    if named.card.optimized:
        return _optimized(checkpoint, named.path(named.card.optimized))
    if checkpoint.export:
        return _exported(checkpoint.folder, checkpoint.export)
    key = f"{checkpoint.weights_hash[:32]}-{TRACE_VERSION}-{ov.__version__.partition('-')[0]}"
    folder = cache_folder("exports") / key
    if not _is_whole(folder):
        shutil.rmtree(folder, ignore_errors=True)
        _save_whole(_checked_trace(checkpoint, named.card.units == "radians"), folder)
    return Graph(folder, "float32", checkpoint.weights_hash)


def save_optimized(graph: Any, checkpoint: Checkpoint, folder: Path) -> None:
    """Write an int8 graph, marked with the checkpoint that it was made from."""
    graph.set_rt_info(checkpoint.weights_hash, "weights_hash")
    ov.save_model(graph, folder / GRAPH_FILE, compress_to_fp16=False)


def _optimized(checkpoint: Checkpoint, folder: Path) -> Graph:
    with suppress(RuntimeError, OSError):
        made_from = ov.Core().read_model(folder / GRAPH_FILE).get_rt_info("weights_hash")
        if made_from.astype(str) == checkpoint.weights_hash:
            return Graph(folder, "int8", file_hash(folder / GRAPH_WEIGHTS_FILE).hex())
    raise Refused(
        f"{folder} holds no int8 model of this checkpoint.",
        "Run `rig policy optimize` again, or remove `optimized` from the card.",
    )


def _exported(folder: Path, export: Export) -> Graph:
    for path in (folder / name for name in GRAPH_FILES):
        if not path.is_file() or file_hash(path).hex() != export.file_hashes.get(path.name):
            raise Refused(f"{path} is missing or damaged.", "Copy the whole export again.")
    own_hash = export.file_hashes[GRAPH_WEIGHTS_FILE]
    return Graph(folder, export.precision, export.source_hash if export.is_exact else own_hash)


def _checked_trace(checkpoint: Checkpoint, in_radians: bool) -> Any:
    reference = load_in_torch(checkpoint, "cpu")
    from rig.inference.openvino_engine import act_export  # it imports torch

    try:
        graph, error = act_export.trace_and_compare(reference)
    except Exception as failure:
        words = " ".join(str(failure).split())[:200]
        raise ExportFailed(f"The OpenVINO export failed ({words}).") from None
    error_deg = math.degrees(error) if in_radians else error
    if not error_deg <= TOLERANCE_DEG:
        raise ExportFailed(f"The OpenVINO export differs from torch by {error_deg:.3f}°.")
    return graph


def _checksum(folder: Path) -> str:
    """A quick check on a cached graph, whose damaged weights would load and give wrong actions."""
    total = 0
    for name in GRAPH_FILES:
        with (folder / name).open("rb") as file:
            while block := file.read(1 << 20):
                total = zlib.crc32(block, total)
    return str(total)


def _is_whole(folder: Path) -> bool:
    try:
        return (folder / CHECKSUM_FILE).read_bytes() == _checksum(folder).encode()
    except OSError:
        return False


def _save_whole(graph: Any, folder: Path) -> None:
    """Write a graph so that its folder appears whole or not at all."""
    try:
        with tempfile.TemporaryDirectory(dir=folder.parent) as name:
            (draft := Path(name, "graph")).mkdir()
            ov.save_model(graph, draft / GRAPH_FILE, compress_to_fp16=False)
            (draft / CHECKSUM_FILE).write_text(_checksum(draft))
            with suppress(OSError):  # another process has just saved the same trace
                draft.rename(folder)
    except (OSError, RuntimeError) as error:
        raise unusable(folder.parent, " ".join(str(error).split())[-200:]) from None
