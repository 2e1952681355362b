"""The arm that is powered: its settings, and the only code that writes a goal."""

import numpy as np

from rig.errors import Refused
from rig.hardware import registers as reg
from rig.hardware.arm import Arm
from rig.hardware.registers import Register
from rig.hardware.robot import Robot
from rig.joints import DEG_PER_TICK, TURN_TICKS, Mask, Pose

GRIP_PERMILLE = 500
EASED_GRIP_PERMILLE = 200  # under the overload threshold, so a long grip neither trips nor burns
FULL_SPEED_DEG_S = 360

# What LeRobot gives a follower. Policies were trained on arms that respond this way.
SETTINGS = {
    reg.RETURN_DELAY: 0,
    reg.MAX_ACCELERATION: 254,
    reg.MODE: 0,
    reg.P_GAIN: 16,
    reg.I_GAIN: 0,
    reg.D_GAIN: 32,
}
GRIPPER_SETTINGS = {
    reg.MAX_TORQUE: GRIP_PERMILLE,
    reg.PROTECTION_CURRENT: 250,
    reg.OVERLOAD_TORQUE: 25,
}


class Follower(Arm, Robot):
    """One SO arm as a Robot."""

    _has_eased = False  # a grip, at any time

    def held_goals(self) -> tuple[Mask, Pose]:
        self.settings = {joint: self._read_settings(joint) for joint in self.layout.names}
        goals = self._column(reg.GOAL_POSITION)
        in_range = [
            entry.range_min <= goal <= entry.range_max
            for entry, goal in zip(self.calibration.entries.values(), goals, strict=True)
        ]
        powered = np.array(self._column(reg.TORQUE_ENABLE)) == 1
        return powered, np.where(in_range, self.calibration.to_pose(goals), np.nan)

    def configure(self) -> None:
        grippers = self.layout.named(self.layout.is_gripper)
        for joint, entry in self.calibration.entries.items():
            table = self.settings[joint]
            if reg.MODE.decode(table) != 0 and reg.TORQUE_ENABLE.decode(table):
                raise Refused(
                    f"{joint} is powered in a mode other than position control, and changing that "
                    "would drop it.",
                    "Support the arm and run `rig park --release`.",
                )
            single_turn = {reg.PHASE: reg.PHASE.decode(table) & ~reg.MULTI_TURN_BIT}
            own = GRIPPER_SETTINGS if joint in grippers else {}
            self.bus.store(entry.id, SETTINGS | single_turn | own)
            self.bus.write(entry.id, reg.ACCELERATION, 254)
            if joint in grippers:  # MAX_TORQUE counts only from the next power-up
                self.bus.write(entry.id, reg.TORQUE_LIMIT, GRIP_PERMILLE)
        self._refuse_miscounted_turns()

    def _refuse_miscounted_turns(self) -> None:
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

    def limit_speed(self, speed_deg_s: float | None) -> None:
        for joint, entry in self.calibration.entries.items():
            phase = reg.PHASE.decode(self.settings[joint])
            unit_ticks_s = 1 if phase & reg.FINE_SPEED_BIT else 50
            value = int((speed_deg_s or FULL_SPEED_DEG_S) / DEG_PER_TICK / unit_ticks_s)
            uncapped = speed_deg_s is None and phase & reg.ZERO_IS_FULL_SPEED_BIT
            self.bus.write(entry.id, reg.GOAL_VELOCITY, 0 if uncapped else value)

    def rounded(self, goal: Pose) -> Pose:
        return self.calibration.to_pose(self.calibration.to_ticks(goal))

    def send(self, goal: Pose, off: Mask, eased: Mask) -> None:
        ticks = self.calibration.to_ticks(goal)
        if off.any():
            self._write_all(reg.TORQUE_ENABLE, [0] * len(ticks), off)
        self._write_all(reg.GOAL_POSITION, ticks, ~off)  # a goal turns torque on
        self._has_eased |= bool(eased.any())
        if self._has_eased:  # on every tick, since nothing acknowledges it
            limits = np.where(eased, EASED_GRIP_PERMILLE, GRIP_PERMILLE).tolist()
            self._write_all(reg.TORQUE_LIMIT, limits, self.layout.is_gripper)

    def enable(self, goal: Pose) -> None:
        ids = self.calibration.ids.values()
        for servo, ticks in zip(ids, self.calibration.to_ticks(goal), strict=True):
            self.bus.write(servo, reg.GOAL_POSITION, ticks)  # first, so no stale goal is chased
            self.bus.write(servo, reg.TORQUE_ENABLE, 1)

    def _write_all(self, register: Register, values: list[int], chosen: Mask) -> None:
        """Write each `chosen` joint's value, all in one packet."""
        rows = zip(self.calibration.ids.values(), values, chosen, strict=True)
        self.bus.sync_write(register, {servo: value for servo, value, flag in rows if flag})

    def _column(self, register: Register) -> list[int]:
        return [register.decode(table) for table in self.settings.values()]
