"""The physics behind the virtual bus: servos drive its joints, and it turns their shafts."""

import threading
from collections.abc import Mapping, Sequence
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np

from rig.calibration.file import Calibration
from rig.clock import Clock
from rig.errors import Refused
from rig.hardware import registers as reg
from rig.joints import SO_JOINTS, JointLayout, Pose
from rig.kinematics.engine import mujoco
from rig.kinematics.model import ArmModel, Base, armless, stand
from rig.sim.bus import Shafts, VirtualBus, calibrated_servos
from rig.sim.servo import CONTROL_PERIOD_S, VirtualServo

SCENE = Path(__file__).with_name("scene.xml")
# An arm with the firmware's own gain follows real demonstrations worse than a stiffer one does.
# So the motion uses this multiple of it, while the servos report the load that real ones would.
STIFFER = 2.5
MAX_CATCH_UP_S = 0.25  # after a long pause in real time, nothing is gained by simulating all of it
ARM_TYPE, SECOND_ARM_TYPE = 2, 8  # MuJoCo's contype of an arm's solid parts
FRONT_OF_TWO = {"pos": [0.8, 0, 0.55], "xyaxes": [0, 1, 0, -0.6, 0, 0.8]}


def _compile(arms: Mapping[str, ArmModel], bases: Mapping[str, Base]) -> Any:
    """The scene with its arms. Two meet each other in physics, though neither meets itself."""
    if len(arms) == 1:
        return arms[""].spec(SCENE).compile()
    scene, specs = armless(SCENE), {side: arm.spec() for side, arm in arms.items()}
    for geom in list(specs.values())[-1].geoms:
        if geom.contype == ARM_TYPE:
            geom.contype, geom.conaffinity = SECOND_ARM_TYPE, geom.conaffinity | ARM_TYPE
    for side, spec in specs.items():
        stand(spec, side, bases[side], scene)
    front = scene.camera("front")
    front.pos, front.alt.xyaxes = FRONT_OF_TWO.values()
    return scene.compile()


class World:
    """One arm or two on a table, with the bus that drives each. Two need their `bases`."""

    def __init__(
        self,
        arms: Mapping[str, ArmModel],
        bases: Mapping[str, Base],
        calibration: Calibration,
        pose: Pose,
        clock: Clock,
    ) -> None:
        self.layout = calibration.layout
        if self.layout != JointLayout.of_arms(arms):
            raise Refused(f"The simulated arm's joints are {', '.join(SO_JOINTS)}, in that order.")
        self.arms, self.bases, self.model = arms, bases, _compile(arms, bases)
        self.data = mujoco.MjData(self.model)
        first = self.model.joint(self.layout.names[0]).qposadr[0]
        self.joints = slice(first, first + len(self.layout))  # their angles in `data.qpos`
        self.lock = threading.Lock()  # cameras read `data` from their own threads
        self._calibration, self._clock = calibration, clock
        # Each shaft's angle is a straight line in its joint's.
        self._offsets = np.array([entry.homing_offset for entry in calibration.entries.values()])
        low, high = (self._shafts_at(end) for end in (calibration.low, calibration.high))
        rad_per_unit = np.concatenate([arm.rad_per_unit for arm in arms.values()])
        self._ticks_per_rad = (high - low) / (rad_per_unit * calibration.spans_deg)
        self._zero_ticks = low - self._ticks_per_rad * self.to_radians(calibration.low)
        self.servos = calibrated_servos(calibration, pose)
        self._shafts = Shafts(self.servos, clock, self._advance)
        self.buses = {
            side: VirtualBus(list(compress(self.servos, own)), clock, self._shafts)
            for side, own in self.layout.arms.items()
        }
        self.restart(pose, powered=False)

    def to_radians(self, pose: Pose) -> Pose:
        """The angles of the models' joints in a pose."""
        return np.concatenate(
            [self.arms[side].to_radians(pose[own]) for side, own in self.layout.arms.items()]
        )

    def restart(self, pose: Pose, powered: bool) -> None:
        """Forget all history and put the arms at `pose`, at a standstill."""
        with self.lock:
            mujoco.mj_resetData(self.model, self.data)
            self._aim_ticks = self._shafts_at(pose)
            self.data.qpos[self.joints] = (self._aim_ticks - self._zero_ticks) / self._ticks_per_rad
            mujoco.mj_forward(self.model, self.data)
        self._unspent_s = 0.0
        self._shafts.moved_s = self._clock.now_s()
        goals = self._calibration.to_ticks(pose)
        for servo, shaft, goal in zip(self.servos, self._aim_ticks, goals, strict=True):
            servo.shaft_ticks = float(shaft)
            servo.power_cycle()
            if powered:
                servo.write(reg.GOAL_POSITION.address, reg.GOAL_POSITION.encode(goal))
                servo.run(CONTROL_PERIOD_S)

    def _shafts_at(self, pose: Pose) -> Any:
        return (np.array(self._calibration.to_ticks(pose)) + self._offsets).astype(float)

    def _advance(self, servos: Sequence[VirtualServo], elapsed_s: float) -> None:
        model, data, step_s = self.model, self.data, self.model.opt.timestep
        self._unspent_s += min(elapsed_s, MAX_CATCH_UP_S)
        steps = round(self._unspent_s / step_s)
        if not steps:
            return
        self._unspent_s -= steps * step_s
        target, gain, limit, speed = np.array(
            [
                (s.target_ticks, STIFFER * s.duty_per_tick, s.max_duty, s.speed_ticks_s)
                for s in servos
            ]
        ).T
        reach, direction = speed * step_s, np.sign(self._ticks_per_rad)
        angles, controls, aim = data.qpos[self.joints], data.ctrl, self._aim_ticks
        with self.lock:
            for _ in range(steps):
                # The firmware moves its set point towards the goal at the allowed speed.
                aim += np.minimum(np.maximum(target - aim, -reach), reach)
                duty = (aim - angles * self._ticks_per_rad - self._zero_ticks) * gain
                controls[:] = np.minimum(np.maximum(duty, -limit), limit) * direction
                mujoco.mj_step(model, data)
        shafts = angles * self._ticks_per_rad + self._zero_ticks
        aim[limit == 0] = shafts[limit == 0]
        for servo, shaft in zip(servos, shafts.tolist(), strict=True):
            servo.settle(shaft, steps * step_s)
