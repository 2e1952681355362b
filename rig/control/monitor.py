"""Keeps the history that the watches in `safety` judge, and puts their findings together."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from rig.errors import Fault
from rig.frames import Event, Reading
from rig.joints import Mask, Pose
from rig.safety import watch
from rig.safety.collision import Cleared
from rig.safety.easing import Easing, next_easing
from rig.safety.grip import Grips, next_grips
from rig.safety.guard import events_for
from rig.safety.limits import Limits
from rig.safety.motion import MotionFlags, Sample, motion_fault, watch_motion
from rig.safety.strain import Strain, next_strain, strain_fault, with_dive
from rig.safety.workspace import Workspace

SUSPECT_S = 1.0  # a joint that strays the same way twice within this time is a runaway
# A step that the guard brakes this near to contact, and that is aimed this much further, is a dive.
DIVE_NEAR_MM, DIVE_DEPTH_MM = 35, 25


@dataclass(frozen=True, slots=True)
class Findings:
    """What one reading shows, and what must be done about it at once."""

    events: tuple[Event, ...]
    faults: tuple[Fault | None, ...]  # the gravest first
    goal: Pose  # the last one, less whatever a joint has given way
    runaway: Mask  # these lose their torque


class Monitor:
    """Watches the joints of one robot from tick to tick."""

    def __init__(self, limits: Limits, state: Pose) -> None:
        self._limits = limits
        self._readings: deque[Reading] = deque(maxlen=watch.window_ticks(limits))
        self._samples: deque[Sample] = deque(maxlen=watch.window_ticks(limits))
        self._grips, self._strain = Grips.none(limits), Strain.none(state)
        self._strayed_s, self._strayed_by = np.full(len(state), -np.inf), np.zeros(len(state))
        self._resets_s: deque[float] = deque(maxlen=watch.RESETS)
        self.easing = Easing.none(limits)

    @property
    def eased_grips(self) -> Mask:
        return self._grips.eased(self._limits)

    def forget_motion(self, state: Pose) -> None:
        """Start afresh, since how the arm came to `state` says nothing about its joints."""
        self._samples.clear()
        self._strain, self.easing = Strain.none(state), Easing.none(self._limits)

    def count_reset(self, joints: Mask, now_s: float) -> Fault | None:
        """Note that these servos have restarted or let go. Those of one moment count once."""
        if self._resets_s and now_s - self._resets_s[-1] < watch.BREAK_S:
            return None
        self._resets_s.append(now_s)
        return watch.reset_fault(self._limits.layout.named(joints), self._resets_s)

    def judge_health(self, reading: Reading) -> Fault | None:
        self._readings.append(reading)
        if len(self._readings) < watch.window_ticks(self._limits):
            return None
        return watch.health_fault(list(self._readings), self._limits)

    def judge_motion(self, now: Sample, now_s: float, off: Mask, by_hand: Pose | None) -> Findings:
        """Judge a powered arm. `by_hand` is what a person on the leader wants, if there is one.

        A joint that they push too hard is then eased, and no fault.
        """
        limits = self._limits
        self._samples.append(now)
        suspect = (now_s - self._strayed_s < SUSPECT_S) & (now.error * self._strayed_by > 0)
        motion = watch_motion(self._samples, limits, off, suspect)
        # One that was pushed as hard as it can resist gives way at once, and is watched closely.
        overpowered, state = motion.forced & now.straining, now.reading.state
        self._strayed_s[overpowered], self._strayed_by[overpowered] = now_s, now.error[overpowered]
        self._grips = next_grips(self._grips, now, limits)
        self._strain = next_strain(self._strain, now, limits)
        faulty = strained = motion.obstructed | self._strain.overworked
        goal = np.where(overpowered, state, now.goal)
        if (strained | motion.runaway).any():
            self._samples.clear()
            self._samples.append(Sample(now.reading, goal))
        begins = strained & ~motion.forced
        self.easing = next_easing(self.easing, begins, state, goal, by_hand, limits)
        goal = np.where(self.easing.holds_back(goal), self.easing.bound, goal)
        if by_hand is not None:
            self._strain, faulty = self._strain.rested(strained), np.zeros_like(strained)
            motion = MotionFlags(faulty, faulty, motion.runaway)
        if overdone := strain_fault(self._strain, limits):
            self._strain = Strain.none(state)
        events = (
            events_for("squeeze", self.eased_grips, limits)
            + events_for("runaway", motion.runaway, limits)
            + events_for("obstructed", faulty, limits)
        )
        return Findings(events, (motion_fault(motion, limits), overdone), goal, motion.runaway)

    def count_dive(self, cleared: Cleared, aim: Pose, workspace: Workspace) -> None:
        """Note a step that the collision guard has passed, on the way to `aim`."""
        layout = self._limits.layout
        targets: list[tuple[Mask, Callable[[Pose], float]]] = [
            (layout.is_angle, workspace.between_mm),
            *((layout.is_angle & arm, partial(workspace.room_mm, arm=arm)) for arm in layout.parts),
        ]
        for target, (joints, room_at) in enumerate(targets):
            room_mm, short = room_at(cleared.goal), cleared.shortened & joints
            diving = np.zeros_like(short)
            if short.any() and room_mm < DIVE_NEAR_MM and room_at(aim) < room_mm - DIVE_DEPTH_MM:
                diving[np.argmax(np.abs(aim - cleared.goal) * short)] = True
            self._strain = with_dive(self._strain, target, room_mm, diving)
