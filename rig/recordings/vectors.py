"""Finds a dataset's state and action, and their columns' names, however its writer put them."""

import math
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec

from rig.columns import Columns
from rig.errors import Refused
from rig.feature_names import ACTION, STATE
from rig.files import read_small
from rig.joints import SO_ARM
from rig.recordings.metadata import Feature

MAX_COLUMNS = 1000
MODALITY_PATH = "meta/modality.json"
_KEYS = ((STATE, "state"), (ACTION, "actions"))  # LeRobot's, then openpi's


class _Slice(msgspec.Struct, frozen=True):
    start: int
    end: int
    original_key: str | None = None
    rotation_type: str | None = None
    absolute: bool = True


class _Modality(msgspec.Struct, frozen=True):
    """The file in which a dataset for GR00T names stretches of its vectors."""

    state: dict[str, _Slice] = {}
    action: dict[str, _Slice] = {}


def vector_keys(dataset: str, features: Mapping[str, Feature]) -> tuple[str, str]:
    """The keys of the state and of the action."""
    found = []
    for keys in _KEYS:
        if not (key := next((key for key in keys if key in features), None)):
            raise Refused(f"{dataset} has no `{keys[0]}`. It has: {', '.join(features)}.")
        if not 0 < math.prod(features[key].shape) <= MAX_COLUMNS:
            raise Refused(f"{dataset} must have from 1 to {MAX_COLUMNS} values in `{key}`.")
        found.append(key)
    return found[0], found[1]


def read_columns(
    root: Path, features: Mapping[str, Feature], keys: tuple[str, str]
) -> tuple[Columns, Columns]:
    """The columns of the state and of the action."""
    state, action = (_declared(features[key]) for key in keys)
    one_arm = len(state) == len(action) == len(SO_ARM)
    if one_arm or (state.named and action.named) or not (root / MODALITY_PATH).is_file():
        return state, action
    modality = msgspec.json.decode(read_small(root / MODALITY_PATH), type=_Modality)
    return _sliced(state, modality.state, keys[0]), _sliced(action, modality.action, keys[1])


def _declared(feature: Feature) -> Columns:
    count = math.prod(feature.shape)
    names = tuple(_listed(feature.names, count))
    return _named(names) if len(names) == count else Columns.unnamed(count)


@lru_cache(maxsize=16)  # most datasets in a list have the same columns
def _named(names: tuple[str, ...]) -> Columns:
    return Columns.of(names)


def _listed(names: Any, count: int) -> list[str]:
    """Names in order, from a list, from `{"motors": [...]}` or from `{name: index}`."""
    if isinstance(names, dict):
        places = [*names.values()]
        if all(type(place) is int for place in places):
            if len(places) != count:
                return []
            if sorted(places) not in ([*range(count)], [*range(1, count + 1)]):
                raise Refused(
                    f"In meta/info.json, the names of {count} columns have the places "
                    f"{', '.join(map(str, places))}, so their order is unknown.",
                    "Count them from 0 or from 1, or list the names in their order.",
                )
            return sorted(names, key=names.__getitem__)
        names = places
    if not isinstance(names, list):
        return []
    return [str(name) for each in names for name in (each if isinstance(each, list) else [each])]


def _sliced(columns: Columns, slices: Mapping[str, _Slice], key: str) -> Columns:
    """The columns under the names of their stretches, unless they have names of their own."""
    names = [f"value_{at}" for at in range(len(columns))]
    own = {
        name: each
        for name, each in slices.items()
        if each.original_key in (None, key) and 0 <= each.start < each.end <= len(columns)
    }
    for name, each in own.items():
        stem = "_".join(filter(None, ("delta" * (not each.absolute), name, each.rotation_type)))
        count = each.end - each.start
        names[each.start : each.end] = [
            f"{stem}_{at}" if count > 1 else stem for at in range(count)
        ]
    return Columns.of(names) if own and not columns.named else columns
