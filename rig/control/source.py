"""Where goals come from, and the two simplest sources."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Protocol

import numpy as np

from rig.frames import Command, StampedImage
from rig.joints import Pose
from rig.safety.limits import Limits
from rig.safety.route import Search, route
from rig.safety.workspace import Workspace

BLOCKED_TICKS = 4  # with no progress for so long, a waypoint is given up
SEARCHES_A_TICK = 2  # bits of the search for two arms' route, while they hold


@dataclass(frozen=True, slots=True)
class SourceInput:
    """What a source knows on one tick."""

    time_s: float
    state: Pose
    goal: Pose  # the last one sent
    images: Mapping[str, StampedImage]
    fresh: bool  # no picture is stale
    load_percent: Pose | None = None


class Source(Protocol):
    """Supplies a goal on each tick: from a policy, a leader arm, a recording or a route."""

    finished: bool = False  # it has nothing more to ask
    by_hand: bool = False  # a person moves the arm, and feels nothing of what it meets

    def prepare(self) -> None:
        """Ask any device of its own for a reading, just before the robot is read."""
        return

    def want(self, now: SourceInput) -> Command:
        """Say where the arm should go. It must not wait, and it may raise a Fault."""

    def advance(self) -> None:
        """Move on to the next goal. It is not called while a far goal is being approached."""
        return

    def restart(self) -> None:
        """Drop any plan, because someone else has moved the arm."""
        return

    def change_task(self, task: str) -> None:
        """Work at another task from now on."""
        return


class Hold(Source):
    """Keeps the last goal."""

    def want(self, now: SourceInput) -> Command:
        return Command()


class MoveTo(Source):
    """Goes slowly to a pose, by a route that is clear. It finishes early if the guards block it."""

    def __init__(self, target: Pose, workspace: Workspace, limits: Limits) -> None:
        self._plan = partial(route, target=target, workspace=workspace, limits=limits)
        self._goals: deque[Pose] = deque(maxlen=BLOCKED_TICKS)
        self.restart()

    def restart(self) -> None:
        self._search: Search[list[Pose]] | None = None
        self._waypoints: list[Pose] | None = None

    def want(self, now: SourceInput) -> Command:
        if self._waypoints is None:
            self._search = self._search or self._plan(now.goal)
            try:
                for _ in range(SEARCHES_A_TICK):
                    next(self._search)
                return Command()
            except StopIteration as found:
                self._waypoints = list(found.value)
        self._goals.append(now.goal)
        if len(self._goals) == BLOCKED_TICKS and (self._goals[0] == now.goal).all():
            self._waypoints = self._waypoints[1:]
            self._goals.clear()
        while self._waypoints and np.allclose(now.goal, self._waypoints[0], atol=1e-6):
            self._waypoints.pop(0)
        self.finished = not self._waypoints
        return Command() if self.finished else Command(self._waypoints[0], is_waypoint=True)
