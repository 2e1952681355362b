"""Goals from a policy, which is asked on a thread so that the tick never waits for it."""

import time
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from rig.control.scheduler import Scheduler
from rig.control.source import Sight, Source, Wish
from rig.frames import Event, Observation
from rig.joints import Chunk
from rig.policies.policy import Policy
from rig.safety.guard import check_chunk
from rig.safety.limits import Limits

MIN_TIMEOUT_S = 3.0
TIMEOUT_LATENCIES = 5
GRIPPER_BOUND = 1000  # check_chunk leaves the gripper unbounded, and a blend would spread that


@dataclass(frozen=True, slots=True)
class Trial:
    latency_s: float
    steps: int


class Pilot:
    """A policy fitted to a bench. With `lockstep_s`, every answer takes just that long."""

    def __init__(self, policy: Policy, limits: Limits, lockstep_s: float | None = None) -> None:
        self.policy, self.limits, self.lockstep_s = policy, limits, lockstep_s
        self._thread = ThreadPoolExecutor(1, f"policy {policy.name}")

    def try_once(self, seen: Observation) -> Trial:
        """Refuse a policy that cannot answer this observation."""
        with self.policy.refusing():
            started_s = time.perf_counter()
            check_chunk(chunk := self.policy.predict([seen]), self.limits)
            latency_s = time.perf_counter() - started_s
        # In lockstep nothing moves meanwhile, and the machine's load must not change the result.
        patience = 20 if self.lockstep_s is not None else 1
        self.policy.client.timeout_s = patience * max(MIN_TIMEOUT_S, TIMEOUT_LATENCIES * latency_s)
        return Trial(latency_s, len(chunk))

    def ask(self, recent: Sequence[Observation], first: bool) -> Future[Chunk]:
        def call() -> Chunk:
            if first:
                self.policy.reset()
            return self.policy.predict(recent)

        return self._thread.submit(call)

    def close(self) -> None:
        self.policy.client.cancel()
        self._thread.shutdown(cancel_futures=True)


class PolicySource(Source):
    """One episode of a policy."""

    def __init__(self, pilot: Pilot, task: str) -> None:
        self._pilot, self._task = pilot, task
        self.latencies_s: list[float] = []
        self.restart()

    def restart(self) -> None:
        pilot, card = self._pilot, self._pilot.policy.card
        self._scheduler = Scheduler(pilot.limits, card.schedule == "overlap", card.decode.replan)
        self._recent: deque[Observation] = deque(maxlen=pilot.policy.history)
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
            self._pending = self._pilot.ask(list(self._recent), first=not self._answered)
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
