"""The port of `rig serve`: a relay that cuts off a peer whose request is too large.

ZeroMQ limits each part of a message, but gathers any number of parts in memory before it shows
one. So the bytes are counted before they reach it. They pass unread, and stay encrypted.
"""

import asyncio
import socket
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

import zmq

from rig.errors import Refused
from rig.policies.keys import host_of
from rig.policies.protocol import MAX_MESSAGE_BYTES

MAX_UNANSWERED_BYTES = MAX_MESSAGE_BYTES + (1 << 20)  # with room for framing and encryption
READ_BYTES = 1 << 20


@contextmanager
def gate(address: str, inner_port: int) -> Iterator[str]:
    """Relay `address` to a port on loopback. Yields the address as it was bound."""
    listener, closing_down = _listen(address), threading.Event()
    host, port = listener.getsockname()[:2]

    async def run() -> None:
        server = await asyncio.start_server(
            lambda reader, writer: _Connection().relay(reader, writer, inner_port), sock=listener
        )
        with closing(server):
            await asyncio.to_thread(closing_down.wait)

    (thread := threading.Thread(target=asyncio.run, args=(run(),), name="gate")).start()
    try:
        yield f"tcp://[{host}]:{port}" if ":" in host else f"tcp://{host}:{port}"
    finally:
        closing_down.set()
        thread.join()


class _Connection:
    """One peer, and how much it has sent since it was last answered."""

    def __init__(self) -> None:
        self._unanswered_bytes = 0

    async def relay(
        self, from_peer: asyncio.StreamReader, to_peer: asyncio.StreamWriter, inner_port: int
    ) -> None:
        with closing(to_peer), suppress(OSError, asyncio.CancelledError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", inner_port)
            await asyncio.gather(
                self._copy(from_peer, to_server, inward=True),
                self._copy(from_server, to_peer, inward=False),
            )

    async def _copy(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, inward: bool
    ) -> None:
        with closing(writer), suppress(OSError):
            while data := await reader.read(READ_BYTES):
                self._unanswered_bytes = self._unanswered_bytes + len(data) if inward else 0
                if self._unanswered_bytes > MAX_UNANSWERED_BYTES:
                    return
                writer.write(data)
                await writer.drain()


def _listen(address: str) -> socket.socket:
    stem, _, port = address.replace("//localhost:", "//127.0.0.1:").rpartition(":")
    ipv6 = "[" in address
    try:
        # ZeroMQ finds the host, since it also knows `*` and the names of network interfaces.
        with zmq.Context() as context, context.socket(zmq.PUB) as probe:
            probe.ipv6 = ipv6
            probe.bind(f"{stem}:*")
            host = host_of(probe.getsockopt_string(zmq.LAST_ENDPOINT))
        bound = socket.create_server(
            (host, 0 if port == "*" else int(port)),
            family=socket.AF_INET6 if ipv6 else socket.AF_INET,
            dualstack_ipv6=ipv6,
        )
    except (zmq.ZMQError, OSError, OverflowError) as error:
        raise Refused(f"{address} cannot be listened on: {error}.") from None
    # asyncio turns Nagle's delay off only on a socket that names its protocol.
    return socket.socket(bound.family, bound.type, socket.IPPROTO_TCP, bound.detach())
