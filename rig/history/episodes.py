"""`rig show`: a recording's episodes, or all that happened in one of them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rig.analysis.pages.tables import Table, number, with_content
from rig.errors import Refused
from rig.frames import GUARD_REASONS
from rig.history.entry import when
from rig.history.recording import Recording
from rig.options import check_count
from rig.progress import Progress
from rig.recordings.metadata import EpisodeEntry
from rig.recordings.notes import Outcome, Verdict
from rig.recordings.reader import Dataset

STILL_BLIND = (
    "This session is blind until it is finished and scored, so nothing here tells which policy "
    "played."
)


@dataclass(frozen=True, slots=True)
class Occurrence:
    """One kind of event on one joint or camera, over a whole episode."""

    reason: str
    subject: str
    ticks: int
    first_s: float  # into the video
    last_s: float


@dataclass(frozen=True, kw_only=True)
class EpisodeView:
    """An episode as it may be shown. What is not known, or is still a secret, is None."""

    episode: int
    frames: int
    seconds: float  # of its video
    task: str
    started: str | None = None
    scene: int | None = None  # from 1
    condition: str = ""
    world: str | None = None  # if it was simulated
    policy: str | None = None
    outcome: Outcome | None = None
    verdicts: Sequence[Verdict] = ()  # every one given; the last counts
    assisted: bool = False
    fault: str | None = None
    standstill: str = ""
    guarded_ticks: int | None = None
    starved_ticks: int | None = None
    # These two are read only for an episode that is shown by itself.
    guard_events: list[Occurrence] | None = None
    other_events: list[Occurrence] | None = None

    @property
    def verdict(self) -> Verdict:
        return self.verdicts[-1] if self.verdicts else Verdict("unscored")

    @property
    def remarks(self) -> str:
        """What there is to say about its outcome, in a few words."""
        verdict, kind = self.verdict, (self.fault or "").partition(":")[0]
        stage = f"stage {verdict.stage}" if verdict.stage else ""
        fault = f"fault: {kind}" if kind.islower() and kind != verdict.reason else ""
        words = (stage, "assisted" * self.assisted, fault, verdict.reason, verdict.note)
        return ", ".join(filter(None, words))


@dataclass(frozen=True, kw_only=True)
class ShowResult:
    path: str
    date: str
    finished: bool
    blind: bool
    episodes: list[EpisodeView]
    notes: list[str] = field(default_factory=list)


def show(spec: str, episode: int | None = None) -> ShowResult:
    """List a recording's episodes, or give one with its events."""
    check_count("--episode", episode, 0)
    with Progress("Reading the episodes"):
        recording = Recording(spec)
        entry = recording.entry()
    views = all_episodes(recording) if episode is None else [one_episode(recording, episode)]
    notes = [STILL_BLIND] if entry.blind else [] if entry.finished else ["It is not finished."]
    return ShowResult(
        path=spec,
        date=entry.date,
        finished=entry.finished,
        blind=entry.blind,
        episodes=views,
        notes=notes + [f"It is damaged. {entry.problem}"] * bool(entry.problem),
    )


def all_episodes(recording: Recording, for_judge: bool = False) -> list[EpisodeView]:
    dataset = recording.dataset
    return [_view(recording, dataset, e, for_judge) for e in dataset.episodes] if dataset else []


def one_episode(recording: Recording, episode: int, for_judge: bool = False) -> EpisodeView:
    if (dataset := recording.dataset) is None:
        raise Refused(f"{recording.name} has no episode yet.")
    (entry,) = dataset.select([episode])
    view = _view(recording, dataset, entry, for_judge)
    if view.policy is None:
        return view
    events = _occurrences(dataset, entry)
    return replace(
        view,
        guard_events=[each for each in events if each.reason in GUARD_REASONS],
        other_events=[each for each in events if each.reason not in GUARD_REASONS],
    )


def episodes_table(views: Sequence[EpisodeView]) -> list[Table]:
    """A row for each episode. The task and the world have a column only where they differ."""
    has_tasks = len({view.task for view in views}) > 1
    has_worlds = len({view.world for view in views}) > 1
    rows = [
        [
            view.episode,
            view.scene or "–",
            view.condition or "–",
            view.policy or "–",
            view.outcome or "–",
            f"{view.seconds:.1f}",
            view.guarded_ticks or "–",
            view.starved_ticks or "–",
            view.task if has_tasks and view.task else "–",
            view.world if has_worlds and view.world else "–",
            view.remarks or "–",
        ]
        for view in views
    ]
    headings = ("episode", "scene", "condition", "policy", "verdict", "seconds", "guarded")
    return with_content(
        [Table("Episodes", (*headings, "starved", "task", "world", "remarks"), rows)]
    )


def detail_tables(view: EpisodeView) -> list[Table]:
    """One episode's verdicts and events."""

    def events(title: str, own: Sequence[Occurrence] | None) -> Table:
        rows = [
            [e.reason, e.subject or "–", e.ticks, f"{e.first_s:.1f}", f"{e.last_s:.1f}"]
            for e in own or ()
        ]
        return Table(title, ("event", "on", "ticks", "first (s)", "last (s)"), rows)

    verdicts = [
        [v.outcome, number(v.stage, "d"), v.by, when(v.given), v.reason or "–", v.note or "–"]
        for v in view.verdicts
    ]
    return with_content(
        [
            Table("Verdicts", ("verdict", "stage", "by", "given", "reason", "note"), verdicts),
            events("Guard events", view.guard_events),
            events("Other events", view.other_events),
        ]
    )


def _view(
    recording: Recording, dataset: Dataset, entry: EpisodeEntry, for_judge: bool
) -> EpisodeView:
    view = EpisodeView(
        episode=entry.index, frames=entry.length, seconds=entry.length / dataset.fps, task=""
    )
    if (notes := recording.notes(entry.index, for_judge)) is None:
        return replace(view, task=entry.task)
    summary, session = notes.summary, notes.session
    return replace(
        view,
        task=notes.task,
        started=notes.started,
        scene=session.scene + 1 if session else None,
        condition=session.condition if session else "",
        world=notes.simulated_world.name if notes.simulated_world else None,
        policy=notes.policy or None,
        outcome=notes.outcome,
        verdicts=notes.verdicts,
        assisted=summary.assisted,
        fault=summary.fault,
        standstill=summary.standstill,
        guarded_ticks=summary.guarded_ticks if notes.policy else None,
        starved_ticks=summary.starved_ticks if notes.policy else None,
    )


def _occurrences(dataset: Dataset, entry: EpisodeEntry) -> list[Occurrence]:
    """An episode's events and takeovers, in the order in which they first came."""
    columns = dataset.columns(entry, "rig.events", "intervention").to_pydict()
    frames = defaultdict(list)
    for frame, events in enumerate(columns["rig.events"]):
        for event in [*events.split(), *["takeover"] * columns["intervention"][frame]]:
            frames[event].append(frame)
    return [
        Occurrence(reason, subject, len(own), own[0] / dataset.fps, own[-1] / dataset.fps)
        for event, own in frames.items()
        for reason, _, subject in [event.partition(":")]
    ]
