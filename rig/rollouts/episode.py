"""One episode, whatever its source: played, measured and handed to the recorder."""

import statistics
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import partial

import msgspec
import numpy as np

from rig.bench.connect import Bench
from rig.console.choices import HAND_BACK, TAKE_OVER
from rig.console.operator import STOP, EpisodeDone, Prompt
from rig.control.leader import LeaderSource
from rig.control.source import Hold, Source
from rig.errors import Fault, FaultKind, as_fault
from rig.frames import Frame
from rig.joints import Pose
from rig.recordings.notes import EpisodeInfo, Outcome, Score, Summary, Verdict
from rig.recordings.recorder import Recorder
from rig.rollouts import standstill
from rig.rollouts.agents import Agent
from rig.rollouts.supervisor import Supervisor
from rig.rollouts.tasks import Tasks
from rig.rollouts.ticker import Halted, Interrupted
from rig.safety.faults import BLAMED_ON_POLICY

MAX_UNCLOCKED_S = 300.0  # longer than any policy that rig would accept takes to answer


@dataclass(frozen=True, slots=True)
class EpisodeOptions:
    """How an episode is to be played. Any choice of its prompt but a takeover ends it."""

    source: Source
    notes: EpisodeInfo
    prompt: Prompt
    seconds: float
    scored: bool = True  # the environment may end it, and judge it
    lead_in_s: float = 0.0  # the arm holds for this long first
    clocks_from_first_action: bool = False  # `seconds` leave out the first wait and approach
    survives: Collection[FaultKind] = ()  # faults that end the episode, but not the job
    tasks: Tasks | None = None  # with these, the operator can change its task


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
    unclocked_frames: int
    standstill: str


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

    def announce(self, supervisor: Supervisor, recorder: Recorder | None) -> None:
        """Tell the operator how it went, once that is on the disk."""
        tell = partial(supervisor.operator.notify, EpisodeDone(self.number, self.notes))
        if recorder:
            recorder.when_saved(tell)
        else:
            tell()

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
    unclocked: int = 0  # the frames before the episode's time began to run
    clocked_from_s: float = 0.0
    start: Pose | None = None
    reach_deg: float = 0.0  # the furthest from `start` that any joint got
    wanted_deg: float = 0.0  # and that any was asked to go
    task_changes: dict[int, str] = field(default_factory=dict)  # by their first frame

    def leave_out(self, pause_s: float) -> None:
        """Stop the episode's time for a pause in which nothing was recorded."""
        self.first_s += pause_s
        self.last_s += pause_s
        self.clocked_from_s += pause_s

    def add(self, frame: Frame, clocked: bool) -> None:
        if self.start is None:
            self.first_s, self.start = frame.time_s, frame.reading.state
        if self.frames == self.unclocked:
            self.unclocked, self.clocked_from_s = self.unclocked + (not clocked), frame.time_s
        if self.reach_deg < standstill.NOWHERE_DEG:
            self.reach_deg = max(self.reach_deg, np.abs(frame.reading.state - self.start).max())
            self.wanted_deg = max(self.wanted_deg, np.abs(frame.wanted - self.start).max())
        self.last_s = frame.time_s
        self.frames += 1
        self.guarded += frame.guarded
        if frame.latency_s is not None:
            self.latencies_s.append(frame.latency_s)

    def played_s(self, period_s: float) -> float:
        return self.last_s - self.clocked_from_s + period_s if self.frames > self.unclocked else 0.0

    def summary(self, events: dict[str, int], fault: Fault | None, powered: bool) -> Summary:
        by_policy = powered and not fault and ("waiting" in events or bool(self.latencies_s))
        why_still = standstill.explain(self.reach_deg, self.wanted_deg, self.frames, events)
        return Summary(
            frames=self.frames,
            fault=fault.label if fault else None,
            hz=(self.frames - 1) / (self.last_s - self.first_s) if self.frames > 1 else 0.0,
            starved_ticks=events.get("starved", 0),
            guarded_ticks=self.guarded,
            inference_ms=1000 * statistics.median(self.latencies_s) if self.latencies_s else None,
            events=events,
            assisted=self.assisted,
            unclocked_frames=self.unclocked,
            standstill=why_still if by_policy else "",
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

    try:
        score = supervisor.bench.environment.score() if options.scored else None
    except Fault as error:
        score, fault, stop = None, error, error
    summary = counts.summary(supervisor.take_events(), fault, supervisor.loop.powered)
    notes = msgspec.structs.replace(
        options.notes,
        limit_s=options.seconds,
        summary=summary,
        score=score,
        events_before=events_before,
        task_changes=tuple(item for item in counts.task_changes.items() if item[0] < counts.frames),
    )
    if score and fault and fault.kind not in BLAMED_ON_POLICY:
        notes = notes.with_verdict(Verdict("void", "rig", reason=fault.kind))
    elif score and not isinstance(stop, Interrupted | Halted):
        staged = notes.session and 0 < len(notes.session.design.stages) == score.stages
        outcome: Outcome = "success" if score.success else "failure"
        notes = notes.with_verdict(Verdict(outcome, "physics", score.stage if staged else None))
    return Episode(notes, choice_id, fault, stop)


def _run_ticks(
    supervisor: Supervisor, options: EpisodeOptions, recorder: Recorder | None, counts: _Counts
) -> str | None:
    """Returns the id of the choice that ended the episode, if one did."""
    bench, hold, tasks, task = supervisor.bench, Hold(), options.tasks, options.notes.task
    period_s = 1 / bench.loop.limits.fps
    leader: Source | None = None  # while it has taken over
    prompt = _prompt(options, task, taken_over=False)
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
        idle = leading_in or any(event.reason in ("waiting", "approach") for event in frame.events)
        unclocked = options.clocks_from_first_action and idle and not leader
        counts.add(frame, clocked=not unclocked or counts.frames * period_s > MAX_UNCLOCKED_S)
        if frame.fault:
            raise frame.fault
        if options.scored and bench.environment.step():
            break
        while reply := supervisor.poll(prompt):
            if reply.choice_id == STOP.id and not supervisor.attended:
                raise Halted
            asked_s = bench.loop.clock.now_s()
            if tasks and (chosen := tasks.chosen(reply.choice_id, task, supervisor)) is not None:
                counts.leave_out(pause_s := bench.loop.clock.now_s() - asked_s)
                if recorder:
                    recorder.leave_out(pause_s)
                if chosen != task:
                    counts.task_changes[counts.frames] = task = chosen
                options.source.change_task(task)
            elif reply.choice_id == TAKE_OVER.id and bench.leader:
                leader = None if leader else LeaderSource(bench.leader)
                counts.assisted = True
                options.source.restart()
            else:
                return reply.choice_id
            prompt = _prompt(options, task, taken_over=leader is not None)
    return None


def _prompt(options: EpisodeOptions, task: str, taken_over: bool) -> Prompt:
    """The episode's prompt as things stand. It keeps its id, so that no verdict is dropped."""
    prompt = options.tasks.offer(options.prompt, task) if options.tasks else options.prompt
    if not taken_over:
        return prompt
    choices = tuple(HAND_BACK if choice == TAKE_OVER else choice for choice in prompt.choices)
    return replace(prompt, choices=choices, lines=("The leader has the arm.", *prompt.lines))
