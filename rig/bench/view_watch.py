"""Notices, before each episode, a camera that has slipped or that came back as another one."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from rig import image_match
from rig.errors import Fault, Remark
from rig.frames import Image, StampedImage
from rig.joints import Pose
from rig.pictures import write_picture

# Poses are told apart by the sum of their joints' differences.
NEAR_DEG = 8  # a camera on the arm still sees much the same
FAR_DEG = 40  # it cannot see the same
ON_THE_ARM_SHARE_PER_DEG = 0.012  # of its picture's width: how far its view shifts
CLEARLY_SAME_VIEW = 0.5
REPORTED_CHANGE_PX = 4


@dataclass(frozen=True, slots=True)
class Sight:
    """What the cameras showed with the arm's joints at some angles."""

    angles_deg: Pose
    pictures: Mapping[str, Image]


def find_swaps(
    references: Mapping[str, Image], pictures: Mapping[str, Image], turns: Mapping[str, int]
) -> dict[str, str]:
    """For each view that another camera shows, that camera. `turns` are their quarter turns.

    A swapped camera gets the other's rotation, so they are compared as the sensors give them.
    """
    return image_match.swaps(
        *(
            {
                name: np.ascontiguousarray(np.rot90(image, turns[name]))
                for name, image in each.items()
            }
            for each in (references, pictures)
        )
    )


def describe_swaps(swaps: Mapping[str, str]) -> str:
    pairs = ", ".join(f"{camera} shows the view of {name}" for name, camera in swaps.items())
    return f"Cameras are swapped: {pairs}."


class ViewWatch:
    """Compares the cameras with what they showed as the bench opened, and at the first episode.

    Nothing says which camera rides on the arm. Each counts as one that does, until it has shown
    the same view with the arm in two poses.
    """

    def __init__(
        self, opening: Sight, turns: Mapping[str, int], moved_px: Mapping[str, float], folder: Path
    ) -> None:
        """`moved_px` is how far each camera stood from its reference view at the `opening`."""
        self.moved_px = dict(moved_px)
        self._sights, self._turns, self._folder = [opening], turns, folder
        self._moved_at_opening_px = dict(moved_px)
        self._fixed: set[str] = set()
        self._reopenings = dict.fromkeys(opening.pictures, 0)

    def check(self, angles_deg: Pose, shots: Mapping[str, StampedImage]) -> list[Remark]:
        """Bring `moved_px` up to date, and say what is new. Raises a Fault for a wrong camera."""
        pictures = {name: shot.pixels for name, shot in shots.items()}
        nearest = min(self._sights, key=lambda sight: _apart_deg(sight, angles_deg))
        replugged = {
            name for name, shot in shots.items() if shot.reopenings != self._reopenings[name]
        }
        if replugged and (swaps := find_swaps(nearest.pictures, pictures, self._turns)):
            raise Fault("camera", describe_swaps(swaps), "Put each back in its own USB socket.")
        self._reopenings = {name: shot.reopenings for name, shot in shots.items()}
        remarks, strangers = [], []
        for name, picture in pictures.items():
            sight = self._sights[0] if name in self._fixed else nearest
            apart_deg = _apart_deg(sight, angles_deg)
            found = image_match.compare(sight.pictures[name], picture)
            if found.score > CLEARLY_SAME_VIEW and apart_deg > (
                FAR_DEG if found.moved_px else NEAR_DEG
            ):
                self._fixed.add(name)
            if name in self._fixed:
                apart_deg = 0
            if name in replugged and not any(
                image_match.recognises(each.pictures[name], picture) for each in self._sights
            ):
                strangers.append(name)
            if apart_deg > NEAR_DEG or found.score < image_match.SAME_VIEW:
                continue
            explained_px = ON_THE_ARM_SHARE_PER_DEG * apart_deg * picture.shape[1]
            moved_px = found.moved_px if found.moved_px > explained_px else 0
            remarks += self._note_shift(name, moved_px, sight.pictures[name], picture)
        if len(self._sights) == 1 and _apart_deg(nearest, angles_deg) > NEAR_DEG:
            self._sights.append(Sight(angles_deg, pictures))
        if strangers:
            raise Fault(
                "camera",
                f"Camera {', '.join(strangers)} shows another view than before it was unplugged.",
                "One that rides on the arm may well. Check that it is the same camera in the same "
                "place, and resume if it is.",
            )
        return remarks

    def _note_shift(self, name: str, moved_px: float, before: Image, now: Image) -> list[Remark]:
        last_px = self.moved_px.pop(name, 0)
        if total_px := round(moved_px) or self._moved_at_opening_px.get(name, 0):
            self.moved_px[name] = float(total_px)
        if not moved_px or abs(moved_px - last_px) < REPORTED_CHANGE_PX:
            return []
        write_picture(
            path := self._folder / f"{name}.overlay.png", image_match.overlay(before, now)
        )
        finding = f"Camera {name} has moved by {moved_px:.0f} pixels since this run began."
        return [Remark(finding, f"{path} shows which way. Each episode records the shift.")]


def _apart_deg(sight: Sight, angles_deg: Pose) -> float:
    return float(np.abs(sight.angles_deg - angles_deg).sum())
