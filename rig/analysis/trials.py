"""Recorded episodes as trials: what counts, and which belong together."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import msgspec

from rig.policies.identity import PolicyIdentity
from rig.recordings.notes import EpisodeInfo, Outcome
from rig.recordings.reader import Dataset


@dataclass(frozen=True, slots=True)
class Trial:
    """One recorded episode of one policy."""

    recording: str
    episode: int
    notes: EpisodeInfo
    fps: float

    @property
    def policy(self) -> str:
        return self.notes.policy

    @property
    def identity(self) -> PolicyIdentity:
        return PolicyIdentity.of(self.notes.settings)

    def renamed(self, policy: str) -> "Trial":
        return replace(self, notes=msgspec.structs.replace(self.notes, policy=policy))

    @property
    def outcome(self) -> Outcome:
        return self.notes.outcome

    @property
    def scored(self) -> bool:
        return self.outcome in ("success", "failure")

    @property
    def success(self) -> bool:
        """Whether the policy succeeded without help from the leader arm."""
        return self.outcome == "success" and not self.notes.summary.assisted

    @property
    def scene(self) -> int | None:
        return self.notes.session.scene if self.notes.session else None

    @property
    def condition(self) -> str:
        return self.notes.session.condition if self.notes.session else ""

    @property
    def stage(self) -> int:
        """The last stage reached. Only an unassisted success reaches the final one."""
        last = len(self.notes.session.design.stages) if self.notes.session else 0
        given = self.notes.verdicts[-1].stage if self.notes.verdicts else None
        return last if self.success else max(0, min(given or 0, last - 1))

    @property
    def seconds(self) -> float:
        return self.notes.summary.frames / (self.notes.summary.hz or self.fps)

    @property
    def measure(self) -> int:
        by_stage = self.notes.session and self.notes.session.design.measure == "stage"
        return self.stage if by_stage else self.success


def read_trials(dataset: Dataset) -> list[Trial]:
    return [
        Trial(dataset.name, entry.index, dataset.notes(entry), dataset.fps)
        for entry in dataset.episodes
    ]


def counted(trials: Iterable[Trial]) -> list[Trial]:
    """The trials that count: those with a score, and of two at one scene the first."""
    first: dict[object, Trial] = {}
    for trial in trials:
        session = trial.notes.session
        key = (session.design.id, session.scene, trial.policy) if session else id(trial)
        if trial.scored:
            first.setdefault(key, trial)
    return list(first.values())


def paired(trials: Sequence[Trial], a: str, b: str) -> list[tuple[Trial, Trial]]:
    """The scenes in which both were scored, in the order of a's trials."""
    of_a, of_b = (
        {
            (trial.notes.session.design.id, trial.scene): trial
            for trial in counted(trial for trial in trials if trial.policy == policy)
            if trial.notes.session
        }
        for policy in (a, b)
    )
    return [(trial, of_b[scene]) for scene, trial in of_a.items() if scene in of_b]


def paired_signs(trials: Sequence[Trial], a: str, b: str) -> list[int]:
    return [(x.measure > y.measure) - (x.measure < y.measure) for x, y in paired(trials, a, b)]
