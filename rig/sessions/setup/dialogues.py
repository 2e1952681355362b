"""What `rig init` and `rig calibrate` both ask of the person who holds the arm."""

import sys
import threading
from collections.abc import Callable, Mapping
from pathlib import Path

from rich.console import Console
from rich.live import Live

from rig.calibration.file import Calibration
from rig.calibration.sweep import Sweep
from rig.clock import RealClock
from rig.errors import Refused
from rig.hardware.arm import Arm
from rig.hardware.bus import Bus
from rig.sessions.setup import calibrating
from rig.sessions.setup.questions import Questions


def calibrate_by_hand(
    bus: Bus,
    path: Path,
    questions: Questions,
    seconds: float | None = None,
    outdated: Callable[[], None] = lambda: None,
) -> Calibration:
    """`outdated` is called as the old calibration goes."""
    clock, finished = RealClock(), threading.Event()
    calibrating.read_limp(bus, calibrating.SO_IDS)
    if seconds is None:
        questions.ask("Hold the wrist straight, moving jaw on top, and press Enter.", "--seconds")

        def wait_for_enter() -> None:
            sys.stdin.readline()
            finished.set()

        threading.Thread(target=wait_for_enter, daemon=True).start()
    questions.tell(
        "Move every joint gently from one stop to the other. If the wrist has no stops, turn it "
        "a full circle and back. "
        + (f"You have {seconds:g} s." if seconds else "Then press Enter.")
    )
    started_s = clock.now_s()
    with Live(console=Console(stderr=True), refresh_per_second=8, redirect_stdout=False) as live:

        def go_on(sweeps: Mapping[str, Sweep]) -> bool:
            live.update(calibrating.sweep_table(sweeps))
            return clock.now_s() - started_s < seconds if seconds else not finished.is_set()

        calibration = calibrating.sweep(bus, calibrating.SO_IDS, clock, go_on)

    def save() -> None:
        outdated()
        calibrating.replace_file(path, calibration)

    calibrating.commit(bus, calibration, save)
    questions.tell(f"Saved to the servos and to {path}.")
    return calibration


def take_rest(arm: Arm, questions: Questions, at_rest: bool | None) -> dict[str, float] | None:
    """The pose where torque may go off, once the operator has said that the arm lies in it."""
    if at_rest is None and not questions.yes:
        questions.tell("Fold each arm down until it lies still by itself, with its gripper shut.")
        at_rest = questions.confirm("Is that where it may be switched off?", "--rest or --no-rest")
    if not at_rest:
        questions.tell("No rest pose is set: torque goes off only where the arm was found limp.")
        return None
    entries = arm.calibration.entries
    try:
        calibrating.read_limp(arm.bus, {joint: entry.id for joint, entry in entries.items()})
    except Refused as error:
        raise Refused(f"Only a limp arm shows where it can rest. {error}") from None
    return dict(zip(entries, arm.read_whole().state, strict=True))
