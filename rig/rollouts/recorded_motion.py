"""Decides whether a dataset's joint values can be sent to this arm."""

from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

from rig.errors import Refused
from rig.joints import Chunk
from rig.recordings.detect_units import DetectedUnits
from rig.safety.guard import check_chunk
from rig.safety.limits import Limits


def fit_to_arm(
    recorded: Sequence[NDArray[Any]], detected: DetectedUnits, limits: Limits
) -> list[Chunk]:
    """Each array of a dataset's rows in degrees. Raises unless they suit this arm's joints."""
    if detected.layout != limits.layout:
        raise Refused(f"Its joints, {', '.join(detected.layout.names)}, are not this arm's.")
    converted = [detected.converter().to_degrees(rows) for rows in recorded]
    for rows in converted:
        check_chunk(rows, limits)
    return converted
