"""The arm that is powered: its settings, and the only code that writes a goal."""

from collections.abc import Collection

import numpy as np

from rig.errors import Refused
from rig.hardware import registers as reg
from rig.hardware.arm import Arm
from rig.hardware.registers import Register
from rig.joints import DEG_PER_TICK, GRIPPER, TURN_TICKS, Mask, Pose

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


class Follower(Arm):
    def powered_goals(self) -> tuple[Mask, Pose]:
        """Which joints hold torque now, and the goals in their registers."""
        self.settings = {joint: self._read_settings(joint) for joint in self.calibration.joints}
        goals = self._column(reg.GOAL_POSITION)
        in_range = [
            entry.range_min <= goal <= entry.range_max
            for entry, goal in zip(self.calibration.entries.values(), goals, strict=True)
        ]
        powered = np.array(self._column(reg.TORQUE_ENABLE)) == 1
        return powered, np.where(in_range, self.calibration.to_pose(goals), np.nan)

    def configure(self) -> None:
        """Bring the settings in line without touching torque, so a raised arm stays up."""
        for joint, entry in self.calibration.entries.items():
            table = self.settings[joint]
            if reg.MODE.decode(table) != 0 and reg.TORQUE_ENABLE.decode(table):
                raise Refused(
                    f"{joint} is powered in a mode other than position control, and changing that "
                    "would drop it.",
                    "Support the arm and run `rig park --release`.",
                )
            single_turn = {reg.PHASE: reg.PHASE.decode(table) & ~reg.MULTI_TURN_BIT}
            own = GRIPPER_SETTINGS if joint == GRIPPER else {}
            self.bus.store(entry.id, SETTINGS | single_turn | own)
            self.bus.write(entry.id, reg.ACCELERATION, 254)
            if joint == GRIPPER:  # MAX_TORQUE counts only from the next power-up
                self.bus.write(entry.id, reg.TORQUE_LIMIT, GRIP_PERMILLE)
        self._refuse_miscounted_turns()

    def _refuse_miscounted_turns(self) -> None:
        """A servo steers along a line, so from across the seam any goal is nearly a turn away."""
        positions = self._column(reg.POSITION)
        beside_range = self.calibration.to_ticks(self.calibration.to_pose(positions))
        for joint, ticks, near in zip(
            self.calibration.joints, positions, beside_range, strict=True
        ):
            if not (0 <= ticks < TURN_TICKS and ticks == near):
                raise Refused(
                    f"{joint} reads {ticks}, across the encoder's seam from its range, and would "
                    "swing the long way round.",
                    "Move it towards its middle by hand, switch the arm's power off and on, and "
                    "run again.",
                )

    def cap_speed(self, speed_deg_s: float | None) -> None:
        """Have the servos themselves move slowly, or with None at full speed again."""
        for joint, entry in self.calibration.entries.items():
            phase = reg.PHASE.decode(self.settings[joint])
            unit_ticks_s = 1 if phase & reg.FINE_SPEED_BIT else 50
            value = int((speed_deg_s or FULL_SPEED_DEG_S) / DEG_PER_TICK / unit_ticks_s)
            uncapped = speed_deg_s is None and phase & reg.ZERO_IS_FULL_SPEED_BIT
            self.bus.write(entry.id, reg.GOAL_VELOCITY, 0 if uncapped else value)

    def send(self, goal: Pose, cut: Collection[str] = ()) -> None:
        """Write goals, which turns torque on. Joints in `cut` get none and are turned off."""
        entries = self.calibration.entries
        ticks = dict(zip(self.calibration.ids, self.calibration.to_ticks(goal), strict=True))
        if cut:
            self.bus.sync_write(reg.TORQUE_ENABLE, {entries[joint].id: 0 for joint in cut})
            for joint in cut:
                del ticks[entries[joint].id]
        self.bus.sync_write(reg.GOAL_POSITION, ticks)

    def power(self, goal: Pose) -> None:
        """Turn torque on at `goal`. The goal goes first, so that no stale one is chased."""
        for servo, ticks in zip(self.calibration.ids, self.calibration.to_ticks(goal), strict=True):
            self.bus.write(servo, reg.GOAL_POSITION, ticks)
            self.bus.write(servo, reg.TORQUE_ENABLE, 1)

    def ease_grip(self, eased: bool) -> None:
        limit = EASED_GRIP_PERMILLE if eased else GRIP_PERMILLE
        self.bus.sync_write(reg.TORQUE_LIMIT, {self.calibration.entries[GRIPPER].id: limit})

    def _column(self, register: Register) -> list[int]:
        return [register.decode(table) for table in self.settings.values()]
