"""Brings every source's state and action to the same columns and units, or says why it cannot."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rig.columns import Columns
from rig.errors import Refused
from rig.export.selection import Stretch
from rig.export.sources import Source
from rig.feature_names import ACTION, STATE
from rig.joints import DEG_PER_TICK, Pose, role_of
from rig.unit_evidence import LEGACY_PREFIX, on_grid
from rig.unit_names import UnitName
from rig.units import Units, make_units

SAME_SPAN_DEG = 2.0


@dataclass(frozen=True, slots=True)
class _Way:
    """From a source's vector to the export's."""

    order: list[int]  # for each column of the export, its place in the source
    units: tuple[Units, Units] | None  # the source's and the export's, unless they are the same


class Vectors:
    """The export's units and column names, and each source's rows in them."""

    def __init__(
        self, sources: Sequence[Source], like: Source | None, asked: UnitName | None
    ) -> None:
        self.units = units = _common_units(sources, like, asked)
        unchanged = [s for s in sources if s.detected.units == units and s.detected.action.named]
        self._model = model = like or next(iter(unchanged), sources[0])
        self._like = like
        self.names = {key: self._names(model, key) for key in (ACTION, STATE)}
        self._ways = {s: {key: self._way(s, key) for key in self.names} for s in sources}
        self.notes = [note for source in sources for note in self._notes(source, len(sources))]

    def rows(self, stretch: Stretch) -> dict[str, NDArray[np.float32]]:
        source, episode, frames = stretch.source, stretch.episode, stretch.frames
        motion, rows = source.dataset.motion(episode), {}
        remedy = "Leave it out with --drop."
        if len(motion.action) != episode.length:
            raise Refused(f"{stretch} has {len(motion.action)} rows, not {episode.length}.", remedy)
        for key, stored in ((ACTION, motion.action), (STATE, motion.full_state)):
            way, values = self._ways[source][key], stored[frames.start : frames.stop]
            if not np.isfinite(values).all():
                raise Refused(f"{stretch} has values in `{key}` that are no numbers.", remedy)
            if way.units:
                if key == STATE and source.detected.units == "percent":
                    _refuse_other_spans(stretch, values)
                values = way.units[1].from_degrees(way.units[0].to_degrees(values))
            rows[key] = values[:, way.order].astype(np.float32)
        return rows

    def _names(self, model: Source, key: str) -> list[str]:
        """The model's own names, unless they would tell of other units than the export's."""
        columns, dataset = _columns(model)[key], model.dataset
        if model.detected.units == self.units:
            stored = dataset.action_columns if key == ACTION else dataset.state_columns
            return list(stored.raw_names)
        form = LEGACY_PREFIX + "{}" if self.units == "legacy-degrees" else "{}.pos"
        both = zip(columns.names, columns.raw_names, strict=True)
        return [form.format(name) if role_of(name) else raw for name, raw in both]

    def _way(self, source: Source, key: str) -> _Way:
        own, wanted = _columns(source)[key].names, _columns(self._model)[key].names
        if sorted(own) != sorted(wanted):
            raise Refused(
                f"The columns of `{key}` differ. {self._model.name} has {', '.join(wanted)}, and "
                f"{source.name} has {', '.join(own)}.",
                "Export them separately.",
            )
        order, detected = [own.index(name) for name in wanted], source.detected
        if detected.units == self.units:
            return _Way(order, None)
        assert detected.units and self.units
        if "radians" in (detected.units, self.units):
            raise Refused(
                f"{source.name} is in {detected.units}, and cannot be turned into {self.units}: "
                "a dataset in radians does not tell its zero pose or its gripper's range.",
                "Export what is in radians separately, and in its own units.",
            )
        joints = detected.joints
        theirs, ours = (
            make_units(name, joints, self._spans(source) if name == "percent" else None)
            for name in (detected.units, self.units)
        )
        return _Way(order, (theirs.for_columns(joints, own), ours.for_columns(joints, own)))

    def _spans(self, source: Source) -> Pose:
        """The spans that percent refers to: the source's arm's, or those of the one to match."""
        arms = [self._like, source] if self._like and self.units == "percent" else [source]
        for arm in arms:
            if (spans := arm.detected.spans_of(source.detected.joints)) is not None:
                return spans
        raise Refused(
            f"Percent needs each joint's span, which the values of {source.name} do not show.",
            f"Give the file of the arm that recorded it: --calibration {source.name}:FILE.",
        )

    def _notes(self, source: Source, sources: int) -> list[str]:
        own, model = source.detected, self._model
        notes = [f"{source.name}: {assumption}" for assumption in own.assumptions]
        if own.units != self.units:
            notes.append(f"{source.name} was converted from {own.units} to {self.units}.")
            if "legacy-degrees" in (own.units, self.units):
                notes.append(
                    "In legacy degrees, the zero pose and the gripper's range were set by eye. "
                    "Check that the ranges in `rig check` fit your arm."
                )
        elif source is not model and own.units == "radians":
            notes.append(f"{source.name} is taken to have the zero pose of {model.name}.")
        elif own.units == "percent" and _spans_differ(own.spans_deg, model.detected.spans_deg):
            notes.append(
                f"{source.name} and {model.name} were calibrated differently, so the same percent "
                "is another angle in each." + " --units degrees evens that out." * (sources > 1)
            )
        return notes


def _common_units(
    sources: Sequence[Source], like: Source | None, asked: UnitName | None
) -> UnitName | None:
    everyone = [*sources, like] if like else sources
    for each in everyone if asked or len(everyone) > 1 else ():
        if each.detected.units is None and (asked or each.detected.has_angles):
            raise Refused(
                f"The units of {each.name} are not known: {each.detected.reason}.",
                "Export it alone." if each.detected.in_ticks else "Give --dataset-units.",
            )
    found = {each.detected.units for each in everyone}
    if None in found and len(found) > 1:
        unknown = next(each for each in everyone if each.detected.units is None)
        raise Refused(
            f"{unknown.name} has no columns that are known to be joints, as the others have.",
            "If they are joints, give --dataset-units.",
        )
    if like and asked not in (None, like.detected.units):
        raise Refused(
            f"--units asks for {asked}, but {like.name} is in {like.detected.units}.",
            "Leave --units out.",
        )
    if like:
        return like.detected.units
    return asked or (found.pop() if len(found) == 1 else "degrees")


def _columns(source: Source) -> dict[str, Columns]:
    return {ACTION: source.detected.action, STATE: source.detected.state}


def _spans_differ(ours: Mapping[str, float], theirs: Mapping[str, float]) -> bool:
    return any(abs(ours[name] - theirs[name]) > SAME_SPAN_DEG for name in ours.keys() & theirs)


def _refuse_other_spans(stretch: Stretch, state: NDArray[np.float64]) -> None:
    """Spans that the first episodes showed are wrong for one from another calibration."""
    detected = stretch.source.detected
    for name, values in zip(detected.state.names, state.T, strict=True):
        span_deg = None if stretch.source.calibrated else detected.spans_deg.get(name)
        if span_deg and not on_grid(values + 100, 200 * DEG_PER_TICK / span_deg):
            raise Refused(
                f"{stretch} was recorded with another calibration of {name} than the first ones, "
                "so its percent cannot be turned into the same angles.",
                "Export each calibration's --episodes separately, and then those exports together.",
            )
