"""Messages to and from a policy process: one msgpack value per ZeroMQ frame, plain data only."""

import math
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from numpy.typing import NDArray

from rig.frames import Observation
from rig.policies.model import Description, Query

MAX_MESSAGE_BYTES = 128 << 20


class Array(msgspec.Struct, frozen=True):
    dtype: Literal["|u1", "<f4"]
    shape: Annotated[tuple[Annotated[int, msgspec.Meta(ge=0)], ...], msgspec.Meta(max_length=8)]
    data: memoryview

    def __post_init__(self) -> None:
        if self.data.nbytes != math.prod(self.shape) * np.dtype(self.dtype).itemsize:
            raise ValueError(f"{self.data.nbytes} bytes are no array of shape {self.shape}")

    def unpack(self) -> NDArray[Any]:
        return np.frombuffer(self.data, self.dtype).reshape(self.shape).copy()


def pack(values: NDArray[Any], dtype: Literal["|u1", "<f4"] = "<f4") -> Array:
    with np.errstate(over="ignore"):  # what overflows is not finite, and is refused as such
        return Array(dtype, values.shape, np.asarray(values, dtype).ravel().view(np.uint8).data)


class Seen(msgspec.Struct, frozen=True):
    state: Array
    images: dict[str, Array]


class Message(msgspec.Struct, frozen=True, tag=True):
    id: int  # a reply repeats its request's, so that a late one is known and dropped


class Hello(Message, frozen=True):
    pass


class Reset(Message, frozen=True):
    pass


class Predict(Message, frozen=True):
    task: str
    history: tuple[Seen, ...]

    @classmethod
    def of(cls, request_id: int, query: Query) -> "Predict":
        history = tuple(
            Seen(
                pack(seen.state), {name: pack(image, "|u1") for name, image in seen.images.items()}
            )
            for seen in query.observations
        )
        return cls(request_id, query.observations[-1].task, history)

    def query(self) -> Query:
        return Query(
            tuple(
                Observation(
                    seen.state.unpack(),
                    {name: image.unpack() for name, image in seen.images.items()},
                    self.task,
                )
                for seen in self.history
            )
        )


class Ready(Message, frozen=True):
    description: Description


class Actions(Message, frozen=True):
    actions: Array


class Failed(Message, frozen=True):
    error: str


type Request = Hello | Reset | Predict
type Reply = Ready | Actions | Failed

encode = msgspec.msgpack.encode
requests: msgspec.msgpack.Decoder[Request] = msgspec.msgpack.Decoder(Request)
replies: msgspec.msgpack.Decoder[Reply] = msgspec.msgpack.Decoder(Reply)
