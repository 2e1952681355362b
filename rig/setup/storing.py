"""Stores a calibration in a limp arm's servos and in its file, and keeps the old one."""

import signal
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from rig.calibration.file import Calibration, entries_json, plain_names, read_entries
from rig.console.signals import SIGNALS
from rig.errors import Fault, Refused
from rig.files import write_atomically
from rig.hardware import registers as reg
from rig.hardware.arm import stored_form
from rig.hardware.bus import Bus
from rig.hardware.turns import POWER_CYCLE, clear_turns
from rig.prompts import tell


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
