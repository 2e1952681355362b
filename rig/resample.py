"""Goals planned at one rate, for a loop that runs at another."""

import numpy as np

from rig.joints import Chunk


def resample(rows: Chunk, from_fps: float, to_fps: float) -> Chunk:
    """Resample rows to another rate, at the same speed. A jump across ±180° stays a jump."""
    if from_fps == to_fps or len(rows) < 2:
        return rows
    at = np.arange(int((len(rows) - 1) * to_fps / from_fps + 1e-9) + 1) * from_fps / to_fps
    before = np.minimum(at.astype(int), len(rows) - 2)
    share, step = (at - before)[:, None], rows[before + 1] - rows[before]
    return np.asarray(rows[before] + np.where(np.abs(step) > 180, np.round(share), share) * step)
