"""A card's [layout]: what a policy's state and action hold."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from rig.errors import Refused
from rig.files import Config, refuse_unknown

type PartKind = Literal["arm", "gripper", "load", "ee_rotvec", "ee_rot6d"]

WIDTHS: dict[PartKind, int] = {"arm": 5, "gripper": 1, "load": 6, "ee_rotvec": 6, "ee_rot6d": 9}
POSES: tuple[PartKind, ...] = ("ee_rotvec", "ee_rot6d")  # xyz in metres, and then a rotation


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


class Layout(Config, frozen=True, omit_defaults=True):
    """The parts of a policy's vectors, by name. A vector that is left out holds the joints."""

    state: tuple[str, ...] = ()
    action: tuple[str, ...] = ()
    relative: tuple[str, ...] = ()  # parts of the action

    def state_parts(self, arms: Iterable[str]) -> tuple[Part, ...]:
        return _parts(self.state or joint_parts(arms), ())

    def action_parts(self, arms: Iterable[str]) -> tuple[Part, ...]:
        return _parts(self.action or joint_parts(arms), self.relative)

    def refuse_mistakes(self, origin: object) -> None:
        """Refuse a layout that could fit no robot."""
        for key in self.__struct_fields__:
            names, where = getattr(self, key), f"{origin}: `{key}` of [layout]"
            refuse_unknown(names, _PARTS, where, "part")
            if twice := [name for name, count in Counter(names).items() if count > 1]:
                raise Refused(f"{where} has `{twice[0]}` twice.")
        if len({bool(_PARTS[name][0]) for name in self.state + self.action + self.relative}) > 1:
            raise Refused(
                f"{origin}: only some parts of [layout] name their arm.",
                "With two arms every part takes left_ or right_, and with one arm none does.",
            )
        action = self.action or joint_parts(("", "left", "right"))
        refuse_unknown(self.relative, action, f"{origin}: `relative` of [layout]", "action's part")
        parts = _parts(action, ())
        if any(part.kind == "load" for part in parts):
            raise Refused(f"{origin}: a load is measured, so it cannot be part of the `action`.")


def joint_parts(arms: Iterable[str]) -> tuple[str, ...]:
    """The names of the parts that hold just the joints of these arms."""
    return tuple(
        name for arm in arms for name in (part_name(arm, "arm"), part_name(arm, "gripper"))
    )


def width_of(parts: Iterable[Part]) -> int:
    return sum(part.width for part in parts)


def _parts(names: Sequence[str], relative: Sequence[str]) -> tuple[Part, ...]:
    parts: list[Part] = []
    for name in names:
        parts.append(Part(*_PARTS[name], width_of(parts), name in relative))
    return tuple(parts)
