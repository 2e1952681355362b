"""A policy as a blocking function, on either side of the wire. All values are in its own units."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from rig.frames import Observation
from rig.joints import Mask, Pose
from rig.policies.card import Count, Solver

MAX_SIDE_PX = 4096
SAMPLING_KEYS = ("solver", "steps", "draws", "tickets")  # of [decode], that a sampler reads

type NoiseKey = tuple[str | int, ...]
type _Side = Annotated[int, msgspec.Meta(ge=1, le=MAX_SIDE_PX)]


class ImageInput(msgspec.Struct, frozen=True):
    """One image input."""

    size: tuple[_Side, _Side] | None = None  # width and height; None takes any
    trained_as: str | None = None  # the camera that was renamed into it for training


class StateRange(msgspec.Struct, frozen=True):
    """The states, or the actions, that a policy was trained on."""

    low: tuple[float, ...]
    high: tuple[float, ...]
    reached: bool  # False where the ends are only estimated from a standard deviation

    def of_columns(self, places: Sequence[int]) -> "StateRange":
        low, high = (tuple(ends[at] for at in places) for ends in (self.low, self.high))
        return StateRange(low, high, self.reached)


class Contents(msgspec.Struct, frozen=True):
    """What a policy's own names say that its state or its action holds."""

    parts: tuple[str, ...] = ()  # of a [layout], if the names tell them all
    poses: str = ""  # the names that speak of an end effector


class Description(msgspec.Struct, frozen=True):
    engine: str
    weights_hash: str | None  # None where a server does not tell
    precision: str | None = None
    cameras: dict[str, ImageInput] | None = None  # None takes whatever it is given
    joints: int | None = None
    steps: int | None = None  # of a chunk
    history: Annotated[int, msgspec.Meta(ge=1, le=64)] = 1  # observations, one frame apart
    honours: tuple[str, ...] = ()  # keys of [decode]
    spread: StateRange | None = None
    remarks: tuple[str, ...] = ()  # for the user
    reads_language: bool = False  # it cannot work without a task
    step: int | None = None  # of the training, at which it was saved
    replan: Count | None = None  # the steps of each chunk that it was meant to play, if not all
    ensemble_decay: Annotated[float, msgspec.Meta(ge=-1, le=10)] | None = None  # ACT's coefficient
    solvers: tuple[Solver, ...] = ("euler", "heun", "rk4")  # if it honours `solver`
    state_size: int | None = None  # the values in its state; `joints` counts those in an action
    state: Contents = Contents()
    action: Contents = Contents()
    action_spread: StateRange | None = None
    decodes_relative: bool = False  # it learnt relative actions, and makes them absolute itself


@dataclass(frozen=True, slots=True)
class Sampling:
    solver: Solver = "euler"
    steps: int | None = None  # None is the checkpoint's own
    draws: int = 1
    tickets: NDArray[np.float32] | None = None  # (K, *noise shape), in place of the draws


@dataclass(frozen=True, slots=True)
class Query:
    observations: tuple[Observation, ...]  # oldest first
    sampling: Sampling = Sampling()
    noise_key: NoiseKey = ()
    leftover: NDArray[Any] | None = None  # for real-time chunking: the rows not yet played
    delay_steps: int = 0  # of those, how many will be played before the answer comes
    observed: Pose | None = None  # the last state as the robot gave it, which stays at the bench


@dataclass(frozen=True, slots=True)
class Answer:
    actions: NDArray[Any]  # unchecked: any shape, any values
    evaluations: int | None = None  # of a sampler's network
    noise_shape: tuple[int, ...] | None = None
    files_hash: str | None = None  # of what a user's own policy has read, to its first answer
    short: Mapping[str, Mask] = field(default_factory=dict)  # by arm: the rows that miss their pose


class Model:
    """A loaded policy, inside the policy process. Each engine is a subclass."""

    description: Description

    def reset(self) -> None:
        """A new episode begins."""

    def predict(self, query: Query) -> Answer:
        raise NotImplementedError
