"""The two ways a command fails. Each message names the cause and the remedy."""

from typing import Literal

type FaultKind = Literal[
    "silent",  # a servo, or the whole bus, stopped answering
    "leader",  # the same on the leader, which leaves the follower able to park
    "obstructed",
    "runaway",
    "heat",
    "supply",
    "camera",
    "chunk",  # a policy answered with something that must not be played
    "policy",  # a policy raised
    "policy-lost",  # a policy died or hung
    "server",  # a remote policy is out of reach, for now
    "recorder",
    "internal",  # a bug in rig
]


class Refused(Exception):
    """Something is wrong and nothing has moved. Exit status 2."""


class Fault(Exception):
    """Something went wrong with the arm powered. Exit status 1."""

    def __init__(self, kind: FaultKind, detail: str) -> None:
        super().__init__(detail)
        self.kind: FaultKind = kind

    def __reduce__(self) -> tuple[type["Fault"], tuple[FaultKind, str]]:
        """A cluster's worker sends it back by this."""
        return Fault, (self.kind, str(self))

    @property
    def label(self) -> str:
        """The form kept in recordings and JSON."""
        return f"{self.kind}: {self}"
