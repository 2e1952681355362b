"""What may follow each kind of fault. Whether the arm moves again is decided here alone."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from rig.errors import FaultKind

type Recovery = Literal["resume", "park"]
type Request = Literal["park", "stay"]  # of the operator, as a job ends


@dataclass(frozen=True, slots=True)
class Response:
    """One row of the table."""

    resumable: bool = True  # the operator may go on with the job
    parks_unasked: bool = True  # False where moving blindly is worse than holding
    urgent: bool = False  # the arm parks at once, and nobody is asked
    stops_parking: bool = True
    of_servos: bool = False  # it shows in their readings, and lasts while the arm holds
    cleared_by_reset: bool = False  # in the simulation, the next scene puts it right
    blames_policy: bool = False  # a trial that it ends is a failure, and not void
    reveals_policy: bool = False  # its kind and its text may tell which policy was playing


RESPONSES: Mapping[FaultKind, Response] = {
    "silent": Response(parks_unasked=False, of_servos=True),
    "leader": Response(),
    # An arm that pushes against something was sent there.
    "obstructed": Response(
        parks_unasked=False, of_servos=True, cleared_by_reset=True, blames_policy=True
    ),
    "runaway": Response(resumable=False, of_servos=True),
    "heat": Response(resumable=False, urgent=True, stops_parking=False, of_servos=True),
    "supply": Response(stops_parking=False, of_servos=True),
    "camera": Response(),
    "chunk": Response(blames_policy=True, reveals_policy=True),
    "policy": Response(blames_policy=True, reveals_policy=True),
    "policy-lost": Response(resumable=False, blames_policy=True, reveals_policy=True),
    # A server that is out of reach is the bench's trouble, not the policy's.
    "server": Response(reveals_policy=True),
    "recorder": Response(resumable=False),
    "internal": Response(resumable=False),
}

IGNORED_UNPOWERED = frozenset(kind for kind, row in RESPONSES.items() if row.of_servos)
IGNORED_HOLDING = frozenset(kind for kind in IGNORED_UNPOWERED if not RESPONSES[kind].urgent)
IGNORED_PARKING = frozenset(kind for kind, row in RESPONSES.items() if not row.stops_parking)
CLEARED_BY_RESET = frozenset(kind for kind, row in RESPONSES.items() if row.cleared_by_reset)
BLAMED_ON_POLICY = frozenset(kind for kind, row in RESPONSES.items() if row.blames_policy)


def recoveries(kind: FaultKind, restarts_policies: bool) -> tuple[Recovery, ...]:
    """What the operator may choose after a fault. With no choice, nobody is asked.

    A job that `restarts_policies` can go on after losing one.
    """
    response = RESPONSES[kind]
    if response.urgent:
        return ()
    if response.resumable or (restarts_policies and kind == "policy-lost"):
        return ("resume", "park")
    return ("park",)


def should_park(fault: FaultKind | None, request: Request | None) -> bool:
    """Whether the arm goes to its rest pose after a job, or is left holding where it is."""
    if request is not None:
        return request == "park"
    return fault is None or RESPONSES[fault].parks_unasked
