"""Where goals come from, and the simplest sources."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from rig.frames import Event, StampedImage
from rig.joints import Chunk, Pose


@dataclass(frozen=True, slots=True)
class SourceInput:
    """What a source knows on one tick."""

    time_s: float
    state: Pose
    goal: Pose  # the last one sent
    images: Mapping[str, StampedImage]
    fresh: bool  # no picture is stale


@dataclass(frozen=True, slots=True)
class Command:
    pose: Pose | None = None  # None holds the last goal
    is_waypoint: bool = False
    events: tuple[Event, ...] = ()


class Source:
    """Holds the last goal; subclasses want more."""

    finished = False
    planned: Chunk | None = None  # the goals to come, for the live view
    latencies_s: Sequence[float] = ()

    def want(self, now: SourceInput) -> Command:
        """Must not wait. May raise a Fault."""
        return Command()

    def advance(self) -> None:
        """The wish was played. Not called while a far goal is approached, so that time waits."""

    def restart(self) -> None:
        """Someone else has moved the arm: drop whatever was planned from where it was."""


class MoveTo(Source):
    """Slowly through some waypoints, which must be poses that the servos can be sent."""

    def __init__(self, waypoints: Sequence[Pose]) -> None:
        self._waypoints = list(waypoints)

    def want(self, now: SourceInput) -> Command:
        while self._waypoints and np.allclose(now.goal, self._waypoints[0], atol=1e-6):
            self._waypoints.pop(0)
        self.finished = not self._waypoints
        return Command() if self.finished else Command(self._waypoints[0], is_waypoint=True)
