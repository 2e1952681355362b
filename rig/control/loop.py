"""The tick: read, watch, ask a source, guard, write. The only way from a goal to a servo."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from rig.clock import Clock, Rate
from rig.control.monitor import Monitor
from rig.control.source import Source, SourceInput
from rig.errors import Fault, FaultKind, Refused
from rig.frames import Command, Drive, Event, Frame, Reading
from rig.hardware.camera import Camera
from rig.hardware.robot import Robot, read_whole
from rig.joints import Mask, Pose
from rig.safety import watch
from rig.safety.collision import keep_clear
from rig.safety.grip import EASED_PERCENT
from rig.safety.guard import GuardState, events_for, guard, nearest_turn, within_calibration
from rig.safety.limits import Limits
from rig.safety.motion import Sample, where_it_stands
from rig.safety.workspace import Workspace

type _Seen = tuple[tuple[Event, ...], tuple[Fault | None, ...]]


@dataclass(slots=True)
class _Memory:
    """All that the loop carries from one tick to the next."""

    state: Pose
    found_limp: bool
    guard_state: GuardState
    monitor: Monitor
    rate: Rate
    read_s: float  # when the robot was last asked
    heard_s: float  # when every joint last answered
    driven: Mask  # the joints that were last sent a goal
    restarted: Mask  # those that have restarted, and are yet to be taken where they stand
    easing_in_until_s: float = 0.0  # a joint outside its range is on its way in
    source: Source | None = None
    approaching: bool = False  # the arm is on its way to the source's goal


class Loop:
    """Runs ticks on a robot. It writes nothing before `enable` or after `disable`."""

    def __init__(
        self,
        robot: Robot,
        cameras: Mapping[str, Camera],
        limits: Limits,
        workspace: Workspace,
        clock: Clock,
    ) -> None:
        self.robot, self.cameras, self.limits, self.clock = robot, cameras, limits, clock
        self.workspace = workspace
        self.drive = Drive.full(len(limits.layout))  # a job may make it weaker
        self.powered = False
        self.cut: Mask = np.zeros(len(limits.layout), bool)  # joints that ran away and stay off
        self._memory = self._remember(self._read_in_range())

    @property
    def state(self) -> Pose:
        """The joints' latest positions."""
        return self._memory.state

    @property
    def goal(self) -> Pose:
        """The latest goal that passed the guards."""
        return self._memory.guard_state.goal

    @property
    def found_limp(self) -> bool:
        """Whether no joint held torque when the robot was last taken as it stood."""
        return self._memory.found_limp

    def follows(self, source: Source) -> bool:
        """Whether the arm has caught up with `source`, as far as the guards let it."""
        memory = self._memory
        started = source is memory.source and memory.guard_state.wanted is not None
        return started and not memory.approaching

    def refuse_unfit(self) -> None:
        """Refuse an arm that is hot or badly supplied. Parking alone may skip this check."""
        readings = [read_whole(self.robot) for _ in range(watch.HEAT_READINGS)]
        if fault := watch.health_fault(readings, self.limits):
            raise fault.as_refusal()

    def enable(self) -> tuple[Event, ...]:
        """Power the arm where it stands. Returns an event for each joint that is eased in."""
        try:
            self._read_in_range()  # to refuse before anything is written
            self.robot.configure()
        except Fault as fault:
            raise fault.as_refusal() from None
        self._memory = self._remember(self._read_in_range())  # a limp arm may have been moved
        eased = self._ease_in()
        self.powered = True
        self._send()
        return eased

    def disable(self) -> list[str]:
        """Turn torque off. Returns the joints that did not confirm it."""
        self.powered = False
        return self.robot.disable()

    def tick(self, source: Source, look: bool = False, ignore: Collection[FaultKind] = ()) -> Frame:
        """Wait for the next tick and run it. With `look`, it takes the cameras' pictures too.

        On a fault that is not ignored, the goal holds and the frame carries the fault.
        """
        memory = self._memory
        memory.rate.wait()
        paused_s = self.clock.now_s() - memory.read_s - self.limits.period_s
        if source is not memory.source:
            memory.source = source
            memory.guard_state = memory.guard_state.for_new_source(source.by_hand)
        reading = self._read(source)
        now_s, answered_s = memory.read_s, self.clock.now_s()
        images = {name: camera.latest() for name, camera in self.cameras.items()} if look else {}
        stale = watch.stale_cameras(images, now_s)
        events, faults = self._watch(reading, source)
        pause = watch.pause_fault(paused_s) if self.powered else None
        faults = (pause, *faults, watch.camera_fault(images, now_s))
        fault = next((fault for fault in faults if fault and fault.kind not in ignore), None)

        command = Command()
        if not fault and not reading.missing and now_s >= memory.easing_in_until_s:
            try:
                now = SourceInput(
                    now_s, self.state, self.goal, images, not stale, reading.load_percent
                )
                command = source.want(now)
            except Fault as raised:
                fault = raised
        last, guard_events = memory.guard_state, self._guard(command)
        # A goal turns torque on. Sent to an arm that has not just been seen, it can be a lunge.
        too_late_s = min(answered_s + watch.LATE_S, now_s + watch.BREAK_S)
        if reading.missing or self.clock.now_s() > too_late_s:
            memory.guard_state, command, guard_events = last.paused(), Command(), ()
        elif self.powered:
            self._send()
        if command.pose is not None and not memory.approaching:
            source.advance()

        sent = self.robot.rounded(self.goal)
        return Frame(
            time_s=now_s,
            reading=reading,
            images=images,
            wanted=sent if command.pose is None else command.pose,
            goal=sent,
            events=events + stale + command.events + guard_events,
            fault=fault,
            planned=command.planned,
            latency_s=command.latency_s,
        )

    def _read_in_range(self) -> Reading:
        """Read every joint, and refuse one that stands far outside its range."""
        limits, reading = self.limits, read_whole(self.robot)
        outside = np.abs(reading.state - within_calibration(reading.state, limits))
        if far := limits.layout.named(
            limits.layout.is_angle & (outside > limits.profile.chunk_margin_deg)
        ):
            raise Refused(
                f"{', '.join(far)} stands far outside its calibrated range.",
                "Move it inside by hand; if it is at no end of its travel, run `rig calibrate`.",
            )
        return reading

    def _remember(self, reading: Reading) -> _Memory:
        """The memory of an arm that is taken as it stands."""
        now_s, none = self.clock.now_s(), np.zeros_like(reading.powered)
        return _Memory(
            state=reading.state,
            found_limp=not reading.powered.any(),
            guard_state=GuardState(where_it_stands(reading, self.limits)),
            monitor=Monitor(self.limits, reading.state),
            rate=Rate(self.clock, self.limits.fps),
            read_s=now_s,
            heard_s=now_s,
            driven=none,
            restarted=none,
        )

    def _read(self, source: Source) -> Reading:
        """Read the robot. A servo that has restarted gets its settings, and is read again."""
        memory = self._memory
        memory.read_s = self.clock.now_s()
        source.prepare()
        reading = self.robot.read()
        if self.powered and not reading.missing and reading.restarted.any():
            memory.restarted = memory.restarted | reading.restarted
            with suppress(Fault):
                self.robot.restore(reading.restarted)
            memory.read_s, reading = self.clock.now_s(), self.robot.read()
            unready = self.limits.layout.named(reading.restarted)
            reading = replace(reading, missing=reading.missing or unready)
        # A restart zeroes a servo's count of turns, so its reading is then the whole truth.
        unwrapped = nearest_turn(reading.state, memory.state, self.limits)
        memory.state = np.where(memory.restarted, reading.state, unwrapped)
        return replace(reading, state=memory.state, restarted=memory.restarted)

    def _watch(self, reading: Reading, source: Source) -> _Seen:
        """Judge a reading. A joint that is obstructed stops pushing, and a runaway is cut."""
        limits, memory, robot = self.limits, self._memory, self.robot
        unseen_s = memory.read_s - memory.heard_s
        if reading.missing:
            events = tuple(Event("no-reading", joint) for joint in reading.missing)
            silence = watch.silence_fault(
                reading.missing, unseen_s, robot.name, robot.likely_trouble
            )
            return events, (silence,)
        memory.heard_s = memory.read_s
        events = (Event("retry"),) if reading.retried else ()
        events += watch.warm_joints(reading, limits)
        unhealthy = memory.monitor.judge_health(reading)
        if not self.powered:
            return events, (unhealthy,)

        off = self.cut | self.drive.off
        limp = reading.restarted | (~reading.powered & ~off)
        if limp.any() or unseen_s > limits.period_s + watch.BREAK_S:
            break_events, faults = self._take_afresh(reading, limp, source)
            return events + break_events, (*faults, unhealthy)
        by_hand = memory.guard_state.wanted if source.by_hand else None
        found = memory.monitor.judge_motion(Sample(reading, self.goal), memory.read_s, off, by_hand)
        self.cut = self.cut | found.runaway
        if (found.goal != self.goal).any():
            goal = within_calibration(found.goal, limits)
            memory.guard_state = replace(memory.guard_state, goal=goal)
        return events + found.events, (*found.faults, unhealthy)

    def _take_afresh(self, reading: Reading, limp: Mask, source: Source) -> _Seen:
        """Take the arm where it stands after a break, so that it approaches any goal slowly."""
        memory, limits = self._memory, self.limits
        goal = where_it_stands(reading, limits)
        wanted = None if (limp & limits.wraps).any() else memory.guard_state.wanted
        memory.guard_state = GuardState(goal, wanted, "approaching")
        memory.monitor.forget_motion(reading.state)
        reset = reading.restarted | (limp & memory.driven)
        memory.restarted = np.zeros_like(limp)
        events = self._ease_in() + events_for("reset", reset, limits)
        if not reset.any():
            return events + (() if limp.any() else (Event("break"),)), ()
        source.restart()
        return events, (memory.monitor.count_reset(reset, memory.read_s),)

    def _ease_in(self) -> tuple[Event, ...]:
        """Slow the servos while a joint is outside its range, since it would lunge to the edge."""
        outside = np.abs(self.state - within_calibration(self.state, self.limits))
        if events := events_for("range", outside > self.limits.resolution, self.limits):
            # Twice the time, since a gripper's units exceed degrees.
            needed_s = 2 * float(outside.max()) / self.limits.profile.approach_speed_deg_s
            self._memory.easing_in_until_s = self._memory.read_s + needed_s
        return events

    def _guard(self, command: Command) -> tuple[Event, ...]:
        """Move the goal as far towards a command's as every guard allows."""
        memory, limits, last = self._memory, self.limits, self.goal
        guarded = guard(command, memory.guard_state, limits, memory.monitor.easing)
        memory.guard_state = state = guarded.state
        if command.pose is None:
            return guarded.events
        cleared = keep_clear(last, state.goal, guarded.aim, self.workspace, limits)
        memory.guard_state = replace(state, goal=cleared.goal)
        if guarded.aim is not None:
            memory.monitor.count_dive(cleared, guarded.aim, self.workspace)
        # A source must not wait for a goal that the arm will never be let reach.
        stuck = cleared.events and (cleared.goal == last)[limits.layout.is_angle].all()
        memory.approaching = state.phase == "approaching" and not stuck
        return guarded.events + cleared.events

    def _send(self) -> None:
        memory, drive = self._memory, self.drive
        speed_deg_s = drive.speed_deg_s
        if memory.read_s < memory.easing_in_until_s:
            speed_deg_s = speed_deg_s or self.limits.profile.approach_speed_deg_s
        torque = np.where(memory.monitor.eased_grips, EASED_PERCENT, drive.torque_percent)
        memory.driven = ~(drive.off | self.cut)
        self.robot.send(self.goal, Drive(~memory.driven, torque, speed_deg_s))
