"""A dataset's units. None but ours states them, but a state is always a whole number of ticks."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rig.calibration.health import load_calibration
from rig.errors import Refused
from rig.joints import DEG_PER_TICK, GRIPPER, SO_JOINTS, TURN_TICKS, Pose
from rig.recordings.metadata import EpisodeEntry
from rig.recordings.reader import Dataset
from rig.units import Radians, UnitName, Units, make_units

SAMPLE_EPISODES = 4
GRID_SLACK_TICKS = 0.01  # float32 is good to a thousandth of a tick
MIN_LEVELS = 8  # fewer distinct values fit some grid by chance


@dataclass(frozen=True, slots=True)
class DetectedUnits:
    units: UnitName | None
    reason: str
    joints: tuple[str, ...]
    spans_deg: Pose | None = None

    def converter(self, radians: Radians | None = None) -> Units:
        """Raises Refused where the way to degrees is not known."""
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
        return make_units(self.units, self.joints, self.spans_deg, radians)


def detect_units(
    dataset: Dataset,
    stated: UnitName | None = None,
    calibration: Path | None = None,
    episodes: Sequence[EpisodeEntry] = (),
) -> DetectedUnits:
    """What the user has `stated` wins. The data, or these `episodes` of it, may give the spans."""
    joints = dataset.joints
    if len(joints) == len(SO_JOINTS) and all(
        joint.startswith(("motor", "joint")) for joint in joints
    ):
        joints = SO_JOINTS  # numbered by servo id
    found = (_from_notes if dataset.is_ours else _from_values)(
        dataset, episodes or dataset.episodes, joints
    )
    if dataset.is_ours and stated not in (None, found.units):
        raise Refused(f"{dataset.name} was recorded by rig, in degrees and not in {stated}.")
    spans_deg = found.spans_deg
    if calibration:
        arm = load_calibration(calibration)
        if len(arm.joints) != len(joints):
            raise Refused(f"{calibration} has {len(arm.joints)} joints, not {len(joints)}.")
        spans_deg = arm.high - arm.low
    return DetectedUnits(
        stated or found.units, "as stated" if stated else found.reason, joints, spans_deg
    )


def _from_notes(
    dataset: Dataset, episodes: Sequence[EpisodeEntry], joints: tuple[str, ...]
) -> DetectedUnits:
    spans_deg = None
    for episode in episodes[:1]:
        entries = dataset.notes(episode).calibration.values()
        spans_deg = DEG_PER_TICK * np.array([e["range_max"] - e["range_min"] for e in entries])
    return DetectedUnits("degrees", "rig recorded it", joints, spans_deg)


def _from_values(
    dataset: Dataset, episodes: Sequence[EpisodeEntry], joints: tuple[str, ...]
) -> DetectedUnits:
    states = np.concatenate([np.empty((0, len(joints))), *_some_states(dataset, episodes)])
    arm = [at for at, joint in enumerate(joints) if not joint.endswith(GRIPPER)]
    levels = [np.unique(column[np.isfinite(column)]) for column in states.T[arm]]
    moving = [values for values in levels if len(values) >= MIN_LEVELS]
    old_names = dataset.raw_joints[0].startswith("main_")
    if not moving:
        return DetectedUnits(
            "legacy-degrees" if old_names else None, "the joints hardly move", joints
        )
    degrees = all(on_grid(values - values[0], DEG_PER_TICK) for values in moving)
    legacy = all(on_grid(values - values[0], 360 / TURN_TICKS) for values in moving)
    largest = max(np.abs(values).max() for values in moving)
    if legacy and (old_names or not degrees):
        return DetectedUnits("legacy-degrees", "the state moves in steps of 360/4096", joints)
    if degrees and not legacy:
        return DetectedUnits("degrees", "the state moves in steps of 360/4095", joints)
    if largest <= 100.001 and all(_span_ticks(values) for values in moving):
        spans_deg = np.full(len(joints), 100.0)
        spans_deg[arm] = [_span_ticks(values) * DEG_PER_TICK for values in levels]
        reason = "the state stays within ±100, in steps of 200 over each joint's span"
        return DetectedUnits("percent", reason, joints, spans_deg if spans_deg.all() else None)
    if largest <= 2 * np.pi:
        return DetectedUnits("radians", f"no arm joint passes {largest:.2f}", joints)
    if old_names:
        return DetectedUnits("legacy-degrees", "the joints' names start with main_", joints)
    return DetectedUnits(None, "the state moves in no encoder's steps", joints)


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


def on_grid(values: NDArray[Any], step: float) -> bool:
    ticks = values / step
    return bool(np.abs(ticks - np.round(ticks)).max() < GRID_SLACK_TICKS)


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
