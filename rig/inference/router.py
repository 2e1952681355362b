"""The ZeroMQ socket on which requests arrive, and how one is read."""

import zmq

from rig.policies import protocol
from rig.policies.protocol import Failed, Request

QUEUED_REQUESTS = 4  # from one peer
WAKE_MS = 200  # Windows delivers Ctrl-C only between waits
MAX_ROUTE_BYTES = 255  # ZeroMQ's longest name for a peer
MAX_HOPS = 8

type Envelope = list[bytes]  # the way back to a request's sender


def make_router(context: "zmq.Context[zmq.Socket[bytes]]") -> "zmq.Socket[bytes]":
    socket = context.socket(zmq.ROUTER)
    socket.maxmsgsize, socket.rcvhwm = protocol.MAX_MESSAGE_BYTES, QUEUED_REQUESTS
    socket.linger = 0
    return socket


def receive(socket: "zmq.Socket[bytes]") -> tuple[Envelope, memoryview]:
    """Take the next message. It comes out empty if its other parts are no envelope."""
    *route, message = socket.recv_multipart(copy=False)
    if len(route) > MAX_HOPS or any(len(part) > MAX_ROUTE_BYTES for part in route):
        return [route[0].bytes], memoryview(b"")
    return [part.bytes for part in route], message.buffer


def read_request(message: bytes | memoryview) -> Request | Failed:
    """The request in a message, or else the reply that says what is wrong with it."""
    try:
        return protocol.requests.decode(message)
    except (ValueError, RecursionError) as error:
        return Failed(0, f"The request is malformed: {error}.")
