"""`rig table`: measures the table's height, which the table guard works from."""

from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

import numpy as np
from msgspec import to_builtins

from rig.bench import devices
from rig.bench.config import BenchConfig, label, load_bench_config
from rig.bench.edits import set_table
from rig.bench.settings import MAX_TABLE_MM, MIN_TABLE_MM
from rig.clock import RealClock
from rig.errors import Refused
from rig.hardware.arm import Arm
from rig.hardware.robot import read_whole
from rig.joints import SIDES, ModelName, Pose, Side
from rig.kinematics.clearance import Geometry
from rig.options import check_choice
from rig.prompts import Questions, tell
from rig.recordings.detect_units import detect_units
from rig.recordings.reader import Dataset
from rig.setup.storing import read_limp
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
    side: Side | None = None  # of two arms, only this one
    force: bool = False  # accept a height far from the base
    bench: Path = Path()
    yes: bool = False

    def __post_init__(self) -> None:
        check_choice("--dataset-units", self.dataset_units, UNIT_NAMES)
        check_choice("--model", self.model, MODEL_NAMES)
        check_choice("--side", self.side, SIDES)


@dataclass(frozen=True, slots=True)
class TableResult:
    height_mm: float  # of the table's surface over the base's underside; of two arms', the greater
    model: ModelName | None  # of the arm that sees that height
    heights_mm: dict[str, float]  # by arm, such as "left follower"


def measure_table(options: TableOptions) -> TableResult:
    """Measure the table's height as each follower sees it, and write it to bench.toml."""
    config, questions = load_bench_config(options.bench), Questions(options.yes)
    if config.kind == "sim":
        raise Refused(
            "This is the simulated bench, whose table is known.",
            "Run it in a real bench's folder, or make one with `rig init`.",
        )
    sides = config.sides(options.side)
    dataset = Dataset(options.recording) if options.recording else None
    models, heights_mm = dict[str, ModelName | None](), dict[str, float]()
    for side in sides:
        models[side] = model = options.model or config.models[side] or _ask_model(side, questions)
        if dataset:
            height_mm = height_in(dataset, model, options.dataset_units, side)
        else:
            height_mm = _height_by_touch(config, side, model, questions)
        heights_mm[side] = round(height_mm, 1) + 0.0  # which turns -0.0 into 0.0
        _refuse_unlikely(heights_mm[side], side, options.force)
    if dataset and not _is_of_this_arm(dataset, config):
        _doubt(f"Nothing shows that {dataset.name} is from this arm, as now calibrated.", questions)
    for side, height_mm in heights_mm.items():
        set_table(config.path, side, height_mm, models[side])
        before = config.settings.table.height_of(side)
        replacing = "" if before is None else f", in place of {before:g}"
        tell(
            f"The table is {_where(height_mm, side)}. Saved height_mm = {height_mm:g} to "
            f"{config.path}{replacing}."
        )
    if not config.settings.table.guard:
        tell("The table guard is still off there, by `guard = false`.")
    highest = max(sides, key=heights_mm.__getitem__)
    by_arm = {label("follower", side): heights_mm[side] for side in sides}
    return TableResult(heights_mm[highest], models[highest], by_arm)


def _where(height_mm: float, side: str) -> str:
    way = "over" if height_mm >= 0 else "under"
    return f"{abs(height_mm):.0f} mm {way} the {label('base', side)}'s underside"


def _refuse_unlikely(height_mm: float, side: str, force: bool) -> None:
    where = _where(height_mm, side)
    if not MIN_TABLE_MM <= height_mm <= MAX_TABLE_MM:
        raise Refused(f"That puts the table {where}, which is out of the arm's reach.")
    if abs(height_mm) > LIKELY_WITHIN_MM and not force:
        raise Refused(
            f"That puts the table {where}, so the gripper was most likely not touching it.",
            "Nothing was changed. If the surface really is there, give --force.",
        )


def height_in(
    dataset: Dataset, model: ModelName | None, units: UnitName | None = None, side: str = ""
) -> float:
    """The height that the gripper goes down to in a recording. With a `side`, it is that arm's."""
    detected = detect_units(dataset, units)
    if not detected.action.so_arms or not dataset.episodes:
        raise Refused(f"{dataset.name} holds no poses of an SO arm.")
    if side and side not in detected.layout.arms:
        raise Refused(f"{dataset.name} holds no {side} arm.", "Measure the table by touch.")
    to_degrees = detected.converter().to_degrees
    every = sum(episode.length for episode in dataset.episodes) // MAX_POSES + 1
    poses = np.concatenate([to_degrees(dataset.motion(e).state[::every]) for e in dataset.episodes])
    heights_mm = _heights_mm(
        poses[np.isfinite(poses).all(axis=1)], Geometry(detected.layout, model), side
    )
    return float(np.percentile(heights_mm, LOWEST_PERCENT))


def _height_by_touch(
    config: BenchConfig, side: str, model: ModelName | None, questions: Questions
) -> float:
    entry = config.settings.followers[side]
    with ExitStack() as stack:
        bus = devices.open_bus(config, entry, side, RealClock(), stack)
        arm = Arm(bus, config.calibration(entry, side), label("follower", side))
        read_limp(bus, arm.calibration.ids)
        if not questions.yes:
            questions.ask(
                f"Stand the shut {label('gripper', side)}'s tip on the table where the arm works, "
                "pointing down, and press Enter.",
                "--yes once it stands there",
            )
        pose, geometry = read_whole(arm).state, Geometry(arm.layout, model)
    if geometry(pose).folded.any():
        arm_name = label("arm", side)
        _doubt(
            f"The {arm_name} is still folded, where its gripper may not touch the table.", questions
        )
    return _heights_mm([pose], geometry, side)[0]


def _is_of_this_arm(dataset: Dataset, config: BenchConfig) -> bool:
    entries = config.robot_calibration().entries
    notes = dataset.notes(dataset.episodes[0]) if dataset.is_ours else None
    return bool(notes and (notes.bench, notes.calibration) == (config.kind, to_builtins(entries)))


def _doubt(reason: str, questions: Questions) -> None:
    """Say why a height may be wrong and, if someone is there, go on only if they say so."""
    if not questions.attended:
        tell(reason)
    elif not questions.confirm(f"{reason} Use its height all the same?", "--yes"):
        raise Refused("Nothing was changed.")


def _heights_mm(poses: Iterable[Pose], geometry: Geometry, side: str) -> list[float]:
    """The height of the lowest point in each pose, as the guard sees it: of one `side`, or any."""
    own = [side in ("", arm) for arm in geometry.arms]
    heights_mm = [float(geometry(pose).height_mm[own].min()) for pose in poses if any(own)]
    if not heights_mm:
        raise Refused("There is no pose with a lift, an elbow and a wrist to measure by.")
    return heights_mm


def _ask_model(side: str, questions: Questions) -> ModelName | None:
    if not questions.attended:
        return None
    while True:
        question = (
            f"Is the {label('arm', side)} an SO-100 or an SO-101? Type 100 or 101, or Enter if "
            "unsure:"
        )
        if not (answer := questions.ask(question, "--model")):
            return None
        if named := [name for name in MODEL_NAMES if answer.endswith(name[-3:])]:
            return named[0]
