"""A ZeroMQ connection on which no wait is endless."""

import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress

import zmq

from rig.errors import Fault, FaultKind, Refused
from rig.policies.protocol import MAX_MESSAGE_BYTES

POLL_MS = 50


class Channel:
    """For one thread at a time. Only `cancel` may be called from another."""

    def __init__(self, timeout_s: float | None, silence: FaultKind) -> None:
        self.timeout_s = timeout_s
        self.silence: FaultKind = silence  # whose fault it is when no reply comes
        self._cancelled = threading.Event()
        self._context = zmq.Context()

    def open(
        self,
        address: str,
        options: Mapping[int, bytes] | None = None,
        check: Callable[[], None] = lambda: None,
    ) -> None:
        """`check` is called during every wait, and may raise."""
        self._address, self._options, self._check = address, options or {}, check
        self._socket = self._context.socket(zmq.DEALER)
        self._socket.reconnect_ivl, self._socket.maxmsgsize = 50, MAX_MESSAGE_BYTES
        self._socket.ipv6 = "[" in address
        try:
            for option, value in self._options.items():
                self._socket.setsockopt(option, value)
            self._socket.connect(address)
        except zmq.ZMQError as error:
            raise Refused(f"{address} cannot be reached: {error.strerror}.") from None

    def tell(self, *frames: bytes) -> None:
        if sum(map(len, frames)) > MAX_MESSAGE_BYTES:
            raise Fault(
                "policy", "A request is over 128 MiB, the limit.", "Lower the cameras' size."
            )
        with suppress(zmq.Again):  # a server that has refused the key leaves no queue to wait in
            self._socket.send_multipart(frames, zmq.DONTWAIT, copy=False)

    def ask(self, *frames: bytes) -> Iterator[list[bytes]]:
        """Send, then yield whatever arrives until the caller has its reply or time is up."""
        started_s = time.monotonic()
        self.tell(*frames)
        while not self._cancelled.is_set():
            if self._socket.poll(POLL_MS):
                yield self._socket.recv_multipart()
            else:
                self._check()
            if self.timeout_s and time.monotonic() - started_s > self.timeout_s:
                break
        # Or else the request would wait in the socket, and reach a server that comes back.
        self._socket.close(linger=0)
        self.open(self._address, self._options, self._check)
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
