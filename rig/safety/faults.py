"""What may follow each kind of fault. Whether the arm moves again is decided here alone."""

from collections.abc import Collection, Mapping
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
    is_break: bool = False  # the arm went unwatched, so only the operator may have it move again
    watched_after: bool = False  # the joint is still yielding, or may prove a runaway
    of_servos: bool = False  # it shows in their readings, and lasts while the arm holds
    cleared_by_reset: bool = False  # in the simulation, the next scene puts it right
    blames_policy: bool = False  # a trial that it ends is a failure, and not void
    reveals_policy: bool = False  # its kind and its text may tell which policy was playing


RESPONSES: Mapping[FaultKind, Response] = {
    "silent": Response(parks_unasked=False, is_break=True, of_servos=True),
    "paused": Response(parks_unasked=False, is_break=True, of_servos=True),
    "reset": Response(parks_unasked=False, is_break=True, of_servos=True),
    "leader": Response(),
    # An arm that pushes against something was sent there.
    "obstructed": Response(
        parks_unasked=False,
        watched_after=True,
        of_servos=True,
        cleared_by_reset=True,
        blames_policy=True,
    ),
    "effort": Response(
        parks_unasked=False,
        watched_after=True,
        of_servos=True,
        cleared_by_reset=True,
        blames_policy=True,
    ),
    "shaking": Response(
        stops_parking=False, of_servos=True, cleared_by_reset=True, blames_policy=True
    ),
    "hammering": Response(of_servos=True, cleared_by_reset=True, blames_policy=True),
    "runaway": Response(resumable=False, of_servos=True),
    "heat": Response(resumable=False, urgent=True, stops_parking=False, of_servos=True),
    "supply": Response(stops_parking=False, of_servos=True),
    "camera": Response(),
    "operator": Response(stops_parking=False),
    "chunk": Response(blames_policy=True, reveals_policy=True),
    "policy": Response(blames_policy=True, reveals_policy=True),
    "policy-lost": Response(resumable=False, blames_policy=True, reveals_policy=True),
    # A server that is out of reach is the bench's trouble, not the policy's.
    "server": Response(reveals_policy=True),
    "recorder": Response(resumable=False),
    "world": Response(resumable=False),
    "internal": Response(resumable=False),
}

IGNORED_UNPOWERED = frozenset(kind for kind, row in RESPONSES.items() if row.of_servos)
IGNORED_PARKING = frozenset(kind for kind, row in RESPONSES.items() if not row.stops_parking)
CLEARED_BY_RESET = frozenset(kind for kind, row in RESPONSES.items() if row.cleared_by_reset)
BLAMED_ON_POLICY = frozenset(kind for kind, row in RESPONSES.items() if row.blames_policy)


def ignored_holding(known: Collection[FaultKind]) -> set[FaultKind]:
    """The faults that change nothing for an arm that holds after the `known` ones."""
    return {
        kind
        for kind, row in RESPONSES.items()
        if kind in known or (row.of_servos and row.resumable and not row.is_break)
    }


def recoveries(kinds: Collection[FaultKind], restarts_policies: bool) -> tuple[Recovery, ...]:
    """What the operator may choose after these faults. With no choice, nobody is asked.

    A job that `restarts_policies` can go on after losing one.
    """
    if any(RESPONSES[kind].urgent for kind in kinds) and should_park(kinds, None):
        return ()
    if all(RESPONSES[k].resumable or (restarts_policies and k == "policy-lost") for k in kinds):
        return ("resume", "park")
    return ("park",)


def should_park(kinds: Collection[FaultKind], request: Request | None) -> bool:
    """Whether the arm goes to its rest pose after a job and its faults, or is left holding."""
    if request is not None:
        return request == "park"
    rows = [RESPONSES[kind] for kind in kinds]
    if any(row.is_break for row in rows):
        return False
    return any(row.urgent for row in rows) or all(row.parks_unasked for row in rows)
