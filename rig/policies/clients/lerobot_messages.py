"""The messages of LeRobot's remote inference, version 1: plain msgpack data only."""

from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from numpy.typing import NDArray

from rig.errors import Fault
from rig.frames import Image
from rig.policies.protocol import compress

KEY_ROOT = "lerobot/inference/v1/deployments"
SEGMENT = r"[A-Za-z0-9][A-Za-z0-9_.-]{0,127}"  # of a key, which leaves no room for a wildcard
SERVER_TROUBLES = ("busy", "stale", "timeout")  # the codes of errors that are not the policy's

type Segment = Annotated[str, msgspec.Meta(pattern=rf"\A{SEGMENT}\Z")]
type Size = Annotated[int, msgspec.Meta(ge=1, le=16384)]


class Envelope(msgspec.Struct, frozen=True):
    """A request or a reply. A reply repeats its request's ids."""

    version: Literal[1]
    message_type: str
    instance_id: str
    session_id: Annotated[str, msgspec.Meta(pattern=rf"\A({SEGMENT})?\Z")]
    generation: int
    request_id: str
    body: dict[str, Any]


class Tensor(msgspec.Struct, frozen=True, tag_field="__lerobot_type__", tag="tensor"):
    dtype: Literal["float16", "float32", "float64"]
    shape: Annotated[tuple[Size, ...], msgspec.Meta(max_length=8)]
    endianness: Literal["little", "big"]
    data: bytes

    def __post_init__(self) -> None:
        self.unpack()  # raises if the bytes do not fill the shape

    @classmethod
    def of(cls, values: NDArray[Any], dtype: Literal["float32", "float64"] = "float32") -> "Tensor":
        data = values.astype(np.dtype(dtype).newbyteorder("<")).tobytes()
        return cls(dtype, values.shape, "little", data)

    def unpack(self) -> NDArray[Any]:
        dtype = np.dtype(self.dtype).newbyteorder("<" if self.endianness == "little" else ">")
        return np.frombuffer(self.data, dtype).reshape(self.shape)


class Actions(msgspec.Struct, frozen=True):
    canonical_actions: Tensor  # in the policy's units
    model_actions: Tensor | None = None  # as the network gave them, for real-time chunking


class Failure(msgspec.Struct, frozen=True):
    code: str
    message: str = ""
    details: dict[str, Any] | None = None


def jpeg(pixels: Image) -> dict[str, Any]:
    return {
        "__lerobot_type__": "rgb",
        "encoding": "jpeg",
        "shape": pixels.shape,
        "dtype": "uint8",
        "channel_order": "RGB",
        "data": compress(pixels).data,
    }


def read_envelope(message: bytes) -> Envelope:
    try:
        return msgspec.msgpack.decode(message, type=Envelope)
    except (ValueError, TypeError, RecursionError) as error:
        raise _malformed(error) from None


def read_body[T](reply: Envelope, message_type: str, kind: type[T]) -> T:
    """The body of a reply that must be of `message_type`. The server's error becomes a Fault."""
    try:
        if reply.message_type == message_type:
            return msgspec.convert(reply.body, kind)
        if reply.message_type != "error":
            raise ValueError(f"`{message_type}` was due, and it is `{reply.message_type}`")
        failure = msgspec.convert(reply.body, Failure)
    except ValueError as error:
        raise _malformed(error) from None
    raise Fault(
        "server" if failure.code in SERVER_TROUBLES else "policy",
        f"The server says: {failure.message[:2000]}",
        "Raise its `execution.action_deadline_s`." if failure.code == "timeout" else "",
    )


def _malformed(error: Exception) -> Fault:
    return Fault("policy", f"Its reply is malformed: {str(error)[:200]}.")
