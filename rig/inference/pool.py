"""Which policy process of `rig serve` answers which bench.

A `python` policy may remember anything, so each bench gets a process of its own. A checkpoint
remembers nothing, so its benches share one process and one copy of the weights.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rig.errors import Refused
from rig.inference.worker import Worker
from rig.policies.card import NamedCard
from rig.policies.policy import refusing
from rig.policies.protocol import Failed, Ready
from rig.policies.served import read_served

MAX_BENCHES = 32
ABANDONED_S = 600.0  # a bench that is silent so long loses its process when another one comes


@dataclass(frozen=True, slots=True)
class Seat:
    """A bench's place at the server."""

    worker: Worker
    patient: bool  # it understands `Waiting`
    heard_s: float


class Pool:
    """Keeps at least one process for each policy. Making one starts loading them all."""

    def __init__(self, cards: Sequence[NamedCard]) -> None:
        self._cards = {}
        for named in cards:
            with refusing(named.name):
                self._cards[named.name] = (named, read_served(named))
        self._workers = [Worker(*card) for card in self._cards.values()]
        self._seats: dict[str, Seat] = {}  # the bench heard from last comes last

    def wait_until_loaded(self) -> dict[str, Ready]:
        """Wait for every policy, and refuse the first that cannot be loaded."""
        ready = {}
        for worker in self._workers:
            with refusing(worker.name):
                if isinstance(reply := worker.loaded.result(), Failed):
                    raise Refused(reply.error, reply.remedy)
            ready[worker.name] = reply
        return ready

    def seat_of(self, bench: str) -> Seat | None:
        """The seat of a bench that has just been heard from, if it has one."""
        if seat := self._seats.pop(bench, None):
            self._seats[bench] = replace(seat, heard_s=time.monotonic())
        return seat

    def admit(self, bench: str, policy: str | None, patient: bool) -> Seat:
        """Find or start a process for a bench, or refuse the policy that it names."""
        name = self._choose(policy)
        if (seat := self.seat_of(bench)) and seat.worker.name == name:
            return seat
        self.release(bench)
        for other, seat in list(self._seats.items()):
            abandoned = not seat.worker.shared and time.monotonic() - seat.heard_s > ABANDONED_S
            if abandoned or len(self._seats) >= MAX_BENCHES:
                self.release(other)
        taken = [seat.worker for seat in self._seats.values()]
        free = (w for w in self._workers if w.name == name and (w.shared or w not in taken))
        self._seats[bench] = Seat(next(free, None) or self._start(name), patient, time.monotonic())
        return self._seats[bench]

    def release(self, bench: str) -> None:
        """Forget a bench. A process that holds its state ends, and an unused one is kept."""
        if (seat := self._seats.pop(bench, None)) and seat.worker.used and not seat.worker.shared:
            self._retire(seat.worker)

    def replace_lost(self) -> None:
        """Let go of the processes that have died, and of their benches."""
        for worker in [worker for worker in self._workers if worker.lost]:
            self._retire(worker)

    def close(self) -> None:
        for worker in self._workers:
            worker.close()

    def _choose(self, policy: str | None) -> str:
        if policy in self._cards or (policy is None and len(self._cards) == 1):
            return policy or next(iter(self._cards))
        lack = f"no policy `{policy}`" if policy else "several policies"
        raise Refused(
            f"The server has {lack}. It serves: {', '.join(self._cards)}.",
            "Name one after its address, as in tcp://HOST:PORT/NAME.",
        )

    def _start(self, name: str) -> Worker:
        self._workers.append(Worker(*self._cards[name]))
        return self._workers[-1]

    def _retire(self, worker: Worker) -> None:
        """End a process, and load its policy for the next bench if no other process has it."""
        self._workers.remove(worker)
        self._seats = {b: seat for b, seat in self._seats.items() if seat.worker is not worker}
        worker.close()
        can_load = isinstance(worker.loaded.result(), Ready)
        if can_load and all(other.name != worker.name for other in self._workers):
            self._start(worker.name)
