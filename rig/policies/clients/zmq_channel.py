"""A ZeroMQ connection on which every wait can be ended."""

import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress

import zmq

from rig.errors import Fault, FaultKind, Refused
from rig.policies.protocol import MAX_MESSAGE_BYTES

POLL_MS = 50


class ZmqChannel:
    """Sends requests and waits for replies. Only `cancel` may be called from a second thread.

    `silence` is the kind of fault when no reply comes. `check` is called during every wait, and
    may raise.
    """

    def __init__(self, silence: FaultKind, check: Callable[[], None] = lambda: None) -> None:
        self.silence: FaultKind = silence
        self._check = check
        self._address = ""
        self._cancelled = threading.Event()
        self._context = zmq.Context()
        self._options: Mapping[int, bytes] = {}
        self._socket = self._context.socket(zmq.DEALER)

    def connect(self, address: str, options: Mapping[int, bytes] | None = None) -> None:
        self._address, self._options = address, options or {}
        self._socket.reconnect_ivl, self._socket.maxmsgsize = 50, MAX_MESSAGE_BYTES
        self._socket.ipv6 = "[" in address
        try:
            for option, value in self._options.items():
                self._socket.setsockopt(option, value)
            self._socket.connect(address)
        except zmq.ZMQError as error:
            raise Refused(f"{address} cannot be reached: {error.strerror}.") from None

    def tell(self, *frames: bytes) -> None:
        """Send a message, and wait for nothing."""
        if sum(map(len, frames)) > MAX_MESSAGE_BYTES:
            raise Fault(
                "policy", "A request is over 128 MiB, the limit.", "Lower the cameras' size."
            )
        with suppress(zmq.Again):  # a server that has refused the key leaves no queue to wait in
            self._socket.send_multipart(frames, zmq.DONTWAIT, copy=False)

    def ask(self, *frames: bytes, timeout_s: float) -> Iterator[list[bytes]]:
        """Send, then yield whatever arrives until the caller has its reply or time is up."""
        started_s = time.monotonic()
        self.tell(*frames)
        while not self._cancelled.is_set() and time.monotonic() - started_s <= timeout_s:
            if self._socket.poll(POLL_MS):
                yield self._socket.recv_multipart()
            else:
                self._check()
        # A new socket, or else the request would wait in this one for a server that comes back.
        self._socket.close(linger=0)
        self._socket = self._context.socket(zmq.DEALER)
        self.connect(self._address, self._options)
        waited = f"has not answered in {time.monotonic() - started_s:.0f} s"
        if self.silence != "server":
            raise Fault(self.silence, f"It {waited}.")
        raise Fault(
            "server",
            f"The server at {self._address} {waited}.",
            "Check that it runs, that the network reaches it, and that it admits this bench's key "
            "if it needs one.",
        )

    def cancel(self) -> None:
        self._cancelled.set()

    def close(self, linger_ms: int = 0) -> None:
        self._context.destroy(linger_ms)
