"""The byte stream under a servo bus."""

import errno
from typing import Protocol

import serial

from rig.errors import Refused

POLL_S = 0.002
_IN_USE = ("is in use by another program", "Close that one first.")
_PORT_ERRORS = {
    errno.ENOENT: ("does not exist", "Plug the arm in, or run `rig init` to find its port."),
    errno.EACCES: (
        "may not be opened by you",
        "Join the group that owns it (`sudo usermod -aG dialout $USER`) and log in again.",
    ),
    errno.EAGAIN: _IN_USE,
    errno.EBUSY: _IN_USE,
}


class Wire(Protocol):
    """The part of `serial.Serial` that the bus uses. `read` waits up to POLL_S."""

    baudrate: int

    def write(self, data: bytes, /) -> int | None: ...
    def read(self, size: int, /) -> bytes: ...
    def close(self) -> None: ...
    @property
    def in_waiting(self) -> int: ...


def open_serial(port: str) -> Wire:
    try:
        wire: Wire = serial.Serial(
            port, 1_000_000, timeout=POLL_S, write_timeout=0.01, exclusive=True
        )
    except serial.SerialException as error:
        cause, remedy = _PORT_ERRORS.get(
            error.errno or 0, (f"cannot be opened as a serial port: {error}", "")
        )
        raise Refused(f"The port {port} {cause}.", remedy) from None
    except OSError as error:  # it went away while it was being set up
        raise Refused(f"The port {port} cannot be opened: {error}.") from None
    return wire
