"""Which client speaks each protocol."""

from collections.abc import Callable, Mapping

from rig.policies.card import NamedCard
from rig.policies.clients.base import PolicyClient
from rig.policies.clients.gr00t import Gr00tClient
from rig.policies.clients.in_process import InProcessClient
from rig.policies.clients.lerobot_remote import LerobotClient
from rig.policies.clients.native import NativeClient
from rig.policies.clients.openpi import OpenpiClient
from rig.policies.policy_object import ObjectCard

# By a card's `protocol`.
CLIENTS: Mapping[str, Callable[[NamedCard], PolicyClient]] = {
    "rig": NativeClient,
    "gr00t": Gr00tClient,
    "openpi": OpenpiClient,
    "lerobot": LerobotClient,
}


def start_client(named: NamedCard) -> PolicyClient:
    """Make a card's client. It returns at once, so a local policy loads during other work."""
    if isinstance(named, ObjectCard):
        return InProcessClient(named)
    return CLIENTS[named.card.protocol](named)
