"""From cached predictions to the figures of a comparison."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rig.analysis.offline.cache import Predictions
from rig.analysis.offline.column_notes import column_notes, overall_units
from rig.analysis.offline.datasets import EvalDataset, EvalFrames
from rig.analysis.offline.differences import Row, by_dataset, corrected, difference
from rig.analysis.offline.error_units import ErrorUnits
from rig.analysis.offline.metrics import Means, Pool, measure, median_ratio, part_errors, ratio
from rig.analysis.offline.predictor import PolicyVariant
from rig.analysis.offline.result import (
    CompareResult,
    LeftOut,
    PairChange,
    PairDifference,
    PolicyErrors,
    Resample,
    SetApart,
    WorstFrame,
)
from rig.errors import Refused
from rig.policies.built_in import STATE_COPY

DEFAULT_WINDOW = 30  # with no policy to set it
WORST_FRAMES = 6
SPLITS = ("pooled", "clean", "contaminated")
CAVEAT = (
    "Offline error does not rank policies on the arm: it rewards one that averages the "
    "demonstrations. Use it to catch mistakes, and rig session to choose."
)


@dataclass(frozen=True, slots=True)
class Rules:
    """The options that shape a comparison's figures."""

    window: int | None = None
    own_units: bool = False
    resample: Resample = "episodes"
    keep_flawed: bool = False
    seed: int = 0
    baseline: str | None = None
    stride: int = 1


class Comparison:
    """The errors of every policy on every picked frame, read from the cache."""

    def __init__(
        self,
        sources: Sequence[EvalDataset],
        variants: Sequence[PolicyVariant],
        cache: Predictions,
        rules: Rules,
    ) -> None:
        self._variants, self._cache, self._rules = variants, cache, rules
        self.sources = [source for source in sources if rules.keep_flawed or not source.flaw]
        self._flawed = [source for source in sources if source.flaw and not rules.keep_flawed]
        if not self.sources:
            listed = "".join(f"\n  {source.name}: {source.flaw}" for source in sources)
            raise Refused(
                "No dataset is left to compare on.", f"--keep-flawed takes these:{listed}"
            )
        horizons = {c.name: min(c.horizons[source.name] for source in sources) for c in variants}
        self.window = rules.window or min(horizons.values(), default=DEFAULT_WINDOW)
        for name, horizon in horizons.items():
            if horizon < self.window:
                raise Refused(
                    f"{name} predicts {horizon} steps, too few for --window {self.window}."
                )
        self.horizons = horizons | {STATE_COPY: max([self.window, *horizons.values()])}
        self.evaluations: dict[str, int | None] = dict.fromkeys(self.horizons)
        self._knowing = {STATE_COPY, *(variant.name for variant in variants if variant.training)}
        self.units = {each.name: ErrorUnits(each.columns, rules.own_units) for each in sources}
        self._rows = [self._row(source, pick) for source in self.sources for pick in source.picks]

    def chunks(
        self, source: EvalDataset, pick: EvalFrames, frames: Sequence[int]
    ) -> dict[str, NDArray[Any]]:
        """Each policy's (frames, steps, columns), in the units of `source.columns`."""
        floor = source.columns.floor(source.dataset.motion(pick.episode))[frames]
        chunks = {}
        for variant in self._variants:
            name = variant.name
            answers = self._cache.get(variant.keys[source.name, pick.episode.index], frames)
            chunks[name] = np.stack([answer.actions[: self.horizons[name]] for answer in answers])
            self.evaluations[name] = answers[0].evaluations
        shape = (len(frames), self.horizons[STATE_COPY], floor.shape[1])
        return chunks | {STATE_COPY: np.broadcast_to(floor[:, None], shape)}

    @property
    def execution_horizon(self) -> int:
        """The fewest steps of a chunk that any of the policies plays before it asks again."""
        return min([self.window, *(each.replan for each in self._variants if each.replan)])

    def chunk_maes(self) -> dict[str, float | None]:
        return {name: self._mae(name, self._rows) for name in self.horizons}

    def result(self, set_apart: Mapping[str, str], computed: int) -> CompareResult:
        """All the figures, with the datasets that were `set_apart` and their reasons."""
        pools = {name: self._pool(name, self._rows) for name in self.horizons}
        return CompareResult(
            window=self.window,
            stride=self._rules.stride,
            frames=sum(len(row.pick.frames) for row in self._rows),
            episodes=len(self._rows),
            units=overall_units(self.sources, self.units, self._rules.own_units),
            resample=self._rules.resample,
            datasets={source.name: source.detected.units for source in self.sources},
            policies={name: self._policy(name, pool) for name, pool in pools.items()},
            split_frames={
                split: sum(len(row.pick.frames) for row in rows)
                for split, rows in self._split(*self.horizons).items()
            },
            baseline=self._rules.baseline,
            pairs=corrected([each for a, b in self._compared() for each in self._pairs(a, b)]),
            equal_cost=self._equal_cost(),
            worst_frames=self._worst_frames(),
            left_out=[self._left_out(source, pools) for source in self._flawed],
            notes=self._notes(),
            set_apart=[SetApart(name, reason) for name, reason in set_apart.items()],
            computed=computed,
        )

    def _row(self, source: EvalDataset, pick: EvalFrames) -> Row:
        rules, index = self._rules, pick.episode.index
        with np.errstate(invalid="ignore"):
            actions = source.columns.actions(source.dataset.motion(pick.episode))
            errors = {
                name: measure(
                    chunks,
                    actions,
                    pick.frames,
                    self.window,
                    self.units[source.name],
                    rules.resample == "frames",
                )
                for name, chunks in self.chunks(source, pick, pick.frames).items()
            }
        trained = frozenset(c.name for c in self._variants if index in c.trained[source.name])
        return Row(source, pick, errors, trained)

    def _pool(self, name: str, rows: Sequence[Row]) -> Pool:
        return Pool(self.horizons[name], (row.errors[name] for row in rows))

    def _mae(self, name: str, rows: Sequence[Row]) -> float | None:
        return ratio(*sum((row.errors[name].total for row in rows), np.zeros(2)))

    def _split(self, *names: str) -> dict[str, list[Row]]:
        """The rows of each split. An episode is clean if none of these policies has seen it."""
        seen = [row for row in self._rows if row.trained.intersection(names)]
        unseen = [row for row in self._rows if not row.trained.intersection(names)]
        return dict(zip(SPLITS, (self._rows, unseen, seen), strict=True))

    def _policy(self, name: str, pool: Pool) -> PolicyErrors:
        longer = sorted(
            {h for h in self.horizons.values() if self.window < h <= self.horizons[name]}
        )
        episodes = [row.errors[name] for row in self._rows if row.errors[name].total[1]]
        squares, counts = [e.squares for e in episodes], [e.total[1] for e in episodes]
        return PolicyErrors(
            **vars(pool.means(self.window)),
            median_mae=median_ratio(each.total for each in episodes),
            mse=ratio(sum(squares), sum(counts)),
            episode_mse=ratio(np.divide(squares, counts).sum(), len(episodes)),
            per_part=part_errors(episodes),
            horizon=self.horizons[name],
            evaluations=self.evaluations[name],
            per_dataset={k: self._mae(name, rows) for k, rows in by_dataset(self._rows).items()},
            step=next((each.step for each in self._variants if each.name == name), None),
            knows_training=name in self._knowing,
            splits={
                split: self._mae(name, rows) if split == "pooled" or name in self._knowing else None
                for split, rows in self._split(*self.horizons).items()
            },
            longer_windows={str(window): pool.mae(window) for window in longer},
            per_step_to_horizon=pool.means(self.horizons[name]).per_step,
        )

    def _compared(self) -> list[tuple[str, str]]:
        """Every pair, or each policy with the baseline."""
        if baseline := self._rules.baseline:
            return [(name, baseline) for name in self.horizons if name != baseline]
        return list(itertools.combinations(self.horizons, 2))

    def _pairs(self, a: str, b: str) -> list[PairDifference]:
        """A pair on each split that has frames. A clean episode is one that neither has seen."""
        differences = [whole := self._difference(a, b, self._rows)]
        splits = self._split(a, b) if {a, b} <= self._knowing else {}
        for split, rows in splits.items():
            if rows and split != "pooled":
                own = whole if len(rows) == len(self._rows) else self._difference(a, b, rows)
                differences.append(replace(own, split=split))
        return differences

    def _equal_cost(self) -> list[PairDifference]:
        """The pairs of one policy's settings that take as many evaluations of its network."""
        pairs = [
            self._difference(a.name, b.name, self._rows)
            for a, b in itertools.combinations(self._variants, 2)
            if a.loaded == b.loaded
            and self.evaluations[a.name] == self.evaluations[b.name] is not None
        ]
        return corrected(pairs)

    def _difference(self, a: str, b: str, rows: Sequence[Row]) -> PairDifference:
        return difference(a, b, rows, self._rules.resample, self._rules.seed)

    def _worst_frames(self) -> list[WorstFrame]:
        """The frames with the largest errors, one an episode, for each policy in turn."""
        names = [variant.name for variant in self._variants] or [STATE_COPY]
        names.sort(key=lambda name: self._mae(name, self._rows) or 0)
        rows, worst = list(self._rows), []
        for name in itertools.islice(itertools.cycle(names), min(WORST_FRAMES, len(rows))):
            row = rows.pop(int(np.argmax([row.errors[name].worst[0] for row in rows])))
            mae, frame = row.errors[name].worst
            worst.append(WorstFrame(name, row.source.name, row.pick.episode.index, frame, mae))
        return sorted(worst, key=lambda each: -each.chunk_mae)

    def _notes(self) -> list[str]:
        notes = [CAVEAT]
        if unknown := [each.name for each in self._variants if not each.training]:
            notes.append(
                f"The training data of {', '.join(unknown)} is unknown, and may hold some of these "
                "frames. A card can name it as trained_on."
            )
        for variant in self._variants:
            if absent := [each.dataset for each in variant.training if each not in variant.found]:
                notes.append(
                    f"{variant.name} was trained on {', '.join(absent)}, which is none of these "
                    "datasets, so they count as clean. If it is one, give that its name in a "
                    "panel."
                )
        return notes + column_notes(self.sources, self.units, self._rules.own_units)

    def _left_out(self, source: EvalDataset, pools: Mapping[str, Pool]) -> LeftOut:
        """How leaving out a flawed dataset has changed each figure."""
        rows = [self._row(source, pick) for pick in source.picks]
        change: dict[str, Means] = {
            name: pool.means(self.window).minus(
                pool.plus(self._pool(name, rows)).means(self.window)
            )
            for name, pool in pools.items()
        }
        pairs = [
            PairChange(a, b, (change[a].chunk_mae or 0) - (change[b].chunk_mae or 0))
            for a, b in itertools.combinations(pools, 2)
        ]
        return LeftOut(source.name, source.flaw or "", change, pairs)
