"""Keys from the terminal itself, so that they work over SSH and under Wayland."""

import codecs
import math
import os
import re
import select
import sys
import time
from contextlib import suppress
from dataclasses import dataclass

from rig.clock import Clock
from rig.console.operator import (
    BACKSPACE,
    DOWN,
    ENTER,
    ESCAPE,
    LEFT,
    PAGE_DOWN,
    PAGE_UP,
    RIGHT,
    SPACE,
    TAB,
    UP,
)

ESCAPE_WAIT_S = 0.25  # an arrow's bytes can arrive apart, and its first one is the Esc key
STOPPED_S = 0.9  # with no look at the keys for so long, the process was stopped
_NAMES = {"\r": ENTER, "\n": ENTER, "\t": TAB, "\x1b": ESCAPE, "\x7f": BACKSPACE, "\b": BACKSPACE}
_ARROWS = {"A": UP, "B": DOWN, "C": RIGHT, "D": LEFT}
_NAMES |= {f"\x1b{form}{end}": key for form in "[O" for end, key in _ARROWS.items()}
_NAMES |= {"\x1b[5~": PAGE_UP, "\x1b[6~": PAGE_DOWN}
_KEY = re.compile(r"\x1b\[[0-9;]*[@-~]|\x1bO.|.", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b(\[[0-9;]*|O)?\Z")

if sys.platform == "win32":
    import msvcrt

    # The second half of a special key, and how its sequence ends in other systems' terminals.
    _SPECIAL_ENDS = {"H": "A", "P": "B", "M": "C", "K": "D", "I": "5~", "Q": "6~"}

    class _Terminal:
        def text(self, timeout_s: float) -> str:
            until_s = time.monotonic() + timeout_s
            while not msvcrt.kbhit():
                if time.monotonic() > until_s:
                    return ""
                time.sleep(0.005)
            if (char := msvcrt.getwch()) not in "\x00\xe0":
                return char
            end = _SPECIAL_ENDS.get(msvcrt.getwch())
            return f"\x1b[{end}" if end else ""

        def close(self) -> None:
            pass

else:
    import signal
    import termios
    import tty

    class _Terminal:
        def __init__(self) -> None:
            self._descriptor = sys.stdin.fileno()
            self._saved = termios.tcgetattr(self._descriptor)
            self._decoder = codecs.getincrementaldecoder("utf-8")("ignore")
            tty.setcbreak(self._descriptor)

        def text(self, timeout_s: float) -> str:
            # Ctrl-Z may come during the wait, so the terminal is claimed on both sides of it.
            for wait_s in (timeout_s, 0):
                self._claim()
                if not select.select([self._descriptor], [], [], wait_s)[0]:
                    return ""
            if not (data := os.read(self._descriptor, 1024)):
                raise EOFError
            return self._decoder.decode(data)

        def _claim(self) -> None:
            """Have the keys again after Ctrl-Z, when the shell has left its own modes on."""
            with suppress(OSError):  # it is not this process's controlling terminal
                if os.tcgetpgrp(self._descriptor) != os.getpgrp():
                    os.kill(os.getpid(), signal.SIGTTIN)  # after `bg`, no key could stop the arm
                    time.sleep(0.01)  # in which the signal arrives
            try:
                if termios.tcgetattr(self._descriptor)[tty.LFLAG] & termios.ICANON:
                    tty.setcbreak(self._descriptor)
            except termios.error:
                raise EOFError from None

        def close(self) -> None:
            with suppress(termios.error):  # a closed terminal has nothing to restore
                termios.tcsetattr(self._descriptor, termios.TCSAFLUSH, self._saved)


@dataclass(frozen=True, slots=True)
class Press:
    key: str
    again_after_s: float  # since the key before it, if that was the same one; otherwise infinite


def has_keyboard() -> bool:
    """Whether standard input is a terminal, in which keys can be pressed."""
    return sys.stdin is not None and sys.stdin.isatty()


class Keyboard(_Terminal):
    """Reads single key presses, until `close` gives the terminal its line mode back."""

    def __init__(self, clock: Clock) -> None:
        super().__init__()
        self._clock = clock
        self._looked_s, self._deaf_until_s = clock.now_s(), 0.0
        self._last, self._last_s = "", 0.0

    def read(self, timeout_s: float) -> list[Press]:
        """The keys typed within the timeout. Raises EOFError once the terminal has closed.

        Keys that were typed while the process was stopped answered nothing that is on the screen
        now, so only Space counts among them.
        """
        text = self.text(timeout_s)
        while _UNFINISHED.search(text) and (more := self.text(ESCAPE_WAIT_S)):
            text += more
        now_s = self._clock.now_s()
        if now_s - self._looked_s > STOPPED_S:
            self._deaf_until_s = now_s + 2 * timeout_s
        self._looked_s = now_s
        presses = []
        for key in (_NAMES.get(key, key) for key in _KEY.findall(text)):
            if key.isprintable() and (key == SPACE or now_s > self._deaf_until_s):
                presses.append(Press(key, now_s - self._last_s if key == self._last else math.inf))
                self._last, self._last_s = key, now_s
        return presses
