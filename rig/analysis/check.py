"""`rig check` and `rig.check`: says what is wrong with a dataset or a calibration file."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rig.analysis.dataset_check import check_dataset, contact_sheet
from rig.calibration.health import Finding, check_file
from rig.column_names import Kind
from rig.errors import refusing_disk_errors
from rig.files import parse_numbers
from rig.options import check_choice, check_writable, episode_list, optional_path
from rig.pictures import write_picture
from rig.prompts import tell
from rig.recordings.detect_units import detect_units
from rig.recordings.reader import Dataset
from rig.recordings.specs import GivenDataset, dataset_spec
from rig.results import to_json
from rig.unit_names import UNIT_NAMES, UnitName


@dataclass(frozen=True, kw_only=True)
class CheckOptions:
    path: str  # a dataset's folder or Hub id, or a calibration file
    episodes: str | None = None
    sheet: Path | None = None
    dataset_units: UnitName | None = None

    def __post_init__(self) -> None:
        check_choice("--dataset-units", self.dataset_units, UNIT_NAMES)
        check_writable(self.sheet, ".png", ".jpg", ".jpeg")


@dataclass(frozen=True, slots=True)
class DatasetFinding(Finding):
    episode: int | None
    subject: str | None  # a joint or a camera


@dataclass(frozen=True, kw_only=True)
class CheckResult:
    findings: Sequence[Finding]
    notes: list[str]  # on what is unusual, but usable


@dataclass(frozen=True, kw_only=True)
class DatasetCheckResult(CheckResult):
    version: str
    units: UnitName | None
    episodes: int
    frames: int
    state: dict[str, Kind]  # by column
    action: dict[str, Kind]


def check(
    path: GivenDataset,
    *,
    episodes: str | int | Iterable[int] | None = None,
    sheet: str | Path | None = None,
    dataset_units: UnitName | None = None,
) -> dict[str, Any]:
    """Judge a dataset or a calibration file, and return what `rig check --json` prints."""
    options = CheckOptions(
        path=dataset_spec(path), episodes=episode_list(episodes),
        sheet=optional_path("--sheet", sheet), dataset_units=dataset_units,
    )  # fmt: skip
    with refusing_disk_errors():
        return to_json(run_check(options))


def run_check(options: CheckOptions) -> CheckResult:
    """Judge a calibration file, or some episodes of a dataset."""
    if Path(options.path).is_file() or options.path.endswith(".json"):
        findings, notes = check_file(Path(options.path))
        return CheckResult(findings=findings, notes=notes)
    dataset = Dataset(options.path)
    chosen = dataset.select(parse_numbers(options.episodes) if options.episodes else None)
    detected = detect_units(dataset, options.dataset_units, episodes=chosen)
    version, frames = dataset.info.codebase_version, sum(episode.length for episode in chosen)
    tell(f"LeRobot {version}, {len(chosen)} episodes, {frames} frames.")
    for what, columns in (("State", detected.state), ("Action", detected.action)):
        counts = Counter(columns.kinds)
        tell(f"{what} columns: {', '.join(f'{count} {kind}' for kind, count in counts.items())}.")
    if detected.has_angles:
        units = "ticks" if detected.in_ticks else detected.units or "undecided"
        tell(f"Units: {units} ({detected.reason}).")
    if options.sheet:
        write_picture(options.sheet, contact_sheet(dataset))
        tell(f"Wrote {options.sheet}")
    flaws, notes = check_dataset(dataset, detected, chosen)
    return DatasetCheckResult(
        findings=[DatasetFinding(f.kind, str(f), f.episode, f.subject) for f in flaws],
        notes=notes,
        version=version,
        units=detected.units,
        episodes=len(chosen),
        frames=frames,
        state=dict(zip(dataset.state_columns.names, detected.state.kinds, strict=True)),
        action=dict(zip(dataset.joints, detected.action.kinds, strict=True)),
    )
