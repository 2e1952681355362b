"""The operator at a terminal. Keys and drawing have a thread each, so neither holds up a tick."""

import queue
import sys
import threading
import time
from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress

import rich.console
from rich.live import Live
from rich.text import Text

from rig.clock import RealClock
from rig.console import terminal_layout
from rig.console.keyboard import Keyboard, Press, has_keyboard
from rig.console.operator import (
    BACKSPACE,
    MAX_TEXT_CHARS,
    MOVING_PHASES,
    Cue,
    EpisodeDone,
    Message,
    Notification,
    Operator,
    Prompt,
    Reply,
    Screen,
)
from rig.console.terminal_layout import Snapshot

REDRAW_S = 0.125
LOG_EVERY_S = 1.0
# A key that is held down repeats: first after up to 0.66 s, and then at 10 Hz or more.
REPEAT_S, FIRST_REPEAT_S = 0.15, 0.7


class Terminal(Operator):
    """Shows choices as keys, on standard error. It takes the terminal over until it is closed.

    `on_lost` is called if the terminal closes or fails, since nobody could then stop the arm.
    `overlay_at` says where a scene's overlay can be seen.
    """

    def __init__(self, attended: bool, on_lost: Callable[[], None], overlay_at: str = "") -> None:
        self.attended, self._overlay_at = attended, overlay_at
        self._on_lost = on_lost
        self._output = rich.console.Console(stderr=True, highlight=False)
        self._keys: queue.SimpleQueue[Press] = queue.SimpleQueue()
        self._notifications: queue.SimpleQueue[Notification] = queue.SimpleQueue()
        self._snapshot: Snapshot | None = None
        self._times_s: deque[float] = deque(maxlen=30)
        # These three start afresh with each prompt.
        self._events: Counter[str] = Counter()
        self._latency_s: float | None = None
        self._typed = ""
        self._closing = threading.Event()
        self._keyboard = Keyboard(RealClock()) if has_keyboard() else None
        self._threads = [threading.Thread(target=self._draw, name="console", daemon=True)]
        if self._keyboard:
            listen = threading.Thread(
                target=self._listen, args=(self._keyboard,), name="keys", daemon=True
            )
            self._threads.append(listen)
        else:
            text = "There is no terminal, so no keys work in it. Ctrl-C or SIGTERM parks the arm."
            self.notify(Message(text))
        for thread in self._threads:
            thread.start()

    def close(self) -> None:
        self._closing.set()
        for thread in self._threads:
            thread.join(timeout=1)  # a terminal stopped by Ctrl-S must not keep rig alive
        if self._keyboard:
            self._keyboard.close()

    def show(self, screen: Screen) -> None:
        if self._snapshot is None or self._snapshot.screen.prompt.id != screen.prompt.id:
            self._events, self._latency_s, self._typed = Counter(), None, screen.prompt.text
        if screen.telemetry:
            frame = screen.telemetry.frame
            self._events.update(str(event) for event in frame.events if event.reason != "chunk")
            self._latency_s = frame.latency_s or self._latency_s
        self._times_s.append(screen.time_s)
        span_s = screen.time_s - self._times_s[0]
        hz = (len(self._times_s) - 1) / span_s if span_s else 0.0
        events = dict(self._events.most_common(4))
        self._snapshot = Snapshot(
            screen, hz, self._latency_s, events, self._typed, self._overlay_at
        )

    def poll(self) -> Reply | None:
        while self._snapshot and not self._keys.empty():
            if reply := self._press(self._keys.get(), self._snapshot.screen.prompt):
                return reply
        return None

    def notify(self, notification: Notification) -> None:
        self._notifications.put(notification)

    def _press(self, press: Press, prompt: Prompt) -> Reply | None:
        """Type the key where the prompt asks for text, or else make the choice that has it.

        A repeat makes no choice but Stop and the pedal's. Above all, it never ends an episode or a
        pause that it began.
        """
        key = press.key
        if any(choice.asks_text for choice in prompt.choices):
            if key == BACKSPACE:
                self._typed = self._typed[:-1]
            elif len(key) == 1:
                self._typed = (self._typed + key)[:MAX_TEXT_CHARS]
                return None
        repeated = press.again_after_s < (
            FIRST_REPEAT_S if prompt.phase in MOVING_PHASES else REPEAT_S
        )
        for choice in prompt.offered:
            if key.lower() in choice.keys and (choice.repeats or not repeated):
                return Reply(prompt.id, choice.id, self._typed if choice.asks_text else "")
        return None

    def _listen(self, keyboard: Keyboard) -> None:
        try:
            while not self._closing.is_set():
                for press in keyboard.read(0.05):
                    self._keys.put(press)
        except Exception:
            self._on_lost()

    def _draw(self) -> None:
        try:
            self._draw_until_closed()
        except (Exception, SystemExit) as error:  # rich exits on a broken pipe
            self._on_lost()
            with suppress(OSError):
                print(f"The console failed, so the arm parks: {error!r}", file=sys.stderr)

    def _draw_until_closed(self) -> None:
        logged_s, logged_id = 0.0, 0
        with Live(
            console=self._output, auto_refresh=False, transient=True, redirect_stdout=False
        ) as live:
            while not self._closing.wait(REDRAW_S):
                self._print_notifications()
                if (now := self._snapshot) is None:
                    continue
                is_new = now.screen.prompt.id != logged_id
                if self._output.is_interactive:
                    live.update(terminal_layout.panel(now), refresh=True)
                elif is_new or time.monotonic() > logged_s + LOG_EVERY_S:
                    self._print(terminal_layout.log_line(now))
                    if self._keyboard and is_new:
                        self._print("\n".join(terminal_layout.prompt_lines(now)))
                    logged_s, logged_id = time.monotonic(), now.screen.prompt.id
        self._print_notifications()

    def _print_notifications(self) -> None:
        while not self._notifications.empty():
            match self._notifications.get():
                case Cue():
                    self._output.bell()
                case Message(text):
                    self._print(text)
                case EpisodeDone() as done:
                    self._print(terminal_layout.episode_line(done))

    def _print(self, text: str) -> None:
        self._output.print(Text(text), soft_wrap=True)
