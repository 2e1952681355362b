"""A camera as the simulation has it: with a centred axis and no distortion."""

import math
from dataclasses import dataclass, replace

import numpy as np

from rig.kinematics.rotations import Array, to_matrices

NEAREST_MM = 1.0


@dataclass(frozen=True, slots=True)
class Pinhole:
    """A camera in the world's frame or, on a wrist, in its mount's."""

    position_mm: Array
    axes: Array  # columns: to the picture's right, to its top, and backwards
    fov_deg: float  # from the picture's top to its foot
    size: tuple[int, int]
    squeeze: float = 1.0  # how many times wider its view is than square pixels would make it

    @property
    def focal_px(self) -> Array:
        """The focal length across the picture, and down it."""
        down_px = self.size[1] / 2 / math.tan(math.radians(self.fov_deg) / 2)
        return np.array([down_px / self.squeeze, down_px])

    def depths_mm(self, points_mm: Array) -> Array:
        """How far each point lies in front of the camera."""
        return np.asarray((self.position_mm - points_mm) @ self.axes[:, 2])

    def project(self, points_mm: Array) -> Array:
        """Each point's x and y in the picture. One behind the camera lands far outside it."""
        across = (points_mm - self.position_mm) @ self.axes[:, :2] * (1, -1)
        depths_mm = np.maximum(self.depths_mm(points_mm), NEAREST_MM)[..., None]
        return np.asarray(np.divide(self.size, 2) + self.focal_px * across / depths_mm)

    def rays(self, pixels: Array) -> Array:
        """The direction in which each pixel looks, as a unit vector."""
        across = (pixels - np.divide(self.size, 2)) * (1, -1) / self.focal_px
        rays = across @ self.axes[:, :2].T - self.axes[:, 2]
        return np.asarray(rays / np.linalg.norm(rays, axis=-1, keepdims=True))

    def moved(
        self, shift_mm: Array, turn_rad: Array, log_zoom: float, log_squeeze: float = 0
    ) -> "Pinhole":
        """The camera shifted, turned about its own axes, and with a longer focal length."""
        half = math.tan(math.radians(self.fov_deg) / 2) / math.exp(np.clip(log_zoom, -9, 9))
        return Pinhole(
            self.position_mm + shift_mm,
            self.axes @ to_matrices(turn_rad),
            2 * math.degrees(math.atan(half)),
            self.size,
            self.squeeze * math.exp(np.clip(log_squeeze, -9, 9)),
        )

    def carried(self, frame: Array) -> "Pinhole":
        """The camera as seen from outside its own `frame`, which is a 4x4 matrix."""
        turn, shift_mm = frame[:3, :3], frame[:3, 3]
        return replace(self, position_mm=turn @ self.position_mm + shift_mm, axes=turn @ self.axes)
