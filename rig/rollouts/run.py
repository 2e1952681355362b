"""`rig run`: episodes of one policy, each recorded and given a verdict."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from rig.console.operator import ENTER, Status
from rig.errors import Fault, Refused
from rig.policies.card import Card
from rig.recordings.notes import Verdict
from rig.recordings.recorder import Recorder
from rig.rollouts.agents import Player, find_contenders, start_player
from rig.rollouts.episode import Episode, default_seconds, describe, only_ends_the_episode, play
from rig.rollouts.launch import Sitting
from rig.rollouts.supervisor import Ending, Interrupted, Station
from rig.units import UnitName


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


def run(
    policy: str | Card,
    *,
    bench: str | Path = ".",
    episodes: int = 1,
    seconds: float | None = None,
    out: str | Path | None = None,
    task: str | None = None,
    overrides: Sequence[str] = (),
    units: UnitName | None = None,
    seed: int = 0,
    dry_run: bool = False,
    lockstep: bool = False,
    view: bool = False,
    yes: bool = False,
) -> dict[str, Any]:
    """Returns what `rig run --json` prints. Raises Refused if nothing has moved."""
    with Sitting(Path(bench), yes, view) as sitting:
        file, console = sitting.file, sitting.console
        refuse_unasked_moves(file.kind == "real", episodes, console.attended, yes)
        (contender,) = find_contenders([policy], file.folder, overrides, units)
        player = start_player(contender, file, sitting.stack)
        opened = sitting.open(lockstep)
        recorder = (
            None if dry_run else sitting.record(opened, Path(out) if out else None, player.name)
        )
        player.prepare(opened, console)
        rollouts = Rollouts(
            Station(opened, console, dry_run), player, recorder, episodes, seconds, seed, task
        )
        result = {"recording": None} | sitting.conclude(rollouts.run())
    return result | {"episodes": [episode.to_json() for episode in rollouts.episodes]}
