"""A card's [layout]: what a policy's state and action hold."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

import msgspec

from rig.errors import Refused
from rig.files import Config, refuse_unknown
from rig.joints import GRIPPER, SO_JOINTS, JointLayout, JointRole

type PartKind = Literal["arm", "gripper", "load", "ee_rotvec", "ee_rot6d"]

WIDTHS: dict[PartKind, int] = {"arm": 5, "gripper": 1, "load": 6, "ee_rotvec": 6, "ee_rot6d": 9}
POSES: tuple[PartKind, ...] = ("ee_rotvec", "ee_rot6d")  # xyz in metres, and then a rotation
BASE_RADIUS_M = 0.05  # no fingertip works inside the base, and relative moves gather there


def part_name(arm: str, kind: PartKind) -> str:
    return f"{arm}_{kind}" if arm else kind


_PARTS = {part_name(arm, kind): (arm, kind) for arm in ("", "left", "right") for kind in WIDTHS}


@dataclass(frozen=True, slots=True)
class Part:
    """Some neighbouring values of a state or an action."""

    arm: str  # "left" or "right", or empty where there is one arm
    kind: PartKind
    start: int
    relative: bool = False  # to the observed pose

    @property
    def name(self) -> str:
        return part_name(self.arm, self.kind)

    @property
    def width(self) -> int:
        return WIDTHS[self.kind]

    @property
    def columns(self) -> slice:
        return slice(self.start, self.start + self.width)

    @property
    def is_pose(self) -> bool:
        return self.kind in POSES

    @property
    def roles(self) -> tuple[JointRole, ...]:
        """The joints that its values are of, or that give its pose."""
        if self.kind == "load":
            return SO_JOINTS
        return tuple(role for role in SO_JOINTS if (role == GRIPPER) == (self.kind == "gripper"))

    def places(self, joints: JointLayout) -> list[int]:
        """Where those joints are in a robot."""
        arm = self.arm or next(iter(joints.arms))
        return [joints.index(arm, role) for role in self.roles]

    def joint_names(self, joints: JointLayout) -> list[str]:
        """For each of its values, the joint whose position it is, or else an empty name."""
        if self.kind not in ("arm", "gripper"):
            return [""] * self.width
        return [joints.names[at] for at in self.places(joints)]


class Layout(Config, frozen=True, omit_defaults=True):
    """The parts of a policy's vectors, by name. A vector that is left out holds the joints."""

    state: tuple[str, ...] = ()
    action: tuple[str, ...] = ()
    relative: tuple[str, ...] = ()  # parts of the action
    full_load: Annotated[float, msgspec.Meta(gt=0, le=1e6)] = 100  # a `load` at full torque

    @property
    def arms(self) -> tuple[str, ...]:
        """The arms of the robot that it is for."""
        has_sides = any(_PARTS[name][0] for name in self.state + self.action + self.relative)
        return ("left", "right") if has_sides else ("",)

    def state_parts(self, arms: Iterable[str]) -> tuple[Part, ...]:
        return _parts(self.state or joint_parts(arms), ())

    def action_parts(self, arms: Iterable[str]) -> tuple[Part, ...]:
        return _parts(self.action or joint_parts(arms), self.relative)

    def refuse_mistakes(self, origin: object) -> None:
        """Refuse a layout that could fit no robot."""
        for key in ("state", "action", "relative"):
            names, where = getattr(self, key), f"{origin}: `{key}` of [layout]"
            refuse_unknown(names, _PARTS, where, "part")
            if twice := [name for name, count in Counter(names).items() if count > 1]:
                raise Refused(f"{where} has `{twice[0]}` twice.")
        if len({bool(_PARTS[name][0]) for name in self.state + self.action + self.relative}) > 1:
            raise Refused(
                f"{origin}: only some parts of [layout] name their arm.",
                "With two arms every part takes left_ or right_, and with one arm none does.",
            )
        action = self.action or joint_parts(self.arms)
        refuse_unknown(
            self.relative, action, f"{origin}: `relative` of [layout]", "part of its action"
        )
        parts = _parts(action, ())
        if any(part.kind == "load" for part in parts):
            raise Refused(f"{origin}: a load is measured, so it cannot be part of the `action`.")


def joint_parts(arms: Iterable[str]) -> tuple[str, ...]:
    """The names of the parts that hold just the joints of these arms."""
    return tuple(
        name for arm in arms for name in (part_name(arm, "arm"), part_name(arm, "gripper"))
    )


def typed_parts(text: str) -> tuple[str, ...]:
    """The names in a list of parts, however a user has separated them."""
    return tuple(re.findall(r"[\w-]+", text.lower()))


def width_of(parts: Iterable[Part]) -> int:
    return sum(part.width for part in parts)


def _parts(names: Sequence[str], relative: Sequence[str]) -> tuple[Part, ...]:
    parts: list[Part] = []
    for name in names:
        parts.append(Part(*_PARTS[name], width_of(parts), name in relative))
    return tuple(parts)
