"""A card as a server tells it to a bench: with what its files hold, and not where they are."""

from msgspec.structs import replace

from rig.calibration.health import load_calibration
from rig.policies import protocol
from rig.policies.card import NamedCard, without_local_keys
from rig.policies.noise import load_tickets
from rig.policies.protocol import Served


def read_served(named: NamedCard) -> Served:
    card, spans_deg = named.card, None
    if card.calibration:
        arm = load_calibration(named.path(card.calibration))
        spans_deg = dict(zip(arm.layout.names, arm.spans_deg.tolist(), strict=True))
    tickets = card.decode.tickets
    # Its paths and options are nobody else's business, and may hold secrets.
    public = replace(
        without_local_keys(card),
        **dict.fromkeys(("checkpoint", "python", "optimized", "calibration")),
        options={},
        decode=replace(card.decode, tickets=None),
    )
    noise = protocol.pack(load_tickets(named.path(tickets))) if tickets else None
    return Served(public, spans_deg, noise, named.name)
