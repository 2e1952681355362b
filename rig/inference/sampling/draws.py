"""Averages a query's draws, or its tickets."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rig.policies import noise
from rig.policies.model import Query

type Floats = NDArray[np.float32]
type Convert = Callable[[Floats], Any]  # from NumPy to the array that an engine computes with


@dataclass(frozen=True, slots=True)
class Sampled:
    """A normalised chunk, with a leading axis of length 1."""

    chunk: Any
    evaluations: int | None = None
    noise_shape: tuple[int, ...] | None = None


def mean_of_draws(
    query: Query,
    shape: tuple[int, ...],
    run: Callable[[Floats], Any],
    evaluations_each: int,
    at_once: int = 1,
) -> Sampled:
    """Average what `run` makes of each draw's noise. It is given `at_once` of them at most."""
    starts = np.stack(noise.starts(query, shape))
    total: Any = sum(run(starts[at : at + at_once]).sum(0) for at in range(0, len(starts), at_once))
    return Sampled((total / len(starts))[None], evaluations_each * len(starts), shape)
