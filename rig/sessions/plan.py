"""A session's plan, as users type it, and the order of trials that follows from it."""

import itertools
import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from msgspec.structs import replace

from rig.errors import Refused
from rig.files import Config, locate, parse, parse_numbers, read_toml, refuse_unknown
from rig.recordings.notes import Measure, Test
from rig.sim.world_file import anchored
from rig.unit_names import UnitName

MAX_SCENES, MAX_TEXT_CHARS = 10_000, 2000
_PLACEHOLDER = re.compile(r"\{([^{}]+)\}")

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
    factors: dict[str, str] = {}  # its level of each
    world: dict[str, Any] = {}  # keys of the simulated world that it sets


class Plan(Config, frozen=True):
    conditions: tuple[Condition, ...] = ()
    order: Literal["shuffled", "blocks"] = "shuffled"
    measure: Measure = "success"
    test: Test = "sign"
    task: str = ""
    seconds: Annotated[float, msgspec.Meta(ge=0.1, le=86400)] | None = None
    stages: _Menu = ()
    reasons: _Menu = ()
    factors: dict[str, Annotated[tuple[str, ...], msgspec.Meta(min_length=1)]] = {}
    setup: str = ""  # for conditions that have none


class Scene(msgspec.Struct, frozen=True):
    condition: int
    episode: int | None  # of the condition's dataset
    order: tuple[int, ...]  # of the policies


def load_plan(path: Path | None, trials: int | None, stages: tuple[str, ...] = ()) -> Plan:
    """Read a plan, and give each condition its number of scenes and its list of episodes.

    `stages` are a simulated world's, for a plan that measures stages and lists none.
    """
    plan = parse(read_toml(path), Plan, path) if path else Plan()
    if plan.measure == "stage":
        plan = replace(plan, stages=plan.stages or stages)
    if plan.factors:
        plan = replace(plan, conditions=_combinations(plan, trials, path))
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


def _combinations(plan: Plan, trials: int | None, path: Path | None) -> tuple[Condition, ...]:
    """A condition for each combination of the factors' levels, all with as many scenes."""
    count = math.prod(map(len, plan.factors.values()))
    if plan.conditions:
        raise Refused(f"{path} has both [factors] and [[conditions]].", "Keep one of them.")
    if count > MAX_SCENES:
        raise Refused(
            f"{path}: its factors make {count:,} conditions, and the limit is {MAX_SCENES:,}."
        )
    if not trials or trials % count:
        example = count * math.ceil((trials or 30) / count)
        raise Refused(
            f"{path}: its factors make {count} conditions, and each needs as many scenes.",
            f"Give --trials a multiple of {count}, such as {example}.",
        )
    refuse_unknown(_PLACEHOLDER.findall(plan.task + plan.setup), plan.factors, str(path), "factor")

    longest = {factor: max(map(len, levels)) for factor, levels in plan.factors.items()}
    filled = [*_PLACEHOLDER.findall(plan.task + plan.setup), *plan.factors]
    if (
        len(plan.task + plan.setup) + sum(len(name) + longest[name] for name in filled)
        > MAX_TEXT_CHARS
    ):
        raise Refused(f"{path}: a condition's texts would be over {MAX_TEXT_CHARS:,} characters.")

    def condition(levels: dict[str, str]) -> Condition:
        task, setup = (_PLACEHOLDER.sub(lambda m: levels[m[1]], t) for t in (plan.task, plan.setup))
        setup = setup or ", ".join(f"{factor}: {level}" for factor, level in levels.items())
        return Condition(", ".join(levels.values()), trials // count, setup, task, factors=levels)

    rows = itertools.product(*plan.factors.values())
    return tuple(condition(dict(zip(plan.factors, row, strict=True))) for row in rows)


def _counted(condition: Condition, path: Path) -> Condition:
    origin = f"{path}: condition `{condition.name}`"
    condition = replace(condition, world=anchored(condition.world, path.parent.resolve(), origin))
    if condition.dataset is None and condition.episodes is None and condition.scenes:
        return condition
    if condition.dataset is None or not condition.episodes:
        raise Refused(f"{origin} needs `scenes`, or a `dataset` and its `episodes`.")
    episodes = tuple(parse_numbers(condition.episodes))
    if condition.scenes not in (None, len(episodes)):
        raise Refused(f"{origin} has {condition.scenes} scenes and {len(episodes)} episodes.")
    dataset = locate(condition.dataset, path.parent.resolve())
    return replace(condition, scenes=len(episodes), episodes=episodes, dataset=dataset)


def lay_out(plan: Plan, policies: int, seed: int | Sequence[int]) -> tuple[Scene, ...]:
    """Draw the scenes, and the order of the policies in each.

    Each policy takes each place equally often, to within one, overall and in each condition. The
    orders are shuffled, so one scene's does not give away the next's. A session that may end early
    takes its conditions in turns, so that it has met them evenly wherever it ends.
    """
    random = np.random.default_rng(seed)
    first = random.permutation(policies)
    scenes: list[Scene] = []
    places: list[float] = []  # how far through its condition each scene is
    for at, condition in enumerate(plan.conditions):
        count = condition.scenes or 0
        turns = len(scenes) + random.permutation(count)
        if plan.test != "sign":  # each few of its scenes are then balanced too
            groups = np.split(
                len(scenes) + np.arange(count), range(2 * policies, count, 2 * policies)
            )
            turns = np.concatenate([random.permutation(group) for group in groups])
        for turn, episode in zip_longest(turns, parse_numbers(condition.episodes or ())):
            scenes.append(Scene(at, episode, tuple(np.roll(first, turn).tolist())))
        places += [(number + 0.5) / count for number in range(count)]
    if plan.order == "blocks":
        return tuple(scenes)
    order = random.permutation(len(scenes)).tolist()
    return tuple(
        scenes[at]
        for at in (order if plan.test == "sign" else sorted(order, key=places.__getitem__))
    )


def further_scenes(plan: Plan, count: int) -> Plan:
    """The plan for `count` more scenes, shared among its conditions as its own are."""
    own = [0 if each.dataset else each.scenes or 0 for each in plan.conditions]
    if not any(own):
        raise Refused(
            "This session's scenes are a dataset's episodes, and it has played them all.",
            "Start another session on other episodes. `rig report` pools the two.",
        )
    ends = np.round(np.cumsum([0, *own]) * count / sum(own)).astype(int)
    shares = zip(plan.conditions, np.diff(ends).tolist(), strict=True)
    return replace(plan, conditions=tuple(replace(c, scenes=n, episodes=None) for c, n in shares))


def is_even(plan: Plan, played: Sequence[Scene]) -> bool:
    """Whether these scenes have met every condition and, if all are as large, equally often."""
    counts = Counter(scene.condition for scene in played)
    same_size = len({condition.scenes for condition in plan.conditions}) == 1
    return len(counts) == len(plan.conditions) and not (same_size and len({*counts.values()}) > 1)
