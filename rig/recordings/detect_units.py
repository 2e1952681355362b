"""Finds a dataset's units. Only rig's own state them, but a state is always whole ticks."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rig.calibration.health import load_calibration
from rig.errors import Refused
from rig.joints import DEG_PER_TICK, SO_ARM, TURN_TICKS, JointLayout, Pose
from rig.recordings.metadata import EpisodeEntry
from rig.recordings.reader import Dataset
from rig.unit_evidence import (
    LARGEST_PERCENT,
    has_legacy_names,
    on_grid,
    units_of_steps,
    units_within_reach,
)
from rig.unit_names import UnitName
from rig.units import Radians, Units, make_units

SAMPLE_EPISODES = 4
MIN_LEVELS = 8  # fewer distinct values fit some grid by chance


@dataclass(frozen=True, slots=True)
class DetectedUnits:
    units: UnitName | None
    reason: str
    layout: JointLayout
    spans_deg: Pose | None = None

    def converter(self, radians: Radians | None = None) -> Units:
        """The conversion to degrees. Raises Refused where that is not known."""
        if self.units is None:
            raise Refused(f"Its units are undecided: {self.reason}.", "Give --dataset-units.")
        if self.units == "radians" and radians is None:
            raise Refused(
                "It is in radians, whose zero pose and gripper range are unknown.",
                "Give them in a panel file, or keep its own units with --units dataset.",
            )
        if self.units == "percent" and self.spans_deg is None:
            raise Refused(
                "It is in percent, and its values do not show each joint's span.",
                "Name the recording arm's `calibration` in a panel file, or use --units dataset.",
            )
        return make_units(self.units, self.layout, self.spans_deg, radians)


def detect_units(
    dataset: Dataset,
    stated: UnitName | None = None,
    calibration: Path | None = None,
    episodes: Sequence[EpisodeEntry] = (),
) -> DetectedUnits:
    """Find a dataset's units and its joints' spans, from all of it or from these `episodes`.

    Units that the user has `stated` win over the evidence.
    """
    layout = JointLayout(dataset.joints)
    numbered = all(joint.startswith(("motor", "joint")) for joint in layout.names)
    if numbered and len(layout) == len(SO_ARM):
        layout = SO_ARM  # by servo id
    found = (_from_notes if dataset.is_ours else _from_values)(
        dataset, episodes or dataset.episodes, layout
    )
    if dataset.is_ours and stated not in (None, found.units):
        raise Refused(f"{dataset.name} was recorded by rig, in degrees and not in {stated}.")
    spans_deg = found.spans_deg
    if calibration:
        arm = load_calibration(calibration)
        if len(arm.layout) != len(layout):
            raise Refused(f"{calibration} has {len(arm.layout)} joints, not {len(layout)}.")
        spans_deg = arm.spans_deg
    return DetectedUnits(
        stated or found.units, "as stated" if stated else found.reason, layout, spans_deg
    )


def _from_notes(
    dataset: Dataset, episodes: Sequence[EpisodeEntry], layout: JointLayout
) -> DetectedUnits:
    spans_deg = None
    for episode in episodes[:1]:
        entries = dataset.notes(episode).calibration.values()
        spans_deg = DEG_PER_TICK * np.array([e["range_max"] - e["range_min"] for e in entries])
    return DetectedUnits("degrees", "rig recorded it", layout, spans_deg)


def _from_values(
    dataset: Dataset, episodes: Sequence[EpisodeEntry], layout: JointLayout
) -> DetectedUnits:
    states = np.concatenate([np.empty((0, len(layout))), *_some_states(dataset, episodes)])
    arm = layout.is_angle
    levels = [np.unique(column[np.isfinite(column)]) for column in states.T[arm]]
    moving = [values for values in levels if len(values) >= MIN_LEVELS]
    old_names = has_legacy_names(dataset.raw_joints)
    if not moving:
        return DetectedUnits(
            "legacy-degrees" if old_names else None, "the joints hardly move", layout
        )
    by_steps = units_of_steps([values - values[0] for values in moving])
    largest = max(np.abs(values).max() for values in moving)
    by_size = units_within_reach(largest)
    if by_steps == ["legacy-degrees"] or (old_names and "legacy-degrees" in by_steps):
        return DetectedUnits("legacy-degrees", "the state moves in steps of 360/4096", layout)
    if by_steps == ["degrees"]:
        return DetectedUnits("degrees", "the state moves in steps of 360/4095", layout)
    if largest <= LARGEST_PERCENT and all(_span_ticks(values) for values in moving):
        spans_deg = np.full(len(layout), 100.0)
        spans_deg[arm] = [_span_ticks(values) * DEG_PER_TICK for values in levels]
        reason = "the state stays within ±100, in steps of 200 over each joint's span"
        return DetectedUnits("percent", reason, layout, spans_deg if spans_deg.all() else None)
    if by_size == ["radians"]:
        return DetectedUnits("radians", f"no arm joint passes {largest:.2f}", layout)
    if old_names:
        return DetectedUnits("legacy-degrees", "the joints' names start with main_", layout)
    return DetectedUnits(None, "the state moves in no encoder's steps", layout)


def _some_states(dataset: Dataset, episodes: Sequence[EpisodeEntry]) -> list[NDArray[Any]]:
    states = []
    for episode in episodes[: 4 * SAMPLE_EPISODES]:
        try:
            states.append(dataset.motion(episode).state)
        except Refused:
            continue  # whoever needs that episode reports it
        if len(states) == SAMPLE_EPISODES:
            break
    return states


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
