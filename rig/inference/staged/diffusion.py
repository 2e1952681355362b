"""Diffusion in three stages: `encode` once, `step` for each denoising step, and `finish`."""

from collections.abc import Mapping
from typing import Any

import msgspec
import numpy as np
from msgspec.structs import replace

from rig.inference.sampling.denoising import SOLVERS, NoiseSchedule
from rig.inference.staged.model import Stage, StagedModel
from rig.policies.model import SAMPLING_KEYS, Answer, Description, Query


class StagedDiffusion(StagedModel):
    def __init__(
        self, stages: Mapping[str, Stage], settings: bytes, description: Description
    ) -> None:
        description = replace(description, honours=SAMPLING_KEYS, solvers=SOLVERS)
        super().__init__(stages, settings, description)
        self._schedule = msgspec.json.decode(settings, type=NoiseSchedule)

    def predict(self, query: Query) -> Answer:
        history = [[self._state(seen), *self._pictures(seen)] for seen in query.observations]
        (condition,) = self._stages["encode"](*map(np.stack, zip(*history, strict=True)))

        def network(x: Any, time: int) -> Any:
            return np.asarray(self._stages["step"](x, np.array([time], np.float32), condition)[0])

        sampled = self._schedule.sample(network, query)
        actions = self._finish(query.observations[-1], sampled.chunk)
        return Answer(actions, sampled.evaluations, sampled.noise_shape)
