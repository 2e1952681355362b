"""Messages to and from the encoder's process, which turns pictures into a policy's features.

They travel over that process's standard input and output, each after its length.
"""

from typing import IO

import msgspec

from rig.policies.card import NamedCard
from rig.policies.protocol import Array

_LENGTH_BYTES = 4


class Load(msgspec.Struct, frozen=True, tag=True):
    named: NamedCard


class Progress(msgspec.Struct, frozen=True, tag=True):
    text: str


class Loaded(msgspec.Struct, frozen=True, tag=True):
    stamp: str  # equal for encoders that give the same features


class Arrays(msgspec.Struct, frozen=True, tag=True):
    """Pictures on the way there, and their features on the way back."""

    by_input: dict[str, Array]


class Failure(msgspec.Struct, frozen=True, tag=True):
    finding: str
    remedy: str


type Message = Load | Progress | Loaded | Arrays | Failure

_messages: msgspec.msgpack.Decoder[Message] = msgspec.msgpack.Decoder(Message)


def send(pipe: IO[bytes], message: Message) -> None:
    data = msgspec.msgpack.encode(message)
    pipe.write(len(data).to_bytes(_LENGTH_BYTES) + data)
    pipe.flush()


def receive(pipe: IO[bytes]) -> Message | None:
    """The next message, or None once the other process has ended."""
    length = int.from_bytes(pipe.read(_LENGTH_BYTES))
    data = pipe.read(length)
    return _messages.decode(data) if length and len(data) == length else None
