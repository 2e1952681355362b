"""A dataset's columns as policies take and give them, and the floor that needs no policy."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rig.analysis.rotation_forms import from_matrices, to_matrices
from rig.columns import Columns, Part, matching_part
from rig.errors import Refused
from rig.joints import SO_JOINTS, JointLayout
from rig.policies import layout
from rig.recordings.detect_units import DetectedUnits
from rig.recordings.reader import Motion
from rig.units import Units

type Values = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class EvalColumns:
    """The columns of a comparison. It gives joints in degrees if it can, and the rest as stored."""

    detected: DetectedUnits
    action: Columns  # SO arms in rig's order, and any other robot's as stored
    joints: JointLayout  # those that are converted, the action's first
    units: Units  # between their stored values and degrees
    converted: bool  # else `units` changes nothing, and policies get the values as stored

    @property
    def state(self) -> Columns:
        return self.detected.state

    @property
    def are_so_arms(self) -> bool:
        """Whether the action is just the joints of SO arms, all of which the state holds."""
        return holds_only_arms(self.action) and {*self.action.names} <= {*self.state.names}

    def units_of(self, names: Sequence[str]) -> Units:
        return self.units.for_columns(self.joints, names)

    def actions(self, motion: Motion) -> Values:
        places = [self.detected.action.names.index(name) for name in self.action.names]
        return self.units_of(self.action.names).to_degrees(motion.action[:, places])

    def states(self, motion: Motion, names: Sequence[str]) -> Values:
        """These columns of the state."""
        places = [self.state.names.index(name) for name in names]
        return self.units_of(names).to_degrees(motion.full_state[:, places])

    def floor(self, motion: Motion) -> Values:
        """For each frame, the action that leaves the robot where it is.

        That is the matching part of the state, or no move at all. A column with neither repeats
        the previous action.
        """
        actions, states = (
            self.actions(motion),
            self._like_actions(self.states(motion, self.state.names)),
        )
        floor = np.concatenate([actions[:1], actions[:-1]])
        for part in self.action.parts:
            if part.form and (seen := self._observed_rotation(part, states)) is not None:
                floor[:, part.places] = self._stored(seen, part)
            elif part.form and part.relative:
                floor[:, part.places] = self._stored(np.eye(3), part)
            elif part.relative or part.kind == "velocity":
                floor[:, part.places] = 0
        for at, name in enumerate(self.action.names):
            if name in self.state.names and not self.action.meanings[at].relative:
                floor[:, at] = states[:, self.state.names.index(name)]
        return floor

    @property
    def unmatched(self) -> list[str]:
        """The columns in which the floor repeats the previous action."""
        return [
            self.action.names[at]
            for part in self.action.parts
            if not (part.relative or part.kind == "velocity")
            and not (part.form and (seen := self._in_state(part)) and seen.form)
            for at in part.places
            if self.action.names[at] not in self.state.names
        ]

    def made_absolute(
        self, chunk: Values, state: Values, parts: Sequence[layout.Part], own: Units
    ) -> Values:
        """A chunk whose relative `parts` are applied to the `state`, where the dataset's are not.

        `own` are the policy's units, whose offsets a relative value does not have.
        """
        chunk, state = np.array(chunk, float), self._like_actions(state)
        for part in parts:
            places = range(len(self.action))[part.columns]
            if self.action.meanings[places[0]].relative:
                continue
            if not part.is_pose:
                origin = state[self._state_places(places, part.name)]
                chunk[:, places] += origin + (own.offset / own.scale)[places]
                continue
            turn = next((each for each in self.action.parts if each.places == (*places[3:],)), None)
            seen = self._observed_rotation(turn, state) if turn and turn.form else None
            if turn is None or turn.form is None or seen is None:
                raise _no_origin(part.name)
            origin = state[self._state_places(places[:3], part.name)]
            moved = seen @ to_matrices(chunk[:, turn.places], turn.form, degrees=False)
            chunk[:, places[:3]] = origin + chunk[:, places[:3]] @ seen.T
            chunk[:, turn.places] = self._stored(moved, turn)
        return chunk

    def _like_actions(self, states: Values) -> Values:
        """Whole states, with their positions in the unit of the action's."""
        scale = self.detected.state_mm_per_unit / self.detected.mm_per_unit
        return states * np.where(self.state.mask("position"), scale, 1)

    def _state_places(self, places: Sequence[int], part_name: str) -> list[int]:
        names = [self.action.names[at] for at in places]
        if not {*names} <= {*self.state.names}:
            raise _no_origin(part_name)
        return [*map(self.state.names.index, names)]

    def _in_state(self, part: Part) -> Part | None:
        return matching_part(self.state, self.action, part)

    def _observed_rotation(self, part: Part, states: NDArray[Any]) -> Values | None:
        if (seen := self._in_state(part)) and seen.form:
            return to_matrices(states[..., seen.places], seen.form, self.detected.euler_in_degrees)
        return None

    def _stored(self, matrices: Values, part: Part) -> Values:
        assert part.form
        return from_matrices(matrices, part.form, self.detected.euler_in_degrees)


def _no_origin(part_name: str) -> Refused:
    return Refused(
        f"The policy's `{part_name}` is relative, and the dataset's state and action do not both "
        "hold that part.",
        "If the dataset's actions are relative too, leave `relative` out of the card's [layout].",
    )


def holds_only_arms(action: Columns) -> bool:
    return len(action) == len(SO_JOINTS) * len(action.so_arms)


def needs_units(detected: DetectedUnits) -> bool:
    """Whether a policy's `units` speak of this dataset's actions, so that they must be honoured."""
    return bool(detected.action.so_arms) and not detected.in_ticks


def eval_columns(detected: DetectedUnits, units: Units | None) -> EvalColumns:
    """The columns of a dataset whose `detected.joints` have these `units`, if any are known."""
    action = detected.action
    if holds_only_arms(action):
        action = action.take([at for places in action.so_arms.values() for at in places])
    known = detected.joints
    first = [name for name in action.names if name in known.names]
    joints = JointLayout(tuple(dict.fromkeys([*first, *known.names])))
    as_stored = Units(np.ones(len(known)), np.zeros(len(known)))
    own = (units or as_stored).for_columns(known, joints.names)
    return EvalColumns(detected, action, joints, own, converted=units is not None)
