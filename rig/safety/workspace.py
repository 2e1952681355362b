"""What an arm must keep clear of: the table, itself and the other arm."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rig.joints import Mask, Pose
from rig.kinematics.clearance import Clearance

UNDER_MEASURED_MM = 10  # a grasp presses on the table
UNDER_BASE_MM = 30  # a calibration's zero can be this far out
OVERLAP_MM = 5

type Distances = NDArray[np.float64]  # by the entries of a Clearance, or by pairs of links


@dataclass(frozen=True, slots=True)
class Table:
    """Heights over the base's underside: of the table, and of the lowest that a goal may go."""

    surface_mm: Distances
    floor_mm: Distances

    @classmethod
    def at(cls, measured_mm: float | Sequence[float | None] | None) -> "Table":
        """The table at one height, or at one for each entry of a Clearance. None is unmeasured."""
        heights_mm = np.array(measured_mm, float)
        surface_mm = np.nan_to_num(heights_mm)
        under_mm = np.where(np.isnan(heights_mm), UNDER_BASE_MM, UNDER_MEASURED_MM)
        return cls(surface_mm, surface_mm - under_mm)


def no_other_arm(pose: Pose) -> Distances:
    """The separation of one arm, or of two whose bases are unknown."""
    return np.empty(0)


@dataclass(frozen=True, slots=True)
class Workspace:
    """The robot's geometry, and what it must keep clear of."""

    measure: Callable[[Pose], Clearance]
    table: Table | None  # None for an arm that works below the table's edge
    rest: Pose | None = None  # always within reach, however low or tight it is
    apart: Callable[[Pose], Distances] = no_other_arm  # the room between two arms' links

    def overlaps(self, pose: Pose) -> Mask:
        """The entries of a Clearance whose arm lies deeper inside itself than the guard lets it.

        A real arm that is found so shows that its calibration or its model is off there.
        """
        at = self.measure(pose)
        return whole_arms(at.gap_mm < -OVERLAP_MM - 1, at)

    def room_mm(self, pose: Pose, arm: Mask) -> float:
        """How far the arm with these joints is from touching the table or itself."""
        at = self.measure(pose)
        room = np.where(at.folded, np.inf, at.gap_mm + OVERLAP_MM)
        if self.table:
            room = np.minimum(room, at.height_mm - self.table.surface_mm)
        return float(room[_entries_of(arm, at)].min(initial=np.inf))

    def between_mm(self, pose: Pose) -> float:
        """The least room between two arms."""
        return float(self.apart(pose).min(initial=np.inf))


def whole_arms(entries: Mask, at: Clearance) -> Mask:
    """These entries of a Clearance, and those of the same arms under another model."""
    return _entries_of(np.asarray(at.joints[entries].any(axis=0)), at)


def _entries_of(joints: Mask, at: Clearance) -> Mask:
    """The entries of a Clearance whose arm has any of these joints."""
    return np.asarray((at.joints & joints).any(axis=1))
