"""ACT's temporal ensembling: each goal is a weighted mean of every chunk that has predicted it."""

import numpy as np

from rig.control.scheduler import Scheduler
from rig.joints import Chunk
from rig.safety.guard import nearest_turn
from rig.safety.limits import Limits


class Ensemble(Scheduler):
    """Asks again after `replan` rows, or as soon after that as the last answer is in.

    As in LeRobot, the n-th chunk to predict a row weighs exp(-decay * n), counting from 0.
    """

    def __init__(self, limits: Limits, decay: float, replan: int) -> None:
        super().__init__(limits, replan=replan)
        self._decay = decay
        self._counts = np.empty(0, int)  # of the chunks in each row's mean

    def due(self) -> bool:
        """Not while the arm approaches a row, which would count one moment's chunk many times."""
        return super().due() and bool(self._since_asking or not len(self.rows))

    def played(self) -> None:
        super().played()
        self._counts = self._counts[1:]

    def _joined(self, chunk: Chunk, rows: Chunk) -> Chunk:
        shared = min(len(rows), len(self.rows))
        counts = np.append(self._counts[:shared], np.zeros(len(rows) - shared, int))
        # A new chunk's share of the mean is its weight over the sum of all weights so far.
        log_weights = -self._decay * np.arange(counts.max() + 1)
        shares = np.exp(log_weights - np.logaddexp.accumulate(log_weights))[counts, None]
        earlier = np.vstack(
            [nearest_turn(self.rows[:shared], rows[:shared], self._limits), rows[shared:]]
        )
        self._counts = counts + 1
        return np.asarray(earlier + shares * (rows - earlier))
