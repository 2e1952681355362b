"""The real driver, loop and supervisor on a virtual bus, under a clock that takes no time."""

from collections import defaultdict
from concurrent.futures import Executor, Future
from dataclasses import dataclass, replace
from functools import cache
from itertools import batched
from operator import itemgetter
from pathlib import Path

import numpy as np

from rig.bench.config import BenchConfig, label
from rig.bench.connect import Bench
from rig.bench.settings import FollowerEntry, OneArm
from rig.bench.view_watch import Sight, ViewWatch
from rig.calibration.file import Calibration
from rig.calibration.health import load_calibration
from rig.clock import SteppedClock
from rig.console.operator import STOP, Cue, Message, Operator, Phase, Reply
from rig.console.signals import Interrupts
from rig.control.loop import Loop
from rig.control.source import Source
from rig.files import SHIPPED
from rig.frames import Command, StampedImage
from rig.hardware import registers as reg
from rig.hardware.arm import Arm
from rig.hardware.bus import Bus
from rig.hardware.follower import Follower, Gains
from rig.hardware.pair import FollowerPair
from rig.joints import SO_ARM, TWO_ARMS
from rig.kinematics.clearance import Geometry
from rig.kinematics.model import MODELS
from rig.kinematics.separation import Placement, Separation
from rig.policies.adapter import RobotSpec
from rig.rollouts.supervisor import Supervisor
from rig.safety.limits import make_limits
from rig.safety.profile import load_profile
from rig.safety.workspace import Table, Workspace
from rig.sim import poses
from rig.sim.bus import SYNC_READ, SYNC_WRITE, WRITE, VirtualBus, calibrated_servos
from rig.sim.world import World
from rig.sim.world_file import load_world
from tests.support.data import CALIBRATION, REST

PAN, LIFT, ELBOW, WRIST, ROLL, GRIPPER = range(6)
DEFAULT = load_profile("default", Path("/nowhere"))


def limits_of(profile=DEFAULT, fps=30, calibration=CALIBRATION):
    return make_limits(calibration, profile, fps, Gains().p)


LIMITS = limits_of()
ROBOT_SPEC = RobotSpec(LIMITS.layout, CALIBRATION.high - CALIBRATION.low, {"front": (32, 24)}, 30)
UNMEASURED = Table.at(None)
SIM_CALIBRATION = load_calibration(SHIPPED / "calibration/sim.json")
SIM_REST = np.array(list(poses.REST.values()))


@cache
def geometry(model, layout=SO_ARM):
    return Geometry(layout, model)


@cache
def separation(model, left, right):
    return Separation(TWO_ARMS, {"left": Placement(left, model), "right": Placement(right, model)})


class ScriptedClock(SteppedClock):
    """Does things at set times, and keeps a bus's shafts moving through long sleeps."""

    def __init__(self):
        super().__init__()
        self.on_step, self.step_s, self._due = lambda: None, 0.1, []

    def after(self, seconds, action):
        self._due = sorted([*self._due, (self.now_s() + seconds, action)], key=itemgetter(0))

    def sleep_until(self, deadline_s):
        while self.now_s() < deadline_s:
            due_s = self._due[0][0] if self._due else np.inf
            super().sleep_until(min(deadline_s, due_s, self.now_s() + self.step_s))
            self.on_step()
            while self._due and self._due[0][0] <= self.now_s():
                self._due.pop(0)[1]()


@dataclass
class Write:
    """One packet that writes, and the arm as it was just before."""

    time_s: float
    data: dict  # by servo id
    address: int
    pose: np.ndarray
    powered: list
    targets: np.ndarray

    def values(self, register):
        """What it writes to `register`, by servo id."""
        return {
            servo: register.decode(data, self.address)
            for servo, data in self.data.items()
            if 0 <= register.address - self.address < len(data)
        }


class Wiretap:
    """What reaches the servos, decoded from the bytes."""

    def __init__(self, bus, clock, calibration=CALIBRATION):
        self.bus, self._clock, self._calibration = bus, clock, calibration
        self.times_s, self.ticks, self.reads_s, self.releases, self.writes = [], [], [], [], []
        self._goals = {}
        bus.tap = self._hear

    def _hear(self, to, instruction, params):
        if instruction == SYNC_READ:
            self.reads_s.append(self._clock.now_s())
        elif instruction == WRITE:
            self._written(params[0], {to: params[1:]})
            if params == bytes([reg.TORQUE_ENABLE.address, 0]):
                self.releases.append(self.pose())
        elif instruction == SYNC_WRITE:
            rows = batched(params[2:], params[1] + 1)
            write = self._written(params[0], {row[0]: bytes(row[1:]) for row in rows})
            self._goals |= (goals := write.values(reg.GOAL_POSITION))
            if goals and len(self._goals) == len(self._calibration.ids):
                self.ticks.append([self._goals[servo] for servo in self._calibration.ids.values()])
                self.times_s.append(self._clock.now_s())

    def _written(self, address, data):
        targets = self._calibration.to_pose(
            [s.target_ticks - s.zero_ticks for s in self.bus.servos]
        )
        self.writes.append(
            Write(self._clock.now_s(), data, address, self.pose(), self.powered(), targets)
        )
        return self.writes[-1]

    @property
    def goals(self):
        return np.array([self._calibration.to_pose(row) for row in self.ticks]).reshape(-1, 6)

    def steps(self):
        return np.abs(np.diff(self.goals[:, :5], axis=0))

    def pose(self):
        return self._calibration.to_pose([servo.position_ticks for servo in self.bus.servos])

    def powered(self):
        return [servo[reg.TORQUE_ENABLE] == 1 for servo in self.bus.servos]


class ClockedCamera:
    """Delivers on the injected clock, unless it is told to stall or freeze."""

    def __init__(self, clock, colour=(200, 30, 30)):
        self._clock = clock
        self._shot = StampedImage(np.full((24, 32, 3), colour, np.uint8), 0.0, 0.0)
        self.stalled_until_s, self.frozen = -1.0, False
        self.on_look = lambda: None

    def show(self, colour):
        """Show one colour, or a picture."""
        size = np.shape(colour) if np.ndim(colour) == 3 else (24, 32, 3)
        self._shot = replace(self._shot, pixels=np.full(size, colour, np.uint8))

    def unplug(self, seconds, then_shows=None):
        def plug():
            self._shot = replace(self._shot, reopenings=self._shot.reopenings + 1)
            if then_shows is not None:
                self.show(then_shows)

        self.stalled_until_s = self._clock.now_s() + seconds
        self._clock.after(seconds, plug)

    def latest(self):
        self.on_look()
        now_s, shot = self._clock.now_s(), self._shot
        if now_s >= self.stalled_until_s:
            changed_s = shot.changed_s if self.frozen else now_s
            self._shot = replace(shot, taken_s=now_s, changed_s=changed_s)
        return self._shot


class AtOnce(Executor):
    """Does background work in no time, so that a stepped run repeats exactly."""

    def submit(self, work, *arguments):
        future = Future()
        try:
            future.set_result(work(*arguments))
        except Exception as error:
            future.set_exception(error)
        return future


class Person(Operator):
    """Answers prompts from a script, and does things at given ticks.

    `answers` lists, for each phase, the ids to choose in turn, or pairs of an id and a text.
    """

    def __init__(self, answers=None):
        self.attended = answers is not None
        self._answers = {phase: list(ids) for phase, ids in (answers or {}).items()}
        assert self._answers.keys() <= set(Phase.__value__.__args__)
        self.at = defaultdict(list)
        self.thinking_s = 0.0  # before each answer
        self.chose_s, self._asked_s = [], 0.0
        self.on_cue = lambda: None
        self.screens, self.notifications, self.replies = [], [], []

    def show(self, screen):
        if not self.screens or self.screens[-1].prompt.id != screen.prompt.id:
            self._asked_s = screen.time_s
        self.screens.append(screen)
        assert len(self.screens) < 20_000, f"stuck at {screen.prompt}"
        for action in self.at[len(self.screens)]:
            action()
        ready = not self.replies and screen.time_s >= self._asked_s + self.thinking_s
        if (waiting := self._answers.get(screen.prompt.phase)) and ready:
            answer = waiting.pop(0)
            self.choose(*([answer] if isinstance(answer, str) else answer))

    def poll(self):
        return self.replies.pop(0) if self.replies else None

    def notify(self, notification):
        self.notifications.append(notification)
        if isinstance(notification, Cue):
            self.on_cue()

    def choose(self, choice_id, text=""):
        self.replies.append(Reply(self.screens[-1].prompt.id, choice_id, text))
        self.chose_s.append(self.screens[-1].time_s)

    def stop(self):
        self.choose(STOP.id)

    @property
    def frames(self):
        return [screen.telemetry.frame for screen in self.screens]

    @property
    def phases(self):
        return [screen.prompt.phase for screen in self.screens]

    @property
    def said(self):
        return [each.text for each in self.notifications if isinstance(each, Message)]

    @property
    def events(self):
        return {str(event) for frame in self.frames for event in frame.events}


class Rows(Source):
    def __init__(self, rows):
        self._rows, self.row = np.array(rows, float), 0

    def want(self, now):
        return Command(self._rows[min(self.row, len(self._rows) - 1)])

    def advance(self):
        self.row += 1


@dataclass
class SteppedArm:
    """One arm of a stepped bench: its joints' places in a pose, its bus and the tap on that."""

    side: str
    at: slice
    calibration: Calibration
    bus: VirtualBus
    wire: Wiretap


class Stepped:
    """With `physics`, the name of a model, the servos carry that arm over a measured table.

    With `sides` there are two arms, which `bases` keep apart. `bus` and `wire` are the first's.
    """

    def __init__(
        self,
        pose=None,
        rest="usual",
        start=None,
        profile=DEFAULT,
        answers=None,
        before=None,
        fps=30,
        physics=None,
        model=None,
        table=UNMEASURED,
        gains=None,
        calibration=CALIBRATION,
        delay_s=0.0,
        sides=("",),
        bases=None,
    ):
        self.clock, gains = ScriptedClock(), gains or Gains()
        own = SIM_CALIBRATION if physics else calibration
        self.calibration = Calibration.of_arms(dict.fromkeys(sides, own))
        usual = np.tile(SIM_REST if own is SIM_CALIBRATION else REST, len(sides))
        pose = np.array(usual if pose is None else pose, float)
        if physics:
            models, placed = dict.fromkeys(sides, MODELS[physics]), bases or poses.BASES
            self.world = World(
                load_world(SHIPPED, "cube"), models, placed, self.calibration, pose, self.clock
            )
            self.world.data.mocap_pos[0] = self.world.data.joint("cube").qpos[:3] = [2, 2, 0.1]
            self.servos, table = self.world.servos, Table.at(0) if table is UNMEASURED else table
        else:
            self.servos = calibrated_servos(self.calibration, pose)
        if before:
            before(self.servos)
        self.arms, followers = [], []
        for number, side in enumerate(sides):
            at = slice(number * len(own.ids), (number + 1) * len(own.ids))
            bus = self.world.buses[side] if physics else VirtualBus(self.servos[at], self.clock)
            bus.delay_s = delay_s
            self.arms.append(SteppedArm(side, at, own, bus, Wiretap(bus, self.clock, own)))
        self.bus, self.wire = self.arms[0].bus, self.arms[0].wire
        self.clock.on_step = lambda: [arm.bus.advance() for arm in self.arms]
        for arm in self.arms:
            named, name = Calibration.of_arms({arm.side: own}), label("follower", arm.side)
            followers.append(Follower(Bus(arm.bus.open, self.clock), named, name, gains))
        robot = FollowerPair(followers, "follower") if followers[1:] else followers[0]
        self.camera = ClockedCamera(self.clock)
        limits = make_limits(self.calibration, profile, fps, gains.p)
        workspace = Workspace(geometry(model, limits.layout if followers[1:] else SO_ARM), table)
        if bases:
            workspace = replace(workspace, apart=separation(model, *bases.values()))
        self.loop = Loop(robot, {"front": self.camera}, limits, workspace, self.clock)
        file = BenchConfig(Path("/nowhere"), OneArm(FollowerEntry("virtual")), True)
        rest = usual if isinstance(rest, str) else rest
        self.bench = Bench(file, self.calibration, self.loop, rest, start)
        self.person = Person(answers)
        self.interrupts = Interrupts()
        self.supervise()

    def supervise(self, blind=False, **changes):
        """Put a new supervisor on the bench, with some of the bench's fields changed."""
        self.bench = replace(self.bench, **changes)
        self.supervisor = Supervisor(
            self.bench, self.person, self.interrupts, blind=blind, background=AtOnce()
        )

    def watch_views(self, folder):
        opening = Sight(
            self.loop.state[self.calibration.layout.is_angle], self.bench.observe("").images
        )
        self.supervise(views=ViewWatch(opening, dict.fromkeys(opening.pictures, 0), {}, folder))

    def ticks(self, source, count, look=False):
        if not self.loop.powered:
            self.loop.enable()
        return [self.loop.tick(source, look) for _ in range(count)]

    def block(self, joint, room_ticks=0):
        servo = self.servos[joint]
        servo.stops_ticks = (servo.shaft_ticks - room_ticks, servo.shaft_ticks + room_ticks)

    def cut_power(self, seconds, joints=range(6)):
        for joint in joints:
            self.servos[joint].power_off()
            self.clock.after(seconds, self.servos[joint].power_cycle)

    def unplug(self, seconds, arm=0):
        bus = self.arms[arm].bus
        bus.unplug()
        self.clock.after(seconds, lambda: setattr(bus, "plugged", True))

    def freeze(self, seconds):
        """Stop the process, as Ctrl-Z does."""
        self.clock.sleep_until(self.clock.now_s() + seconds)


def with_leader(held, **options):
    bench = Stepped(**options)
    bench.hand = calibrated_servos(CALIBRATION, np.array(held, float))
    leader = Arm(Bus(VirtualBus(bench.hand, bench.clock).open, bench.clock), CALIBRATION, "leader")
    bench.supervise(leader=leader)
    return bench


def during(bench, *choices_by_frame):
    """Has the person make each choice after so many frames have been played in all."""
    show, waiting = bench.person.show, dict(choices_by_frame)

    def show_and_choose(screen):
        show(screen)
        if choice := waiting.pop(bench.person.phases.count("playing"), None):
            bench.person.choose(choice)

    bench.person.show = show_and_choose


def hold_up(servos):
    """Leave an arm powered where it stands, as a killed program does."""
    for servo in servos:
        servo.write(42, reg.GOAL_POSITION.encode(round(servo.position_ticks)))
        servo.run(0.001)


def found(search):
    """The outcome of a search that pauses now and then."""
    while True:
        try:
            next(search)
        except StopIteration as end:
            return end.value
