"""A policy's answers to recorded frames. The same functions run here and on a cluster's workers."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from rig.errors import Fault, Refused
from rig.frames import Observation
from rig.policies.adapter import Policy, PolicyAdapter, RobotSpec
from rig.policies.card import Card, NamedCard
from rig.policies.model import Answer, NoiseKey, Query
from rig.recordings.metadata import EpisodeEntry
from rig.recordings.reader import Dataset
from rig.unit_names import UnitName
from rig.units import Units, make_units

TIMEOUT_S = 600.0


@dataclass(frozen=True, slots=True)
class Target:
    """A dataset, in as little as a worker needs to be sent."""

    dataset: Dataset
    name: str
    robot: RobotSpec
    cameras: Mapping[str, str]
    units: Units
    unconverted: UnitName | None  # its units, where the way to degrees is not known
    provisional: bool
    run: str  # a worker outlives a comparison, and a card's files may change before the next


@dataclass(frozen=True, slots=True)
class Job:
    named: NamedCard
    variant: NamedCard
    target: Target
    episode: EpisodeEntry
    frames: Sequence[int]
    seed: int


@dataclass(frozen=True, slots=True)
class Fit:
    card: Card
    settings: dict[str, Any]


class _Loaded(threading.local):
    """One at a time, since several large policies seldom fit in memory together."""

    policy: Policy | None = None
    run = ""


_loaded = _Loaded()


def _policy(named: NamedCard, run: str) -> Policy:
    if not _loaded.policy or (_loaded.policy.named, _loaded.run) != (named, run):
        unload()
        _loaded.policy, _loaded.run = Policy(named), run
    try:
        _loaded.policy.load()
    except Refused:
        unload()
        raise
    _loaded.policy.client.channel.timeout_s = TIMEOUT_S
    return _loaded.policy


def unload() -> None:
    if _loaded.policy:
        _loaded.policy.close()
    _loaded.policy = None


def bind(named: NamedCard, variant: NamedCard, target: Target) -> PolicyAdapter:
    policy = _policy(named, target.run)
    if not target.provisional:
        return policy.bind(target.robot, variant)
    if (units := policy.card(variant).units) != target.unconverted:
        raise Refused(
            f"Policy {variant.name} is in {units}, and this dataset's units "
            f"({target.unconverted or 'undecided'}) cannot be converted."
        )
    adapter = policy.bind(
        replace(target.robot, spans_deg=np.ones(len(target.robot.layout))), variant
    )
    return replace(adapter, units=make_units("degrees", target.robot.layout, None))


def fit(order: tuple[NamedCard, NamedCard, Sequence[Target]]) -> list[Fit | str]:
    """For each target, how the policy fits it, or why it does not."""
    named, variant, targets = order
    _policy(named, targets[0].run).sampling(variant)  # what is wrong here is no dataset's fault
    fits: list[Fit | str] = []
    for target in targets:
        try:
            adapter = bind(named, variant, target)
            fits.append(Fit(adapter.card, adapter.settings()))
        except Refused as error:
            fits.append(str(error))
    return fits


def queries(adapter: PolicyAdapter, job: Job) -> Iterator[Query]:
    target, dataset, episode = job.target, job.target.dataset, job.episode
    states = target.units.to_degrees(dataset.motion(episode).state)
    # A dataset's own text says what its episode shows. "X" and the like say nothing.
    task = episode.task if len(episode.task) > 1 else adapter.card.task or episode.task
    needed = sorted({max(0, frame - lag) for frame in job.frames for lag in adapter.lags})
    cameras = {mapping.source.camera for mapping in adapter.mappings.values()}
    streams = {name: dataset.pictures(episode, target.cameras[name], needed) for name in cameras}
    wanted, seen = set(job.frames), {}
    for frame in needed:
        seen[frame] = Observation(states[frame], {k: next(v) for k, v in streams.items()}, task)
        seen = {at: each for at, each in seen.items() if at >= frame - adapter.lags[0]}
        if frame in wanted:
            key: NoiseKey = (target.name, episode.index, frame, job.seed)
            yield adapter.query([seen[max(0, frame - lag)] for lag in adapter.lags], key)


def answers(job: Job) -> Iterator[Answer]:
    """In degrees. Raises Refused for the dataset's faults, and Fault for the policy's."""
    adapter = bind(job.named, job.variant, job.target)
    try:
        for frame, query in zip(job.frames, queries(adapter, job), strict=True):
            adapter.reset()  # or else an answer would depend on which frames were asked before
            answer = adapter.predict(query)
            chunk, joints = answer.actions, len(job.target.robot.layout)
            if chunk.shape[1:] != (joints,) or not len(chunk) or not np.isfinite(chunk).all():
                raise Fault(
                    "chunk",
                    f"At frame {frame} its actions, of shape "
                    f"{chunk.shape}, are not (steps, {joints}) finite numbers.",
                    context=f"Policy {adapter.name} failed.",
                )
            yield answer
    except Fault:
        unload()
        raise


def all_answers(job: Job) -> list[Answer] | Refused | Fault:
    """An error comes back as a value, so that the other jobs' results still do."""
    try:
        return list(answers(job))
    except (Refused, Fault) as error:
        return error
