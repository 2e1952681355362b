"""The arm that is powered: its settings, and the only code that writes a goal."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Annotated

import msgspec
import numpy as np
from numpy.typing import ArrayLike, NDArray

from rig.calibration.file import Calibration
from rig.errors import Fault, Refused
from rig.files import Config
from rig.frames import Drive, Reading
from rig.hardware import registers as reg
from rig.hardware.arm import Arm
from rig.hardware.bus import Bus
from rig.hardware.registers import Register
from rig.hardware.robot import Robot
from rig.hardware.turns import POWER_CYCLE, clear_turns
from rig.joints import DEG_PER_TICK, TURN_TICKS, Mask, Pose

GRIP_PERMILLE = 500
FULL_SPEED_DEG_S = 360
TAKE_UP_S = 0.0015  # a servo takes a goal up within a millisecond, if no other write comes first
ACCELERATION = 254  # a servo starts with 0, which is how a restart shows

# What LeRobot gives a follower. Policies were trained on arms that respond this way.
SETTINGS = {reg.RETURN_DELAY: 0, reg.MAX_ACCELERATION: 254, reg.MODE: 0}
GRIPPER_SETTINGS = {reg.PROTECTION_CURRENT: 250, reg.OVERLOAD_TORQUE: 25}
GAIN_NAMES = {reg.P_GAIN: "p", reg.I_GAIN: "i", reg.D_GAIN: "d"}
_MOTION = (reg.TORQUE_ENABLE, reg.ACCELERATION, reg.GOAL_POSITION, reg.GOAL_TIME, reg.GOAL_VELOCITY)

type _Gain = Annotated[int, msgspec.Meta(ge=0, le=254)]


class Gains(Config, frozen=True):
    """The gains of every servo's position loop. The defaults are LeRobot's."""

    p: Annotated[int, msgspec.Meta(ge=8, le=254)] = 16
    i: _Gain = 0
    d: _Gain = 32


class Follower(Arm, Robot):
    """One SO arm as a Robot. It saves nothing in the servos, so their owner's settings remain."""

    def __init__(self, bus: Bus, calibration: Calibration, name: str, gains: Gains) -> None:
        super().__init__(bus, calibration, name)
        self._gains: dict[Register, int] = {k: getattr(gains, v) for k, v in GAIN_NAMES.items()}
        self._own_gains = {key: self._column(key) for key in GAIN_NAMES}
        self._most_torque = np.minimum(
            self._column(reg.MAX_TORQUE), np.where(self.layout.is_gripper, GRIP_PERMILLE, 1000)
        )
        phases = self._column(reg.PHASE)
        self._speed_unit_ticks_s = np.where(phases & reg.FINE_SPEED_BIT, 1, 50)
        self._full_speed = np.where(
            phases & reg.ZERO_IS_FULL_SPEED_BIT, 0, self._velocities(FULL_SPEED_DEG_S)
        )
        self._marked = np.zeros(len(self.layout), bool)  # it reads back ACCELERATION
        self._sends_all = True  # the next packet holds all of _MOTION
        self._sent_s = -np.inf

    def changed_gains(self) -> str:
        changes = [
            f"{name} = {self._gains[key]} in place of {' or '.join(map(str, own))}"
            for key, name in GAIN_NAMES.items()
            if (own := sorted(set(self._own_gains[key].tolist()) - {self._gains[key]}))
        ]
        return f"The servos run with the gains {', and '.join(changes)}." if changes else ""

    def _finish(self) -> Reading:
        reading = super()._finish()
        restarted = self._marked & (self.status[reg.ACCELERATION] == 0)
        return replace(reading, restarted=restarted) if restarted.any() else reading

    def configure(self) -> None:
        self.settings = {joint: self._read_settings(joint) for joint in self.layout.names}
        powered = self._column(reg.TORQUE_ENABLE) == 1
        if odd := self.layout.named(powered & (self._column(reg.MODE) != 0)):
            raise Refused(
                f"{', '.join(odd)} is powered in a mode other than position control, and changing "
                "that would drop it.",
                "Support the arm and run `rig park --release`.",
            )
        ids = self.calibration.ids
        if out := clear_turns(self.bus, {name: ids[name] for name in self.layout.named(~powered)}):
            raise Refused(
                f"{', '.join(out)} counts a whole turn more or less than it shows, and would run "
                "to its stop.",
                POWER_CYCLE,
            )
        self.restore(np.ones_like(powered))
        self._refuse_across_wraparound()

    def restore(self, joints: Mask) -> None:
        self.bus.clock.sleep_until(self._sent_s + TAKE_UP_S)
        for at in np.flatnonzero(joints):
            joint, servo = self.layout.names[at], self._ids[at]
            table = self.settings[joint] = self.bus.read_settings(servo)
            wanted = (
                SETTINGS | self._gains | (GRIPPER_SETTINGS if self.layout.is_gripper[at] else {})
            )
            wanted[reg.PHASE] = reg.PHASE.decode(table) & ~reg.MULTI_TURN_BIT
            self.bus.apply(
                servo, {k: value for k, value in wanted.items() if k.decode(table) != value}
            )
            self.bus.write(servo, reg.ACCELERATION, ACCELERATION)  # last, as it says "done"
            self._marked[at] = self.bus.read(servo, reg.ACCELERATION) != 0
        self._sends_all = True

    def rounded(self, goal: Pose) -> Pose:
        return self.calibration.to_pose(self.calibration.to_ticks(goal))

    def send(self, goal: Pose, drive: Drive) -> None:
        """Write what differs from the last reading, and then the goals.

        They go last and in one packet, because any write cancels a goal that has just come.
        """
        clock, status, on = self.bus.clock, self.status, ~drive.off
        clock.sleep_until(self._sent_s + TAKE_UP_S)
        powered = status[reg.TORQUE_ENABLE] == 1
        self._write_all([reg.TORQUE_ENABLE], [0], drive.off & powered)
        torques = np.minimum(np.round(10 * drive.torque_percent).astype(int), self._most_torque)
        self._write_all([reg.TORQUE_LIMIT], [torques], on & (status[reg.TORQUE_LIMIT] != torques))
        ticks = self.calibration.to_ticks(goal)
        speeds = self._velocities(drive.speed_deg_s) if drive.speed_deg_s else self._full_speed
        if self._sends_all or (on & (~powered | (status[reg.GOAL_VELOCITY] != speeds))).any():
            self._write_all(_MOTION, [1, ACCELERATION, ticks, 0, speeds], on)
        else:
            self._write_all([reg.GOAL_POSITION], [ticks], on)
        self._sends_all, self._sent_s = False, clock.now_s()

    def disable(self) -> list[str]:
        """Turn torque off, and give the servos their own gains, torque and speed back."""
        unconfirmed = super().disable()
        own = self._own_gains | {
            reg.TORQUE_LIMIT: self._most_torque,
            reg.GOAL_VELOCITY: self._full_speed,
        }
        for at, (joint, servo) in enumerate(self.calibration.ids.items()):
            now = self._gains | {key: column[at] for key, column in self.status.items()}
            if joint not in unconfirmed:
                with suppress(Fault):  # they come back with the next power cycle too
                    self.bus.apply(
                        servo, {k: int(v[at]) for k, v in own.items() if v[at] != now[k]}
                    )
        return unconfirmed

    def _refuse_across_wraparound(self) -> None:
        """Refuse a joint that stands across the wraparound from its range.

        A servo steers along a line, so from there any goal is nearly a turn away.
        """
        positions = self._column(reg.POSITION)
        beside_range = self.calibration.to_ticks(self.calibration.to_pose(positions))
        for joint, ticks, near in zip(self.layout.names, positions, beside_range, strict=True):
            if not (0 <= ticks < TURN_TICKS and ticks == near):
                raise Refused(
                    f"{joint} reads {ticks}, across the encoder's wraparound from its range, "
                    "and would swing the long way round.",
                    "Move it towards its middle by hand, switch the arm's power off and on, and "
                    "run again.",
                )

    def _velocities(self, speed_deg_s: float) -> NDArray[np.int64]:
        return (speed_deg_s / DEG_PER_TICK / self._speed_unit_ticks_s).astype(np.int64)

    def _write_all(
        self, registers: Sequence[Register], columns: Sequence[ArrayLike], chosen: Mask
    ) -> None:
        """Write each `chosen` joint's values in one packet. A column may be one value for all."""
        if chosen.any():
            rows = np.array(np.broadcast_arrays(self._ids, *columns)).T[chosen].tolist()
            self.bus.sync_write(registers, {servo: values for servo, *values in rows})

    def _column(self, register: Register) -> NDArray[np.int64]:
        return np.array([register.decode(table) for table in self.settings.values()])
