"""`rig table`: measures the table's height, which the table guard works from."""

from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

import numpy as np
from msgspec import to_builtins

from rig.bench import devices
from rig.bench.config import MAX_TABLE_MM, MIN_TABLE_MM, BenchConfig, load_bench_config, set_table
from rig.clock import RealClock
from rig.errors import Refused
from rig.hardware.arm import Arm
from rig.hardware.robot import read_whole
from rig.joints import ModelName, Pose
from rig.kinematics.clearance import Geometry
from rig.options import check_choice
from rig.prompts import Questions, tell
from rig.recordings.detect_units import detect_units
from rig.recordings.reader import Dataset
from rig.setup.calibrate import read_limp
from rig.unit_names import UNIT_NAMES, UnitName

MODEL_NAMES: tuple[ModelName, ...] = get_args(ModelName.__value__)
LOWEST_PERCENT = 1  # of a recording's poses; the very lowest are the arm bending under a push
MAX_POSES = 50_000
LIKELY_WITHIN_MM = 60  # of the base's underside, for a base that stands on the table


@dataclass(frozen=True, kw_only=True)
class TableOptions:
    recording: str | None = None  # by default, the limp arm touches the table
    dataset_units: UnitName | None = None
    model: ModelName | None = None
    force: bool = False  # accept a height far from the base
    bench: Path = Path()
    yes: bool = False

    def __post_init__(self) -> None:
        check_choice("--dataset-units", self.dataset_units, UNIT_NAMES)
        check_choice("--model", self.model, MODEL_NAMES)


@dataclass(frozen=True, slots=True)
class TableResult:
    height_mm: float  # of the table's surface over the base's underside
    model: ModelName | None


def measure_table(options: TableOptions) -> TableResult:
    """Measure the table's height, and write it to bench.toml."""
    config, questions = load_bench_config(options.bench), Questions(options.yes)
    if config.kind == "sim":
        raise Refused(
            "This is the simulated bench, whose table is known.",
            "Run it in a real bench's folder, or make one with `rig init`.",
        )
    model = options.model or config.settings.follower.model or _ask_model(questions)
    if options.recording:
        dataset = Dataset(options.recording)
        height_mm = height_in(dataset, model, options.dataset_units)
        if not _is_of_this_arm(dataset, config):
            reason = f"Nothing shows that {dataset.name} is from this arm, as now calibrated."
            _doubt(reason, questions)
    else:
        height_mm = _height_by_touch(config, model, questions)
    height_mm = round(height_mm, 1) + 0.0  # which turns -0.0 into 0.0
    where = f"{abs(height_mm):.0f} mm {'over' if height_mm >= 0 else 'under'} the base's underside"
    if not MIN_TABLE_MM <= height_mm <= MAX_TABLE_MM:
        raise Refused(f"That puts the table {where}, which is out of the arm's reach.")
    if abs(height_mm) > LIKELY_WITHIN_MM and not options.force:
        raise Refused(
            f"That puts the table {where}, so the gripper was most likely not touching it.",
            "Nothing was changed. If the surface really is there, give --force.",
        )
    set_table(config.path, height_mm, model)
    before = config.settings.table.height_mm
    replacing = "" if before is None else f", in place of {before:g}"
    tell(f"The table is {where}. Saved height_mm = {height_mm:g} to {config.path}{replacing}.")
    if not config.settings.table.guard:
        tell("The table guard is still off there, by `guard = false`.")
    return TableResult(height_mm, model)


def height_in(dataset: Dataset, model: ModelName | None, units: UnitName | None = None) -> float:
    """The height that the gripper goes down to in a recording."""
    detected = detect_units(dataset, units)
    if not detected.action.so_arms or not dataset.episodes:
        raise Refused(f"{dataset.name} holds no poses of an SO arm.")
    to_degrees = detected.converter().to_degrees
    every = sum(episode.length for episode in dataset.episodes) // MAX_POSES + 1
    poses = np.concatenate([to_degrees(dataset.motion(e).state[::every]) for e in dataset.episodes])
    heights_mm = _heights_mm(
        poses[np.isfinite(poses).all(axis=1)], Geometry(detected.layout, model)
    )
    return float(np.percentile(heights_mm, LOWEST_PERCENT))


def _height_by_touch(config: BenchConfig, model: ModelName | None, questions: Questions) -> float:
    entry = config.settings.follower
    with ExitStack() as stack:
        bus = devices.open_bus(config, entry, RealClock(), stack)
        arm = Arm(bus, config.calibration(entry), "follower")
        read_limp(bus, arm.calibration.ids)
        if not questions.yes:
            questions.ask(
                "Stand the shut gripper's tip on the table where the arm works, pointing down, "
                "and press Enter.",
                "--yes once it stands there",
            )
        pose, geometry = read_whole(arm).state, Geometry(arm.layout, model)
    if geometry(pose).folded.any():
        _doubt("The arm is still folded, where its gripper may not touch the table.", questions)
    return _heights_mm([pose], geometry)[0]


def _is_of_this_arm(dataset: Dataset, config: BenchConfig) -> bool:
    entries = config.calibration(config.settings.follower).entries
    notes = dataset.notes(dataset.episodes[0]) if dataset.is_ours else None
    return bool(notes and (notes.bench, notes.calibration) == (config.kind, to_builtins(entries)))


def _doubt(reason: str, questions: Questions) -> None:
    """Say why a height may be wrong and, if someone is there, go on only if they say so."""
    if not questions.attended:
        tell(reason)
    elif not questions.confirm(f"{reason} Use its height all the same?", "--yes"):
        raise Refused("Nothing was changed.")


def _heights_mm(poses: Iterable[Pose], geometry: Geometry) -> list[float]:
    """The height of the lowest point in each pose, as the guard sees it."""
    heights_mm = [float(each.min()) for pose in poses if (each := geometry(pose).height_mm).size]
    if not heights_mm:
        raise Refused("There is no pose with a lift, an elbow and a wrist to measure by.")
    return heights_mm


def _ask_model(questions: Questions) -> ModelName | None:
    if not questions.attended:
        return None
    while True:
        question = "Is the arm an SO-100 or an SO-101? Type 100 or 101, or Enter if unsure:"
        if not (answer := questions.ask(question, "--model")):
            return None
        if named := [name for name in MODEL_NAMES if answer.endswith(name[-3:])]:
            return named[0]
