"""A policy's answers to recorded frames. The same functions run here and on a cluster's workers."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np

from rig.analysis.offline.columns import EvalColumns, needs_units
from rig.analysis.offline.policy_columns import as_robot, columns_of, recorded_loads, relative_parts
from rig.errors import Fault, Refused
from rig.frames import Observation
from rig.policies.adapter import DatasetColumns, PolicyAdapter, RobotSpec
from rig.policies.card import Card, NamedCard
from rig.policies.clients.registry import start_client
from rig.policies.identity import PolicyIdentity
from rig.policies.model import Answer, NoiseKey, Query
from rig.policies.policy import Policy
from rig.recordings.metadata import EpisodeEntry
from rig.recordings.reader import Dataset
from rig.units import Units

TIMEOUT_S = 600.0


@dataclass(frozen=True, slots=True)
class Target:
    """The part of a dataset's description that a worker needs."""

    dataset: Dataset
    name: str
    robot: RobotSpec
    cameras: Mapping[str, str]
    columns: EvalColumns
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
    """How a policy was fitted to one dataset."""

    card: Card
    identity: PolicyIdentity
    engine: str
    units: Units  # between degrees and the policy's own, for this dataset's arm
    cameras: tuple[str, ...]  # those of the dataset that it looks at
    step: int | None
    columns: DatasetColumns  # those that it takes and gives


class _Loaded(threading.local):
    """The one policy that this thread has loaded. Several large ones seldom fit in memory."""

    policy: Policy | None = None
    key: tuple[NamedCard, str] | None = None  # its card, and the run that it was loaded for


_loaded = _Loaded()


def _policy(named: NamedCard, run: str) -> Policy:
    if _loaded.policy is None or _loaded.key != (named, run):
        unload()
        client = start_client(named)
        try:
            _loaded.policy, _loaded.key = Policy.connect(named, client), (named, run)
        except BaseException:
            client.close()
            raise
    return _loaded.policy


def unload() -> None:
    if _loaded.policy:
        _loaded.policy.client.close()
    _loaded.policy = None


def adapt(named: NamedCard, variant: NamedCard, target: Target) -> PolicyAdapter:
    """Load the policy if need be, and fit it to a dataset under the card `variant`."""
    policy = _policy(named, target.run).with_card(variant)
    columns, units = target.columns, target.columns.detected.units
    if not columns.converted and needs_units(columns.detected) and policy.card.units != units:
        raise Refused(
            f"Policy {variant.name} is in {policy.card.units}, and this dataset's units "
            f"({units or 'undecided'}) cannot be converted."
        )
    return policy.adapt(as_robot(policy, columns, target.robot), converts=columns.converted)


def fit(order: tuple[NamedCard, NamedCard, Sequence[Target]]) -> list[Fit | str]:
    """For each target, how the policy fits it, or why it does not."""
    named, variant, targets = order
    # What is wrong with its [decode] is no dataset's fault, so it is raised.
    _policy(named, targets[0].run).with_card(variant).sampling()
    fits: list[Fit | str] = []
    for target in targets:
        try:
            adapter = adapt(named, variant, target)
            cameras = tuple(mapping.source.camera for mapping in adapter.mappings.values())
            engine = adapter.description.engine
            fits.append(
                Fit(
                    adapter.card,
                    adapter.identity,
                    engine,
                    adapter.units,
                    cameras,
                    adapter.description.step,
                    columns_of(adapter),
                )
            )
        except Refused as error:
            fits.append(str(error))
    return fits


def queries(adapter: PolicyAdapter, job: Job) -> Iterator[Query]:
    target, dataset, episode = job.target, job.target.dataset, job.episode
    states = target.columns.states(dataset.motion(episode), columns_of(adapter).state)
    loads = recorded_loads(adapter, dataset, episode)
    # A dataset's own text says what its episode shows. "X" and the like say nothing.
    tasks = [
        task if len(task) > 1 else adapter.card.task or task for task in dataset.tasks(episode)
    ]
    needed = sorted({max(0, frame - lag) for frame in job.frames for lag in adapter.lags})
    cameras = {mapping.source.camera for mapping in adapter.mappings.values()}
    streams = {name: dataset.pictures(episode, target.cameras[name], needed) for name in cameras}
    wanted, seen = set(job.frames), {}
    shots = ({name: next(stream) for name, stream in streams.items()} for _ in needed)
    for frame, images in zip(needed, _one_ahead(shots), strict=True):
        load = None if loads is None else loads[frame]
        seen[frame] = Observation(states[frame], images, tasks[frame], load)
        seen = {at: each for at, each in seen.items() if at >= frame - adapter.lags[0]}
        if frame in wanted:
            key: NoiseKey = (target.name, episode.index, frame, job.seed)
            yield adapter.query([seen[max(0, frame - lag)] for lag in adapter.lags], key)


def _one_ahead[T](items: Iterator[T]) -> Iterator[T]:
    """The same items. Each is made on a thread while the caller is busy with the one before."""
    with ThreadPoolExecutor(1, "decode") as thread:
        coming = thread.submit(next, items, None)
        while (item := coming.result()) is not None:
            coming = thread.submit(next, items, None)
            yield item


def answers(job: Job) -> Iterator[Answer]:
    """The policy's answers to a job's frames, as absolute as the dataset's actions and in degrees.

    It raises Refused for the dataset's faults, and Fault for the policy's.
    """
    adapter = adapt(job.named, job.variant, job.target)
    columns, parts = job.target.columns, relative_parts(adapter)
    states = columns.states(job.target.dataset.motion(job.episode), columns.state.names)
    try:
        for frame, query in zip(job.frames, queries(adapter, job), strict=True):
            adapter.reset(TIMEOUT_S)  # so that no answer depends on the frames asked before
            answer = adapter.predict(query, TIMEOUT_S)
            chunk, joints = answer.actions, len(columns.action)
            if chunk.shape[1:] != (joints,) or not len(chunk) or not np.isfinite(chunk).all():
                raise Fault(
                    "chunk",
                    f"At frame {frame} its actions, of shape "
                    f"{chunk.shape}, are not (steps, {joints}) finite numbers.",
                    context=f"Policy {adapter.name} failed.",
                )
            own = adapter.space.action_units
            yield replace(answer, actions=columns.made_absolute(chunk, states[frame], parts, own))
    except Fault:
        unload()
        raise


def all_answers(job: Job) -> list[Answer] | Refused | Fault:
    """All of a job's answers, or its error as a value so that other jobs still return."""
    try:
        return list(answers(job))
    except (Refused, Fault) as error:
        return error
