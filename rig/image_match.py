"""Whether two pictures show the same view, whatever the light and whatever lies on the table."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np

from rig.frames import Image

WIDTH, HEIGHT = 320, 240
SEARCH = 48  # each way, of WIDTH
SAME_VIEW = 0.25
SAME_COLOUR_LEVELS = 10
CLEARLY_BETTER = 0.1
MOVED_SHARE = 0.0125  # of the width: 8 pixels in 640


@dataclass(frozen=True, slots=True)
class Likeness:
    score: float  # the edges' correlation at the best shift
    moved_px: float  # 0 unless a shift explains the picture clearly better than none


def compare(reference: Image, picture: Image) -> Likeness:
    padded = cv2.copyMakeBorder(_edges(picture), *[SEARCH] * 4, cv2.BORDER_CONSTANT)  # type: ignore[call-overload]
    scores = np.nan_to_num(cv2.matchTemplate(padded, _edges(reference), cv2.TM_CCORR_NORMED))
    down, right = np.array(np.unravel_index(scores.argmax(), scores.shape)) - SEARCH
    height, width = picture.shape[:2]
    moved_px = math.hypot(right * width / WIDTH, down * height / HEIGHT)
    near = round(MOVED_SHARE * WIDTH)
    unmoved = scores[SEARCH - near : SEARCH + near + 1, SEARCH - near : SEARCH + near + 1].max()
    best = float(scores.max())
    return Likeness(best, moved_px if best > unmoved + CLEARLY_BETTER / 2 else 0.0)


def recognises(reference: Image, picture: Image) -> bool:
    """Whether two pictures show one view: by their edges or, with none, by their plain colours."""
    old, new = (
        cv2.resize(each, (16, 12), interpolation=cv2.INTER_AREA) for each in (reference, picture)
    )
    alike = cv2.absdiff(old, new).mean() < SAME_COLOUR_LEVELS
    return bool(alike or compare(reference, picture).score >= SAME_VIEW)


def swaps(references: Mapping[str, Image], pictures: Mapping[str, Image]) -> dict[str, str]:
    """Find swapped cameras. Returns, for each view that another camera shows, that camera."""
    seen_by = {}
    for name, reference in references.items():
        scores = {camera: compare(reference, picture).score for camera, picture in pictures.items()}
        best = max(scores, key=scores.__getitem__)
        if scores[best] > max(SAME_VIEW, scores[name] + CLEARLY_BETTER):
            seen_by[name] = best
    # A wrist camera's view changes with the pose, so it may be known only by elimination.
    displaced, vacated = set(seen_by.values()) - seen_by.keys(), seen_by.keys() - seen_by.values()
    if len(displaced) == len(vacated) == 1:
        seen_by[displaced.pop()] = vacated.pop()
    return seen_by


def overlay(reference: Image, picture: Image) -> Image:
    """Lay two pictures over each other. They are grey where they agree, and coloured elsewhere."""
    size = picture.shape[1::-1]
    old, new = (
        cv2.equalizeHist(cv2.cvtColor(cv2.resize(image, size), cv2.COLOR_RGB2GRAY))
        for image in (reference, picture)
    )
    return np.dstack([old, new, new]).astype(np.uint8)


def _edges(picture: Image) -> Any:
    """Local contrast, with the level and strength of the light divided out."""
    small = cv2.resize(picture, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)
    grey = np.log(cv2.cvtColor(small, cv2.COLOR_RGB2GRAY).astype(np.float32) + 8)
    detail = cv2.GaussianBlur(grey, (0, 0), 1.5) - cv2.GaussianBlur(grey, (0, 0), 5)
    return detail / (np.sqrt(cv2.GaussianBlur(detail**2, (0, 0), 10)) + 0.02)
