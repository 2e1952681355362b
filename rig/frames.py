"""What one tick of the loop sees and does."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from rig.errors import Fault
from rig.joints import Chunk, Mask, Pose

type Image = NDArray[np.uint8]  # RGB, (height, width, 3)

type GuardReason = Literal[
    "range",
    "speed",
    "approach",
    "seam",
    "not-finite",
    "table",
    "self-collision",
    "other-arm",
    "eased",
    "obstructed",
    "runaway",
    "reach",
]
type Notice = Literal[
    "chunk",
    "waiting",
    "starved",
    "retry",
    "no-reading",
    "break",
    "reset",
    "stale",
    "warm",
    "squeeze",
]
GUARD_REASONS = frozenset(GuardReason.__value__.__args__)


@dataclass(frozen=True, slots=True)
class Event:
    reason: GuardReason | Notice
    subject: str = ""  # a joint or a camera

    def __str__(self) -> str:
        return f"{self.reason}:{self.subject}" if self.subject else self.reason


@dataclass(frozen=True, slots=True)
class Reading:
    """One sync read. A joint in `missing` carries its previous values."""

    state: Pose
    goal: Pose  # the one that each servo holds; NaN if it is limp, or that is out of range
    powered: Mask
    restarted: Mask  # it has lost the settings that it was given
    load_percent: NDArray[np.float64]
    load_limit_percent: NDArray[np.float64]
    supply_v: NDArray[np.float64]
    temperature_c: NDArray[np.float64]
    error_bits: NDArray[np.int64]
    missing: tuple[str, ...] = ()
    retried: bool = False


@dataclass(frozen=True, slots=True)
class Drive:
    """How the servos may go to their goals."""

    off: Mask  # these joints get no goal, and no torque
    torque_percent: NDArray[np.float64]  # at most; a servo's own limit may be lower
    speed_deg_s: float | None = None  # None is as fast as they can

    @classmethod
    def full(cls, joints: int) -> "Drive":
        return cls(np.zeros(joints, bool), np.full(joints, 100.0))


@dataclass(frozen=True, slots=True)
class StampedImage:
    pixels: Image
    taken_s: float
    changed_s: float  # when the picture last differed from the one before
    reopenings: int = 0  # of its camera, so far


@dataclass(frozen=True, slots=True)
class Observation:
    """What a policy is given: `state` in its card's units, `images` under its own names."""

    state: NDArray[np.floating]
    images: Mapping[str, Image]
    task: str
    load_percent: NDArray[np.floating] | None = None  # for a [layout] to put into the state


@dataclass(frozen=True, slots=True)
class Command:
    """What a source asks of the arm on one tick."""

    pose: Pose | None = None  # None holds the last goal
    is_waypoint: bool = False  # go there slowly, in a straight line
    events: tuple[Event, ...] = ()
    planned: Chunk | None = None  # the goals to come, for the live view
    latency_s: float | None = None  # of a policy's answer that arrived on this tick


@dataclass(frozen=True, slots=True)
class Frame:
    """The record of one tick."""

    time_s: float
    reading: Reading
    images: Mapping[str, StampedImage]
    wanted: Pose  # what the source asked for; the goal, where it asked for nothing
    goal: Pose  # what was sent
    events: tuple[Event, ...]
    fault: Fault | None
    planned: Chunk | None = None  # as in Command, as is the next
    latency_s: float | None = None

    @property
    def guarded(self) -> bool:
        return any(event.reason in GUARD_REASONS for event in self.events)
