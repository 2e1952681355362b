"""The policy process: it loads one policy and answers its parent, a bench or `rig serve`."""

import os
import sys
import threading
from base64 import b64decode
from functools import partial
from typing import NoReturn

import msgspec
import zmq

from rig.errors import Refused, explain
from rig.inference.engines import load_model
from rig.inference.router import WAKE_MS, make_router, read_request, receive
from rig.policies import protocol
from rig.policies.card import NamedCard
from rig.policies.model import Description, Model, Query
from rig.policies.protocol import Actions, Begin, Failed, Leave, Predict, Ready, Reply, Served

MAX_ACTION_VALUES = protocol.MAX_MESSAGE_BYTES // 4  # as float32


def _failed(request_id: int, error: Refused) -> Failed:
    return Failed(request_id, error.finding, remedy=error.remedy)


class Service:
    """Answers requests with one model. `model` is the error, if it could not be loaded."""

    def __init__(self, model: Model | Refused, served: Served, only: str | None = None) -> None:
        self._model, self._served, self._only = model, served, only

    def answer(self, message: bytes | memoryview) -> Reply | None:
        """Reply to a message, however malformed. A farewell gets no reply."""
        if isinstance(request := read_request(message), Failed):
            return request
        if self._only not in (None, request.bench):
            return Failed(request.id, "This policy serves only the rig that started it.")
        if isinstance(model := self._model, Refused):
            return _failed(request.id, model)
        try:
            match request:
                case Leave():
                    return None
                case Begin():
                    model.reset()
                    return Ready(request.id, model.description, self._served)
                case Predict():
                    return _predict(model, request)
        except (Exception, SystemExit) as error:
            return _failed(request.id, explain(error))

    def run(self, socket: "zmq.Socket[bytes]") -> NoReturn:
        while True:
            if socket.poll(WAKE_MS):
                envelope, message = receive(socket)
                if reply := self.answer(message):
                    socket.send_multipart([*envelope, protocol.encode(reply)])


def _predict(model: Model, request: Predict) -> Actions:
    _refuse_misfit(query := request.query(), model.description)
    answer = model.predict(query)
    if answer.actions.size > MAX_ACTION_VALUES:
        raise Refused(f"Its actions, of shape {answer.actions.shape}, are over 128 MiB, the limit.")
    actions = protocol.pack(answer.actions)
    return Actions(request.id, actions, answer.evaluations, answer.noise_shape, answer.files_hash)


def _refuse_misfit(query: Query, description: Description) -> None:
    if len(query.observations) != description.history:
        raise Refused(f"A request must hold {description.history} observations.")
    for seen in query.observations:
        if description.state_size and seen.state.shape != (description.state_size,):
            raise Refused(f"The state must hold {description.state_size} values.")
        for name, image_input in (description.cameras or {}).items():
            image = seen.images.get(name)
            if (
                image_input.size
                and image is not None
                and image.shape != (*image_input.size[::-1], 3)
            ):
                raise Refused("The picture for {} must be {}x{}.".format(name, *image_input.size))


def _child() -> NoReturn:
    """Serve the card on standard input to the parent, and end when the parent does."""
    order = b64decode(sys.stdin.buffer.readline())
    named, bench, served = msgspec.msgpack.decode(order, type=tuple[NamedCard, str, Served])
    # Off descriptor 0, where the wait would block Windows' loading of libraries.
    parent = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def follow_parent() -> None:
        os.read(parent, 1)  # returns at end of file, however the parent ends
        os._exit(0)

    threading.Thread(target=follow_parent, daemon=True).start()
    socket = make_router(zmq.Context())
    print(f"tcp://127.0.0.1:{socket.bind_to_random_port('tcp://127.0.0.1')}", flush=True)
    with open(os.dup(1), "w", buffering=1, encoding="utf-8") as progress:
        os.dup2(2, 1)  # what the libraries print is not for the user
        try:
            service = Service(load_model(named, partial(print, file=progress)), served, bench)
        except Exception as error:
            service = Service(explain(error), served, bench)
    service.run(socket)


if __name__ == "__main__":
    _child()
