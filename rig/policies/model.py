"""A policy as a blocking function, on either side of the wire. All values are in its own units."""

from dataclasses import dataclass
from typing import Any, Protocol

import cv2
import msgspec
import numpy as np
from numpy.typing import NDArray

from rig.frames import Image, Observation


class Slot(msgspec.Struct, frozen=True):
    """One image input."""

    width: int
    height: int
    trained_as: str | None = None  # the camera that was renamed into it for training


class Description(msgspec.Struct, frozen=True):
    engine: str
    weights_hash: str
    cameras: dict[str, Slot] | None = None  # None takes whatever it is given
    joints: int | None = None
    history: int = 1  # observations per query, one frame apart
    remarks: tuple[str, ...] = ()  # for the user


@dataclass(frozen=True, slots=True)
class Query:
    observations: tuple[Observation, ...]  # oldest first


@dataclass(frozen=True, slots=True)
class Answer:
    actions: NDArray[Any]  # unchecked: any shape, any values


class Model(Protocol):
    description: Description

    def reset(self) -> None: ...
    def predict(self, query: Query) -> Answer: ...


def fit(pixels: Image, slot: Slot) -> Image:
    if pixels.shape[:2] == (slot.height, slot.width):
        return pixels
    method = cv2.INTER_AREA if pixels.shape[1] > slot.width else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(pixels, (slot.width, slot.height), interpolation=method))
