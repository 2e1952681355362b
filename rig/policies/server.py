"""The policy process: answers requests from one model."""

import os
import shutil
import sys
import threading
import traceback
from pathlib import Path
from typing import NoReturn

import msgspec
import zmq

from rig.errors import Refused
from rig.policies import protocol
from rig.policies.card import NamedCard
from rig.policies.loading import load_model
from rig.policies.model import Model
from rig.policies.protocol import Actions, Failed, Predict, Ready, Reply, Reset


def explain(error: BaseException) -> str:
    """One paragraph for the bench's screen, with the place that raised."""
    if isinstance(error, Refused):
        return str(error)
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {error} (at {Path(place.filename).name}:{place.lineno})"[:2000]


def answer(model: Model | str, message: bytes) -> Reply:
    """The reply to any bytes at all. `model` is the error, if it could not be loaded."""
    try:
        request = protocol.requests.decode(message)
    except (ValueError, RecursionError) as error:
        return Failed(0, f"The request is malformed: {error}.")
    if isinstance(model, str):
        return Failed(request.id, model)
    try:
        if isinstance(request, Predict):
            return Actions(request.id, protocol.pack(model.predict(request.query()).actions))
        if isinstance(request, Reset):
            model.reset()
        return Ready(request.id, model.description)
    except Exception as error:
        return Failed(request.id, explain(error))


def serve(model: Model | str, socket: "zmq.Socket[bytes]") -> NoReturn:
    while True:
        client, *frames = socket.recv_multipart()
        socket.send_multipart([client, protocol.encode(answer(model, frames[-1]))])


def _child(folder: Path) -> NoReturn:
    """Serve the card on standard input to the parent, and end when the parent does."""
    named = msgspec.json.decode(sys.stdin.buffer.readline(), type=NamedCard)

    def follow_parent() -> None:
        os.read(0, 1)  # returns at end of file, however the parent ends
        shutil.rmtree(folder, ignore_errors=True)
        os._exit(0)

    threading.Thread(target=follow_parent, daemon=True).start()
    socket = zmq.Context().socket(zmq.ROUTER)
    socket.bind(f"ipc://{folder}/socket")
    model: Model | str
    try:
        model = load_model(named)
    except Exception as error:
        model = explain(error)
    serve(model, socket)


if __name__ == "__main__":
    _child(Path(sys.argv[1]))
