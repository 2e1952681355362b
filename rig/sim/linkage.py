"""The scripted expert's inverse kinematics, in closed form."""

import cmath
import math

import numpy as np

from rig.joints import Pose, joint_name
from rig.kinematics.engine import mujoco
from rig.kinematics.rotations import Array
from rig.sim.layout import ArmFrame
from rig.sim.world import World

HAND_M = 0.158  # from the wrist to between the pads
PITCH_STEP_DEG, FLATTEST_DEG = 5.0, 20.0


class Linkage:
    """The arm in its own vertical plane, as forward + up * 1j, when every joint is at zero."""

    def __init__(self, world: World, arm: ArmFrame) -> None:
        self._pan_axis_m, self._zeros = arm.pan_axis_m, world.zeros[world.layout.arms[arm.side]]
        data = mujoco.MjData(world.model)
        data.qpos[world.joints] = world.to_radians(-world.zeros)
        mujoco.mj_kinematics(world.model, data)
        shoulder, elbow, wrist, hand = (
            complex(*arm.own(data.body(joint_name(arm.side, link)).xpos)[::2]) - self._pan_axis_m[0]
            for link in ("upper_arm", "lower_arm", "wrist", "gripper")
        )
        self._shoulder, self._upper_arm, self._forearm = shoulder, elbow - shoulder, wrist - elbow
        self._pitch_deg = -math.degrees(cmath.phase(hand - wrist))

    def solve(
        self, point_m: Array, aside_m: float, pitch_deg: float, twist_deg: float, gripper: float
    ) -> Pose:
        """The pose that has `point_m` between the jaws, `aside_m` from the roll axis.

        The gripper points `pitch_deg` below level, or less if it could not reach otherwise.
        """
        flat = complex(*(point_m[:2] - self._pan_axis_m))
        aside = aside_m * cmath.exp(1j * math.radians(twist_deg))
        bearing = cmath.phase(flat) - math.asin(aside.imag / max(abs(flat), 2 * abs(aside_m)))
        hand = (HAND_M + 1j * aside.real) * cmath.exp(-1j * math.radians(pitch_deg))
        wrist = abs(flat) + 1j * point_m[2] - hand - self._shoulder
        upper, fore, reach = abs(self._upper_arm), abs(self._forearm), abs(wrist)
        if reach > upper + fore and pitch_deg > FLATTEST_DEG:
            return self.solve(point_m, aside_m, pitch_deg - PITCH_STEP_DEG, twist_deg, gripper)
        bend = math.acos(np.clip((upper**2 + reach**2 - fore**2) / (2 * upper * reach), -1, 1))
        upper_arm = cmath.rect(upper, cmath.phase(wrist) + bend)
        lift = math.degrees(cmath.phase(self._upper_arm / upper_arm))
        dip = math.degrees(cmath.phase(self._forearm / (wrist - upper_arm)))
        flex = pitch_deg - self._pitch_deg - dip
        true = np.array([-math.degrees(bearing), lift, dip - lift, flex, twist_deg, gripper])
        return np.asarray(true - self._zeros)
