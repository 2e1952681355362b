"""How a policy's state is made from what is observed, and what its actions are made into."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from numpy.typing import NDArray

from rig.frames import Observation
from rig.joints import Chunk, Mask, Pose
from rig.units import Units


@dataclass(frozen=True, slots=True)
class Goals:
    """What some actions ask of a robot."""

    rows: Chunk
    short: Mapping[str, Mask] = field(default_factory=dict)  # by arm: the rows that miss their pose


class ActionSpace(Protocol):
    """Converts between a policy's vectors and a robot's."""

    @property
    def action_units(self) -> Units:
        """The conversion of each of an action's values. Only a joint's is more than a copy."""

    def encode_state(self, seen: Observation) -> NDArray[Any]: ...

    def to_joints(self, actions: NDArray[Any], observed: Pose) -> Goals:
        """Raises Fault("chunk") for a pose that is far out of reach."""

    def from_joints(self, rows: Chunk, observed: Pose) -> NDArray[Any]:
        """The actions that would have given these rows, for real-time chunking."""


@dataclass(frozen=True, slots=True)
class ColumnSpace(ActionSpace):
    """Passes every column on in its place, with no kinematics."""

    state_units: Units
    action_units: Units

    def encode_state(self, seen: Observation) -> NDArray[Any]:
        return self.state_units.from_degrees(seen.state)

    def to_joints(self, actions: NDArray[Any], observed: Pose) -> Goals:
        return Goals(self.action_units.to_degrees(actions))

    def from_joints(self, rows: Chunk, observed: Pose) -> NDArray[Any]:
        return self.action_units.from_degrees(rows)
