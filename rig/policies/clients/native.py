"""A model in another process, local or remote, that speaks rig's protocol."""

import itertools
import secrets

from rig.errors import Fault, Refused
from rig.policies import keys, protocol
from rig.policies.card import NamedCard
from rig.policies.clients.local_process import Child
from rig.policies.clients.zmq_channel import Channel
from rig.policies.model import Answer, Model, Query
from rig.policies.protocol import Actions, Begin, Failed, Leave, Predict, Ready, Request, Served

GREETING_TIMEOUT_S = 10.0
FAREWELL_MS = 100
DEFAULT_KEY = "../keys/bench.key"  # from the card


class Client(Model):
    """`connect` comes before anything else."""

    channel: Channel
    served = Served()

    def connect(self) -> None:
        raise NotImplementedError


class RigClient(Client):
    def __init__(self, named: NamedCard) -> None:
        """Returns at once; a local model loads meanwhile."""
        self._named, self._bench = named, secrets.token_hex(16)
        self._ids = itertools.count(1)
        self._child = None if named.card.server else Child(named, self._bench)
        self._known_to_server = False
        if self._child:
            self.channel = Channel(None, "policy-lost")
        else:
            self.channel = Channel(GREETING_TIMEOUT_S, "server")

    def connect(self) -> None:
        if self._child:
            self.channel.open(self._child.address(), check=self._child.check)
        else:
            address = self._named.card.server or ""
            self.channel.open(address, self._credentials(address))
        ready = self._call(Begin(next(self._ids), self._bench), Ready)
        self.description, self.served = ready.description, ready.served
        self._known_to_server = not self._child

    def reset(self) -> None:
        """Also finds a server again that was restarted."""
        ready = self._call(Begin(next(self._ids), self._bench), Ready)
        if (ready.description, ready.served) != (self.description, self.served):
            raise Fault("server", "The server now serves other weights or another card.")

    def predict(self, query: Query) -> Answer:
        request = Predict.of(next(self._ids), self._bench, query, jpeg=not self._child)
        reply = self._call(request, Actions)
        return Answer(reply.actions.unpack(), reply.evaluations, reply.noise_shape)

    def close(self) -> None:
        if self._known_to_server:
            self.channel.tell(protocol.encode(Leave(next(self._ids), self._bench)))
        self.channel.close(FAREWELL_MS if self._known_to_server else 0)
        if self._child:
            self._child.close()

    def _credentials(self, address: str) -> dict[int, bytes]:
        if keys.is_loopback(address) and not self._named.card.key:
            return {}
        path = self._named.path(self._named.card.key or DEFAULT_KEY).resolve()
        if not path.exists():
            raise Refused(
                f"{address} needs a key, and there is no {path}.",
                "Run `rig keys` on the server and copy the file that it makes there, or name the "
                "file as `key` in the card.",
            )
        return keys.credentials(path)

    def _call[R: protocol.Message](self, request: Request, expected: type[R]) -> R:
        arriving = self.channel.ask(protocol.encode(request))
        while True:
            try:
                reply = protocol.replies.decode(next(arriving)[-1])
            except (ValueError, RecursionError) as error:
                raise Fault("policy", f"Its reply is malformed: {error}.") from None
            if isinstance(reply, Failed) and reply.id in (0, request.id):
                kind = self.channel.silence if reply.forgotten else "policy"
                raise Fault(kind, reply.error, reply.remedy)
            if isinstance(reply, expected) and reply.id == request.id:
                return reply
