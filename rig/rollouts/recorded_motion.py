"""Decides whether a dataset's joint values can be sent to this arm."""

from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

from rig.errors import Refused
from rig.joints import SO_JOINTS, Chunk, JointLayout
from rig.recordings.detect_units import DetectedUnits
from rig.safety.guard import check_chunk
from rig.safety.limits import Limits


def columns_for(detected: DetectedUnits, robot: JointLayout) -> list[int]:
    """For each of the robot's joints, the action's column of that arm and role."""
    action, theirs = detected.action, detected.action.so_arms
    if len(theirs) == len(robot.arms) == 1:  # one may be called `arm`, or `left`
        theirs = dict(zip(robot.arms, theirs.values(), strict=True))
    if not theirs:
        kinds = ", ".join(
            f"{name} ({kind})" for name, kind in zip(action.names[:12], action.kinds, strict=False)
        )
        raise Refused(
            f"Its actions are not the joint positions of an SO arm. They begin: {kinds}.",
            "If they are, give --dataset-units."
            if "unknown" in action.kinds and not action.named
            else "",
        )
    if theirs.keys() != robot.arms.keys():
        ours, others = (", ".join(filter(None, arms)) or "one" for arms in (robot.arms, theirs))
        raise Refused(f"Its arms ({others}) are not this bench's ({ours}).")
    places = {
        robot.index(arm, role): place
        for arm, own in theirs.items()
        for role, place in zip(SO_JOINTS, own, strict=True)
    }
    if absent := [
        name
        for name in (action.names[at] for at in places.values())
        if name not in detected.state.names
    ]:
        raise Refused(
            f"Its state has no {', '.join(absent)}, so the pose to start from is unknown."
        )
    return [places[at] for at in range(len(robot))]


def fit_to_arm(
    recorded: Sequence[NDArray[Any]], detected: DetectedUnits, limits: Limits
) -> list[Chunk]:
    """Each array of a dataset's rows as this robot's joints, in degrees. Raises unless they fit."""
    places = columns_for(detected, limits.layout)
    converted = [detected.converter().to_degrees(rows)[:, places] for rows in recorded]
    for rows in converted:
        check_chunk(rows, limits)
    return converted
