"""Filling the cache with every prediction that a comparison needs, and no other."""

import hashlib
import itertools
import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from rig.analysis.offline import worker
from rig.analysis.offline.cache import Predictions
from rig.analysis.offline.datasets import EvalDataset, EvalFrames
from rig.analysis.offline.worker import Fit, Job, Target
from rig.cluster import Cluster
from rig.errors import Fault, Refused
from rig.policies.card import NamedCard
from rig.policies.model import SAMPLING_KEYS, Answer


@dataclass
class PolicyVariant:
    """A policy under one choice of settings."""

    loaded: NamedCard  # the card that the policy process is started with
    card: NamedCard  # the same, under this variant's name and [decode]
    keys: dict[tuple[str, int], str] = field(default_factory=dict)  # by dataset and episode
    trained: dict[str, set[int]] = field(default_factory=dict)
    horizons: dict[str, int] = field(default_factory=dict)
    lists_training: bool = False

    @property
    def name(self) -> str:
        return self.card.name


def sweep(cards: Sequence[NamedCard], sweeps: Sequence[str]) -> list[PolicyVariant]:
    """Every card under every combination of `KEY=A,B`."""
    axes = []
    for text in sweeps:
        key, equals, values = text.removeprefix("decode.").partition("=")
        if not equals or key.strip() not in SAMPLING_KEYS:
            raise Refused(
                f"--sweep {text} is not understood.",
                "Sweep solver, steps, draws or tickets, as steps=4,8.",
            )
        axes.append([f"{key.strip()}={value.strip()}" for value in values.split(",")])
    variants = []
    for card, choice in itertools.product(cards, itertools.product(*axes)):
        variant = card.overridden([f"decode.{setting}" for setting in choice])
        name = f"{card.name}[{','.join(choice)}]" if choice else card.name
        variants.append(PolicyVariant(card, msgspec.structs.replace(variant, name=name)))
    return variants


def target_of(source: EvalDataset, run: str = "") -> Target:
    return Target(
        source.dataset.for_reading_elsewhere(),
        source.short_name,
        source.robot,
        source.cameras,
        source.units,
        source.detected.units if source.provisional else None,
        source.provisional,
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
        unusable, work = {}, []
        for source, target, fit in zip(sources, order[2], fits, strict=True):
            if isinstance(fit, str):
                unusable[source.name] = source.explain(fit)
                continue
            variant.trained[source.name] = source.trained(fit.card, Path(variant.loaded.folder))
            variant.lists_training = bool(fit.card.trained_on)
            for pick in source.picks:
                key = variant.keys[source.name, pick.episode.index] = self._key(source, pick, fit)
                held = self.cache.steps(key)
                missing = [frame for frame in pick.frames if frame not in held]
                self._advance(len(pick.frames) - len(missing), False)
                if missing:
                    work.append(
                        (source, key, Job(*order[:2], target, pick.episode, missing, self._seed))
                    )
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

    def close(self) -> None:
        worker.unload()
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
            [(each.scale.tolist(), each.offset.tolist()) for each in (fit.units, source.units)],
            (source.short_name, source.robot.fps),
            (pick.episode.index, pick.episode.task, pick.digest),
            [source.dataset.picture_stamp(pick.episode, source.cameras[k]) for k in fit.cameras],
        ]
        return hashlib.sha256(msgspec.json.encode(traits)).hexdigest()
