"""A Zenoh connection to one address, on which every wait can be ended. It needs the extra."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import cast

import zenoh

from rig.errors import Fault
from rig.policies.clients.deadline import REACH_IT, Deadline

MAX_REPLY_MIB = 16
MAX_REPLIES = 64
FAREWELL_S = 0.5


class ZenohChannel:
    """Queries a server, and exchanges messages with it. It neither listens nor scouts."""

    def __init__(self, endpoint: str, deadline: Deadline) -> None:
        config = zenoh.Config()
        for key, value in {
            "mode": "client",
            "connect/endpoints": [endpoint],
            "listen/endpoints": [],
            "scouting/multicast/enabled": False,
            "scouting/gossip/enabled": False,
            "transport/shared_memory/enabled": False,
            "transport/link/rx/max_message_size": 4 * MAX_REPLY_MIB << 20,
        }.items():
            config.insert_json5(key, json.dumps(value))
        self._address = deadline.address
        try:
            self._session = deadline.run(lambda: zenoh.open(config), zenoh.Session.close)
        except zenoh.ZError:
            cause = f"No Zenoh server answers at {self._address}."
            raise Fault("server", cause, REACH_IT) from None

    def query(self, key: str, message: bytes, deadline: Deadline) -> list[bytes]:
        """Ask all who serve `key`, and return their replies. With nobody there, there are none."""

        def collect() -> list[bytes]:
            replies: list[bytes] = []
            for reply in self._session.get(
                key,
                payload=message,
                target=zenoh.QueryTarget.ALL,
                consolidation=zenoh.ConsolidationMode.NONE,
                timeout=deadline.timeout_s + 1,  # so that the deadline comes first
            ):
                if reply.ok:
                    replies.append(_read(reply.ok))
                if len(replies) > MAX_REPLIES:
                    raise Fault("policy", f"One request has over {MAX_REPLIES} replies.")
            return replies

        with self._faulting():
            return deadline.run(collect)

    def join(self, outgoing: str, incoming: str, present: str, silent: str) -> None:
        """Declare the keys of `exchange`, a token at `present`, and an unread subscription."""
        with self._faulting():
            self._inbox = self._session.declare_subscriber(incoming, zenoh.handlers.RingChannel(4))
            self._unread = self._session.declare_subscriber(silent, zenoh.handlers.RingChannel(1))
            self._token = self._session.liveliness().declare_token(present)
            self._outbox = self._session.declare_publisher(
                outgoing, congestion_control=zenoh.CongestionControl.BLOCK
            )

    @property
    def is_heard(self) -> bool:
        """Whether the server subscribes to what `exchange` sends."""
        with self._faulting():
            return cast(zenoh.MatchingStatus, self._outbox.matching_status).matching

    def exchange(self, message: bytes, deadline: Deadline) -> Iterator[bytes]:
        """Send, then yield what arrives until the caller has its reply or the server is gone."""
        with self._faulting():
            deadline.run(lambda: self._outbox.put(message))
            while True:
                if sample := self._inbox.try_recv():
                    yield _read(sample)
                elif not self.is_heard:
                    raise self.lost()
                deadline.pause()

    def lost(self) -> Fault:
        cause = f"The connection to the server at {self._address} was lost."
        return Fault("server", cause, REACH_IT)

    def close(self) -> None:
        with suppress(Fault, zenoh.ZError):
            Deadline(self._address, FAREWELL_S).run(self._session.close)

    @contextmanager
    def _faulting(self) -> Iterator[None]:
        try:
            yield
        except zenoh.ZError:
            raise self.lost() from None


def _read(sample: zenoh.Sample) -> bytes:
    if len(sample.payload) > MAX_REPLY_MIB << 20:
        raise Fault("policy", f"Its reply is over {MAX_REPLY_MIB} MiB, the limit.")
    return sample.payload.to_bytes()
