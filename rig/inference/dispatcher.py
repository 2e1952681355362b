"""The loop of `rig serve`: it passes requests to policy processes, and their replies back."""

import socket
import time
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from typing import NoReturn

import zmq

from rig.errors import Refused
from rig.inference.pool import Pool, Seat
from rig.inference.router import QUEUED_REQUESTS, WAKE_MS, Envelope, read_request, receive
from rig.policies import protocol
from rig.policies.protocol import Begin, Failed, Leave, Predict, Reply, Waiting

REASSURE_S = 0.25  # between two `Waiting`s
OLDER_GREETING_S = 9.0  # a bench that does not understand `Waiting` gives up a second later


@dataclass(frozen=True, slots=True)
class _Call:
    """A request that has not been answered yet."""

    envelope: Envelope
    request: Begin | Predict
    seat: Seat
    reply: Future[Reply]
    asked_s: float


class Dispatcher:
    """Serves benches on one thread, which never waits for a policy."""

    def __init__(self, router: "zmq.Socket[bytes]", pool: Pool) -> None:
        self._router, self._pool = router, pool
        self._calls: list[_Call] = []  # oldest first
        self._bell, self._ringer = socket.socketpair()  # rung when a reply is ready

    def run(self) -> NoReturn:
        poller, reassured_s = zmq.Poller(), 0.0
        poller.register(self._router, zmq.POLLIN)
        poller.register(self._bell.fileno(), zmq.POLLIN)
        with self._bell, self._ringer:
            while True:
                ready = dict(poller.poll(WAKE_MS))
                if self._bell.fileno() in ready:
                    self._bell.recv(4096)
                self._send_replies()
                self._pool.replace_lost()
                if self._router in ready:
                    self._take(*receive(self._router))
                if time.monotonic() - reassured_s > REASSURE_S:
                    reassured_s = time.monotonic()
                    self._reassure()

    def _take(self, envelope: Envelope, message: memoryview) -> None:
        match request := read_request(message):
            case Failed():
                self._send(envelope, request)
            case Leave():
                self._release(request.bench)
            case _:
                try:
                    self._pass_on(envelope, request)
                except Refused as error:
                    self._send(envelope, Failed(request.id, error.cause, remedy=error.remedy))

    def _pass_on(self, envelope: Envelope, request: Begin | Predict) -> None:
        if isinstance(request, Begin):
            if any(call.reply.running() for call in self._calls_of(request.bench)):
                self._release(request.bench)  # it has given up on a process that may have hung
            seat = self._pool.admit(request.bench, request.policy, request.patient)
        elif known := self._pool.seat_of(request.bench):
            seat = known
        else:
            words = "The server was restarted during the episode."
            self._send(envelope, Failed(request.id, words, forgotten=True))
            return
        if len(self._calls_of(request.bench)) >= QUEUED_REQUESTS:
            raise Refused("It is still busy with this bench's earlier requests.")
        reply = seat.worker.ask(request)
        self._calls.append(_Call(envelope, request, seat, reply, time.monotonic()))
        reply.add_done_callback(self._ring)

    def _calls_of(self, bench: str) -> list[_Call]:
        return [call for call in self._calls if call.request.bench == bench]

    def _release(self, bench: str) -> None:
        for call in self._calls_of(bench):
            call.reply.cancel()
        self._pool.release(bench)

    def _send_replies(self) -> None:
        for call in [call for call in self._calls if call.reply.done()]:
            self._calls = [other for other in self._calls if other is not call]
            if not call.reply.cancelled():
                self._send(call.envelope, call.reply.result())

    def _reassure(self) -> None:
        """Tell each bench whose request waits through no fault of its own that it does."""
        for call in self._calls:
            worker, request = call.seat.worker, call.request
            first = next(other for other in self._calls if other.seat.worker is worker)
            loading = not worker.loaded.done()
            if call.seat.patient:
                if loading or first.request.bench != request.bench:
                    self._send(call.envelope, Waiting(request.id))
            elif loading and time.monotonic() - call.asked_s > OLDER_GREETING_S:
                self._release(request.bench)  # the process goes on loading, for its next try
                words = "The server is still loading it."
                self._send(call.envelope, Failed(request.id, words, remedy="Try again shortly."))

    def _send(self, envelope: Envelope, reply: Reply) -> None:
        self._router.send_multipart([*envelope, protocol.encode(reply)])

    def _ring(self, _: Future[Reply]) -> None:
        with suppress(OSError):  # the server is closing down
            self._ringer.send(b"!")
