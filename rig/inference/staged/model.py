"""What the staged models have in common."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rig.frames import Observation
from rig.policies.model import Description, Model

# From arrays to arrays. An output may stay on its device until `np.asarray` is called on it.
type Stage = Callable[..., Sequence[Any]]


def state_values(description: Description) -> int:
    """The width of the stages' state. If a checkpoint does not tell, it is that of its action."""
    return description.state_size or description.joints or 0


class StagedModel(Model):
    """Runs a family's stages in order. `settings` is the JSON that was saved with them."""

    def __init__(
        self, stages: Mapping[str, Stage], settings: bytes, description: Description
    ) -> None:
        self._stages, self.description = stages, description

    def _state(self, seen: Observation) -> NDArray[np.float32]:
        return seen.state.astype(np.float32)

    def _pictures(self, seen: Observation) -> list[NDArray[np.uint8]]:
        """A picture for each camera, black if it is absent."""
        return [
            seen.images[name]
            if name in seen.images
            else np.zeros((*image_input.size[::-1], 3), np.uint8)
            for name, image_input in (self.description.cameras or {}).items()
            if image_input.size
        ]

    def _finish(self, seen: Observation, chunk: Any) -> NDArray[np.float32]:
        """The actions of a normalised chunk. They can be relative to the state."""
        return np.asarray(self._stages["finish"](self._state(seen), chunk)[0])
