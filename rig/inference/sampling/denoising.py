"""Samples a diffusion policy with DDPM or DDIM, on the steps that diffusers would take."""

import hashlib
import math
from collections.abc import Callable
from typing import Any, Literal

import msgspec
import numpy as np

from rig.errors import Refused
from rig.inference.sampling.draws import Convert, Floats, Sampled, mean_of_draws
from rig.policies import noise
from rig.policies.card import Solver
from rig.policies.model import Query

SOLVERS: tuple[Solver, ...] = ("ddpm", "ddim")
DRAWS_AT_ONCE = 16


class NoiseSchedule(msgspec.Struct, frozen=True):
    """How a diffusion policy was trained to remove noise, and how it samples by default."""

    signal: tuple[float, ...]  # the share of the variance that is signal, at each training step
    predicts: Literal["epsilon", "sample"]
    clip: float | None  # the bound on a clean sample
    solver: Solver
    steps: int
    noise_shape: tuple[int, ...]

    def sample(
        self, network: Callable[[Any, int], Any], query: Query, convert: Convert = np.asarray
    ) -> Sampled:
        """Denoise each of a query's draws, and average them."""
        asked = query.sampling
        solver = asked.solver if asked.solver in SOLVERS else self.solver
        steps = asked.steps or self.steps
        if steps > len(self.signal):
            raise Refused(
                f"It was trained with {len(self.signal)} steps, and cannot take {steps}.",
                "Lower `steps` under [decode].",
            )
        times = [step * (len(self.signal) // steps) for step in reversed(range(steps))]

        def denoise(starts: Floats) -> Any:
            x = convert(starts)
            fresh = convert(fresh_noise(starts, steps)) if solver == "ddpm" else [None] * steps
            for time, later, added in zip(times, [*times[1:], None], fresh, strict=True):
                x = self._step(x, network(x, time), time, later, added)
            return x

        return mean_of_draws(query, self.noise_shape, denoise, steps, DRAWS_AT_ONCE)

    def _step(self, x: Any, output: Any, time: int, later: int | None, added: Any) -> Any:
        """One step of DDPM, which adds noise, or of DDIM, where `added` is None."""
        now = self.signal[time]
        if self.predicts == "epsilon":
            clean, epsilon = (x - math.sqrt(1 - now) * output) / math.sqrt(now), output
        else:
            clean, epsilon = output, (x - math.sqrt(now) * output) / math.sqrt(1 - now)
        if self.clip is not None:
            clean = clean.clip(-self.clip, self.clip)
        if later is None:
            return clean
        then = self.signal[later]
        if added is None:
            return math.sqrt(then) * clean + math.sqrt(1 - then) * epsilon
        beta = 1 - now / then
        mean = (math.sqrt(then) * beta * clean + math.sqrt(1 - beta) * (1 - then) * x) / (1 - now)
        return mean + math.sqrt(beta * (1 - then) / (1 - now)) * added


def fresh_noise(starts: Floats, steps: int) -> Floats:
    """What DDPM adds at each step to each draw. It follows from the start, so a ticket fixes it."""
    keys = [(hashlib.sha256(start.tobytes()).hexdigest(),) for start in starts]
    return np.stack([noise.normals(key, (steps, *starts.shape[1:])) for key in keys], axis=1)
