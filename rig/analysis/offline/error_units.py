"""How far a predicted action is from a recorded one: each part in its own unit."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rig.analysis.offline.columns import EvalColumns, Values
from rig.analysis.rotation_forms import to_matrices
from rig.column_names import Kind
from rig.columns import Part
from rig.joints import role_of
from rig.kinematics.rotations import angle_between_deg

DEGREES, MILLIMETRES, OPENING, AS_STORED = "degrees", "mm", "0 to 100", "as stored"
WORST_TURN_DEG = 180.0  # counted for a prediction that is no rotation


@dataclass(frozen=True, slots=True)
class PartKey:
    """Errors are pooled over datasets only where all of this agrees."""

    name: str
    kind: Kind
    unit: str


class ErrorUnits:
    """Measures errors on one dataset's columns.

    The overall figures average its `terms`: each column, but one angle for a whole rotation. With
    `own_units` they are just the columns, as they are stored.
    """

    def __init__(self, columns: EvalColumns, own_units: bool) -> None:
        self._columns, self._own_units = columns, own_units
        self._parts, names = columns.action.parts, columns.action.names
        self.parts = tuple(PartKey(p.name, p.kind, self._unit(p)) for p in self._parts)
        self._factors = np.ones(len(names))  # from a column's values to its part's unit
        for part in self._parts:
            self._factors[[*part.places]] = [self._factor(part, names[at]) for at in part.places]
        turns = [] if own_units else [part for part in self._parts if part.form]
        self._turns = turns
        self._plain = sorted({*range(len(names))}.difference(*(part.places for part in turns)))
        self.terms = (*(names[at] for at in self._plain), *(part.name for part in turns))
        self._stored = columns.units_of(names)

    def shown(self, values: NDArray[Any]) -> Values:
        """Actions in the units of the comparison. A rotation's columns stay as they are."""
        return self._stored.from_degrees(values) if self._own_units else values * self._factors

    def errors(self, predicted: NDArray[Any], true: Values) -> tuple[Values, list[Values]]:
        """Each row's error in each term, and in each part's columns or in that part as a whole."""
        gaps = np.abs(self.shown(predicted) - self.shown(true))
        parts = dict(zip(self._parts, self._by_part(predicted, true, gaps), strict=True))
        terms = np.hstack([gaps[:, self._plain], *(parts[part] for part in self._turns)])
        return terms, [*parts.values()]

    def _by_part(self, predicted: NDArray[Any], true: Values, gaps: Values) -> Iterator[Values]:
        detected = self._columns.detected
        for part in self._parts:
            ours, theirs = predicted[:, part.places], true[:, part.places]
            if part.form:
                turns = [
                    to_matrices(v, part.form, detected.euler_in_degrees) for v in (ours, theirs)
                ]
                angles = np.nan_to_num(angle_between_deg(*turns), nan=WORST_TURN_DEG)
                yield np.where(np.isfinite(turns[1]).all(axis=(1, 2)), angles, np.nan)[:, None]
            elif part.kind == "position":
                yield detected.mm_per_unit * np.linalg.norm(ours - theirs, axis=1, keepdims=True)
            else:
                yield gaps[:, part.places]

    def _unit(self, part: Part) -> str:
        columns, detected = self._columns, self._columns.detected
        names = [columns.action.names[at] for at in part.places]
        if part.kind == "position":
            return MILLIMETRES
        if part.form:
            return DEGREES
        if part.kind == "angle" and self._own_units:
            return detected.units or AS_STORED
        if part.kind == "angle" and (
            columns.converted or all(map(detected.degrees_per_unit, names))
        ):
            return AS_STORED if part.relative and columns.converted else DEGREES
        if part.kind == "gripper" and not part.relative and all(map(role_of, names)):
            converted = columns.converted and not self._own_units
            if converted or detected.units in ("degrees", "percent", "legacy-degrees"):
                return OPENING
        return AS_STORED

    def _factor(self, part: Part, name: str) -> float:
        columns = self._columns
        if part.kind == "position":
            return columns.detected.mm_per_unit
        if part.kind == "angle" and not columns.converted and self._unit(part) == DEGREES:
            return columns.detected.degrees_per_unit(name) or 1.0
        return 1.0
