"""A foot pedal with one key, which makes a prompt's usual choices in any console."""

import math
import string
from collections.abc import Sequence
from dataclasses import replace

from rig.console import choices
from rig.console.operator import (
    MOVING_PHASES,
    PEDAL_KEYS,
    STOP,
    Choice,
    Operator,
    Prompt,
    Relay,
    Reply,
    Screen,
)
from rig.errors import Refused

PEDAL_ID = "pedal"
GAP_S = 0.7  # presses that are closer belong together, as do the repeats of a held key
DEAF_S = 1.0  # a press that was meant to stop a trial must not answer the question after it
_ONCE = (
    choices.START,
    choices.GO_ON,
    choices.RESUME,
    choices.NEXT,
    choices.SUCCESS,
    choices.SHOW_RESULT,
)
_TWICE = (choices.FAILURE, choices.UNDO, choices.REDO, choices.PARK)


def check_pedal(key: object) -> None:
    """Refuse anything but None or a key that makes no other choice."""
    taken = {
        key for each in vars(choices).values() if isinstance(each, Choice) for key in each.keys
    }
    letters = sorted(set(string.ascii_lowercase) - taken)
    if key is not None and key not in (*letters, *PEDAL_KEYS):
        raise Refused(
            f"--pedal cannot be {key!r}.",
            f"Set the pedal to a key that rig leaves free: {', '.join(PEDAL_KEYS)}, or one of the "
            f"letters {' '.join(letters)}.",
        )


class Pedal(Relay):
    """Offers `key` with each prompt, and turns one press or two into one of the prompt's choices.

    While the arm moves by itself, a press is Stop, at once. Three presses, or a pedal that is held
    down, choose nothing.
    """

    def __init__(self, consoles: Operator, key: str) -> None:
        super().__init__(consoles)
        self._key = key
        self._prompt_id, self._gestures = 0, dict[int, Choice]()
        self._now_s = self._asked_s = self._pressed_s = -math.inf
        self._presses: int | None = None  # of a gesture that is under way, and that counts

    def show(self, screen: Screen) -> None:
        prompt, self._now_s = screen.prompt, screen.time_s
        if prompt.id != self._prompt_id:
            self._prompt_id, self._asked_s, self._presses = prompt.id, screen.time_s, None
        self._gestures = _gestures(prompt)
        if self._gestures:
            ways = (
                f"{'once' if presses == 1 else 'twice'} for {choice.label}"
                for presses, choice in self._gestures.items()
            )
            pedal = Choice(PEDAL_ID, f"pedal, {', '.join(ways)}", (self._key,), repeats=True)
            prompt = replace(prompt, choices=(*prompt.choices, pedal))
        super().show(replace(screen, prompt=prompt))

    def poll(self) -> Reply | None:
        while reply := super().poll():
            if reply.choice_id != PEDAL_ID:
                self._presses = None
                return reply
            is_first, self._pressed_s = self._now_s - self._pressed_s > GAP_S, self._now_s
            if self._gestures.get(1) == STOP:
                return Reply(self._prompt_id, STOP.id)
            if is_first:
                is_meant = reply.prompt_id == self._prompt_id
                self._presses = 1 if is_meant and self._now_s > self._asked_s + DEAF_S else None
            elif self._presses:
                self._presses += 1
        if self._presses and self._now_s - self._pressed_s > GAP_S:
            choice, self._presses = self._gestures.get(self._presses), None
            return Reply(self._prompt_id, choice.id) if choice else None
        return None


def _gestures(prompt: Prompt) -> dict[int, Choice]:
    """The choice that each number of presses makes. In a demonstration a person has the arm."""
    if prompt.phase in MOVING_PHASES and choices.NEXT not in prompt.choices:
        return {1: STOP}
    found = {1: _first(_ONCE, prompt), 2: _first(_TWICE, prompt)}
    return {presses: choice for presses, choice in found.items() if choice}


def _first(wanted: Sequence[Choice], prompt: Prompt) -> Choice | None:
    offered = {choice.id: choice for choice in prompt.choices}
    return next((offered[choice.id] for choice in wanted if choice.id in offered), None)
