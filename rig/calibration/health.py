"""The judgement of a calibration, the same for `rig check` and for whatever moves an arm."""

import difflib
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from rig.calibration.file import Calibration, JointCalibration, OldFormat, read_entries
from rig.errors import Refused
from rig.joints import GRIPPER, NEAR_FULL_TURN_DEG, SO_JOINTS, TURN_TICKS, WRIST_ROLL, role_of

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
    absent = [joint for joint in SO_JOINTS if joint not in entries]
    findings = []
    for joint, entry in entries.items():
        problems = list(_problems(joint, entry))
        if ids[entry.id] > 1:
            problems.append(("duplicate-id", f"another joint has id {entry.id} too"))
        meant = difflib.get_close_matches(joint.strip().lower(), absent, n=1)
        if meant and joint not in SO_JOINTS:
            problems.append(("misnamed", f"no joint has this name; did you mean {meant[0]}?"))
        findings += [Finding(kind, f"{joint}: {detail}") for kind, detail in problems]
    return findings


def _problems(joint: str, entry: JointCalibration) -> Iterator[tuple[str, str]]:
    ticks = f"its range, {entry.range_min}..{entry.range_max},"
    if entry.span_deg < min_sweep_deg(joint):
        yield "unswept", f"{ticks} spans only {entry.span_deg:.0f}°, so it was hardly moved"
    if entry.range_min < 0 or entry.range_max >= TURN_TICKS:
        yield "beyond-encoder", f"{ticks} leaves the encoder's 0..4095"
    elif role_of(joint) != WRIST_ROLL and entry.span_deg >= NEAR_FULL_TURN_DEG:
        yield (
            "full-turn",
            f"{ticks} is a turn it cannot make: the sweep crossed the encoder's wraparound",
        )
    if abs(entry.homing_offset) > MAX_OFFSET_TICKS:
        yield "offset", f"its offset, {entry.homing_offset}, does not fit the servo's ±2047"


def load_calibration(path: Path) -> Calibration:
    """Read a calibration, and refuse it unless it is safe to move an arm with."""
    entries = read_entries(path)
    if findings := judge(entries):
        lines = "".join(f"\n  {finding.detail}" for finding in findings)
        raise Refused(f"{path} is not safe to use:{lines}", "Run `rig calibrate`.")
    return Calibration(entries)


def check_file(path: Path) -> tuple[list[Finding], list[str]]:
    """Judge a calibration file. Returns findings, and notes on what is unusual but usable."""
    try:
        entries = read_entries(path)
    except OldFormat as error:
        return [Finding("old-format", str(error))], []
    notes = [f"It has no {joint}." for joint in SO_JOINTS if joint not in entries]
    return [Finding(f.kind, f"{f.detail}. Run `rig calibrate`.") for f in judge(entries)], notes
