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
    """Decides when to ask for a chunk, and holds the rows that are still to be played.

    It counts in ticks and rows, never in seconds, so the same answers always give the same goals.
    """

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
        """Whether the next chunk should be asked for now."""
        if self._waited is not None:
            return False
        if not len(self.rows):
            return True
        if not self._overlap:
            return False
        if self._replan and self._since_asking >= self._replan:
            return True
        if not self.delay_ticks:  # an answer that takes no time needs none to spare
            return False
        if 2 * self.delay_ticks > self._length:
            # Too slow to overlap. Asking sooner would only make more of the answer stale.
            return len(self.rows) <= self._length // 2
        return len(self.rows) <= math.ceil(self.delay_ticks * LATENCY_MARGIN) + SPARE_TICKS

    def asked(self) -> None:
        """Note that a request has gone out."""
        self._waited = self._since_asking = 0

    def ticked(self) -> None:
        """Note that a tick has begun."""
        self._stood += 1
        if self._waited is not None:
            self._waited += 1

    def played(self) -> None:
        """Note that the first row has been played."""
        self._last, self.rows = self.rows[0], self.rows[1:]
        self._since_asking += 1
        self._stood -= 1

    def receive(self, chunk: Chunk) -> range:
        """Take a new chunk, without the rows for the actions played since its observation.

        Returns the steps of it that are kept.
        """
        waited, self._waited, self._length = self._waited or 0, None, len(chunk)
        self._delays.append(waited)
        kept = slice(self._since_asking, None) if self._overlap else slice(self._replan)
        if len(rows := chunk[kept]):
            self.rows = self._joined(chunk, rows)
            self._late, self._stood = waited > self._since_asking, 0
        return range(len(chunk))[kept]

    def _joined(self, chunk: Chunk, rows: Chunk) -> Chunk:
        """The plan from now on: `rows`, the rest of `chunk`, blended with the old plan.

        The blend ends before the next chunk is due, or else no chunk would ever play as it is.
        """
        if not len(self.rows) or self._last is None:
            return rows
        due_ticks = max(self._replan, self._delays[-1]) if self._replan else math.inf
        gap = nearest_turn(self.rows[0], rows[0], self._limits) - rows[0]
        share_of_gap = 1 - np.arange(1, len(rows) + 1) / min(BLEND_TICKS + 1, due_ticks)
        faded = rows + np.outer(np.maximum(0, share_of_gap), gap)
        gentle = self._in_small_steps(chunk, faded, gap, self._last)
        is_behind = ~np.isclose(gentle, faded).all(axis=1)
        return faded if (is_behind & (np.arange(1, len(rows) + 1) >= due_ticks)).any() else gentle

    def _in_small_steps(self, chunk: Chunk, faded: Chunk, gap: Pose, last: Pose) -> Chunk:
        """Follow `faded` from the `last` row played, in steps no larger than the chunk's own.

        Two cases need larger steps: a new target, and a timed plan that the arm has joined late.
        """
        own_step = self._largest_step(chunk)
        hurried_step = own_step + np.abs(gap) / SLOWEST_BLEND_TICKS
        is_new_target = np.abs(gap) > own_step * len(chunk)  # the chunk would never cover the gap
        blended = self._chase(faded, last, np.where(is_new_target, hurried_step, own_step))

        # A plan that keeps time at its top speed can be caught after a late start only by hurrying.
        deadline = min(len(faded), SLOWEST_BLEND_TICKS) - 1
        stays_behind = (np.abs(blended[deadline] - faded[deadline]) > NEAR_STEPS * own_step).any()
        passed = chunk[: max(1, len(chunk) - len(faded))]  # its first row, if none has been dropped
        if self._late and stays_behind and self._on_path(passed, own_step):
            return self._chase(faded, last, hurried_step)
        return blended

    def _largest_step(self, chunk: Chunk) -> Pose:
        """The largest step inside a chunk: of any arm joint, or for a gripper of any joint."""
        steps = np.abs(nearest_turn(chunk[1:], chunk[:-1], self._limits) - chunk[:-1])
        by_joint, is_angle = steps.max(axis=0, initial=0), self._limits.layout.is_angle
        return np.asarray(np.where(is_angle, by_joint[is_angle].max(), by_joint.max()))

    def _on_path(self, passed: Chunk, step: Pose) -> bool:
        """Whether the old plan is now near one of the rows that the new one has `passed`."""
        reach = (NEAR_STEPS + self._stood) * step
        return bool((np.abs(passed - self.rows[0]) <= reach).all(axis=1).any())

    def _chase(self, rows: Chunk, last: Pose, allowed: Pose) -> Chunk:
        """Follow `rows` from `last`, in steps of at most `allowed`."""
        chased = rows.copy()
        for at, row in enumerate(rows):
            step = nearest_turn(row, last, self._limits) - last
            excess = step - step.clip(-allowed, allowed)
            if at >= BLEND_TICKS and not excess.any():
                break
            last = chased[at] = row - excess
        return chased
