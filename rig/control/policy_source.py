"""Goals from a policy, which is asked on a thread so that the tick never waits for it."""

import itertools
import math
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

import numpy as np

from rig.control.scheduler import Scheduler
from rig.control.source import Sight, Source, Wish
from rig.frames import Event, Observation
from rig.joints import Chunk
from rig.policies.adapter import Bound, refusing
from rig.policies.model import Query
from rig.safety.guard import check_chunk
from rig.safety.limits import Limits

FIRST_TIMEOUT_S = 300.0  # a large model warms up slowly
MIN_TIMEOUT_S = 3.0
TIMEOUT_LATENCIES = 5
GRIPPER_BOUND = 1000  # check_chunk leaves the gripper unbounded, and a blend would spread that


@dataclass(frozen=True, slots=True)
class Trial:
    latency_s: float
    steps: int
    evaluations: int | None


class Pilot:
    """A policy fitted to a bench. With `lockstep_s`, every answer takes just that long."""

    def __init__(self, policy: Bound, limits: Limits, lockstep_s: float | None = None) -> None:
        self.policy, self.limits, self.lockstep_s = policy, limits, lockstep_s
        self._thread = ThreadPoolExecutor(1, f"policy {policy.name}")

    def try_once(self, seen: Observation) -> Trial:
        """Refuse a policy that cannot answer this observation."""
        policy = self.policy
        with refusing(policy.name):
            policy.client.channel.timeout_s = FIRST_TIMEOUT_S
            started_s = time.perf_counter()
            answer = policy.predict(policy.query([seen] * len(policy.lags), ()))
            latency_s = time.perf_counter() - started_s
            check_chunk(answer.actions, self.limits)
        # In lockstep nothing moves meanwhile, and the machine's load must not change the result.
        patience = 20 if self.lockstep_s is not None else 1
        timeout_s = max(MIN_TIMEOUT_S, TIMEOUT_LATENCIES * latency_s)
        policy.client.channel.timeout_s = patience * timeout_s
        return Trial(latency_s, len(answer.actions), answer.evaluations)

    def ask(self, query: Callable[[], Query], first: bool) -> Future[Chunk]:
        """The query is built on the thread too, since it scales pictures."""

        def call() -> Chunk:
            if first:
                self.policy.reset()
            return self.policy.predict(query()).actions

        return self._thread.submit(call)

    def close(self) -> None:
        self.policy.client.channel.cancel()
        self._thread.shutdown(cancel_futures=True)


class PolicySource(Source):
    """One episode of a policy. Its noise depends on `seed` and on the request's number alone."""

    def __init__(self, pilot: Pilot, task: str, seed: int = 0) -> None:
        self._pilot, self._task, self._seed = pilot, task, seed
        self._requests = itertools.count()
        self.latencies_s: list[float] = []
        self.restart()

    def restart(self) -> None:
        pilot, policy = self._pilot, self._pilot.policy
        replan = policy.card.decode.replan
        self._scheduler = Scheduler(
            pilot.limits,
            policy.card.schedule != "whole",
            replan and math.ceil(replan * policy.frames_per_step),
        )
        self._recent: deque[Observation] = deque(maxlen=policy.lags[0] + 1)
        self._pending: Future[Chunk] | None = None
        self._asked_s = 0.0
        self._answered = False

    def want(self, sight: Sight) -> Wish:
        scheduler = self._scheduler
        scheduler.ticked()
        images = {name: shot.pixels for name, shot in sight.shots.items()}
        self._recent.append(Observation(sight.state, images, self._task))
        if self._pending and self._arrived(self._pending, sight.time_s):
            answer, self._pending = self._pending, None
            check_chunk(chunk := answer.result(), self._pilot.limits)
            scheduler.receive(np.clip(chunk, -GRIPPER_BOUND, GRIPPER_BOUND))
            self.latencies_s.append(sight.time_s - self._asked_s)
            self._answered = True
        if scheduler.due() and sight.fresh:
            policy, recent = self._pilot.policy, self._recent
            history = [recent[max(0, len(recent) - 1 - lag)] for lag in policy.lags]
            key = (self._seed, next(self._requests))
            query = partial(
                policy.query,
                history,
                key,
                scheduler.rows,
                scheduler.delay_ticks,
            )
            self._pending = self._pilot.ask(query, first=not self._answered)
            self._asked_s = sight.time_s
            scheduler.asked()
        self.planned = scheduler.rows
        if len(scheduler.rows):
            return Wish(scheduler.rows[0])
        return Wish(events=(Event("starved" if self._answered else "waiting"),))

    def advance(self) -> None:
        self._scheduler.played()

    def _arrived(self, answer: Future[Chunk], now_s: float) -> bool:
        if self._pilot.lockstep_s is None:
            return answer.done()
        return now_s - self._asked_s > self._pilot.lockstep_s - 1e-6
