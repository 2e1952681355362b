"""`rig motors`: lists the servos on a bus, or gives new ones their ids."""

from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from rig.bench.config import label, load_bench_config
from rig.bench.devices import open_bus
from rig.bench.settings import ArmName
from rig.calibration.file import SO_IDS
from rig.clock import RealClock
from rig.errors import Refused
from rig.hardware import scan
from rig.hardware.bus import Bus
from rig.hardware.scan import Found
from rig.joints import SIDES, Side
from rig.options import check_choice
from rig.prompts import Questions


@dataclass(frozen=True, kw_only=True)
class MotorsOptions:
    assign: str | None = None  # a joint, or "all"
    arm: ArmName = "follower"
    side: Side | None = None
    port: str | None = None
    bench: Path = Path()
    yes: bool = False

    def __post_init__(self) -> None:
        check_choice("--assign", self.assign, ("all", *SO_IDS))
        check_choice("--side", self.side, SIDES)


@dataclass(frozen=True, slots=True)
class MotorsResult:
    servos: list[Found]
    buses: dict[str, list[Found]]  # the same by arm, such as "left follower"


def motors(options: MotorsOptions) -> MotorsResult:
    """Scan each arm's bus or, with `assign`, give the one connected servo a joint's id."""
    config, buses = load_bench_config(options.bench), dict[str, list[Found]]()
    sides = [options.side or ""] if options.port else config.sides(options.side)
    if options.assign and len(sides) > 1:
        raise Refused("--assign is for one arm, and this bench has two.", "Give --side too.")
    for side in sides:
        with ExitStack() as stack:
            entry = config.arm(options.arm, side, options.port)
            bus = open_bus(config, entry, side, RealClock(), stack)
            buses[label(options.arm, side)] = _visit(bus, options)
    return MotorsResult([servo for found in buses.values() for servo in found], buses)


def _visit(bus: Bus, options: MotorsOptions) -> list[Found]:
    if options.assign is None:
        return scan.scan(bus)
    if options.assign != "all":
        return [scan.assign(bus, SO_IDS[options.assign], bus.clock)]
    assigned = []
    for joint, servo in reversed(SO_IDS.items()):
        question = f"Connect only the {joint} servo to the board, then press Enter."
        Questions(options.yes).ask(question, "--assign JOINT, for one servo at a time")
        assigned.append(scan.assign(bus, servo, bus.clock))
    return assigned
