"""A policy's edge: degrees and the bench's camera names on this side, its own on the other."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import msgspec
import numpy as np

from rig.calibration.health import load_calibration
from rig.errors import Fault, Refused
from rig.frames import Observation
from rig.joints import Chunk, Pose
from rig.policies.binding import bind_cameras
from rig.policies.card import NamedCard
from rig.policies.client import Client
from rig.policies.model import Query
from rig.units import make_units


class Policy:
    """Starts loading when made. `bind` waits for that and must come before `predict`."""

    def __init__(self, named: NamedCard) -> None:
        self.named, self.name, self.card = named, named.name, named.card
        self.client = Client(named)

    def bind(
        self, joints: tuple[str, ...], spans_deg: Pose, sizes: Mapping[str, tuple[int, int]]
    ) -> None:
        """Fit the policy to an arm and to cameras of these sizes, or refuse."""
        with self.refusing():
            self.client.connect()
            description = self.client.description
            if description.joints not in (None, len(joints)):
                raise Refused(f"It drives {description.joints} joints, not {len(joints)}.")
            if self.card.calibration:
                trained = load_calibration(self.named.path(self.card.calibration))
                if trained.joints != joints:
                    raise Refused(f"Its calibration has other joints: {', '.join(trained.joints)}.")
                spans_deg = trained.high - trained.low
            assert self.card.units
            self._units = make_units(self.card.units, joints, spans_deg, self.card.radians)
            self._cameras = bind_cameras(description.cameras, self.card.cameras, sizes)

    @property
    def history(self) -> int:
        return self.client.description.history

    def settings(self) -> dict[str, Any]:
        """What a recording keeps, so that a rollout can be told from any other."""
        description = self.client.description
        return {
            "card": msgspec.to_builtins(self.card),
            "schedule": self.card.schedule,
            "weights_hash": description.weights_hash,
            "engine": description.engine,
            "cameras": self._cameras,
        }

    def reset(self) -> None:
        with self._named():
            self.client.reset()

    def predict(self, recent: Sequence[Observation]) -> Chunk:
        """From the latest observations, oldest first. The chunk is not yet checked."""
        padded = [recent[0]] * (self.history - len(recent)) + list(recent)[-self.history :]
        query = Query(
            tuple(
                Observation(
                    self._units.from_degrees(seen.state),
                    {slot: seen.images[camera] for slot, camera in self._cameras.items()},
                    seen.task,
                )
                for seen in padded
            )
        )
        with self._named():
            actions = self.client.predict(query).actions
        if actions.shape[1:] != self._units.scale.shape:
            return actions.astype(np.float64)
        return self._units.to_degrees(actions)

    def close(self) -> None:
        self.client.close()

    @contextmanager
    def refusing(self) -> Iterator[None]:
        """Before anything moves, a policy's failure is a refusal."""
        try:
            yield
        except (Fault, Refused) as error:
            detail = str(error).removeprefix(f"Policy {self.name} failed. ")
            raise Refused(f"Policy {self.name} cannot be used. {detail}") from None

    @contextmanager
    def _named(self) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            raise Fault(fault.kind, f"Policy {self.name} failed. {fault}") from None
