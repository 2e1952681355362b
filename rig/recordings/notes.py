"""What a recording keeps about each episode: JSON in `rig.episode`, on the episode's first frame.

It travels in a frame because LeRobot's editing tools drop extra files and episode columns.
"""

from datetime import datetime
from importlib.metadata import version
from typing import Any, Literal

import msgspec

from rig.errors import Refused
from rig.extras import PROJECT

FORMAT = 2

type Outcome = Literal["unscored", "success", "failure", "void"]
type Measure = Literal["success", "stage", "time", "progress"]
type Test = Literal["sign", "sequential", "early", "choose"]


def _now() -> str:
    return datetime.now().astimezone().isoformat(timespec="microseconds")


class Verdict(msgspec.Struct, frozen=True):
    outcome: Outcome
    by: Literal["operator", "physics", "rig"] = "operator"
    stage: int | None = None
    reason: str = ""
    note: str = ""
    given: str = msgspec.field(default_factory=_now)


class Score(msgspec.Struct, frozen=True):
    """A simulated rollout, measured from the physics."""

    success: bool
    progress_cm: float  # the items' first distance to their places, less their last
    best_progress_cm: float
    contact: bool  # the arm touched one of them
    strike_at_reset: bool  # the arm touched anything as the scene began
    stage: int = 0  # the last that it reached, of the world's `stages`
    stages: int = 0
    metrics: dict[str, float] = {}  # whether it reached each stage, and what a scorer measured


class WorldInfo(msgspec.Struct, frozen=True):
    """The simulated world of an episode."""

    name: str
    hash: str  # of its keys and its files' contents
    file_hash: str  # the same, before any changes
    changes: dict[str, Any] = {}  # the keys that a session's condition has set


# Format 1 had one world, which the shipped `cube` restates.
FIRST_WORLD = WorldInfo("cube", "70dc88d7a1219d46", "70dc88d7a1219d46")


class Summary(msgspec.Struct, frozen=True):
    frames: int = 0
    fault: str | None = None
    hz: float = 0.0
    starved_ticks: int = 0
    guarded_ticks: int = 0
    inference_ms: float | None = None  # the median, from asking to the answer
    events: dict[str, int] = {}  # ticks on which each event occurred
    assisted: bool = False  # the leader arm took over for a while
    unclocked_frames: int = 0  # of a trial's first wait and approach, which its time leaves out
    standstill: str = ""  # why a policy moved the arm nowhere, if so, and what to do about it


class Design(msgspec.Struct, frozen=True):
    """What a session fixes before its first trial. Only its length and its wording may change."""

    id: str
    policies: tuple[str, ...]
    scenes: int
    measure: Measure
    test: Test
    stages: tuple[str, ...]
    blind: bool
    first_scenes: int | None = None  # how many it began with, once `--more` has changed that
    renamed: tuple[tuple[str, str, str], ...] = ()  # mended wording: its kind, the old and the new

    @property
    def budget(self) -> int:
        """The number of scenes that its test was set up for."""
        return self.first_scenes or self.scenes


class TrialInfo(msgspec.Struct, frozen=True):
    """A trial's place in its session."""

    design: Design
    scene: int
    condition: str
    factors: dict[str, str] = {}  # the level of each


class EpisodeInfo(msgspec.Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    rig_version: str = msgspec.field(default_factory=lambda: version(PROJECT))
    started: str = msgspec.field(default_factory=_now)
    units: str = "degrees"
    bench: Literal["real", "virtual", "sim"]
    calibration: dict[str, Any]
    safety: dict[str, Any]
    world: dict[str, Any] = {}  # what else about the bench shapes a trial
    simulated: WorldInfo | None = None
    task: str  # at its start
    task_changes: tuple[tuple[int, str], ...] = ()  # the first frame of each later task
    policy: str  # or "leader"
    demonstration: bool = False
    run: str = ""  # the same for all episodes that one command played
    settings: dict[str, Any] = {}  # the policy's card, weights' hash and engine
    trial: int | None = None
    session: TrialInfo | None = None
    seed: int | None = None
    limit_s: float | None = None  # how long it was allowed to last
    lockstep_latency_s: float | None = None
    cameras_moved_px: dict[str, float] = {}  # from their reference views
    resumed: bool = False  # began where a fault had stopped the arm
    events_before: dict[str, int] = {}  # since the previous episode
    summary: Summary = Summary()
    score: Score | None = None
    verdicts: tuple[Verdict, ...] = ()  # every one given; the last counts

    @property
    def outcome(self) -> Outcome:
        """What the episode counts as. A success that needed the leader is the policy's failure."""
        given = self.verdicts[-1].outcome if self.verdicts else "unscored"
        return "failure" if given == "success" and self.summary.assisted else given

    @property
    def simulated_world(self) -> WorldInfo | None:
        """The world that it was played in, if it was simulated."""
        return self.simulated or (FIRST_WORLD if self.bench == "sim" else None)

    def tasks(self, frames: int) -> list[str]:
        """The task of each frame."""
        changes, task = dict(self.task_changes), self.task
        return [task := changes.get(frame, task) for frame in range(frames)]

    def with_verdict(self, verdict: Verdict) -> "EpisodeInfo":
        """The same notes with one more verdict, which is then the one that counts."""
        return msgspec.structs.replace(self, verdicts=(*self.verdicts, verdict))


class _Version(msgspec.Struct, frozen=True):
    format: int = 1
    rig_version: str = ""


def decode_notes(text: str, origin: object) -> EpisodeInfo:
    try:
        if (written := msgspec.json.decode(text, type=_Version)).format > FORMAT:
            raise Refused(
                f"{origin} was recorded by a newer rig, {written.rig_version}.", "Upgrade rig."
            )
        return msgspec.json.decode(text, type=EpisodeInfo)
    except (msgspec.DecodeError, TypeError, RecursionError) as error:
        raise Refused(f"{origin} has an episode whose notes cannot be read: {error}.") from None
