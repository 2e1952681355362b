"""What a person shows rig on a limp arm: each joint's range, and the rest pose."""

import sys
import threading
from collections.abc import Callable, Mapping
from pathlib import Path

from rich.console import Console
from rich.live import Live
from rich.table import Table

from rig.calibration.file import SO_IDS, Calibration
from rig.calibration.health import judge, min_sweep_deg
from rig.calibration.sweep import Sweep
from rig.clock import Clock, Rate, RealClock
from rig.errors import Refused
from rig.hardware import registers as reg
from rig.hardware.arm import Arm
from rig.hardware.bus import SETUP_TIMEOUT_S, Bus
from rig.hardware.robot import read_whole
from rig.prompts import Questions, tell
from rig.safety.watch import SILENCE_S
from rig.setup.storing import commit, read_limp, replace_file

SWEEP_HZ = 50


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
