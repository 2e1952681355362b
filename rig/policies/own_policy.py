"""How rig calls a policy of the user's own, in a policy process or in the caller's."""

import dataclasses
import inspect
from typing import Any

import numpy as np

from rig.policies.model import SAMPLING_KEYS, Answer, Query


class OwnPolicy:
    """An object with `predict`, and whichever of the optional parts in docs/python.md it has."""

    def __init__(self, policy: Any) -> None:
        self._policy = policy
        self._takes = {"decode", "noise_key"} & {*inspect.signature(policy.predict).parameters}
        keys = getattr(policy, "decode_keys", SAMPLING_KEYS) if "decode" in self._takes else ()
        self.honours = tuple(key for key in SAMPLING_KEYS if key in keys)

    def reset(self) -> None:
        if hasattr(self._policy, "reset"):
            self._policy.reset()

    def predict(self, query: Query) -> Answer:
        offered = {"decode": dataclasses.asdict(query.sampling), "noise_key": query.noise_key}
        actions = self._policy.predict(
            query.observations[-1], **{key: offered[key] for key in self._takes}
        )
        evaluations, shape = (
            getattr(self._policy, key, None) for key in ("evaluations", "noise_shape")
        )
        return Answer(
            np.asarray(actions, float),
            None if evaluations is None else int(evaluations),
            None if shape is None else tuple(map(int, shape)),
        )
