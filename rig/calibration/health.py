"""The judgement of a calibration, the same for `rig check` and for whatever moves an arm."""

import difflib
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from rig.calibration.file import (
    Calibration,
    JointCalibration,
    OldFormat,
    arm_entries,
    is_wheel,
    plain_names,
    read_entries,
)
from rig.errors import Refused
from rig.joints import (
    ELBOW,
    GRIPPER,
    LIFT,
    NEAR_FULL_TURN_DEG,
    SO_JOINTS,
    TURN_TICKS,
    WRIST_ROLL,
    JointLayout,
    joint_name,
    role_of,
)

MAX_OFFSET_TICKS = 2047  # the register is a sign and 11 bits
# Healthy arm joints sweep 185 to 240 degrees, and grippers 100 to 140.
MIN_SWEEP_DEG = 90
MIN_GRIPPER_SWEEP_DEG = 30


@dataclass(frozen=True, slots=True)
class Finding:
    kind: str
    detail: str


def min_sweep_deg(joint: str) -> int:
    return MIN_GRIPPER_SWEEP_DEG if role_of(joint) == GRIPPER else MIN_SWEEP_DEG


def judge(entries: Mapping[str, JointCalibration]) -> list[Finding]:
    ids = Counter(entry.id for entry in entries.values())
    names, absent = plain_names(entries), _absent(entries)
    findings = []
    for joint, entry in entries.items():
        problems = list(_problems(joint, entry)) if joint in names else []
        if ids[entry.id] > 1:
            problems.append(("duplicate-id", f"another joint has id {entry.id} too"))
        plain = names.get(joint, "")
        meant = difflib.get_close_matches(plain.strip().lower(), absent, n=1)
        if meant and plain not in SO_JOINTS:
            problems.append(("misnamed", f"no joint has this name; did you mean {meant[0]}?"))
        findings += [Finding(kind, f"{joint}: {detail}") for kind, detail in problems]
    return findings


def _absent(entries: Mapping[str, JointCalibration]) -> list[str]:
    """The roles that no joint has, by its plain name or as a part of an arm with a prefix."""
    layout = JointLayout(tuple(plain_names(entries).values()))
    arms = [arm for arm in layout.arms if not arm or layout.has(arm, LIFT, ELBOW)]
    found = {role for role in SO_JOINTS for arm in arms if joint_name(arm, role) in layout.names}
    return [role for role in SO_JOINTS if role not in found]


def _problems(joint: str, entry: JointCalibration) -> Iterator[tuple[str, str]]:
    ticks = f"its range, {entry.range_min}..{entry.range_max},"
    if entry.span_deg < min_sweep_deg(joint):
        yield "unswept", f"{ticks} spans only {entry.span_deg:.0f}°, so it was hardly moved"
    if entry.range_min < 0 or entry.range_max >= TURN_TICKS:
        yield "beyond-encoder", f"{ticks} leaves the encoder's 0..4095"
    elif entry.span_deg >= NEAR_FULL_TURN_DEG and not _may_turn_freely(joint, entry):
        yield (
            "full-turn",
            f"{ticks} is a turn it cannot make: the sweep crossed the encoder's wraparound",
        )
    if abs(entry.homing_offset) > MAX_OFFSET_TICKS:
        yield "offset", f"its offset, {entry.homing_offset}, does not fit the servo's ±2047"


def _may_turn_freely(joint: str, entry: JointCalibration) -> bool:
    """Whether it is a wrist's roll, or a joint of no SO arm to which LeRobot gave a whole turn."""
    whole_turn = (entry.range_min, entry.range_max) == (0, TURN_TICKS - 1)
    return WRIST_ROLL in joint or (whole_turn and role_of(joint) is None)


def load_calibration(path: Path) -> Calibration:
    """Read a calibration, and refuse it unless it is safe to move an arm with."""
    entries = read_entries(path)
    if findings := judge(entries):
        lines = "".join(f"\n  {finding.detail}" for finding in findings)
        raise Refused(f"{path} is not safe to use:{lines}", "Run `rig calibrate`.")
    if not (driven := arm_entries(entries)):
        raise Refused(f"{path} holds only wheels, and no arm.", "Run `rig calibrate`.")
    return Calibration(driven)


def check_file(path: Path) -> tuple[list[Finding], list[str]]:
    """Judge a calibration file. Returns findings, and notes on what is unusual but usable."""
    try:
        entries = read_entries(path)
    except OldFormat as error:
        return [Finding("old-format", str(error))], []
    notes = [f"It has no {joint}." for joint in _absent(entries)]
    if wheels := [joint for joint in entries if is_wheel(joint)]:
        notes.append(f"rig drives its arm, and leaves {', '.join(wheels)} alone.")
    return [Finding(f.kind, f"{f.detail}. Run `rig calibrate`.") for f in judge(entries)], notes
