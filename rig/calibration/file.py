"""LeRobot's calibration file, and the conversion between encoder ticks and poses that it gives."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from numpy.typing import NDArray

from rig.errors import Refused
from rig.files import Config, parse, read_small
from rig.joints import DEG_PER_TICK, SO_JOINTS, TURN_TICKS, JointLayout, Mask, Pose, joint_name

SO_IDS: dict[str, int] = {joint: number for number, joint in enumerate(SO_JOINTS, 1)}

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
    """The joints of one arm or two, in order. The servos apply the offsets, never the host."""

    def __init__(self, entries: Mapping[str, JointCalibration]) -> None:
        self.entries = dict(entries)
        self.layout = JointLayout(tuple(self.entries))
        self.ids = servo_ids(self.entries)
        ends = np.array([(e.range_min, e.range_max) for e in self.entries.values()], float).T
        self._ends, self._middle = ends, ends.mean(axis=0)
        lines = map(_line, self.entries.values(), self.layout.is_gripper)
        self._origin, self._scale = np.array(list(lines)).T
        self.low, self.high = np.sort((ends - self._origin) * self._scale, axis=0)
        self.resolution: Pose = np.abs(self._scale)

    @classmethod
    def of_arms(cls, arms: Mapping[str, "Calibration"]) -> "Calibration":
        """Some arms as one robot, whose joints bear their arms' names. Their ids may repeat."""
        return cls(
            {
                joint_name(arm, joint): entry
                for arm, calibration in arms.items()
                for joint, entry in calibration.entries.items()
            }
        )

    @property
    def spans_deg(self) -> Pose:
        """The length of each joint's range. A gripper's is 100."""
        return np.asarray(self.high - self.low)

    def covers(self, ticks: NDArray[np.int64]) -> Mask:
        """The joints whose range holds their entry of `ticks`."""
        return np.asarray((self._ends[0] <= ticks) & (ticks <= self._ends[1]))

    def to_pose(self, ticks: Sequence[int] | NDArray[np.int64]) -> Pose:
        """Convert encoder ticks. A reading just past the wraparound is just outside the range."""
        turns = np.round((np.asarray(ticks) - self._middle) / TURN_TICKS)
        pose: Pose = (np.asarray(ticks) - turns * TURN_TICKS - self._origin) * self._scale
        return pose

    def to_ticks(self, pose: Pose) -> list[int]:
        """Convert a pose to the nearest ticks. Truncating would lose one on half of all trips."""
        return [round(ticks) for ticks in pose / self._scale + self._origin]

    def to_json(self) -> bytes:
        return entries_json(self.entries)


def entries_json(entries: Mapping[str, JointCalibration]) -> bytes:
    """The contents of a calibration file."""
    return msgspec.json.format(msgspec.json.encode(entries), indent=4) + b"\n"


def servo_ids(entries: Mapping[str, JointCalibration]) -> dict[str, int]:
    """The id of each joint's servo."""
    return {joint: entry.id for joint, entry in entries.items()}


def is_wheel(joint: str) -> bool:
    """Whether a servo turns a wheel, as three on a LeKiwi's bus do. rig never writes to one."""
    return "wheel" in joint.split("_")


def plain_names(joints: Iterable[str]) -> dict[str, str]:
    """What rig calls each joint of a calibration file. Wheels are left out.

    An only arm loses its prefix, so a LeKiwi's `arm_gripper` is `gripper`.
    """
    layout = JointLayout(tuple(joint for joint in joints if not is_wheel(joint)))
    prefix = joint_name(next(iter(layout.arms)), "") if len(layout.arms) == 1 else ""
    return {joint: joint.removeprefix(prefix) for joint in layout.names}


def arm_entries(entries: Mapping[str, JointCalibration]) -> dict[str, JointCalibration]:
    """The entries of a file that rig drives, under their plain names and in the order of ids."""
    by_id = sorted(entries, key=lambda joint: entries[joint].id)
    return {plain: entries[joint] for joint, plain in plain_names(by_id).items()}


def _line(entry: JointCalibration, is_gripper: bool) -> tuple[float, float]:
    """The tick that reads zero, and units per tick. Degrees ignore drive_mode, as in LeRobot."""
    if not is_gripper:
        return (entry.range_min + entry.range_max) / 2, DEG_PER_TICK
    scale = 100 / (entry.range_max - entry.range_min)
    return (entry.range_max, -scale) if entry.drive_mode else (entry.range_min, scale)


def read_entries(path: Path) -> dict[str, JointCalibration]:
    """Read a calibration file as it is written, healthy or not."""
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
