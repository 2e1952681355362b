"""Searches for the fastest mix of precisions whose actions stay within a bound."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from rig.inference.openvino_engine.graphs import Graphs
from rig.inference.openvino_engine.mix import Mix
from rig.inference.openvino_engine.optimized import write_optimized
from rig.inference.openvino_engine.trials import Calibrated
from rig.policies.card import Precision
from rig.policies.model import Model, Query
from rig.progress import tracked
from rig.prompts import tell
from rig.tuning.ladder import TIME, Layer, ladder, mix_of

RANKING_FRAMES, RANKING_STEPS = 2, 2  # enough to rank the layers, though not to judge a mix
NOISE_FRAMES, TIMING_FRAMES = 8, 5

type Degrees = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class Attempt:
    mix: Mix
    error_deg: Degrees  # against float32, by frame, step and joint
    chunk_ms: float

    @property
    def likely_worst_deg(self) -> float:
        """The largest mean error of a joint, plus two standard errors of that mean.

        The margin is for other frames, since a search finds the mixes that suit these by luck.
        """
        by_frame = self.error_deg.mean(axis=1)
        margin = 2 * by_frame.std(axis=0, ddof=1) / np.sqrt(len(by_frame))
        return float((by_frame.mean(axis=0) + margin).max())

    def is_within(self, bound_deg: float) -> bool:
        return self.likely_worst_deg <= bound_deg


class MixSearch:
    """Calibrates on some queries, and judges each mix on others."""

    def __init__(
        self,
        graphs: Graphs,
        calibration: Sequence[Query],
        held_out: Sequence[Query],
        units_per_deg: Degrees,
        precision: Precision | None = None,  # the card's
    ) -> None:
        self._graphs, self._held_out, self._units_per_deg = graphs, held_out, units_per_deg
        self._ranking = calibration[:: max(1, len(calibration) // RANKING_FRAMES)][:RANKING_FRAMES]
        exact = graphs.load("float32")
        self._wanted, self.exact_ms = self._run(exact, held_out, "Running it in float32")
        self.noise_gap_deg = self._noise_gap_deg(exact)
        del exact
        self._unoptimized, self.unoptimized_ms = graphs.floats_for(precision), self.exact_ms
        if self._unoptimized != "float32":
            today, few = graphs.load(precision), held_out[:TIMING_FRAMES]
            _, self.unoptimized_ms = self._run(today, few, "Timing it as it runs today")
            del today
        floats = graphs.floats_for(precision or "bfloat16")
        self._calibrated = Calibrated(graphs, tracked(calibration, "Calibrating"), floats)

    def best(self, bound_deg: float) -> Attempt:
        """The fastest mix within the bound that it finds, or else the most exact that it tried."""
        work, floats = self._calibrated.multiplications, self._calibrated.floats
        failed = self._attempt(mix_of(dict.fromkeys(work, "int8"), floats))
        if failed.is_within(bound_deg):
            return failed
        mixes, passed = ladder(self._sensitivities(), work, floats, self._unoptimized), None
        while mixes:  # by bisection
            middle = len(mixes) // 2
            attempt = self._attempt(mixes[middle])
            if attempt.is_within(bound_deg):
                passed, mixes = attempt, mixes[:middle]
            else:
                failed, mixes = attempt, mixes[middle + 1 :]
        return passed or failed

    def save(self, mix: Mix, folder: Path) -> None:
        write_optimized(self._graphs, mix, lambda stage: self._calibrated.graph(mix, stage), folder)

    def _attempt(self, mix: Mix) -> Attempt:
        model, trying = self._calibrated.model(mix), f"Trying {describe(mix)}"
        got, chunk_ms = self._run(model, self._held_out, trying)
        attempt = Attempt(mix, np.abs(got - self._wanted), chunk_ms)
        worst_deg = attempt.likely_worst_deg
        tell(
            f"With {describe(mix)}: {chunk_ms:.0f} ms, and a joint may be off by {worst_deg:.3f}°."
        )
        return attempt

    def _sensitivities(self) -> dict[Layer, float]:
        """The squared error of the actions, with each layer alone in int8."""
        queries = [
            replace(query, sampling=replace(query.sampling, steps=RANKING_STEPS, draws=1))
            for query in self._ranking
        ]

        def actions_deg(*layer: str) -> Degrees:
            model = self._calibrated.with_int8_in(*layer)
            return np.divide([model.predict(each).actions for each in queries], self._units_per_deg)

        wanted, layers = actions_deg(), [*self._calibrated.multiplications]
        return {
            layer: float(np.mean((actions_deg(*layer) - wanted) ** 2))
            for layer in tracked(layers, "Measuring each layer's sensitivity")
        }

    def _noise_gap_deg(self, exact: Model) -> float | None:
        """How far the actions of two draws are from each other, if it draws noise at all."""
        if (
            "draws" not in exact.description.honours
            or self._held_out[0].sampling.tickets is not None
        ):
            return None
        queries = self._held_out[:NOISE_FRAMES]
        others = [replace(query, noise_key=(*query.noise_key, "other")) for query in queries]
        again, _ = self._run(exact, others, "Running it with other noise")
        return float(np.abs(again - self._wanted[: len(again)]).mean())

    def _run(self, model: Model, queries: Sequence[Query], doing: str) -> tuple[Degrees, float]:
        """A model's actions, and its median time for a chunk in milliseconds."""
        chunks, times_ms = [], []
        for query in tracked(queries, doing):
            started_s = time.perf_counter()
            chunks.append(model.predict(query).actions)
            times_ms.append(1000 * (time.perf_counter() - started_s))
        return np.array(chunks) / self._units_per_deg, float(np.median(times_ms))


def describe(mix: Mix) -> str:
    """A mix in words, such as "12 layers in int8, 2 in float32"."""
    first, *others = (f"{mix.count(each)} in {each}" for each in TIME if mix.count(each))
    return ", ".join([first.replace(" in ", " layers in "), *others])
