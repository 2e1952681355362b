"""The action space of a card with a [layout], which reaches poses through kinematics."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rig.errors import Fault, Refused
from rig.frames import Observation
from rig.joints import Chunk, JointLayout, Mask, Pose
from rig.kinematics.forward import tip_poses
from rig.kinematics.inverse import follow
from rig.kinematics.rotations import Array, angle_between_deg, from_poses, to_poses
from rig.policies.action_space import ActionSpace, Goals
from rig.policies.layout import BASE_RADIUS_M, Part
from rig.policies.relative import to_absolute, to_relative
from rig.units import Units

NEAR_MISS_MM = 2
FAR_MISS_MM = 50
TURN_MISS_DEG = 15  # with a joint at the end of its range; five joints alone excuse any turn


@dataclass(frozen=True)
class LayoutSpace(ActionSpace):
    """Builds a policy's state part by part, and turns its action's parts into joints."""

    joints: JointLayout
    units: Units  # of the joints
    range_deg: tuple[Pose, Pose]
    state: tuple[Part, ...]
    action: tuple[Part, ...]  # only those that rig has to decode are `relative`
    full_load: float

    @cached_property
    def action_units(self) -> Units:
        names = [name for part in self.action for name in part.joint_names(self.joints)]
        return self.units.for_columns(self.joints, names)

    def encode_state(self, seen: Observation) -> NDArray[Any]:
        values = []
        for part in self.state:
            if part.kind != "load":
                values.append(self._values(part, np.asarray(seen.state, float)))
            elif seen.load_percent is None:
                raise Refused("The policy reads the servos' loads, and none were recorded.")
            else:
                values.append(seen.load_percent[part.places(self.joints)] * self.full_load / 100)
        return np.concatenate(values)

    def to_joints(self, actions: NDArray[Any], observed: Pose) -> Goals:
        rows, short = np.empty((len(actions), len(self.joints))), {}
        for part in self._deciding:
            values, places = np.array(actions[:, part.columns], float), part.places(self.joints)
            if not np.isfinite(values).all() or (part.is_pose and _is_no_pose(values)):
                raise Fault(
                    "chunk",
                    f"The actions for {part.name} are not finite numbers"
                    + (", or hold no rotation." if part.is_pose else "."),
                    "Check the policy's weights and statistics, and its card's [layout].",
                )
            if part.relative:
                values = to_absolute(part, values, self._values(part, observed))
            if part.is_pose:
                rows[:, places], short[part.arm] = self._reach(part, to_poses(values), observed)
            else:
                rows[:, places] = (values - self.units.offset[places]) / self.units.scale[places]
        return Goals(rows, short)

    def from_joints(self, rows: Chunk, observed: Pose) -> NDArray[Any]:
        actions = []
        for part in self.action:
            values = self._values(part, rows)
            actions.append(
                to_relative(part, values, self._values(part, observed)) if part.relative else values
            )
        return np.hstack(actions)

    @cached_property
    def _deciding(self) -> list[Part]:
        """The action's parts that set the joints. An arm's own joints outrank its pose."""
        chosen: dict[tuple[str, bool], Part] = {}
        for part in sorted(self.action, key=lambda part: part.is_pose):
            chosen.setdefault((part.arm, part.kind == "gripper"), part)
        return [*chosen.values()]

    def _values(self, part: Part, degrees: Array) -> Array:
        """What a part holds for one pose of the robot, or for each of some rows."""
        places = part.places(self.joints)
        if part.is_pose:
            return from_poses(tip_poses(degrees[..., places]), part.width)
        return self.units.from_degrees(degrees)[..., places]

    def _reach(self, part: Part, targets: Array, observed: Pose) -> tuple[Array, Mask]:
        """An arm's joints for each target, and the rows in which they fall short of it."""
        places, reached = part.places(self.joints), []
        low, high = (end[places] for end in self.range_deg)
        for step, each in enumerate(follow(targets, observed[places], low, high)):
            x, y, z = targets[step, :3, 3]
            is_in_the_base = math.hypot(x, y, z) < BASE_RADIUS_M
            if is_in_the_base or each.miss_mm > FAR_MISS_MM:
                where = (
                    "inside the base" if is_in_the_base else f"{each.miss_mm:.4g} mm out of reach"
                )
                raise Fault(
                    "chunk",
                    f"Step {step} sends {part.name} to ({x:.3g}, {y:.3g}, {z:.3g}) m, which is "
                    f"{where}.",
                    "Poses are in metres from the arm's base. Check the card's [layout], and "
                    "whether the part is `relative`.",
                )
            reached.append(each)
        angles = np.array([each.angles_deg for each in reached])
        short = np.array([each.miss_mm > NEAR_MISS_MM for each in reached])
        stopped = np.array([each.at_limit for each in reached])
        turned = tip_poses(angles[stopped])[:, :3, :3]
        short[stopped] |= angle_between_deg(turned, targets[stopped, :3, :3]) > TURN_MISS_DEG
        return angles, short


def _is_no_pose(values: Array) -> bool:
    return not np.isfinite(to_poses(values)).all()
