"""A client for NVIDIA's stock GR00T server, N1.5 to N1.7. Nothing is ever unpickled."""

import io
import itertools
import math
import os
import socket
import threading
from tokenize import TokenError
from typing import Any, Literal
from urllib.parse import urlsplit

import msgspec
import numpy as np
from numpy.typing import NDArray

from rig.errors import Fault, Refused
from rig.files import Config, parse, refuse_unknown
from rig.policies import keys
from rig.policies.camera_map import picture_or_black
from rig.policies.card import Count, NamedCard
from rig.policies.clients import gr00t_modalities
from rig.policies.clients.base import Handshake, PolicyClient
from rig.policies.clients.deadline import REACH_IT, Deadline
from rig.policies.clients.gr00t_modalities import Modality
from rig.policies.clients.zmq_channel import ZmqChannel
from rig.policies.layout import Layout
from rig.policies.model import Answer, Description, ImageInput, Query

GREETING_TIMEOUT_S = 15.0
TOKEN_VARIABLE = "GR00T_API_TOKEN"
MALFORMED = (
    ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError,
    SyntaxError, TokenError,  # from a .npy header
)  # fmt: skip

type Dialect = Literal["n1.5", "n1.6", "n1.7"]


class _Options(Config, frozen=True):
    dialect: Dialect | None = None
    widths: dict[str, Count] = {}  # of the state's keys


class Gr00tClient(PolicyClient):
    """Asks the server for its modalities, and tells its dialect from the answer."""

    def __init__(self, named: NamedCard) -> None:
        self._address = named.card.server or ""
        options = parse(named.card.options, _Options, f"{named.name}, [options]")
        self._dialect, self._widths = options.dialect, options.widths
        self._layout = named.card.layout or Layout()
        self._ids = itertools.count(1)
        self._channel = ZmqChannel("server")
        self._cancelled = threading.Event()

    def connect(self) -> Handshake:
        keys.host_of(self._address)  # refuses any other kind of address
        _knock(Deadline(self._address, GREETING_TIMEOUT_S, self._cancelled))
        self._channel.connect(self._address)
        self._call("ping")
        reply = self._call("get_modality_config")
        try:
            self._video, self._state, self._action, self._language = modalities = [
                Modality.of(reply[name]) for name in ("video", "state", "action", "language")
            ]
            flat = self._action.modality_keys[0].startswith("action.")
            newest = "__ModalityConfig__" in reply["action"]
            history = 1 - min(index for each in modalities[:2] for index in each.delta_indices)
            if not 1 <= history <= 64 or max(self._video.delta_indices + self._state.delta_indices):
                raise ValueError("it asks for observations from the future or the far past")
        except MALFORMED as error:
            raise Refused(f"Its modality configuration cannot be read: {error!r}.") from None
        self._names = [key.removeprefix("state.") for key in self._state.modality_keys]
        refuse_unknown(self._widths, self._names, "`widths` under [options]", "key of its state")
        self._told, action = gr00t_modalities.describe(self._state, self._action)
        self._dialect = self._dialect or ("n1.5" if flat else "n1.7" if newest else "n1.6")
        description = Description(
            f"gr00t {self._dialect}",
            None,
            cameras={key.removeprefix("video."): ImageInput() for key in self._video.modality_keys},
            steps=len(self._action.delta_indices),
            history=history,
            reads_language=True,
            state=self._told,
            action=action,
            decodes_relative=self._action.has_rep("relative"),
        )
        return Handshake(description)

    def reset(self, timeout_s: float) -> None:
        if self._dialect == "n1.7":
            self._call("reset", {"options": None}, timeout_s)

    def predict(self, query: Query, timeout_s: float) -> Answer:
        reply = self._call("get_action", self._observation(query), timeout_s)
        try:
            actions = reply if self._dialect == "n1.5" else reply[0]
            parts = [decode_array(actions[key]) for key in self._action.modality_keys]
            parts = [part[0] if part.ndim == 3 else part for part in parts]
            answer = Answer(np.column_stack(parts))
        except MALFORMED as error:
            raise Fault("policy", f"Its actions cannot be read: {error!r}.") from None
        widths = [part.shape[1] if part.ndim > 1 else 1 for part in parts]
        stated = [part.width for part in self._layout.action_parts(())]
        if len(stated) == len(widths) and stated != widths:
            raise Fault(
                "chunk",
                f"Its action keys {', '.join(self._action.modality_keys)} have the widths "
                f"{widths}, and the parts of its [layout] have {stated}.",
            )
        return answer

    def cancel(self) -> None:
        self._cancelled.set()
        self._channel.cancel()

    def close(self) -> None:
        self._channel.close()

    def _observation(self, query: Query) -> dict[str, Any]:
        seen = query.observations
        states = np.stack([seen[at - 1].state for at in self._state.delta_indices])
        ends = np.cumsum(self._state_widths(states.shape[1]))
        state = dict(zip(self._state.modality_keys, np.split(states, ends[:-1], 1), strict=True))
        video = {
            key: np.stack(
                [
                    picture_or_black(seen[at - 1].images, key.removeprefix("video."))
                    for at in self._video.delta_indices
                ]
            )
            for key in self._video.modality_keys
        }
        task = seen[-1].task
        if self._dialect == "n1.5":
            arrays = video | {key: part.astype(np.float64) for key, part in state.items()}
            return {key: _npy(array) for key, array in arrays.items()} | {
                key: [task] for key in self._language.modality_keys
            }
        encode = _npy if self._dialect == "n1.6" else _msgpack_numpy
        observation = {
            "video": {key: encode(array[None]) for key, array in video.items()},
            "state": {key: encode(part[None].astype(np.float32)) for key, part in state.items()},
            "language": {key: [[task]] for key in self._language.modality_keys},
        }
        return {"observation": observation} | ({"options": None} if self._dialect == "n1.7" else {})

    def _state_widths(self, values: int) -> list[int]:
        """How many of a state's values each key takes. The server does not tell."""
        names = self._names
        if self._widths:
            choices = [[self._widths.get(name, 0) for name in names]]
        else:
            layouts = (self._layout, Layout(self._told.parts))
            choices = [[part.width for part in each.state_parts(())] for each in layouts]
        for widths in (*choices, [values]):
            if len(widths) == len(names) and sum(widths) == values and all(widths):
                return widths
        if self._widths or self._told.poses:
            raise gr00t_modalities.undivided(names, values)
        return gr00t_modalities.even_widths(names, values)

    def _call(
        self, endpoint: str, data: object = None, timeout_s: float = GREETING_TIMEOUT_S
    ) -> Any:
        request = {"endpoint": endpoint, "data": data, "api_token": os.environ.get(TOKEN_VARIABLE)}
        body = msgspec.msgpack.encode({key: value for key, value in request.items() if value})
        # The protocol has no request id, but a REP socket returns whatever precedes an empty frame.
        envelope = [b"%d" % next(self._ids), b""]
        arriving = self._channel.ask(*envelope, body, timeout_s=timeout_s)
        message = next(frames[-1] for frames in arriving if frames[:-1] == envelope)
        if message.startswith((b"PK\x03\x04", b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05")):
            raise Fault(
                "policy",
                "The server speaks an early GR00T dialect made of pickles, which can run code on "
                "whoever reads them.",
                "Upgrade Isaac-GR00T there.",
            )
        try:
            reply = {"error": "ERROR"} if message == b"ERROR" else msgspec.msgpack.decode(message)
        except MALFORMED as error:
            raise Fault("policy", f"Its reply is malformed: {error}.") from None
        if isinstance(reply, dict) and "error" in reply:
            raise Fault("policy", f"The server says: {str(reply['error'])[:2000]}")
        return reply


def decode_array(value: dict[Any, Any]) -> NDArray[Any]:
    """Read an array in either of its two forms. Only numbers pass, and only real bytes of them."""
    order: Literal["C", "F"] = "C"
    if "as_npy" in value:
        file = io.BytesIO(value["as_npy"])
        np.lib.format.read_magic(file)
        shape, fortran, dtype = np.lib.format.read_array_header_1_0(file)
        data, order = file.read(), "F" if fortran else "C"
    else:
        if value.get(b"kind") or not isinstance(value[b"type"], str):
            raise ValueError("an array holds objects or records")
        shape, dtype, data = value[b"shape"], np.dtype(value[b"type"]), value[b"data"]
    if dtype.kind not in "biuf" or len(data) != math.prod(map(int, shape)) * dtype.itemsize:
        raise ValueError(f"{len(data)} bytes of {dtype} are no array of numbers of shape {shape}")
    return np.frombuffer(data, dtype).reshape(shape, order=order)


def _knock(deadline: Deadline) -> None:
    """Fault at once where nothing listens. ZeroMQ would keep trying until the time is up."""
    try:
        address = urlsplit(deadline.address)
        where = (address.hostname, address.port or 0)
        deadline.run(lambda: socket.create_connection(where, deadline.timeout_s).close())
    except (OSError, ValueError) as error:
        cause = f"The server at {deadline.address} cannot be reached: {error}."
        raise Fault("server", cause, REACH_IT) from None


def _npy(array: NDArray[Any]) -> dict[Any, Any]:
    np.save(file := io.BytesIO(), array, allow_pickle=False)
    return {"__ndarray_class__": True, "as_npy": file.getvalue()}


def _msgpack_numpy(array: NDArray[Any]) -> dict[Any, Any]:
    return {
        b"nd": True,
        b"type": array.dtype.str,
        b"kind": b"",
        b"shape": array.shape,
        b"data": array.tobytes(),
    }
