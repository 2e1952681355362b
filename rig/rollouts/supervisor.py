"""Runs a job on a powered arm: waits for the operator, recovers from faults, and parks."""

import math
import traceback
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from rig.bench.connect import Bench
from rig.console.blind import Blindfold, masked
from rig.console.choices import GO_ON, PARK, PARK_AND_QUIT, QUIT, RESUME, START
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
from rig.control.source import Hold, MoveTo, Source
from rig.errors import Fault, FaultKind, Refused
from rig.frames import Event, Frame
from rig.joints import ELBOW, LIFT, Mask, Pose
from rig.safety.faults import (
    IGNORED_PARKING,
    IGNORED_UNPOWERED,
    RESPONSES,
    Recovery,
    Request,
    ignored_holding,
    recoveries,
    should_park,
)
from rig.safety.guard import within_calibration

ARRIVED_DEG = 10.0  # a loaded joint sags by up to 6°
STILL_DEG = 0.2  # between two ticks
SETTLE_S = 1.0
WATCH_AFTER_S = 1.5
WARN_AGAIN_S = 30.0  # after an event has stopped
WARNINGS = {
    "warm": "{} is getting hot. If it gets hotter, the arm will park.",
    "reset": "The arm was taken where it stood, since {} restarted or let go. Check the power.",
    "eased": "{} is pushing hard against something, and was eased. Move the leader back.",
}
LOST_OPERATOR = ("The page was out of reach, so nobody could stop the arm.", "Keep it open.")
PARK_HINT = "`rig park` takes it to its rest pose; `rig park --release` lets go where it stands."

type ArmState = Literal["released", "holding", "untouched"]
type Job = Callable[[bool], None]  # it is told whether it resumes after a fault


class Interrupted(Exception):
    """Ctrl-C, SIGTERM or a closed terminal has asked for the arm to be parked."""


class Halted(Exception):
    """The arm was stopped, and there is nobody to ask what comes next, so it stays."""


@dataclass(frozen=True, slots=True)
class Shutdown:
    """How a job ended, and how it left the arm."""

    fault: Fault | None
    arm: ArmState


def as_fault(error: Exception) -> Fault:
    """Any error as a fault. One that rig did not expect is a bug, shown with its traceback."""
    if isinstance(error, Fault):
        return error
    return Fault("internal", "This is a bug in rig.\n" + "".join(traceback.format_exception(error)))


class Supervisor:
    """Owns the loop while a job runs, and stands between the job and the operator.

    A `blind` operator is shown nothing that tells one policy from another. In a `dry_run` the arm
    is never powered, and with `waits_for_start` only once the operator says so. `background` does
    what would hold a tick up.
    """

    def __init__(
        self,
        bench: Bench,
        operator: Operator,
        interrupts: Interrupts,
        *,
        blind: bool = False,
        dry_run: bool = False,
        waits_for_start: bool = False,
        background: Executor | None = None,
    ) -> None:
        self._background = background or ThreadPoolExecutor(1, "views")
        self.bench, self.loop = bench, bench.loop
        self.operator = Blindfold(operator) if blind else operator
        self.interrupts, self.blind, self.dry_run = interrupts, blind, dry_run
        self._waits_for_start = waits_for_start
        self._events: Counter[str] = Counter()  # since `take_events`
        self._note_found()
        self._heeded = 0  # interrupts
        self.stops_while_holding = 0  # each says that the arm must not start by itself
        self._quiet_until_s: dict[Event, float] = {}  # for each event that was warned of

    @property
    def attended(self) -> bool:
        """Whether someone will answer a prompt."""
        return self.operator.attended and not self.interrupts.abandoned

    def say(self, text: str) -> None:
        self.operator.notify(Message(text))

    def cue(self, kind: CueKind) -> None:
        self.operator.notify(Cue(kind))

    def take_events(self) -> dict[str, int]:
        """On how many ticks each event has occurred since this was last called."""
        events, self._events = self._events, Counter()
        return dict(events)

    def drive(self, job: Job, restarts_policies: bool = False) -> Shutdown:
        """Power the arm, run `job`, and put the arm away whatever happens.

        When the operator resumes after a fault, `job` is called again.
        """
        faults: list[Fault] = []  # since the job last resumed
        request: Request | None = None
        try:
            self._power_on()
            self._attempt(job, False, faults)
            while faults and (choice := self._ask_after(faults, restarts_policies)):
                if choice == "park":
                    request = "park"
                    break
                faults.clear()  # dealt with, even if the next attempt is interrupted
                self._attempt(job, True, faults)
        except Interrupted:
            request = "park" if self.attended else None
        except Halted:
            request = "stay"
        except Exception as error:
            if isinstance(error, Refused) and not self.loop.powered:
                raise
            self._report(as_fault(error), faults)
        arm = self._put_away(faults, request) if self.loop.powered else "untouched"
        self._heeded = self.interrupts.count  # so that the next one ends any last question
        gravest = min(faults, key=lambda fault: RESPONSES[fault.kind].resumable, default=None)
        return Shutdown(gravest and self._shown(gravest), arm)

    def tick(
        self,
        source: Source,
        prompt: Prompt,
        left_s: float = math.inf,
        look: bool = False,
        ignore: Collection[FaultKind] = (),
    ) -> Frame:
        """Run one tick and show it. Raises Interrupted, but leaves a fault in the frame."""
        if self.interrupts.count > self._heeded:
            self._heeded += 1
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

    def poll(self, prompt: Prompt) -> Reply | None:
        """The operator's next answer to `prompt`. Answers to earlier prompts are dropped."""
        replies = iter(self.operator.poll, None)
        return next((reply for reply in replies if reply.answers(prompt)), None)

    def ask(self, prompt: Prompt, ignore: Collection[FaultKind] = ()) -> Reply:
        """Hold the arm until the operator makes one of the prompt's choices."""
        hold = Hold()
        while True:
            self._tick_or_raise(hold, prompt, ignore=ignore)
            if reply := self.poll(prompt):
                if reply.choice_id != STOP.id:
                    return reply
                self.stops_while_holding += 1

    def follow(self, source: Source, prompt: Prompt, seconds: float = math.inf) -> Reply | None:
        """Let `source` move the arm, unrecorded, until the operator chooses or time is up."""
        while seconds > 1e-6:  # counted in ticks, so that a pause cannot use it up
            self._tick_or_raise(source, prompt, seconds)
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
            self._tick_or_raise(hold, prompt)
        return work.result()

    def check_views(self, source: Source) -> dict[str, float]:
        """Compare the cameras' views before an episode of `source`. Returns how far each has moved.

        A person on the leader keeps the arm meanwhile. Rendered cameras cannot slip.
        """
        loop, views = self.loop, self.bench.views
        if views is None:
            return {}
        if loop.cameras and self.bench.config.kind != "sim":
            source = source if source.by_hand else Hold()
            prompt = Prompt("waiting", "Checking the cameras")
            frame = self._tick_or_raise(source, prompt, look=True)
            angles_deg = frame.reading.state[loop.limits.layout.is_angle]
            work = self._background.submit(views.check, angles_deg, frame.images)
            while not work.done():
                self._tick_or_raise(source, prompt, look=True)
            for remark in work.result():
                self.say(str(remark))
        return dict(views.moved_px)

    def halt(self) -> None:
        """Hold the arm after a Stop, until the operator says to go on."""
        if not self.attended:
            raise Halted
        if self.ask(Prompt("stopped", "Stopped", (GO_ON, PARK_AND_QUIT))).choice_id == PARK.id:
            raise Interrupted

    def begin_scene(self, seed: int, pose: Pose | None = None, travel: bool = True) -> None:
        """Have the scene of `seed` laid out, with the arm at `pose` or else at its start pose.

        Without `travel`, an arm that would have to drive there stays where it is.
        """
        if self.dry_run:
            return
        limits = self.loop.limits
        if pose is None:
            pose = self.bench.start_pose(self._found)
        else:
            pose = np.clip(pose, limits.low, limits.high)
        pose = within_calibration(pose, limits)
        if self.bench.environment.reset(seed, pose):
            self.loop.enable()
            self._await_new_pictures()
        elif travel:
            while not self._travel(pose, Prompt("starting", "To the start pose")):
                self.halt()
            if short := limits.layout.named(self._away_from(pose)):
                self.say(f"{', '.join(short)} stopped short of the start pose.")

    def _tick_or_raise(
        self,
        source: Source,
        prompt: Prompt,
        left_s: float = math.inf,
        look: bool = False,
        ignore: Collection[FaultKind] = (),
    ) -> Frame:
        ignored = ignore if self.loop.powered else IGNORED_UNPOWERED
        frame = self.tick(source, prompt, left_s, look, ignored)
        if frame.fault:
            raise frame.fault
        return frame

    def _shown(self, fault: Fault) -> Fault:
        return masked(fault) if self.blind else fault

    def _power_on(self) -> None:
        if self._waits_for_start and self.attended:
            lines = () if self.dry_run else ("The arm moves once you start.",)
            if self.ask(Prompt("ready", "Ready", (START, QUIT), lines)).choice_id != START.id:
                raise Interrupted
        try:
            if not self.dry_run:
                self._events.update(map(str, self.loop.enable()))
        finally:
            self._note_found()

    def _note_found(self) -> None:
        """Remember how the arm was found, and tell the guards where that lets it rest."""
        loop = self.loop
        self._found, self._may_rest = loop.goal, loop.found_limp or self.bench.knows_rest
        rest = self.bench.rest_pose(self._found) if self._may_rest else None
        loop.workspace = replace(loop.workspace, rest=rest)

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

    def _report(self, fault: Fault, faults: list[Fault], lead: str = "Fault") -> None:
        self.operator.notify(Message(f"{lead}: {self._shown(fault)}", is_fault=True))
        faults.append(fault)

    def _attempt(self, job: Job, resumed: bool, faults: list[Fault]) -> None:
        try:
            job(resumed)
        except Fault as fault:
            self._report(fault, faults)

    def _ask_after(self, faults: list[Fault], restarts_policies: bool) -> Recovery | None:
        """What the operator wants after these faults, or None if they cannot be asked.

        Any graver fault that comes while they think is added, and they are asked afresh.
        """
        while True:
            kinds = [fault.kind for fault in faults]
            offered = recoveries(kinds, restarts_policies)
            if not (offered and self.attended and self.loop.powered):
                return None
            self.cue("fault")
            choices = tuple(choice for choice in (RESUME, PARK) if choice.id in offered)
            prompt = Prompt("holding", "Holding after a fault", choices)
            try:
                reply = self.ask(prompt, ignored_holding(kinds))
                return "resume" if reply.choice_id == RESUME.id else "park"
            except Fault as fault:
                self._report(fault, faults)

    def _await_new_pictures(self) -> None:
        """Wait for two pictures from each camera. The first may still show the old scene."""
        hold, prompt = Hold(), Prompt("waiting", "Setting the scene")
        cameras = () if self.bench.lockstep else self.loop.cameras.values()
        for _ in range(2):
            since_s = self.loop.clock.now_s()
            while any(camera.latest().taken_s <= since_s for camera in cameras):
                self._tick_or_raise(hold, prompt, look=True)

    def _put_away(self, faults: list[Fault], request: Request | None) -> ArmState:
        """Park the arm and let go, or else leave it holding. Any new fault joins `faults`."""
        obstacle: str | None = "it was not safe to move it unasked"
        try:
            if should_park([fault.kind for fault in faults], request):
                obstacle = self._park()
        except Interrupted:
            obstacle = "the parking was stopped"
        except Exception as error:
            self._report(as_fault(error), faults, "Fault while parking")
            obstacle = "it could not be parked"
        if obstacle is None:
            if not (stiff := self.loop.disable()):
                self.say("The arm is at rest, with its torque off.")
                return "released"
            unconfirmed = f"{', '.join(stiff)} did not confirm torque off."
            obstacle = f"{unconfirmed} Switch the power off"
            faults.append(Fault("silent", unconfirmed, "Switch the power off."))
        elif faults and RESPONSES[faults[-1].kind].watched_after:
            self._watch_for_runaway(faults)
        holds = (
            "left holding, if it has power"
            if faults and faults[-1].kind == "silent"
            else "left holding"
        )
        self.say(f"The arm is {holds}: {obstacle}. {PARK_HINT}")
        return "holding"

    def _watch_for_runaway(self, faults: list[Fault]) -> None:
        """Hold for a moment, so that no joint is left pushing once rig says that it stopped."""
        hold = Hold()
        for _ in range(round(WATCH_AFTER_S * self.loop.limits.fps)):
            fault = self.loop.tick(hold).fault
            if fault and not RESPONSES[fault.kind].resumable:
                self._report(fault, faults)
                return

    def _park(self) -> str | None:
        """Go to the rest pose. Returns why torque must stay on, if it must."""
        loop, layout = self.loop, self.loop.limits.layout
        if not self._may_rest:
            return "it was found powered, and bench.toml gives no rest pose"
        if limp := layout.named(loop.cut & layout.mask(LIFT, ELBOW)):
            return f"without {', '.join(limp)} it cannot carry itself"
        self._heeded = 1  # a first Ctrl-C asks for what is happening already
        target = np.where(layout.is_angle & ~loop.cut, self.bench.rest_pose(self._found), loop.goal)
        prompt = Prompt("parking", "Parking", lines=("Stopping it leaves the arm holding.",))
        if not self._travel(target, prompt, IGNORED_PARKING):
            raise Interrupted
        if away := layout.named(self._away_from(target)):
            raise Fault("obstructed", f"{', '.join(away)} stopped short of the rest pose.")
        return None

    def _travel(self, target: Pose, prompt: Prompt, ignore: Collection[FaultKind] = ()) -> bool:
        """Go to `target` and let the arm settle there. Returns False if it was stopped."""
        limits = self.loop.limits
        source = MoveTo(target, self.loop.workspace, limits)
        settling_ticks = round(SETTLE_S * limits.fps)
        while True:
            before = self.loop.state
            frame = self._tick_or_raise(source, prompt, ignore=ignore)
            if self.poll(prompt):
                return False
            if source.finished and not frame.reading.missing:
                settling_ticks -= 1
                still = np.abs(self.loop.state - before).max() < STILL_DEG
                if (still and not self._away_from(target).any()) or settling_ticks < 0:
                    return True

    def _away_from(self, target: Pose) -> Mask:
        driven = self.loop.limits.layout.is_angle & ~self.loop.cut
        return driven & (np.abs(self.loop.state - target) > ARRIVED_DEG)
