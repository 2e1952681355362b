"""A ZeroMQ connection on which every wait can be ended."""

import itertools
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress

import zmq
from zmq.utils.monitor import parse_monitor_message

from rig.errors import Fault, FaultKind, Refused
from rig.policies.protocol import MAX_MESSAGE_BYTES

POLL_MS = 50
LAST_WORDS_S = 0.5  # a process's connection closes a moment before its end can be seen
CHECK_THE_SERVER = (
    "Check that it runs, that the network reaches it, and that it admits this bench's key if it "
    "needs one."
)

type SocketOptions = Mapping[int, bytes]


class ZmqChannel:
    """Sends requests and waits for replies. Only `cancel` may be called from a second thread.

    `silence` is the kind of fault when no reply comes. `check` is called during every wait, and
    may raise.
    """

    def __init__(self, silence: FaultKind, check: Callable[[], None] = lambda: None) -> None:
        self.silence: FaultKind = silence
        self._check = check
        self._address, self._started_s = "", 0.0
        self._cancelled = threading.Event()
        self._context = zmq.Context()
        self._ways: deque[SocketOptions] = deque()  # the one in use comes first
        self._serials = itertools.count()
        self._make_socket()

    def connect(self, address: str, *ways: SocketOptions) -> None:
        """Connect. Each of the `ways` is tried in turn, for as long as the server turns it away."""
        self._address, self._ways = address, deque(ways or [{}])
        self._dial()

    def tell(self, *frames: bytes) -> None:
        """Send a message, and wait for nothing."""
        if sum(map(len, frames)) > MAX_MESSAGE_BYTES:
            raise Fault(
                "policy", "A request is over 128 MiB, the limit.", "Lower the cameras' size."
            )
        with suppress(zmq.Again):  # a server that has refused the key leaves no queue to wait in
            self._socket.send_multipart(frames, zmq.DONTWAIT, copy=False)

    def ask(self, *frames: bytes, timeout_s: float) -> Iterator[list[bytes]]:
        """Send, then yield whatever arrives until the caller has its reply or time is up.

        A connection that breaks meanwhile ends the wait, since the reply is lost with it.
        """
        self._started_s = time.monotonic()
        if self._has_closed():
            self._redial()
        self.tell(*frames)
        while not self._cancelled.is_set() and self._waited_s() <= timeout_s:
            if self._socket.poll(POLL_MS):
                yield self._receive()
                continue
            self._check()
            if self._has_closed():
                while self._socket.poll(0):
                    yield self._receive()
                if self._admitted:
                    raise self._cut_off()
                self._redial()
                self.tell(*frames)  # which nobody has heard yet
        self._redial()  # or else the request would wait for a server that comes back
        raise self._fault(f"has not answered in {self._waited_s():.0f} s")

    def wait_afresh(self) -> None:
        """Count the running `ask`'s time-out from now."""
        self._started_s = time.monotonic()

    def cancel(self) -> None:
        self._cancelled.set()

    def close(self, linger_ms: int = 0) -> None:
        if not self._context.closed:
            self._close_socket(linger_ms)
            self._context.term()

    def _waited_s(self) -> float:
        return time.monotonic() - self._started_s

    def _receive(self) -> list[bytes]:
        parts = self._socket.recv_multipart(copy=False)
        if sum(map(len, parts)) > MAX_MESSAGE_BYTES:  # ZeroMQ limits only each part
            raise Fault("policy", "Its reply is over 128 MiB, the limit.")
        return [part.bytes for part in parts]

    def _has_closed(self) -> bool:
        """Whether the connection has closed, before or after the server admitted it."""
        while self._events.poll(0):
            if (
                parse_monitor_message(self._events.recv_multipart())["event"]
                == zmq.EVENT_DISCONNECTED
            ):
                return True
            self._admitted = True
        return False

    def _cut_off(self) -> Fault:
        self._redial()
        if self.silence != "server":
            self._cancelled.wait(LAST_WORDS_S)
            self._check()
        return self._fault("was cut off: it has stopped, or its reply is over 128 MiB, the limit")

    def _fault(self, what: str) -> Fault:
        if self.silence != "server":
            return Fault(self.silence, f"It {what}.")
        return Fault("server", f"The server at {self._address} {what}.", CHECK_THE_SERVER)

    def _make_socket(self) -> None:
        self._socket, self._admitted = self._context.socket(zmq.DEALER), False
        events = f"inproc://events-{next(self._serials)}"
        self._socket.monitor(events, zmq.EVENT_HANDSHAKE_SUCCEEDED | zmq.EVENT_DISCONNECTED)
        self._events: zmq.Socket[bytes] = self._context.socket(zmq.PAIR)
        self._events.rcvhwm = 0  # a full queue of events would block the socket
        self._events.connect(events)

    def _close_socket(self, linger_ms: int) -> None:
        self._socket.disable_monitor()
        self._events.close(0)
        self._socket.close(linger_ms)

    def _dial(self) -> None:
        self._socket.reconnect_ivl, self._socket.maxmsgsize = 50, MAX_MESSAGE_BYTES
        self._socket.ipv6 = "[" in self._address
        try:
            for option, value in self._ways[0].items():
                self._socket.setsockopt(option, value)
            self._socket.connect(self._address)
        except zmq.ZMQError as error:
            raise Refused(f"{self._address} cannot be reached: {error.strerror}.") from None

    def _redial(self) -> None:
        """Connect on a new socket, in the next way if this one was never admitted."""
        if not self._admitted:
            self._ways.rotate(-1)
        self._close_socket(0)
        self._make_socket()
        self._dial()
