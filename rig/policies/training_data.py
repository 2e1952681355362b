"""What a policy was trained on, as its card and its checkpoint tell it."""

import math
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from rig.errors import Refused
from rig.files import parse_numbers
from rig.policies.card import Card, NamedCard, TrainedOn
from rig.policies.checkpoint import Checkpoint

WORLD_PREFIX = "world:"  # in `trained_on`, it stands for the scripted expert's play in that world


def training_worlds(card: Card) -> list[str]:
    """The names of the worlds that a card lists."""
    names = (each.dataset for each in _listed(card))
    return [name.removeprefix(WORLD_PREFIX) for name in names if name.startswith(WORLD_PREFIX)]


def training_datasets(named: NamedCard, card: Card) -> list[TrainedOn]:
    """The datasets that a policy was trained on: as `card` says, or else as its checkpoint does."""
    listed = [each for each in _listed(card) if not each.dataset.startswith(WORLD_PREFIX)]
    if not named.card.checkpoint:
        return listed
    with suppress(Refused):  # with a cluster, its files need not be on this machine
        if own := Checkpoint.find(named).trained_on:
            if not listed:
                return [own]
            if len(listed) == 1 and listed[0] in (
                TrainedOn(listed[0].dataset, each) for each in (None, own.episodes)
            ):
                return [replace(own, dataset=listed[0].dataset)]  # the card only says where it is
    return listed


def trained_episodes(listed: TrainedOn, tasks: Mapping[int, str]) -> set[int]:
    """Which episodes a policy has seen, by LeRobot's rules. `tasks` has each episode's task."""
    numbers = tasks if listed.episodes is None else listed.episodes
    excluded = {*parse_numbers(listed.exclude or ())}
    by_task = defaultdict(list)
    for number in parse_numbers(numbers) if isinstance(numbers, str) else numbers:
        if number not in excluded:
            by_task[tasks.get(number)].append(number)
    return {
        number
        for own in by_task.values()
        for number in own[: len(own) - math.ceil(len(own) * listed.eval_split)]
    }


def _listed(card: Card) -> list[TrainedOn]:
    return [TrainedOn(each) if isinstance(each, str) else each for each in card.trained_on]
