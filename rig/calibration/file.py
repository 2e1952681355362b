"""LeRobot's calibration file, and the conversion between encoder ticks and poses that it gives."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import numpy as np

from rig.errors import Refused
from rig.files import Config, parse, read_small
from rig.joints import DEG_PER_TICK, GRIPPER, TURN_TICKS, Pose

type _Ticks = Annotated[int, msgspec.Meta(ge=-(10**6), le=10**6)]


class JointCalibration(Config, frozen=True):
    id: Annotated[int, msgspec.Meta(ge=0, le=252)]
    drive_mode: Literal[0, 1]
    homing_offset: _Ticks
    range_min: _Ticks
    range_max: _Ticks

    @property
    def span_deg(self) -> float:
        return (self.range_max - self.range_min) * DEG_PER_TICK


class OldFormat(Refused):
    """A calibration file from before today's layout, which holds no usable ranges."""


class Calibration:
    """An arm's joints in the order of their ids. The servos apply the offsets, never the host."""

    def __init__(self, entries: Mapping[str, JointCalibration]) -> None:
        self.entries = dict(sorted(entries.items(), key=lambda item: item[1].id))
        self.joints = tuple(self.entries)
        self.ids = tuple(entry.id for entry in self.entries.values())
        ends = np.array([(e.range_min, e.range_max) for e in self.entries.values()], float).T
        self._middle = ends.mean(axis=0)
        self._origin, self._scale = np.array([_line(*item) for item in self.entries.items()]).T
        self.low, self.high = np.sort((ends - self._origin) * self._scale, axis=0)
        self.resolution: Pose = np.abs(self._scale)

    def to_pose(self, ticks: Sequence[int]) -> Pose:
        """A reading just across the encoder's seam counts as just outside the range."""
        turns = np.round((np.asarray(ticks) - self._middle) / TURN_TICKS)
        pose: Pose = (np.asarray(ticks) - turns * TURN_TICKS - self._origin) * self._scale
        return pose

    def to_ticks(self, pose: Pose) -> list[int]:
        """Rounded, since truncating loses a tick on about half of all round trips."""
        return [round(ticks) for ticks in pose / self._scale + self._origin]

    def to_json(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self.entries), indent=4) + b"\n"


def _line(joint: str, entry: JointCalibration) -> tuple[float, float]:
    """The tick that reads zero, and units per tick. Degrees ignore drive_mode, as in LeRobot."""
    if joint != GRIPPER:
        return (entry.range_min + entry.range_max) / 2, DEG_PER_TICK
    scale = 100 / (entry.range_max - entry.range_min)
    return (entry.range_max, -scale) if entry.drive_mode else (entry.range_min, scale)


def read_entries(path: Path) -> dict[str, JointCalibration]:
    """The file as written, healthy or not."""
    try:
        raw = json.loads(read_small(path), object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise Refused(f"{path} is not a calibration file in JSON: {error}.") from None
    if not isinstance(raw, dict) or not raw:
        raise Refused(f"{path} is not a calibration file: it should hold an object per joint.")
    if "calib_mode" in raw or all(key.isdigit() for key in raw):
        raise OldFormat(
            f"{path} is in a format that LeRobot dropped in June 2025. It holds no joint ranges "
            "and cannot be converted.",
            'Run `rig calibrate`. A policy trained under it needs units = "legacy-degrees" in its '
            "card.",
        )
    return {joint: parse(raw[joint], JointCalibration, f"{path}, {joint}") for joint in raw}


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise ValueError(f"`{key}` is given {count} times")
    return dict(pairs)
