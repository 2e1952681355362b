"""A policy of one's own: it nods the wrist."""

import numpy as np
from numpy.typing import NDArray

from rig import Observation


class Nod:
    def __init__(self, degrees: float) -> None:
        self._degrees = degrees
        self.reset()

    def reset(self) -> None:
        self._home: NDArray[np.floating] | None = None

    def predict(self, observation: Observation) -> NDArray[np.floating]:
        """A second of goals: one row for each step, one column for each joint."""
        self._home = observation.state if self._home is None else self._home
        chunk = np.tile(self._home, (30, 1))
        chunk[:, 3] -= self._degrees * np.sin(np.linspace(0, np.pi, 30))
        return chunk


def make(degrees: float = 10) -> Nod:
    return Nod(degrees)
