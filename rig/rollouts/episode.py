"""One episode, whatever its source: played, measured and handed to the recorder."""

import math
import statistics
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import msgspec

from rig.bench.connect import Bench
from rig.console.operator import SPACE, TAB, Status
from rig.control.leader import LeaderSource
from rig.control.source import Hold, Source
from rig.errors import Fault
from rig.recordings.notes import EpisodeInfo, Summary, Verdict
from rig.recordings.recorder import Recorder
from rig.rollouts.supervisor import Halted, Interrupted, Supervisor, as_fault


@dataclass(frozen=True, slots=True)
class Episode:
    notes: EpisodeInfo
    key: str | None  # that ended it
    stop: (
        Fault | Interrupted | Halted | None
    )  # for the caller to raise, once it has kept the episode
    number: int | None = None  # in the recording

    def judged(self, verdict: Verdict) -> "Episode":
        notes = msgspec.structs.replace(self.notes, verdicts=(*self.notes.verdicts, verdict))
        return Episode(notes, self.key, self.stop, self.number)

    def kept(self, recorder: Recorder | None) -> "Episode":
        if recorder is None or not self.notes.summary.frames:
            return self
        return Episode(self.notes, self.key, self.stop, recorder.finish(self.notes))

    def to_json(self) -> dict[str, Any]:
        notes = self.notes
        return {
            "episode": self.number,
            "success": {"success": True, "failure": False}.get(notes.outcome),
            "seed": notes.seed,
            "score": msgspec.to_builtins(notes.score),
        } | msgspec.structs.asdict(notes.summary)


def play(
    supervisor: Supervisor,
    source: Source,
    recorder: Recorder | None,
    notes: EpisodeInfo,
    status: Status,
    seconds: float,
    keys: Collection[str] = (),
    takeover: bool = False,
    lead_in_s: float = 0.0,
) -> Episode:
    """Play until time is up, the source or the simulated task is done, Space or one of `keys`.

    Never raises, so that what was played can always be kept. With `takeover`, Tab hands the arm
    to the leader and back. For `lead_in_s` the arm holds.
    """
    bench, operator = supervisor.bench, supervisor.operator
    before = supervisor.take_events()
    frames = guarded = 0
    first_s = last_s = 0.0
    latencies_s: list[float] = []
    planned = None
    key, hold, assisted = None, Hold(), False
    leader: Source | None = None
    stop: Fault | Interrupted | Halted | None = None
    try:
        while key is None and not source.finished:
            left_s = seconds - (last_s - first_s + 1 / bench.loop.limits.fps if frames else 0)
            if left_s < 0.5 / bench.loop.limits.fps:
                break
            if recorder:
                recorder.check()
            active = leader or (hold if frames < lead_in_s * bench.loop.limits.fps else source)
            shown = Status(
                f"{status.title}: the leader has the arm" if leader else status.title,
                status.prompt,
                left_s if left_s < math.inf else None,
                latencies_s[-1] if latencies_s else None,
                planned,
            )
            frame = supervisor.tick(active, shown, look=True)
            planned = frame.planned
            if frame.latency_s is not None:
                latencies_s.append(frame.latency_s)
            if recorder:
                recorder.add(frame, intervention=leader is not None)
            first_s, last_s = first_s if frames else frame.time_s, frame.time_s
            frames, guarded = frames + 1, guarded + frame.guarded
            if frame.fault:
                raise frame.fault
            if bench.task and notes.seed is not None and bench.task.observe():
                break
            for pressed in map(str.lower, iter(operator.key, None)):
                if pressed == TAB and takeover and bench.leader:
                    leader = None if leader else LeaderSource(bench.leader)
                    assisted = True
                    source.restart()
                elif pressed == SPACE or pressed in keys:
                    key = pressed
                    break
        if key == SPACE and not operator.attended:
            raise Halted
    except (Interrupted, Halted) as interruption:
        stop = interruption
    except Exception as error:
        stop = as_fault(error)

    events = supervisor.take_events()
    summary = Summary(
        frames=frames,
        fault=stop.label if isinstance(stop, Fault) else None,
        hz=(frames - 1) / (last_s - first_s) if frames > 1 else 0.0,
        starved_ticks=events.get("starved", 0),
        guarded_ticks=guarded,
        inference_ms=1000 * statistics.median(latencies_s) if latencies_s else None,
        events=events,
        assisted=assisted,
    )
    score = bench.task.score() if bench.task and notes.seed is not None else None
    notes = msgspec.structs.replace(notes, summary=summary, score=score, events_before=before)
    episode = Episode(notes, key, stop)
    if score and not isinstance(stop, Interrupted | Halted):
        return episode.judged(Verdict("success" if score.success else "failure", "physics"))
    return episode


def default_seconds(bench: Bench) -> float:
    return 12.0 if bench.task else 30.0


def describe(episode: Episode) -> str:
    notes, summary = episode.notes, episode.notes.summary
    figures = [f"{summary.frames} frames at {summary.hz:.1f} Hz"]
    if summary.inference_ms is not None:
        figures.append(f"policy {summary.inference_ms:.0f} ms")
    figures += [f"{summary.starved_ticks} starved", f"{summary.guarded_ticks} guarded"]
    if notes.score:
        figures.append(f"seed {notes.seed}, progress {notes.score.progress_cm:.1f} cm")
    name = "Dry run" if episode.number is None else f"Episode {episode.number}"
    return f"{name}: {notes.outcome} ({', '.join(figures)})"


def only_ends_the_episode(bench: Bench, episode: Episode) -> bool:
    """A simulated arm that jams is put back by the next scene, so the run can go on."""
    return (
        bool(bench.task) and isinstance(episode.stop, Fault) and episode.stop.kind == "obstructed"
    )
