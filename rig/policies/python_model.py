"""A policy of the user's own: `python = "file.py:make"`."""

import hashlib
import importlib.util
import sys

import numpy as np

from rig.errors import Refused
from rig.policies.card import NamedCard
from rig.policies.model import Answer, Description, Query


class PythonModel:
    def __init__(self, named: NamedCard) -> None:
        file, _, function = (named.card.python or "").rpartition(":")
        path = named.path(file)
        spec = importlib.util.spec_from_file_location(f"rig_policy_{path.stem}", path)
        if not (path.is_file() and spec and spec.loader):
            raise Refused(
                f'python = "{named.card.python}" should name a file and a function in it, such as '
                f'"my_policy.py:make". There is no Python file {path}.'
            )
        sys.path.append(str(path.parent))  # so that it can import its neighbours
        module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        if not callable(make := getattr(module, function, None)):
            raise Refused(f"{path} has no function `{function}`.")
        self._policy = make(**named.card.options)
        if not callable(getattr(self._policy, "predict", None)):
            raise Refused(f"What {function}() in {path} returns has no predict(observation).")
        self.description = Description("python", hashlib.sha256(path.read_bytes()).hexdigest())

    def reset(self) -> None:
        if hasattr(self._policy, "reset"):
            self._policy.reset()

    def predict(self, query: Query) -> Answer:
        return Answer(np.asarray(self._policy.predict(query.observations[-1]), float))
