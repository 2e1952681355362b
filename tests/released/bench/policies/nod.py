"""A policy that nods the wrist. Stored sessions hold this file's hash, so never edit it."""

import numpy as np


class Nod:
    noise_shape = (10, 6)

    def __init__(self, degrees):
        self.degrees = degrees

    def predict(self, observation, decode):
        rows = np.tile(observation.state, (10, 1))
        rows[:, 3] -= self.degrees * np.sin(np.linspace(0, np.pi, 10))
        return rows
