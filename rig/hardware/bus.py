"""Requests and replies on a Feetech bus.

The SDK frames and checks packets. Its port handler and group classes are not used: they busy-wait
for longer than a tick, take a late reply for the next answer, and drop a reply's error byte.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import scservo_sdk as sdk
from serial import SerialTimeoutException

from rig.clock import Clock
from rig.errors import Fault, Refused
from rig.hardware import registers as reg
from rig.hardware.registers import Register
from rig.hardware.wire import Wire

SETUP_TIMEOUT_S = 0.05
SETUP_TRIES = 6  # outlasts 200 ms of silence
REOPEN_EVERY_S = 0.2
_REPLY_OVERHEAD = 6  # FF FF id length error … checksum


@dataclass(frozen=True, slots=True)
class Reply:
    error_bits: int  # the servo's state: the data is valid all the same
    data: bytes


class _Port:
    """What the SDK's packet handler needs of a port, for one request and its replies."""

    def __init__(self, wire: Wire, clock: Clock, expected_bytes: int, timeout_s: float) -> None:
        self.is_using = False  # new for each request, so an exception cannot leave it set
        self._wire, self._clock = wire, clock
        self._expected_bytes, self._timeout_s = expected_bytes, timeout_s
        self._buffer = b""

    def clearPort(self) -> None:
        self._wire.read(self._wire.in_waiting)

    def writePort(self, packet: list[int]) -> int:
        # If the process is held up, pyserial times a write out after it has gone. Replies follow.
        with suppress(SerialTimeoutException):
            self._wire.write(bytes(packet))
        self._deadline_s = self._clock.now_s() + self._timeout_s
        return len(packet)

    def readPort(self, size: int) -> bytes:
        size = max(size, 0)  # the SDK asks for less than nothing after a garbled length
        if not self._buffer and self._expected_bytes > 0:
            self._buffer = self._wire.read(self._expected_bytes)
            self._expected_bytes -= len(self._buffer)
        elif not self._buffer:
            self._buffer = self._wire.read(size)
        data, self._buffer = self._buffer[:size], self._buffer[size:]
        return data

    def isPacketTimeout(self) -> bool:
        return not self._buffer and self._clock.now_s() >= self._deadline_s

    def take_waiting(self) -> None:
        """Take what has come already, which is in time even if another bus was waited for."""
        self._buffer = self._wire.read(self._wire.in_waiting)
        self._expected_bytes -= len(self._buffer)

    def exhausted(self) -> bool:
        """Whether there is nothing more to wait for."""
        if self._expected_bytes <= 0 and not self._buffer and not self._wire.in_waiting:
            return True
        return self.isPacketTimeout()


@dataclass(frozen=True, slots=True)
class Request:
    """A request that has been sent, and whose replies are yet to be collected."""

    port: _Port | None  # None if it could not be sent
    ids: Sequence[int]
    size: int
    stale_s: float  # from then on, its replies are too old to act on


class Bus:
    """The servos on one port. A port that fails, as when its cable is pulled, is opened again."""

    def __init__(self, open_wire: Callable[[], Wire], clock: Clock) -> None:
        self.wire, self.clock = open_wire(), clock
        self.reopenings = 0
        self._open_wire = open_wire
        self._lost_s: float | None = None  # when the port last failed, while it is closed
        self._packets = sdk.PacketHandler(0)  # 0 is little-endian

    def close(self) -> None:
        with suppress(OSError):
            self.wire.close()

    def sync_read(
        self, ids: Sequence[int], address: int, size: int, timeout_s: float
    ) -> dict[int, Reply]:
        """The replies of those servos that answered in time."""
        return self.collect(self.ask(ids, address, size, timeout_s))

    def ask(self, ids: Sequence[int], address: int, size: int, timeout_s: float) -> Request:
        """Begin a `sync_read` and return at once, so that other buses can be asked meanwhile."""
        packet = [sdk.INST_SYNC_READ, address, size, *ids]
        return self._send(sdk.BROADCAST_ID, packet, ids, size, timeout_s)

    def collect(self, request: Request) -> dict[int, Reply]:
        """Wait for the replies to the last request, until its time-out."""
        replies: dict[int, Reply] = {}
        if not ((port := request.port) and request.ids):
            return replies
        with self._surviving_the_port():
            port.take_waiting()
            # Reading on past the expected bytes lets a fresh reply replace a late one.
            while not port.exhausted() and self.clock.now_s() < request.stale_s:
                packet, result = self._packets.rxPacket(port)
                whole = result == sdk.COMM_SUCCESS and len(packet) == request.size + _REPLY_OVERHEAD
                if whole and packet[sdk.PKT_ID] in request.ids:
                    data = bytes(packet[sdk.PKT_PARAMETER0 : -1])
                    replies[packet[sdk.PKT_ID]] = Reply(packet[sdk.PKT_ERROR], data)
        return replies

    def sync_write(self, registers: Sequence[Register], rows: Mapping[int, Sequence[int]]) -> None:
        """Write adjacent registers of several servos in one packet, which none acknowledges."""
        request = [sdk.INST_SYNC_WRITE, registers[0].address, sum(key.size for key in registers)]
        for servo, values in rows.items():
            request += [servo, *b"".join(map(Register.encode, registers, values))]
        self._exchange(sdk.BROADCAST_ID, request, (), 0, 0)

    def ping(self, servo: int, timeout_s: float) -> bool:
        return bool(self._exchange(servo, [sdk.INST_PING], [servo], 0, timeout_s))

    def hail(self, timeout_s: float) -> set[int]:
        """The ids that could be made out in the answers to a broadcast ping."""
        everyone = range(sdk.BROADCAST_ID)
        return set(self._exchange(sdk.BROADCAST_ID, [sdk.INST_PING], everyone, 0, timeout_s))

    def read_settings(self, servo: int) -> bytes:
        """The control table up to MAX_ACCELERATION, to be picked apart with `Register.decode`."""
        table = bytearray(reg.MAX_ACCELERATION.address + 1)
        # A reply does not say what it answers. Unequal sizes keep a late one from passing.
        for address, size in ((0, 40), (40, 26), (reg.MAX_ACCELERATION.address, 1)):
            table[address : address + size] = self._insist(
                servo, [sdk.INST_READ, address, size], size
            )
        return bytes(table)

    def write(self, servo: int, register: Register, value: int) -> None:
        self._insist(servo, [sdk.INST_WRITE, register.address, *register.encode(value)], 0)

    def read(self, servo: int, register: Register) -> int:
        request = [sdk.INST_READ, register.address, register.size]
        return register.decode(self._insist(servo, request, register.size), register.address)

    def store(self, servo: int, values: Mapping[Register, int]) -> None:
        """Save to EEPROM those values that differ: it wears with every write."""
        table = self.read_settings(servo)
        changes = {key: value for key, value in values.items() if key.decode(table) != value}
        if changes:
            self.write(servo, reg.LOCK, 0)
            for register, value in changes.items():
                self.write(servo, register, value)
            self.write(servo, reg.LOCK, 1)

    def apply(self, servo: int, values: Mapping[Register, int]) -> None:
        """Change settings until the servo's power goes off. What it has saved stays as it is."""
        if values:
            self.write(servo, reg.LOCK, 1)
        for register, value in values.items():
            self.write(servo, register, value)

    def reopen_if_lost(self) -> None:
        """Try to open a port that has failed. Whoever calls this must check what is behind it."""
        if self._lost_s is None or self.clock.now_s() - self._lost_s < REOPEN_EVERY_S:
            return
        self._lost_s = self.clock.now_s()
        with suppress(Refused):
            self.wire, self._lost_s = self._open_wire(), None
            self.reopenings += 1

    def drop(self) -> None:
        """Close the port until it is reopened. Held open, it would come back under a new name."""
        self.close()
        self._lost_s = self.clock.now_s()

    def _insist(self, servo: int, request: list[int], size: int) -> bytes:
        for _ in range(SETUP_TRIES):
            if replies := self._exchange(servo, request, [servo], size, SETUP_TIMEOUT_S):
                return replies[servo].data
        raise Fault("silent", f"Servo {servo} does not answer.", "Check its power and cables.")

    def _exchange(
        self, to: int, request: list[int], ids: Sequence[int], size: int, timeout_s: float
    ) -> dict[int, Reply]:
        return self.collect(self._send(to, request, ids, size, timeout_s))

    def _send(
        self, to: int, packet: list[int], ids: Sequence[int], size: int, timeout_s: float
    ) -> Request:
        sent, began_s = None, self.clock.now_s()
        if self._lost_s is None:  # an unplugged adapter is a silent bus
            port = _Port(self.wire, self.clock, len(ids) * (size + _REPLY_OVERHEAD), timeout_s)
            with self._surviving_the_port():
                self._packets.txPacket(port, [0, 0, to, len(packet) + 1, *packet, 0])
                sent = port
        sent_s = min(self.clock.now_s(), began_s + timeout_s)  # replies age while a write lingers
        return Request(sent, ids, size, sent_s + 2 * timeout_s)

    @contextmanager
    def _surviving_the_port(self) -> Iterator[None]:
        try:
            yield
        except OSError:
            self.drop()
