"""Finds a dataset's units. Only rig's own state them, but a state is always whole ticks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rig.calibration.health import load_calibration
from rig.column_names import Kind
from rig.columns import Columns
from rig.errors import Refused
from rig.joints import (
    DEG_PER_TICK,
    SO_ARM,
    SO_JOINTS,
    TURN_TICKS,
    TWO_ARMS,
    JointLayout,
    Pose,
    role_of,
)
from rig.recordings import column_evidence
from rig.recordings.column_evidence import largest, levels, named_as_paired
from rig.recordings.metadata import EpisodeEntry
from rig.recordings.origins import read_export_info
from rig.recordings.reader import Dataset, Motion
from rig.unit_evidence import (
    LARGEST_PERCENT,
    LARGEST_RADIANS,
    has_legacy_names,
    on_grid,
    units_of_steps,
    units_within_reach,
)
from rig.unit_names import UnitName
from rig.units import Radians, Units, make_units

MIN_LEVELS = 8  # fewer distinct values fit some grid by chance
ROUNDED_TO = 0.05  # values that were only rounded fit the grid of some span in percent
NO_ROWS = "it has no rows that can be read"
_BY_COUNT = {len(each): each for each in (SO_ARM, TWO_ARMS)}


@dataclass(frozen=True)
class _Angles:
    """What is known of the units of a dataset's angles."""

    units: UnitName | None
    reason: str
    spans_deg: Mapping[str, float] = field(default_factory=dict)  # by column, where it is known
    in_ticks: bool = False  # raw encoder ticks, which no name of units stands for


@dataclass(frozen=True, kw_only=True)
class DetectedUnits(_Angles):
    """A dataset's columns, by their names and their values, and the units of each kind."""

    state: Columns  # a column that pairs with one of the action's has that one's name
    action: Columns
    mm_per_unit: float  # of the action's positions
    state_mm_per_unit: float
    euler_in_degrees: bool
    assumptions: tuple[str, ...]  # for the user, wherever names could not tell

    @property
    def layout(self) -> JointLayout:
        """The action's columns."""
        return JointLayout(self.action.names)

    @property
    def joints(self) -> JointLayout:
        """The angles and grippers, of the action and then of the state. Only they are converted."""
        names = [
            name
            for columns in (self.action, self.state)
            for name, kind, is_joint in zip(
                columns.names, columns.kinds, columns.is_joint, strict=True
            )
            if is_joint and (kind == "angle" or role_of(name))
        ]
        return JointLayout(tuple(dict.fromkeys(names)))

    @property
    def has_angles(self) -> bool:
        return "angle" in self.state.kinds + self.action.kinds

    def spans_of(self, joints: JointLayout) -> Pose | None:
        """These joints' spans in degrees, if those of all their angles are known."""
        if not (self.spans_deg and {*joints.named(joints.is_angle)} <= self.spans_deg.keys()):
            return None
        return np.array([self.spans_deg.get(name, 100.0) for name in joints.names])

    def degrees_per_unit(self, name: str) -> float | None:
        """The size of one unit of an angle, where that is known."""
        if self.units == "percent":
            return self.spans_deg[name] / 200 if name in self.spans_deg else None
        if self.units:
            return float(np.degrees(1)) if self.units == "radians" else 1.0
        return DEG_PER_TICK if self.in_ticks else None

    def converter(self, radians: Radians | None = None, names: Sequence[str] = ()) -> Units:
        """The conversion to degrees of the action's columns, or of those with these `names`.

        Columns that are no joints stay as they are. Raises Refused where the way is not known.
        """
        joints = self.joints
        if self.units is None and (self.in_ticks or not self.has_angles):
            raise Refused(f"Its values cannot be turned into degrees: {self.reason}.")
        if self.units is None:
            raise Refused(f"Its units are undecided: {self.reason}.", "Give --dataset-units.")
        if self.units == "radians" and radians is None:
            raise Refused(
                "It is in radians, whose zero pose and gripper range are unknown.",
                "Give them in a panel file, or keep its own units with --units dataset.",
            )
        if self.units == "percent" and self.spans_of(joints) is None:
            raise Refused(
                "It is in percent, and its values do not show each joint's span.",
                "Name the recording arm's `calibration` in a panel file, or use --units dataset.",
            )
        units = make_units(self.units, joints, self.spans_of(joints), radians)
        return units.for_columns(joints, names or self.action.names)


def detect_units(
    dataset: Dataset,
    stated: UnitName | None = None,
    calibration: Path | None = None,
    episodes: Sequence[EpisodeEntry] = (),
) -> DetectedUnits:
    """Find what a dataset's columns hold and in which units, from all of it or these `episodes`.

    Units that the user has `stated` win over the evidence.
    """
    episodes = episodes or dataset.episodes
    rows, reason = column_evidence.sample(dataset, episodes), "as stated"
    if not stated and (exported := read_export_info(dataset.store.root, len(dataset.episodes))):
        stated, reason = exported.units, "rig exported it"
    action, assumptions = _without_names(dataset, rows, stated)
    action = column_evidence.with_switches(action, rows)
    state_mm, action_mm = column_evidence.mm_per_unit(dataset.state_columns, action, rows)
    action = column_evidence.with_moves(action, rows, state_mm / action_mm)
    state = named_as_paired(dataset.state_columns, action, dataset.pairing)
    if dataset.is_ours:
        if stated not in (None, "degrees"):
            raise Refused(f"{dataset.name} was recorded by rig, in degrees and not in {stated}.")
        found = _from_notes(dataset, episodes)
    else:
        found, strangers = _from_values(state, rows, has_legacy_names(dataset.raw_joints))
        state, action = (_as_unknown(columns, strangers) for columns in (state, action))
    if calibration:
        found = replace(found, spans_deg=_calibrated_spans(calibration, action))
    if stated:
        found = replace(found, units=stated, reason=reason, in_ticks=False)
    both = ((state, rows.full_state), (action, rows.action))
    eulers = max(
        largest(values[:, [each.form == "euler" for each in columns.meanings]])
        for columns, values in both
    )
    return DetectedUnits(
        **vars(found),
        state=state,
        action=action,
        mm_per_unit=action_mm,
        state_mm_per_unit=state_mm,
        euler_in_degrees=eulers > LARGEST_RADIANS,
        assumptions=assumptions,
    )


def _without_names(
    dataset: Dataset, rows: Motion, stated: UnitName | None
) -> tuple[Columns, tuple[str, ...]]:
    """The action's columns, and what had to be assumed about them."""
    action, by_position = dataset.action_columns, dataset.pairing.by_position
    paired = ("Its names do not pair the state with the action, so they are paired by position.",)
    if action.named:
        return _with_encoders(action, rows), paired * by_position

    if dataset.state_columns.named and by_position and column_evidence.follows(rows):
        return replace(dataset.state_columns, named=False), paired

    def fit_encoders(columns: Columns) -> bool:
        found, _ = _from_values(columns, replace(rows, full_state=rows.state), old_names=False)
        return found.in_ticks or found.units not in (None, "radians")

    counts_motors = "angle" in action.kinds
    if arms := _BY_COUNT.get(len(action)):
        assumed = replace(Columns.of(arms.names), named=False)
        if (counts_motors and arms == SO_ARM) or stated or fit_encoders(assumed):
            whose = "an SO arm's" if arms == SO_ARM else "a left and then a right SO arm's"
            return assumed, (
                f"Its columns are not named after joints. They are taken to be {whose}, in the "
                f"order {', '.join(SO_ARM.names)}.",
            )
    angles = action.with_kinds(dict.fromkeys(range(len(action)), "angle"))
    if counts_motors or stated or fit_encoders(angles):
        return angles, paired * by_position
    unknown = (
        "Its columns have no names that say what they hold. If they are joints, give "
        "--dataset-units."
    )
    return action, (unknown, *paired * by_position)


def _with_encoders(action: Columns, rows: Motion) -> Columns:
    """The action, in which a column of no clear name is an angle if it moves in encoder steps."""
    unclear = [
        at
        for part in action.parts
        if not part.relative
        and (part.kind == "unknown" or (part.kind == "rotation" and not part.form))
        for at in part.places
    ]
    angles: dict[int, Kind] = {
        at: "angle"
        for at in unclear
        if _from_levels({"": (seen := levels(rows.state[:, at]))}, False).units
        not in (None, "radians")
        and not on_grid(seen, ROUNDED_TO)
    }
    return action.with_kinds(angles)


def _as_unknown(columns: Columns, names: Sequence[str]) -> Columns:
    kinds: dict[int, Kind] = {at: "unknown" for at, n in enumerate(columns.names) if n in names}
    return columns.with_kinds(kinds)


def _calibrated_spans(path: Path, action: Columns) -> dict[str, float]:
    arm = load_calibration(path)
    spans_deg = arm.spans_deg.tolist()
    if len(action.so_arms) == 1 and arm.layout.has("", *SO_JOINTS):
        (places,) = action.so_arms.values()
        by_role = dict(zip(arm.layout.roles, spans_deg, strict=True))
        return {action.names[at]: by_role[role_of(action.names[at])] for at in places}
    if len(arm.layout) != len(action):
        raise Refused(f"{path} has {len(arm.layout)} joints, not {len(action)}.")
    names = arm.layout.names if {*arm.layout.names} == {*action.names} else action.names
    return dict(zip(names, spans_deg, strict=True))


def _from_notes(dataset: Dataset, episodes: Sequence[EpisodeEntry]) -> _Angles:
    spans_deg = {
        joint: DEG_PER_TICK * (entry["range_max"] - entry["range_min"])
        for episode in episodes[:1]
        for joint, entry in dataset.notes(episode).calibration.items()
    }
    return _Angles("degrees", "rig recorded it", spans_deg)


def _from_values(state: Columns, rows: Motion, old_names: bool) -> tuple[_Angles, list[str]]:
    """The units of the state's angles, and the columns that prove to be none of them."""
    angles = {
        name: levels(values)
        for name, kind, values in zip(state.names, state.kinds, rows.full_state.T, strict=True)
        if kind == "angle"
    }
    if not angles:
        return _Angles(None, "no column of the state is known to be an angle"), []
    if not len(rows.full_state):
        return _Angles(None, NO_ROWS), []
    # Beside an SO arm, a motor in other units is a lift or the like.
    surest = {name: values for name, values in angles.items() if role_of(name)} or angles
    units = _from_levels(surest, old_names).units
    strangers = [
        name
        for name, values in angles.items()
        if name not in surest
        and len(values) >= MIN_LEVELS
        and _from_levels({name: values}, old_names).units != units
    ]
    kept = {name: values for name, values in angles.items() if name not in strangers}
    return _from_levels(kept, old_names), strangers


def _from_levels(angles: Mapping[str, NDArray[Any]], old_names: bool) -> _Angles:
    moving = [values for values in angles.values() if len(values) >= MIN_LEVELS]
    if not moving:
        return _Angles("legacy-degrees" if old_names else None, "the joints hardly move")
    by_steps = units_of_steps([values - values[0] for values in moving])
    size = max(map(largest, moving))
    if size > 360 and all(on_grid(values, 1) for values in moving):
        return _Angles(None, "the state is in raw encoder ticks", in_ticks=True)
    if by_steps == ["legacy-degrees"] or (old_names and "legacy-degrees" in by_steps):
        return _Angles("legacy-degrees", "the state moves in steps of 360/4096")
    if by_steps == ["degrees"]:
        return _Angles("degrees", "the state moves in steps of 360/4095")
    if size <= LARGEST_PERCENT and all(_span_ticks(values) for values in moving):
        ticks = {name: _span_ticks(values) for name, values in angles.items()}
        reason = "the state stays within ±100, in steps of 200 over each joint's span"
        return _Angles("percent", reason, {k: n * DEG_PER_TICK for k, n in ticks.items() if n})
    if units_within_reach(size) == ["radians"]:
        return _Angles("radians", f"no arm joint passes {size:.2f}")
    if old_names:
        return _Angles("legacy-degrees", "the joints' names start with main_")
    return _Angles(None, "the state moves in no encoder's steps")


def _span_ticks(percents: NDArray[Any]) -> int:
    """The calibrated span that puts all these values on whole ticks, or 0."""
    if len(percents) < 2:
        return 0
    smallest = np.diff(percents).min()
    for ticks in range(1, 5):  # the smallest step seen may be several ticks
        guess = round(200 * ticks / max(smallest, 1e-3))
        for span in (guess, guess - 1, guess + 1):
            if TURN_TICKS / 8 < span <= TURN_TICKS and on_grid(percents + 100, 200 / span):
                return int(span)
    return 0
