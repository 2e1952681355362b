"""A client for openpi's websocket server. Nothing is ever unpickled."""

import os
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

import msgspec
import numpy as np
import PIL.Image
from numpy.typing import NDArray

from rig.errors import Fault, Refused
from rig.feature_names import camera_name
from rig.files import Config, parse
from rig.frames import Image, Observation
from rig.policies.camera_map import picture_or_black
from rig.policies.card import NamedCard
from rig.policies.clients.base import Handshake, PolicyClient
from rig.policies.clients.deadline import Deadline
from rig.policies.clients.websocket_channel import WebsocketChannel, check_address
from rig.policies.model import MAX_SIDE_PX, Answer, Description, ImageInput, Query

GREETING_TIMEOUT_S = 10.0
KEY_VARIABLE = "OPENPI_API_KEY"
NUMBERS = re.compile(r"[<>|=][fiu][1248]")  # of NumPy's type strings

type _Key = Annotated[str, msgspec.Meta(min_length=1)]
type _Side = Annotated[int, msgspec.Meta(ge=1, le=MAX_SIDE_PX)]


class _Options(Config, frozen=True):
    """The layout of an observation, which the server's training config sets and does not tell."""

    state_key: _Key = "observation/state"
    prompt_key: _Key = "prompt"
    action_key: _Key = "actions"
    images_key: _Key | None = None  # of a map that holds the pictures, if they are not at the top
    resize: bool = True
    image_size: tuple[_Side, _Side] = (224, 224)  # width and height
    channels_first: bool = False


class OpenpiClient(PolicyClient):
    """Connects anew for each episode and after each fault, since replies carry no request id."""

    def __init__(self, named: NamedCard) -> None:
        self._address = named.card.server or ""
        self._options = parse(named.card.options, _Options, f"{named.name}, [options]")
        self._camera_keys = tuple(named.card.cameras)
        self._cancelled = threading.Event()
        self._channel: WebsocketChannel | None = None
        self._metadata: bytes | None = None

    def connect(self) -> Handshake:
        check_address(self._address)
        cameras = {camera_name(key): ImageInput() for key in self._camera_keys}
        if len(cameras) != len(self._camera_keys):
            raise Refused("[cameras] names one input twice, with and without `observation.`.")
        self.reset(GREETING_TIMEOUT_S)
        return Handshake(Description("openpi", None, cameras=cameras or None))

    def reset(self, timeout_s: float) -> None:
        self.close()
        with self._connected(Deadline(self._address, timeout_s, self._cancelled)):
            pass

    def predict(self, query: Query, timeout_s: float) -> Answer:
        deadline = Deadline(self._address, timeout_s, self._cancelled)
        request = msgspec.msgpack.encode(self._observation(query.observations[-1]))
        with self._connected(deadline) as channel:
            channel.send(request, deadline)
            reply, key = _read_map(channel.receive(deadline)), self._options.action_key
            if key not in reply:
                raise Fault(
                    "policy",
                    f"Its reply has no `{key}`, but: {', '.join(reply)[:200] or 'nothing'}.",
                    "Name the right one as `action_key` under [options].",
                )
            return Answer(_read_array(reply[key]))

    def cancel(self) -> None:
        self._cancelled.set()

    def close(self) -> None:
        channel, self._channel = self._channel, None
        if channel:
            channel.close()

    @contextmanager
    def _connected(self, deadline: Deadline) -> Iterator[WebsocketChannel]:
        """Yield the connection, and drop it on any failure so that no late reply is ever read."""
        try:
            if not self._channel:
                self._channel = WebsocketChannel.open(_headers(), deadline)
                metadata = msgspec.msgpack.encode(_read_map(self._channel.receive(deadline)))
                if self._metadata not in (None, metadata):
                    raise Fault("server", "The server now serves a policy with other metadata.")
                self._metadata = metadata
            yield self._channel
        except BaseException:
            self.close()
            raise

    def _observation(self, seen: Observation) -> dict[str, Any]:
        options = self._options
        keys = {camera_name(key): key for key in self._camera_keys} or {
            name: name if options.images_key else f"observation/{name}" for name in seen.images
        }
        pictures = {
            key: self._picture(picture_or_black(seen.images, name)) for name, key in keys.items()
        }
        observation: dict[str, Any] = {options.state_key: _array(seen.state.astype(np.float32))}
        if seen.task:  # without one, the server uses its default prompt
            observation[options.prompt_key] = seen.task
        return observation | ({options.images_key: pictures} if options.images_key else pictures)

    def _picture(self, pixels: Image) -> dict[bytes, Any]:
        if self._options.resize:
            pixels = _letterboxed(pixels, self._options.image_size)
        return _array(pixels.transpose(2, 0, 1) if self._options.channels_first else pixels)


def _headers() -> dict[str, str]:
    if not (key := os.environ.get(KEY_VARIABLE, "").strip()):
        return {}
    if not (key.isascii() and key.isprintable()):
        raise Fault("server", f"{KEY_VARIABLE} holds characters that no API key has.")
    return {"Authorization": f"Api-Key {key}"}


def _letterboxed(pixels: Image, size: tuple[int, int]) -> Image:
    """Scale a picture to fit `size` and centre it on black, to the same bytes as openpi does."""
    shrink = max(pixels.shape[1] / size[0], pixels.shape[0] / size[1])
    height, width = (max(1, int(side / shrink)) for side in pixels.shape[:2])
    scaled = PIL.Image.fromarray(pixels).resize((width, height), PIL.Image.Resampling.BILINEAR)
    margins = [(spare // 2, spare - spare // 2) for spare in (size[1] - height, size[0] - width)]
    return np.pad(np.asarray(scaled), (*margins, (0, 0)))


def _array(values: NDArray[Any]) -> dict[bytes, Any]:
    return {
        b"__ndarray__": True,
        b"data": values.tobytes(),
        b"dtype": values.dtype.str,
        b"shape": values.shape,
    }


def _read_map(message: bytes | str) -> dict[str, msgspec.Raw]:
    """Split a message into its fields. One of text is the traceback of the server's failure."""
    if isinstance(message, str):
        last = message.strip().rpartition("\n")[2]
        if key := os.environ.get(KEY_VARIABLE, "").strip():
            last = last.replace(key, KEY_VARIABLE)
        remedy = "Check that the card has a task, and the server's keys in [cameras] and [options]."
        wants_key = last.startswith("KeyError") or "prompt" in last.lower()
        raise Fault("policy", f"The server says: {last[:2000]}", remedy if wants_key else "")
    try:
        return msgspec.msgpack.decode(message, type=dict[str, msgspec.Raw])
    except (ValueError, RecursionError) as error:
        raise Fault("policy", f"Its reply is malformed: {error}.") from None


def _read_array(field: msgspec.Raw) -> NDArray[Any]:
    try:
        record = msgspec.msgpack.decode(field, type=dict[bytes, Any])
        if not NUMBERS.fullmatch(record[b"dtype"]):
            raise ValueError("they are not plain numbers")
        return np.frombuffer(record[b"data"], record[b"dtype"]).reshape(tuple(record[b"shape"]))
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError) as error:
        raise Fault("policy", f"Its actions cannot be read: {str(error)[:200]}.") from None
