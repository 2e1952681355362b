"""What a recording keeps about each episode: JSON in `rig.episode`, on the episode's first frame.

It travels in a frame because LeRobot's editing tools drop extra files and episode columns.
"""

from datetime import datetime
from importlib.metadata import version
from typing import Any, Literal

import msgspec

from rig.errors import Refused
from rig.extras import PROJECT

FORMAT = 1

type Outcome = Literal["unscored", "success", "failure", "void"]


def _now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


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
    progress_cm: float  # the cube's first distance to the goal, less its last
    best_progress_cm: float
    contact: bool  # the arm touched the cube
    strike_at_reset: bool  # the arm touched anything as the scene began


class Summary(msgspec.Struct, frozen=True):
    frames: int = 0
    fault: str | None = None
    hz: float = 0.0
    starved_ticks: int = 0
    guarded_ticks: int = 0
    inference_ms: float | None = None  # the median, from asking to the answer
    events: dict[str, int] = {}  # ticks on which each event occurred
    assisted: bool = False  # the leader arm took over for a while


class Design(msgspec.Struct, frozen=True):
    """What a session fixes before its first trial."""

    id: str
    policies: tuple[str, ...]
    scenes: int
    measure: Literal["success", "stage"]
    test: Literal["sign", "sequential"]
    stages: tuple[str, ...]
    blind: bool


class TrialInfo(msgspec.Struct, frozen=True):
    """A trial's place in its session."""

    design: Design
    scene: int
    condition: str


class EpisodeInfo(msgspec.Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    rig_version: str = msgspec.field(default_factory=lambda: version(PROJECT))
    started: str = msgspec.field(default_factory=_now)
    units: str = "degrees"
    bench: Literal["real", "virtual", "sim"]
    calibration: dict[str, Any]
    safety: dict[str, Any]
    task: str
    policy: str  # or "leader"
    settings: dict[str, Any] = {}  # the policy's card, weights' hash and engine
    trial: int | None = None
    session: TrialInfo | None = None
    seed: int | None = None
    lockstep_latency_s: float | None = None
    cameras_moved_px: dict[str, float] = {}  # from their reference views
    resumed: bool = False  # began where a fault had stopped the arm
    events_before: dict[str, int] = {}  # since the previous episode
    summary: Summary = Summary()
    score: Score | None = None
    verdicts: tuple[Verdict, ...] = ()  # every one given; the last counts

    @property
    def outcome(self) -> Outcome:
        return self.verdicts[-1].outcome if self.verdicts else "unscored"

    def with_verdict(self, verdict: Verdict) -> "EpisodeInfo":
        """The same notes with one more verdict, which is then the one that counts."""
        return msgspec.structs.replace(self, verdicts=(*self.verdicts, verdict))


def decode_notes(text: str, origin: object) -> EpisodeInfo:
    try:
        notes = msgspec.json.decode(text, type=EpisodeInfo)
    except (msgspec.DecodeError, TypeError, RecursionError) as error:
        raise Refused(f"{origin} has an episode whose notes cannot be read: {error}.") from None
    if notes.format > FORMAT:
        raise Refused(f"{origin} was recorded by a newer rig, {notes.rig_version}.", "Upgrade rig.")
    return notes
