"""A world's own scoring function: `goal.scorer = "score.py:score"`."""

import functools
import math
import sys
import types
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from numbers import Real
from traceback import extract_tb
from typing import Any

import numpy as np

from rig.sim.bodies import Bodies
from rig.sim.world_file import WorldFile

KEY = "goal.scorer"


@dataclass(frozen=True, slots=True)
class Scored:
    success: bool
    metrics: dict[str, float]


def load_scorer(world: WorldFile) -> Callable[[Bodies], Scored] | None:
    """The world's scorer, if it has one. Its file runs anew, so that no scene sways the next."""
    if not world.keys.goal.scorer:
        return None
    file, _, name = world.keys.goal.scorer.rpartition(":")
    module = sys.modules["rig_scorer"] = types.ModuleType("rig_scorer")
    _calling(world, lambda: exec(compile(world.files[KEY], file, "exec"), vars(module)))
    if not callable(function := getattr(module, name, None)):
        raise world.refusal(KEY, f"names `{name}`, which is no function of {file}.")
    return functools.partial(_score, world, function)


def _score(world: WorldFile, function: Callable[[Bodies], object], bodies: Bodies) -> Scored:
    answer = _calling(world, lambda: function(bodies))
    given = dict(answer) if isinstance(answer, Mapping) else {"success": answer}
    if not isinstance(
        success := given.pop("success", True if world.keys.goal.success else None), bool | np.bool_
    ):
        raise world.refusal(
            KEY,
            f"returned {answer!r}, which does not say whether it is a success.",
            'Return True or False, or a dict of numbers that holds that as "success".',
        )
    for name, value in given.items():
        if not (isinstance(value, Real | np.bool_) and math.isfinite(value)):
            raise world.refusal(KEY, f"gave {value!r} for `{name}`, which is no finite number.")
    return Scored(bool(success), {str(name): float(value) for name, value in given.items()})


def _calling(world: WorldFile, call: Callable[[], Any]) -> Any:
    try:
        return call()
    except Exception as error:  # the user's code may raise anything
        file = (world.keys.goal.scorer or "").rpartition(":")[0]
        lines = [each.lineno for each in extract_tb(error.__traceback__) if each.filename == file]
        place = f" at line {lines[-1]} of {file}" if lines else ""
        cause = f"{type(error).__name__}{place}: {str(error).rstrip('.')}."
        raise world.refusal(KEY, f"raised {cause}") from error
