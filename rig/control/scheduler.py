"""When to ask a policy for its next chunk, and how to join that to the one being played."""

import math
from collections import deque

import numpy as np

from rig.joints import Chunk, Pose
from rig.safety.guard import nearest_turn
from rig.safety.limits import Limits

LATENCY_MARGIN = 1.3
SPARE_TICKS = 3
BLEND_TICKS = 10


class Scheduler:
    """Counts in ticks and rows only, so the same answers always give the same goals."""

    def __init__(self, limits: Limits, overlap: bool = True, replan: int | None = None) -> None:
        self.rows: Chunk = np.empty((0, len(limits.joints)))  # still to be played
        self._limits, self._overlap, self._replan = limits, overlap, replan
        self._length = 0  # of the latest chunk
        self._waited: int | None = None  # ticks since an unanswered request
        self._since_asking = 0  # rows played
        self._delays: deque[int] = deque([0], maxlen=8)

    @property
    def delay_ticks(self) -> int:
        """A pessimistic guess at how long the next answer will take."""
        return max(self._delays)

    def due(self) -> bool:
        if self._waited is not None:
            return False
        if not len(self.rows):
            return True
        if not self._overlap:
            return False
        if self._replan and self._since_asking >= self._replan:
            return True
        if 2 * self.delay_ticks > self._length:
            # Too slow to overlap. Asking sooner would only make more of the answer stale.
            return len(self.rows) <= self._length // 2
        return len(self.rows) <= math.ceil(self.delay_ticks * LATENCY_MARGIN) + SPARE_TICKS

    def asked(self) -> None:
        self._waited = self._since_asking = 0

    def ticked(self) -> None:
        if self._waited is not None:
            self._waited += 1

    def played(self) -> None:
        self.rows = self.rows[1:]
        self._since_asking += 1

    def receive(self, chunk: Chunk) -> None:
        """Row i was planned for i actions after the observation, so those played since go."""
        self._delays.append(self._waited or 0)
        self._waited, self._length = None, len(chunk)
        rows = chunk[self._since_asking :] if self._overlap else chunk[: self._replan]
        if len(rows) and len(self.rows):
            rows = rows + np.outer(self._fade(len(rows)), self._gap(rows[0]))
        if len(rows):
            self.rows = rows

    def _gap(self, first: Pose) -> Pose:
        return nearest_turn(self.rows[0], first, self._limits) - first

    def _fade(self, length: int) -> Pose:
        """How much of the disagreement with the old plan each new row keeps."""
        return np.maximum(0, 1 - np.arange(1, length + 1) / (BLEND_TICKS + 1))
