"""Integrates a flow from noise, at τ = 0, to a chunk, at τ = 1."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from rig.errors import Refused
from rig.inference.sampling.draws import Convert, Floats, Sampled, mean_of_draws
from rig.inference.sampling.guidance import Guidance
from rig.policies.card import Solver
from rig.policies.model import Query

type Field = Callable[[Any, float], Any]  # the velocity at some draws and a τ

EVALUATIONS: dict[Solver, int] = {"euler": 1, "heun": 2, "rk4": 4}  # in each step


@dataclass(frozen=True, slots=True)
class Flow:
    """A policy's flow for one observation."""

    field: Field
    noise_shape: tuple[int, ...]
    steps: int  # the checkpoint's own
    convert: Convert = np.asarray
    draws_at_once: int = 1

    def sample(self, query: Query, guidance: Guidance | None) -> Sampled:
        """Integrate each of a query's draws with its solver, and average them."""
        solver, steps = query.sampling.solver, query.sampling.steps or self.steps
        if solver not in EVALUATIONS:
            raise Refused(f"A flow cannot use the solver `{solver}`.")
        field = self.field
        if guidance:
            field = guidance.steer(field, self.noise_shape, self.convert)

        def integrate(starts: Floats) -> Any:
            return solve(field, self.convert(starts), solver, steps)

        evaluations = steps * EVALUATIONS[solver]
        return mean_of_draws(query, self.noise_shape, integrate, evaluations, self.draws_at_once)


def solve(field: Field, x: Any, solver: Solver, steps: int) -> Any:
    """Integrate `field` from `x`, an array of any library, in so many steps."""
    h = 1 / steps
    for step in range(steps):
        tau, end = step / steps, (step + 1) / steps
        k1 = field(x, tau)
        if solver == "euler":
            x = x + h * k1
        elif solver == "heun":
            x = x + h * (k1 + field(x + h * k1, end)) / 2
        else:
            k2 = field(x + h * k1 / 2, tau + h / 2)
            k3 = field(x + h * k2 / 2, tau + h / 2)
            x = x + h * (k1 + 2 * k2 + 2 * k3 + field(x + h * k3, end)) / 6
    return x
