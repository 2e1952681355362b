"""`rig calibrate`. The sweep writes nothing, so until it is accepted there is nothing to undo."""

from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

from rig.bench.config import BenchConfig, label, load_bench_config
from rig.bench.devices import open_bus
from rig.bench.edits import set_rest, set_table
from rig.bench.settings import ArmName
from rig.clock import RealClock
from rig.errors import Refused
from rig.hardware.arm import Arm
from rig.hardware.bus import Bus
from rig.joints import SIDES, Side
from rig.options import check_choice, check_seconds
from rig.prompts import Questions, tell
from rig.setup.by_hand import calibrate_by_hand, take_rest
from rig.setup.storing import commit


@dataclass(frozen=True, kw_only=True)
class CalibrateOptions:
    arm: ArmName = "follower"
    side: Side | None = None
    restore: bool = False  # sweep nothing, and write the file to the servos
    seconds: float | None = None  # of the sweep; by default until Enter
    at_rest: bool | None = None  # None asks
    port: str | None = None
    bench: Path = Path()
    yes: bool = False

    def __post_init__(self) -> None:
        check_seconds(self.seconds)
        check_choice("--side", self.side, SIDES)


@dataclass(frozen=True, slots=True)
class CalibrateResult:
    calibration: Path  # of two, the first
    calibrations: dict[str, Path]  # by arm, such as "left follower"


def calibrate(options: CalibrateOptions) -> CalibrateResult:
    """Measure each joint's range by hand, and store it in the servos and in the file.

    Of two arms it takes the one on `side`, or else one after the other.
    """
    config = load_bench_config(options.bench)
    sides = config.sides(options.side)
    if options.port and len(sides) > 1:
        raise Refused("--port is for one arm, and this bench has two.", "Give --side too.")
    paths = {label(options.arm, side): _calibrate_one(config, side, options) for side in sides}
    if options.arm == "follower" and config.kind == "real" and not options.restore:
        tell("Next: rig table, which measures the table under this calibration.")
    return CalibrateResult(next(iter(paths.values())), paths)


def _calibrate_one(config: BenchConfig, side: str, options: CalibrateOptions) -> Path:
    name, questions = label(options.arm, side), Questions(options.yes)
    entry = config.arm(options.arm, side, options.port)
    if entry.kind != "real":
        raise Refused(f"The {name} is in software, where no hand can sweep it.")
    path = config.calibration_path(entry)
    if side:
        _refuse_shared_file(config, path, name)
        tell(f"Now the {name}, on {entry.port}.")
    with ExitStack() as stack:
        bus = open_bus(config, entry, side, RealClock(), stack)
        if options.restore:
            if side:
                _refuse_swapped(config, bus, name)
            commit(bus, config.calibration(entry))
            tell(f"The {name}'s servos now hold {path}.")
        elif options.arm == "follower" and config.kind == "real":
            calibration = calibrate_by_hand(
                bus, path, questions, options.seconds, lambda: _forget_poses(config.path, side)
            )
            rests = take_rest({side: Arm(bus, calibration, name)}, questions, options.at_rest)
            set_rest(config.path, side, rests.get(side))
        else:
            calibrate_by_hand(bus, path, questions, options.seconds)
    return path


def _refuse_shared_file(config: BenchConfig, path: Path, name: str) -> None:
    for other, entry in config.entries.items():
        is_real = other != name and entry.kind == "real" and entry.calibration
        if is_real and config.calibration_path(entry).resolve() == path.resolve():
            raise Refused(
                f"The {name} and the {other} share {path}, and each would overwrite the other's.",
                f"Give each its own `calibration` in {config.path}.",
            )


def _refuse_swapped(config: BenchConfig, bus: Bus, name: str) -> None:
    """Refuse to write one arm's file to servos that hold another arm's, and not its own."""
    holders = []
    for other, entry in config.entries.items():
        with suppress(Refused):
            holders.append(Arm(bus, config.calibration(entry), other).name)
    if holders and name not in holders:
        raise Refused(
            f"The servos on the {name}'s port hold the {holders[0]}'s calibration, so the ports "
            "are most likely swapped.",
            f"Exchange the cables, or the ports in {config.path}. Nothing was written to them.",
        )


def _forget_poses(bench_file: Path, side: str) -> None:
    """Forget the rest pose and the table's height, which mean nothing under a new calibration."""
    set_rest(bench_file, side, None)
    set_table(bench_file, side, None)
