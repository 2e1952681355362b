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

from rig.bench.config import ArmName, BenchConfig, label, load_bench_config, set_rest, set_table
from rig.bench.devices import open_bus
from rig.calibration.file import SO_IDS, Calibration, entries_json, plain_names, read_entries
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
from rig.joints import SIDES, Side
from rig.options import check_choice, check_seconds
from rig.prompts import Questions, tell
from rig.safety.watch import SILENCE_S

SWEEP_HZ = 50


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
    """Write a calibration, with the old file beside it. A LeKiwi's keeps its names and wheels."""
    entries = calibration.entries
    if path.exists():
        with suppress(Refused):
            old = read_entries(path)
            if {*(plain := plain_names(old)).values()} == {*entries}:
                entries = old | {joint: entries[plain[joint]] for joint in plain}
        kept = path.with_name(f"{path.stem}.{datetime.now():%Y-%m-%d_%H-%M-%S}{path.suffix}")
        write_atomically(kept, path.read_bytes())
    write_atomically(path.resolve(), entries_json(entries))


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


def take_rest(
    arms: Mapping[str, Arm], questions: Questions, at_rest: bool | None
) -> dict[str, dict[str, float]]:
    """Ask whether the followers lie at rest, and if so return each one's pose, by its side."""
    if at_rest is None and not questions.yes:
        tell(
            "Fold each arm down until it lies still by itself, facing forward, with its wrist "
            "straight and its gripper shut."
        )
        at_rest = questions.confirm("Is that where it may be switched off?", "--rest or --no-rest")
    if not at_rest:
        tell("No rest pose is set: torque goes off only where the arm was found limp.")
        return {}
    try:
        for arm in arms.values():
            read_limp(arm.bus, arm.calibration.ids)
    except Refused as error:
        raise error.as_refusal("Only a limp arm shows where it can rest.") from None
    return {
        side: dict(zip(arm.layout.names, read_whole(arm).state, strict=True))
        for side, arm in arms.items()
    }
