"""Keys from the terminal itself, so that they work over SSH and under Wayland."""

import codecs
import os
import re
import select
import sys
import time
from contextlib import suppress

from rig.console.operator import BACKSPACE, ENTER, ESCAPE, LEFT, RIGHT, TAB

ESCAPE_WAIT_S = 0.25  # an arrow's bytes can arrive apart, and its first one is the Esc key
_NAMES = {"\r": ENTER, "\n": ENTER, "\t": TAB, "\x1b": ESCAPE, "\x7f": BACKSPACE, "\b": BACKSPACE}
_NAMES |= {f"\x1b{form}{end}": key for form in "[O" for end, key in (("C", RIGHT), ("D", LEFT))}
_KEY = re.compile(r"\x1b\[[0-9;]*[@-~]|\x1bO.|.", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b(\[[0-9;]*|O)?\Z")

if sys.platform == "win32":
    import msvcrt

    class _Terminal:
        def text(self, timeout_s: float) -> str:
            until_s = time.monotonic() + timeout_s
            while not msvcrt.kbhit():
                if time.monotonic() > until_s:
                    return ""
                time.sleep(0.005)
            if (char := msvcrt.getwch()) not in "\x00\xe0":
                return char
            return {"M": "\x1b[C", "K": "\x1b[D"}.get(msvcrt.getwch(), "")  # a special key's half

        def close(self) -> None:
            pass

else:
    import termios
    import tty

    class _Terminal:
        def __init__(self) -> None:
            self._descriptor = sys.stdin.fileno()
            self._saved = termios.tcgetattr(self._descriptor)
            self._decoder = codecs.getincrementaldecoder("utf-8")("ignore")
            tty.setcbreak(self._descriptor)

        def text(self, timeout_s: float) -> str:
            if not select.select([self._descriptor], [], [], timeout_s)[0]:
                return ""
            if not (data := os.read(self._descriptor, 1024)):
                raise EOFError
            return self._decoder.decode(data)

        def close(self) -> None:
            with suppress(termios.error):  # a closed terminal has nothing to restore
                termios.tcsetattr(self._descriptor, termios.TCSAFLUSH, self._saved)


def has_keyboard() -> bool:
    """Whether standard input is a terminal, in which keys can be pressed."""
    return sys.stdin is not None and sys.stdin.isatty()


class Keyboard(_Terminal):
    """Reads single key presses, until `close` gives the terminal its line mode back."""

    def read(self, timeout_s: float) -> list[str]:
        """The keys typed within the timeout. Raises EOFError once the terminal has closed."""
        text = self.text(timeout_s)
        while _UNFINISHED.search(text) and (more := self.text(ESCAPE_WAIT_S)):
            text += more
        keys = (_NAMES.get(key, key) for key in _KEY.findall(text))
        return [key for key in keys if key.isprintable()]
