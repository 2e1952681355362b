"""The tick: read, watch, ask a source, guard, write. The only way from a goal to a servo."""

from collections import deque
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

import numpy as np

from rig.clock import Clock, Rate
from rig.control.source import Source, SourceInput
from rig.errors import Fault, FaultKind, Refused
from rig.frames import Command, Event, Frame, Reading
from rig.hardware.camera import Camera
from rig.hardware.robot import Robot, read_whole
from rig.joints import Mask, Pose
from rig.safety import watch
from rig.safety.guard import GuardState, events_for, guard, nearest_turn, within_calibration
from rig.safety.limits import Limits
from rig.safety.watch import Grips, Sample


@dataclass(slots=True)
class _Memory:
    """All that the loop carries from one tick to the next."""

    state: Pose
    found_limp: bool
    guard_state: GuardState
    recent: deque[Sample]
    grips: Grips
    heard_s: float  # when every joint last answered
    rate: Rate
    source: Source | None = None


class Loop:
    """Runs ticks on a robot. It writes nothing before `enable` or after `disable`."""

    def __init__(
        self, robot: Robot, cameras: Mapping[str, Camera], limits: Limits, clock: Clock
    ) -> None:
        self.robot, self.cameras, self.limits, self.clock = robot, cameras, limits, clock
        self.powered = False
        self.cut: Mask = np.zeros(len(limits.layout), bool)  # joints that ran away and stay off
        self._memory = self._read_afresh()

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
        """Whether no joint held torque when the robot was last read afresh."""
        return self._memory.found_limp

    def follows(self, source: Source) -> bool:
        """Whether the arm has caught up with `source`."""
        return source is self._memory.source and self._memory.guard_state.phase == "following"

    def refuse_unfit(self) -> None:
        """Refuse an arm that is hot or badly supplied. Parking alone may skip this check."""
        readings = [read_whole(self.robot) for _ in range(watch.HEAT_READINGS)]
        if fault := watch.health_fault(readings, self.limits):
            raise fault.as_refusal()

    def enable(self) -> tuple[Event, ...]:
        """Power the arm where it stands. Returns an event for each joint that is eased in."""
        speed_deg_s = self.limits.profile.approach_speed_deg_s
        try:
            self._memory = self._read_afresh()  # a limp arm may have been moved meanwhile
            self.robot.configure()
            # The servo clamps a goal into its range and would lunge there, so slow it down.
            self.robot.limit_speed(speed_deg_s)
        except Fault as fault:
            raise fault.as_refusal() from None
        outside = np.abs(self.state - within_calibration(self.state, self.limits))
        eased = events_for("range", outside > self.limits.resolution, self.limits)
        self.powered = True
        self.robot.enable(self.goal)
        if eased:  # twice the time, since a gripper's units exceed degrees
            self.clock.sleep_until(self.clock.now_s() + 2 * float(outside.max()) / speed_deg_s)
        self.robot.limit_speed(None)
        self._memory.heard_s = self.clock.now_s()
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
        now_s = self.clock.now_s()
        reading = self.robot.read()
        memory.state = nearest_turn(reading.state, memory.state, self.limits)
        reading = replace(reading, state=memory.state)
        images = {name: camera.latest() for name, camera in self.cameras.items()} if look else {}
        stale = watch.stale_cameras(images, now_s)
        events, faults = self._watch(reading, now_s)
        faults.append(watch.camera_fault(images, now_s))
        fault = next((fault for fault in faults if fault and fault.kind not in ignore), None)

        if source is not memory.source:
            memory.source, memory.guard_state = source, GuardState(self.goal)
        command = Command()
        if not fault and not reading.missing:
            try:
                command = source.want(SourceInput(now_s, self.state, self.goal, images, not stale))
            except Fault as raised:
                fault = raised
        guarded = guard(command, memory.guard_state, self.limits)
        memory.guard_state = guarded.state
        if command.pose is not None and guarded.state.phase != "approaching":
            source.advance()

        sent = self.robot.rounded(self.goal)
        if self.powered:
            self.robot.send(sent, self.cut, memory.grips.squeezing)
        return Frame(
            time_s=now_s,
            reading=reading,
            images=images,
            wanted=sent if command.pose is None else command.pose,
            goal=sent,
            events=events + stale + command.events + guarded.events,
            fault=fault,
            planned=command.planned,
            latency_s=command.latency_s,
        )

    def _read_afresh(self) -> _Memory:
        """Take the arm as it stands now, or refuse it. Writes nothing."""
        limits, layout = self.limits, self.limits.layout
        state = read_whole(self.robot).state
        inside = within_calibration(state, limits)
        far = layout.is_angle & (np.abs(state - inside) > limits.profile.chunk_margin_deg)
        if joints := layout.named(far):
            raise Refused(
                f"{', '.join(joints)} stands far outside its calibrated range.",
                "Move it inside by hand; if it is at no end of its travel, run `rig calibrate`.",
            )
        powered, held = self.robot.held_goals()
        # A powered joint keeps its goal: its present position would sag, and loosen a grip.
        holding = np.abs(held - state) < np.where(layout.is_angle, watch.STALL_DEG, np.inf)
        return _Memory(
            state=state,
            found_limp=not powered.any(),
            guard_state=GuardState(np.where(powered & holding, held, inside)),
            recent=deque(maxlen=watch.window_ticks(limits)),
            grips=Grips.none(limits),
            heard_s=self.clock.now_s(),
            rate=Rate(self.clock, limits.fps),
        )

    def _watch(
        self, reading: Reading, now_s: float
    ) -> tuple[tuple[Event, ...], list[Fault | None]]:
        """Judge a reading. A joint that is obstructed stops pushing, and a runaway is cut."""
        limits, memory = self.limits, self._memory
        if reading.missing:
            events = tuple(Event("no-reading", joint) for joint in reading.missing)
            silent_s = now_s - memory.heard_s
            return events, [watch.silence_fault(reading.missing, silent_s, self.robot.name)]
        memory.heard_s = now_s
        memory.recent.append(Sample(reading, self.goal))
        events = (Event("retry"),) if reading.retried else ()
        events += watch.warm_joints(reading, limits)
        faults = []
        if len(memory.recent) == memory.recent.maxlen:
            faults.append(watch.health_fault([sample.reading for sample in memory.recent], limits))
        if not self.powered:
            return events, faults

        motion = watch.watch_motion(memory.recent, limits, off=self.cut)
        memory.grips = watch.next_grips(memory.grips, motion, memory.recent[-1])
        events += events_for("squeeze", memory.grips.squeezing, limits)
        if fault := watch.motion_fault(motion, limits):
            self.cut |= motion.runaway
            standing = within_calibration(self.state, limits)
            memory.guard_state = GuardState(np.where(motion.obstructed, standing, self.goal))
            memory.recent.clear()
            events += events_for("runaway", motion.runaway, limits)
            events += events_for("obstructed", motion.obstructed, limits)
        return events, [fault, *faults]
