"""A policy's picture encoder, which runs in a process of its own."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from rig.errors import Refused
from rig.frames import Image
from rig.policies import embedding
from rig.policies.card import NamedCard
from rig.policies.checkpoint import Checkpoint
from rig.policies.clients.local_process import last_words
from rig.policies.embedding import Arrays, Failure, Load, Loaded, Progress
from rig.policies.model import ImageInput
from rig.policies.protocol import pack
from rig.prompts import tell

type Features = NDArray[np.float32]  # of length 1

_WHICH = "The probe takes a checkpoint or an export of ACT, Diffusion or SmolVLA."


def encoder_inputs(named: NamedCard) -> dict[str, ImageInput]:
    """A policy's picture inputs. Refuses a policy whose encoder rig cannot reach."""
    context = f"Policy {named.name} cannot be probed."
    if named.card.server:
        remedy = "Probe its checkpoint, on the server or from a copy."
        raise Refused("A server does not show its encoder.", remedy, context)
    if not named.card.checkpoint:
        raise Refused("It is written in Python.", _WHICH, context)
    checkpoint = Checkpoint.find(named)
    if not checkpoint.family.exportable:
        raise Refused(f"Its family is {checkpoint.type}.", _WHICH, context)
    if not checkpoint.image_inputs:
        raise Refused("It takes no pictures.", context=context)
    return checkpoint.image_inputs


class Encoder:
    """Starts the encoder's process, and returns at once. Its calls wait for that process."""

    def __init__(self, named: NamedCard) -> None:
        self.inputs = encoder_inputs(named)
        self._name, self._log = named.name, tempfile.TemporaryFile()  # noqa: SIM115
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "rig.inference.embedder"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            env=os.environ | {"HF_HUB_DISABLE_TELEMETRY": "1"},
        )
        self._send(Load(named))

    @cached_property
    def stamp(self) -> str:
        """Text that is equal for encoders that give the same features."""
        return self._receive(Loaded).stamp

    def features(self, pictures: Mapping[str, Image]) -> dict[str, Features]:
        """The features of a picture for each of some inputs."""
        _ = self.stamp  # which comes first
        self._send(Arrays({name: pack(picture, "|u1") for name, picture in pictures.items()}))
        found = {name: each.unpack() for name, each in self._receive(Arrays).by_input.items()}
        if not all(np.isfinite(each).all() for each in found.values()):
            raise self._refusal("Its encoder gives values that are not finite.")
        return {name: each / (np.linalg.norm(each) or 1) for name, each in found.items()}

    def close(self) -> None:
        with suppress(OSError), self._process:  # closes its pipes, and waits
            self._process.kill()
        self._log.close()

    def _send(self, message: embedding.Message) -> None:
        assert self._process.stdin
        with suppress(OSError):  # the reply tells why it has ended
            embedding.send(self._process.stdin, message)

    def _receive[M](self, kind: type[M]) -> M:
        assert self._process.stdout
        while isinstance(reply := embedding.receive(self._process.stdout), Progress):
            tell(reply.text)
        if isinstance(reply, kind):
            return reply
        if isinstance(reply, Failure):
            raise self._refusal(reply.finding, reply.remedy)
        raise self._refusal(last_words(self._process.wait(), self._log))

    def _refusal(self, cause: str, remedy: str = "") -> Refused:
        return Refused(cause, remedy, f"Policy {self._name} cannot be probed.")
