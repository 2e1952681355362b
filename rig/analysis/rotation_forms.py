"""A dataset's rotations, in whichever form it stores them, as matrices."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.transform import Rotation

from rig.column_names import FORM_SIZES, RotationForm
from rig.kinematics import rotations

_SHORTEST_QUATERNION = 1e-6


def to_matrices(values: NDArray[Any], form: RotationForm, degrees: bool) -> NDArray[np.float64]:
    """Matrices from the last axis, with NaN where it holds no rotation.

    A quaternion starts with w. Euler angles turn about the fixed x, y and z, in that order.
    """
    flat = np.array(values, float).reshape(-1, FORM_SIZES[form])
    valid = np.isfinite(flat).all(axis=1)
    if form == "quaternion":
        valid &= np.linalg.norm(flat, axis=1) > _SHORTEST_QUATERNION
    flat[~valid] = 1
    if form == "quaternion":
        matrices = Rotation.from_quat(np.roll(flat, -1, axis=1)).as_matrix()
    elif form == "euler":
        matrices = Rotation.from_euler("xyz", flat, degrees=degrees).as_matrix()
    else:
        matrices = rotations.to_matrices(flat[:, : rotations.ROT6D_WIDTH])
    matrices = np.where(valid[:, None, None], matrices, np.nan)
    return matrices.reshape(*values.shape[:-1], 3, 3)


def from_matrices(matrices: NDArray[Any], form: RotationForm, degrees: bool) -> NDArray[np.float64]:
    """The reverse of `to_matrices`."""
    flat = matrices.reshape(-1, 3, 3)
    valid = np.isfinite(flat).all(axis=(1, 2))
    flat = np.where(valid[:, None, None], flat, np.eye(3))
    if form == "quaternion":
        values = np.roll(Rotation.from_matrix(flat).as_quat(canonical=True), 1, axis=1)
    elif form == "euler":
        values = Rotation.from_matrix(flat).as_euler("xyz", degrees=degrees)
    elif form == "matrix":
        values = flat.reshape(-1, FORM_SIZES[form])
    else:
        values = rotations.from_matrices(flat, FORM_SIZES[form])
    return np.where(valid[:, None], values, np.nan).reshape(*matrices.shape[:-2], -1)
