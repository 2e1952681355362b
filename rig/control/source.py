"""Where goals come from, and the two simplest sources."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from rig.frames import Command, StampedImage
from rig.joints import Pose


@dataclass(frozen=True, slots=True)
class SourceInput:
    """What a source knows on one tick."""

    time_s: float
    state: Pose
    goal: Pose  # the last one sent
    images: Mapping[str, StampedImage]
    fresh: bool  # no picture is stale


class Source(Protocol):
    """Supplies a goal on each tick: from a policy, a leader arm, a recording or a route."""

    finished: bool = False  # it has nothing more to ask

    def want(self, now: SourceInput) -> Command:
        """Say where the arm should go. It must not wait, and it may raise a Fault."""

    def advance(self) -> None:
        """Move on to the next goal. It is not called while a far goal is being approached."""
        return

    def restart(self) -> None:
        """Drop any plan, because someone else has moved the arm."""
        return


class Hold(Source):
    """Keeps the last goal."""

    def want(self, now: SourceInput) -> Command:
        return Command()


class MoveTo(Source):
    """Goes slowly through some waypoints, which must be poses that the servos can be sent."""

    def __init__(self, waypoints: Sequence[Pose]) -> None:
        self._waypoints = list(waypoints)

    def want(self, now: SourceInput) -> Command:
        while self._waypoints and np.allclose(now.goal, self._waypoints[0], atol=1e-6):
            self._waypoints.pop(0)
        self.finished = not self._waypoints
        return Command() if self.finished else Command(self._waypoints[0], is_waypoint=True)
