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
SLOWEST_BLEND_TICKS = 20
NEAR_STEPS = 2


class Scheduler:
    """Counts in ticks and rows only, so the same answers always give the same goals."""

    def __init__(self, limits: Limits, overlap: bool = True, replan: int | None = None) -> None:
        self.rows: Chunk = np.empty((0, len(limits.layout)))  # still to be played
        self._limits, self._overlap, self._replan = limits, overlap, replan
        self._last: Pose | None = None  # the row played last
        self._late = False  # the plan being played began after a standstill
        self._stood = 0  # ticks that it has since waited for the arm to reach it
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
        self._stood += 1
        if self._waited is not None:
            self._waited += 1

    def played(self) -> None:
        self._last, self.rows = self.rows[0], self.rows[1:]
        self._since_asking += 1
        self._stood -= 1

    def receive(self, chunk: Chunk) -> None:
        """Row i was planned for i actions after the observation, so those played since go."""
        waited, self._waited, self._length = self._waited or 0, None, len(chunk)
        self._delays.append(waited)
        rows = chunk[self._since_asking :] if self._overlap else chunk[: self._replan]
        if len(rows) and len(self.rows) and self._last is not None:
            rows = self._blend(chunk, rows, self._last)
        if len(rows):
            self.rows, self._late, self._stood = rows, waited > self._since_asking, 0

    def _blend(self, chunk: Chunk, rows: Chunk, last: Pose) -> Chunk:
        """Fade out the disagreement with the old plan, in steps no larger than the new one's."""
        limits = self._limits
        gap = nearest_turn(self.rows[0], rows[0], limits) - rows[0]
        fade = np.maximum(0, 1 - np.arange(1, len(rows) + 1) / (BLEND_TICKS + 1))
        faded = rows + np.outer(fade, gap)
        own = np.abs(nearest_turn(chunk[1:], chunk[:-1], limits) - chunk[:-1]).max(
            axis=0, initial=0
        )
        largest = np.where(limits.layout.is_angle, own[limits.layout.is_angle].max(), own.max())
        haste = np.abs(gap) / SLOWEST_BLEND_TICKS
        # A plan that would not cover the gap in its whole length is a new target, not a path.
        blended = self._chase(faded, last, largest + haste * (np.abs(gap) > largest * len(chunk)))
        # One that keeps time at its top speed can be caught after a late start only by hurrying.
        due, near = min(len(rows), SLOWEST_BLEND_TICKS) - 1, NEAR_STEPS * largest
        reach = near + self._stood * largest
        on_its_path = (np.abs(chunk[: -len(rows) or 1] - self.rows[0]) <= reach).all(axis=1).any()
        if self._late and on_its_path and (np.abs(blended[due] - faded[due]) > near).any():
            return self._chase(faded, last, largest + haste)
        return blended

    def _chase(self, rows: Chunk, last: Pose, allowed: Pose) -> Chunk:
        chased = rows.copy()
        for at, row in enumerate(rows):
            step = nearest_turn(row, last, self._limits) - last
            excess = step - step.clip(-allowed, allowed)
            if at >= BLEND_TICKS and not excess.any():
                break
            last = chased[at] = row - excess
        return chased
