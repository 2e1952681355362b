"""A policy process of `rig serve`, asked on a thread so that the server never waits for it."""

import math
import secrets
from concurrent.futures import Future, ThreadPoolExecutor

from msgspec.structs import replace

from rig.errors import Fault
from rig.policies import protocol
from rig.policies.card import NamedCard
from rig.policies.clients.local_process import LocalProcess
from rig.policies.clients.zmq_channel import ZmqChannel
from rig.policies.protocol import Begin, Failed, Predict, Ready, Reply, Served

HUNG_S = 600.0  # a call that takes longer ends its process


class Worker:
    """Starts loading a policy, and then puts requests to it one at a time, in order."""

    def __init__(self, named: NamedCard, served: Served) -> None:
        self.name = named.name
        self.shared = named.card.python is None  # a checkpoint keeps nothing between calls
        self.lost = False  # its process could not load, has died or has hung
        self.used = False  # a bench's request has reached it
        self._secret = secrets.token_hex(16)
        self._process: LocalProcess | None = None
        self._channel = ZmqChannel("policy-lost", self._check)
        self._thread = ThreadPoolExecutor(1, f"worker {named.name}")
        self.loaded: Future[Ready | Failed] = self._thread.submit(self._load, named, served)

    def ask(self, request: Begin | Predict) -> Future[Reply]:
        return self._thread.submit(self._answer, request)

    def close(self) -> None:
        """End the process, without waiting for it."""
        self._channel.cancel()
        self._thread.submit(self._end)
        self._thread.shutdown(wait=False)

    def _load(self, named: NamedCard, served: Served) -> Ready | Failed:
        try:
            self._process = LocalProcess(named, self._secret, served)
            self._channel.connect(self._process.address())
            reply = self._call(Begin(1, ""), math.inf)
        except (Fault, OSError) as error:
            reply = Failed(1, str(error))
        assert isinstance(reply, Ready | Failed)
        self.lost = isinstance(reply, Failed)
        return reply

    def _answer(self, request: Begin | Predict) -> Reply:
        loaded, first = self.loaded.result(), not self.used
        self.used = True
        if isinstance(loaded, Failed) or (first and isinstance(request, Begin)):
            return replace(loaded, id=request.id)  # loading ended with a reset
        if self.lost:
            return Failed(request.id, "Its process on the server has ended.", forgotten=True)
        try:
            return self._call(request, HUNG_S)
        except Fault as fault:
            self.lost = True
            return Failed(request.id, fault.cause)

    def _call(self, request: Begin | Predict, timeout_s: float) -> Reply:
        message = protocol.encode(replace(request, bench=self._secret))
        try:
            return protocol.replies.decode(
                next(self._channel.ask(message, timeout_s=timeout_s))[-1]
            )
        except ValueError as error:
            return Failed(request.id, f"Its reply is malformed: {error}.")

    def _check(self) -> None:
        if self._process:
            self._process.check()

    def _end(self) -> None:
        self._channel.close()
        if self._process:
            self._process.close()
