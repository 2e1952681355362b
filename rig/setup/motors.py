"""`rig motors`: lists the servos on a bus, or gives new ones their ids."""

from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from rig.bench.config import ArmName, load_bench_config
from rig.bench.devices import open_bus
from rig.calibration.file import SO_IDS
from rig.clock import RealClock
from rig.hardware import scan
from rig.hardware.scan import Found
from rig.options import check_choice
from rig.prompts import Questions


@dataclass(frozen=True, kw_only=True)
class MotorsOptions:
    assign: str | None = None  # a joint, or "all"
    arm: ArmName = "follower"
    port: str | None = None
    bench: Path = Path()
    yes: bool = False

    def __post_init__(self) -> None:
        check_choice("--assign", self.assign, ("all", *SO_IDS))


@dataclass(frozen=True, slots=True)
class MotorsResult:
    servos: list[Found]


def motors(options: MotorsOptions) -> MotorsResult:
    """Scan the bus or, with `assign`, give the one connected servo a joint's id."""
    config, clock = load_bench_config(options.bench), RealClock()
    with ExitStack() as stack:
        bus = open_bus(config, config.arm(options.arm, options.port), clock, stack)
        if options.assign is None:
            return MotorsResult(scan.scan(bus))
        if options.assign != "all":
            return MotorsResult([scan.assign(bus, SO_IDS[options.assign], clock)])
        assigned = []
        for joint, servo in reversed(SO_IDS.items()):
            question = f"Connect only the {joint} servo to the board, then press Enter."
            Questions(options.yes).ask(question, "--assign JOINT, for one servo at a time")
            assigned.append(scan.assign(bus, servo, clock))
        return MotorsResult(assigned)
