"""Holds a staged model against LeRobot's own, on observations that no trace has seen."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rig.frames import Observation
from rig.inference.staged.model import state_values
from rig.pictures import fit
from rig.policies.model import Description, Model, Query, Sampling
from rig.unit_names import UnitName

# Tasks of different lengths, the last of which is cut short by the tokenizer.
TASKS = ("Pick up the red cube, and place it in the bin.", "pick\n", "pick and place " * 40)
ANY_SIZES = ((640, 480), (180, 320), (256, 256))  # for a camera that takes pictures of any size
STEPS = 2  # of a sampler


@dataclass(frozen=True, slots=True)
class Check:
    """Some queries, and the actions that are right for them."""

    queries: tuple[Query, ...]
    wanted: NDArray[np.float32]
    deg_per_unit: float  # roughly

    @classmethod
    def of(cls, reference: Model, masks_images: bool, units: UnitName | None) -> "Check":
        """Ask the reference. A family that masks a missing picture is also asked with only one."""
        random, queries = np.random.default_rng(0), []
        for at, (task, size) in enumerate(zip(TASKS, ANY_SIZES, strict=True)):
            cameras = [*(reference.description.cameras or {})][-1 if masks_images and at else 0 :]
            history = tuple(
                _observation(reference.description, cameras, size, task, random)
                for _ in range(reference.description.history)
            )
            queries.append(Query(history, Sampling(steps=STEPS, draws=1 + at % 2), (at,)))
        wanted = np.array([reference.predict(query).actions for query in queries])
        return cls(tuple(queries), wanted, math.degrees(1) if units == "radians" else 1)

    def errors_deg(self, model: Model) -> Any:
        """How far each of a model's actions is from the right one."""
        got = np.array([model.predict(query).actions for query in self.queries])
        return self.deg_per_unit * np.abs(got - self.wanted)


def _observation(
    description: Description,
    cameras: list[str],
    any_size: tuple[int, int],
    task: str,
    random: np.random.Generator,
) -> Observation:
    """Smooth, random pictures, and a state among those of the training."""
    inputs, spread = description.cameras or {}, description.spread
    images = {
        name: fit(random.integers(0, 256, (12, 16, 3), np.uint8), inputs[name].size or any_size)
        for name in cameras
    }
    low, high = (spread.low, spread.high) if spread else (-1, 1)
    return Observation(random.uniform(low, high, state_values(description)), images, task)
