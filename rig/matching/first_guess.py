"""Where the fit of a camera starts, wherever the world had it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from rig.kinematics.rotations import Array
from rig.matching.pinhole import Pinhole

FOVS_DEG = (25.0, 35.0, 50.0, 70.0, 95.0)
AGREES_SHARE = 0.04  # of the picture's width
SPOT_HEIGHT_MM, FARTHEST_SPOT_MM = 10.0, 600.0


def fixed_guesses(points_mm: Array, pixels: Array, old: Pinhole) -> Iterator[Pinhole]:
    """For some focal lengths, the camera that sees most of these points at these pixels."""
    for fov_deg in FOVS_DEG:
        camera = replace(old, fov_deg=fov_deg)
        (across_px, down_px), (x, y) = camera.focal_px, np.divide(old.size, 2)
        matrix = np.array([[across_px, 0, x], [0, down_px, y], [0, 0, 1]])
        found, turn, shift, _ = cv2.solvePnPRansac(
            points_mm,
            pixels,
            matrix,
            np.zeros(4),
            reprojectionError=AGREES_SHARE * old.size[0],
            flags=cv2.SOLVEPNP_AP3P,
        )
        if found and np.isfinite([turn, shift]).all():
            back = np.asarray(cv2.Rodrigues(turn)[0], float).T  # OpenCV's y and z are reversed
            yield replace(camera, position_mm=-back @ shift.ravel(), axes=back * (1, -1, -1))


def wrist_guesses(camera: Pinhole, roll_axis: tuple[Array, Array]) -> Iterator[Pinhole]:
    """The camera as it is, then on each side of the wrist and each way up.

    `roll_axis` is a point and a direction in the mount's frame.
    """
    point_mm, direction = roll_axis
    for side in range(4):
        frame = np.eye(4)
        frame[:3, :3] = cv2.Rodrigues(direction * side * math.pi / 2)[0]
        frame[:3, 3] = point_mm - frame[:3, :3] @ point_mm
        for way_up in range(4):
            roll_rad = np.array([0, 0, way_up * math.pi / 2])
            yield camera.carried(frame).moved(np.zeros(3), roll_rad, 0)


def spot_guess(views: Sequence[tuple[Pinhole, Array]]) -> Array:
    """Where a spot near the table lies, which these cameras see at these pixels."""
    places_mm = []
    for camera, pixel in views:
        ray = camera.rays(pixel)
        reach_mm = (SPOT_HEIGHT_MM - camera.position_mm[2]) / min(ray[2], -1e-3)
        places_mm.append(camera.position_mm + ray * np.clip(reach_mm, 50, FARTHEST_SPOT_MM))
    return np.asarray(np.median(places_mm, axis=0))
