"""SmolVLA in four stages: `vision`, `prefix`, `step` for each step of the flow, and `finish`.

Whatever LeRobot masks is left out: the task's padding, and a camera that has no picture.
"""

from collections.abc import Mapping
from typing import Any

import cv2
import msgspec
import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from rig.errors import Refused
from rig.frames import Image
from rig.inference.sampling.flow import Flow
from rig.inference.sampling.guidance import Guidance, RtcSettings
from rig.inference.staged.model import Stage, StagedModel
from rig.policies.model import SAMPLING_KEYS, Answer, Description, Query

DRAWS_AT_ONCE = 16


class SmolVlaSettings(msgspec.Struct, frozen=True):
    steps: int
    noise_shape: tuple[int, int]
    picture_size: tuple[int, int]  # width and height, with the padding
    rtc: RtcSettings
    tokenizer: msgspec.Raw  # as the tokenizers library saves one


class StagedSmolVla(StagedModel):
    def __init__(
        self, stages: Mapping[str, Stage], settings: bytes, description: Description
    ) -> None:
        from tokenizers import Tokenizer

        self._settings = msgspec.json.decode(settings, type=SmolVlaSettings)
        self._tokenizer = Tokenizer.from_buffer(bytes(self._settings.tokenizer))
        honours = (*SAMPLING_KEYS, "rtc") if self._settings.rtc.is_usable else SAMPLING_KEYS
        super().__init__(stages, settings, replace(description, honours=honours))

    def predict(self, query: Query) -> Answer:
        seen, settings = query.observations[-1], self._settings
        names = [name for name in self.description.cameras or {} if name in seen.images]
        if not names:
            raise Refused("It needs a picture from at least one camera.")
        pictures = np.stack([padded(seen.images[name], settings.picture_size) for name in names])
        sights = np.concatenate(np.asarray(self._stages["vision"](pictures)[0]))[None]
        words = self._tokenizer.encode(seen.task.removesuffix("\n") + "\n").ids
        memory = self._stages["prefix"](sights, np.array([words], np.int64), self._state(seen))

        def field(x: Any, tau: float) -> Any:  # its time runs from 1, the noise, to 0
            time = np.array([1 - tau], np.float32)
            return -np.asarray(self._stages["step"](x, time, *memory)[0])

        def actions_at(level: float) -> Any:
            return self._finish(seen, np.full((1, *settings.noise_shape), level, np.float32))

        flow = Flow(field, settings.noise_shape, settings.steps, draws_at_once=DRAWS_AT_ONCE)
        sampled = flow.sample(query, Guidance.of(query, settings.rtc, actions_at))
        return Answer(self._finish(seen, sampled.chunk), sampled.evaluations, sampled.noise_shape)


def padded(picture: Image, size: tuple[int, int]) -> NDArray[np.float32]:
    """The picture scaled to fit, with black above it and to its left, as LeRobot does it."""
    width, height = size
    ratio = max(picture.shape[1] / width, picture.shape[0] / height)
    columns, rows = int(picture.shape[1] / ratio), int(picture.shape[0] / ratio)
    framed = np.zeros((height, width, 3), np.float32)
    framed[-rows:, -columns:] = cv2.resize(picture.astype(np.float32), (columns, rows))
    return framed
