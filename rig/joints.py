"""Joints, and the one unit inside rig: LeRobot's degrees, with the gripper from 0 to 100."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

type Pose = NDArray[np.float64]  # a value for each joint, in the order of a JointLayout
type Chunk = NDArray[np.float64]  # (steps, joints)
type Mask = NDArray[np.bool_]  # a flag for each joint

type JointRole = Literal[
    "shoulder_pan", "shoulder_lift", "elbow_flex", "wrist_flex", "wrist_roll", "gripper"
]
SO_JOINTS: tuple[JointRole, ...] = JointRole.__value__.__args__
PAN, LIFT, ELBOW, WRIST_FLEX, WRIST_ROLL, GRIPPER = SO_JOINTS

type ModelName = Literal["so100", "so101"]
type Side = Literal["left", "right"]
SIDES: tuple[Side, ...] = Side.__value__.__args__  # in the order of LeRobot's bi_so_follower

TURN_TICKS = 4096
DEG_PER_TICK = 360 / 4095  # LeRobot divides by 4095, and policies were trained on its figures
NEAR_FULL_TURN_DEG = 300  # only the wrist's roll sweeps this far


def role_of(name: str) -> JointRole | None:
    """What a joint does, by the end of its name. `left_gripper` is a gripper."""
    return next((role for role in SO_JOINTS if name.endswith(role)), None)


def joint_name(arm: str, joint: str) -> str:
    """What a robot calls a joint of one of its arms, such as `left_gripper`."""
    return f"{arm}_{joint}" if arm else joint


@dataclass(frozen=True)
class JointLayout:
    """The joints of a robot or a dataset, in order, with the arm and the role of each.

    An arm is named by what precedes the role in its joints' names, so a single arm's name is "".
    """

    names: tuple[str, ...]

    @classmethod
    def of_arms(cls, arms: Iterable[str]) -> "JointLayout":
        """The layout of some whole SO arms, one after the other."""
        return cls(tuple(joint_name(arm, role) for arm in arms for role in SO_JOINTS))

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def roles(self) -> tuple[JointRole | None, ...]:
        """Each joint's role, or None for a joint that no SO arm has."""
        return tuple(map(role_of, self.names))

    @cached_property
    def arms(self) -> dict[str, Mask]:
        """The joints of each arm. A joint without a role belongs to none."""
        owners = [
            name.removesuffix(role).rstrip("_") if role else None
            for name, role in zip(self.names, self.roles, strict=True)
        ]
        return {
            arm: np.array([owner == arm for owner in owners]) for arm in owners if arm is not None
        }

    @cached_property
    def parts(self) -> list[Mask]:
        """The joints that move together: those of each arm. Any of no arm go with the first."""
        others = list(self.arms.values())[1:]
        return [~np.any([np.zeros(len(self), bool), *others], axis=0), *others]

    @cached_property
    def is_gripper(self) -> Mask:
        """The joints that run from 0 to 100."""
        return self.mask(GRIPPER)

    @cached_property
    def is_angle(self) -> Mask:
        """The joints that are measured in degrees: all but the grippers."""
        return ~self.is_gripper

    def mask(self, *roles: JointRole) -> Mask:
        """The joints of any arm that have one of these roles."""
        return np.array([role in roles for role in self.roles], bool)

    def has(self, arm: str, *roles: JointRole) -> bool:
        """Whether `arm` has a joint for each of these roles."""
        return arm in self.arms and all((self.arms[arm] & self.mask(role)).any() for role in roles)

    def index(self, arm: str, role: JointRole) -> int:
        """The place of one joint. Raises LookupError if there is no such joint."""
        if not self.has(arm, role):
            raise LookupError(f"The arm `{arm}` has no {role} among {', '.join(self.names)}.")
        return int(np.argmax(self.arms[arm] & self.mask(role)))

    def named(self, mask: Mask | np.bool_) -> tuple[str, ...]:
        """The names of the joints that `mask` flags."""
        flags = mask.ravel().tolist()
        return tuple(name for name, flagged in zip(self.names, flags, strict=True) if flagged)


SO_ARM = JointLayout.of_arms([""])
TWO_ARMS = JointLayout.of_arms(SIDES)


def short_way_ticks(step: int) -> int:
    """The shortest move round the encoder that equals `step`."""
    return (step + TURN_TICKS // 2) % TURN_TICKS - TURN_TICKS // 2
