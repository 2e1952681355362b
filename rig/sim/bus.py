"""Virtual servos on one wire, speaking the real byte protocol."""

import errno
import math
import random
from collections.abc import Callable, Sequence

from rig.calibration.file import Calibration
from rig.clock import Clock
from rig.errors import Refused
from rig.hardware import registers as reg
from rig.hardware.arm import stored_form
from rig.hardware.wire import POLL_S
from rig.joints import Pose
from rig.sim.servo import VirtualServo

PING, READ, WRITE, SYNC_READ, SYNC_WRITE = 0x01, 0x02, 0x03, 0x82, 0x83
BROADCAST = 0xFE
LAG_S = 0.04
LATE_S = 0.04

type Mechanics = Callable[[Sequence[VirtualServo], float], None]  # advance by so many seconds


def unloaded(servos: Sequence[VirtualServo], elapsed_s: float) -> None:
    """Move shafts that carry no arm: with a top speed, a little lag, and any burden or stops."""
    for servo in servos:
        error = servo.target_ticks - servo.shaft_ticks - servo.burden / servo.duty_per_tick
        move = error * -math.expm1(-elapsed_s / LAG_S) * (-1 if servo.reversed else 1)
        reach = servo.speed_ticks_s * elapsed_s if servo.max_duty else 0.0
        low, high = servo.stops_ticks
        shaft = servo.shaft_ticks + max(-reach, min(reach, move))
        servo.settle(max(low, min(high, shaft)), elapsed_s)


def calibrated_servos(calibration: Calibration, pose: Pose) -> list[VirtualServo]:
    return [
        VirtualServo({reg.ID: entry.id} | stored_form(entry), ticks)
        for entry, ticks in zip(
            calibration.entries.values(), calibration.to_ticks(pose), strict=True
        )
    ]


class Shafts:
    """Servos that one piece of mechanics moves together, on one bus or on several."""

    def __init__(
        self, servos: Sequence[VirtualServo], clock: Clock, mechanics: Mechanics = unloaded
    ) -> None:
        self._servos, self._clock, self._mechanics = servos, clock, mechanics
        self.moved_s = clock.now_s()

    def advance(self) -> None:
        """Let the shafts catch up with the clock."""
        now_s = self._clock.now_s()
        if now_s > self.moved_s + 1e-9:
            elapsed_s = round(now_s - self.moved_s, 9)  # the same however long the clock has run
            for servo in self._servos:
                servo.run(elapsed_s)
            self._mechanics(self._servos, elapsed_s)
            self.moved_s = now_s


class VirtualBus:
    """A `Wire` with servos at its far end. Tests inject faults through the public attributes."""

    def __init__(
        self, servos: Sequence[VirtualServo], clock: Clock, shafts: Shafts | None = None
    ) -> None:
        self.servos = servos
        self.baudrate = 1_000_000
        self.silent_until_s = -math.inf
        self.corrupt_share = 0.0  # of replies
        self.late_share = 0.0
        self.delay_s = 0.0  # of every reply
        self.plugged = True  # the USB cable
        self._severed = False  # a port stays dead after its cable was pulled, until it is reopened
        self.random = random.Random(0)
        self.tap: Callable[[int, int, bytes], None] | None = None  # sees (id, instruction, params)
        self._clock, self._shafts = clock, shafts or Shafts(servos, clock)
        self._inbox = bytearray()
        self._replies: list[tuple[float, bytes]] = []  # with the time each is due
        self._outbox = bytearray()

    def open(self) -> "VirtualBus":
        """Open the port, as `open_serial` does."""
        if not self.plugged:
            raise Refused("The virtual port is unplugged.")
        self._severed = False
        return self

    def unplug(self) -> None:
        """Pull the USB cable. Setting `plugged` puts it back."""
        self.plugged, self._severed = False, True

    def advance(self) -> None:
        """Let the shafts catch up with the clock."""
        self._shafts.advance()

    def write(self, data: bytes, /) -> int:
        self.advance()
        if self._severed:
            raise OSError(errno.EIO, "The virtual port was unplugged")
        self._inbox += data
        while (packet := self._next_packet()) is not None:
            if self._clock.now_s() >= self.silent_until_s:
                self._execute(packet[0], packet[2], packet[3:])
        return len(data)

    def read(self, size: int, /) -> bytes:
        if self.in_waiting < size:
            self._clock.sleep_until(self._clock.now_s() + POLL_S)
        data = bytes(self._outbox[: min(size, self.in_waiting)])
        del self._outbox[: len(data)]
        return data

    @property
    def in_waiting(self) -> int:
        now_s = self._clock.now_s()
        self._outbox += b"".join(reply for due_s, reply in self._replies if due_s <= now_s)
        self._replies = [pending for pending in self._replies if pending[0] > now_s]
        return len(self._outbox)

    @property
    def next_reply_in_s(self) -> float:
        """How long it is until a delayed reply is due. With none, that is for ever."""
        due_s = min((due_s for due_s, _ in self._replies), default=math.inf)
        return max(due_s - self._clock.now_s(), 0)

    def close(self) -> None:
        """Do nothing. Servos have no watchdog, so they go on holding their last goal."""

    def _next_packet(self) -> bytes | None:
        """The next request with a good checksum: id, length, instruction and parameters."""
        inbox = self._inbox
        while len(inbox) >= 6:
            if inbox[:2] == b"\xff\xff" and inbox[2] != 0xFF and inbox[3] >= 2:
                end = inbox[3] + 4
                if len(inbox) < end:
                    return None
                if sum(inbox[2:end]) & 0xFF == 0xFF:
                    packet = bytes(inbox[2 : end - 1])
                    del inbox[:end]
                    return packet
            del inbox[0]
        return None

    def _execute(self, to: int, instruction: int, params: bytes) -> None:
        if self.tap:
            self.tap(to, instruction, params)
        if instruction == SYNC_WRITE and len(params) >= 2:
            for at in range(2, len(params), params[1] + 1):
                for servo in self._listening(params[at]):
                    servo.write(params[0], params[at + 1 : at + 1 + params[1]])
        elif instruction == SYNC_READ and len(params) >= 2:
            for servo_id in params[2:]:
                self._answer(self._listening(servo_id), params[0], params[1])
        elif instruction == READ and len(params) == 2:
            self._answer(self._listening(to), params[0], params[1])
        elif instruction == PING:
            self._answer(self._listening(to), 0, 0)
        elif instruction == WRITE and params:
            servos = self._listening(to)
            for servo in servos:
                servo.write(params[0], params[1:])
            if to != BROADCAST:
                self._answer(servos, 0, 0)

    def _listening(self, to: int) -> list[VirtualServo]:
        return [
            servo
            for servo in self.servos
            if to in (servo[reg.ID], BROADCAST)
            and not servo.silent
            and reg.BAUD_RATES[servo[reg.BAUD_RATE]] == self.baudrate
        ]

    def _answer(self, servos: Sequence[VirtualServo], address: int, size: int) -> None:
        if not servos:
            return
        data = servos[0].read(address, min(size, 250))
        body = bytes([servos[0][reg.ID], len(data) + 2, servos[0].error_bits]) + data
        reply = bytearray(b"\xff\xff" + body + bytes([~sum(body) & 0xFF]))
        if len(servos) > 1:  # they talk over each other
            reply[-1] ^= 0xFF
        elif self.random.random() < self.corrupt_share:
            reply[self.random.randrange(len(reply))] ^= self.random.randrange(1, 256)
        delay_s = self.delay_s + LATE_S * (self.random.random() < self.late_share)
        self._replies.append((self._clock.now_s() + delay_s, bytes(reply)))
