"""A local policy process, from the side of the process that starts it."""

import os
import tempfile
import threading
from base64 import b64encode
from concurrent.futures import Future
from typing import IO

import msgspec

from rig.children import start_module
from rig.errors import Fault
from rig.policies.card import NamedCard
from rig.policies.protocol import Served
from rig.prompts import tell


class LocalProcess:
    """Starts a policy process. It listens on loopback, and answers only to the secret `bench`.

    Beside an arm it runs at a low priority, and what it prints is kept off the screen. Under
    `rig serve`, which gives it the card to tell as `served`, neither is needed.
    """

    def __init__(self, named: NamedCard, bench: str, served: Served | None = None) -> None:
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        listening, speaking = os.pipe()
        self._process = start_module(
            "rig.inference.server", speaking, None if served else self._log, gives_way=not served
        )
        os.close(speaking)
        self._address: Future[str | None] = Future()
        threading.Thread(target=self._listen, args=(listening,), daemon=True).start()
        assert self._process.stdin
        order = msgspec.msgpack.encode((named, bench, served or Served()))
        self._process.stdin.write(b64encode(order) + b"\n")
        self._process.stdin.flush()

    def address(self) -> str:
        """Wait until the process listens, which it does before it loads its model."""
        if address := self._address.result():
            return address
        raise self._last_words(self._process.wait())

    def check(self) -> None:
        """Raise a Fault if the process has ended."""
        if (status := self._process.poll()) is not None:
            raise self._last_words(status)

    def close(self) -> None:
        with self._process:  # closes its pipes, and waits
            self._process.kill()
        self._log.close()

    def _listen(self, pipe: int) -> None:
        """Take the address, and then pass on what the process tells of its loading."""
        with open(pipe, encoding="utf-8", errors="replace") as lines:
            self._address.set_result(
                next((x.strip() for x in lines if x.startswith("tcp://")), None)
            )
            for line in lines:
                tell(line.rstrip())

    def _last_words(self, status: int) -> Fault:
        return Fault("policy-lost", last_words(status, self._log))


def last_words(status: int, log: IO[bytes]) -> str:
    """How a process has ended, with the end of what it printed."""
    log.seek(max(0, log.seek(0, os.SEEK_END) - 500))
    words = log.read().decode(errors="replace").strip()
    return f"Its process ended with status {status}. {words}".strip()
