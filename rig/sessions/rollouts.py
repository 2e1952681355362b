"""`rig run`: episodes of one policy, each recorded and given a verdict."""

from contextlib import suppress
from dataclasses import dataclass, field

import msgspec

from rig.errors import Fault, Refused
from rig.recordings.notes import Verdict
from rig.recordings.recorder import Recorder
from rig.sessions.bench import Bench
from rig.sessions.episode import Episode, play
from rig.sessions.operator import ENTER, Status
from rig.sessions.players import Player
from rig.sessions.station import Ending, Interrupted, Station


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


@dataclass
class Rollouts:
    station: Station
    player: Player
    recorder: Recorder | None  # None in a dry run, where no goal is sent
    count: int = 1
    seconds: float | None = None
    seed: int = 0
    task: str | None = None
    episodes: list[Episode] = field(default_factory=list)
    _done: int = 0
    _unasked: bool = False

    def run(self) -> Ending:
        station = self.station
        ending = station.drive(self._job)
        if station.operator.attended and not station.operator.interrupts:
            with suppress(Interrupted, Fault):
                self._take_verdict()  # of an episode that a fault ended
        return ending

    def _job(self) -> None:
        station, bench, operator = self.station, self.station.bench, self.station.operator
        self._take_verdict()
        while self._done < self.count:
            seed, resumed = self.seed + self._done, station.resumed
            title = f"{self.player.name}, episode {self._done + 1} of {self.count}"
            if station.dry_run:
                title = f"{self.player.name}, dry run: nothing is sent"
            station.set_scene(seed)
            if self._done and not resumed and operator.attended and not bench.task:
                prompt = "Set the scene up.   Enter: start   q: finish"
                if station.ask(Status(title, prompt), (ENTER, "q")) == "q":
                    return
            notes = self.player.notes(bench, self.task, seed)
            episode = play(
                station,
                self.player.source(bench, notes.task, seed),
                self.recorder,
                msgspec.structs.replace(notes, resumed=resumed),
                Status(title, "Space: stop   Ctrl-C: park and quit"),
                self.seconds or default_seconds(bench),
            ).kept(self.recorder)
            if episode.notes.summary.frames:
                self.episodes.append(episode)
                self._unasked = operator.attended and not bench.task and episode.number is not None
                if not self._unasked:
                    operator.say(describe(episode))
            if episode.stop and not (
                only_ends_the_episode(bench, episode) and self._done + 1 < self.count
            ):
                raise episode.stop
            self._done += 1
            self._take_verdict()

    def _take_verdict(self) -> None:
        if not self._unasked:
            return
        episode = self.episodes[-1]
        prompt = "s: success   f: failure   Enter: leave unscored"
        if self.station.loop.powered:
            prompt += "\nThe arm moves once you answer."
        key = self.station.ask(Status("How did it go?", prompt), ("s", "f", ENTER))
        self._unasked = False
        if key != ENTER and self.recorder and episode.number is not None:
            verdict = Verdict("success" if key == "s" else "failure")
            self.recorder.judge(episode.number, verdict)
            self.episodes[-1] = episode.judged(verdict)
        self.station.operator.say(describe(self.episodes[-1]))


def refuse_unasked_moves(real: bool, episodes: int, attended: bool, yes: bool) -> None:
    if real and episodes > 1 and not (attended or yes):
        raise Refused(
            "Between episodes the arm waits for a key, and there is no terminal to press one in. "
            "Use a terminal (`ssh -t`), or --yes to let it move unasked."
        )
