"""Filling the cache with every prediction that a comparison needs, and no other."""

import dataclasses
import hashlib
import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
import numpy as np

from rig.analysis.offline import worker
from rig.analysis.offline.cache import CacheDamaged, Predictions
from rig.analysis.offline.datasets import EvalDataset, EvalFrames
from rig.analysis.offline.worker import Fit, Job, Target
from rig.cluster import Cluster
from rig.errors import Fault, Refused
from rig.policies.card import NamedCard, TrainedOn
from rig.policies.model import SAMPLING_KEYS, Answer
from rig.policies.training_data import training_datasets
from rig.policies.variants import swept

SPOT_CHECKS = (0.1, 0.5, 0.9)  # how far through the cached episodes, and their frames


@dataclass
class PolicyVariant:
    """A policy under one choice of settings."""

    loaded: NamedCard  # the card that the policy process is started with
    card: NamedCard  # the same, under this variant's name and [decode]
    keys: dict[tuple[str, int], str] = field(default_factory=dict)  # by dataset and episode
    trained: dict[str, set[int]] = field(default_factory=dict)
    horizons: dict[str, int] = field(default_factory=dict)
    training: list[TrainedOn] = field(default_factory=list)  # empty where that is unknown
    found: list[TrainedOn] = field(default_factory=list)  # those that are among the datasets
    step: int | None = None
    replan: int | None = None  # the frames of each chunk that it plays, if not all

    @property
    def name(self) -> str:
        return self.card.name


def sweep(cards: Sequence[NamedCard], sweeps: Sequence[str]) -> list[PolicyVariant]:
    """Every card under every combination of `KEY=A,B`."""
    return [
        PolicyVariant(card, each) for card in cards for each in swept(card, sweeps, SAMPLING_KEYS)
    ]


def target_of(source: EvalDataset, run: str = "") -> Target:
    return Target(
        source.dataset.for_reading_elsewhere(),
        source.short_name,
        source.robot,
        source.cameras,
        source.columns,
        run,
    )


class Predictor:
    """Runs policies on picked frames, and stores their answers in the cache."""

    def __init__(
        self, cluster: Cluster | None, seed: int, advance: Callable[[int, bool], None]
    ) -> None:
        """`advance` is told of frames that are done, and whether they had to be computed."""
        self.cache = Predictions()
        self.computed = 0
        self._cluster, self._seed, self._advance = cluster, seed, advance
        self._run = secrets.token_hex(8) if cluster else ""
        self._unkeepable: list[str] = []

    def fill(self, variant: PolicyVariant, sources: Sequence[EvalDataset]) -> dict[str, str]:
        """Compute what the cache lacks. Returns the datasets that cannot be used, with reasons."""
        order = (
            variant.loaded,
            variant.card,
            [target_of(source, self._run) for source in sources],
        )
        (fits,) = self._cluster.map(worker.fit, [order]) if self._cluster else [worker.fit(order)]
        unusable, jobs, work = {}, [], []
        for source, target, fit in zip(sources, order[2], fits, strict=True):
            if isinstance(fit, str):
                unusable[source.name] = source.explain(fit)
                continue
            variant.step, folder = fit.step, Path(variant.loaded.folder)
            replan = 1 if fit.card.schedule == "ensemble" else fit.card.decode.replan
            frames_per_step = source.robot.fps / (fit.card.fps or source.robot.fps)
            variant.replan = replan and max(1, round(replan * frames_per_step))
            variant.training = variant.training or training_datasets(variant.loaded, fit.card)
            own = [each for each in variant.training if source.is_named(each.dataset, folder)]
            variant.found += own
            variant.trained[source.name] = set[int]().union(*map(source.trained, own))
            for pick in source.picks:
                key = variant.keys[source.name, pick.episode.index] = self._key(source, pick, fit)
                jobs.append(
                    (source, key, Job(*order[:2], target, pick.episode, pick.frames, self._seed))
                )
        if any(not isinstance(fit, str) and fit.engine == "python" for fit in fits):
            self._forget_if_stale([(key, job) for _, key, job in jobs])
        for source, key, job in jobs:
            held = self.cache.steps(key)
            missing = [frame for frame in job.frames if frame not in held]
            self._advance(len(job.frames) - len(missing), False)
            if missing:
                work.append((source, key, dataclasses.replace(job, frames=missing)))
        results = self._results([job for _, _, job in work])
        for (source, key, job), answers in zip(work, results, strict=True):
            try:
                for frame, answer in (
                    zip(job.frames, answers, strict=True) if source.name not in unusable else ()
                ):
                    self.cache.put(key, frame, answer)
                    self.computed += 1
                    self._advance(1, True)
            except (Refused, Fault) as error:
                if isinstance(error, Fault) and not (source.flaw or source.unfilmed):
                    place = f"In episode {job.episode.index} of {source.name}:"
                    raise error.as_fault(error.kind, f"{place} {error.context}") from None
                unusable[source.name] = source.explain(error)
        for source in sources:
            if source.name not in unusable:
                variant.horizons[source.name] = min(
                    self._shortest(variant, source, p) for p in source.picks
                )
        return unusable

    def _forget_if_stale(self, jobs: Sequence[tuple[str, Job]]) -> None:
        """Ask a policy of the user's own about a few cached frames, and forget all if one differs.

        Its answers can rest on any file, on the environment, or on chance.
        """
        held = [
            (key, job, frames)
            for key, job in jobs
            if (frames := sorted(self.cache.steps(key).keys() & {*job.frames}))
        ]
        for share in SPOT_CHECKS if held else ():
            key, job, frames = held[int(share * len(held))]
            frame = frames[int(share * len(frames))]
            (old,) = self.cache.get(key, [frame])
            try:
                ((new,),) = map(list, self._results([dataclasses.replace(job, frames=[frame])]))
                same = (new.actions.shape, new.files_hash) == (old.actions.shape, old.files_hash)
                same = same and np.allclose(new.actions, old.actions, atol=1e-4)
            except (Refused, Fault):
                same = False  # and the error shows when all is computed again
            if not same:
                for key, _ in jobs:
                    self.cache.forget(key)
                return

    def close(self) -> None:
        worker.unload()
        with suppress(Refused, CacheDamaged):  # no later run can ask for these anyway
            for key in self._unkeepable:
                self.cache.forget(key)
        self.cache.close()

    def _shortest(self, variant: PolicyVariant, source: EvalDataset, pick: EvalFrames) -> int:
        held = self.cache.steps(variant.keys[source.name, pick.episode.index])
        return min(held[frame] for frame in pick.frames)

    def _results(self, jobs: Sequence[Job]) -> Iterable[Iterator[Answer]]:
        def unpacked(result: list[Answer] | Refused | Fault) -> Iterator[Answer]:
            if isinstance(result, Exception):
                raise result
            yield from result

        if self._cluster:
            return map(unpacked, self._cluster.map(worker.all_answers, jobs))
        return map(worker.answers, jobs)

    def _key(self, source: EvalDataset, pick: EvalFrames, fit: Fit) -> str:
        """A hash of all that goes into one episode's predictions."""
        if fit.identity.weights is None:  # a server that does not tell may have changed
            self._unkeepable.append(secrets.token_hex(16))
            return self._unkeepable[-1]
        traits = [
            fit.identity.without_schedule().digest,
            (fit.engine, bool(fit.card.server), self._seed),  # a server is sent JPEG pictures
            [(u.scale.tolist(), u.offset.tolist()) for u in (fit.units, source.columns.units)],
            (fit.columns, source.columns.state, source.columns.action, fit.card.layout),
            (source.short_name, source.robot.fps),
            (pick.episode.index, pick.episode.task, pick.digest),
            pick.episode.changes_task and source.dataset.tasks(pick.episode),
            [source.dataset.picture_stamp(pick.episode, source.cameras[k]) for k in fit.cameras],
        ]
        return hashlib.sha256(msgspec.json.encode(traits)).hexdigest()
