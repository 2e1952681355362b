"""Traces a checkpoint once, checks the trace against torch, and keeps it in the cache."""

import gc
import shutil
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import distributions
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from rig.cache import cache_folder, unusable
from rig.errors import Refused
from rig.extras import PROJECT
from rig.files import write_atomically
from rig.inference.openvino_engine.graphs import Graphs, hashes_of
from rig.inference.openvino_engine.runtime import ov
from rig.inference.staged.check import Check
from rig.inference.torch_engine import load_in_torch
from rig.policies.card import NamedCard
from rig.policies.checkpoint import Checkpoint
from rig.policies.precision import Formats

TRACE_VERSION = 4
RECORD_FILE, FAILURE_FILE = "trace.json", "failure.json"
TRACERS = (PROJECT, "lerobot", "torch", "transformers")
PASSING_ERRORS = (MemoryError, OSError)  # the next try may go well
TOLERANCE_DEG = 0.01  # of any action, in float32
BFLOAT16_TOLERANCE_DEG = 1.0  # on average

type Report = Callable[[str], None]  # tells the user of some progress


class ExportFailed(Refused):
    """A checkpoint could not be traced, or its trace does not agree with torch."""


class _Record(msgspec.Struct, frozen=True):
    """Written last. Damaged weights would load, and give wrong actions."""

    precision: str
    file_hashes: dict[str, str]


class _Failure(msgspec.Struct, frozen=True):
    """Stands in the place of a trace that failed, which would take as long to fail again."""

    cause: str
    conditions: tuple[str, ...]


def cached_trace(named: NamedCard, checkpoint: Checkpoint, report: Report, retries: bool) -> Graphs:
    """A checkpoint's exact graphs, which are made if the cache does not hold them whole."""
    key = f"{checkpoint.weights_hash[:32]}-{TRACE_VERSION}-{ov.__version__.partition('-')[0]}"
    folder = cache_folder("exports") / key
    if graphs := _whole(checkpoint, folder):
        return graphs
    if not retries:
        _repeat_failure(named, folder)
    lock = FileLock(folder.with_name("lock"))  # two exports at once could exhaust the memory
    try:
        try:
            held = lock.acquire(blocking=False)
        except Timeout:
            report(f"{named.name} waits for another policy's export to finish.")
            held = lock.acquire()
        with held:
            return _whole(checkpoint, folder) or _trace(named, checkpoint, folder, report)
    except OSError as error:
        raise unusable(folder.parent, error.strerror) from None


def _whole(checkpoint: Checkpoint, folder: Path) -> Graphs | None:
    with suppress(OSError, msgspec.DecodeError):
        record = msgspec.json.decode((folder / RECORD_FILE).read_bytes(), type=_Record)
        if record.file_hashes == hashes_of(folder):
            return Graphs(
                checkpoint, folder, Formats.parse(record.precision), checkpoint.weights_hash
            )
    return None


def _repeat_failure(named: NamedCard, folder: Path) -> None:
    with suppress(OSError, msgspec.DecodeError):
        failure = msgspec.json.decode((folder / FAILURE_FILE).read_bytes(), type=_Failure)
        if failure.conditions == _conditions(named):
            raise ExportFailed(failure.cause, "`rig policy export` tries it again.")


def _conditions(named: NamedCard) -> tuple[str, ...]:
    """What, besides the weights and OpenVINO, can make a trace fail."""
    versions = (each.version for name in TRACERS for each in distributions(name=name))
    return (str(named.card.units), *versions)


def _trace(named: NamedCard, checkpoint: Checkpoint, folder: Path, report: Report) -> Graphs:
    def progress(text: str) -> None:
        report(f"Exporting {named.name}, once only: {text}.")

    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    try:
        check, precision = _write(named, checkpoint, folder, progress)
        gc.collect()  # torch's weights
        progress("checking the export")
        graphs = Graphs(checkpoint, folder, precision, checkpoint.weights_hash)
        precision = _checked_precision(graphs, check)
        if precision != graphs.precision:
            progress("bfloat16 changes its actions too much, so its default is float32")
        record = _Record(str(precision), hashes_of(folder))
        (folder / RECORD_FILE).write_bytes(msgspec.json.encode(record))
    except BaseException as error:
        shutil.rmtree(folder, ignore_errors=True)
        if isinstance(error, ExportFailed) and not isinstance(error.__context__, PASSING_ERRORS):
            with suppress(OSError):
                failure = _Failure(error.cause, _conditions(named))
                write_atomically(folder / FAILURE_FILE, msgspec.json.encode(failure))
        raise
    return Graphs(checkpoint, folder, precision, checkpoint.weights_hash)


def _write(
    named: NamedCard, checkpoint: Checkpoint, folder: Path, progress: Report
) -> tuple[Check, Formats]:
    """Write the graphs. Returns what they must answer, and the checkpoint's own precision."""
    progress("loading it in torch")
    reference = load_in_torch(checkpoint, "cpu", "float32")
    from rig.inference.openvino_engine.convert import write_graphs  # it imports torch

    progress("asking torch for some actions")
    check = Check.of(reference, checkpoint.family.masks_images, named.card.units)
    try:
        write_graphs(reference, checkpoint.type, folder, progress)
    except Exception as failure:
        raise _failed(failure) from None
    return check, reference.arithmetic.own


def _checked_precision(graphs: Graphs, check: Check) -> Formats:
    """Refuse graphs that differ from torch. Returns the precision in which they may run."""
    try:
        error_deg = check.errors_deg(graphs.load("float32")).max()
        if not error_deg <= TOLERANCE_DEG:
            raise ExportFailed(f"The OpenVINO export differs from torch by {error_deg:.3f}°.")
        if graphs.floats_for(None) == "float32":
            return graphs.precision
        rounding_deg = check.errors_deg(graphs.load()).mean()
    except RuntimeError as failure:
        raise _failed(failure) from None
    return graphs.precision.under(None if rounding_deg <= BFLOAT16_TOLERANCE_DEG else "float32")


def _failed(failure: Exception) -> ExportFailed:
    return ExportFailed(f"The OpenVINO export failed ({' '.join(str(failure).split())[:200]}).")
