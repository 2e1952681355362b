"""One episode, whatever its source: played, measured and handed to the recorder."""

import statistics
from collections.abc import Collection
from dataclasses import dataclass, field, replace

import msgspec

from rig.bench.connect import Bench
from rig.console.choices import TAKE_OVER
from rig.console.operator import STOP, Prompt
from rig.control.leader import LeaderSource
from rig.control.source import Hold, Source
from rig.errors import Fault, FaultKind
from rig.frames import Frame
from rig.recordings.notes import EpisodeInfo, Score, Summary, Verdict
from rig.recordings.recorder import Recorder
from rig.rollouts.agents import Agent
from rig.rollouts.supervisor import Halted, Interrupted, Supervisor, as_fault


@dataclass(frozen=True, slots=True)
class EpisodeOptions:
    """How an episode is to be played. Any choice of its prompt but a takeover ends it."""

    source: Source
    notes: EpisodeInfo
    prompt: Prompt
    seconds: float
    scored: bool = True  # the environment may end it, and judge it
    lead_in_s: float = 0.0  # the arm holds for this long first
    survives: Collection[FaultKind] = ()  # faults that end the episode, but not the job


@dataclass(frozen=True, slots=True)
class EpisodeResult:
    """An episode, as --json lists it."""

    episode: int | None
    success: bool | None
    seed: int | None
    score: Score | None
    frames: int
    fault: str | None
    hz: float
    starved_ticks: int
    guarded_ticks: int
    inference_ms: float | None
    events: dict[str, int]
    assisted: bool


@dataclass(frozen=True, slots=True)
class Episode:
    """An episode that has been played."""

    notes: EpisodeInfo
    choice_id: str | None  # of the operator's choice that ended it
    fault: Fault | None
    stop: Fault | Interrupted | Halted | None  # ends the job too, once the episode is kept
    number: int | None = None  # in the recording

    def judged(self, verdict: Verdict) -> "Episode":
        return replace(self, notes=self.notes.with_verdict(verdict))

    def kept(self, recorder: Recorder | None) -> "Episode":
        """Save the episode, if it has a frame, and return it with its number."""
        if recorder is None or not self.notes.summary.frames:
            return self
        return replace(self, number=recorder.finish(self.notes))

    def result(self) -> EpisodeResult:
        notes = self.notes
        success = {"success": True, "failure": False}.get(notes.outcome)
        summary = msgspec.structs.asdict(notes.summary)
        return EpisodeResult(self.number, success, notes.seed, notes.score, **summary)


@dataclass(slots=True)
class _Counts:
    """What an episode's ticks have come to so far."""

    frames: int = 0
    guarded: int = 0
    first_s: float = 0.0
    last_s: float = 0.0
    latencies_s: list[float] = field(default_factory=list)
    assisted: bool = False

    def add(self, frame: Frame) -> None:
        if not self.frames:
            self.first_s = frame.time_s
        self.last_s = frame.time_s
        self.frames += 1
        self.guarded += frame.guarded
        if frame.latency_s is not None:
            self.latencies_s.append(frame.latency_s)

    def played_s(self, period_s: float) -> float:
        return self.last_s - self.first_s + period_s if self.frames else 0.0

    def summary(self, events: dict[str, int], fault: Fault | None) -> Summary:
        return Summary(
            frames=self.frames,
            fault=fault.label if fault else None,
            hz=(self.frames - 1) / (self.last_s - self.first_s) if self.frames > 1 else 0.0,
            starved_ticks=events.get("starved", 0),
            guarded_ticks=self.guarded,
            inference_ms=1000 * statistics.median(self.latencies_s) if self.latencies_s else None,
            events=events,
            assisted=self.assisted,
        )


def episode_info(bench: Bench, agent: Agent, task: str | None, seed: int) -> EpisodeInfo:
    """The notes that an episode of `agent` starts with."""
    environment = bench.environment
    return msgspec.structs.replace(
        bench.notes(task or agent.task or environment.task, agent.name),
        settings=agent.settings(seed),
        seed=seed if environment.automatic else None,
    )


def play(supervisor: Supervisor, options: EpisodeOptions, recorder: Recorder | None) -> Episode:
    """Play until time is up, the source or the task is done, or the operator ends it.

    It never raises, so that what was played can always be kept.
    """
    events_before, counts = supervisor.take_events(), _Counts()
    choice_id, fault = None, None
    stop: Fault | Interrupted | Halted | None = None
    try:
        choice_id = _run_ticks(supervisor, options, recorder, counts)
    except (Interrupted, Halted) as interruption:
        stop = interruption
    except Exception as error:
        fault = as_fault(error)
        stop = None if fault.kind in options.survives else fault

    score = supervisor.bench.environment.score() if options.scored else None
    summary = counts.summary(supervisor.take_events(), fault)
    notes = msgspec.structs.replace(
        options.notes, summary=summary, score=score, events_before=events_before
    )
    if score and not isinstance(stop, Interrupted | Halted):
        notes = notes.with_verdict(Verdict("success" if score.success else "failure", "physics"))
    return Episode(notes, choice_id, fault, stop)


def _run_ticks(
    supervisor: Supervisor, options: EpisodeOptions, recorder: Recorder | None, counts: _Counts
) -> str | None:
    """Returns the id of the choice that ended the episode, if one did."""
    bench, prompt, hold = supervisor.bench, options.prompt, Hold()
    period_s = 1 / bench.loop.limits.fps
    leader: Source | None = None  # while it has taken over
    while not options.source.finished:
        left_s = options.seconds - counts.played_s(period_s)
        if left_s < period_s / 2:
            break
        if recorder:
            recorder.check()
        leading_in = counts.frames * period_s < options.lead_in_s
        source = leader or (hold if leading_in else options.source)
        frame = supervisor.tick(source, prompt, left_s, look=True)
        if recorder:
            recorder.add(frame, intervention=leader is not None)
        counts.add(frame)
        if frame.fault:
            raise frame.fault
        if options.scored and bench.environment.step():
            break
        while reply := supervisor.poll(prompt):
            if reply.choice_id == STOP.id and not supervisor.attended:
                raise Halted
            if reply.choice_id != TAKE_OVER.id or bench.leader is None:
                return reply.choice_id
            leader = None if leader else LeaderSource(bench.leader)
            counts.assisted = True
            options.source.restart()
            lines = ("The leader has the arm.",) if leader else ()
            prompt = replace(prompt, lines=(*lines, *options.prompt.lines))
    return None
