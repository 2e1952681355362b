"""What a dataset's values say about its columns, where the names are silent or misleading."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rig.column_names import Kind
from rig.columns import Columns, Pairing
from rig.errors import Refused
from rig.joints import role_of
from rig.recordings.metadata import EpisodeEntry
from rig.recordings.reader import Dataset, Motion

SAMPLE_EPISODES = 4
SWITCH_GAP = 1  # between a command's only two values; an encoder's jitter is no larger
MOVE_SHARE = 0.25  # of its distance from the state: a position this near to zero is a move
TRAIL_SHARE = 0.1  # of a position's size: a state that keeps this near to it is the same place
LARGEST_METRES = 10  # a position beyond it is in millimetres
METRES, MILLIMETRES = 1000.0, 1.0  # in millimetres


def sample(dataset: Dataset, episodes: Sequence[EpisodeEntry]) -> Motion:
    """The rows of the first few episodes that can be read, end to end."""
    none = np.empty((0, len(dataset.action_columns)))
    found = [Motion(none, none, np.empty((0, len(dataset.state_columns))))]
    for episode in episodes[: 4 * SAMPLE_EPISODES]:
        try:
            found.append(dataset.motion(episode))
        except Refused:
            continue  # whoever needs that episode reports it
        if len(found) > SAMPLE_EPISODES:
            break
    return Motion(
        np.concatenate([each.state for each in found]),
        np.concatenate([each.action for each in found]),
        np.concatenate([each.full_state for each in found]),
    )


def levels(values: NDArray[Any]) -> NDArray[Any]:
    """The distinct finite values, in order."""
    return np.unique(values[np.isfinite(values)])


def largest(values: NDArray[Any]) -> float:
    """The largest finite size among some values, or 0."""
    return float(np.abs(values[np.isfinite(values)]).max(initial=0))


def follows(rows: Motion) -> bool:
    """Whether the state keeps nearer to the action than to zero, as it does to its own goal."""
    return bool(np.nansum(np.abs(rows.action - rows.state)) < np.nansum(np.abs(rows.state)) / 2)


def with_switches(action: Columns, rows: Motion) -> Columns:
    """The action, in which a motor that is only ever told to open or to shut is a gripper."""
    switches: dict[int, Kind] = {
        at: "gripper"
        for at, name in enumerate(action.names)
        if action.kinds[at] == "angle"
        and not role_of(name)
        and len(told := levels(rows.action[:, at])) == 2
        and np.ptp(told) > SWITCH_GAP
    }
    return action.with_kinds(switches)


def mm_per_unit(state: Columns, action: Columns, rows: Motion) -> tuple[float, float]:
    """The units of the state's positions and of the action's.

    They are alike unless their names differ in it, or one repeats the other in another unit.
    """
    of_state, of_action = (
        [each.mm_per_unit for each in columns.meanings if each.mm_per_unit][:1]
        for columns in (state, action)
    )
    if of_state and of_action:
        return of_state[0], of_action[0]
    told, seen = rows.action[:, action.mask("position")], rows.state[:, action.mask("position")]
    known, usual = np.isfinite(told + seen), [METRES, MILLIMETRES]
    for theirs, ours in product(of_state or usual, of_action or usual):
        gap = np.abs(told - seen * theirs / ours)[known].sum()
        if theirs != ours and gap < TRAIL_SHARE * np.abs(told[known]).sum():
            return theirs, ours
    size = max(largest(told), largest(rows.full_state[:, state.mask("position")]))
    (unit,) = of_state or of_action or [MILLIMETRES if size > LARGEST_METRES else METRES]
    return unit, unit


def with_moves(action: Columns, rows: Motion, state_scale: float) -> Columns:
    """The action, in which a pose is relative if it stays near zero while the state's does not.

    `state_scale` turns a position of the state into the action's unit.
    """
    owners = set()
    for part in action.parts:
        if part.kind == "position":
            told, seen = rows.action[:, part.places], state_scale * rows.state[:, part.places]
            known = np.isfinite(told + seen)
            if np.abs(told[known]).sum() < MOVE_SHARE * np.abs((told - seen)[known]).sum():
                owners.add(action.meanings[part.places[0]].owner)
    told_of = [
        replace(each, relative=True)
        if each.kind in ("position", "rotation") and each.owner in owners
        else each
        for each in action.meanings
    ]
    return replace(action, meanings=tuple(told_of))


def named_as_paired(state: Columns, action: Columns, pairing: Pairing) -> Columns:
    """The state, in which each column that pairs with one of the action's has that one's name."""
    names, told = list(state.names), list(state.meanings)
    for at, place in enumerate(pairing.places):
        if place is not None:
            names[place] = action.names[at]
            if pairing.by_position or action.is_joint[at] or action.kinds[at] == "unknown":
                told[place] = action.meanings[at]
    taken = {*action.names}
    for place in {*range(len(state))} - {*pairing.places}:
        if names[place] in taken:
            names[place] = f"state.{names[place]}"
    return replace(state, names=tuple(names), meanings=tuple(told))
