"""Draws some of each camera's pictures, each beside its nearest training pictures."""

from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from rig.frames import Image
from rig.probing.distances import NEIGHBOURS, Neighbours
from rig.probing.samples import THUMBNAIL_SIZE, Sample

GAP_PX, CAPTION_PX, HEADING_PX = 4, 20, 36
TILE_PX = THUMBNAIL_SIZE[0] + GAP_PX
WIDTH_PX = TILE_PX * (NEIGHBOURS + 1) + 4 * GAP_PX


def draw_sheet(cameras: Mapping[str, Sequence[Neighbours]]) -> Image:
    """Under each heading, rows for the nearest, the median and the farthest of some pictures."""
    rows = []
    for heading, found in cameras.items():
        rows.append(_lettering(heading, WIDTH_PX, HEADING_PX, 0.6))
        ranked = sorted(found, key=lambda each: each.distance)
        words = {0: "nearest", len(ranked) - 1: "farthest", len(ranked) // 2: "typical"}
        rows += [_row(words[at], ranked[at]) for at in sorted(words)]
    return np.vstack(rows)


def _row(word: str, found: Neighbours) -> Image:
    own = np.pad(_tile(found.sample, f"probed, {word}"), ((0, 0), (0, 4 * GAP_PX), (0, 0)))
    others = [
        _tile(
            each,
            f"episode {each.episode}, {'waiting' if each.is_resting else f'frame {each.frame}'}",
        )
        for each in found.nearest
    ]
    row = np.hstack([own, *others])
    return np.pad(row, ((0, 0), (0, WIDTH_PX - row.shape[1]), (0, 0)))


def _tile(sample: Sample, caption: str) -> Image:
    picture = np.pad(sample.thumbnail.unpack(), ((0, GAP_PX), (GAP_PX, 0), (0, 0)))
    return np.vstack([_lettering(caption, TILE_PX, CAPTION_PX, 0.45), picture])


def _lettering(text: str, width: int, height: int, scale: float) -> Image:
    strip, font = np.zeros((height, width, 3), np.uint8), cv2.FONT_HERSHEY_SIMPLEX
    cv2.putText(strip, text, (GAP_PX, height - 6), font, scale, (255,) * 3, 1, cv2.LINE_AA)
    return strip
