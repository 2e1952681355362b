"""A calibrated arm on a bus, as far as it can be used without being powered."""

import statistics
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from rig.calibration.file import Calibration, JointCalibration
from rig.errors import Fault, Refused
from rig.frames import Reading
from rig.hardware import registers as reg
from rig.hardware.bus import SETUP_TIMEOUT_S, Bus, Reply, Request
from rig.hardware.registers import Register
from rig.joints import TURN_TICKS

TIMED_READS = 5
READ_TRIES = 2
READ_SLACK_S = 0.01  # for the host's own delays; two tries on a quick bus still fit inside a tick
_STATUS = (
    reg.TORQUE_ENABLE, reg.ACCELERATION, reg.GOAL_POSITION, reg.GOAL_VELOCITY, reg.TORQUE_LIMIT,
    reg.POSITION, reg.LOAD, reg.VOLTAGE, reg.TEMPERATURE,
)  # fmt: skip
_STATUS_AT = _STATUS[0].address
_STATUS_BYTES = _STATUS[-1].span.stop - _STATUS_AT
_STRANGER = "Another arm answers on its port now. Put each cable back in its own socket."


def stored_form(entry: JointCalibration) -> dict[Register, int]:
    """What a servo keeps of its calibration."""
    return {
        reg.HOMING_OFFSET: entry.homing_offset,
        reg.MIN_POSITION: entry.range_min,
        reg.MAX_POSITION: entry.range_max,
    }


def firmware_trouble(tables: Iterable[bytes]) -> str:
    """A sentence on servos whose firmware differs, or nothing if they all have the same."""
    versions = sorted({tuple(table[reg.FIRMWARE.span]) for table in tables})
    if len(versions) < 2:
        return ""
    return (
        f"Its servos mix firmware {' and '.join(f'{major}.{minor}' for major, minor in versions)}, "
        "which is known to garble replies. Give them all the same with Feetech's FD program."
    )


class Arm:
    """An arm that can be read. Connecting writes nothing, and refuses another calibration."""

    def __init__(self, bus: Bus, calibration: Calibration, name: str) -> None:
        self.bus, self.calibration, self.name = bus, calibration, name
        self.layout = calibration.layout
        self.settings = {joint: self._read_settings(joint) for joint in self.layout.names}
        if differing := self._miscalibrated(self.settings):
            raise Refused(
                f"The {name}'s calibration file does not match what is stored in "
                f"{', '.join(differing)}. It may be another arm's file, or the arms' ports may be "
                "swapped.",
                "If the file is this arm's, `rig calibrate --restore` writes it to the servos; "
                "`rig calibrate` makes a new one.",
            )
        self.likely_trouble = firmware_trouble(self.settings.values())
        self._ids = list(calibration.ids.values())
        self._rows = np.zeros((len(self._ids), len(_STATUS) + 1), np.int64)
        self.status = dict(zip((*_STATUS, reg.STATUS), self._rows.T, strict=True))  # as last read
        self.round_trip_s = self._time_reads()
        self._timed_at, self._recognised = bus.reopenings, True
        self._request: Request | None = None  # the one that is under way
        self._missing, self._tries = list(self._ids), 0

    def ask(self) -> None:
        """Send the request that the next `read` collects, and return at once."""
        self._missing, self._tries, self._request = list(self._ids), 0, None
        if self._recognised and self._timed_at == self.bus.reopenings:
            self._ask_missing()

    def read(self) -> Reading:
        """Read every joint's state in one request, with one retry if need be."""
        return read_side_by_side([self])[0]

    def _ask_missing(self) -> None:
        self._request = self.bus.ask(self._missing, _STATUS_AT, _STATUS_BYTES, self._timeout_s)

    def _begin(self) -> None:
        """See that a request is under way, unless another arm may be on the port by now."""
        self.bus.reopen_if_lost()
        if self._request is None or self._timed_at != self.bus.reopenings:
            self.ask()
        if self._request is None and self._recognise():
            self._ask_missing()

    def _collect(self) -> None:
        """Take the replies to the request that is under way, and repeat it for any that lack."""
        if self._request and self.bus.clock.now_s() >= self._request.stale_s:
            self._ask_missing()
        if self._request:
            replies, self._request = self.bus.collect(self._request), None
            self._missing = [at for at in self._missing if not self._accept(at, replies.get(at))]
            self._tries += 1
            if self._missing and self._tries < READ_TRIES:
                self._ask_missing()

    def _finish(self) -> Reading:
        missing = self._missing
        if missing == self._ids:  # whatever answers next may be another arm
            self._recognised = False
        status, calibration = self.status, self.calibration
        powered, goals = status[reg.TORQUE_ENABLE] == 1, status[reg.GOAL_POSITION]
        return Reading(
            state=calibration.to_pose(status[reg.POSITION]),
            goal=np.where(powered & calibration.covers(goals), calibration.to_pose(goals), np.nan),
            powered=powered,
            restarted=np.zeros_like(powered),
            load_percent=status[reg.LOAD] / 10,
            load_limit_percent=status[reg.TORQUE_LIMIT] / 10,
            supply_v=status[reg.VOLTAGE] / 10,
            temperature_c=status[reg.TEMPERATURE].astype(float),
            error_bits=status[reg.STATUS].copy(),
            missing=tuple(self.layout.names[self._ids.index(servo)] for servo in missing),
            retried=self._tries > 1,
        )

    def disable(self) -> list[str]:
        """Turn torque off. Returns the joints that did not confirm it."""
        return disable_torque(self.bus, self.calibration.ids)

    @property
    def _timeout_s(self) -> float:
        return 2 * self.round_trip_s + READ_SLACK_S

    def _read_settings(self, joint: str) -> bytes:
        servo = self.calibration.entries[joint].id
        try:
            table = self.bus.read_settings(servo)
        except Fault:
            raise Refused(
                f"The {self.name}'s {joint} (id {servo}) does not answer.",
                "Check the power supply and the cable that leads into it; `rig motors` lists what "
                "is on the bus.",
            ) from None
        if (model := reg.MODEL.decode(table)) not in reg.MODELS:
            raise Refused(
                f"The {self.name}'s {joint} is model {model}.",
                f"rig drives only the {' and the '.join(reg.MODELS.values())}.",
            )
        return table

    def _miscalibrated(self, tables: Mapping[str, bytes]) -> list[str]:
        return [
            joint
            for joint, entry in self.calibration.entries.items()
            if joint in tables
            and any(key.decode(tables[joint]) != v for key, v in stored_form(entry).items())
        ]

    def _time_reads(self) -> float:
        """The median time of a read that some servo answers."""
        times_s = []
        for _ in range(TIMED_READS):
            started_s = self.bus.clock.now_s()
            if self.bus.sync_read(self._ids, _STATUS_AT, _STATUS_BYTES, SETUP_TIMEOUT_S):
                times_s.append(self.bus.clock.now_s() - started_s)
        return min(statistics.median(times_s or [SETUP_TIMEOUT_S]), SETUP_TIMEOUT_S)

    def _recognise(self) -> bool:
        """Whether the servos that answer after a silence still hold this arm's calibration."""
        reopened = self.bus.reopenings != self._timed_at
        timeout_s = SETUP_TIMEOUT_S if reopened else self._timeout_s
        replies = self.bus.sync_read(self._ids, 0, reg.HOMING_OFFSET.span.stop, timeout_s)
        tables = {
            joint: replies[servo].data
            for joint, servo in self.calibration.ids.items()
            if servo in replies
        }
        if not tables:
            return False
        if self._miscalibrated(tables):
            self.likely_trouble = _STRANGER
            self.bus.drop()
            return False
        if reopened:  # another socket may be slower
            self.round_trip_s, self._timed_at = self._time_reads(), self.bus.reopenings
        self.likely_trouble = firmware_trouble(self.settings.values())
        self._recognised = True
        return True

    def _accept(self, servo: int, reply: Reply | None) -> bool:
        if reply is None:
            return False
        index, position = self._ids.index(servo), reg.POSITION.decode(reply.data, _STATUS_AT)
        phase = reg.PHASE.decode(self.settings[self.layout.names[index]])
        if not 0 <= position < TURN_TICKS and not phase & reg.MULTI_TURN_BIT:
            return False
        self._rows[index] = [
            *(key.decode(reply.data, _STATUS_AT) for key in _STATUS),
            reply.error_bits,
        ]
        return True


def read_side_by_side(arms: Sequence[Arm]) -> list[Reading]:
    """Read arms on buses of their own. All are asked first, so their waits run at the same time."""
    for arm in arms:
        arm._begin()
    for _ in range(READ_TRIES):
        for arm in arms:
            arm._collect()
    return [arm._finish() for arm in arms]


def disable_torque(bus: Bus, ids: Mapping[str, int]) -> list[str]:
    """Turn torque off, servo by servo. Returns the joints that did not confirm it."""
    unconfirmed = []
    for joint, servo in ids.items():
        try:
            bus.write(servo, reg.TORQUE_ENABLE, 0)
        except Fault:
            unconfirmed.append(joint)
    return unconfirmed
