"""Telling a gripper's pose in space from joint angles, which look just alike as numbers."""

import re
from collections.abc import Iterable

from rig.errors import Refused

_WORDS = re.compile(
    r"(?<![a-z])(ee|eef|tcp|end.?effector|cartesian|rot6d)(?![a-z])|^(delta_|action\.)?[xyz]$"
)


def refuse_end_effector(names: Iterable[str]) -> None:
    if found := [name for name in names if _WORDS.search(name.lower())]:
        raise Refused(
            f"Its actions are end-effector poses ({', '.join(found[:8])}). rig sends joint "
            "positions only, and has no inverse kinematics."
        )
