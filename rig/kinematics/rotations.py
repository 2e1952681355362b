"""Rotations and poses as policies write them, and as matrices. Any leading axes are kept."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

type Array = NDArray[np.float64]

ROTVEC_WIDTH, ROT6D_WIDTH = 3, 6
_SHORTEST_ROW = 1e-6


def to_matrices(values: NDArray[Any]) -> Array:
    """Matrices from rotation vectors in radians (3 values) or from rot6d (6 values).

    rot6d is a matrix's first two rows, which are made orthonormal. Values that describe no
    rotation, such as rows that are zero or parallel, give a matrix of NaN.
    """
    values = np.array(values, float)
    if values.shape[-1] == ROTVEC_WIDTH:
        matrices = _rotation().from_rotvec(values.reshape(-1, ROTVEC_WIDTH)).as_matrix()
        return np.asarray(matrices).reshape(*values.shape[:-1], 3, 3)
    first, second = _unit(values[..., :3]), values[..., 3:]
    second = _unit(second - first * np.sum(first * second, axis=-1, keepdims=True))
    return np.stack([first, second, np.cross(first, second)], axis=-2)


def from_matrices(matrices: Array, width: int) -> Array:
    """Rotation vectors (`width` 3) or rot6d (`width` 6) from matrices."""
    if width == ROTVEC_WIDTH:
        values = _rotation().from_matrix(matrices.reshape(-1, 3, 3)).as_rotvec()
    else:
        values = matrices[..., :2, :]
    return np.asarray(values).reshape(*matrices.shape[:-2], width)


def to_poses(values: NDArray[Any]) -> Array:
    """4x4 matrices from xyz, followed by a rotation vector or by rot6d."""
    poses = np.tile(np.eye(4), (*values.shape[:-1], 1, 1))
    poses[..., :3, :3], poses[..., :3, 3] = to_matrices(values[..., 3:]), values[..., :3]
    return poses


def from_poses(poses: Array, width: int) -> Array:
    """xyz with a rotation vector (`width` 6) or with rot6d (`width` 9), from 4x4 matrices."""
    return np.concatenate([poses[..., :3, 3], from_matrices(poses[..., :3, :3], width - 3)], -1)


def angle_between_deg(first: Array, second: Array) -> Array:
    """The angle of the shortest turn from one matrix to the other, from 0 to 180."""
    turn = np.swapaxes(first, -1, -2) @ second
    sine = np.linalg.norm(turn - np.swapaxes(turn, -1, -2), axis=(-2, -1)) / np.sqrt(8)
    cosine = (np.trace(turn, axis1=-2, axis2=-1) - 1) / 2
    return np.asarray(np.degrees(np.arctan2(sine, cosine)))


def _rotation() -> Any:
    """scipy's Rotation. Its import takes half a second, which a policy of joints is spared."""
    from scipy.spatial.transform import Rotation

    return Rotation


def _unit(vectors: Array) -> Array:
    length = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.where(length > _SHORTEST_ROW, length, np.nan))
