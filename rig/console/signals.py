"""Ctrl-C, SIGTERM and a hang-up, whatever console is in use."""

import ctypes
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from types import FrameType

from rig.errors import Refused

ECHO_S = 0.1  # a wrapper such as `uv run` may pass on a Ctrl-C that the terminal also delivered
SIGNALS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    if hasattr(signal, name)
]


if sys.platform == "win32":
    _CTRL_CLOSE_EVENT = 2  # logging off and shutting down follow it

    @contextmanager
    def _delaying_console_close(abandon: Callable[[], None]) -> Iterator[None]:
        """Park when the console's window is closed.

        Windows ends the process as soon as the handler returns, and after five seconds anyway.
        """
        done = threading.Event()

        @ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)
        def handler(event: int) -> bool:
            if event < _CTRL_CLOSE_EVENT:
                return False  # Ctrl-C and Ctrl-Break arrive as signals
            abandon()
            return done.wait()

        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        try:
            yield
        finally:
            done.set()
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)


class Interrupts:
    """Counts requests to end. The first asks for parking, and a second for the parking to stop."""

    def __init__(self) -> None:
        self.count = 0
        self.abandoned = False  # nobody is left to answer a prompt
        self._last_s = 0.0

    def interrupt(self) -> None:
        self.count += 1

    def abandon(self) -> None:
        """Ask for parking. However often a closing terminal does so, it never stops that."""
        self.abandoned = True
        self.count = max(self.count, 1)

    @contextmanager
    def catching_signals(self) -> Iterator[None]:
        """While this is open, a signal raises nothing and is only counted."""
        if threading.current_thread() is not threading.main_thread():
            raise Refused("Only the main thread can drive an arm, since only it hears Ctrl-C.")
        with ExitStack() as stack:
            for number in SIGNALS:
                stack.callback(signal.signal, number, signal.signal(number, self._on_signal))
            if sys.platform == "win32":
                stack.enter_context(_delaying_console_close(self.abandon))
            yield

    def _on_signal(self, number: int, _: FrameType | None) -> None:
        if number != signal.SIGINT:
            self.abandon()
        elif time.monotonic() - self._last_s > ECHO_S:
            self._last_s = time.monotonic()
            self.interrupt()
