"""Opens the datasets of an export, and finds their units and their cameras' new names."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from rig.errors import Refused
from rig.export.options import ExportOptions
from rig.files import parse_numbers, refuse_unknown
from rig.history.recording import Recording
from rig.recordings.detect_units import DetectedUnits, detect_units
from rig.recordings.layout import SESSION_PATH
from rig.recordings.metadata import EpisodeEntry
from rig.recordings.origins import read_export_info
from rig.recordings.reader import Dataset


@dataclass(frozen=True, eq=False)
class Source:
    dataset: Dataset
    episodes: Sequence[EpisodeEntry]  # those that --episodes and --drop leave
    detected: DetectedUnits
    cameras: Mapping[str, str]  # by each name in the export, the dataset's own
    calibrated: bool = False  # its spans are from a file, and not from its values

    @property
    def name(self) -> str:
        return self.dataset.name

    @property
    def is_export(self) -> bool:
        return read_export_info(self.dataset.store.root, len(self.dataset.episodes)) is not None


def open_sources(options: ExportOptions) -> list[Source]:
    """Open every source, and refuse an option that fits none of them."""
    datasets = [Dataset(spec) for spec in options.sources]
    roots = [dataset.store.root.resolve() for dataset in datasets]
    if twice := [root for root, count in Counter(roots).items() if count > 1]:
        raise Refused(f"{twice[0]} is among the sources twice.", "Name it once.")
    for option, typed in (("--camera", options.cameras), ("--drop-camera", options.drop_cameras)):
        for text in typed:
            meant = [each for each in datasets if options.meant_for(each.name, [text])]
            camera = options.meant_for(meant[0].name, [text])[0].rpartition("=")[2]
            known = {name: None for each in meant for name in each.cameras}
            refuse_unknown([camera], known, f"{option} {text}", "camera of the sources")
    for text in () if options.like else options.calibrations:
        if all(each.is_ours for each in datasets if options.meant_for(each.name, [text])):
            raise Refused(
                f"--calibration {text} is not needed, since a recording holds its own.",
                "To match the percent of another arm, give --like with a dataset of that arm.",
            )
    sources = []
    for dataset in datasets:
        episodes = _chosen(dataset, options)
        _refuse_telling_tasks(dataset, episodes)
        detected = _detect(dataset, episodes, options)
        calibrated = bool(options.meant_for(dataset.name, options.calibrations))
        sources.append(Source(dataset, episodes, detected, _cameras(dataset, options), calibrated))
    if options.dataset_units and not options.like:
        _refuse_unused_units(sources, options)
    return sources


def open_like(spec: str, options: ExportOptions) -> Source:
    """The dataset that the export is to match. None of its episodes is taken."""
    dataset = Dataset(spec)
    cameras = {name: name for name in dataset.cameras}
    return Source(dataset, (), _detect(dataset, (), options), cameras)


def _refuse_telling_tasks(dataset: Dataset, episodes: Sequence[EpisodeEntry]) -> None:
    """Refuse a session that is still blind, if its tasks would tell whose trial is whose."""
    if not (dataset.is_ours and (dataset.store.root / SESSION_PATH).exists()):
        return
    recording = Recording(dataset.store.root)
    for episode in episodes if recording.blind else ():
        if (told := recording.notes(episode.index)) and told.task != dataset.notes(episode).task:
            raise Refused(
                f"{dataset.name} is still blind, and its tasks would tell whose trial is whose.",
                "Finish the session, and give every trial a verdict.",
            )


def _chosen(dataset: Dataset, options: ExportOptions) -> list[EpisodeEntry]:
    wanted, dropped = (
        [n for text in options.meant_for(dataset.name, typed) for n in parse_numbers(text)]
        for typed in (options.episodes, options.drop)
    )
    unwanted = {episode.index for episode in dataset.select(dropped)}
    chosen = dataset.select(parse_numbers(wanted) or None)
    return [episode for episode in chosen if episode.index not in unwanted]


def _detect(
    dataset: Dataset, episodes: Sequence[EpisodeEntry], options: ExportOptions
) -> DetectedUnits:
    files = [] if dataset.is_ours else options.meant_for(dataset.name, options.calibrations)
    if len(files) > 1:
        raise Refused(f"{dataset.name} is given {len(files)} calibrations.", "Write SOURCE:FILE.")
    calibration = Path(files[0]).expanduser() if files else None
    found = detect_units(dataset, None, calibration, episodes)
    if options.dataset_units and not (found.units or found.in_ticks):
        return detect_units(dataset, options.dataset_units, calibration, episodes)
    return found


def _refuse_unused_units(sources: Sequence[Source], options: ExportOptions) -> None:
    if all(source.detected.units != options.dataset_units for source in sources):
        first = sources[0]
        raise Refused(
            f"No source is in {options.dataset_units}: {first.name} is in "
            f"{first.detected.units or 'other units'}, since {first.detected.reason}.",
            "For the units of the export, give --units.",
        )


def _cameras(dataset: Dataset, options: ExportOptions) -> dict[str, str]:
    dropped = options.meant_for(dataset.name, options.drop_cameras)
    renamed: dict[str, str] = {}
    for text in options.meant_for(dataset.name, options.cameras):
        name, _, camera = text.rpartition("=")
        if not re.fullmatch(r"\w[\w.-]{0,63}", name):
            raise Refused(
                f"--camera {text} gives no name of letters, digits, `_`, `-` and `.`.",
                "Write it as NAME=CAMERA or SOURCE:NAME=CAMERA, such as wrist=laptop.",
            )
        if renamed.setdefault(camera, name) != name:
            raise Refused(f"--camera gives {camera} two names: {renamed[camera]} and {name}.")
    cameras: dict[str, str] = {}
    for camera in (camera for camera in dataset.cameras if camera not in dropped):
        name = renamed.get(camera, camera)
        if camera in dataset.depth_cameras:
            raise Refused(
                f"Camera {camera} of {dataset.name} holds distances, which rig does not export.",
                f"Give --drop-camera {camera}.",
            )
        if re.search(r"[/\\]", name):
            raise Refused(f"`{name}` cannot name a folder.", f"Give --camera NAME={camera}.")
        if cameras.setdefault(name, camera) != camera:
            raise Refused(
                f"{dataset.name} would have two cameras named {name}: its {cameras[name]} and "
                f"its {camera}.",
                "Rename the other one too, or give --drop-camera.",
            )
    return cameras
