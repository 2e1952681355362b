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
from rig.rollouts.agents import Agent, find_agents, start_agent
from rig.rollouts.episode import Episode, default_seconds, describe, only_ends_the_episode, play
from rig.rollouts.launch import Launch
from rig.rollouts.supervisor import Interrupted, Shutdown, Supervisor
from rig.unit_names import UnitName


@dataclass
class Rollouts:
    supervisor: Supervisor
    agent: Agent
    recorder: Recorder | None  # None in a dry run, where no goal is sent
    count: int = 1
    seconds: float | None = None
    seed: int = 0
    task: str | None = None
    episodes: list[Episode] = field(default_factory=list)
    _done: int = 0
    _unasked: bool = False

    def run(self) -> Shutdown:
        supervisor = self.supervisor
        shutdown = supervisor.drive(self._job)
        if supervisor.operator.attended and not supervisor.operator.interrupts:
            with suppress(Interrupted, Fault):
                self._take_verdict()  # of an episode that a fault ended
        return shutdown

    def _job(self) -> None:
        supervisor, bench, operator = (
            self.supervisor,
            self.supervisor.bench,
            self.supervisor.operator,
        )
        self._take_verdict()
        while self._done < self.count:
            seed, resumed = self.seed + self._done, supervisor.resumed
            title = f"{self.agent.name}, episode {self._done + 1} of {self.count}"
            if supervisor.dry_run:
                title = f"{self.agent.name}, dry run: nothing is sent"
            supervisor.set_scene(seed)
            if self._done and not resumed and operator.attended and not bench.task:
                prompt = "Set the scene up.   Enter: start   q: finish"
                if supervisor.ask(Status(title, prompt), (ENTER, "q")) == "q":
                    return
            notes = self.agent.notes(bench, self.task, seed)
            episode = play(
                supervisor,
                self.agent.source(bench, notes.task, seed),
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
        if self.supervisor.loop.powered:
            prompt += "\nThe arm moves once you answer."
        key = self.supervisor.ask(Status("How did it go?", prompt), ("s", "f", ENTER))
        self._unasked = False
        if key != ENTER and self.recorder and episode.number is not None:
            verdict = Verdict("success" if key == "s" else "failure")
            self.recorder.judge(episode.number, verdict)
            self.episodes[-1] = episode.judged(verdict)
        self.supervisor.operator.say(describe(self.episodes[-1]))


def refuse_unasked_moves(real: bool, episodes: int, attended: bool, yes: bool) -> None:
    if real and episodes > 1 and not (attended or yes):
        raise Refused(
            "Between episodes the arm waits for a key, and there is no terminal to press one in.",
            "Use a terminal (`ssh -t`), or --yes to let it move unasked.",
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
    with Launch(Path(bench), yes, view) as launch:
        file, console = launch.file, launch.console
        refuse_unasked_moves(file.kind == "real", episodes, console.attended, yes)
        (spec,) = find_agents([policy], file.folder, overrides, units)
        agent = start_agent(spec, file, launch.stack)
        opened = launch.open(lockstep)
        recorder = (
            None if dry_run else launch.record(opened, Path(out) if out else None, agent.name)
        )
        agent.prepare(opened, console)
        rollouts = Rollouts(
            Supervisor(opened, console, dry_run), agent, recorder, episodes, seconds, seed, task
        )
        result = {"recording": None} | launch.conclude(rollouts.run())
    return result | {"episodes": [episode.to_json() for episode in rollouts.episodes]}
