"""Whether clicked points can place a camera, and whether they agree on one."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from rig.errors import Refused
from rig.kinematics.rotations import Array, angle_between_deg
from rig.matching.bundle import CLICK_SHARE, Sighting
from rig.matching.pinhole import Pinhole

MIN_FINGERTIPS, MIN_SPOT_CLICKS = 6, 8
MIN_BREADTH_MM, MIN_TURN_DEG = 10.0, 10.0
WILD_CLICKS, WILD_MEDIANS = 5.0, 4.0  # a wild point is this many usual errors off, by both
MAX_WILD_SHARE = 1 / 3
MAX_ERROR_SHARE = 0.025  # of the picture's width, at the median
MIN_FOV_DEG, MAX_FOV_DEG, MAX_SQUEEZE, MAX_PLACE_MM = 8.0, 150.0, 2.0, 5000.0
CLICK_MORE = "Click more in `rig web`, in poses that lie far apart."


def with_seen_spots(sightings: Sequence[Sighting]) -> list[Sighting]:
    """The sightings, without any spot that was clicked only once and so tells nothing."""
    counts = Counter(each.spot for each in sightings)
    return [each for each in sightings if not each.spot or counts[each.spot] > 1]


def check_fingertips(name: str, points_mm: Array, pixels: Array, width: int) -> None:
    """Refuse fingertips that cannot place a fixed camera."""
    if len(points_mm) < MIN_FINGERTIPS:
        raise Refused(
            f"The fixed camera {name} needs {MIN_FINGERTIPS} fingertip points, and a dozen are "
            f"better. It has {len(points_mm)}, without any that disagree with the rest, or that "
            "lie outside --episodes or in an episode with another view.",
            f"{CLICK_MORE} {_if_on_a_wrist(name)}",
        )
    spreads_mm = np.linalg.svd(points_mm - points_mm.mean(axis=0), compute_uv=False)
    if spreads_mm[1] / np.sqrt(len(points_mm)) < MIN_BREADTH_MM:
        raise Refused(
            f"The fingertip points of the camera {name} lie in one place or along one line, "
            "which many cameras would see alike.",
            CLICK_MORE,
        )
    if pixels.std(axis=0).max() < MAX_ERROR_SHARE * width:
        raise Refused(
            f"The arm moves, but its fingertip hardly does in the pictures of {name}.",
            f"Are x and y in pixels? {_if_on_a_wrist(name)}",
        )


def check_spots(name: str, spots: Sequence[object], turns: Array) -> None:
    """Refuse clicks on these spots, with the mount turned so, that cannot place a wrist camera."""
    if len(spots) < MIN_SPOT_CLICKS:
        raise Refused(
            f"The wrist camera {name} needs {MIN_SPOT_CLICKS} points on spots, and 30 are better. "
            f"It has {len(spots)} that can be used.",
            CLICK_MORE,
        )
    firsts = turns[[spots.index(spot) for spot in spots]]
    if angle_between_deg(firsts, turns).max() < MIN_TURN_DEG:
        raise Refused(
            f"The wrist camera {name} hardly turns between the frames in which a spot was "
            "clicked, so they do not show where it is mounted.",
            CLICK_MORE,
        )


def find_wild(name: str, camera: Pinhole, is_fixed: bool, errors_px: Array) -> Array:
    """Which of a camera's points are mistakes. Refuses if the rest fit no likely camera."""
    usual_px, width = float(np.median(errors_px)), camera.size[0]
    is_wild = errors_px > max(WILD_CLICKS * CLICK_SHARE * width, WILD_MEDIANS * usual_px)
    if flaw := _flaw(camera, is_fixed, usual_px, int(is_wild.sum()), len(is_wild)):
        raise Refused(
            f"The points of the camera {name} agree on no likely camera. The best one {flaw}.",
            "Check each point's jaw and arm, that the picture is not mirrored, the recording's "
            f"units, and the world's `arm.model`, `arm.bases` and `cameras.{name}.on`.",
        )
    return np.asarray(is_wild)


def _flaw(camera: Pinhole, is_fixed: bool, usual_px: float, wild: int, count: int) -> str | None:
    """What makes a fitted camera unlikely."""
    if usual_px > MAX_ERROR_SHARE * camera.size[0]:
        return f"misses them by {usual_px:.0f} px at the median"
    if wild / count > MAX_WILD_SHARE:
        return f"misses {wild} of the {count} by far"
    if is_fixed and camera.position_mm[2] < 0:
        return "stands under the table, as it does if x and y are swapped or y counts upwards"
    if not MIN_FOV_DEG < camera.fov_deg < MAX_FOV_DEG:
        return f"has a field of view of {camera.fov_deg:.0f}°"
    if not 1 / MAX_SQUEEZE < camera.squeeze < MAX_SQUEEZE:
        return f"squeezes its picture {camera.squeeze:.1f} times"
    if np.abs(camera.position_mm).max() > MAX_PLACE_MM:
        return f"stands over {MAX_PLACE_MM / 1000:g} m away"
    return None


def _if_on_a_wrist(name: str) -> str:
    return f'If a wrist carries it, give `cameras.{name}` of the world the key on = "wrist".'
