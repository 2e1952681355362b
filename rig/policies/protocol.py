"""Messages to and from a policy process: one msgpack value per ZeroMQ frame, plain data only."""

import io
import math
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
import PIL.Image
from numpy.typing import NDArray

from rig.frames import Image, Observation
from rig.policies.card import Card, Count, Solver
from rig.policies.model import MAX_SIDE_PX, Description, NoiseKey, Query, Sampling

MAX_MESSAGE_BYTES = 128 << 20  # and as much again for the pictures in it, once decoded
JPEG_QUALITY = 95


class Array(msgspec.Struct, frozen=True, tag=True):
    dtype: Literal["|u1", "<f4"]
    shape: Annotated[
        tuple[Annotated[int, msgspec.Meta(ge=0, le=MAX_MESSAGE_BYTES)], ...],
        msgspec.Meta(max_length=8),
    ]
    data: memoryview

    def __post_init__(self) -> None:
        if self.data.nbytes != math.prod(self.shape) * np.dtype(self.dtype).itemsize:
            raise ValueError(f"{self.data.nbytes} bytes are no array of shape {self.shape}")
        if not self.data.nbytes and math.prod(filter(None, self.shape)) > MAX_MESSAGE_BYTES:
            raise ValueError(f"the shape {self.shape} is too large")

    def unpack(self) -> NDArray[Any]:
        return np.frombuffer(self.data, self.dtype).reshape(self.shape).copy()


def pack(values: NDArray[Any], dtype: Literal["|u1", "<f4"] = "<f4") -> Array:
    with np.errstate(over="ignore"):  # what overflows is not finite, and is refused as such
        return Array(dtype, values.shape, np.asarray(values, dtype).ravel().view(np.uint8).data)


class Jpeg(msgspec.Struct, frozen=True, tag=True):
    shape: tuple[
        Annotated[int, msgspec.Meta(ge=1, le=MAX_SIDE_PX)],
        Annotated[int, msgspec.Meta(ge=1, le=MAX_SIDE_PX)],
        Literal[3],
    ]
    data: bytes

    def unpack(self) -> Image:
        with PIL.Image.open(io.BytesIO(self.data), formats=["JPEG"]) as picture:
            if (picture.height, picture.width, picture.mode) != (*self.shape[:2], "RGB"):
                raise ValueError(f"a picture is not the RGB {self.shape} that it claims to be")
            return np.array(picture)


def compress(pixels: Image) -> Jpeg:
    PIL.Image.fromarray(pixels).save(file := io.BytesIO(), "JPEG", quality=JPEG_QUALITY)
    return Jpeg((pixels.shape[0], pixels.shape[1], 3), file.getvalue())


class Seen(msgspec.Struct, frozen=True):
    state: Array
    images: Annotated[dict[str, Array | Jpeg], msgspec.Meta(max_length=64)]


class Message(msgspec.Struct, frozen=True, tag=True):
    id: int  # a reply repeats its request's, so that a late one is known and dropped


class _FromBench(Message, frozen=True):
    bench: Annotated[str, msgspec.Meta(max_length=64)]  # a random name, under which state is kept


class Begin(_FromBench, frozen=True):
    """The handshake, and the start of every episode."""

    policy: Annotated[str, msgspec.Meta(max_length=255)] | None = None  # of a server's several
    patient: bool = False  # the bench understands `Waiting`, which an older one does not


class Leave(_FromBench, frozen=True):
    pass


class Predict(_FromBench, frozen=True):
    task: str
    history: Annotated[tuple[Seen, ...], msgspec.Meta(min_length=1, max_length=64)]
    solver: Solver = "euler"
    steps: Count | None = None
    draws: Count = 1
    tickets: Array | None = None
    noise_key: Annotated[NoiseKey, msgspec.Meta(max_length=16)] = ()
    leftover: Array | None = None
    delay_steps: Annotated[int, msgspec.Meta(ge=0, le=100_000)] = 0

    def __post_init__(self) -> None:
        images = [image for seen in self.history for image in seen.images.values()]
        if sum(math.prod(image.shape) for image in images) > MAX_MESSAGE_BYTES:
            raise ValueError("its pictures take over 128 MiB")

    @classmethod
    def of(cls, request_id: int, bench: str, query: Query, jpeg: bool) -> "Predict":
        history = tuple(
            Seen(
                pack(seen.state),
                {k: compress(v) if jpeg else pack(v, "|u1") for k, v in seen.images.items()},
            )
            for seen in query.observations
        )
        sampling = query.sampling
        return cls(
            request_id,
            bench,
            query.observations[-1].task,
            history,
            sampling.solver,
            sampling.steps,
            sampling.draws,
            None if sampling.tickets is None else pack(sampling.tickets),
            query.noise_key,
            None if query.leftover is None else pack(query.leftover),
            query.delay_steps,
        )

    def query(self) -> Query:
        observations = tuple(
            Observation(
                seen.state.unpack(), {k: v.unpack() for k, v in seen.images.items()}, self.task
            )
            for seen in self.history
        )
        tickets = self.tickets.unpack() if self.tickets else None
        return Query(
            observations,
            Sampling(self.solver, self.steps, self.draws, tickets),
            self.noise_key,
            self.leftover.unpack() if self.leftover else None,
            self.delay_steps,
        )


class Served(msgspec.Struct, frozen=True):
    """A server's card, with what its files hold in place of their names."""

    card: Card = Card()
    spans_deg: dict[str, Annotated[float, msgspec.Meta(gt=0, le=1000)]] | None = None
    tickets: Array | None = None
    name: str | None = None  # under which it is served; an older server does not tell


class Ready(Message, frozen=True):
    description: Description
    served: Served


class Actions(Message, frozen=True):
    actions: Array
    evaluations: int | None = None
    noise_shape: tuple[Count, ...] | None = None
    files_hash: str | None = None


class Failed(Message, frozen=True):
    error: str
    forgotten: bool = False  # the server does not know this bench
    remedy: str = ""


class Waiting(Message, frozen=True):
    """The request has not had its turn: the policy is loading, or is busy for another bench."""


type Request = Begin | Predict | Leave
type Reply = Ready | Actions | Failed | Waiting

encode = msgspec.msgpack.encode
requests: msgspec.msgpack.Decoder[Request] = msgspec.msgpack.Decoder(Request)
replies: msgspec.msgpack.Decoder[Reply] = msgspec.msgpack.Decoder(Reply)
