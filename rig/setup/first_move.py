"""`rig doctor --move`: each joint in turn, by a few degrees, slowly and at low torque."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from rig.console.operator import Prompt
from rig.control.source import Source, SourceInput
from rig.errors import Fault
from rig.frames import Command, Drive, Frame
from rig.joints import DEG_PER_TICK, Pose
from rig.rollouts.supervisor import Supervisor
from rig.rollouts.ticker import Halted, Interrupted
from rig.setup.findings import Findings

FPS = 100  # so that a delay is timed to a hundredth of a second
TORQUE_PERCENT = 40
SERVO_SPEED_DEG_S = 30
GOAL_SPEED_DEG_S = 10
MOVE_DEG = 4.0
MOST_LEAD_DEG = 12.0  # by then the servo gives all that it may
ASTRAY_DEG = 1.5
STIRRED_DEG = 0.15  # two encoder ticks
SETTLE_S, ANSWER_S, STRAIN_S = 0.25, 0.5, 0.15
SLOW_MS = 120


@dataclass(frozen=True, slots=True)
class Movement:
    """What one joint did. It has no delay if it did not move far enough to be timed."""

    joint: str
    moved_deg: float
    load_percent: float  # the most that it took
    delay_ms: float | None  # from a new goal to the first motion


class _Pointed(Source):
    """Asks for whatever `pose` is set to."""

    def __init__(self) -> None:
        self.pose: Pose | None = None

    def want(self, now: SourceInput) -> Command:
        return Command(self.pose)


def try_joints(supervisor: Supervisor, findings: Findings) -> list[Movement]:
    """Try each joint of a limp arm, from the gripper down, and leave it limp where it was.

    A joint that has been tried stays powered, so that it lifts the gripper clear for the next.
    """
    trial, movements = _Trial(supervisor), []
    try:
        with findings.trying("move"):
            for movement in trial.run():
                movements.append(movement)
                _judge(movement, findings)
    except (Interrupted, Halted):
        findings.note("move", "stopped before the end", True, "Run it again.")
    finally:
        stiff = supervisor.loop.disable() if supervisor.loop.powered else []
    with findings.trying("move"):
        if stiff:
            raise Fault(
                "silent", f"{', '.join(stiff)} did not confirm torque off.", "Switch the power off."
            )
    return movements


def _judge(movement: Movement, findings: Findings) -> None:
    check = f"move {movement.joint}"
    finding = f"{movement.moved_deg:.1f}° at up to {movement.load_percent:.0f}% load"
    if movement.delay_ms is None:
        remedy = (
            "Clear its way, or fold the arm a little differently. If it is free, check its gears."
        )
        findings.note(check, f"only {finding}", True, remedy)
    else:
        remedy = "Check that it turns freely by hand, and that its power does not sag."
        finding += f", after {movement.delay_ms:.0f} ms"
        findings.note(check, finding, movement.delay_ms > SLOW_MS, remedy)


class _Trial:
    def __init__(self, supervisor: Supervisor) -> None:
        self._supervisor, self._loop = supervisor, supervisor.loop
        self._layout, self._source = self._loop.limits.layout, _Pointed()
        self._per_deg = self._loop.limits.resolution / DEG_PER_TICK  # a gripper has its own units
        self._prompt = Prompt("starting", "Trying each joint")
        self._spans: dict[int, tuple[float, float]] = {}  # where each joint stood or was sent

    def run(self) -> Iterator[Movement]:
        loop, count = self._loop, len(self._layout)
        loop.drive = Drive(np.ones(count, bool), np.full(count, TORQUE_PERCENT), SERVO_SPEED_DEG_S)
        loop.enable()
        found: dict[int, float] = {}
        for joint in reversed(range(count)):
            self._prompt = Prompt("starting", f"Trying {self._layout.names[joint]}")
            loop.drive = replace(loop.drive, off=np.arange(count) < joint)
            self._source.pose = None
            self._tick(joint)  # on which the loop takes it where it stands
            found[joint] = float(loop.goal[joint])
            yield self._try(joint)
        self._prompt = Prompt("parking", "Putting each joint back")
        for joint in range(count):
            for _ in self._glide(joint, found[joint]):
                pass

    def _try(self, joint: int) -> Movement:
        loop, per_deg = self._loop, self._per_deg[joint]
        start, origin, way = loop.state[joint], loop.goal[joint], self._way(joint)
        moved_deg = load_percent = 0.0
        self._settle(joint, origin)
        strained_s = 0.0
        for frame in self._glide(joint, origin + way * MOST_LEAD_DEG * per_deg):
            load_percent = max(load_percent, abs(frame.reading.load_percent[joint]))
            moved_deg = way * (loop.state[joint] - start) / per_deg
            strained_s += loop.limits.period_s * (load_percent >= TORQUE_PERCENT)
            if moved_deg >= MOVE_DEG or strained_s > STRAIN_S:
                break
        out, delay_ms = loop.goal[joint], None
        if moved_deg > MOVE_DEG / 2:
            self._settle(joint, out)
            delay_ms = self._time_step(joint, out - way * MOVE_DEG * per_deg)
            for _ in self._glide(joint, out):
                pass
        else:
            self._settle(joint, origin)
        return Movement(self._layout.names[joint], float(moved_deg), float(load_percent), delay_ms)

    def _way(self, joint: int) -> int:
        """1 or -1: a way in which the joint has room, and for choice one that lifts the gripper."""
        limits, goal = self._loop.limits, self._loop.goal

        def merit(way: int) -> tuple[float, float, float]:
            room = limits.high[joint] - goal[joint] if way > 0 else goal[joint] - limits.low[joint]
            moved = goal.copy()
            moved[joint] += way * MOVE_DEG * self._per_deg[joint]
            at = self._loop.workspace.measure(moved)
            height_mm = at.height_mm[at.joints[:, joint]].min(initial=np.inf)
            opens = self._layout.is_gripper[joint]  # which closes on nothing that it may hold
            return (
                min(room / self._per_deg[joint], 2 * MOVE_DEG),
                way if opens else height_mm.round(),
                room,
            )

        return max((1, -1), key=merit)

    def _time_step(self, joint: int, goal: float) -> float | None:
        """Send a goal in one step, and time the joint's first motion."""
        before = self._loop.state[joint]
        self._aim(joint, goal)
        sent_s = self._tick(joint).time_s
        for _ in range(round(ANSWER_S * self._loop.limits.fps)):
            frame = self._tick(joint)
            if abs(self._loop.state[joint] - before) > STIRRED_DEG * self._per_deg[joint]:
                return 1000 * (frame.time_s - sent_s)
        return None

    def _glide(self, joint: int, goal: float) -> Iterator[Frame]:
        start, step = self._loop.goal[joint], GOAL_SPEED_DEG_S * self._loop.limits.period_s
        ticks = int(abs(goal - start) / self._per_deg[joint] / step) + 1
        for value in np.linspace(start, goal, ticks + 1)[1:]:
            self._aim(joint, value)
            yield self._tick(joint)

    def _settle(self, joint: int, goal: float) -> None:
        self._aim(joint, goal)
        for _ in range(round(SETTLE_S * self._loop.limits.fps)):
            self._tick(joint)

    def _aim(self, joint: int, value: float) -> None:
        self._source.pose = self._loop.goal.copy()
        self._source.pose[joint] = value

    def _tick(self, joint: int) -> Frame:
        """Run a tick, and raise at the first sign that `joint` leaves the span of its goals."""
        frame = self._supervisor.tick(self._source, self._prompt)
        if self._supervisor.poll(self._prompt):
            raise Halted
        if frame.fault:
            raise frame.fault
        position, goal = frame.reading.state[joint], frame.goal[joint]
        low, high = self._spans.get(joint, (position, position))
        self._spans[joint] = low, high = min(low, goal), max(high, goal)
        if max(low - position, position - high) > ASTRAY_DEG * self._per_deg[joint]:
            raise Fault(
                "runaway",
                f"{self._layout.names[joint]} moved the wrong way, or past its goal, so the test "
                "was stopped and all torque is off.",
                "Do not run this arm yet. Switch its power off and on, and try again. If it "
                "repeats, that servo's motor or sensor is reversed: reset or replace it.",
            )
        return frame
