"""The person at the bench, as a job sees them: prompts go out, and choices come back by id."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol

from rig.frames import Frame, Image, StampedImage
from rig.recordings.notes import EpisodeInfo
from rig.safety.limits import Limits

SPACE, ENTER, TAB, ESCAPE = " ", "enter", "tab", "esc"
LEFT, RIGHT, BACKSPACE = "left", "right", "backspace"
PEDAL_KEYS = UP, DOWN, PAGE_UP, PAGE_DOWN = "up", "down", "pageup", "pagedown"
MAX_TEXT_CHARS = 1000

type Phase = Literal[
    "starting",  # the arm goes to where an episode begins
    "ready",  # it holds between episodes
    "playing",
    "following",  # it follows the leader, and nothing is recorded
    "verdict",
    "typing",  # it holds while a task is typed
    "waiting",  # for the disk, or for a policy to restart
    "stopped",  # by the operator
    "holding",  # after a fault
    "parking",
]
MOVING_PHASES: tuple[Phase, ...] = ("starting", "playing", "following", "parking")


@dataclass(frozen=True, slots=True)
class Choice:
    """Something that the operator can choose. A terminal shows it as a key."""

    id: str  # such as "success", "resume" or "stage:2"
    label: str
    keys: tuple[str, ...]
    asks_text: bool = False  # it sends a line of text along
    repeats: bool = False  # a key that is held down makes it again and again


STOP = Choice("stop", "stop", (SPACE,), repeats=True)


@dataclass(frozen=True, slots=True)
class Prompt:
    """What is going on, and what the operator can do about it. Each new prompt has a new id."""

    phase: Phase
    title: str
    choices: tuple[Choice, ...] = ()
    lines: tuple[str, ...] = ()  # things to read, such as what to set up
    policy: str = ""  # the name of the one that plays
    reference: Mapping[str, Image] = field(default_factory=dict)  # the scene to be put back
    text: str = ""  # what a choice that asks for text starts with
    id: int = field(default_factory=itertools.count(1).__next__)

    @property
    def offered(self) -> tuple[Choice, ...]:
        """The choices, and Stop, which is always on offer."""
        return (*self.choices, STOP)


@dataclass(frozen=True, slots=True)
class Reply:
    """The operator's answer. It names its prompt, so that a late one cannot answer the next."""

    prompt_id: int
    choice_id: str
    text: str = ""

    def answers(self, prompt: Prompt) -> bool:
        """Whether it is a choice that `prompt` offers. Stop counts however late it comes."""
        offered = any(choice.id == self.choice_id for choice in prompt.choices)
        return self.choice_id == STOP.id or (offered and self.prompt_id == prompt.id)


@dataclass(frozen=True, slots=True)
class Telemetry:
    """The joints, the events, the plan and the latency of one tick."""

    frame: Frame
    limits: Limits


@dataclass(frozen=True, slots=True)
class Screen:
    """All that a console may show on one tick."""

    prompt: Prompt
    time_s: float
    left_s: float | None
    images: Mapping[str, StampedImage]
    telemetry: Telemetry | None  # None for a blind operator


@dataclass(frozen=True, slots=True)
class Message:
    text: str
    is_fault: bool = False


type CueKind = Literal[
    "soon", "start", "end", "fault"
]  # "soon" is one of a countdown's last seconds


@dataclass(frozen=True, slots=True)
class Cue:
    """A sound, for someone who is looking at the arm."""

    kind: CueKind


@dataclass(frozen=True, slots=True)
class EpisodeDone:
    number: int | None  # in the recording; None in a dry run
    notes: EpisodeInfo


type Notification = Message | Cue | EpisodeDone


class Operator(Protocol):
    """A console. The loop's thread calls its methods, so none of them may wait."""

    attended: bool = False  # someone will answer prompts
    wants_images: bool = False  # even while nothing is recorded

    def show(self, screen: Screen) -> None:
        """Take the newest screen."""

    def poll(self) -> Reply | None:
        """The oldest reply that has not been collected yet, if there is one."""
        return None

    def notify(self, notification: Notification) -> None:
        """Take something that belongs in the history of the run. Any thread may call it."""
        return

    def is_lost(self) -> bool:
        """Whether the person is out of reach for now, and so could not stop the arm."""
        return False


class Relay(Operator):
    """Passes everything on to the consoles behind it. A subclass changes what it must."""

    def __init__(self, consoles: Operator) -> None:
        self._consoles = consoles
        self.attended, self.wants_images = consoles.attended, consoles.wants_images

    def show(self, screen: Screen) -> None:
        self._consoles.show(screen)

    def poll(self) -> Reply | None:
        return self._consoles.poll()

    def notify(self, notification: Notification) -> None:
        self._consoles.notify(notification)

    def is_lost(self) -> bool:
        return self._consoles.is_lost()


class Consoles(Operator):
    """Any number of consoles as one operator. With none, it shows nothing and never answers."""

    def __init__(self, consoles: Sequence[Operator] = ()) -> None:
        self._consoles = consoles
        self.attended = any(console.attended for console in consoles)
        self.wants_images = any(console.wants_images for console in consoles)

    def show(self, screen: Screen) -> None:
        for console in self._consoles:
            console.show(screen)

    def poll(self) -> Reply | None:
        return next(filter(None, (console.poll() for console in self._consoles)), None)

    def notify(self, notification: Notification) -> None:
        for console in self._consoles:
            console.notify(notification)

    def is_lost(self) -> bool:
        return self.attended and all(each.is_lost() for each in self._consoles if each.attended)
