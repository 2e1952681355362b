"""The real driver, loop and supervisor on a virtual bus, under a clock that takes no time."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np

from rig.bench.config import BenchConfig, FollowerEntry, Settings
from rig.bench.connect import Bench
from rig.clock import SteppedClock
from rig.console.operator import STOP, Cue, Message, Operator, Phase, Reply
from rig.console.signals import Interrupts
from rig.control.loop import Loop
from rig.control.source import Source
from rig.frames import Command, StampedImage
from rig.hardware import registers as reg
from rig.hardware.arm import Arm
from rig.hardware.bus import Bus
from rig.hardware.follower import Follower
from rig.policies.adapter import RobotSpec
from rig.rollouts.supervisor import Supervisor
from rig.safety.limits import make_limits
from rig.safety.profile import load_profile
from rig.sim.bus import SYNC_READ, SYNC_WRITE, WRITE, VirtualBus, calibrated_servos
from tests.support.data import CALIBRATION, REST

PAN, LIFT, ELBOW, WRIST, ROLL, GRIPPER = range(6)
DEFAULT = load_profile("default", Path("/nowhere"))
LIMITS = make_limits(CALIBRATION, DEFAULT, 30)
ROBOT_SPEC = RobotSpec(LIMITS.layout, CALIBRATION.high - CALIBRATION.low, {"front": (32, 24)}, 30)


class Wiretap:
    """What reaches the servos, decoded from the bytes."""

    def __init__(self, bus, clock, calibration=CALIBRATION):
        self.bus, self._clock, self._calibration = bus, clock, calibration
        self.times_s, self.ticks, self.reads_s, self.releases = [], [], [], []
        self._goals = {}
        bus.tap = self._hear

    def _hear(self, to, instruction, params):
        if instruction == SYNC_READ:
            self.reads_s.append(self._clock.now_s())
        elif instruction == SYNC_WRITE and params[0] == reg.GOAL_POSITION.address:
            for at in range(2, len(params), 3):
                self._goals[params[at]] = int.from_bytes(params[at + 1 : at + 3], "little")
            self.ticks.append([self._goals[servo] for servo in self._calibration.ids.values()])
            self.times_s.append(self._clock.now_s())
        elif instruction == WRITE and params == bytes([reg.TORQUE_ENABLE.address, 0]):
            self.releases.append(self.pose())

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

    def show(self, colour):
        self._shot = replace(self._shot, pixels=np.full((24, 32, 3), colour, np.uint8))

    def latest(self):
        now_s, shot = self._clock.now_s(), self._shot
        if now_s >= self.stalled_until_s:
            self._shot = StampedImage(shot.pixels, now_s, shot.changed_s if self.frozen else now_s)
        return self._shot


class Person(Operator):
    """Answers prompts from a script, and does things at given ticks.

    `answers` lists, for each phase, the ids to choose in turn, or pairs of an id and a text.
    """

    def __init__(self, answers=None):
        self.attended = answers is not None
        self._answers = {phase: list(ids) for phase, ids in (answers or {}).items()}
        assert self._answers.keys() <= set(Phase.__value__.__args__)
        self.at = defaultdict(list)
        self.on_cue = lambda: None
        self.screens, self.notifications, self.replies = [], [], []

    def show(self, screen):
        self.screens.append(screen)
        assert len(self.screens) < 20_000, f"stuck at {screen.prompt}"
        for action in self.at[len(self.screens)]:
            action()
        if (waiting := self._answers.get(screen.prompt.phase)) and not self.replies:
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


class Stepped:
    def __init__(
        self, pose=REST, rest=REST, start=None, profile=DEFAULT, answers=None, before=None
    ):
        self.clock = SteppedClock()
        self.servos = calibrated_servos(CALIBRATION, np.array(pose, float))
        self.bus = VirtualBus(self.servos, self.clock)
        if before:
            before(self.servos)
        self.wire = Wiretap(self.bus, self.clock)
        self.camera = ClockedCamera(self.clock)
        arm = Follower(Bus(self.bus, self.clock), CALIBRATION, "follower")
        limits = make_limits(CALIBRATION, profile, 30)
        self.loop = Loop(arm, {"front": self.camera}, limits, self.clock)
        file = BenchConfig(Path("/nowhere"), Settings(FollowerEntry("virtual")), True)
        self.bench = Bench(file, CALIBRATION, self.loop, rest, start)
        self.person = Person(answers)
        self.interrupts = Interrupts()
        self.supervise()

    def supervise(self, blind=False, **changes):
        """Put a new supervisor on the bench, with some of the bench's fields changed."""
        self.bench = replace(self.bench, **changes)
        self.supervisor = Supervisor(self.bench, self.person, self.interrupts, blind=blind)

    def ticks(self, source, count, look=False):
        if not self.loop.powered:
            self.loop.enable()
        return [self.loop.tick(source, look) for _ in range(count)]

    def block(self, joint, room_ticks=0):
        servo = self.servos[joint]
        servo.stops_ticks = (servo.shaft_ticks - room_ticks, servo.shaft_ticks + room_ticks)


def with_leader(held, **options):
    bench = Stepped(**options)
    bench.hand = calibrated_servos(CALIBRATION, np.array(held, float))
    leader = Arm(Bus(VirtualBus(bench.hand, bench.clock), bench.clock), CALIBRATION, "leader")
    bench.supervise(leader=leader)
    return bench


def hold_up(servos):
    """Leave an arm powered where it stands, as a killed program does."""
    for servo in servos:
        servo.write(42, reg.GOAL_POSITION.encode(round(servo.position_ticks)))
