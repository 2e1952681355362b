"""The columns of a state or an action: their kinds, their parts, and which of them pair up."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from rig.column_names import (
    FORM_SIZES,
    Kind,
    Meaning,
    RotationForm,
    are_numbers,
    meanings,
    name_other_joints,
    pairing_key,
)
from rig.errors import Refused
from rig.joints import SIDES, SO_JOINTS, JointLayout, Mask
from rig.unit_evidence import LEGACY_PREFIX

MAX_NAME_CHARS = 256
_FORM_BY_SIZE: dict[int, RotationForm] = {3: "rotvec", 4: "quaternion", 6: "rot6d", 9: "matrix"}
_PART_WORDS: dict[Kind, str] = {"angle": "arm", "velocity": "", "unknown": ""}


@dataclass(frozen=True, slots=True)
class Part:
    """Columns of one kind that belong together, such as one arm's angles or one rotation."""

    name: str
    kind: Kind
    places: tuple[int, ...]  # in the order x, y, z, with a quaternion's w first
    form: RotationForm | None = None  # of a rotation, unless some of its columns are absent
    relative: bool = False  # it holds a move, and not a place

    @property
    def side(self) -> str:
        return next((word for word in self.name.split("_") if word in SIDES), "")

    @property
    def is_the_robots(self) -> bool:
        """Whether it is named after a gripper, as `left_ee` and `left` are, and no object."""
        plain = {"ee", "gripper", "hand", "arm", "robot", self.side, self.kind}
        return {*self.name.split("_")} <= plain


@dataclass(frozen=True)
class Columns:
    """The values of one vector, in the order in which they are stored."""

    raw_names: tuple[str, ...]
    names: tuple[str, ...]  # without `main_` and `.pos`, and each only once
    meanings: tuple[Meaning, ...]
    named: bool  # False where the names are absent, or only count the columns

    @classmethod
    def of(cls, raw_names: Sequence[str]) -> "Columns":
        """The columns with these names, each of the kind that its name tells."""
        if (longest := max(raw_names, key=len, default=""))[MAX_NAME_CHARS:]:
            raise Refused(
                f"The column `{longest[:40]}…` has over {MAX_NAME_CHARS} characters in its name.",
                "Give it a shorter one.",
            )
        names, seen = [], Counter[str]()
        bare = [raw.removeprefix(LEGACY_PREFIX) for raw in raw_names]
        for name in (each.removesuffix(".pos") for each in bare):
            seen[name] += 1
            names.append(f"{name}#{seen[name]}" if seen[name] > 1 else name)
        return cls(tuple(raw_names), tuple(names), tuple(meanings(bare)), not are_numbers(names))

    @classmethod
    def unnamed(cls, count: int) -> "Columns":
        names = tuple(f"joint_{number + 1}" for number in range(count))
        return cls(names, names, (Meaning("unknown", "unnamed"),) * count, named=False)

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def kinds(self) -> tuple[Kind, ...]:
        return tuple(meaning.kind for meaning in self.meanings)

    def mask(self, *kinds: Kind) -> Mask:
        """The columns of any of these kinds."""
        return np.array([kind in kinds for kind in self.kinds], bool)

    @cached_property
    def is_joint(self) -> Mask:
        """The columns that say where a joint or a gripper stands."""
        relative = np.array([each.relative for each in self.meanings], bool)
        return np.asarray(self.mask("angle", "gripper") & ~relative)

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        """Every column in exactly one part."""
        groups = defaultdict(list)
        for at, each in enumerate(self.meanings):
            groups[each.owner, each.kind, each.form, each.relative].append(at)
        parts, seen = [], Counter[str]()
        for (owner, kind, form, relative), places in groups.items():
            words = ("relative" * (relative and kind not in ("velocity", "unknown")), owner)
            name = "_".join(filter(None, (*words, _PART_WORDS.get(kind, kind))))
            seen[name] += 1
            form = form or _FORM_BY_SIZE.get(len(places))
            whole = kind == "rotation" and form and FORM_SIZES[form] == len(places)
            parts.append(
                Part(
                    f"{name}#{seen[name]}" if seen[name] > 1 else name,
                    kind,
                    tuple(sorted(places, key=lambda at: self.meanings[at].order)),
                    form if whole else None,
                    relative,
                )
            )
        return tuple(parts)

    @cached_property
    def so_arms(self) -> dict[str, tuple[int, ...]]:
        """The places of each whole SO arm's joints, from the pan to the gripper.

        The arms are in the order of their names, so `left` precedes `right`.
        """
        layout = JointLayout(tuple(np.where(self.is_joint, self.names, "").tolist()))
        return {
            arm: tuple(layout.index(arm, role) for role in SO_JOINTS)
            for arm in sorted(layout.arms)
            if layout.has(arm, *SO_JOINTS)
        }

    def take(self, places: Sequence[int]) -> "Columns":
        """These columns, in this order."""
        return Columns(
            tuple(self.raw_names[at] for at in places),
            tuple(self.names[at] for at in places),
            tuple(self.meanings[at] for at in places),
            self.named,
        )

    def with_kinds(self, kinds: Mapping[int, Kind]) -> "Columns":
        """The same columns, with the kinds that other evidence has given to some."""
        told = list(self.meanings)
        for at, kind in kinds.items():
            if kind != told[at].kind:
                told[at] = Meaning(kind, self.names[at] if kind == "unknown" else "")
        return replace(self, meanings=tuple(told))


@dataclass(frozen=True, slots=True)
class Pairing:
    """For each column of an action, the column of the state that holds the same quantity."""

    places: tuple[int | None, ...]
    by_position: bool = False  # the names could not tell


@lru_cache(maxsize=16)  # most datasets in a list have the same columns
def pair(state: Columns, action: Columns) -> Pairing:
    """Pair by name. Only vectors of one width, whose names say nothing against it, go by place."""
    places: dict[int, int] = {}
    if state.named and action.named:
        places |= _alike(state.names, action.names)
        theirs, ours = ([*map(pairing_key, each.names)] for each in (state, action))
        places = _alike(theirs, ours) | places
        for part in action.parts:
            other = matching_part(state, action, part)
            if other and (other.form, len(other.places)) == (part.form, len(part.places)):
                places = dict(zip(part.places, other.places, strict=True)) | places
        places = {at: to for at, to in places.items() if not action.meanings[at].relative}
    elif "angle" in {*state.kinds} & {*action.kinds} and sorted(state.names) == sorted(
        action.names
    ):
        places = _alike(state.names, action.names)  # the same motors, by their numbers
    nameless = not (state.named and action.named)
    agree = state.kinds == action.kinds and not any(
        map(name_other_joints, state.names, action.names)
    )
    if not places and len(state) == len(action) and (nameless or agree):
        places = {at: at for at, each in enumerate(action.meanings) if not each.relative}
        return Pairing(tuple(map(places.get, range(len(action)))), by_position=bool(places))
    return Pairing(tuple(map(places.get, range(len(action)))))


def matching_part(state: Columns, action: Columns, part: Part) -> Part | None:
    """The position or the rotation in the state that a part of the action commands."""
    if part.kind not in ("position", "rotation") or part.relative:
        return None
    theirs, ours = (
        [e for e in columns.parts if (e.kind, e.side, e.relative) == (part.kind, part.side, False)]
        for columns in (state, action)
    )
    if same := [each for each in theirs if each.name == part.name]:
        return same[0]
    theirs = [each for each in theirs if each.is_the_robots]
    return theirs[0] if len(theirs) == len(ours) == 1 else None


def _alike(theirs: Sequence[Hashable], ours: Sequence[Hashable]) -> dict[int, int]:
    """For each of our keys that both sides have just once, its place among theirs."""
    counts, places = Counter([*theirs, *ours]), {key: at for at, key in enumerate(theirs)}
    return {at: places[key] for at, key in enumerate(ours) if key in places and counts[key] == 2}
