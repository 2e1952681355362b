"""Inverse kinematics: the joints that take an arm's fingertip along a path."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.spatial.transform import Rotation

import rig.kinematics.engine  # noqa: F401  (before mink, which would import MuJoCo with OpenGL)

# isort: split
import mink

from rig.joints import ELBOW, PAN, WRIST_ROLL
from rig.kinematics.forward import ARM_JOINTS, TIP, chain, tip_poses
from rig.kinematics.rotations import Array

# Five joints cannot give every pose. Where the position can be reached, a radian of error in the
# orientation weighs as little as this.
ORIENTATION_COST_M = 0.005
# Where it cannot, a gripper that is a radian off turns further only if that brings the fingertip
# this much nearer for each radian. A folded arm would otherwise flip its wrist for a millimetre.
LEAST_GAIN_M = 0.04
FAR_M = 0.04
DAMPING = 0.3  # in proportion to the squared error, which steadies an arm that cannot reach
MAX_STEP_RAD = 0.3  # of one iteration, so that it cannot leap to another solution
DONE_RAD = 0.02  # the error that is left after so small a step is a fraction of a millimetre
DONE_M = 0.0005
MAX_ITERATIONS = 60
STRAIGHT_ELBOW_DEG = -73.8  # here the forearm is in line with the upper arm
LEAST_BEND_DEG = 3  # which costs 0.1 mm of reach
BENT_BACK_DEG = 5  # an elbow that is less far past straight has only overshot

_PAN, _ELBOW, _ROLL = map(ARM_JOINTS.index, (PAN, ELBOW, WRIST_ROLL))


@dataclass(frozen=True, slots=True)
class Reached:
    """The nearest that an arm comes to one target."""

    angles_deg: Array
    miss_mm: float
    at_limit: bool  # a joint stands at the end of its range


class _Bounds(mink.Limit):
    """Keeps each iteration inside the joints' ranges, and short."""

    def __init__(self, low_rad: Array, high_rad: Array) -> None:
        self.step_rad = MAX_STEP_RAD
        self._ends = np.concatenate([high_rad, -low_rad])
        self._sides = np.vstack([np.eye(len(low_rad)), -np.eye(len(low_rad))])

    def room_rad(self, angles_rad: Array) -> Array:
        return self._ends - self._sides @ angles_rad

    def compute_qp_inequalities(
        self, configuration: mink.Configuration, dt: float
    ) -> mink.Constraint:
        room = self.room_rad(configuration.data.qpos)
        return mink.Constraint(self._sides, np.minimum(room, self.step_rad))


def follow(targets: Array, seed_deg: Array, low_deg: Array, high_deg: Array) -> Iterator[Reached]:
    """Solve each 4x4 target in turn, the first from `seed_deg` and any other from the last.

    Position comes before orientation, and the elbow stays bent the way that it is in the seed.
    """
    low, high = np.radians(_one_side_of_the_elbow(seed_deg, low_deg, high_deg))
    bounds = _Bounds(low, high)
    arm = mink.Configuration(chain(), np.radians(seed_deg).clip(low, high))
    task = mink.FrameTask(TIP, "site", 1, ORIENTATION_COST_M, lm_damping=DAMPING)
    places_m = np.vstack([arm.data.site(TIP).xpos, targets[:, :3, 3]])
    are_far = np.linalg.norm(np.diff(places_m, axis=0), axis=1) > FAR_M
    turns = Rotation.from_matrix(targets[:, :3, :3]).as_quat()[:, [3, 0, 1, 2]]
    for target, turn, is_far in zip(targets, turns, are_far, strict=True):
        if is_far:
            arm.update(_facing(target, arm.q, low, high))
        task.set_target(mink.SE3(np.concatenate([turn, target[:3, 3]])))
        miss_m = _descend(arm, task, target[:3, 3], bounds)
        angles = arm.q
        is_at_a_limit = bool(bounds.room_rad(angles).min() < 1e-5)
        yield Reached(np.degrees(angles), 1000 * miss_m, is_at_a_limit)


def _descend(
    arm: mink.Configuration, task: mink.FrameTask, place_m: Array, bounds: _Bounds
) -> float:
    """Iterate until the steps are small, and return the miss in metres."""
    bounds.step_rad, last = MAX_STEP_RAD, np.zeros(arm.nv)
    tip_m = arm.data.site(TIP).xpos
    miss_m = math.dist(tip_m, place_m)
    for _ in range(MAX_ITERATIONS):
        task.cost[3:] = math.sqrt(ORIENTATION_COST_M**2 + LEAST_GAIN_M * miss_m)
        try:
            step = mink.solve_ik(arm, [task], 1.0, "daqp", damping=1e-7, limits=[bounds])
        except mink.NoSolutionFound:  # the target is absurdly far, as its miss will show
            break
        arm.update(arm.data.qpos + step)
        before_m, miss_m, size = miss_m, math.dist(tip_m, place_m), np.abs(step).max()
        if size < DONE_RAD and (miss_m < DONE_M or abs(before_m - miss_m) < DONE_M / 5):
            break
        if step @ last < 0:  # it swings, as it does out of reach
            bounds.step_rad = size / 2
        last = step
    return miss_m


def _facing(target: Array, angles_rad: Array, low_rad: Array, high_rad: Array) -> Array:
    """The angles, panned and rolled to suit a far target, so that the arm need only bend."""
    angles = angles_rad.copy()
    ahead_m, left_m = target[:2, 3] - chain().body("shoulder").pos[:2]
    pan = math.atan2(-left_m, ahead_m)
    if math.hypot(ahead_m, left_m) > FAR_M and low_rad[_PAN] <= pan <= high_rad[_PAN]:
        angles[_PAN] = pan
    # The lift, the elbow and the wrist all turn about this line, so only the roll changes how
    # the gripper lies to it.
    sideways = np.array([math.sin(angles[_PAN]), math.cos(angles[_PAN]), 0])
    now, wanted = (sideways @ pose[:3, :3] for pose in (tip_poses(np.degrees(angles)), target))
    roll = math.atan2(wanted[1], wanted[0]) - math.atan2(now[1], now[0])
    angles[_ROLL] += math.remainder(roll, math.tau)
    return angles.clip(low_rad, high_rad)


def _one_side_of_the_elbow(seed_deg: Array, low_deg: Array, high_deg: Array) -> Array:
    """The ranges, with the elbow's ending just short of straight."""
    low, high = ends = np.array([low_deg, high_deg], float)
    if seed_deg[_ELBOW] < STRAIGHT_ELBOW_DEG - BENT_BACK_DEG:
        high[_ELBOW] = np.clip(STRAIGHT_ELBOW_DEG - LEAST_BEND_DEG, *ends[:, _ELBOW])
    else:
        low[_ELBOW] = np.clip(STRAIGHT_ELBOW_DEG + LEAST_BEND_DEG, *ends[:, _ELBOW])
    return ends
