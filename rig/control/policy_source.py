"""Goals from a policy, which is asked on a thread so that the tick never waits for it."""

import itertools
import math
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from rig.control.ensemble import Ensemble
from rig.control.scheduler import Scheduler
from rig.control.source import Source, SourceInput
from rig.frames import Command, Event, Observation
from rig.policies.adapter import PolicyAdapter
from rig.policies.model import Answer, Query
from rig.policies.policy import refusing
from rig.policies.schedule import USUAL_DECAY
from rig.policies.speed_advice import speed_advice
from rig.safety.guard import check_chunk
from rig.safety.limits import Limits

FIRST_TIMEOUT_S = 300.0  # a large model warms up slowly
MIN_TIMEOUT_S = 3.0
TIMEOUT_LATENCIES = 5
LOCKSTEP_PATIENCE = 20
GRIPPER_BOUND = 1000  # check_chunk leaves the gripper unbounded, and a blend would spread that


@dataclass(frozen=True, slots=True)
class Warmup:
    """What a policy's first answers showed."""

    first_s: float  # how long the very first one took
    latency_s: float  # how long one takes once the policy is warm
    steps: int
    reach_deg: float  # the furthest that its chunk takes any joint from where it stood
    evaluations: int | None
    files_hash: str | None
    speed_advice: str


class AsyncPolicy:
    """Asks a policy on a thread of its own. Making one tries the policy, or refuses it.

    With `lockstep_s`, every answer counts as taking just that long.
    """

    def __init__(
        self,
        adapter: PolicyAdapter,
        limits: Limits,
        seen: Observation,
        lockstep_s: float | None = None,
    ) -> None:
        self.adapter, self.limits, self.lockstep_s = adapter, limits, lockstep_s
        self.warmup = _warm_up(adapter, limits, seen)
        self._timeout_s = max(MIN_TIMEOUT_S, TIMEOUT_LATENCIES * self.warmup.first_s)
        if lockstep_s is not None:  # the machine's load must not change the result
            self._timeout_s *= LOCKSTEP_PATIENCE
        self._thread = ThreadPoolExecutor(1, f"policy {adapter.name}")

    def ask(self, query: Callable[[], Query], first: bool) -> Future[Answer]:
        """Request a chunk. The query is built on the thread too, since it scales pictures."""

        def call() -> Answer:
            if first:
                self.adapter.reset(self._timeout_s)
            return self.adapter.predict(query(), self._timeout_s)

        return self._thread.submit(call)

    def close(self) -> None:
        self.adapter.client.cancel()
        self._thread.shutdown(cancel_futures=True)


def _warm_up(adapter: PolicyAdapter, limits: Limits, seen: Observation) -> Warmup:
    """Ask twice, since a first call is often slow."""
    times_s: list[float] = []
    seen = replace(seen, load_percent=np.zeros(len(seen.state)))  # as the arm is still limp
    with refusing(adapter.name):
        for again in (False, True):
            if again:
                adapter.reset(FIRST_TIMEOUT_S)
            started_s = time.perf_counter()
            answer = adapter.predict(adapter.query([seen] * len(adapter.lags), ()), FIRST_TIMEOUT_S)
            times_s.append(time.perf_counter() - started_s)
            check_chunk(answer.actions, limits)
    reach_deg = float(np.abs(answer.actions - seen.state).max())
    return Warmup(
        times_s[0],
        times_s[-1],
        len(answer.actions),
        reach_deg,
        answer.evaluations,
        answer.files_hash,
        speed_advice(adapter.card, adapter.description, answer.evaluations),
    )


def _scheduler_for(policy: PolicyAdapter, limits: Limits) -> Scheduler:
    card, decay = policy.card, policy.description.ensemble_decay
    replan_ticks = math.ceil((card.decode.replan or 1) * policy.frames_per_step)
    if card.schedule == "ensemble":
        return Ensemble(limits, USUAL_DECAY if decay is None else decay, replan_ticks)
    return Scheduler(limits, card.schedule != "whole", card.decode.replan and replan_ticks)


class PolicySource(Source):
    """Plays one episode of a policy. Its noise depends only on `seed` and the request's number."""

    def __init__(self, async_policy: AsyncPolicy, task: str, seed: int = 0) -> None:
        self._async_policy, self._task, self._seed = async_policy, task, seed
        self._requests = itertools.count()
        self.restart()

    def restart(self) -> None:
        self._is_reset = False
        self.change_task(self._task)

    def change_task(self, task: str) -> None:
        """Drop the plan too, so that no frame of this task has an action that was for another."""
        self._task = task
        self._scheduler = _scheduler_for(self._async_policy.adapter, self._async_policy.limits)
        self._recent: deque[Observation] = deque(maxlen=self._async_policy.adapter.lags[0] + 1)
        self._pending: Future[Answer] | None = None
        self._misses: deque[tuple[Event, ...]] = deque()  # for each row that is still to be played
        self._asked_s = 0.0
        self._answered = False

    def want(self, now: SourceInput) -> Command:
        scheduler = self._scheduler
        scheduler.ticked()
        images = {name: shot.pixels for name, shot in now.images.items()}
        self._recent.append(Observation(now.state, images, self._task, now.load_percent))
        latency_s = self._collect(now.time_s)
        if now.fresh and scheduler.due():
            self._ask(now.time_s)
            latency_s = self._collect(now.time_s) if latency_s is None else latency_s
        if len(scheduler.rows):
            events: tuple[Event, ...] = () if latency_s is None else (Event("chunk"),)
            events += self._misses[0] if self._misses else ()
            return Command(
                scheduler.rows[0], events=events, planned=scheduler.rows, latency_s=latency_s
            )
        idle = Event("starved" if self._answered else "waiting")
        return Command(events=(idle,), latency_s=latency_s)

    def advance(self) -> None:
        self._scheduler.played()
        if self._misses:
            self._misses.popleft()

    def _ask(self, now_s: float) -> None:
        policy, recent, scheduler = self._async_policy.adapter, self._recent, self._scheduler
        history = [recent[max(0, len(recent) - 1 - lag)] for lag in policy.lags]
        key = (self._seed, next(self._requests))
        query = partial(policy.query, history, key, scheduler.rows, scheduler.delay_ticks)
        self._pending = self._async_policy.ask(query, first=not self._is_reset)
        self._asked_s, self._is_reset = now_s, True
        scheduler.asked()

    def _collect(self, now_s: float) -> float | None:
        """Hand the scheduler an answer, if one has come. Returns how long that took."""
        if not (self._pending and self._arrived(self._pending, now_s)):
            return None
        pending, self._pending = self._pending, None
        answer = pending.result()
        check_chunk(answer.actions, self._async_policy.limits)
        steps = self._scheduler.receive(np.clip(answer.actions, -GRIPPER_BOUND, GRIPPER_BOUND))
        if steps and answer.short:
            self._misses = deque(
                tuple(Event("reach", arm) for arm, rows in answer.short.items() if rows[step])
                for step in steps
            )
        self._answered = True
        return now_s - self._asked_s

    def _arrived(self, answer: Future[Answer], now_s: float) -> bool:
        if self._async_policy.lockstep_s is None:
            return answer.done() and now_s > self._asked_s
        return now_s - self._asked_s > self._async_policy.lockstep_s - 1e-6
