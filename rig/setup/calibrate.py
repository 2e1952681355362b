"""`rig calibrate`. The sweep writes nothing, so until it is accepted there is nothing to undo."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from rich.console import Console
from rich.live import Live
from rich.table import Table

from rig.bench.config import SIM, VIRTUAL, ArmName, load_bench_config, set_rest, set_table
from rig.bench.devices import open_bus
from rig.calibration.file import SO_IDS, Calibration
from rig.calibration.health import judge, min_sweep_deg
from rig.calibration.sweep import Sweep
from rig.clock import Clock, Rate, RealClock
from rig.console.signals import SIGNALS
from rig.errors import Fault, Refused
from rig.files import write_atomically
from rig.hardware import registers as reg
from rig.hardware.arm import Arm, stored_form
from rig.hardware.bus import SETUP_TIMEOUT_S, Bus
from rig.hardware.robot import read_whole
from rig.hardware.turns import POWER_CYCLE, clear_turns
from rig.options import check_seconds
from rig.prompts import Questions, tell
from rig.safety.watch import SILENCE_S

SWEEP_HZ = 50


@dataclass(frozen=True, kw_only=True)
class CalibrateOptions:
    arm: ArmName = "follower"
    restore: bool = False  # sweep nothing, and write the file to the servos
    seconds: float | None = None  # of the sweep; by default until Enter
    at_rest: bool | None = None  # None asks
    port: str | None = None
    bench: Path = Path()
    yes: bool = False

    def __post_init__(self) -> None:
        check_seconds(self.seconds)


@dataclass(frozen=True, slots=True)
class CalibrateResult:
    calibration: Path


def calibrate(options: CalibrateOptions) -> CalibrateResult:
    """Measure each joint's range by hand, and store it in the servos and in the file."""
    config, questions = load_bench_config(options.bench), Questions(options.yes)
    entry = config.arm(options.arm, options.port)
    if entry.port in (SIM, VIRTUAL):
        raise Refused(f"The {options.arm} is in software, where no hand can sweep it.")
    path = config.calibration_path(entry)
    with ExitStack() as stack:
        bus = open_bus(config, entry, RealClock(), stack)
        if options.restore:
            commit(bus, config.calibration(entry))
            tell(f"The {options.arm}'s servos now hold {path}.")
        elif options.arm == "follower" and config.kind == "real":
            calibration = calibrate_by_hand(
                bus, path, questions, options.seconds, lambda: _forget_poses(config.path)
            )
            arm = Arm(bus, calibration, options.arm)
            set_rest(config.path, take_rest(arm, questions, options.at_rest))
            tell("Next: rig table, which measures the table under this calibration.")
        else:
            calibrate_by_hand(bus, path, questions, options.seconds)
    return CalibrateResult(path)


def _forget_poses(bench_file: Path) -> None:
    """Forget the rest pose and the table's height, which mean nothing under a new calibration."""
    set_rest(bench_file, None)
    set_table(bench_file, None)


def read_limp(bus: Bus, ids: Mapping[str, int]) -> dict[str, bytes]:
    """Read each servo's settings. A powered arm is refused, since letting go would drop it."""
    tables = {}
    for joint, servo in ids.items():
        try:
            tables[joint] = bus.read_settings(servo)
        except Fault:
            raise Refused(
                f"{joint} (id {servo}) does not answer.",
                "Check its power and cables; `rig motors` lists what is on the bus, and gives new "
                "servos their ids.",
            ) from None
        if reg.TORQUE_ENABLE.decode(tables[joint]):
            raise Refused(
                f"{joint} is powered.",
                "Put the arm away with `rig park`, or support it and switch its power off and on.",
            )
    return tables


def sweep(
    bus: Bus, ids: Mapping[str, int], clock: Clock, go_on: Callable[[Mapping[str, Sweep]], bool]
) -> Calibration:
    """Follow the joints while `go_on`, and return a healthy calibration or refuse."""
    tables = read_limp(bus, ids)
    sweeps = {joint: Sweep.starting_at(reg.POSITION.decode(tables[joint])) for joint in ids}
    heard_s = dict.fromkeys(ids, clock.now_s())
    rate = Rate(clock, SWEEP_HZ)
    while go_on(sweeps):
        rate.wait()
        at = reg.POSITION.address
        replies = bus.sync_read(list(ids.values()), at, reg.POSITION.size, SETUP_TIMEOUT_S)
        for joint, servo in ids.items():
            if servo in replies:
                sweeps[joint] = sweeps[joint].moved_to(reg.POSITION.decode(replies[servo].data, at))
                heard_s[joint] = clock.now_s()
            elif clock.now_s() - heard_s[joint] > SILENCE_S:
                raise Refused(
                    f"{joint} stopped answering.", "Check its cable. Nothing was changed."
                )
    entries = {
        joint: sweeps[joint].centred(servo, reg.HOMING_OFFSET.decode(tables[joint]))
        for joint, servo in ids.items()
    }
    if findings := judge(entries):
        lines = "".join(f"\n  {finding.detail}" for finding in findings)
        raise Refused(f"The sweep is not usable:{lines}", "Nothing was changed. Sweep again.")
    return Calibration(entries)


def sweep_table(sweeps: Mapping[str, Sweep]) -> Table:
    table = Table("joint", "low", "now", "high", "swept", "", box=None)
    for joint, swept in sweeps.items():
        enough = swept.span_deg >= min_sweep_deg(joint)
        cells = (joint, swept.low, swept.now, swept.high, f"{swept.span_deg:.0f}°")
        table.add_row(*map(str, cells), "" if enough else "[yellow]move it to both ends")
    return table


def commit(bus: Bus, calibration: Calibration, then: Callable[[], None] = lambda: None) -> None:
    """Store `calibration` in the servos and call `then`; if either fails, put the old one back."""
    old = read_limp(bus, calibration.ids)
    with _uninterrupted():
        try:
            for entry in calibration.entries.values():
                bus.store(entry.id, stored_form(entry))
            then()
        except (Fault, OSError) as error:
            for joint, entry in calibration.entries.items():
                with suppress(Fault):
                    bus.store(entry.id, {key: key.decode(old[joint]) for key in stored_form(entry)})
            raise Refused(
                f"The calibration could not be saved: {error}\n"
                "The old one was put back in every servo that answers.",
                "`rig calibrate --restore` does so for the rest.",
            ) from None
        # A new offset can leave a servo a turn out. Whatever powers the arm checks that again.
        if out := clear_turns(bus, calibration.ids):
            tell(f"{', '.join(out)} is a turn out under its new offset. {POWER_CYCLE}")


def replace_file(path: Path, calibration: Calibration) -> None:
    if path.exists():
        kept = path.with_name(f"{path.stem}.{datetime.now():%Y-%m-%d_%H-%M-%S}{path.suffix}")
        write_atomically(kept, path.read_bytes())
    write_atomically(path.resolve(), calibration.to_json())


@contextmanager
def _uninterrupted() -> Iterator[None]:
    with ExitStack() as stack:
        for number in SIGNALS:
            stack.callback(signal.signal, number, signal.signal(number, signal.SIG_IGN))
        yield


def calibrate_by_hand(
    bus: Bus,
    path: Path,
    questions: Questions,
    seconds: float | None = None,
    outdated: Callable[[], None] = lambda: None,
) -> Calibration:
    """Guide the user through a sweep, and save it. `outdated` is called as the old one goes."""
    clock, finished = RealClock(), threading.Event()
    read_limp(bus, SO_IDS)
    if seconds is None:
        questions.ask("Hold the wrist straight, moving jaw on top, and press Enter.", "--seconds")

        def wait_for_enter() -> None:
            sys.stdin.readline()
            finished.set()

        threading.Thread(target=wait_for_enter, daemon=True).start()
    tell(
        "Move every joint gently from one stop to the other. If the wrist has no stops, turn it "
        "a full circle and back. "
        + (f"You have {seconds:g} s." if seconds else "Then press Enter.")
    )
    started_s = clock.now_s()
    with Live(console=Console(stderr=True), refresh_per_second=8, redirect_stdout=False) as live:

        def go_on(sweeps: Mapping[str, Sweep]) -> bool:
            live.update(sweep_table(sweeps))
            return clock.now_s() - started_s < seconds if seconds else not finished.is_set()

        calibration = sweep(bus, SO_IDS, clock, go_on)

    def save() -> None:
        outdated()
        replace_file(path, calibration)

    commit(bus, calibration, save)
    tell(f"Saved to the servos and to {path}.")
    return calibration


def take_rest(arm: Arm, questions: Questions, at_rest: bool | None) -> dict[str, float] | None:
    """Ask whether the arm lies at rest, and if so return its pose."""
    if at_rest is None and not questions.yes:
        tell(
            "Fold each arm down until it lies still by itself, facing forward, with its wrist "
            "straight and its gripper shut."
        )
        at_rest = questions.confirm("Is that where it may be switched off?", "--rest or --no-rest")
    if not at_rest:
        tell("No rest pose is set: torque goes off only where the arm was found limp.")
        return None
    try:
        read_limp(arm.bus, arm.calibration.ids)
    except Refused as error:
        raise error.as_refusal("Only a limp arm shows where it can rest.") from None
    return dict(zip(arm.layout.names, read_whole(arm).state, strict=True))
