"""The figures of an offline comparison. A mean is None where no frame counts towards it."""

from dataclasses import dataclass
from typing import Literal

from rig.analysis.offline.metrics import Means, PartErrors
from rig.unit_names import UnitName

type Resample = Literal["episodes", "datasets", "frames"]


@dataclass(frozen=True, kw_only=True)
class PolicyErrors(Means):
    """One policy's mean errors: within the window, and then by dataset, split and horizon."""

    median_mae: float | None  # of the episodes' chunk errors
    mse: float | None
    episode_mse: float | None  # with the same weight for each episode
    per_part: dict[str, PartErrors]
    horizon: int
    evaluations: int | None
    step: int | None  # of its training
    knows_training: bool  # without that, it has no clean and no contaminated figure
    per_dataset: dict[str, float | None]
    splits: dict[str, float | None]
    longer_windows: dict[str, float | None]
    per_step_to_horizon: list[float | None]


@dataclass(frozen=True, kw_only=True)
class PairDifference:
    """Policy a's error less policy b's, on one split. The verdict and the wins are a's."""

    a: str
    b: str
    split: str
    delta: float | None
    ci95: tuple[float, float]
    verdict: Literal["better", "worse", "undecided"]
    clusters: int
    wins: int
    losses: int
    p: float  # of the sign test over episodes
    p_holm: float  # of the test on the mean, corrected for the number of pairs


@dataclass(frozen=True, slots=True)
class WorstFrame:
    policy: str
    dataset: str
    episode: int
    frame: int
    chunk_mae: float


@dataclass(frozen=True, slots=True)
class PairChange:
    a: str
    b: str
    delta: float


@dataclass(frozen=True, slots=True)
class LeftOut:
    """A flawed dataset, and how leaving it out has changed each figure."""

    dataset: str
    reason: str
    change: dict[str, Means]
    pairs: list[PairChange]


@dataclass(frozen=True, slots=True)
class SetApart:
    """A dataset that could not be compared on at all."""

    dataset: str
    reason: str


@dataclass(frozen=True, kw_only=True)
class CompareResult:
    window: int
    stride: int
    frames: int
    episodes: int
    units: str  # of the errors
    resample: Resample
    datasets: dict[str, UnitName | None]
    policies: dict[str, PolicyErrors]
    split_frames: dict[str, int]  # every policy's splits hold these same frames
    baseline: str | None
    pairs: list[PairDifference]
    equal_cost: list[PairDifference]  # of a sweep: settings with as many evaluations
    worst_frames: list[WorstFrame]
    left_out: list[LeftOut]
    notes: list[str]
    set_apart: list[SetApart]
    computed: int  # predictions that the cache did not hold
