"""Finds the parts of a [layout] among named columns, by what those mean."""

from collections.abc import Sequence

from rig.column_names import name_other_joints, other_quantities, role_in, side_of
from rig.columns import Columns
from rig.joints import SO_JOINTS, joint_name
from rig.policies.layout import Part, PartKind, width_of

_NAMES: dict[PartKind, Sequence[str]] = {
    "arm": SO_JOINTS[:-1],
    "gripper": SO_JOINTS[-1:],
    "load": [f"{role}.load" for role in SO_JOINTS],
    "ee_rotvec": [f"ee.{axis}" for axis in ("x", "y", "z", "wx", "wy", "wz")],
    "ee_rot6d": ["ee.x", "ee.y", "ee.z", *(f"ee.rot6d_{at}" for at in range(6))],
}
_LIKE_LOADS = {"load", "effort", "torque"}


def column_names(parts: Sequence[Part]) -> tuple[str, ...]:
    """What LeRobot would call the values of these parts."""
    return tuple(joint_name(part.arm, name) for part in parts for name in _NAMES[part.kind])


def find_parts(parts: Sequence[Part], columns: Columns) -> list[int] | None:
    """The place of each of the parts' values, or None unless the names clearly tell them all."""
    places = [at for part in parts for at in _find(part, columns)]
    if len({*places}) != width_of(parts) or contradiction(parts, columns.take(places)):
        return None
    return places


def contradiction(parts: Sequence[Part], columns: Columns) -> str:
    """A clause on the first value that is not what its column's name says, or nothing.

    The columns must be as many as the parts' values.
    """
    stated = Columns.of(column_names(parts))
    for at, (ours, theirs) in enumerate(zip(stated.names, columns.names, strict=True)):
        quantities = other_quantities(theirs) - (_LIKE_LOADS if other_quantities(ours) else set())
        held = _held(columns, at)
        if name_other_joints(ours, theirs) or quantities or held not in (None, _held(stated, at)):
            return f"value {at + 1} is {ours} in the [layout], and {theirs} in the dataset"
    return ""


def _held(columns: Columns, at: int) -> tuple[object, ...] | None:
    """A column's kind, with its form and its axis if it is of a pose. None where it is unclear."""
    part = next(part for part in columns.parts if at in part.places)
    if part.kind == "unknown" or (part.kind == "rotation" and len(part.places) == 1):
        return None  # a joint may be called `Pitch`
    if part.kind in ("position", "rotation"):
        return part.kind, part.form, part.places.index(at)
    return (part.kind,)


def _find(part: Part, columns: Columns) -> list[int]:
    """The places of one part's values. They are none if any is absent or in doubt."""
    names = column_names([part])
    if {*names} <= {*columns.names}:
        return [*map(columns.names.index, names)]
    own = [
        at
        for at, name in enumerate(columns.names)
        if part.arm in ("", side_of(name)) and not columns.meanings[at].relative
    ]
    if part.is_pose:
        groups = [
            [
                each.places
                for each in columns.parts
                if each.kind == kind and each.is_the_robots and each.places[0] in own
            ]
            for kind in ("position", "rotation")
        ]
    elif part.kind == "load":
        loads = [at for at in own if "load" in other_quantities(columns.names[at])]
        groups = [[(at,) for at in loads if role_in(columns.names[at]) == r] for r in part.roles]
    elif part.kind == "gripper":
        groups = [[(at,) for at in own if columns.kinds[at] == "gripper"]]
    else:
        angles = [at for at in own if columns.kinds[at] == "angle"]
        groups = [[(at,) for at in angles if role_in(columns.names[at]) == r] for r in part.roles]
    found = [at for group in groups if len(group) == 1 for at in group[0]]
    return found if len(found) == part.width else []
