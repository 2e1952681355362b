"""A model in another process, reached over ZeroMQ."""

import itertools
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import msgspec
import zmq

from rig.errors import Fault
from rig.policies import protocol
from rig.policies.card import NamedCard
from rig.policies.model import Answer, Description, Query
from rig.policies.protocol import Actions, Failed, Hello, Predict, Ready, Request, Reset

POLL_MS = 50
NICENESS = 10  # the loop, the cameras and the encoders come first


class Child:
    """A local policy process. Its socket is in a folder that only this user can enter."""

    def __init__(self, named: NamedCard) -> None:
        self._folder = Path(tempfile.mkdtemp(prefix="rig-"))
        self.address = f"ipc://{self._folder}/socket"
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._process = subprocess.Popen(
            # -P: a file in the bench's folder must not stand in for a library.
            [sys.executable, "-P", "-m", "rig.policies.server", self._folder],
            stdin=subprocess.PIPE,
            stdout=self._log,
            stderr=self._log,
            env=os.environ | {"HF_HUB_DISABLE_TELEMETRY": "1"},
            process_group=0,  # Ctrl-C is for the parent, which decides when this one ends
        )
        os.setpriority(os.PRIO_PROCESS, self._process.pid, NICENESS)
        assert self._process.stdin
        self._process.stdin.write(msgspec.json.encode(named) + b"\n")
        self._process.stdin.flush()

    def check(self) -> None:
        if (status := self._process.poll()) is not None:
            self._log.seek(max(0, self._log.seek(0, os.SEEK_END) - 500))
            last_words = self._log.read().decode(errors="replace").strip()
            raise Fault("policy-lost", f"Its process ended with status {status}. {last_words}")

    def close(self) -> None:
        self._process.kill()
        self._process.communicate()
        self._log.close()
        shutil.rmtree(self._folder, ignore_errors=True)


class Client:
    """Blocking, for one thread at a time. Only `cancel` may be called from another."""

    description: Description

    def __init__(self, named: NamedCard) -> None:
        """Returns at once; the model loads meanwhile."""
        self.timeout_s: float | None = None
        self._child = Child(named)
        self._ids = itertools.count(1)
        self._cancelled = threading.Event()
        self._context = zmq.Context()
        self._socket = self._context.socket(zmq.DEALER)
        self._socket.setsockopt(zmq.RECONNECT_IVL, 20)
        self._socket.setsockopt(zmq.MAXMSGSIZE, protocol.MAX_MESSAGE_BYTES)
        self._socket.connect(self._child.address)

    def connect(self) -> None:
        self.description = self._call(Hello(next(self._ids)), Ready).description

    def reset(self) -> None:
        self._call(Reset(next(self._ids)), Ready)

    def predict(self, query: Query) -> Answer:
        return Answer(self._call(Predict.of(next(self._ids), query), Actions).actions.unpack())

    def cancel(self) -> None:
        self._cancelled.set()

    def close(self) -> None:
        self._context.destroy(linger=0)
        self._child.close()

    def _call[R: protocol.Message](self, request: Request, expected: type[R]) -> R:
        started_s = time.monotonic()
        self._socket.send(protocol.encode(request), copy=False)
        while not self._cancelled.is_set():
            if not self._socket.poll(POLL_MS):
                self._child.check()
            else:
                try:
                    reply = protocol.replies.decode(self._socket.recv())
                except (ValueError, RecursionError) as error:
                    raise Fault("policy", f"Its reply is malformed: {error}.") from None
                if isinstance(reply, Failed) and reply.id in (0, request.id):
                    raise Fault("policy", reply.error)
                if isinstance(reply, expected) and reply.id == request.id:
                    return reply
            if self.timeout_s and time.monotonic() - started_s > self.timeout_s:
                break
        raise Fault("policy-lost", f"It has not answered in {time.monotonic() - started_s:.0f} s.")
