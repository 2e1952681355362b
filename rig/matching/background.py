"""A fixed camera's view of the empty bench, put together from frames that each hide part of it."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from rig.frames import Image
from rig.kinematics.rotations import Array
from rig.matching.colours import is_like
from rig.matching.lighting import Lit, Region

ENOUGH_FRAMES = 5
MAX_OBJECT_SHARE = 0.15  # of a picture; more is the table, in a colour like the object's
EDGE_SHARE = 1 / 100  # of the picture's width, over which video blurs an edge


@dataclass(frozen=True, slots=True)
class Thing:
    """An object of this colour has lain near this pixel."""

    pixel: Array
    colour: Array


def empty_bench(
    frames: Sequence[tuple[Image, Lit]],
    things: Sequence[Thing],
    arm_colour: Array | None,
    margin_px: float,
) -> Image:
    """Each pixel's median over the frames in which no arm, shadow of one or object covers it.

    The real arm has cables and is not quite where the model is, so frames in which the model is
    `margin_px` away come first. What is hardly ever uncovered is filled in from around it.
    """
    edge_px = EDGE_SHARE * frames[0][0].shape[1]
    covered, doubtful = [], []
    for picture, lit in frames:
        is_arm = lit.is_arm
        if arm_colour is not None:
            printed = is_like(picture, arm_colour)
            if printed.mean() < MAX_OBJECT_SHARE:
                is_arm = is_arm | (printed & _grown(is_arm, 2 * margin_px))
        hidden = is_arm | lit.is_shaded | _objects(picture, things, margin_px)
        covered.append(_grown(hidden, edge_px))
        doubtful.append(covered[-1] | _grown(is_arm, margin_px))
    has_enough = np.sum(np.logical_not(doubtful), axis=0) >= ENOUGH_FRAMES
    unusable = np.where(has_enough, doubtful, covered)
    counts = np.sum(~unusable, axis=0)
    middles = np.maximum(counts - 1, 0)[None] // 2
    median = np.empty_like(frames[0][0])
    for channel in range(3):
        levels = np.where(unusable, np.uint8(255), [each[..., channel] for each, _ in frames])
        median[..., channel] = np.take_along_axis(np.sort(levels, axis=0), middles, axis=0)[0]
    is_unseen = counts < min(ENOUGH_FRAMES, len(frames))
    return np.asarray(cv2.inpaint(median, is_unseen.view(np.uint8), 3, cv2.INPAINT_TELEA))


def _objects(picture: Image, things: Sequence[Thing], reach_px: float) -> Region:
    """The patches of each thing's colour that come near its pixel, with whatever they enclose."""
    found = np.zeros(picture.shape[:2], np.uint8)
    for thing in things:
        alike = is_like(picture, thing.colour).view(np.uint8)
        for outline in cv2.findContours(alike, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            hull = cv2.convexHull(outline)
            is_near = cv2.pointPolygonTest(hull, thing.pixel.tolist(), True) > -reach_px
            if is_near and cv2.contourArea(hull) < MAX_OBJECT_SHARE * found.size:
                cv2.fillConvexPoly(found, hull, (1,))
    return found.view(bool)


def _grown(region: Region, by_px: float) -> Region:
    gaps_px = cv2.distanceTransform((~region).view(np.uint8), cv2.DIST_L2, 3)
    return np.asarray(gaps_px <= by_px)
