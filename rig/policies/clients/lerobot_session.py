"""Finding a deployment of LeRobot's server, and holding the one session that it admits."""

import secrets
from typing import TYPE_CHECKING, Any

import msgspec

from rig.errors import Fault
from rig.policies.clients.deadline import Deadline
from rig.policies.clients.lerobot_descriptor import Descriptor
from rig.policies.clients.lerobot_messages import (
    KEY_ROOT,
    Actions,
    Envelope,
    Failure,
    read_body,
    read_envelope,
)

if TYPE_CHECKING:
    from rig.policies.clients.zenoh_channel import ZenohChannel

RETRY_S = 0.05
ANNOUNCED_S = 0.5  # a server declares its keys a moment after it begins to listen


def find_deployment(channel: "ZenohChannel", name: str | None, deadline: Deadline) -> Descriptor:
    """Describe the deployment of that name, or with no name the only one."""
    while not (found := _describe(channel, name, deadline)) and deadline.spent_s < ANNOUNCED_S:
        deadline.pause(RETRY_S)
    if len(found) == 1:
        if failure := found[0].failure:
            raise Fault("server", f"The server says: {failure[:2000]}")
        return found[0]
    names = sorted({each.deployment for each in found or _describe(channel, None, deadline)})
    if not found:
        wanted = f"deployment `{name}`" if name else "deployment"
        cause = f"There is no {wanted} at {deadline.address}. It has: {', '.join(names) or 'none'}."
        raise Fault("server", cause)
    if len(names) == 1:
        raise Fault("server", f"{len(found)} servers offer `{names[0]}`.", "Stop all but one.")
    raise Fault(
        "server",
        f"{deadline.address} has several deployments: {', '.join(names)}.",
        "Name one, as in tcp://HOST:PORT/DEPLOYMENT.",
    )


def _describe(channel: "ZenohChannel", name: str | None, deadline: Deadline) -> list[Descriptor]:
    request = msgspec.msgpack.encode(_request("describe", {}))
    replies = channel.query(f"{KEY_ROOT}/{name or '*'}/describe", request, deadline)
    return [read_body(read_envelope(reply), "descriptor", Descriptor) for reply in replies]


def _request(
    kind: str, body: dict[str, Any], instance: str = "", session: str = "", generation: int = 0
) -> Envelope:
    return Envelope(1, kind, instance, session, generation, secrets.token_hex(16), body)


def _ask(channel: "ZenohChannel", key: str, request: Envelope, deadline: Deadline) -> Envelope:
    replies = map(read_envelope, channel.query(key, msgspec.msgpack.encode(request), deadline))
    if reply := next((each for each in replies if each.request_id == request.request_id), None):
        return reply
    raise channel.lost()


class Session:
    """A session with one running server. Making one opens it, and `begin` readies it."""

    def __init__(
        self, channel: "ZenohChannel", descriptor: Descriptor, mode: str, deadline: Deadline
    ) -> None:
        self._channel, self._instance = channel, descriptor.instance_id
        self._generation = -1  # of the last reset
        prefix = f"{KEY_ROOT}/{descriptor.deployment}/instances/{self._instance}"
        while True:
            request = _request("open", descriptor.terms(mode), self._instance)
            reply = _ask(channel, f"{prefix}/open", request, deadline)
            if reply.message_type != "error" or reply.body.get("code") != "busy":
                break
            _wait_for_turn(read_body(reply, "error", Failure), deadline)
        read_body(reply, "accepted", dict)
        self._id, self._key = reply.session_id, f"{prefix}/sessions/{reply.session_id}"

    def begin(self, deadline: Deadline) -> None:
        """Start an episode: the server clears whatever its policy remembers."""
        if self._generation < 0:
            # The server admits nobody who has not also subscribed to its text.
            suffixes = ("obs", "act", "alive", "language/result")
            self._channel.join(*(f"{self._key}/{suffix}" for suffix in suffixes))
        self._generation += 1
        self._control(self._channel, "reset", deadline)
        while not self._channel.is_heard:
            deadline.pause()

    def predict(self, observation: dict[str, Any], deadline: Deadline) -> Actions:
        request = self._request("observation", observation)
        arriving = self._channel.exchange(msgspec.msgpack.encode(request), deadline)
        replies = map(read_envelope, arriving)
        reply = next(each for each in replies if each.request_id == request.request_id)
        return read_body(reply, "action", Actions)

    def end(self, channel: "ZenohChannel", deadline: Deadline) -> None:
        """Free the server for the next session, over this connection or a later one."""
        self._control(channel, "close", deadline)

    def _control(self, channel: "ZenohChannel", operation: str, deadline: Deadline) -> None:
        request = self._request("control", {"operation": operation})
        read_body(_ask(channel, f"{self._key}/control", request, deadline), "ack", dict)

    def _request(self, kind: str, body: dict[str, Any]) -> Envelope:
        return _request(kind, body, self._instance, self._id, max(0, self._generation))


def _wait_for_turn(busy: Failure, deadline: Deadline) -> None:
    """Wait a moment for a session that is ending. One that is in use is a Fault at once."""
    if (busy.details or {}).get("admission_blocker") == "active_session":
        raise Fault(
            "server",
            "The server takes one client at a time, and it has one.",
            "Stop that client. Two cards in one session need a server each.",
        )
    try:
        deadline.pause(RETRY_S)
    except Fault:
        cause = "The server is still busy with its last session."
        raise Fault("server", cause, "Try again, or restart it if its policy hangs.") from None
