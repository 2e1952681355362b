"""Runs a job on a powered arm: waits for the operator, recovers from faults, and parks."""

import math
import traceback
from collections import Counter
from collections.abc import Callable, Collection
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Literal

import numpy as np

from rig.bench.connect import Bench
from rig.console.blind import Blindfold, masked
from rig.console.choices import GO_ON, PARK, RESUME
from rig.console.operator import STOP, Cue, Message, Operator, Prompt, Reply, Screen, Telemetry
from rig.console.signals import Interrupts
from rig.control.source import Hold, MoveTo, Source
from rig.errors import Fault, FaultKind, Refused
from rig.frames import Frame
from rig.joints import Mask, Pose
from rig.safety import faults
from rig.safety.faults import Recovery, Request
from rig.safety.guard import within_calibration
from rig.safety.route import route

ARRIVED_DEG = 6.0  # more than a loaded joint sags
STILL_DEG = 0.2  # between two ticks
SETTLE_S = 1.0
PARK_HINT = "`rig park` takes it to its rest pose; `rig park --release` lets go where it stands."

type Job = Callable[[bool], None]  # it is told whether it resumes after a fault


class Interrupted(Exception):
    """Ctrl-C, SIGTERM or a closed terminal has asked for the arm to be parked."""


class Halted(Exception):
    """The arm was stopped, and there is nobody to ask what comes next, so it stays."""


@dataclass(frozen=True, slots=True)
class Shutdown:
    """How a job ended, and how it left the arm."""

    fault: Fault | None
    arm: Literal["released", "holding", "untouched"]


def as_fault(error: Exception) -> Fault:
    """Any error as a fault. One that rig did not expect is a bug, shown with its traceback."""
    if isinstance(error, Fault):
        return error
    return Fault("internal", "This is a bug in rig.\n" + "".join(traceback.format_exception(error)))


class Supervisor:
    """Owns the loop while a job runs, and stands between the job and the operator.

    A `blind` operator is shown nothing that tells one policy from another. In a `dry_run` the arm
    is never powered.
    """

    def __init__(
        self,
        bench: Bench,
        operator: Operator,
        interrupts: Interrupts,
        *,
        blind: bool = False,
        dry_run: bool = False,
    ) -> None:
        self.bench, self.loop = bench, bench.loop
        self.operator = Blindfold(operator) if blind else operator
        self.interrupts, self.blind, self.dry_run = interrupts, blind, dry_run
        self._events: Counter[str] = Counter()  # since `take_events`
        self._found, self._found_limp = self.loop.goal, self.loop.found_limp
        self._heeded = 0  # interrupts
        self._warned: set[str] = set()  # joints that are getting hot

    @property
    def attended(self) -> bool:
        """Whether someone will answer a prompt."""
        return self.operator.attended and not self.interrupts.abandoned

    def say(self, text: str) -> None:
        self.operator.notify(Message(text))

    def cue(self) -> None:
        self.operator.notify(Cue())

    def take_events(self) -> dict[str, int]:
        """On how many ticks each event has occurred since this was last called."""
        events, self._events = self._events, Counter()
        return dict(events)

    def drive(self, job: Job, restarts_policies: bool = False) -> Shutdown:
        """Power the arm, run `job`, and put the arm away whatever happens.

        When the operator resumes after a fault, `job` is called again.
        """
        fault: Fault | None = None
        request: Request | None = None
        try:
            self._power_on()
            fault = self._attempt(job, resumed=False)
            while fault and (choice := self._ask_after(fault, restarts_policies)):
                if choice == "park":
                    request = "park"
                    break
                fault = None  # dealt with, even if the next attempt is interrupted
                fault = self._attempt(job, resumed=True)
        except Interrupted:
            request = "park" if self.attended else None
        except Halted:
            request = "stay"
        except Exception as error:
            if isinstance(error, Refused) and not self.loop.powered:
                raise
            self.say(f"Fault: {self._shown(fault := as_fault(error))}")
        park = faults.should_park(fault.kind if fault else None, request)
        fault = self._shown(fault) if fault else None
        return self._put_away(fault, park) if self.loop.powered else Shutdown(fault, "untouched")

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
        frame = self.loop.tick(source, look, ignore)
        self._events.update(map(str, frame.events))
        warm = {event.subject for event in frame.events if event.reason == "warm"}
        for joint in warm - self._warned:
            self.say(f"{joint} is getting hot. If it gets hotter, the arm will park.")
        self._warned |= warm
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
            if (reply := self.poll(prompt)) and reply.choice_id != STOP.id:
                return reply

    def follow(self, source: Source, prompt: Prompt, seconds: float = math.inf) -> Reply | None:
        """Let `source` move the arm, unrecorded, until the operator chooses or time is up."""
        until_s = self.loop.clock.now_s() + seconds
        while (left_s := until_s - self.loop.clock.now_s()) > 1e-6:
            self._tick_or_raise(source, prompt, left_s)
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

    def halt(self) -> None:
        """Hold the arm after a Stop, until the operator says to go on."""
        if not self.attended:
            raise Halted
        if self.ask(Prompt("stopped", "Stopped", (GO_ON, PARK))).choice_id == PARK.id:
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

    def _tick_or_raise(
        self,
        source: Source,
        prompt: Prompt,
        left_s: float = math.inf,
        look: bool = False,
        ignore: Collection[FaultKind] = (),
    ) -> Frame:
        ignored = ignore if self.loop.powered else faults.IGNORED_UNPOWERED
        frame = self.tick(source, prompt, left_s, look, ignored)
        if frame.fault:
            raise frame.fault
        return frame

    def _shown(self, fault: Fault) -> Fault:
        return masked(fault) if self.blind else fault

    def _power_on(self) -> None:
        try:
            if not self.dry_run:
                self._events.update(map(str, self.loop.enable()))
        finally:
            self._found, self._found_limp = self.loop.goal, self.loop.found_limp

    def _attempt(self, job: Job, resumed: bool) -> Fault | None:
        try:
            job(resumed)
        except Fault as fault:
            self.say(f"Fault: {self._shown(fault)}")
            return fault
        return None

    def _ask_after(self, fault: Fault, restarts_policies: bool) -> Recovery | None:
        """What the operator wants after a fault, or None if they cannot be asked."""
        recoveries = faults.recoveries(fault.kind, restarts_policies)
        if not (recoveries and self.attended and self.loop.powered):
            return None
        self.cue()
        choices = tuple(choice for choice in (RESUME, PARK) if choice.id in recoveries)
        prompt = Prompt("holding", "Holding after a fault", choices)
        reply = self.ask(prompt, faults.IGNORED_HOLDING)
        return "resume" if reply.choice_id == RESUME.id else "park"

    def _await_new_pictures(self) -> None:
        """Wait for two pictures from each camera. The first may still show the old scene."""
        hold, prompt = Hold(), Prompt("waiting", "Setting the scene")
        cameras = () if self.bench.lockstep else self.loop.cameras.values()
        for _ in range(2):
            since_s = self.loop.clock.now_s()
            while any(camera.latest().taken_s <= since_s for camera in cameras):
                self._tick_or_raise(hold, prompt, look=True)

    def _put_away(self, fault: Fault | None, park: bool) -> Shutdown:
        try:
            obstacle = self._park() if park else "it was not safe to move it unasked"
        except Interrupted:
            obstacle = "the parking was stopped"
        except Exception as error:
            stall = as_fault(error)
            self.say(f"Fault while parking: {stall}")
            fault, obstacle = fault or stall, "it could not be parked"
        if obstacle is None:
            if not (stiff := self.loop.disable()):
                self.say("The arm is at rest, with its torque off.")
                return Shutdown(fault, "released")
            unconfirmed = f"{', '.join(stiff)} did not confirm torque off."
            obstacle = f"{unconfirmed} Switch the power off"
            fault = fault or Fault("silent", unconfirmed, "Switch the power off.")
        self.say(f"The arm is left holding: {obstacle}. {PARK_HINT}")
        return Shutdown(fault, "holding")

    def _park(self) -> str | None:
        """Go to the rest pose. Returns why torque must stay on, if it must."""
        loop, layout = self.loop, self.loop.limits.layout
        if not (self._found_limp or self.bench.knows_rest):
            return "it was found powered, and bench.toml gives no rest pose"
        self._heeded = 1  # a first Ctrl-C asks for what is happening already
        target = np.where(layout.is_angle & ~loop.cut, self.bench.rest_pose(self._found), loop.goal)
        prompt = Prompt("parking", "Parking", lines=("Stopping it leaves the arm holding.",))
        if not self._travel(target, prompt, faults.IGNORED_PARKING):
            raise Interrupted
        if away := layout.named(self._away_from(target)):
            raise Fault("obstructed", f"{', '.join(away)} stopped short of the rest pose.")
        return None

    def _travel(self, target: Pose, prompt: Prompt, ignore: Collection[FaultKind] = ()) -> bool:
        """Go to `target` and let the arm settle there. Returns False if it was stopped."""
        limits = self.loop.limits
        waypoints = route(self.loop.goal, target, limits)
        source = MoveTo([within_calibration(waypoint, limits) for waypoint in waypoints])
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
