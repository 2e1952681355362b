"""The physics behind the virtual bus: servos drive its joints, and it turns their shafts."""

import threading
from collections import deque
from collections.abc import Mapping, Sequence
from itertools import compress
from typing import Any

import numpy as np

from rig.calibration.file import Calibration
from rig.calibration.health import load_calibration
from rig.clock import Clock, SteppedClock
from rig.errors import Refused
from rig.hardware import registers as reg
from rig.joints import SO_JOINTS, JointLayout, Pose
from rig.kinematics.base import Base
from rig.kinematics.engine import mujoco
from rig.kinematics.model import MODELS, ArmModel
from rig.sim.bus import Shafts, VirtualBus, calibrated_servos
from rig.sim.poses import CALIBRATION, by_joint
from rig.sim.scene import compile_scene
from rig.sim.servo import CONTROL_PERIOD_S, VirtualServo
from rig.sim.variation import varied
from rig.sim.world_file import WorldFile
from rig.sim.world_keys import SERVO_TOP_SPEED_DEG_S

# An arm with the firmware's own gain follows real demonstrations worse than a stiffer one does.
# So the motion uses this multiple of it, while the servos report the load that real ones would.
STIFFER = 2.5
MAX_CATCH_UP_S = 0.25  # after a long pause in real time, nothing is gained by simulating all of it


class World:
    """One arm or two in a world, with the bus that drives each. Two need their `bases`.

    `file` may be replaced. The next `restart` then makes a new `model` and `data`, as it does for
    each seed of a world that varies.
    """

    def __init__(
        self,
        file: WorldFile,
        arms: Mapping[str, ArmModel],
        bases: Mapping[str, Base],
        calibration: Calibration,
        pose: Pose,
        clock: Clock,
    ) -> None:
        self.layout = calibration.layout
        if self.layout != JointLayout.of_arms(arms):
            raise Refused(f"The simulated arm's joints are {', '.join(SO_JOINTS)}, in that order.")
        self.file, self.arms, self.bases = file, arms, bases
        self.lock = threading.Lock()  # cameras read `data` from their own threads
        self._calibration, self._clock = calibration, clock
        self._offsets = np.array([entry.homing_offset for entry in calibration.entries.values()])
        self._compiled_from: object = None
        self.servos = calibrated_servos(calibration, pose)
        self._shafts = Shafts(self.servos, clock, self._advance)
        self.buses = {
            side: VirtualBus(list(compress(self.servos, own)), clock, self._shafts)
            for side, own in self.layout.arms.items()
        }
        self.restart(pose, powered=False)

    @classmethod
    def without_bench(
        cls, file: WorldFile, clock: Clock, bases: Mapping[str, Base] | None = None
    ) -> "World":
        """A world with its file's own arms, or with two at `bases`, in the shipped calibration."""
        bases = bases or file.keys.arm.placed
        arms = dict.fromkeys(bases or [""], MODELS[file.keys.arm.model])
        calibration = Calibration.of_arms(dict.fromkeys(arms, load_calibration(CALIBRATION)))
        return cls(file, arms, bases, calibration, np.zeros(len(calibration.layout)), clock)

    def like(self, file: WorldFile) -> "World":
        """Another world with the same arms, and a clock of its own."""
        pose = np.zeros(len(self.layout))
        return World(file, self.arms, self.bases, self._calibration, pose, SteppedClock())

    def to_radians(self, pose: Pose) -> Pose:
        """The angles of the models' joints when the arms report a pose."""
        true = pose + self.zeros
        return np.concatenate(
            [self.arms[side].to_radians(true[own]) for side, own in self.layout.arms.items()]
        )

    def restart(self, pose: Pose, powered: bool, seed: int = 0) -> None:
        """Forget all history and put the arms at `pose`, at a standstill, in a seed's world."""
        with self.lock:
            self._compile(seed)
            mujoco.mj_resetData(self.model, self.data)
            self._aim_ticks = self._shafts_at(pose)
            self.data.qpos[self.joints] = (self._aim_ticks - self._zero_ticks) / self._ticks_per_rad
            mujoco.mj_forward(self.model, self.data)
        self._unspent_s, self._steps = 0.0, 0
        self._target_ticks = self._aim_ticks.copy()
        self._delayed = deque[tuple[int, Any]]()  # targets, each with the step that takes it up
        self._shafts.moved_s = self._clock.now_s()
        goals = self._calibration.to_ticks(pose)
        for servo, shaft, goal in zip(self.servos, self._aim_ticks, goals, strict=True):
            servo.shaft_ticks = float(shaft)
            servo.power_cycle()
            if powered:
                servo.write(reg.GOAL_POSITION.address, reg.GOAL_POSITION.encode(goal))
                servo.run(CONTROL_PERIOD_S)

    def _compile(self, seed: int) -> None:
        keys, calibration = varied(self.file.keys, seed), self._calibration
        if self._compiled_from == (keys, self.file.info.hash):
            return
        self.model = compile_scene(self.file, keys, self.arms, self.bases)
        self.keys, self._compiled_from = keys, (keys, self.file.info.hash)
        self.data, self.zeros = mujoco.MjData(self.model), by_joint(self.layout, keys.arm.zeros_deg)
        first = self.model.joint(self.layout.names[0]).qposadr[0]
        self.joints = slice(first, first + len(self.layout))  # their angles in `data.qpos`
        # Each shaft's angle is a straight line in its joint's.
        low, high = (self._shafts_at(end) for end in (calibration.low, calibration.high))
        rad_per_unit = np.concatenate([arm.rad_per_unit for arm in self.arms.values()])
        self._ticks_per_rad = (high - low) / (rad_per_unit * calibration.spans_deg)
        self._zero_ticks = low - self._ticks_per_rad * self.to_radians(calibration.low)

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
        arm, delayed = self.keys.arm, self._delayed
        delayed.append((self._steps + round(arm.delay_ms / 1000 / step_s), target))
        reach = speed * (arm.top_speed_deg_s / SERVO_TOP_SPEED_DEG_S) * step_s
        limit = np.where(self.layout.is_gripper, limit, limit * arm.strength)
        angles, aim = data.qpos[self.joints], self._aim_ticks
        controls, direction = data.ctrl[: len(servos)], np.sign(self._ticks_per_rad)
        with self.lock:
            for _ in range(steps):
                while delayed and delayed[0][0] <= self._steps:
                    self._target_ticks = delayed.popleft()[1]
                self._steps += 1
                # The firmware moves its set point towards the goal at the allowed speed.
                aim += np.minimum(np.maximum(self._target_ticks - aim, -reach), reach)
                duty = (aim - angles * self._ticks_per_rad - self._zero_ticks) * gain
                controls[:] = np.minimum(np.maximum(duty, -limit), limit) * direction
                mujoco.mj_step(model, data)
        shafts = angles * self._ticks_per_rad + self._zero_ticks
        aim[limit == 0] = shafts[limit == 0]
        for servo, shaft in zip(servos, shafts.tolist(), strict=True):
            servo.settle(shaft, steps * step_s)
