"""Least squares over all clicked points at once: for cameras, joints' zeros and spots."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

import numpy as np
from scipy.optimize import least_squares

from rig.joints import Pose
from rig.kinematics.rotations import Array
from rig.matching.footage import Track
from rig.matching.pinhole import Pinhole
from rig.matching.points import Fingertip, Spot
from rig.matching.skeleton import Skeleton

CLICK_SHARE = 1 / 160  # of a picture's width: how well a person clicks
# How far each unknown is expected to lie from where it starts. These only settle what the points
# leave open. A camera's are its shift in mm, its turn in radians, and the logarithm of its zoom.
FIXED_SPREAD = (2000.0,) * 3 + (3.0,) * 3 + (0.5,)
WRIST_SPREAD = (60.0,) * 3 + (1.0,) * 3 + (0.5,)
SQUEEZE_SPREAD, LAG_SPREAD_S = 0.3, 0.15
SPOT_SPREAD_MM = (500.0, 500.0, 100.0)
ZOOM, SQUEEZE, LAG = range(6, 9)  # places among a camera's unknowns
MAX_STEPS = 60

# A wild click moves the second little, and the third hardly at all. That one needs a good start.
type Loss = Literal["linear", "soft_l1", "cauchy"]
type SpotKey = tuple[int, str]  # its episode and its name


@dataclass(frozen=True, slots=True)
class Sighting:
    """A click, in a picture that the world's `camera` should match."""

    click: Fingertip | Spot
    camera: str
    track: Track
    time_s: float
    side: str = ""  # the arm whose fingertip it is

    @property
    def pixel(self) -> Array:
        return np.array([self.click.x, self.click.y])

    @property
    def spot(self) -> SpotKey | None:
        return (self.click.episode, self.click.name) if isinstance(self.click, Spot) else None


@dataclass(frozen=True, slots=True)
class Estimate:
    cameras: Mapping[str, Pinhole]
    # An angle's true value less its reading. A gripper is closed at 0 whatever its calibration, so
    # its entry is how many percent wider it opens than it reads.
    zeros: Pose
    lags_s: Mapping[str, float] = field(default_factory=dict)  # of the pictures, by camera
    spots_mm: Mapping[SpotKey, Array] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Freedom:
    """What a fit may change besides the cameras' poses and focal lengths, and the spots."""

    zeros: Pose  # how far each is expected to be off, or 0 to hold it
    squeezes: frozenset[str] = frozenset()  # cameras
    lags: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Solution:
    estimate: Estimate
    errors_px: Array  # for each sighting
    held_out_px: Array  # each one's error in a fit of the others
    cost: float  # the sum of squares, in units of a click's error
    unknowns: int
    fov_doubt_deg: dict[str, float]  # by camera, one standard deviation


class Bundle:
    """Some sightings. `wrists` has the side that carries each camera that is not fixed.

    `noise` is their error, as a multiple of a usual click's.
    """

    def __init__(
        self,
        skeleton: Skeleton,
        wrists: Mapping[str, str],
        sightings: Sequence[Sighting],
        noise: float = 1.0,
    ) -> None:
        self._click_share = CLICK_SHARE * noise
        self._skeleton, self._wrists, self._sightings = skeleton, wrists, sightings
        self.pixels = np.array([each.pixel for each in sightings])
        owners = np.array([each.camera for each in sightings])
        self.rows = {name: owners == name for name in dict.fromkeys(owners.tolist())}
        self._spots = [(at, spot) for at, each in enumerate(sightings) if (spot := each.spot)]
        self._posed = lru_cache(maxsize=32)(self._pose_arms)

    def posed(self, estimate: Estimate) -> tuple[Array, Array]:
        """For each sighting, its fingertip's place and the frame in which its camera is given."""
        lags_s = tuple(estimate.lags_s.get(name, 0.0) for name in self.rows)
        return self._posed(tuple(estimate.zeros), lags_s)

    def misses_px(self, estimate: Estimate) -> Array:
        """For each sighting, x and y from the click to where the estimate puts it."""
        points_mm, frames = self.posed(estimate)
        points_mm = points_mm.copy()
        for at, spot in self._spots:
            points_mm[at] = estimate.spots_mm[spot]
        own_mm = np.einsum("nji,nj->ni", frames[:, :3, :3], points_mm - frames[:, :3, 3])
        pixels = np.empty_like(self.pixels)
        for name, rows in self.rows.items():
            pixels[rows] = estimate.cameras[name].project(own_mm[rows])
        return np.asarray(pixels - self.pixels)

    def solve(
        self,
        start: Estimate,
        freedom: Freedom,
        loss: Loss,
        steps: int = MAX_STEPS,
        hint: Estimate | None = None,
    ) -> Solution:
        """The best estimate near `start`. Free zeros, lenses and lags begin as in `hint`."""
        names, spots = list(self.rows), list(dict.fromkeys(spot for _, spot in self._spots))
        of_cameras = np.array([self._spread_of(name, freedom) for name in names])
        of_spots = np.tile(SPOT_SPREAD_MM, len(spots))
        spreads = np.concatenate([of_cameras.ravel(), freedom.zeros, of_spots])
        widths = np.array([start.cameras[each.camera].size[0] for each in self._sightings])

        def unpacked(unknowns: Array) -> tuple[Array, Array, Array]:
            values = spreads.copy()
            values[spreads > 0] *= unknowns
            moves, zeros, shifts = np.split(values, np.cumsum([of_cameras.size, len(start.zeros)]))
            return moves.reshape(of_cameras.shape), zeros, shifts.reshape(-1, 3)

        def estimate_at(unknowns: Array) -> Estimate:
            moves, zeros, shifts_mm = unpacked(unknowns)
            cameras, lags_s, spots_mm = {**start.cameras}, {**start.lags_s}, {**start.spots_mm}
            for name, move in zip(names, moves, strict=True):
                cameras[name] = cameras[name].moved(move[:3], move[3:6], move[ZOOM], move[SQUEEZE])
                lags_s[name] = lags_s.get(name, 0.0) + move[LAG]
            for spot, shift_mm in zip(spots, shifts_mm, strict=True):
                spots_mm[spot] = spots_mm[spot] + shift_mm
            return Estimate(cameras, start.zeros + zeros, lags_s, spots_mm)

        def residuals(unknowns: Array) -> Array:
            misses = self.misses_px(estimate_at(unknowns)) / (self._click_share * widths[:, None])
            return np.concatenate([misses.ravel(), unknowns])

        hint, moves = hint or start, np.zeros_like(of_cameras)
        for name, move in zip(names, moves, strict=True):
            hinted, first = hint.cameras[name], start.cameras[name]
            move[ZOOM] = np.log(hinted.focal_px[1] / first.focal_px[1])
            move[SQUEEZE] = np.log(hinted.squeeze / first.squeeze)
            move[LAG] = hint.lags_s.get(name, 0.0) - start.lags_s.get(name, 0.0)
        hinted_values = np.concatenate([moves.ravel(), hint.zeros - start.zeros, 0 * of_spots])
        found = least_squares(
            residuals,
            hinted_values[spreads > 0] / spreads[spreads > 0],
            loss=loss,
            f_scale=2.0,
            x_scale=0.05,
            ftol=1e-3,
            max_nfev=steps,
        )
        estimate, count = estimate_at(found.x), len(widths)
        misses_px = self.misses_px(estimate)
        covariance = np.linalg.pinv(found.jac.T @ found.jac, hermitian=True)
        slopes = found.jac[: 2 * count].reshape(count, 2, -1)
        leverage = slopes @ covariance @ slopes.transpose(0, 2, 1)
        held_out_px = np.linalg.pinv(np.eye(2) - leverage) @ misses_px[..., None]
        zooms = unpacked(np.sqrt(np.abs(covariance.diagonal())))[0][:, ZOOM]
        fovs_rad = np.radians([estimate.cameras[name].fov_deg for name in names])
        return Solution(
            estimate,
            np.linalg.norm(misses_px, axis=1),
            np.linalg.norm(held_out_px[..., 0], axis=1),
            2 * found.cost,
            len(found.x),
            dict(zip(names, np.degrees(zooms * np.sin(fovs_rad)).tolist(), strict=True)),
        )

    def _spread_of(self, camera: str, freedom: Freedom) -> tuple[float, ...]:
        return (
            *(WRIST_SPREAD if camera in self._wrists else FIXED_SPREAD),
            SQUEEZE_SPREAD * (camera in freedom.squeezes),
            LAG_SPREAD_S * (camera in freedom.lags),
        )

    def _pose_arms(
        self, zeros: tuple[float, ...], lags_s: tuple[float, ...]
    ) -> tuple[Array, Array]:
        count, lag_of = len(self._sightings), dict(zip(self.rows, lags_s, strict=True))
        points_mm, frames = np.zeros((count, 3)), np.tile(np.eye(4), (count, 1, 1))
        for at, each in enumerate(self._sightings):
            read = each.track.pose_at(each.time_s - lag_of[each.camera])
            pose = read + np.where(self._skeleton.layout.is_gripper, read / 100, 1) * zeros
            if isinstance(each.click, Fingertip):
                points_mm[at] = self._skeleton.fingertip_mm(pose, each.side, each.click.jaw)
            if each.camera in self._wrists:
                frames[at] = self._skeleton.mount(pose, self._wrists[each.camera])
        return points_mm, frames
