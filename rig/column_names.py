"""What a column's name says that it holds. Datasets state no units, so names are the evidence."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rig.joints import SIDES, SO_JOINTS, JointRole, role_of

type Kind = Literal["angle", "gripper", "position", "rotation", "velocity", "unknown"]
type RotationForm = Literal["rotvec", "rot6d", "quaternion", "euler", "matrix"]

FORM_SIZES: dict[RotationForm, int] = {
    "rotvec": 3, "euler": 3, "quaternion": 4, "rot6d": 6, "matrix": 9,
}  # fmt: skip

_WORD = re.compile(r"rot6d|[69]d(?![a-z])|[a-z]+|\d+")
_SYNONYMS = (
    (r"end.?effector|(?<![a-z])(eef|tcp|cartesian)(?![a-z])", "ee"),
    (r"(rot|rotation|ori|orientation).?6d", "rot6d"),
    (r"axis.?angle|rotation.?vector", "rotvec"),
    (r"quaternion", "quat"),
    (r"(?<![a-z])d([xyz]|r[xyz]|roll|pitch|yaw)(?![a-z])", r"delta_\1"),
    (r"(?<![a-z])q([wxyz])(?![a-z])", r"quat_\1"),
    (r"(?<![a-z])[wr]([xyz])(?![a-z])", r"rotvec_\1"),
)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_FILLERS = _words(
    "observation obs state action actions target goal cmd command main leader follower abs absolute"
)
_RELATIVE = _words("delta rel relative")
_VELOCITY = _words("vel velocity velocities speed qvel vx vy vz twist")
_OTHER = _words("load effort torque current force wrench temperature voltage acc accel mm")
_GRIPPER = _words("gripper grip jaw claw")
_BODY = _words("shoulder elbow wrist forearm waist hip knee ankle head neck torso")
_JOINT = _BODY | _words("joint joints motor servo qpos arm j q")
_PLACE = _words("pos position xyz translation trans")
_TURN = _words("rot rotation ori orientation r")
_FORMS: dict[str, RotationForm] = {
    "rotvec": "rotvec", "rot6d": "rot6d", "quat": "quaternion", "euler": "euler", "rpy": "euler",
    "matrix": "matrix",
}  # fmt: skip
_POSE_WORDS = _PLACE | _TURN | {*_FORMS, "pose", "6d", "9d", "angles"}
_AXES = {"w": -1, "x": 0, "y": 1, "z": 2}
_MM_PER_UNIT = {"mm": 1.0, "cm": 10.0, "m": 1000.0}
_EULER_AXES = {"roll": 0, "pitch": 1, "yaw": 2}


@dataclass(frozen=True, slots=True)
class Meaning:
    """What one column holds."""

    kind: Kind
    owner: str  # the columns of one kind and one owner make a part
    order: int = 0  # within that part
    form: RotationForm | None = None  # None where only the number of columns can tell
    relative: bool = False
    mm_per_unit: float | None = None  # of a position whose name states its unit


def words_of(name: str) -> list[str]:
    """A name's words in one spelling, without those that only tell a state from an action."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()
    for pattern, spelling in _SYNONYMS:
        text = re.sub(pattern, spelling, text)
    return [word for word in _WORD.findall(text) if word not in _FILLERS]


def pairing_key(name: str) -> tuple[str, ...]:
    """What a state's name and an action's share if they stand for the same quantity."""
    words = [word for word in words_of(name) if word not in ("pos", "position", *SIDES)]
    numbered = re.sub(r" (?=\d+\b)", "#", " ".join(words))  # a number stays with its word
    return side_of(name), *sorted(numbered.split())


def side_of(name: str) -> str:
    """The arm that a name speaks of, wherever it does so, or nothing."""
    return _side(words_of(name))


def role_in(name: str) -> JointRole | None:
    """The joint of an SO arm that a name speaks of, wherever it does so."""
    words = {*words_of(name)}
    return next((role for role in SO_JOINTS if {*role.split("_")} <= words), None)


def other_quantities(name: str) -> frozenset[str]:
    """The words of a name that speak of a measurement such as a load or a temperature."""
    return _OTHER.intersection(words_of(name)).difference(_MM_PER_UNIT)


def name_other_joints(one: str, other: str) -> bool:
    """Whether two names speak of different arms, or of different joints of an arm."""
    return any(
        tell(one) and tell(other) not in ("", None, tell(one)) for tell in (side_of, role_in)
    )


def are_numbers(names: Sequence[str]) -> bool:
    """Whether the names only count the columns, as `motor_1` to `motor_6` do."""
    stems = {re.sub(r"\d+", "#", name) for name in names}
    counted = len(stems) == 1 and "#" in (stem := stems.pop())
    return counted and not {*words_of(stem)} & (_POSE_WORDS - _PLACE | {"ee"})


def meanings(names: Sequence[str]) -> list[Meaning]:
    """The meaning of each name, among its neighbours."""
    stems = [re.sub(r"\d+$", "", name) for name in names]
    numbers = [name.removeprefix(stem) for name, stem in zip(names, stems, strict=True)]
    sizes, seen, found = Counter(stems), Counter[str](), {}
    for at in sorted(range(len(names)), key=lambda at: (len(numbers[at]), numbers[at])):
        name, stem = names[at], stems[at]
        words = words_of(name)
        own = [word for word in words if word not in _RELATIVE]
        meaning = _meaning(name, own, seen[stem], sizes[stem])
        found[at] = replace(meaning, relative=len(own) < len(words))
        seen[stem] += 1
    return [found[at] for at in range(len(names))]


def _meaning(name: str, words: list[str], at: int, count: int) -> Meaning:
    """`at` is the column's rank among the `count` whose names differ only in a last number."""
    every, stem = {*words}, re.sub(r"[\W_]*\d+$", "", name) or name
    if every & _VELOCITY:
        return Meaning("velocity", stem)
    if units := [word for word in words if word in _MM_PER_UNIT]:
        bare = [word for word in words if word not in units]
        if (place := _meaning(name, bare, at, count)).kind == "position":
            return replace(place, mm_per_unit=_MM_PER_UNIT[units[0]])
    if every & _OTHER:
        return Meaning("unknown", stem)
    if pose := _of_a_pose(words, at, count):
        return pose
    if every & _GRIPPER or words[-1:] == ["hand"]:
        return Meaning("gripper", _side(words))
    if role_of(name) or every & _JOINT or words[-1:] == ["pos"]:
        return Meaning("angle", _side(words))
    return Meaning("unknown", stem)


def _side(words: Sequence[str]) -> str:
    return next((word for word in words if word in SIDES), "")


def _of_a_pose(words: list[str], at: int, count: int) -> Meaning | None:
    *before, last = (words[:-1] if words[-1:] == ["pos"] else words) or [""]
    owner = "_".join(word for word in before if word not in _POSE_WORDS)
    form = next((_FORMS[word] for word in before if word in _FORMS), None)
    turns = bool(form or _TURN.intersection(before))
    if last in _AXES and (turns or last != "w"):
        return Meaning("rotation" if turns else "position", owner, _AXES[last], form)
    if last in _EULER_AXES and ("ee" in before or not _JOINT.intersection(before)):
        return Meaning("rotation", owner, _EULER_AXES[last], "euler")
    if not last.isdigit() or _GRIPPER.intersection(before[-2:]):
        return None
    holds_xyz = {"xyz", "pose", "9d"}.intersection(before) or (
        "ee" in before and (not turns or count == 3 + FORM_SIZES[form or "rot6d"])
    )
    if holds_xyz or (form in ("rot6d", "rotvec") and count == 3 + FORM_SIZES[form]):
        return Meaning("position", owner, at) if at < 3 else Meaning("rotation", owner, at, form)
    return Meaning("rotation", owner, at, form) if turns and count > 1 else None
