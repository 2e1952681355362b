"""Times some models on the same queries, and holds their actions against one of them."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from rig.cli.common import print_table
from rig.policies.model import Model, Query, Sampling

type Runner = Callable[[Query], tuple[float, Any]]  # its seconds, and its actions if comparable


def timed(model: Model, compared: bool = True, **sampling: Any) -> Runner:
    def run(query: Query) -> tuple[float, Any]:
        query = replace(query, sampling=Sampling(**sampling))
        started_s = time.perf_counter()
        actions = model.predict(query).actions
        return time.perf_counter() - started_s, actions if compared else None

    return run


def race(runners: Mapping[str, Runner], queries: Sequence[Query], exact: str) -> None:
    """Print each runner's median time and its error. The first query only warms them up."""
    results: dict[str, list[tuple[float, Any]]] = {name: [] for name in runners}
    for query in queries:  # in turn, so that all meet the same machine
        for name, run in runners.items():
            time.sleep(0.1)  # the last engine's threads spin for a while
            results[name].append(run(query))
    times_s = {name: np.median([s for s, _ in each[1:]]) for name, each in results.items()}
    peers = [name for name in ("LeRobot", "physicalai") if name in runners]
    wanted, rows = np.array([actions for _, actions in results[exact]]), []
    for name, each in results.items():
        ratios = [f"{times_s[peer] / times_s[name]:.2f}" for peer in peers]
        errors = ["", "", ""]
        if each[0][1] is not None:
            error = np.abs(np.array([actions for _, actions in each]) - wanted)
            by_joint = error.mean(axis=(0, 1))
            errors = [f"{value:.4f}" for value in (error.mean(), by_joint.max(), error.max())]
        rows.append([name, f"{1000 * times_s[name]:.1f}", *ratios, *errors])
    heads = ("", "ms", *(f"times {peer}" for peer in peers), "mean error", "worst joint", "max")
    print_table(heads, rows, as_json=False)
