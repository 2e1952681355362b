"""A powered arm and its operator: waiting, travelling, and what follows a fault or a Ctrl-C."""

import math
import traceback
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from rig.bench.connect import Bench
from rig.console.operator import ENTER, SPACE, Operator, Status
from rig.control.source import Hold, MoveTo, Source
from rig.errors import Fault, FaultKind, Refused
from rig.frames import Frame
from rig.joints import ELBOW, LIFT, Mask, Pose
from rig.safety.guard import within_calibration
from rig.safety.route import route

ARRIVED_DEG = 6.0  # more than a loaded joint sags
SETTLE_S = 1.0
SERVO_FAULTS: tuple[FaultKind, ...] = ("silent", "obstructed", "runaway", "heat", "supply")
BLIND_FAULTS: tuple[FaultKind, ...] = ("silent", "obstructed")  # moving after these is worse
FINAL_FAULTS: tuple[FaultKind, ...] = ("runaway", "policy-lost", "recorder", "internal")
PARK_HINT = "`rig park` takes it to its rest pose; `rig park --release` lets go where it stands."


class Interrupted(Exception):
    """Ctrl-C, SIGTERM or a closed terminal: park."""


class Halted(Exception):
    """Space, with nobody to ask what comes next: stay."""


@dataclass(frozen=True, slots=True)
class Shutdown:
    fault: Fault | None
    arm: Literal["released", "holding", "untouched"]


def as_fault(error: Exception) -> Fault:
    if isinstance(error, Fault):
        return error
    return Fault("internal", "This is a bug in rig.\n" + "".join(traceback.format_exception(error)))


class Supervisor:
    def __init__(self, bench: Bench, operator: Operator, dry_run: bool = False) -> None:
        self.bench, self.loop, self.operator = bench, bench.loop, operator
        self.dry_run = dry_run
        self.events: Counter[str] = Counter()  # since `take_events`
        self.resumed = False  # after a fault, where the arm stands
        self._found, self._found_limp = self.loop.goal, self.loop.found_limp
        self._heeded = 0  # interrupts
        self._warned: set[str] = set()

    def drive(self, job: Callable[[], None]) -> Shutdown:
        """Power the arm, run `job`, and put the arm away whatever happens.

        When the operator resumes after a fault, `job` is called again.
        """
        loop, fault, moves = self.loop, None, True
        self.operator.begin(loop.limits)
        try:
            try:
                if not self.dry_run:
                    self.events.update(map(str, loop.enable()))
            finally:
                self._found, self._found_limp = loop.goal, loop.found_limp
            while fault := self._attempt(job):
                moves = fault.kind not in BLIND_FAULTS
                if (choice := self._after(fault)) != "resume":
                    moves |= choice == "park"
                    break
                fault, moves, self.resumed = None, True, True
        except Interrupted:
            moves |= self.operator.attended
        except Halted:
            moves = False
        except Exception as error:
            if isinstance(error, Refused) and not loop.powered:
                raise
            fault = as_fault(error)
            moves = fault.kind not in BLIND_FAULTS
            self.operator.say(f"Fault: {fault}")
        if not loop.powered:
            return Shutdown(fault, "untouched")
        return self._put_away(fault, moves)

    def tick(
        self,
        source: Source,
        status: Status,
        look: bool = False,
        ignore: Collection[FaultKind] = (),
    ) -> Frame:
        if self.operator.interrupts > self._heeded:
            self._heeded += 1
            raise Interrupted
        if self.operator.watching and not look:
            look, ignore = True, (*ignore, "camera")
        frame = self.loop.tick(source, look, ignore)
        self.events.update(map(str, frame.events))
        for joint in {event.subject for event in frame.events if event.reason == "warm"}:
            if joint not in self._warned:
                self._warned.add(joint)
                self.operator.say(f"{joint} is getting hot. If it gets hotter, the arm will park.")
        self.operator.show(frame, status)
        return frame

    def take_events(self) -> dict[str, int]:
        events, self.events = self.events, Counter()
        return dict(events)

    def ask(
        self,
        status: Status,
        keys: Collection[str] | None,
        source: Source | None = None,
        seconds: float = math.inf,
        ignore: Collection[FaultKind] = (),
    ) -> str | None:
        """Tick until one of `keys`, or with None any key, is pressed. None when time is up."""
        source, until_s = source or Hold(), self.loop.clock.now_s() + seconds
        if not self.loop.powered:
            ignore = SERVO_FAULTS
        while (left_s := until_s - self.loop.clock.now_s()) > 1e-6:
            shown = replace(status, left_s=left_s if left_s < math.inf else None)
            if fault := self.tick(source, shown, ignore=ignore).fault:
                raise fault
            while key := self.operator.key():
                if keys is None or (key := key.lower()) in keys:
                    return key
                if key == SPACE and not isinstance(source, Hold):
                    self.halt()
        return None

    def halt(self) -> None:
        """Space was pressed: hold until told to go on."""
        if not self.operator.attended:
            raise Halted
        if self.ask(Status("Stopped", "Enter: go on   p: park"), (ENTER, "p")) == "p":
            raise Interrupted

    def set_scene(self, seed: int, pose: Pose | None = None) -> None:
        """Bring the arm to `pose` or its start pose and, in the simulation, lay the scene out."""
        resumed, self.resumed = self.resumed, False
        if pose is None:
            pose = self.bench.start_pose(self._found)
        else:
            pose = np.clip(pose, self.loop.limits.low, self.loop.limits.high)
        pose = within_calibration(pose, self.loop.limits)
        if self.dry_run:
            return
        if self.bench.task:
            self.bench.task.reset(seed, pose)
            self.loop.enable()
            if not self.bench.lockstep:
                self._await_new_pictures()
        elif not resumed:
            while not self._travel(pose, Status("To the start pose", "Space: stop"), ()):
                self.halt()

    def knows_rest(self) -> bool:
        """Whether bench.toml's rest pose places the joints that carry the arm's weight."""
        carrying, rest = self.loop.limits.layout.mask(LIFT, ELBOW), self.bench.rest
        return rest is not None and not np.isnan(rest[carrying]).any()

    def _await_new_pictures(self) -> None:
        """Two from each camera, since the first may have been begun in the old scene."""
        for _ in range(2):
            since_s = self.loop.clock.now_s()
            while any(camera.latest().taken_s <= since_s for camera in self.loop.cameras.values()):
                if fault := self.tick(Hold(), Status("Setting the scene"), look=True).fault:
                    raise fault

    def _attempt(self, job: Callable[[], None]) -> Fault | None:
        try:
            job()
        except Fault as fault:
            self.operator.say(f"Fault: {fault}")
            return fault
        return None

    def _after(self, fault: Fault) -> Literal["resume", "park"] | None:
        """The operator's choice, if they are given one."""
        if fault.kind == "heat" or not self.operator.attended or not self.loop.powered:
            return None
        keys = ("p",) if fault.kind in FINAL_FAULTS else ("r", "p")
        prompt = "r: resume   p: park" if "r" in keys else "p: park"
        self.operator.cue()
        ignore = set(SERVO_FAULTS) - {"heat"}
        key = self.ask(Status("Holding after a fault", prompt), keys, ignore=ignore)
        return "resume" if key == "r" else "park"

    def _put_away(self, fault: Fault | None, moves: bool) -> Shutdown:
        try:
            obstacle = self._park() if moves else "it was not safe to move it unasked"
        except Interrupted:
            obstacle = "the parking was stopped"
        except Exception as error:
            stall = as_fault(error)
            self.operator.say(f"Fault while parking: {stall}")
            fault, obstacle = fault or stall, "it could not be parked"
        if obstacle is None:
            if not (stiff := self.loop.disable()):
                self.operator.say("The arm is at rest, with its torque off.")
                return Shutdown(fault, "released")
            obstacle = f"{', '.join(stiff)} did not confirm torque off. Switch the power off"
            fault = fault or Fault("silent", f"{obstacle}.")
        self.operator.say(f"The arm is left holding: {obstacle}. {PARK_HINT}")
        return Shutdown(fault, "holding")

    def _park(self) -> str | None:
        """Returns why torque must stay on, if it must."""
        loop, limits = self.loop, self.loop.limits
        if not (self._found_limp or self.knows_rest()):
            return "it was found powered, and bench.toml gives no rest pose"
        self._heeded = 1  # a first Ctrl-C asks for what is happening already
        target = np.where(
            limits.layout.is_angle & ~loop.cut, self.bench.rest_pose(self._found), loop.goal
        )
        status = Status("Parking", "Space or a second Ctrl-C: stop, and leave it holding")
        if not self._travel(target, status, ("heat", "supply")):
            raise Interrupted
        if away := limits.layout.named(self._away_from(target)):
            raise Fault("obstructed", f"{', '.join(away)} stopped short of the rest pose.")
        return None

    def _travel(self, target: Pose, status: Status, ignore: Collection[FaultKind]) -> bool:
        """Go to `target` and let the arm settle there. False if Space stopped it."""
        limits = self.loop.limits
        waypoints = route(self.loop.goal, target, limits)
        source = MoveTo([within_calibration(waypoint, limits) for waypoint in waypoints])
        settling, before = round(SETTLE_S * limits.fps), self.loop.state
        while True:
            frame = self.tick(source, status, ignore=ignore)
            if frame.fault:
                raise frame.fault
            if SPACE in iter(self.operator.key, None):
                return False
            if source.finished and not frame.reading.missing:
                still = np.abs(self.loop.state - before).max() < 0.2
                if (still and not self._away_from(target).any()) or (settling := settling - 1) < 0:
                    return True
            before = self.loop.state

    def _away_from(self, target: Pose) -> Mask:
        limits = self.loop.limits
        driven = limits.layout.is_angle & ~self.loop.cut
        return driven & (np.abs(self.loop.state - target) > ARRIVED_DEG)
