"""One STS3215 in software: its control table, and the firmware behaviour that rig relies on."""

import math

from rig.hardware import registers as reg
from rig.hardware.registers import Register
from rig.joints import DEG_PER_TICK, TURN_TICKS
from rig.safety.watch import OVERHEAT_BIT, OVERLOAD_BIT, VOLTAGE_BIT

TOP_SPEED_TICKS_S = 270 / DEG_PER_TICK
OVERLOAD_AFTER_S = 2.0

FACTORY = {
    reg.FIRMWARE: 3 | 10 << 8,
    reg.MODEL: reg.STS3215,
    reg.ID: 1,
    reg.RESPONSE_LEVEL: 1,
    reg.MAX_POSITION: 4095,
    reg.MAX_TEMPERATURE: 70,
    reg.MAX_VOLTAGE: 140,
    reg.MIN_VOLTAGE: 40,
    reg.MAX_TORQUE: 1000,
    reg.PHASE: 12,
    reg.P_GAIN: 32,
    reg.D_GAIN: 32,
    reg.PROTECTION_CURRENT: 310,
    reg.PROTECTIVE_TORQUE: 20,
    reg.OVERLOAD_TORQUE: 80,
    reg.MAX_ACCELERATION: 100,
}


class VirtualServo:
    """One servo's registers and firmware. Tests inject faults through its public attributes."""

    def __init__(self, stored: dict[Register, int], position_ticks: float) -> None:
        self._saved = bytearray(256)
        for register, value in (FACTORY | stored).items():
            self._saved[register.address : register.address + register.size] = register.encode(
                value
            )
        self.shaft_ticks = position_ticks + reg.HOMING_OFFSET.decode(self._saved)
        self.stops_ticks = (-math.inf, math.inf)  # the shaft cannot pass these
        self.duty = 0.0  # -1 to 1
        self.supply_v = 12.0
        self.temperature_c = 30.0
        self.silent = False
        self.eeprom_writes = 0
        self.power_cycle()

    def power_cycle(self) -> None:
        self._table = bytearray(self._saved)
        self[reg.LOCK] = 1
        self[reg.TORQUE_LIMIT] = self[reg.MAX_TORQUE]
        self.target_ticks = self.shaft_ticks
        self._strained_s = 0.0
        self._restart_turn_count()

    def __getitem__(self, register: Register) -> int:
        return register.decode(self._table)

    def __setitem__(self, register: Register, value: int) -> None:
        self._table[register.address : register.address + register.size] = register.encode(value)

    @property
    def position_ticks(self) -> float:
        """The position that the firmware steers by: it counts turns even when it reports none."""
        return self.shaft_ticks - self._zero_ticks

    @property
    def error_bits(self) -> int:
        supplied = self[reg.MIN_VOLTAGE] <= self.supply_v * 10 <= self[reg.MAX_VOLTAGE]
        errors = {
            VOLTAGE_BIT: not supplied,
            OVERHEAT_BIT: self.temperature_c > self[reg.MAX_TEMPERATURE],
            OVERLOAD_BIT: self._strained_s >= OVERLOAD_AFTER_S,
        }
        return sum(bit for bit, is_set in errors.items() if is_set)

    @property
    def max_duty(self) -> float:
        errors = self.error_bits
        if self[reg.TORQUE_ENABLE] != 1 or errors & OVERHEAT_BIT:
            return 0.0
        limit = self[reg.TORQUE_LIMIT] / 1000
        return min(limit, self[reg.PROTECTIVE_TORQUE] / 100) if errors & OVERLOAD_BIT else limit

    @property
    def speed_ticks_s(self) -> float:
        phase, asked = self[reg.PHASE], abs(self[reg.GOAL_VELOCITY])
        if asked == 0 and phase & reg.ZERO_IS_FULL_SPEED_BIT:
            return TOP_SPEED_TICKS_S
        return min(TOP_SPEED_TICKS_S, asked * (1 if phase & reg.FINE_SPEED_BIT else 50))

    @property
    def duty_per_tick(self) -> float:
        """The position loop's gain. At P = 16 the output is full from about 9° away."""
        return self[reg.P_GAIN] / 1600

    def settle(self, shaft_ticks: float, elapsed_s: float) -> None:
        """Take the shaft's new angle from whatever moves it."""
        still = abs(shaft_ticks - self.shaft_ticks) < 30 * elapsed_s
        self.shaft_ticks = shaft_ticks
        if self[reg.TORQUE_ENABLE] != 1:
            self.target_ticks = shaft_ticks
        demand, limit = (self.target_ticks - shaft_ticks) * self.duty_per_tick, self.max_duty
        self.duty = max(-limit, min(limit, demand))
        if self._strained_s >= OVERLOAD_AFTER_S:
            strained = abs(demand) * 100 >= self[reg.PROTECTIVE_TORQUE]
        else:
            strained = still and abs(self.duty) * 100 > self[reg.OVERLOAD_TORQUE]
        self._strained_s = self._strained_s + elapsed_s if strained else 0.0

    def read(self, address: int, size: int) -> bytes:
        ticks = round(self.position_ticks)
        self[reg.POSITION] = ticks if self[reg.PHASE] & reg.MULTI_TURN_BIT else ticks % TURN_TICKS
        self[reg.LOAD] = round(self.duty * 1000)
        self[reg.VOLTAGE] = round(self.supply_v * 10)
        self[reg.TEMPERATURE] = round(self.temperature_c)
        self[reg.STATUS] = self.error_bits
        return bytes(self._table[address : address + size])

    def write(self, address: int, data: bytes) -> None:
        span = range(address, min(address + len(data), len(self._table)))
        mode = self[reg.MODE]
        self._table[span.start : span.stop] = data[: len(span)]
        if address < reg.TORQUE_ENABLE.address or address == reg.MAX_ACCELERATION.address:
            self.eeprom_writes += 1
            if not self[reg.LOCK]:
                self._saved[span.start : span.stop] = data[: len(span)]
        if reg.HOMING_OFFSET.address in span:
            self._restart_turn_count()
        if self[reg.MODE] != mode:
            self[reg.TORQUE_ENABLE] = self[reg.ACCELERATION] = self[reg.GOAL_VELOCITY] = 0
        if reg.GOAL_POSITION.address in span:
            goal, low, high = (
                self[reg.GOAL_POSITION],
                self[reg.MIN_POSITION],
                self[reg.MAX_POSITION],
            )
            self.target_ticks = (max(low, min(high, goal)) if high else goal) + self._zero_ticks
            self[reg.TORQUE_ENABLE] = 1

    def _restart_turn_count(self) -> None:
        offset = self[reg.HOMING_OFFSET]
        self._zero_ticks = offset + round(self.shaft_ticks - offset) // TURN_TICKS * TURN_TICKS
