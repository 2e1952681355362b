"""The person at the bench, as the loop sees them. No method may wait."""

from collections.abc import Mapping
from dataclasses import dataclass

from rig.frames import Frame, Image
from rig.joints import Chunk
from rig.safety.limits import Limits

SPACE, ENTER, TAB, ESCAPE, LEFT, RIGHT, BACKSPACE = (
    " ", "enter", "tab", "esc", "left", "right", "backspace",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Status:
    title: str
    prompt: str = ""
    left_s: float | None = None
    latency_s: float | None = None
    planned: Chunk | None = None
    reference: Mapping[str, Image] | None = None  # the scene to be put back


class Operator:
    """Nobody. The console is the subclass that people use."""

    attended = False  # someone will answer questions
    interrupts = 0  # 1 asks for parking, and 2 for the parking to stop
    watching = False  # wants pictures even when nothing is recorded
    blind = False  # must learn nothing that tells one policy from another

    def begin(self, limits: Limits) -> None:
        """The arm is about to be powered: from here on, signals only count as `interrupts`."""

    def key(self) -> str | None:
        return None

    def show(self, frame: Frame, status: Status) -> None:
        pass

    def say(self, text: str) -> None:
        pass

    def cue(self) -> None:
        """A sound, for someone who is looking at the arm."""
