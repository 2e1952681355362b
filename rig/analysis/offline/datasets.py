"""The datasets of a comparison: a panel file, and each entry opened and screened."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath

import msgspec
import numpy as np
import tomlkit

from rig.analysis import joint_checks
from rig.analysis.offline.columns import EvalColumns, eval_columns, needs_units
from rig.analysis.offline.policy_columns import named_by
from rig.errors import Refused
from rig.files import (
    HUB_ID,
    Config,
    locate,
    parse,
    parse_numbers,
    read_toml,
    refuse_unknown,
    resolve,
)
from rig.policies.adapter import RobotSpec
from rig.policies.card import TrainedOn
from rig.policies.layout import Layout
from rig.policies.training_data import trained_episodes
from rig.recordings.detect_units import DetectedUnits, detect_units
from rig.recordings.metadata import EpisodeEntry
from rig.recordings.reader import Dataset
from rig.unit_names import UnitName
from rig.units import Radians, Units


class Entry(Config, frozen=True):
    path: str  # a folder or a Hub id
    name: str | None = None  # as cards list it under `trained_on`
    units: UnitName | None = None
    calibration: str | None = None
    radians: Radians | None = None
    episodes: str | tuple[int, ...] | None = None
    cameras: dict[str, str] = {}  # the name that cards use = the dataset's camera


class _Panel(Config, frozen=True):
    datasets: tuple[Entry, ...]


@dataclass(frozen=True, slots=True)
class Thinning:
    stride: int = 1
    frames: int | None = None  # the most from one dataset


@dataclass(frozen=True, slots=True)
class EvalFrames:
    """Some frames of an episode."""

    episode: EpisodeEntry
    frames: Sequence[int]
    digest: str  # changes with the episode's states


@dataclass(frozen=True, slots=True)
class EvalDataset:
    """A dataset that can be compared on."""

    entry: Entry
    dataset: Dataset = field(repr=False)
    columns: EvalColumns
    robot: RobotSpec
    cameras: dict[str, str]
    picks: list[EvalFrames]
    flaw: str | None
    unfilmed: list[str]  # cameras that lack a picked episode's video, and that no policy is offered

    @property
    def detected(self) -> DetectedUnits:
        return self.columns.detected

    @property
    def name(self) -> str:
        return self.entry.name or self.entry.path

    @property
    def short_name(self) -> str:
        """Its name in noise keys, which stays the same wherever the folder is moved."""
        return (
            self.entry.name
            or PurePath(self.entry.path).name
            or self.dataset.store.root.resolve().name
        )

    def explain(self, trouble: object) -> str:
        if self.unfilmed:
            return f"{trouble} Videos of {', '.join(self.unfilmed)} are missing."
        return str(trouble)

    def trained(self, listed: TrainedOn) -> set[int]:
        """Which of its episodes a policy has seen, by the rules of LeRobot's training."""
        return trained_episodes(listed, {each.index: each.task for each in self.dataset.episodes})

    def is_named(self, spec: str, card_folder: Path) -> bool:
        """Whether this is the dataset that a card in that folder calls `spec`."""
        root, parts = self.dataset.store.root.resolve(), PurePath(spec).parts
        return (
            spec in (self.entry.name, self.entry.path)
            or resolve(spec, card_folder).resolve() == root
            or root.parts[-len(parts) :] == parts  # LeRobot keeps USER/NAME in such folders
        )


def read_panel(path: Path) -> list[Entry]:
    folder = path.parent
    return [
        msgspec.structs.replace(
            entry,
            path=locate(entry.path, folder),
            calibration=entry.calibration and str(resolve(entry.calibration, folder)),
        )
        for entry in parse(read_toml(path), _Panel, path).datasets
    ]


def draft_panel(entries: Sequence[Entry]) -> str:
    """The text of a panel file, with the evidence for each guess and a mark on each gap."""
    tables = tomlkit.aot()
    for entry in entries:
        local = Path(entry.path).expanduser().exists() or not HUB_ID.fullmatch(entry.path)
        keys = {key: value for key, value in msgspec.to_builtins(entry).items() if value}
        table = tomlkit.item(
            keys | {"path": str(Path(entry.path).absolute()) if local else entry.path}
        )
        try:
            dataset = Dataset(entry.path)
            detected = detect_units(dataset, entry.units)
            if detected.units and not entry.units:
                table["units"] = tomlkit.item(detected.units).comment(detected.reason)
            if not entry.cameras:
                table["cameras"] = tomlkit.inline_table()
                table["cameras"].update({camera: camera for camera in dataset.cameras})
            _units(entry, detected, own_units=False)
        except Refused as error:
            table.add(tomlkit.comment(f"REVIEW: {' '.join(str(error).split())}"))
        tables.append(table)
    heading = "# `cameras` maps a card's name for each to the dataset's. See `rig check --sheet`.\n"
    return f"{heading}\n{tomlkit.dumps({'datasets': tables})}"


def open_dataset(
    entry: Entry,
    thinning: Thinning,
    own_units: bool,
    if_undecided: UnitName | None = None,
    layout: Layout | None = None,
) -> EvalDataset:
    """Open a dataset, pick its frames and screen them. Only the picked episodes' rows are read.

    A policy's `layout` names the columns where the dataset does not.
    """
    dataset = named_by(layout, Dataset(entry.path)) if layout else Dataset(entry.path)
    if not dataset.episodes:
        raise Refused("It has no episodes.")
    episodes = dataset.select(None if entry.episodes is None else parse_numbers(entry.episodes))
    picks = _thinned(episodes, thinning)
    calibration = Path(entry.calibration) if entry.calibration else None
    picked = [pick.episode for pick in picks]
    for episode in picked[:1]:
        dataset.motion(episode)  # rows that cannot be read would pass for undecided units
    detected = detect_units(dataset, entry.units, calibration, picked)
    if if_undecided and not (detected.units or detected.in_ticks):
        detected = detect_units(dataset, if_undecided, calibration, picked)
    columns = eval_columns(detected, _units(entry, detected, own_units))
    refuse_unknown(entry.cameras.values(), dataset.cameras, "Its mapping", "camera of it")
    unoffered = {*entry.cameras.values(), *dataset.depth_cameras}
    cameras = {k: k for k in dataset.cameras if k not in unoffered} | entry.cameras
    unfilmed = [
        k for k in dataset.cameras if not all(dataset.picture_stamp(p.episode, k) for p in picks)
    ]
    cameras = {name: camera for name, camera in cameras.items() if camera not in unfilmed}
    sizes = {name: dataset.cameras[camera] for name, camera in cameras.items()}
    robot = RobotSpec(columns.joints, detected.spans_of(columns.joints), sizes, dataset.fps)

    flaw = None
    for at, pick in enumerate(picks):
        motion, index = dataset.motion(pick.episode), pick.episode.index
        if len(motion.state) != pick.episode.length:
            raise Refused(
                f"Episode {index} has {len(motion.state)} rows, not {pick.episode.length}."
            )
        frames = pick.frames
        if spoilers := joint_checks.spoilers(motion, detected):
            first, finite = spoilers[0], np.asarray(np.isfinite(motion.full_state).all(axis=1))
            flaw = flaw or f"{first.kind}: {first.subject} {first.detail} in episode {index}"
            frames = [frame for frame in frames if finite[frame]]
        picks[at] = replace(
            pick, frames=frames, digest=hashlib.sha256(motion.full_state.data).hexdigest()
        )
    if not (picks := [pick for pick in picks if pick.frames]):
        raise Refused("It has no frames to compare on.")
    return EvalDataset(entry, dataset, columns, robot, cameras, picks, flaw, unfilmed)


def _units(entry: Entry, detected: DetectedUnits, own_units: bool) -> Units | None:
    """The way from its joints' values to degrees. Only SO arms are refused for the lack of one."""
    try:
        return detected.converter(entry.radians, detected.joints.names)
    except Refused:
        if needs_units(detected) and not own_units:
            raise
        return None


def _thinned(episodes: Sequence[EpisodeEntry], thinning: Thinning) -> list[EvalFrames]:
    strided = [range(0, episode.length, thinning.stride) for episode in episodes]
    total = sum(map(len, strided))
    if not thinning.frames or thinning.frames >= total:
        return [
            EvalFrames(e, frames, "") for e, frames in zip(episodes, strided, strict=True) if frames
        ]
    wanted = (2 * np.arange(thinning.frames) + 1) * total // (2 * thinning.frames)
    picks, start = [], 0
    for episode, frames in zip(episodes, strided, strict=True):
        low, high = np.searchsorted(wanted, [start, start + len(frames)])
        if high > low:
            picks.append(EvalFrames(episode, [frames[at - start] for at in wanted[low:high]], ""))
        start += len(frames)
    return picks
