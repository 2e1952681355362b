"""`rig teleop` and `rig record`: the arm follows the leader, or in the simulation the expert."""

import math
from dataclasses import dataclass, field

from rig.bench.connect import Bench
from rig.console.operator import ESCAPE, LEFT, RIGHT, SPACE, Status
from rig.control.leader import LeaderSource
from rig.control.source import Source
from rig.recordings.recorder import Recorder
from rig.rollouts.agents import Agent
from rig.rollouts.episode import Episode, describe, only_ends_the_episode, play
from rig.rollouts.supervisor import Supervisor

NEXT, REDO, FINISH = (RIGHT, "n"), (LEFT, "r"), (ESCAPE, "q")


class TeleopAgent(Agent):
    name = "leader"
    _source: Source | None = None

    def source(self, bench: Bench, task: str, seed: int) -> Source:
        """Always the same one, so that the guard remembers a wrist held across the seam."""
        assert bench.leader
        self._source = self._source or LeaderSource(bench.leader)
        return self._source


def teleoperate(supervisor: Supervisor, seconds: float | None, seed: int) -> None:
    if supervisor.bench.task:
        supervisor.set_scene(seed)
    status = Status("Following the leader", "Space: stop   Esc: park and quit")
    supervisor.ask(
        status, FINISH, TeleopAgent().source(supervisor.bench, "", seed), seconds or math.inf
    )


@dataclass
class Demonstrations:
    supervisor: Supervisor
    agent: Agent
    recorder: Recorder
    task: str
    count: int
    seconds: float
    pause_s: float
    seed: int
    episodes: list[Episode] = field(default_factory=list)

    def job(self) -> None:
        supervisor, bench, recorder = self.supervisor, self.supervisor.bench, self.recorder
        while len(self.episodes) < self.count:
            seed = self.seed + recorder.episodes  # so that a resumed recording gets new scenes
            source = self.agent.source(bench, self.task, seed)
            if bench.task:
                supervisor.set_scene(seed)
            if bench.leader:
                self._catch_up(source)
            supervisor.operator.cue()
            title = f"Recording episode {len(self.episodes) + 1} of {self.count}"
            episode = play(
                supervisor,
                source,
                recorder,
                self.agent.notes(bench, self.task, seed),
                Status(title, "→ or n: next   ← or r: redo   Esc or q: finish   Space: stop"),
                self.seconds,
                (*NEXT, *REDO, *FINISH),
            )
            supervisor.operator.cue()
            if episode.key in REDO:
                recorder.discard()
            elif episode.notes.summary.frames:
                self.episodes.append(episode.kept(recorder))
                supervisor.operator.say(describe(self.episodes[-1]))
            if episode.stop and not only_ends_the_episode(bench, episode):
                raise episode.stop
            if episode.key == SPACE:
                supervisor.halt()
            if episode.key in FINISH or (bench.leader and not self._pause(source, episode)):
                return

    def _catch_up(self, source: Source) -> None:
        """Easing over to the leader is no part of a demonstration."""
        status = Status("Easing over to the leader", "Space: stop")
        while not self.supervisor.loop.follows(source):
            self.supervisor.ask(status, (), source, 1 / self.supervisor.loop.limits.fps)

    def _pause(self, source: Source, last: Episode) -> bool:
        """The arm goes on following while the scene is reset. False to finish."""
        if len(self.episodes) == self.count:
            return True
        status = Status("Reset the scene", "→ or n: start now   ← or r: redo   Esc or q: finish")
        key = self.supervisor.ask(status, (*NEXT, *REDO, *FINISH), source, self.pause_s)
        if key in REDO and last.key not in REDO:
            self.recorder.drop_last()
            self.supervisor.operator.say(f"Episode {self.episodes.pop().number} is recorded again.")
        return key not in FINISH
