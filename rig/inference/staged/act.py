"""ACT, as one stage that includes its normalisation."""

import numpy as np

from rig.inference.staged.model import StagedModel
from rig.policies.model import Answer, Query


class StagedAct(StagedModel):
    def predict(self, query: Query) -> Answer:
        seen = query.observations[-1]
        (actions,) = self._stages["model"](self._state(seen), *self._pictures(seen))
        return Answer(np.asarray(actions))
