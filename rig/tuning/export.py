"""`rig policy export`: writes a folder that runs a policy without torch."""

import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec.structs import replace

from rig.errors import Refused
from rig.files import file_hash
from rig.inference.engines import refuse_wrong_units
from rig.inference.openvino_engine.graphs import Graph, graph_for
from rig.policies.card import (
    EXPORT_CARD,
    NamedCard,
    TrainedOn,
    load_cards,
    without_local_keys,
    write_card,
)
from rig.policies.checkpoint import Checkpoint
from rig.policies.export import (
    CALIBRATION_FILE,
    GRAPH_FILES,
    MANIFEST_FILE,
    Export,
)
from rig.policies.served import read_served
from rig.prompts import tell
from rig.unit_names import UnitName


@dataclass(frozen=True, slots=True)
class ExportResult:
    export: Path
    units: UnitName
    precision: str
    source_hash: str


def export_policy(
    name: str, folder: Path, bench: Path = Path(), units: UnitName | None = None
) -> ExportResult:
    """Write a policy's graph, its settings and its card to `folder`, which appears whole."""
    (named,) = load_cards([name], bench, units=units)
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise Refused(f"{folder} exists and is not empty.", "Give a new or an empty folder.")
    read_served(named)  # refuses a calibration that could not be used
    checkpoint, graph = exportable(named)
    assert named.card.units
    manifest = Export(
        source=named.name,
        source_hash=checkpoint.weights_hash,
        file_hashes={name: file_hash(graph.folder / name).hex() for name in GRAPH_FILES},
        precision=graph.precision,
        units=named.card.units,
        state_range=checkpoint.spread,
    )
    try:
        (parent := folder.resolve().parent).mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=parent) as scratch:
            (draft := Path(scratch, "export")).mkdir()
            graph_files = [graph.folder / name for name in GRAPH_FILES]
            for path in [*checkpoint.settings_files(), *graph_files]:
                shutil.copyfile(path, draft / path.name)
            (draft / MANIFEST_FILE).write_bytes(msgspec.json.format(msgspec.json.encode(manifest)))
            _write_portable_card(named, draft)
            folder.mkdir(exist_ok=True)
            for path in sorted(draft.iterdir(), key=lambda path: path.name == "config.json"):
                path.replace(folder / path.name)  # without config.json it is no checkpoint yet
    except OSError as error:
        raise Refused(f"{folder} cannot be written: {error.strerror}.") from None
    return ExportResult(folder, manifest.units, manifest.precision, manifest.source_hash)


def exportable(named: NamedCard) -> tuple[Checkpoint, Graph]:
    """A card's checkpoint and its OpenVINO graph. Refuses a policy that can have none."""
    checkpoint = Checkpoint.find(named) if named.card.checkpoint else None
    if checkpoint is None or not checkpoint.family.exportable:
        raise Refused(
            f"Only ACT checkpoints run in OpenVINO, and {named.name} is none.",
            "To keep torch off the bench, run it on another machine with `rig serve`.",
        )
    refuse_wrong_units(checkpoint, named)
    checkpoint.refuse_unusable()
    tell(f"Loading {named.name}. A checkpoint's first export can take a minute.")
    return checkpoint, graph_for(named, checkpoint)


def _write_portable_card(named: NamedCard, folder: Path) -> None:
    """Write the card so that it needs no file outside `folder`."""
    card = named.card
    if card.calibration:
        shutil.copyfile(named.path(card.calibration), folder / CALIBRATION_FILE)
    trained_on = [TrainedOn(each) if isinstance(each, str) else each for each in card.trained_on]
    portable = replace(
        without_local_keys(card),
        checkpoint=".",
        optimized=None,
        calibration=card.calibration and CALIBRATION_FILE,
        trained_on=tuple(
            replace(each, dataset=_portable_name(each.dataset, named)) for each in trained_on
        ),
    )
    write_card(folder / EXPORT_CARD, portable)


def _portable_name(dataset: str, named: NamedCard) -> str:
    """A Hub id, or the last two parts of a folder's path, by which a comparison knows it too."""
    path = named.path(dataset)
    return "/".join(path.resolve().parts[-2:]) if path.exists() else dataset
