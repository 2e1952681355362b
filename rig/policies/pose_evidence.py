"""Telling a gripper's pose in space from joint angles, which look just alike as numbers."""

import re
from collections.abc import Iterable

_WORDS = re.compile(
    r"(?<![a-z])(ee|eef|tcp|end.?effector|cartesian|rot6d)(?![a-z])|^(delta_|action\.)?[xyz]$"
)


def poses_by_name(names: Iterable[str]) -> str:
    """Those of the names that speak of an end effector, as text. It is empty if none does."""
    return ", ".join(
        [name[:80] for name in dict.fromkeys(names) if _WORDS.search(name.lower())][:8]
    )
