"""The picture of real and simulated side by side, and how far they still differ."""

from collections.abc import Mapping, Sequence
from contextlib import closing

import cv2
import numpy as np

from rig.frames import Image
from rig.matching.footage import Footage, Moment, evenly, some_moments
from rig.matching.views import View
from rig.pictures import fit, side_by_side
from rig.sim.studio import Studio
from rig.sim.world_file import WorldFile

COMPARED_FRAMES, SHOWN_FRAMES = 8, 2

type Pairs = dict[Moment, tuple[Image, Image]]  # the real picture, and the simulated one


def picture_pairs(world: WorldFile, footage: Footage, views: Sequence[View]) -> dict[str, Pairs]:
    """For each view, some real frames and the world in their poses. Objects are in scene 0."""
    pairs: dict[str, Pairs] = {view.name: {} for view in views}
    with closing(Studio(world)) as studio:
        for view in views:
            moments, size = some_moments(view.episodes, COMPARED_FRAMES), view.working_size
            for moment, real in footage.pictures(view.recorded, moments).items():
                studio.pose(view.pose(footage, moment))
                pairs[view.name][moment] = fit(real, size), studio.picture(view.name, size)
    return pairs


def difference(pairs: Pairs) -> float:
    """The mean difference between real and simulated pixels, in levels of 255."""
    return round(float(np.mean([cv2.absdiff(*pair).mean() for pair in pairs.values()])), 1)


def draw_sheet(pairs: Mapping[str, Pairs], errors: Mapping[str, str]) -> Image:
    """A row for each shown frame: real, simulated, and both at once under the camera's errors."""
    rows = [
        side_by_side(
            {
                f"{name}: episode {episode}, frame {frame}": real,
                "simulated": simulated,
                errors[name]: np.asarray(cv2.addWeighted(real, 0.5, simulated, 0.5, 0)),
            }
        )
        for name, own in pairs.items()
        for (episode, frame), (real, simulated) in evenly(list(own.items()), SHOWN_FRAMES)
    ]
    width = max(row.shape[1] for row in rows)
    return np.vstack([np.pad(row, ((0, 0), (0, width - row.shape[1]), (0, 0))) for row in rows])
