"""Integrating a flow from noise, at τ = 0, to a chunk, at τ = 1."""

from collections.abc import Callable
from typing import Any

from rig.policies.card import Solver


def solve(field: Callable[[Any, float], Any], x: Any, solver: Solver, steps: int) -> Any:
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
