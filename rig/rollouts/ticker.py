"""Runs the loop's ticks before the operator: shows each one, and takes their answers."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection
from concurrent.futures import Future
from dataclasses import replace

from rig.bench.connect import Bench
from rig.console.blind import Blindfold, masked
from rig.console.choices import GO_ON, PARK, PARK_AND_QUIT
from rig.console.operator import (
    MOVING_PHASES,
    STOP,
    Cue,
    CueKind,
    Message,
    Operator,
    Prompt,
    Reply,
    Screen,
    Telemetry,
)
from rig.console.signals import Interrupts
from rig.control.source import Hold, Source
from rig.errors import Fault, FaultKind
from rig.frames import Event, Frame
from rig.safety.faults import IGNORED_UNPOWERED

WARN_AGAIN_S = 30.0  # after an event has stopped
WARNINGS = {
    "warm": "{} is getting hot. If it gets hotter, the arm will park.",
    "reset": "The arm was taken where it stood, since {} restarted or let go. Check the power.",
    "eased": "{} is pushing hard against something, and was eased. Move the leader back.",
}
LOST_OPERATOR = ("The page was out of reach, so nobody could stop the arm.", "Keep it open.")


class Interrupted(Exception):
    """Ctrl-C, SIGTERM or a closed terminal has asked for the arm to be parked."""


class Halted(Exception):
    """The arm was stopped, and there is nobody to ask what comes next, so it stays."""


class Ticker:
    """Keeps the loop ticking while something is followed, asked or waited for.

    A `blind` operator is shown nothing that tells one policy from another.
    """

    def __init__(
        self, bench: Bench, operator: Operator, interrupts: Interrupts, blind: bool
    ) -> None:
        self.bench, self.loop = bench, bench.loop
        self.operator = Blindfold(operator) if blind else operator
        self.interrupts, self.blind = interrupts, blind
        self.heeded_interrupts = 0
        self.stops_while_holding = 0  # each says that the arm must not start by itself
        self._events: Counter[str] = Counter()  # since `take_events`
        self._quiet_until_s: dict[Event, float] = {}  # for each event that was warned of

    @property
    def attended(self) -> bool:
        """Whether someone will answer a prompt."""
        return self.operator.attended and not self.interrupts.abandoned

    def say(self, text: str) -> None:
        self.operator.notify(Message(text))

    def cue(self, kind: CueKind) -> None:
        self.operator.notify(Cue(kind))

    def shown(self, fault: Fault) -> Fault:
        """A fault as this operator may see it."""
        return masked(fault) if self.blind else fault

    def report(self, fault: Fault, faults: list[Fault], lead: str = "Fault") -> None:
        """Tell the operator of a fault, and add it to `faults`."""
        self.operator.notify(Message(f"{lead}: {self.shown(fault)}", is_fault=True))
        faults.append(fault)

    def take_events(self) -> dict[str, int]:
        """On how many ticks each event has occurred since this was last called."""
        events, self._events = self._events, Counter()
        return dict(events)

    def tick(
        self,
        source: Source,
        prompt: Prompt,
        left_s: float = math.inf,
        look: bool = False,
        ignore: Collection[FaultKind] = (),
    ) -> Frame:
        """Run one tick and show it. Raises Interrupted, but leaves a fault in the frame."""
        if self.interrupts.count > self.heeded_interrupts:
            self.heeded_interrupts += 1
            raise Interrupted
        if self.operator.wants_images and not look:
            look, ignore = True, (*ignore, "camera")
        moves = self.loop.powered and prompt.phase in MOVING_PHASES
        if moves and "operator" not in ignore and self.operator.is_lost():
            frame = self.loop.tick(Hold(), look, ignore)
            frame = replace(frame, fault=frame.fault or Fault("operator", *LOST_OPERATOR))
        else:
            frame = self.loop.tick(source, look, ignore)
        self._events.update(str(event) for event in frame.events if event.reason != "chunk")
        self._warn(frame)
        shown_left_s = left_s if left_s < math.inf else None
        telemetry = Telemetry(frame, self.loop.limits)
        self.operator.show(Screen(prompt, frame.time_s, shown_left_s, frame.images, telemetry))
        return frame

    def tick_or_raise(
        self,
        source: Source,
        prompt: Prompt,
        left_s: float = math.inf,
        look: bool = False,
        ignore: Collection[FaultKind] = (),
    ) -> Frame:
        """Run one tick and show it. A fault in it is raised."""
        ignored = ignore if self.loop.powered else IGNORED_UNPOWERED
        frame = self.tick(source, prompt, left_s, look, ignored)
        if frame.fault:
            raise frame.fault
        return frame

    def poll(self, prompt: Prompt) -> Reply | None:
        """The operator's next answer to `prompt`. Answers to earlier prompts are dropped."""
        replies = iter(self.operator.poll, None)
        return next((reply for reply in replies if reply.answers(prompt)), None)

    def ask(self, prompt: Prompt, ignore: Collection[FaultKind] = ()) -> Reply:
        """Hold the arm until the operator makes one of the prompt's choices."""
        hold = Hold()
        while True:
            self.tick_or_raise(hold, prompt, ignore=ignore)
            if reply := self.poll(prompt):
                if reply.choice_id != STOP.id:
                    return reply
                self.stops_while_holding += 1

    def follow(self, source: Source, prompt: Prompt, seconds: float = math.inf) -> Reply | None:
        """Let `source` move the arm, unrecorded, until the operator chooses or time is up."""
        while seconds > 1e-6:  # counted in ticks, so that a pause cannot use it up
            self.tick_or_raise(source, prompt, seconds)
            seconds -= self.loop.limits.period_s
            if reply := self.poll(prompt):
                if reply.choice_id != STOP.id:
                    return reply
                self.halt()
        return None

    def wait_for[T](self, work: Future[T], title: str) -> T:
        """Hold the arm until `work` is done. Choices that are made meanwhile wait their turn."""
        hold, prompt = Hold(), Prompt("waiting", title)
        while not (work.done() or self.bench.lockstep):
            self.tick_or_raise(hold, prompt)
        return work.result()

    def halt(self) -> None:
        """Hold the arm after a Stop, until the operator says to go on."""
        if not self.attended:
            raise Halted
        if self.ask(Prompt("stopped", "Stopped", (GO_ON, PARK_AND_QUIT))).choice_id == PARK.id:
            raise Interrupted

    def _warn(self, frame: Frame) -> None:
        news = defaultdict(list)
        for event in (event for event in frame.events if event.reason in WARNINGS):
            if frame.time_s >= self._quiet_until_s.get(event, 0):
                news[event.reason].append(event.subject)
            self._quiet_until_s[event] = frame.time_s + (
                1 if event.reason == "reset" else WARN_AGAIN_S
            )
        for reason, joints in news.items():
            self.say(WARNINGS[reason].format(", ".join(joints)))
