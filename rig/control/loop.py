"""The tick: read, watch, ask a source, guard, write. The only way from a goal to a servo."""

from collections import deque
from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np

from rig.clock import Clock, Rate
from rig.control.source import Command, Source, SourceInput
from rig.errors import Fault, FaultKind, Refused
from rig.frames import Event, Frame, Reading
from rig.hardware.camera import Camera
from rig.hardware.follower import Follower
from rig.joints import GRIPPER, Pose, named
from rig.safety import guard, watch
from rig.safety.guard import GuardState
from rig.safety.limits import Limits
from rig.safety.watch import Sample


class Loop:
    """Until `enable` and after `disable`, a tick reads and guards but writes nothing."""

    def __init__(
        self, arm: Follower, cameras: Mapping[str, Camera], limits: Limits, clock: Clock
    ) -> None:
        self.arm, self.cameras, self.limits, self.clock = arm, cameras, limits, clock
        self.powered = False
        self.cut: set[str] = set()  # joints that ran away and stay off
        self.sync_state()

    @property
    def goal(self) -> Pose:
        return self._guard_state.goal

    def follows(self, source: Source) -> bool:
        """Whether the arm has caught up with `source`."""
        return source is self._source and self._guard_state.phase == "following"

    def sync_state(self) -> None:
        """Take the arm as it stands now, or refuse it. Writes nothing."""
        limits = self.limits
        self.state = self.arm.read_whole().state
        inside = guard.within_calibration(self.state, limits)
        far = limits.is_arm & (np.abs(self.state - inside) > limits.profile.chunk_margin_deg)
        if joints := named(limits.joints, far):
            raise Refused(
                f"{', '.join(joints)} stands far outside its calibrated range.",
                "Move it inside by hand; if it is at no end of its travel, run `rig calibrate`.",
            )
        powered, held = self.arm.powered_goals()
        self.found_limp = not powered.any()
        # A powered joint keeps its goal: its present position would sag, and loosen a grip.
        holding = np.abs(held - self.state) < np.where(limits.is_arm, watch.STALL_DEG, np.inf)
        self._guard_state = GuardState(np.where(powered & holding, held, inside))
        self._source: Source | None = None
        self._recent: deque[Sample] = deque(maxlen=watch.window_ticks(limits))
        self._heard_s = self.clock.now_s()
        self._grip: watch.Grip | None = None
        self._grip_was_eased = False
        self._rate = Rate(self.clock, limits.fps)

    def refuse_unfit(self) -> None:
        """An arm that is hot or badly supplied may be parked, and do nothing else."""
        readings = [self.arm.read_whole() for _ in range(watch.HEAT_READINGS)]
        if fault := watch.health_fault(readings, self.limits):
            raise fault.as_refusal()

    def enable(self) -> tuple[Event, ...]:
        """Power the arm where it stands. Returns an event for each joint that is eased in."""
        try:
            self.sync_state()  # a limp arm may have been moved while the policy loaded
            self.arm.configure()
            # The servo clamps a goal into its range and would lunge there, so slow it down.
            speed_deg_s = self.limits.profile.approach_speed_deg_s
            self.arm.cap_speed(speed_deg_s)
        except Fault as fault:
            raise fault.as_refusal() from None
        outside = self.state - guard.within_calibration(self.state, self.limits)
        eased = guard.events("range", np.abs(outside) > self.limits.resolution, self.limits)
        easing_s = float(np.abs(outside).max()) * 2 / speed_deg_s  # gripper units exceed degrees
        self.powered = True
        self.arm.power(self.goal)
        self.clock.sleep_until(self.clock.now_s() + easing_s * bool(eased))
        self.arm.cap_speed(None)
        self._heard_s = self.clock.now_s()
        return eased

    def disable(self) -> list[str]:
        """Torque off. Returns the joints that did not confirm it."""
        self.powered = False
        return self.arm.release()

    def tick(self, source: Source, look: bool = False, ignore: Collection[FaultKind] = ()) -> Frame:
        """Wait for the next tick and run it. On a fault that is not ignored, the goal holds."""
        self._rate.wait()
        now_s = self.clock.now_s()
        reading = self.arm.read()
        self.state = guard.nearest_turn(reading.state, self.state, self.limits)
        reading = replace(reading, state=self.state)
        images = {name: camera.latest() for name, camera in self.cameras.items()} if look else {}
        stale = watch.stale_cameras(images, now_s)
        events, faults = self._watch(reading, now_s)
        faults.append(watch.camera_fault(images, now_s))
        fault = next((fault for fault in faults if fault and fault.kind not in ignore), None)

        if source is not self._source:
            self._source, self._guard_state = source, GuardState(self.goal)
        command = Command()
        if not fault and not reading.missing:
            try:
                command = source.want(
                    SourceInput(now_s, self.state, self.goal, images, fresh=not stale)
                )
            except Fault as raised:
                fault = raised
        events += stale + command.events + self._steer(command, source)
        if self.powered:
            self.arm.send(self.goal, self.cut)
            if self._grip_was_eased:  # every tick, since nothing acknowledges it
                self.arm.ease_grip(self._grip is not None)
        calibration = self.arm.calibration
        sent = calibration.to_pose(calibration.to_ticks(self.goal))  # to the last bit
        wanted = sent if command.pose is None else command.pose
        return Frame(now_s, reading, images, wanted, sent, events, fault)

    def _steer(self, command: Command, source: Source) -> tuple[Event, ...]:
        if command.pose is None:
            self._guard_state = self._guard_state.paused()
            return ()
        steer = guard.travel if command.is_waypoint else guard.follow
        guarded = steer(command.pose, self._guard_state, self.limits)
        self._guard_state = guarded.state
        if guarded.state.phase != "approaching":
            source.advance()
        return guarded.events

    def _watch(
        self, reading: Reading, now_s: float
    ) -> tuple[tuple[Event, ...], list[Fault | None]]:
        limits = self.limits
        if reading.missing:
            events = tuple(Event("no-reading", joint) for joint in reading.missing)
            return events, [watch.silence_fault(reading.missing, now_s - self._heard_s, "follower")]
        self._heard_s = now_s
        self._recent.append(Sample(reading, self.goal))
        events = (Event("retry"),) * reading.retried + watch.warm_joints(reading, limits)
        faults = []
        if len(self._recent) == self._recent.maxlen:
            faults.append(watch.health_fault([sample.reading for sample in self._recent], limits))
        if not self.powered:
            return events, faults

        motion = watch.watch_motion(self._recent, limits, off=np.isin(limits.joints, [*self.cut]))
        self._grip = watch.next_grip(self._grip, motion, self._recent[-1], limits)
        if self._grip is not None:
            self._grip_was_eased = True
            events += (Event("squeeze", GRIPPER),)
        if fault := watch.motion_fault(motion, limits):
            self.cut.update(named(limits.joints, motion.runaway))
            standing = guard.within_calibration(self.state, limits)
            self._guard_state = GuardState(np.where(motion.obstructed, standing, self.goal))
            self._recent.clear()
            events += guard.events("runaway", motion.runaway, limits)
            events += guard.events("obstructed", motion.obstructed, limits)
        return events, [fault, *faults]
