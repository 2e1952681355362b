"""From cached predictions to the figures of a comparison."""

import itertools
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rig.analysis import statistics
from rig.analysis.offline.cache import Predictions
from rig.analysis.offline.datasets import EvalDataset, EvalFrames
from rig.analysis.offline.metrics import Errors, Means, Pool, measure, ratio
from rig.analysis.offline.predictor import PolicyVariant
from rig.analysis.offline.result import (
    CompareResult,
    LeftOut,
    PairChange,
    PairDifference,
    PolicyErrors,
    Resample,
    SetApart,
)
from rig.errors import Refused
from rig.policies.built_in import STATE_COPY

DEFAULT_WINDOW = 30  # with no policy to set it
MIN_CLUSTERS = 10
SPLITS = ("pooled", "clean", "contaminated")
CAVEAT = (
    "Offline error does not rank policies on the arm: it rewards one that averages the "
    "demonstrations. Use it to catch mistakes, and `rig session` to choose."
)


@dataclass(frozen=True, slots=True)
class Rules:
    """The options that shape a comparison's figures."""

    window: int | None = None
    own_units: bool = False
    resample: Resample = "episodes"
    keep_flawed: bool = False
    seed: int = 0


@dataclass(frozen=True, slots=True)
class _Row:
    source: EvalDataset
    pick: EvalFrames
    errors: dict[str, Errors]  # by policy
    trained: frozenset[str]  # the policies that have seen it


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
        self._rows = [self._row(source, pick) for source in self.sources for pick in source.picks]

    def chunks(
        self, source: EvalDataset, pick: EvalFrames, frames: Sequence[int]
    ) -> dict[str, NDArray[Any]]:
        """Each policy's (frames, steps, joints), in the units of the comparison."""
        states = self.shown(source, source.dataset.motion(pick.episode).state[frames])
        chunks = {}
        for variant in self._variants:
            name = variant.name
            answers = self._cache.get(variant.keys[source.name, pick.episode.index], frames)
            degrees = np.stack([answer.actions[: self.horizons[name]] for answer in answers])
            chunks[name] = source.units.from_degrees(degrees) if self._rules.own_units else degrees
            self.evaluations[name] = answers[0].evaluations
        shape = (len(frames), self.horizons[STATE_COPY], states.shape[1])
        return chunks | {STATE_COPY: np.broadcast_to(states[:, None], shape)}

    def shown(self, source: EvalDataset, values: NDArray[Any]) -> NDArray[Any]:
        """A dataset's values, in the units of the comparison."""
        return values if self._rules.own_units else source.units.to_degrees(values)

    def chunk_maes(self) -> dict[str, float | None]:
        return {name: self._mae(name, self._rows) for name in self.horizons}

    def result(self, set_apart: Mapping[str, str], computed: int) -> CompareResult:
        """All the figures, with the datasets that were `set_apart` and their reasons."""
        pools = {name: self._pool(name, self._rows) for name in self.horizons}
        units = (
            self.sources[0].detected.units or "the dataset's"
            if self._rules.own_units
            else "degrees"
        )
        unlisted = [each.name for each in self._variants if not each.lists_training]
        notes = [CAVEAT]
        if unlisted:
            notes.append(f"No `trained_on` for {', '.join(unlisted)}, so all counts as clean.")
        notes += [
            f"No episode here is among those that {each.name} lists under `trained_on`."
            for each in self._variants
            if each.lists_training and not any(each.trained.values())
        ]
        pairs = itertools.combinations(pools, 2)
        return CompareResult(
            window=self.window,
            frames=sum(len(row.pick.frames) for row in self._rows),
            episodes=len(self._rows),
            units=units,
            resample=self._rules.resample,
            datasets={source.name: source.detected.units for source in self.sources},
            policies={name: self._policy(name, pool) for name, pool in pools.items()},
            pairs=[difference for a, b in pairs for difference in self._pairs(a, b)],
            left_out=[self._left_out(source, pools) for source in self._flawed],
            notes=notes,
            set_apart=[SetApart(name, reason) for name, reason in set_apart.items()],
            computed=computed,
        )

    def _row(self, source: EvalDataset, pick: EvalFrames) -> _Row:
        rules, index = self._rules, pick.episode.index
        with np.errstate(invalid="ignore"):
            actions = self.shown(source, source.dataset.motion(pick.episode).action)
            errors = {
                name: measure(
                    chunks,
                    actions,
                    pick.frames,
                    self.window,
                    source.robot.layout.names,
                    rules.resample == "frames",
                )
                for name, chunks in self.chunks(source, pick, pick.frames).items()
            }
        trained = frozenset(c.name for c in self._variants if index in c.trained[source.name])
        return _Row(source, pick, errors, trained)

    def _pool(self, name: str, rows: Sequence[_Row]) -> Pool:
        return Pool(self.horizons[name], (row.errors[name] for row in rows))

    def _mae(self, name: str, rows: Sequence[_Row]) -> float | None:
        return ratio(*sum((row.errors[name].total for row in rows), np.zeros(2)))

    def _split(self, *names: str) -> dict[str, list[_Row]]:
        """The rows of each split. An episode is clean if none of these policies has seen it."""
        seen = [row for row in self._rows if row.trained.intersection(names)]
        unseen = [row for row in self._rows if not row.trained.intersection(names)]
        return dict(zip(SPLITS, (self._rows, unseen, seen), strict=True))

    def _policy(self, name: str, pool: Pool) -> PolicyErrors:
        longer = sorted(
            {h for h in self.horizons.values() if self.window < h <= self.horizons[name]}
        )
        return PolicyErrors(
            **vars(pool.means(self.window)),
            horizon=self.horizons[name],
            evaluations=self.evaluations[name],
            per_dataset={k: self._mae(name, rows) for k, rows in _by_dataset(self._rows).items()},
            splits={split: self._mae(name, rows) for split, rows in self._split(name).items()},
            longer_windows={str(window): pool.mae(window) for window in longer},
            per_step_to_horizon=pool.means(self.horizons[name]).per_step,
        )

    def _pairs(self, a: str, b: str) -> list[PairDifference]:
        whole, differences = self._difference(a, b, self._rows), []
        for split, rows in self._split(a, b).items():
            if rows:
                own = whole if len(rows) == len(self._rows) else self._difference(a, b, rows)
                differences.append(replace(own, split=split))
        return differences

    def _difference(self, a: str, b: str, rows: Sequence[_Row]) -> PairDifference:
        def gaps(row: _Row) -> NDArray[Any]:
            ours, theirs = row.errors[a].by_frame, row.errors[b].by_frame
            return np.stack([ours[0] - theirs[0], ours[1]])

        if self._rules.resample == "datasets":
            groups = _by_dataset(rows).values()
            clusters = np.hstack([sum(map(gaps, group), np.zeros((2, 1))) for group in groups])
        else:
            clusters = np.hstack([gaps(row) for row in rows])
        sums, counts = clusters[:, clusters[1] > 0]
        low, high = statistics.bootstrap(sums, counts, self._rules.seed) if len(sums) else (0, 0)
        decided = len(sums) >= MIN_CLUSTERS and (high < 0 or low > 0)
        by_episode = np.array([gaps(row)[0].sum() for row in rows])
        wins, losses = int(np.sum(by_episode < 0)), int(np.sum(by_episode > 0))
        return PairDifference(
            a=a,
            b=b,
            split="pooled",
            delta=ratio(sums.sum(), counts.sum()),
            ci95=(low, high),
            verdict=("better" if high < 0 else "worse") if decided else "undecided",
            clusters=len(sums),
            wins=wins,
            losses=losses,
            p=float(statistics.sign_p(wins, losses)),
        )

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


def _by_dataset(rows: Sequence[_Row]) -> dict[str, list[_Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row.source.name].append(row)
    return groups
