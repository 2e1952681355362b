"""The policy process: `rig serve`, and the child that a local policy runs in."""

import os
import sys
import threading
import traceback
from base64 import b64decode
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

import msgspec
import zmq

from rig.errors import Refused
from rig.inference.engines import load_model
from rig.options import check_choice
from rig.policies import keys, protocol
from rig.policies.card import NamedCard, load_cards
from rig.policies.model import Description, Model, Query
from rig.policies.protocol import Actions, Begin, Failed, Leave, Predict, Ready, Reply, Served
from rig.policies.served import read_served
from rig.prompts import tell
from rig.unit_names import UNIT_NAMES, UnitName

MAX_BENCHES = 32
MAX_ERROR_CHARS = 2000
QUEUED_REQUESTS = 4  # from one peer
WAKE_MS = 200  # Windows delivers Ctrl-C only between waits


def explain(error: BaseException) -> Refused:
    """Any error as one paragraph for the bench's screen, with the place that raised it."""
    if isinstance(error, Refused):
        return error
    place = traceback.extract_tb(error.__traceback__)[-1]
    text = f"{type(error).__name__}: {error} (at {Path(place.filename).name}:{place.lineno})"
    return Refused(text[:MAX_ERROR_CHARS])


def _failed(request_id: int, error: Refused) -> Failed:
    return Failed(request_id, error.finding, remedy=error.remedy)


class Service:
    """Keeps a model for each bench. `model` is the error, if it could not be loaded."""

    def __init__(self, model: Model | Refused, served: Served, only: str | None = None) -> None:
        self._model, self._served, self._only = model, served, only
        self._unused = True
        self._benches: dict[str, Model] = {}  # the one heard from last comes last

    def answer(self, message: bytes) -> Reply | None:
        """Reply to a message, however malformed. A farewell gets no reply."""
        try:
            request = protocol.requests.decode(message)
        except (ValueError, RecursionError) as error:
            return Failed(0, f"The request is malformed: {error}.")
        if self._only not in (None, request.bench):
            return Failed(request.id, "This policy serves only the rig that started it.")
        if isinstance(self._model, Refused):
            return _failed(request.id, self._model)
        model = self._benches.pop(request.bench, None)
        try:
            match request:
                case Leave():
                    return None
                case Begin():
                    model = self._benches[request.bench] = model or self._admit(self._model)
                    model.reset()
                    return Ready(request.id, model.description, self._served)
                case Predict() if model:
                    self._benches[request.bench] = model
                    _refuse_misfit(query := request.query(), model.description)
                    answer = model.predict(query)
                    actions = protocol.pack(answer.actions)
                    return Actions(
                        request.id,
                        actions,
                        answer.evaluations,
                        answer.noise_shape,
                        answer.files_hash,
                    )
        except (Exception, SystemExit) as error:
            return _failed(request.id, explain(error))
        return Failed(request.id, "The server was restarted during the episode.", forgotten=True)

    def run(self, socket: "zmq.Socket[bytes]") -> NoReturn:
        while True:
            if socket.poll(WAKE_MS):
                *envelope, message = socket.recv_multipart()
                if reply := self.answer(message):
                    socket.send_multipart([*envelope, protocol.encode(reply)])

    def _admit(self, model: Model) -> Model:
        if len(self._benches) >= MAX_BENCHES:
            del self._benches[next(iter(self._benches))]
        unused, self._unused = self._unused, False
        return model if unused else model.for_another_bench()


def _refuse_misfit(query: Query, description: Description) -> None:
    if len(query.observations) != description.history:
        raise Refused(f"A request must hold {description.history} observations.")
    for seen in query.observations:
        if description.joints and seen.state.shape != (description.joints,):
            raise Refused(f"The state must hold {description.joints} values.")
        for name, image_input in (description.cameras or {}).items():
            image = seen.images.get(name)
            if (
                image_input.size
                and image is not None
                and image.shape != (*image_input.size[::-1], 3)
            ):
                raise Refused("The picture for {} must be {}x{}.".format(name, *image_input.size))


def _router(context: "zmq.Context[zmq.Socket[bytes]]") -> "zmq.Socket[bytes]":
    socket = context.socket(zmq.ROUTER)
    socket.maxmsgsize, socket.rcvhwm = protocol.MAX_MESSAGE_BYTES, QUEUED_REQUESTS
    socket.linger = 0
    return socket


@dataclass(frozen=True, kw_only=True)
class ServeOptions:
    policy: str
    bind: str = "tcp://127.0.0.1:5555"
    keys: Path | None = None
    overrides: Sequence[str] = ()
    units: UnitName | None = None
    bench: Path = Path()

    def __post_init__(self) -> None:
        keys.host_of(self.bind)  # refuses any other kind of address
        check_choice("--units", self.units, UNIT_NAMES)


def serve(options: ServeOptions) -> NoReturn:
    """Serve a policy until interrupted. An address beyond loopback needs keys."""
    (named,) = load_cards([options.policy], options.bench, options.overrides, options.units)
    address, key_file = options.bind, options.keys
    if named.card.server:
        raise Refused(f"{named.name} is itself served from {named.card.server}.")
    if not keys.is_loopback(address):
        key_file = key_file or Path("keys", keys.SERVER_FILE)
    if key_file and not key_file.exists():
        raise Refused(
            f"Serving on {address} needs keys, and there is no {key_file}.", "Run `rig keys`."
        )
    with ExitStack() as stack:
        socket = stack.enter_context(_router(stack.enter_context(zmq.Context())))
        if key_file:
            stack.callback(keys.guard(socket, key_file).stop)
        try:
            service = Service(model := load_model(named), read_served(named))
        except Exception as error:
            raise explain(error).as_refusal(f"Policy {named.name} cannot be used.") from None
        try:
            socket.ipv6 = "[" in address
            socket.bind(address.replace("//localhost:", "//127.0.0.1:"))
        except zmq.ZMQError as error:
            raise Refused(f"{address} cannot be listened on: {error.strerror}.") from None
        for remark in model.description.remarks:
            tell(remark)
        admitted = f"the benches in {key_file}" if key_file else "this machine only"
        tell(
            f"Serving {named.name} on {socket.getsockopt_string(zmq.LAST_ENDPOINT)} to {admitted}."
        )
        service.run(socket)


def _child() -> NoReturn:
    """Serve the card on standard input to the parent, and end when the parent does."""
    order = b64decode(sys.stdin.buffer.readline())
    named, bench = msgspec.msgpack.decode(order, type=tuple[NamedCard, str])
    # Off descriptor 0, where the wait would block Windows' loading of libraries.
    parent = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def follow_parent() -> None:
        os.read(parent, 1)  # returns at end of file, however the parent ends
        os._exit(0)

    threading.Thread(target=follow_parent, daemon=True).start()
    socket = _router(zmq.Context())
    print(f"tcp://127.0.0.1:{socket.bind_to_random_port('tcp://127.0.0.1')}", flush=True)
    os.dup2(2, 1)  # nobody reads that pipe any more
    try:
        service = Service(load_model(named), Served(), bench)  # the parent has the card already
    except Exception as error:
        service = Service(explain(error), Served(), bench)
    service.run(socket)


if __name__ == "__main__":
    _child()
