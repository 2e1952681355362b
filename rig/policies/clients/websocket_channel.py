"""A websocket connection on which every wait can be ended."""

import socket
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress

from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.frames import CloseCode
from websockets.sync.client import connect
from websockets.uri import parse_uri

from rig.errors import Fault, Refused
from rig.policies.clients.deadline import REACH_IT, Deadline

MAX_REPLY_MIB = 16
FAREWELL_S = 0.2


def check_address(address: str) -> None:
    """Refuse all but a plain websocket address. A recording keeps it, so it may hold no secret."""
    form = "Write it as ws://HOST:PORT or wss://HOST:PORT."
    if "@" in address or "?" in address:
        raise Refused("`server` has a password or a query, which recordings would keep.", form)
    try:
        parse_uri(address)
    except (WebSocketException, ValueError):
        raise Refused(f"`{address}` is not a websocket address.", form) from None


class WebsocketChannel:
    """One connection, which is of no more use after a Fault. `open` makes one."""

    def __init__(self, address: str, headers: Mapping[str, str], timeout_s: float) -> None:
        uri = parse_uri(address)
        with ExitStack() as stack:
            # With a socket of ours, the library follows neither a proxy setting nor a redirect.
            line = stack.enter_context(socket.create_connection((uri.host, uri.port), timeout_s))
            line.settimeout(None)
            line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            self._line = stack.enter_context(line.dup())  # TLS takes the original over
            self._connection = stack.enter_context(
                connect(
                    address,
                    sock=line,
                    additional_headers=headers,
                    compression=None,
                    open_timeout=timeout_s,
                    ping_interval=None,  # a server that is compiling answers no ping
                    close_timeout=FAREWELL_S,
                    max_size=MAX_REPLY_MIB << 20,
                    max_queue=2,
                )
            )
            self._stack = stack.pop_all()

    @classmethod
    def open(cls, headers: Mapping[str, str], deadline: Deadline) -> "WebsocketChannel":
        address = deadline.address
        try:
            return deadline.run(lambda: cls(address, headers, deadline.timeout_s), cls.close)
        except InvalidStatus as error:
            raise Fault(
                "server",
                f"The server at {address} answers with HTTP status {error.response.status_code}.",
                "Check the address, and the API key if it needs one.",
            ) from None
        except (OSError, ValueError, WebSocketException) as error:
            cause = f"The server at {address} cannot be reached: {str(error)[:200]}."
            raise Fault("server", cause, REACH_IT) from None

    def receive(self, deadline: Deadline) -> bytes | str:
        """Wait for the next message."""
        with self._faulting(deadline):
            return deadline.run(self._connection.recv)

    def send(self, message: bytes, deadline: Deadline) -> None:
        with self._faulting(deadline):
            deadline.run(lambda: self._connection.send(message))

    def close(self) -> None:
        self._stack.close()

    @contextmanager
    def _faulting(self, deadline: Deadline) -> Iterator[None]:
        try:
            yield
        except ConnectionClosed as error:
            if error.sent and error.sent.code == CloseCode.MESSAGE_TOO_BIG and not error.rcvd:
                raise Fault(
                    "policy", f"Its reply is over {MAX_REPLY_MIB} MiB, the limit."
                ) from None
            cause = f"The connection to the server at {deadline.address} was lost."
            raise Fault("server", cause, REACH_IT) from None
        except BaseException:
            with suppress(OSError):  # this frees the thread that still waits on the socket
                self._line.shutdown(socket.SHUT_RDWR)
            raise
