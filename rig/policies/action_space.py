"""How a policy's state is made from what is observed, and what its actions are made into."""

from dataclasses import dataclass
from typing import Any, Protocol

from numpy.typing import NDArray

from rig.frames import Observation
from rig.joints import Chunk, Pose
from rig.units import Units


class ActionSpace(Protocol):
    """Converts between a policy's vectors and a robot's."""

    @property
    def action_units(self) -> Units:
        """The conversion of each of an action's values. Only a joint's is more than a copy."""

    def encode_state(self, seen: Observation) -> NDArray[Any]: ...

    def to_joints(self, actions: NDArray[Any], observed: Pose) -> Chunk: ...

    def from_joints(self, rows: Chunk, observed: Pose) -> NDArray[Any]:
        """The actions that would have given these rows, for real-time chunking."""


@dataclass(frozen=True, slots=True)
class ColumnSpace(ActionSpace):
    """Passes every column on in its place, and converts only its units."""

    state_units: Units
    action_units: Units

    def encode_state(self, seen: Observation) -> NDArray[Any]:
        return self.state_units.from_degrees(seen.state)

    def to_joints(self, actions: NDArray[Any], observed: Pose) -> Chunk:
        return self.action_units.to_degrees(actions)

    def from_joints(self, rows: Chunk, observed: Pose) -> NDArray[Any]:
        return self.action_units.from_degrees(rows)
