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
from rig.inference.openvino_engine.graphs import Graphs, graph_files, hashes_of
from rig.inference.openvino_engine.sources import graphs_for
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
    MANIFEST_FILE,
    TICKETS_FILE,
    Export,
)
from rig.policies.served import read_served
from rig.progress import Progress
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
    """Write a policy's graphs, its settings and its card to `folder`, which appears whole."""
    (named,) = load_cards([name], bench, units=units)
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise Refused(f"{folder} exists and is not empty.", "Give a new or an empty folder.")
    read_served(named)  # refuses a calibration that could not be used
    graphs = exportable(named)
    checkpoint = graphs.checkpoint
    assert named.card.units
    manifest = Export(
        source=named.name,
        source_hash=checkpoint.weights_hash,
        file_hashes=hashes_of(graphs.folder),
        settings_hashes={path.name: file_hash(path).hex() for path in checkpoint.settings_files()},
        precision=str(graphs.precision.under(named.card.precision)),
        units=named.card.units,
        state_range=checkpoint.spread,
    )
    try:
        (parent := folder.resolve().parent).mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=parent) as scratch:
            (draft := Path(scratch, "export")).mkdir()
            for path in [*checkpoint.settings_files(), *graph_files(graphs.folder)]:
                shutil.copyfile(path, draft / path.name)
            (draft / MANIFEST_FILE).write_bytes(msgspec.json.format(msgspec.json.encode(manifest)))
            _write_portable_card(named, draft)
            folder.mkdir(exist_ok=True)
            for path in sorted(draft.iterdir(), key=lambda path: path.name == "config.json"):
                path.replace(folder / path.name)  # without config.json it is no checkpoint yet
    except OSError as error:
        raise Refused(f"{folder} cannot be written: {error.strerror}.") from None
    return ExportResult(folder, manifest.units, manifest.precision, manifest.source_hash)


def exportable(named: NamedCard) -> Graphs:
    """A card's OpenVINO graphs. Refuses a policy that can have none."""
    checkpoint = Checkpoint.find(named) if named.card.checkpoint else None
    if checkpoint is None or not checkpoint.family.exportable:
        raise Refused(
            f"Only ACT, Diffusion and SmolVLA run in OpenVINO, and {named.name} is none of them.",
            "To keep torch off the bench, run it on another machine with `rig serve`.",
        )
    refuse_wrong_units(checkpoint, named)
    checkpoint.refuse_unusable()
    with Progress(f"Exporting {named.name}"):
        return graphs_for(named, checkpoint, tell, retries=True)


def _write_portable_card(named: NamedCard, folder: Path) -> None:
    """Write the card so that it needs no file outside `folder`."""
    card = named.card
    if card.calibration:
        shutil.copyfile(named.path(card.calibration), folder / CALIBRATION_FILE)
    if tickets := card.decode.tickets:
        shutil.copyfile(named.path(tickets), folder / TICKETS_FILE)
    trained_on = [TrainedOn(each) if isinstance(each, str) else each for each in card.trained_on]
    portable = replace(
        without_local_keys(card),
        checkpoint=".",
        optimized=None,
        decode=replace(card.decode, tickets=tickets and TICKETS_FILE),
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
