"""The client for rig's own protocol, spoken by a local policy process and by `rig serve`."""

import itertools
import math
import secrets
import time

from rig.errors import Fault, Refused
from rig.policies import keys, protocol
from rig.policies.card import NamedCard
from rig.policies.clients.base import Handshake, PolicyClient
from rig.policies.clients.local_process import LocalProcess
from rig.policies.clients.zmq_channel import SocketOptions, ZmqChannel
from rig.policies.model import Answer, Query
from rig.policies.protocol import Actions, Begin, Failed, Leave, Predict, Ready, Request, Waiting

GREETING_TIMEOUT_S = 10.0
MAX_WAITING_S = 600.0  # for a request's turn, however often the server says that it will come
FAREWELL_MS = 100
DEFAULT_KEY = "../keys/bench.key"  # from the card


class NativeClient(PolicyClient):
    """Starts a local process for the card, unless the card names a server."""

    def __init__(self, named: NamedCard) -> None:
        self._named, self._bench = named, secrets.token_hex(16)
        self._address, self._policy = keys.split_name(named.card.server or "")
        self._owes_farewell = False
        self._ids = itertools.count(1)
        self._handshake: Handshake | None = None
        self._process = None if named.card.server else LocalProcess(named, self._bench)
        if self._process:
            self._channel = ZmqChannel("policy-lost", self._process.check)
        else:
            self._channel = ZmqChannel("server")

    def connect(self) -> Handshake:
        if self._process:
            self._channel.connect(self._process.address())
            self._handshake = self._begin(math.inf)  # it may be fetching and loading weights
        else:
            self._channel.connect(self._address, *self._credentials())
            self._handshake = self._begin(GREETING_TIMEOUT_S)
        return self._handshake

    def reset(self, timeout_s: float) -> None:
        """Begin an episode. This also finds a server again that was restarted."""
        if self._begin(timeout_s) != self._handshake:
            raise Fault("server", "The server now serves other weights or another card.")

    def predict(self, query: Query, timeout_s: float) -> Answer:
        request = Predict.of(next(self._ids), self._bench, query, jpeg=not self._process)
        reply = self._call(request, Actions, timeout_s)
        return Answer(
            reply.actions.unpack(), reply.evaluations, reply.noise_shape, reply.files_hash
        )

    def cancel(self) -> None:
        self._channel.cancel()

    def close(self) -> None:
        if self._process:
            self._channel.close()
            self._process.close()
        elif self._owes_farewell:
            self._channel.tell(protocol.encode(Leave(next(self._ids), self._bench)))
            self._channel.close(FAREWELL_MS)
            self._owes_farewell = False
        else:
            self._channel.close()

    def _begin(self, timeout_s: float) -> Handshake:
        begin = Begin(next(self._ids), self._bench, self._policy, patient=True)
        ready = self._call(begin, Ready, timeout_s)
        if self._policy not in (None, ready.served.name):
            raise Fault(
                "server",
                f"The server's rig is too old to tell whether it serves `{self._policy}`.",
                f'Upgrade it, or write server = "{self._address}".',
            )
        return Handshake(ready.description, ready.served)

    def _credentials(self) -> list[SocketOptions]:
        """The ways to connect. Loopback may be a server without keys, or a tunnel to one with."""
        path = self._named.path(self._named.card.key or DEFAULT_KEY).resolve()
        if keys.is_loopback(self._address) and not self._named.card.key:
            return [{}, keys.credentials(path)] if path.exists() else [{}]
        if not path.exists():
            raise Refused(
                f"{self._address} needs a key, and there is no {path}.",
                "Run `rig keys` on the server and copy the file that it makes there, or name the "
                "file as `key` in the card.",
            )
        return [keys.credentials(path)]

    def _call[R: protocol.Message](
        self, request: Request, expected: type[R], timeout_s: float
    ) -> R:
        arriving = self._channel.ask(protocol.encode(request), timeout_s=timeout_s)
        patience_ends_s = time.monotonic() + MAX_WAITING_S
        while True:
            try:
                reply = protocol.replies.decode(next(arriving)[-1])
            except (ValueError, RecursionError) as error:
                raise Fault("policy", f"Its reply is malformed: {error}.") from None
            self._owes_farewell = True
            if reply == Waiting(request.id) and time.monotonic() < patience_ends_s:
                self._channel.wait_afresh()
            if isinstance(reply, Failed) and reply.id in (0, request.id):
                kind = self._channel.silence if reply.forgotten else "policy"
                raise Fault(kind, reply.error, reply.remedy)
            if isinstance(reply, expected) and reply.id == request.id:
                return reply
