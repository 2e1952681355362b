"""One STS3215 in software: its control table, and the firmware behaviour that rig relies on."""

import math
from dataclasses import dataclass

from rig.hardware import registers as reg
from rig.hardware.registers import Register
from rig.joints import DEG_PER_TICK, TURN_TICKS
from rig.safety.watch import OVERHEAT_BIT, OVERLOAD_BIT, VOLTAGE_BIT

TOP_SPEED_TICKS_S = 270 / DEG_PER_TICK
CONTROL_PERIOD_S = 0.001
LEAST_DUTY = 0.016  # added to any output, to overcome friction
OVERLOAD_TRAVEL_TICKS = 50  # a shaft that moves further starts the overload timer again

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
    reg.PROTECTION_TIME: 200,
    reg.OVERLOAD_TORQUE: 80,
    reg.MAX_ACCELERATION: 100,
}


@dataclass(frozen=True, slots=True)
class Firmware:
    """Behaviour on which the sources are silent or disagree. rig must be right either way.

    The defaults are those of a third party's rebuild of version 3.10.
    """

    keeps_turns: bool = True  # a new homing offset leaves the count of turns as it was
    mode_clears_turns: bool = True
    shows_turns: bool = True  # the multi-turn bit acts at once, and not from the next start
    cancels_goals: bool = True  # a goal is lost if another write follows within a millisecond
    chases_stale_goal: bool = False  # switching torque on heads for the last goal written
    starts_powered: bool = False


class VirtualServo:
    """One servo's registers and firmware. Tests inject faults through its public attributes."""

    def __init__(self, stored: dict[Register, int], position_ticks: float) -> None:
        self._saved = bytearray(256)
        for register, value in (FACTORY | stored).items():
            self._saved[register.span] = register.encode(value)
        self.firmware = Firmware()
        self.shaft_ticks = position_ticks + reg.HOMING_OFFSET.decode(self._saved)
        self.stops_ticks = (-math.inf, math.inf)  # the shaft cannot pass these
        self.burden = 0.0  # the duty that it takes to hold the shaft still, where no physics says
        self.reversed = False  # the motor turns the wrong way
        self.supply_v = 12.0
        self.temperature_c = 30.0
        self.silent = False
        self.eeprom_writes = 0
        self.power_cycle()

    def power_off(self) -> None:
        """Go silent and limp, until `power_cycle`."""
        self.silent, self[reg.TORQUE_ENABLE] = True, 0
        self._unread.clear()

    def power_cycle(self) -> None:
        """Start as after a power cut or a brown-out: with the saved settings, and no turns."""
        self._table = bytearray(self._saved)
        self[reg.LOCK] = 1
        self[reg.TORQUE_LIMIT] = self[reg.MAX_TORQUE]
        self[reg.TORQUE_ENABLE] = self.firmware.starts_powered
        self.silent, self.duty = False, 0.0  # -1 to 1
        self.target_ticks = self._strained_at_ticks = self.shaft_ticks
        self._strained_s = self._written_ago_s = 0.0
        self._velocity = 0
        self._unread: set[Register] = set()  # written, and not yet seen by the control loop
        self._booted_phase = self[reg.PHASE]
        self._restart_turn_count()

    def __getitem__(self, register: Register) -> int:
        return register.decode(self._table)

    def __setitem__(self, register: Register, value: int) -> None:
        self._table[register.span] = register.encode(value)

    @property
    def position_ticks(self) -> float:
        """The position that the firmware steers by: it counts turns even when it reports none."""
        return self.shaft_ticks - self.zero_ticks

    @property
    def error_bits(self) -> int:
        supplied = self[reg.MIN_VOLTAGE] <= self.supply_v * 10 <= self[reg.MAX_VOLTAGE]
        return (
            VOLTAGE_BIT * (not supplied)
            | OVERHEAT_BIT * (self.temperature_c > self[reg.MAX_TEMPERATURE])
            | OVERLOAD_BIT * (self._strained_s >= self[reg.PROTECTION_TIME] / 100)
        )

    @property
    def max_duty(self) -> float:
        errors = self.error_bits
        if self[reg.TORQUE_ENABLE] != 1 or errors & OVERHEAT_BIT:
            return 0.0
        limit = self[reg.TORQUE_LIMIT] / 1000
        return min(limit, self[reg.PROTECTIVE_TORQUE] / 100) if errors & OVERLOAD_BIT else limit

    @property
    def speed_ticks_s(self) -> float:
        phase = self[reg.PHASE]
        if self._velocity == 0 and phase & reg.ZERO_IS_FULL_SPEED_BIT:
            return TOP_SPEED_TICKS_S
        return min(TOP_SPEED_TICKS_S, self._velocity * (1 if phase & reg.FINE_SPEED_BIT else 50))

    @property
    def duty_per_tick(self) -> float:
        """The position loop's gain. At P = 16 the output is full from about 21° away."""
        return self[reg.P_GAIN] / 4000

    def run(self, elapsed_s: float) -> None:
        """Let time pass, so that the control loop takes up what the last write has flagged."""
        self._written_ago_s += elapsed_s
        if self._written_ago_s >= CONTROL_PERIOD_S:
            self._take_up()

    def settle(self, shaft_ticks: float, elapsed_s: float) -> None:
        """Take the shaft's new angle from whatever moves it."""
        self.shaft_ticks = shaft_ticks
        if self[reg.TORQUE_ENABLE] != 1:
            self.target_ticks = shaft_ticks
        error = self.target_ticks - shaft_ticks
        demand = abs(error) * self.duty_per_tick + LEAST_DUTY if abs(error) > 1 else 0.0
        self._time_overload(min(demand, self[reg.TORQUE_LIMIT] / 1000), elapsed_s)
        self.duty = math.copysign(min(demand, self.max_duty), error)

    def read(self, address: int, size: int) -> bytes:
        ticks = round(self.position_ticks)
        phase = self[reg.PHASE] if self.firmware.shows_turns else self._booted_phase
        self[reg.POSITION] = ticks if phase & reg.MULTI_TURN_BIT else ticks % TURN_TICKS
        self[reg.LOAD] = round(self.duty * 1000)
        self[reg.VOLTAGE] = round(self.supply_v * 10)
        self[reg.TEMPERATURE] = round(self.temperature_c)
        self[reg.STATUS] = self.error_bits
        return bytes(self._table[address : address + size])

    def write(self, address: int, data: bytes) -> None:
        span = range(address, min(address + len(data), len(self._table)))
        mode, offset, was_on = self[reg.MODE], self[reg.HOMING_OFFSET], self[reg.TORQUE_ENABLE]
        self._table[span.start : span.stop] = data[: len(span)]
        stored = address < reg.TORQUE_ENABLE.address or address == reg.MAX_ACCELERATION.address
        if stored and not self[reg.LOCK]:
            self.eeprom_writes += 1
            self._saved[span.start : span.stop] = data[: len(span)]
        if reg.HOMING_OFFSET.address in span:
            self.zero_ticks += self[reg.HOMING_OFFSET] - offset
            self.target_ticks = self.shaft_ticks
            if not self.firmware.keeps_turns:
                self._restart_turn_count()
        if self[reg.MODE] != mode:
            self[reg.TORQUE_ENABLE] = self[reg.ACCELERATION] = self[reg.GOAL_VELOCITY] = 0
            self._velocity = 0
            if self.firmware.mode_clears_turns:
                self._restart_turn_count()
        if self.firmware.chases_stale_goal and self[reg.TORQUE_ENABLE] and not was_on:
            self._aim()
        # Every write assigns the flags, and so wipes out those of the write before it.
        self._unread = {
            key for key in (reg.GOAL_POSITION, reg.GOAL_VELOCITY) if key.address in span
        }
        self._written_ago_s = 0.0
        if not self.firmware.cancels_goals:
            self._take_up()

    def _take_up(self) -> None:
        if reg.GOAL_VELOCITY in self._unread:
            self._velocity = abs(self[reg.GOAL_VELOCITY])
        if reg.GOAL_POSITION in self._unread and self[reg.MODE] == 0:
            self._aim()
            self[reg.TORQUE_ENABLE] = 1
        self._unread.clear()

    def _aim(self) -> None:
        goal, low, high = self[reg.GOAL_POSITION], self[reg.MIN_POSITION], self[reg.MAX_POSITION]
        self.target_ticks = (max(low, min(high, goal)) if high else goal) + self.zero_ticks

    def _time_overload(self, demand: float, elapsed_s: float) -> None:
        """The timer starts above one threshold, and stops only strictly below another."""
        moved = abs(self.shaft_ticks - self._strained_at_ticks) > OVERLOAD_TRAVEL_TICKS
        if demand < self[reg.PROTECTIVE_TORQUE] / 100 or (
            moved and not self.error_bits & OVERLOAD_BIT
        ):
            self._strained_s, self._strained_at_ticks = 0.0, self.shaft_ticks
        elif self._strained_s or demand > self[reg.OVERLOAD_TORQUE] / 100:
            self._strained_s += elapsed_s

    def _restart_turn_count(self) -> None:
        offset = self[reg.HOMING_OFFSET]
        # Where the firmware takes zero to be. Tests shift it to put a servo a turn out.
        self.zero_ticks: int = offset + round(self.shaft_ticks - offset) // TURN_TICKS * TURN_TICKS
