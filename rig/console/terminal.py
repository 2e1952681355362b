"""The operator at a terminal. Keys and drawing have a thread each, so neither holds up a tick."""

import queue
import signal
import sys
import threading
import time
from collections import Counter, deque
from contextlib import ExitStack, closing, suppress
from types import FrameType

import rich.console
from rich.live import Live
from rich.text import Text

from rig.console import terminal_layout
from rig.console.keyboard import Keyboard
from rig.console.live_view import Viewer
from rig.console.operator import Operator, Status
from rig.errors import Refused
from rig.frames import Frame
from rig.safety.limits import Limits

REDRAW_S = 0.125
LOG_EVERY_S = 1.0
ECHO_S = 0.1  # a wrapper such as `uv run` may pass on a Ctrl-C that the terminal also delivered
SWITCH_INTERVAL_S = 0.001  # how long drawing may keep the GIL from the loop; Python's is 5 ms


class Console(Operator):
    """Writes to standard error only."""

    def __init__(self, yes: bool = False) -> None:
        self._has_keys = sys.stdin is not None and sys.stdin.isatty()
        self.attended = self._has_keys and not yes
        self._viewer: Viewer | None = None
        self._screen = rich.console.Console(stderr=True, highlight=False)
        self._keys: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._messages: queue.SimpleQueue[str | None] = queue.SimpleQueue()  # None is the bell
        self._now: terminal_layout.Snapshot | None = None
        self._times_s: deque[float] = deque(maxlen=30)
        self._events: Counter[str] = Counter()
        self._interrupted_s = 0.0
        self._closing = threading.Event()
        self._stack = ExitStack()
        self._threads: list[threading.Thread] = []

    def begin(self, limits: Limits) -> None:
        if threading.current_thread() is not threading.main_thread():
            raise Refused("Only the main thread can drive an arm, since only it hears Ctrl-C.")
        self._limits = limits
        self._stack.callback(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(SWITCH_INTERVAL_S)
        for name in {"SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"} & set(dir(signal)):
            number = getattr(signal, name)
            self._stack.callback(signal.signal, number, signal.signal(number, self._on_signal))
        self._threads = [threading.Thread(target=self._draw, name="console", daemon=True)]
        if self._has_keys:
            self._keyboard = self._stack.enter_context(closing(Keyboard()))
            self._threads.append(threading.Thread(target=self._listen, name="keys", daemon=True))
        else:
            self.say("There is no terminal, so no keys work. Ctrl-C or SIGTERM parks the arm.")
        for thread in self._threads:
            thread.start()

    def watch_with(self, viewer: Viewer) -> None:
        self._viewer, self.watching = viewer, True

    def close(self) -> None:
        self._closing.set()
        for thread in self._threads:
            thread.join(timeout=1)  # a terminal stopped by Ctrl-S must not keep rig alive
        self._stack.close()

    def key(self) -> str | None:
        return None if self._keys.empty() else self._keys.get()

    def show(self, frame: Frame, status: Status) -> None:
        if self._now and self._now.status.title != status.title:
            self._events.clear()
        self._events.update(map(str, frame.events))
        self._times_s.append(frame.time_s)
        span_s = frame.time_s - self._times_s[0]
        hz = (len(self._times_s) - 1) / span_s if span_s else 0.0
        self._now = terminal_layout.Snapshot(frame, status, hz, dict(self._events.most_common(4)))
        if self._viewer:
            self._viewer.show(frame, status, () if self.blind else self._limits.layout.names)

    def say(self, text: str) -> None:
        self._messages.put(text)
        if not self._threads:
            self._print_messages()

    def cue(self) -> None:
        self._messages.put(None)

    def _on_signal(self, number: int, _: FrameType | None) -> None:
        if number != signal.SIGINT:
            self._abandon()
        elif time.monotonic() - self._interrupted_s > ECHO_S:
            self._interrupted_s = time.monotonic()
            self.interrupts += 1

    def _abandon(self) -> None:
        """However many signals a closing terminal sends, they never stop the parking."""
        self.attended = False
        self.interrupts = max(self.interrupts, 1)

    def _listen(self) -> None:
        try:
            while not self._closing.is_set():
                for key in self._keyboard.read(0.05):
                    self._keys.put(key)
        except Exception:  # without keys nobody can stop the arm
            self._abandon()

    def _draw(self) -> None:
        try:
            self._draw_until_closed()
        except (Exception, SystemExit) as error:  # rich exits on a broken pipe
            self._abandon()
            with suppress(OSError):
                print(f"The console failed, so the arm parks: {error!r}", file=sys.stderr)

    def _draw_until_closed(self) -> None:
        logged = (0.0, "")
        with Live(
            console=self._screen, auto_refresh=False, transient=True, redirect_stdout=False
        ) as live:
            while not self._closing.wait(REDRAW_S):
                self._print_messages()
                if (now := self._now) is None:
                    continue
                if self._screen.is_interactive:
                    live.update(terminal_layout.panel(now, self._limits, self.blind), refresh=True)
                elif now.status.prompt != logged[1] or time.monotonic() > logged[0] + LOG_EVERY_S:
                    self.say(terminal_layout.line(now, self.blind))
                    if self._has_keys and now.status.prompt != logged[1]:
                        self.say(now.status.prompt)
                    logged = (time.monotonic(), now.status.prompt)
        self._print_messages()

    def _print_messages(self) -> None:
        while not self._messages.empty():
            if (text := self._messages.get()) is None:
                self._screen.bell()
            else:
                self._screen.print(Text(text), soft_wrap=True)
