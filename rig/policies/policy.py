"""A policy that has loaded, and how it is fitted to a robot."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

import numpy as np

from rig.errors import Refused, RigError
from rig.policies.adapter import PolicyAdapter, RobotSpec
from rig.policies.camera_map import map_cameras
from rig.policies.card import Card, NamedCard, filled_in, plain
from rig.policies.clients.base import Handshake, PolicyClient
from rig.policies.fitting import fit_space
from rig.policies.model import Sampling
from rig.policies.protocol import Served
from rig.policies.schedule import scheduled
from rig.policies.served import read_served
from rig.units import make_units


@contextmanager
def refusing(name: str) -> Iterator[None]:
    """Turn a policy's failure into a refusal, as is right before anything has moved."""
    try:
        yield
    except RigError as error:
        raise error.as_refusal(f"Policy {name} cannot be used.") from None


@dataclass(frozen=True, slots=True)
class Policy:
    """A loaded policy under one card. Whoever started its client closes it."""

    name: str
    card: Card  # with a server's keys filled in
    files: Served  # what the card's calibration and tickets hold
    client: PolicyClient
    handshake: Handshake

    @classmethod
    def connect(cls, named: NamedCard, client: PolicyClient) -> "Policy":
        """Wait until the policy behind `client` has loaded, or refuse it."""
        with refusing(named.name):
            return cls._under(named, client, client.connect())

    def with_card(self, named: NamedCard) -> "Policy":
        """The same loaded policy under a card that differs in its name or its [decode]."""
        with refusing(named.name):
            return self._under(named, self.client, self.handshake)

    def sampling(self) -> Sampling:
        """The card's [decode]. Refuses whatever of it the policy cannot do."""
        decode, tickets = self.card.decode, self.files.tickets
        honours, solvers = self.handshake.description.honours, self.handshake.description.solvers
        asked = {key for key, value in plain(decode).items() if value} - {"replan"}
        if tickets:
            asked.add("tickets")
        with refusing(self.name):
            if unhonoured := asked - {*honours}:
                raise Refused(
                    f"It cannot honour {', '.join(sorted(unhonoured))} under [decode].",
                    f"It takes: {', '.join((*honours, 'replan'))}.",
                )
            if decode.solver not in (None, *solvers):
                raise Refused(
                    f"It cannot use the solver `{decode.solver}`.",
                    f"It takes: {', '.join(solvers)}.",
                )
            if tickets and decode.draws:
                raise Refused("[decode] has both `draws` and `tickets`.", "Keep one of them.")
            if decode.rtc and self.card.schedule not in (None, "overlap"):
                raise Refused(
                    f'`rtc` joins each chunk to the last, and schedule = "{self.card.schedule}" '
                    "does not.",
                    'Set schedule = "overlap".',
                )
        noise = tickets.unpack() if tickets else None
        return Sampling(decode.solver or "euler", decode.steps, decode.draws or 1, noise)

    def adapt(self, robot: RobotSpec, converts: bool = True) -> PolicyAdapter:
        """Fit the policy to a robot's joints, cameras and rate, or refuse it.

        Without `converts`, the robot's values are taken to be in the policy's units already.
        """
        card, description = self.card, self.handshake.description
        with refusing(self.name):
            converts = converts and bool(robot.layout.names)
            if converts and (spans := self.files.spans_deg):
                if tuple(spans) != robot.layout.names:
                    raise Refused(f"Its calibration has other joints: {', '.join(spans)}.")
                robot = replace(robot, spans_deg=np.array([*spans.values()]))
            assert card.units
            name = card.units if converts else "degrees"
            units = make_units(name, robot.layout, robot.spans_deg, card.radians)
            space = fit_space(card, description, robot, units)
            mappings = map_cameras(description.cameras, card.cameras, robot.cameras)
        return PolicyAdapter(
            self.name,
            card,
            self.client,
            description,
            robot,
            units,
            space,
            mappings,
            self.sampling(),
        )

    @classmethod
    def _under(cls, named: NamedCard, client: PolicyClient, handshake: Handshake) -> "Policy":
        own, served = read_served(named), handshake.served
        card = filled_in(named.card, served.card, "Its card and its server's")
        card = scheduled(card, handshake.description.replan, handshake.description.ensemble_decay)
        files = Served(card, own.spans_deg or served.spans_deg, own.tickets or served.tickets)
        return cls(named.name, card, files, client, handshake)
