"""A calibrated arm on a bus, as far as it can be used without being powered."""

from collections.abc import Mapping

import numpy as np

from rig.calibration.file import Calibration, JointCalibration
from rig.errors import Fault, Refused
from rig.frames import Reading
from rig.hardware import registers as reg
from rig.hardware.bus import Bus, Reply
from rig.hardware.registers import Register
from rig.joints import TURN_TICKS

# A first try and a retry fit inside one tick. The first outlasts an FTDI adapter's 16 ms timer.
READ_TIMEOUTS_S = (0.018, 0.006)
_TELEMETRY = (reg.POSITION, reg.LOAD, reg.VOLTAGE, reg.TEMPERATURE)
_TELEMETRY_BYTES = reg.TEMPERATURE.address + 1 - reg.POSITION.address


def stored_form(entry: JointCalibration) -> dict[Register, int]:
    """What a servo keeps of its calibration."""
    return {
        reg.HOMING_OFFSET: entry.homing_offset,
        reg.MIN_POSITION: entry.range_min,
        reg.MAX_POSITION: entry.range_max,
    }


class Arm:
    """An arm that can be read. Connecting writes nothing, and refuses another calibration."""

    def __init__(self, bus: Bus, calibration: Calibration, name: str) -> None:
        self.bus, self.calibration, self.name = bus, calibration, name
        self.layout = calibration.layout
        self.settings = {joint: self._read_settings(joint) for joint in self.layout.names}
        if differing := [
            joint
            for joint, entry in calibration.entries.items()
            if any(key.decode(self.settings[joint]) != v for key, v in stored_form(entry).items())
        ]:
            raise Refused(
                f"The {name}'s calibration file does not match what is stored in "
                f"{', '.join(differing)}. It may be another arm's file, or the arms' ports may be "
                "swapped.",
                "If the file is this arm's, `rig calibrate --restore` writes it to the servos; "
                "`rig calibrate` makes a new one.",
            )
        self._telemetry = np.zeros((len(calibration.ids), len(_TELEMETRY) + 1), np.int64)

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
        if (model := reg.MODEL.decode(table)) != reg.STS3215:
            raise Refused(f"The {self.name}'s {joint} is model {model}, and rig drives STS3215s.")
        return table

    def read(self) -> Reading:
        """Read position, load, voltage, temperature and error bits, with one retry if need be."""
        ids = list(self.calibration.ids.values())
        missing, tries = list(ids), 0
        while missing and tries < len(READ_TIMEOUTS_S):
            replies = self.bus.sync_read(
                missing, reg.POSITION.address, _TELEMETRY_BYTES, READ_TIMEOUTS_S[tries]
            )
            tries += 1
            for servo, reply in replies.items():
                if self._accept(ids.index(servo), reply):
                    missing.remove(servo)
        position, load, voltage, temperature, errors = self._telemetry.T
        return Reading(
            state=self.calibration.to_pose(position.tolist()),
            load_percent=load / 10,
            supply_v=voltage / 10,
            temperature_c=temperature.astype(float),
            error_bits=errors.copy(),
            missing=tuple(self.layout.names[ids.index(servo)] for servo in missing),
            retried=tries > 1,
        )

    def _accept(self, index: int, reply: Reply) -> bool:
        values = [register.decode(reply.data, reg.POSITION.address) for register in _TELEMETRY]
        phase = reg.PHASE.decode(self.settings[self.layout.names[index]])
        if not 0 <= values[0] < TURN_TICKS and not phase & reg.MULTI_TURN_BIT:
            return False
        self._telemetry[index] = [*values, reply.error_bits]
        return True

    def disable(self) -> list[str]:
        """Turn torque off. Returns the joints that did not confirm it."""
        return disable_torque(self.bus, self.calibration.ids)


def disable_torque(bus: Bus, ids: Mapping[str, int]) -> list[str]:
    """Turn torque off, servo by servo. Returns the joints that did not confirm it."""
    unconfirmed = []
    for joint, servo in ids.items():
        try:
            bus.write(servo, reg.TORQUE_ENABLE, 0)
        except Fault:
            unconfirmed.append(joint)
    return unconfirmed
