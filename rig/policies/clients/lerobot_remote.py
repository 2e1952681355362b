"""A client for LeRobot's own policy server, over Zenoh. It needs neither torch nor lerobot."""

import itertools
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from rig.errors import Fault, Refused
from rig.extras import missing_extra
from rig.feature_names import camera_name
from rig.files import Config, parse
from rig.frames import Observation
from rig.policies.camera_map import picture_or_black
from rig.policies.card import NamedCard
from rig.policies.clients.base import Handshake, PolicyClient
from rig.policies.clients.deadline import Deadline
from rig.policies.clients.lerobot_descriptor import PLAIN, TRAINED, Descriptor, Feature
from rig.policies.clients.lerobot_messages import SEGMENT, Tensor, jpeg
from rig.policies.clients.lerobot_session import Session, find_deployment
from rig.policies.model import Answer, Query

if TYPE_CHECKING:
    from rig.policies.clients.zenoh_channel import ZenohChannel

GREETING_TIMEOUT_S = 10.0
FAREWELL_S = 0.5
ADDRESS = re.compile(rf"tcp://((?:[\w.-]+|\[[\da-fA-F:]+\]):\d{{1,5}})(?:/({SEGMENT})?)?", re.ASCII)


class LerobotClient(PolicyClient):
    """Takes the server's one session only when it is first asked to play, so `connect` is free."""

    def __init__(self, named: NamedCard) -> None:
        parse(named.card.options, Config, f"{named.name}, [options]")  # it has none
        self._address, self._rtc = named.card.server or "", bool(named.card.decode.rtc)
        self._cancelled = threading.Event()
        self._sequence = itertools.count()
        self._channel: ZenohChannel | None = None
        self._session: Session | None = None
        self._sound = False  # the session has begun, and nothing has failed since
        self._model_rows: NDArray[Any] | None = None  # the last chunk, as the network gave it

    def connect(self) -> Handshake:
        if not (match := ADDRESS.fullmatch(self._address)):
            raise Refused(
                f"`{self._address}` is not an address.",
                "Write it as tcp://HOST:PORT or tcp://HOST:PORT/DEPLOYMENT.",
            )
        self._endpoint, deadline = f"tcp/{match[1]}", self._deadline(GREETING_TIMEOUT_S)
        self._descriptor: Descriptor = find_deployment(self._dial(deadline), match[2], deadline)
        self._mode = self._descriptor.mode(self._rtc)
        return self._descriptor.handshake(self._mode)

    def reset(self, timeout_s: float) -> None:
        """Begin an episode. This also finds a server again that was restarted."""
        deadline, self._model_rows = self._deadline(timeout_s), None
        if self._sound:
            with suppress(Fault), self._in_session(deadline) as session:
                session.begin(deadline)
        if not self._sound:
            self._open_session(deadline)

    def predict(self, query: Query, timeout_s: float) -> Answer:
        deadline = self._deadline(timeout_s)
        with self._in_session(deadline) as session:
            actions = session.predict(self._observation(query), deadline)
        self._model_rows = actions.model_actions.unpack() if actions.model_actions else None
        return Answer(actions.canonical_actions.unpack())

    def cancel(self) -> None:
        self._cancelled.set()

    def close(self) -> None:
        if self._channel:
            self._end_session(self._channel, Deadline(self._address, FAREWELL_S))
            self._channel.close()
        self._channel, self._sound = None, False

    def _deadline(self, timeout_s: float) -> Deadline:
        return Deadline(self._address, timeout_s, self._cancelled)

    def _dial(self, deadline: Deadline) -> "ZenohChannel":
        """Replace the connection, so that nothing of a lost server lingers."""
        try:
            from rig.policies.clients.zenoh_channel import ZenohChannel
        except ImportError:
            raise missing_extra("LeRobot's server is reached over Zenoh.", "zenoh") from None
        deadline.check()  # once cancelled, the old connection is kept for `close` to say goodbye
        if self._channel:
            self._channel.close()
            self._channel = None
        self._channel = ZenohChannel(self._endpoint, deadline)
        return self._channel

    @contextmanager
    def _in_session(self, deadline: Deadline) -> Iterator[Session]:
        """Yield the session. The server serves none again that has failed, so a new one follows."""
        session = self._session if self._session and self._sound else self._open_session(deadline)
        self._sound = False
        yield session
        self._sound = True

    def _open_session(self, deadline: Deadline) -> Session:
        channel = self._dial(deadline)
        found = find_deployment(channel, self._descriptor.deployment, deadline)
        if (found.artifact_identity, found.capabilities) != (
            self._descriptor.artifact_identity,
            self._descriptor.capabilities,
        ):
            raise Fault("server", "The server now serves other weights or other settings.")
        self._end_session(channel, deadline)
        self._session = Session(channel, found, self._mode, deadline)
        self._session.begin(deadline)
        self._sound, self._model_rows = True, None
        return self._session

    def _end_session(self, channel: "ZenohChannel", deadline: Deadline) -> None:
        if self._session:
            with suppress(Fault):  # the server also ends a session whose client stays away
                self._session.end(channel, deadline)
            self._session = None

    def _observation(self, query: Query) -> dict[str, Any]:
        seen, descriptor, sequence = query.observations[-1], self._descriptor, next(self._sequence)
        if len(seen.task) > (most := descriptor.limits.max_input_chars):
            raise Fault("policy", f"The task is over {most} characters, the server's limit.")
        return {
            "sequence": sequence,
            "artifact_identity": descriptor.artifact_identity,
            "observation_id": str(sequence),
            "capture_time": 0.0,  # this and the task's version are only echoed
            "task": seen.task,
            "task_version": 0,
            "features": {
                each.name: _value(each, seen) for each in descriptor.capabilities.features
            },
            "delay": 0,
        } | self._continuation(query)

    def _continuation(self, query: Query) -> dict[str, Any]:
        """For real-time chunking, the rows not yet played, which are the end of the last chunk."""
        offered, leftover = self._descriptor.capabilities, query.leftover
        if self._mode == PLAIN or leftover is None or self._model_rows is None:
            return {}
        if not (rows := min(len(leftover), len(self._model_rows))):
            return {}
        delay = min(query.delay_steps, rows)
        if self._mode == TRAINED:
            delay = min(delay, offered.training_max_delay, offered.rtc_horizon)
        return {
            "delay": delay,
            "model_continuation": Tensor.of(self._model_rows[-rows:]),
            "canonical_continuation": Tensor.of(leftover[-rows:]),
        }


def _value(feature: Feature, seen: Observation) -> object:
    if feature.kind == "rgb":
        size = (feature.shape[1], feature.shape[0])
        return jpeg(picture_or_black(seen.images, camera_name(feature.name), size))
    if not np.isfinite(seen.state).all():  # the server would drop the request without a word
        raise Fault("policy", "The server takes no state that is not finite.")
    return Tensor.of(seen.state, "float64" if feature.dtype == "float64" else "float32")
