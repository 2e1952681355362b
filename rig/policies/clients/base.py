"""The interface behind which every protocol hides its transport."""

from dataclasses import dataclass
from typing import Protocol

from rig.policies.model import Answer, Description, Query
from rig.policies.protocol import Served


@dataclass(frozen=True, slots=True)
class Handshake:
    """What a policy tells about itself when it is first reached."""

    description: Description
    served: Served = Served()  # what a server says of the card's keys


class PolicyClient(Protocol):
    """Reaches a policy, wherever it runs. Making one returns at once, and its calls block.

    All values are in the policy's own units. A policy that fails, or that takes longer than the
    time-out, raises a Fault. Only `cancel` may be called while another call is running.
    """

    def connect(self) -> Handshake:
        """Wait until the policy has loaded. It comes before `reset` and `predict`."""

    def reset(self, timeout_s: float) -> None:
        """Tell the policy that a new episode begins."""

    def predict(self, query: Query, timeout_s: float) -> Answer:
        """Ask for one chunk."""

    def cancel(self) -> None:
        """Make the running call, and any later one, give up at once."""

    def close(self) -> None:
        """Release the connection, and end a local policy's process. It may be called twice."""
