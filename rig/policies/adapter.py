"""A policy's edge: degrees, the bench's cameras and its rate on this side, its own on the other."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import msgspec
import numpy as np

from rig.errors import Fault, Refused
from rig.frames import Observation
from rig.joints import Chunk, JointLayout, Pose
from rig.policies import unit_check
from rig.policies.camera_map import CameraMapping, map_cameras
from rig.policies.card import Card, NamedCard, plain
from rig.policies.clients.gr00t import Gr00tClient
from rig.policies.clients.native import Client, RigClient
from rig.policies.model import Answer, Description, NoiseKey, Query, Sampling
from rig.policies.served import read_served
from rig.resample import resample
from rig.unit_names import UnitName
from rig.units import Units, make_units

MAX_STEPS = 10_000


@dataclass(frozen=True, slots=True)
class RobotSpec:
    """An arm and its cameras, at a bench or in a dataset."""

    layout: JointLayout
    spans_deg: Pose | None
    cameras: Mapping[str, tuple[int, int]]  # width and height
    fps: float


@contextmanager
def refusing(name: str) -> Iterator[None]:
    """Before anything moves, a policy's failure is a refusal."""
    try:
        yield
    except (Fault, Refused) as error:
        raise error.as_refusal(f"Policy {name} cannot be used.") from None


class Policy:
    """Starts loading when made."""

    def __init__(self, named: NamedCard) -> None:
        self.named, self.name = named, named.name
        gr00t = named.card.protocol == "gr00t"
        self.client: Client = Gr00tClient(named) if gr00t else RigClient(named)
        self._connected = False

    def load(self) -> Description:
        """Waits until it has loaded."""
        if not self._connected:
            with refusing(self.name):
                self.client.connect()
            self._connected = True
        return self.client.description

    def card(self, variant: NamedCard | None = None) -> Card:
        """A server's card gives whatever this one, or a `variant` of it, leaves out."""
        self.load()
        ours, theirs = plain((variant or self.named).card), plain(self.client.served.card)
        if len({keys["units"] for keys in (ours, theirs) if "units" in keys}) != 1:
            raise Refused(f"The card of {self.name} and its server's differ in their `units`.")
        for table in ("cameras", "decode"):
            ours[table] = theirs.get(table, {}) | ours.get(table, {})
        return msgspec.convert(theirs | ours, Card)

    def sampling(self, variant: NamedCard | None = None) -> Sampling:
        """The card's [decode], unless it asks for what the policy cannot do."""
        named, description, card = variant or self.named, self.load(), self.card(variant)
        with refusing(named.name):
            packed, decode = read_served(named).tickets or self.client.served.tickets, card.decode
            asked = {key for key, value in plain(decode).items() if value} - {"replan"}
            if unhonoured := (asked | {"tickets"} if packed else asked) - {*description.honours}:
                raise Refused(
                    f"It cannot honour {', '.join(sorted(unhonoured))} under [decode].",
                    f"It takes: {', '.join((*description.honours, 'replan'))}.",
                )
            if packed and decode.draws:
                raise Refused("[decode] has both `draws` and `tickets`.", "Keep one of them.")
            if decode.rtc and card.schedule == "whole":
                raise Refused('`rtc` joins overlapping chunks, and schedule = "whole" has none.')
        tickets = packed.unpack() if packed else None
        return Sampling(decode.solver or "euler", decode.steps, decode.draws or 1, tickets)

    def bind(self, robot: RobotSpec, variant: NamedCard | None = None) -> "PolicyAdapter":
        """Fit it to `body`, or refuse. A `variant` of the card may differ in how it decodes."""
        named, description, card = variant or self.named, self.load(), self.card(variant)
        with refusing(named.name):
            if description.joints not in (None, len(robot.layout)):
                raise Refused(
                    f"Its actions have {description.joints} values, and there are "
                    f"{len(robot.layout)} joints. It is for another robot, or end-effector poses."
                )
            if spans := read_served(named).spans_deg or self.client.served.spans_deg:
                if tuple(spans) != robot.layout.names:
                    raise Refused(f"Its calibration has other joints: {', '.join(spans)}.")
                robot = replace(robot, spans_deg=np.array([*spans.values()]))
            assert card.units
            units = make_units(card.units, robot.layout, robot.spans_deg, card.radians)
            mappings = map_cameras(description.cameras, card.cameras, robot.cameras)
        return PolicyAdapter(
            named.name, card, self.client, robot, units, mappings, self.sampling(variant)
        )

    def close(self) -> None:
        self.client.close()


@dataclass(frozen=True, slots=True)
class PolicyAdapter:
    """A policy fitted to a body. Its calls block."""

    name: str
    card: Card
    client: Client
    robot: RobotSpec
    units: Units
    mappings: Mapping[str, CameraMapping]
    sampling: Sampling

    @property
    def frames_per_step(self) -> float:
        """Frames of the body's to one of the policy's training."""
        return self.robot.fps / (self.card.fps or self.robot.fps)

    @property
    def lags(self) -> list[int]:
        """How many frames old each observation of a query is, oldest first."""
        steps = range(self.client.description.history - 1, -1, -1)
        return [round(step * self.frames_per_step) for step in steps]

    def settings(self) -> dict[str, Any]:
        """What a recording keeps, so that a rollout can be told from any other."""
        description, tickets = self.client.description, self.sampling.tickets
        return {
            "card": plain(self.card),
            "schedule": self.card.schedule or "overlap",
            "weights_hash": description.weights_hash,
            "engine": description.engine,
            "precision": description.precision,
            "cameras": {name: plain(mapping.source) for name, mapping in self.mappings.items()},
            "units": {"scale": self.units.scale.tolist(), "offset": self.units.offset.tolist()},
            "tickets_hash": None if tickets is None else hashlib.sha256(tickets.data).hexdigest(),
        }

    def refuse_unlikely_units(self, pose: Pose) -> None:
        spread, robot = self.client.description.spread, self.robot
        name: UnitName | None = self.card.units
        if spread and len(spread.low) == len(spread.high) == len(pose):
            assert name and robot.spans_deg is not None
            unit_check.refuse_unlikely_units(
                pose, robot.layout, robot.spans_deg, spread, name, self.units
            )

    def reset(self) -> None:
        with self._named():
            self.client.reset()

    def query(
        self,
        history: Sequence[Observation],
        noise_key: NoiseKey,
        leftover: Chunk | None = None,
        delay_ticks: int = 0,
    ) -> Query:
        """`history` holds an observation for each of `lags`."""
        observations = tuple(
            Observation(
                self.units.from_degrees(seen.state),
                {name: mapping.picture(seen.images) for name, mapping in self.mappings.items()},
                seen.task,
            )
            for seen in history
        )
        if not self.card.decode.rtc or leftover is None or not len(leftover):
            return Query(observations, self.sampling, noise_key)
        leftover = self.units.from_degrees(resample(leftover, self.frames_per_step, 1))
        delay_steps = int(np.ceil(delay_ticks / self.frames_per_step))
        return Query(observations, self.sampling, noise_key, leftover, delay_steps)

    def predict(self, query: Query) -> Answer:
        """In degrees and at the body's rate. The actions are not yet checked."""
        with self._named():
            answer = self.client.predict(query)
        if answer.actions.shape[1:] != self.units.scale.shape:
            return answer
        if len(answer.actions) > MAX_STEPS:
            raise Fault(
                "chunk",
                f"A chunk has over {MAX_STEPS:,} steps.",
                context=f"Policy {self.name} failed.",
            )
        with np.errstate(invalid="ignore", over="ignore"):
            chunk = resample(self.units.to_degrees(answer.actions), 1, self.frames_per_step)
        return replace(answer, actions=chunk)

    @contextmanager
    def _named(self) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            raise fault.as_fault(fault.kind, f"Policy {self.name} failed.") from None
