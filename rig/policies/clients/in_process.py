"""The client for a policy object, which calls it on a thread of this process."""

import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import replace

from rig.errors import Fault, explain
from rig.policies import protocol
from rig.policies.clients.base import Handshake, PolicyClient
from rig.policies.model import Answer, Description, Query
from rig.policies.own_policy import OwnPolicy
from rig.policies.policy_object import ObjectCard

POLL_S = 0.02
BUSY_S = 3.0  # how long an earlier call may keep the object before it counts as hung
FAREWELL_S = 1.0


class InProcessClient(PolicyClient):
    """Makes one call to the object at a time. A thread cannot be killed, so one that hangs is left.

    The object gets and gives copies, with the types that it would have in a policy process.
    """

    _policy: OwnPolicy

    def __init__(self, named: ObjectCard) -> None:
        self._holder, self._cancelled = named.holder, threading.Event()
        self._jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        # Unlike an executor's thread, a daemon does not keep Python from ending.
        self._thread = threading.Thread(target=self._work, name=f"object {named.name}", daemon=True)
        self._thread.start()

    def connect(self) -> Handshake:
        self._policy = self._call(lambda: OwnPolicy(self._holder.policy), BUSY_S)
        return Handshake(Description("object", None, honours=self._policy.honours))

    def reset(self, timeout_s: float) -> None:
        self._call(self._policy.reset, timeout_s)

    def predict(self, query: Query, timeout_s: float) -> Answer:
        def ask() -> Answer:
            answer = self._policy.predict(protocol.Predict.of(0, "", query, jpeg=False).query())
            return replace(answer, actions=protocol.pack(answer.actions).unpack())

        return self._call(ask, timeout_s)

    def cancel(self) -> None:
        self._cancelled.set()

    def close(self) -> None:
        self.cancel()
        self._jobs.put(None)
        self._thread.join(FAREWELL_S)

    def _work(self) -> None:
        while job := self._jobs.get():
            job()

    def _call[T](self, call: Callable[[], T], timeout_s: float) -> T:
        outcome, started_s = Future[T](), time.monotonic()

        def job() -> None:
            with self._holder.lock:
                if outcome.set_running_or_notify_cancel():
                    try:
                        outcome.set_result(call())
                    except BaseException as error:
                        told = explain(error)
                        outcome.set_exception(Fault("policy", told.finding, told.remedy))

        self._jobs.put(job)
        while not self._cancelled.is_set() and time.monotonic() - started_s < timeout_s:
            if wait([outcome], POLL_S).done:
                return outcome.result()
        if outcome.cancel():
            raise Fault(
                "policy-lost",
                "It has not returned from an earlier call.",
                "Wait for that, or restart Python.",
            )
        raise Fault("policy-lost", f"It has not answered in {time.monotonic() - started_s:.0f} s.")
