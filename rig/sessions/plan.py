"""A session's plan, as users type it, and the order of trials that follows from it."""

from collections import Counter
from itertools import zip_longest
from pathlib import Path
from typing import Annotated, Literal

import msgspec
import numpy as np
from msgspec.structs import replace

from rig.errors import Refused
from rig.files import Config, locate, parse, parse_numbers, read_toml
from rig.unit_names import UnitName

MAX_SCENES = 10_000

type _Menu = Annotated[tuple[str, ...], msgspec.Meta(max_length=9)]  # a digit picks from it


class Condition(Config, frozen=True):
    name: str
    scenes: Annotated[int, msgspec.Meta(ge=1, le=MAX_SCENES)] | None = None
    setup: str = ""  # what the operator is told to lay out
    task: str = ""
    dataset: str | None = None  # whose first frames and states are the scenes
    episodes: str | tuple[int, ...] | None = None
    units: UnitName | None = None  # the dataset's
    cameras: dict[str, str] = {}  # the bench's camera = the dataset's


class Plan(Config, frozen=True):
    conditions: tuple[Condition, ...] = ()
    order: Literal["shuffled", "blocks"] = "shuffled"
    measure: Literal["success", "stage"] = "success"
    test: Literal["sign", "sequential"] = "sign"
    task: str = ""
    seconds: Annotated[float, msgspec.Meta(ge=0.1, le=86400)] | None = None
    stages: _Menu = ()
    reasons: _Menu = ()


class Scene(msgspec.Struct, frozen=True):
    condition: int
    episode: int | None  # of the condition's dataset
    order: tuple[int, ...]  # of the policies


def load_plan(path: Path | None, trials: int | None) -> Plan:
    """Read a plan, and give each condition its number of scenes and its list of episodes."""
    plan = parse(read_toml(path), Plan, path) if path else Plan()
    if not (plan.conditions or trials):
        raise Refused("Give --trials, the number of scenes, or a --plan with [[conditions]].")
    conditions = tuple(_counted(each, path or Path()) for each in plan.conditions)
    conditions = conditions or (Condition("", trials),)
    total = sum(condition.scenes or 0 for condition in conditions)
    if trials not in (None, total):
        raise Refused(
            f"{path} has {total} scenes, and --trials says {trials}.", "Leave --trials out."
        )
    if total > MAX_SCENES:
        raise Refused(f"A session has at most {MAX_SCENES:,} scenes, and this one has {total:,}.")
    for name, count in Counter(condition.name for condition in conditions).items():
        if count > 1:
            raise Refused(f"{path} has {count} conditions named `{name}`.")
    if plan.measure == "stage" and not plan.stages:
        raise Refused(f'{path} has measure = "stage", and lists no `stages`.')
    return replace(plan, conditions=conditions)


def _counted(condition: Condition, path: Path) -> Condition:
    origin = f"{path}: condition `{condition.name}`"
    if condition.dataset is None and condition.episodes is None and condition.scenes:
        return condition
    if condition.dataset is None or not condition.episodes:
        raise Refused(f"{origin} needs `scenes`, or a `dataset` and its `episodes`.")
    episodes = tuple(parse_numbers(condition.episodes))
    if condition.scenes not in (None, len(episodes)):
        raise Refused(f"{origin} has {condition.scenes} scenes and {len(episodes)} episodes.")
    dataset = locate(condition.dataset, path.parent.resolve())
    return replace(condition, scenes=len(episodes), episodes=episodes, dataset=dataset)


def lay_out(plan: Plan, policies: int, seed: int) -> tuple[Scene, ...]:
    """Draw the scenes, and the order of the policies in each.

    Each policy takes each place equally often, to within one, overall and in each condition. The
    orders are shuffled, so one scene's does not give away the next's.
    """
    random = np.random.default_rng(seed)
    first = random.permutation(policies)
    scenes: list[Scene] = []
    for at, condition in enumerate(plan.conditions):
        turns = len(scenes) + random.permutation(condition.scenes or 0)
        episodes = parse_numbers(condition.episodes or ())
        for turn, episode in zip_longest(turns, episodes):
            order = np.roll(first, turn)
            scenes.append(Scene(at, episode, tuple(order.tolist())))
    if plan.order == "shuffled":
        scenes = [scenes[at] for at in random.permutation(len(scenes))]
    return tuple(scenes)
