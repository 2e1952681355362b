"""`scripted`: picks the cube up and drops it in the bin, reading their places from the physics."""

import cmath
import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from rig.control.source import Source, SourceInput
from rig.frames import Command
from rig.joints import Pose, joint_name
from rig.kinematics.engine import mujoco
from rig.sim.task import CubeTask

HAND_M = 0.158  # from the wrist to between the pads
AIM_ASIDE_M = 0.015  # from the roll axis towards the moving jaw, so the fixed one clears the cube
OPEN, SHUT = 38.0, 5.0
GRASP_PITCH_DEG, CARRY_PITCH_DEG = 85.0, 70.0
HOVER_M, CARRY_M = 0.045, 0.075


class _Linkage:
    """The arm in its own vertical plane, as forward + up * 1j, when every joint reads zero."""

    def __init__(self, task: CubeTask) -> None:
        world, self._pan_axis_m = task.world, task.pan_axis_m
        data = mujoco.MjData(world.model)
        data.qpos[world.joints] = world.to_radians(np.zeros(len(world.layout)))
        mujoco.mj_kinematics(world.model, data)
        shoulder, elbow, wrist, hand = (
            complex(*task.in_base_frame(data.body(joint_name(task.side, link)).xpos)[::2])
            - self._pan_axis_m[0]
            for link in ("upper_arm", "lower_arm", "wrist", "gripper")
        )
        self._shoulder, self._upper_arm, self._forearm = shoulder, elbow - shoulder, wrist - elbow
        self._pitch_deg = -math.degrees(cmath.phase(hand - wrist))

    def solve(self, point_m: Any, pitch_deg: float, twist_deg: float, gripper: float) -> Pose:
        """The pose with the jaws around `point_m`, pointing `pitch_deg` below level."""
        flat = complex(*(point_m[:2] - self._pan_axis_m))
        aside = AIM_ASIDE_M * cmath.exp(1j * math.radians(twist_deg))
        bearing = cmath.phase(flat) - math.asin(aside.imag / max(abs(flat), 2 * AIM_ASIDE_M))
        hand = (HAND_M + 1j * aside.real) * cmath.exp(-1j * math.radians(pitch_deg))
        wrist = abs(flat) + 1j * point_m[2] - hand - self._shoulder
        upper, fore, reach = abs(self._upper_arm), abs(self._forearm), abs(wrist)
        bend = math.acos(np.clip((upper**2 + reach**2 - fore**2) / (2 * upper * reach), -1, 1))
        upper_arm = cmath.rect(upper, cmath.phase(wrist) + bend)
        lift = math.degrees(cmath.phase(self._upper_arm / upper_arm))
        dip = math.degrees(cmath.phase(self._forearm / (wrist - upper_arm)))
        flex = pitch_deg - self._pitch_deg - dip
        return np.array([-math.degrees(bearing), lift, dip - lift, flex, twist_deg, gripper])


class Expert(Source):
    """Does the cube task. With `sloppy_seed` it aims badly and corrects, which teaches more.

    Of two arms it moves the one that the scene is laid out for.
    """

    def __init__(self, task: CubeTask, fps: int, sloppy_seed: int | None = None) -> None:
        self._task, self._fps = task, fps
        self._random = np.random.default_rng([sloppy_seed or 0, 1])
        self._sloppy = sloppy_seed is not None
        self._plan: Iterator[Pose] | None = None

    def want(self, now: SourceInput) -> Command:
        own = self._task.world.layout.arms[self._task.side]
        if self._plan is None:  # the scene is laid out by now
            self._solve = _Linkage(self._task).solve
            self._pose, self._plan = now.goal[own], self._work()
            self.advance()
        pose = now.goal.copy()
        pose[own] = self._pose
        return Command(pose)

    def advance(self) -> None:
        assert self._plan
        self._pose = next(self._plan, self._pose)

    def _work(self) -> Iterator[Pose]:
        task, up = self._task, np.array([0, 0, 1])
        first = True
        while not task.in_bin():
            far = self._at_cube(HOVER_M + self._slip(0.008), self._slips(0.016), OPEN)
            yield from self._move(far, 0.8 if first else 0.5)
            first = False
            yield from self._move(self._at_cube(0.028, self._slips(0.005), OPEN), 0.45)
            fumble = self._slips(0.02 if self._random.random() < 0.1 else 0.0015)
            grasp = self._at_cube(0.002, fumble, OPEN)
            yield from self._move(grasp, 0.45)
            yield from self._move(np.append(grasp[:-1], SHUT), 0.4)
            lifted = self._solve(task.cube_m + CARRY_M * up, CARRY_PITCH_DEG, grasp[-2], SHUT)
            yield from self._move(lifted, 0.45)
            if task.cube_m[2] < CARRY_M / 2:
                continue
            over_bin = task.goal_m + 0.055 * up + self._slips(0.005)
            yield from self._move(self._solve(over_bin, CARRY_PITCH_DEG, 0, SHUT), 0.8)
            yield from self._move(np.append(self._pose[:-1], OPEN), 0.3)
            yield from self._move(self._pose, 0.5)

    def _at_cube(self, above_m: float, slip_m: Any, gripper: float) -> Pose:
        cube, axes = self._task.cube_m, self._task.cube_axes
        level = axes[:, np.argmin(np.abs(axes[2]))]
        bearing = cmath.phase(complex(*(cube[:2] - self._task.pan_axis_m)))
        twist_deg = (math.degrees(math.atan2(level[1], level[0]) - bearing) + 45) % 90 - 45
        point = cube + slip_m + np.array([0, 0, above_m])
        return self._solve(point, GRASP_PITCH_DEG, twist_deg + self._slip(4), gripper)

    def _move(self, target: Pose, seconds: float) -> Iterator[Pose]:
        start, steps = self._pose, round(seconds * self._fps)
        for step in range(1, steps + 1):
            share = step / steps
            # Half eased: smooth enough, with no standstill for a learner to get stuck in.
            yield start + (target - start) * (share + (1 - math.cos(math.pi * share)) / 2) / 2

    def _slip(self, spread: float) -> float:
        error = self._random.normal(0, spread)
        return error if self._sloppy else 0.0

    def _slips(self, spread_m: float) -> Any:
        return np.array([self._slip(spread_m), self._slip(spread_m), 0])
