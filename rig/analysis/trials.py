"""Recorded episodes as trials: what counts, and which belong together."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from msgspec.structs import replace as replace_fields

from rig.recordings.notes import Design, EpisodeInfo, Measure, Outcome
from rig.recordings.reader import Dataset

SAME_TIME_RATIO = 1.1
SAME_PROGRESS_CM = 0.1
MEASURE_NAMES: Mapping[Measure, str] = {
    "success": "success",
    "stage": "the stage reached",
    "time": "stage, then time",
    "progress": "progress",
}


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

    def renamed(self, policy: str) -> "Trial":
        return replace(self, notes=replace_fields(self.notes, policy=policy))

    @property
    def is_simulated(self) -> bool:
        return self.notes.bench == "sim"

    @property
    def outcome(self) -> Outcome:
        return self.notes.outcome

    @property
    def scored(self) -> bool:
        return self.outcome in ("success", "failure")

    @property
    def success(self) -> bool:
        return self.outcome == "success"

    @property
    def design(self) -> Design | None:
        return self.notes.session.design if self.notes.session else None

    @property
    def scene(self) -> int | None:
        return self.notes.session.scene if self.notes.session else None

    @property
    def condition(self) -> str:
        return self.notes.session.condition if self.notes.session else ""

    @property
    def factors(self) -> Mapping[str, str]:
        return self.notes.session.factors if self.notes.session else {}

    @property
    def stage(self) -> int:
        """The last stage that the policy reached by itself. Only a success reaches them all."""
        last = len(self.design.stages) if self.design else 0
        given = (self.notes.verdicts[-1].stage if self.notes.verdicts else None) or 0
        return last if self.success else given if 0 < given < last else 0

    @property
    def seconds(self) -> float:
        """How long it ran, without a first wait that its clock left out."""
        summary = self.notes.summary
        return (summary.frames - summary.unclocked_frames) / (summary.hz or self.fps)

    @property
    def simulated_scene(self) -> tuple[int, str] | None:
        """What makes two simulated trials start alike: the seed, and the hash of the world."""
        seed, world = self.notes.seed, self.notes.simulated_world
        return None if seed is None or world is None else (seed, world.hash)

    @property
    def progress_cm(self) -> float:
        return self.notes.score.progress_cm if self.notes.score else 0.0


def read_trials(dataset: Dataset) -> list[Trial]:
    return [Trial(dataset.name, e.index, dataset.notes(e), dataset.fps) for e in dataset.episodes]


def under(trial: Trial, design: Design) -> Trial:
    """A trial with a later design of its session, which may have grown or been reworded since."""
    notes, new = trial.notes, {(kind, old): new for kind, old, new in design.renamed}
    assert notes.session
    session = replace_fields(
        notes.session,
        design=design,
        condition=new.get(("condition", trial.condition), trial.condition),
        factors={
            new.get(("factor", k), k): new.get(("level", v), v) for k, v in trial.factors.items()
        },
    )
    verdicts = tuple(
        replace_fields(v, reason=new.get(("reason", v.reason), v.reason)) for v in notes.verdicts
    )
    return replace(trial, notes=replace_fields(notes, session=session, verdicts=verdicts))


def sign(a: Trial, b: Trial) -> int:
    """+1 if `a` did better than `b` by their session's measure, -1 if worse, and 0 for a tie."""
    measure = a.design.measure if a.design else "success"
    gap: float = a.success - b.success
    if measure in ("stage", "time"):
        gap = gap or a.stage - b.stage
    if measure == "time" and a.success and b.success:
        differ = max(a.seconds, b.seconds) > SAME_TIME_RATIO * min(a.seconds, b.seconds)
        gap = (b.seconds - a.seconds) * differ
    if measure == "progress" and not (a.success or b.success):
        gap = (a.progress_cm - b.progress_cm) * (
            abs(a.progress_cm - b.progress_cm) > SAME_PROGRESS_CM
        )
    return (gap > 0) - (gap < 0)


def first_tries(trials: Iterable[Trial]) -> list[Trial]:
    """The trials with a score, and of a policy's two at one scene of a session the first."""
    first: dict[object, Trial] = {}
    for trial in trials:
        if trial.scored:
            key = (trial.design.id, trial.scene, trial.policy) if trial.design else id(trial)
            first.setdefault(key, trial)
    return list(first.values())


def counted(trials: Iterable[Trial]) -> list[Trial]:
    """The trials that count. A policy's second go at a simulated scene is the same trial."""
    first: dict[object, Trial] = {}
    for trial in first_tries(trials):
        scene = trial.simulated_scene
        first.setdefault((trial.policy, scene) if scene else id(trial), trial)
    return list(first.values())


def by_scene(trials: Iterable[Trial]) -> dict[tuple[str, int], dict[str, Trial]]:
    """Each policy's scored trial in each session's scenes. Sessions come in order, as do scenes."""
    scenes: dict[str, dict[int, dict[str, Trial]]] = defaultdict(lambda: defaultdict(dict))
    for trial in first_tries(trials):
        if session := trial.notes.session:
            scenes[session.design.id][session.scene][trial.policy] = trial
    return {(id, scene): own[scene] for id, own in scenes.items() for scene in sorted(own)}


def paired(scenes: Iterable[Mapping[str, Trial]], a: str, b: str) -> list[tuple[Trial, Trial]]:
    """The scenes in which both were scored. A simulated one that comes again is left out."""
    pairs: dict[object, tuple[Trial, Trial]] = {}
    for scene in scenes:
        if a in scene and b in scene:
            pairs.setdefault(scene[a].simulated_scene or id(scene), (scene[a], scene[b]))
    return list(pairs.values())
