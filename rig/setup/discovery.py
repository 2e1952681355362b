"""Finding ports, cameras and LeRobot's calibration files on this machine."""

import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from serial.tools import list_ports

from rig.cache import lerobot_home
from rig.calibration.health import load_calibration
from rig.errors import Refused
from rig.hardware.arm import Arm
from rig.hardware.bus import Bus
from rig.prompts import Questions

DEVICES = Path("/dev")
PROBED_INDICES = 6


def serial_ports() -> set[str]:
    """The stable paths of all serial ports. A board with no serial number goes by its socket."""
    by_id, by_path = "serial/by-id", "serial/by-path"
    return {
        stable_path(port.device, [by_id, by_path] if port.serial_number else [by_path])
        for port in list_ports.comports()
    }


def stable_path(device: str, folders: Iterable[str], devices: Path = DEVICES) -> str:
    """A link to `device` that survives a reboot, where the system has one."""
    target = Path(device).resolve()
    for folder in folders:
        links = [link for link in sorted((devices / folder).glob("*")) if link.resolve() == target]
        if links:
            return device if Path(device) in links else str(links[0])
    return device


def find_by_unplugging(
    arm: str, questions: Questions, ports: Callable[[], set[str]] = serial_ports
) -> str:
    side, _, kind = arm.rpartition(" ")
    flag, before = f"--{kind}-port" + f" {side}=PORT" * bool(side), ports()
    questions.ask(f"Unplug the {arm}'s USB cable, then press Enter.", flag)
    gone = before - ports()
    if len(gone) != 1:
        raise Refused(
            f"{len(gone)} ports went away, and one should.", f"Try again, or give {flag}."
        )
    without = ports()
    questions.ask("Plug it into the same socket again, then press Enter.", flag)
    if len(back := ports() - without) != 1:
        raise Refused(f"The {arm}'s port has not come back.", "Check the cable, and try again.")
    return back.pop()


def camera_sources() -> list[str | int]:
    if sys.platform != "linux":
        return list(range(PROBED_INDICES))
    nodes = sorted(DEVICES.glob("video*"))
    return [stable_path(str(node), ["v4l/by-path"]) for node in nodes]


def matching_calibration(bus: Bus, arm: str, folder: Path) -> tuple[Path, Arm] | None:
    """A healthy file, the bench's or LeRobot's, whose values these servos hold."""
    own = _first_match(bus, arm, folder.glob("calibration/*.json"))
    return own or lerobots_calibration(bus, arm)


def lerobots_calibration(bus: Bus, arm: str) -> tuple[Path, Arm] | None:
    """A healthy file of LeRobot's whose values these servos hold."""
    home = Path(os.environ.get("HF_LEROBOT_CALIBRATION", lerobot_home() / "calibration"))
    return _first_match(bus, arm, home.expanduser().glob("*/*/*.json"))


def _first_match(bus: Bus, arm: str, paths: Iterable[Path]) -> tuple[Path, Arm] | None:
    for path in sorted(paths):
        with suppress(Refused):
            return path, Arm(bus, load_calibration(path), arm)
    return None


def absolute(source: str) -> str:
    """A path made absolute. Any other source, such as a URL, stays as it is."""
    return str(Path(source).absolute()) if Path(source).exists() else source
