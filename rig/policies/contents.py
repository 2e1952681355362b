"""What a policy's own names and statistics say that its state or its action holds."""

import re
from collections.abc import Sequence

import numpy as np

from rig.column_names import side_of
from rig.columns import Columns
from rig.joints import SO_JOINTS, role_of
from rig.policies.layout import WIDTHS, PartKind, part_name
from rig.policies.model import Contents, StateRange
from rig.unit_evidence import LARGEST_RADIANS

LONGEST_REACH_M = 0.7  # a little more than an SO arm's

_POSE_WORDS = re.compile(
    r"(?<![a-z])(ee|eef|tcp|end.?effector|cartesian|rot6d)(?![a-z])|^(delta_|action\.)?[xyz]$"
)
_LOAD_WORDS = re.compile(r"[._](present_)?load$|^(present_)?load[._]", re.IGNORECASE)
_POSE_KINDS: dict[str | None, PartKind] = {"rotvec": "ee_rotvec", "rot6d": "ee_rot6d"}


def poses_by_name(names: Sequence[str]) -> str:
    """Those of the names that speak of an end effector, as text. It is empty if none does."""
    found = [name[:80] for name in dict.fromkeys(names) if _POSE_WORDS.search(name.lower())]
    turns = [name[:80] for name in _unplayable_rotation(names)] if found else []
    return ", ".join(dict.fromkeys(found[:8] + turns))


def unplayable_rotation(told: Contents) -> str:
    """The names of a rotation in a form that no part of a [layout] has, as text, or nothing."""
    return ", ".join(_unplayable_rotation(told.poses.split(", ")))


def _unplayable_rotation(names: Sequence[str]) -> list[str]:
    columns = Columns.of(names)
    for part in columns.parts:
        if part.form and columns.meanings[part.places[0]].form not in (None, *_POSE_KINDS):
            return [names[at] for at in part.places]
    return []


def may_be_metres(spread: StateRange | None) -> bool:
    """Whether the first three values stay so near zero that they could be a place."""
    if spread is None or len(spread.low) < WIDTHS["arm"]:
        return False
    return bool(np.abs([spread.low[:3], spread.high[:3]]).max() < LONGEST_REACH_M)


def is_in_metres(spread: StateRange | None) -> bool:
    """Whether they cannot be radians either, since the gripper after them runs up to 100."""
    return may_be_metres(spread) and spread is not None and spread.high[-1] > LARGEST_RADIANS


def contents_of(columns: Columns) -> Contents:
    """What some named columns hold."""
    found: list[tuple[str, PartKind]] = []
    at = 0
    while at < len(columns) and (kind := _part_at(columns, at)):
        found.append((side_of(columns.names[at]), kind))
        at += WIDTHS[kind]
    return Contents(named_parts(found) if at == len(columns) else (), poses_by_name(columns.names))


def named_parts(found: Sequence[tuple[str, PartKind]]) -> tuple[str, ...]:
    """The names of some parts, each given by its side and kind. They are none if any is unclear."""
    sides = {side for side, _ in found}
    if len({*found}) < len(found) or (len(sides) > 1 and "" in sides):
        return ()
    return tuple(part_name(side if len(sides) > 1 else "", kind) for side, kind in found)


def _part_at(columns: Columns, at: int) -> PartKind | None:
    """The kind of the part that begins at a column, if its values follow in rig's order."""
    names, kinds = columns.names[at:], columns.kinds[at:]
    loads = [role_of(_LOAD_WORDS.sub("", name)) for name in names[:6] if _LOAD_WORDS.search(name)]
    if (*loads,) == SO_JOINTS and len({*map(side_of, names[:6])}) == 1:
        return "load"
    if kinds[0] == "gripper":
        return "gripper"
    runs = {
        part.places[0]: part
        for part in columns.parts
        if part.places == tuple(range(part.places[0], part.places[0] + len(part.places)))
    }
    place, turn = runs.get(at), runs.get(at + 3)
    if place and turn and (place.kind, len(place.places), place.side) == ("position", 3, turn.side):
        return _POSE_KINDS.get(turn.form) if place.relative == turn.relative else None
    if kinds[:5] != ("angle",) * 5 or len({*map(side_of, names[:5])}) > 1:
        return None
    roles = tuple(map(role_of, names[:5]))
    is_counted = len({re.sub(r"\d+", "", name) for name in names[:5]}) == 1  # as GR00T's arm_0
    return "arm" if roles == SO_JOINTS[:5] or is_counted else None
