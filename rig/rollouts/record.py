"""`rig record`: demonstrations by the leader arm or, in the simulation, by the expert."""

import shlex
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace as replace_fields

from rig.console.choices import FINISH, NEXT, REDO
from rig.console.operator import STOP, Prompt
from rig.control.source import Source
from rig.errors import Refused
from rig.options import (
    MAX_SECONDS,
    check_count,
    check_number,
    check_seconds,
    check_seed,
    check_text,
)
from rig.recordings.recorder import Recorder
from rig.recordings.training import training_steps
from rig.rollouts.agents import Agent, ExpertAgent, TeleopAgent
from rig.rollouts.episode import Episode, EpisodeOptions, episode_info
from rig.rollouts.launch import BenchOptions, launch
from rig.rollouts.run import RunResult
from rig.rollouts.series import Series, play_series
from rig.rollouts.supervisor import Supervisor
from rig.rollouts.tasks import Tasks
from rig.safety.faults import CLEARED_BY_RESET

BY_HAND_SECONDS = 60.0
PAUSE_SECONDS = 10.0


@dataclass(frozen=True, kw_only=True)
class RecordOptions(BenchOptions):
    task: str | None = None  # by default a simulated world's own
    episodes: int = 1
    seconds: float | None = None
    reset_seconds: float | None = None
    out: Path | None = None
    sloppy: bool = False
    seed: int = 1000
    lockstep: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        check_text("--task", self.task)
        check_count("--episodes", self.episodes)
        check_seconds(self.seconds)
        check_number("--reset-seconds", self.reset_seconds, 0, MAX_SECONDS)
        check_seed(self.seed)

    @property
    def pause_s(self) -> float:
        """How long the operator has to reset the scene."""
        if self.reset_seconds is not None:
            return self.reset_seconds
        return 0.0 if self.yes else PAUSE_SECONDS


def record(options: RecordOptions) -> RunResult:
    """Record demonstrations, and print the commands that usually come next."""
    with launch(options) as opened:
        world = opened.config.world
        if options.task is None and not (world and world.keys.task):
            raise Refused("The demonstrations need their task.", "Say what they show with --task.")
        by_hand = opened.config.kind != "sim" or bool(opened.config.settings.leaders)
        bench = opened.open_bench(options.lockstep, leader=by_hand)
        agent = TeleopAgent(bench.leader) if bench.leader else ExpertAgent(bench, options.sloppy)
        recorder = opened.open_recorder(bench, options.out, "demonstrations")
        supervisor = opened.supervise(bench)
        series = Demonstrations(supervisor, agent, recorder, options)
        result = opened.finish(play_series(supervisor, series, recorder))
        if result.recording:
            opened.say(_next_steps(recorder.root, series.task, options.world))
    return RunResult(**vars(result), episodes=[episode.result() for episode in series.episodes])


def _next_steps(recording: Path, task: str, world: str | None) -> str:
    root = shlex.quote(str(recording))
    return (
        f"\nAdd to it:  rig record --task {shlex.quote(task)} --episodes N --out {root}"
        f"{f' --world {shlex.quote(world)}' if world else ''}\n"
        + training_steps(recording, "degrees")
    )


class Demonstrations(Series):
    """The episodes of one recording. Between them, the arm goes on following the leader."""

    def __init__(
        self, supervisor: Supervisor, agent: Agent, recorder: Recorder, options: RecordOptions
    ) -> None:
        self.episodes: list[Episode] = []
        self._supervisor, self._agent, self._recorder = supervisor, agent, recorder
        self._options = options
        self.task = supervisor.bench.environment.task if options.task is None else options.task
        self._tasks = Tasks(self.task)
        self._last: Episode | None = None  # kept or not

    def next_episode(self, resumed: bool) -> EpisodeOptions | None:
        supervisor, bench, options = self._supervisor, self._supervisor.bench, self._options
        if self._last and not resumed and not self._goes_on_after(self._last):
            return None
        if len(self.episodes) == options.episodes:
            return None
        seed = options.seed + self._recorder.episodes  # so a resumed recording gets new scenes
        source = self._agent.source(self._tasks.opening, seed)
        supervisor.begin_scene(seed, travel=False)
        if bench.leader:
            self._catch_up(source)
        progress = f"{len(self.episodes) + 1} of {options.episodes}"
        title = f"Recording episode {self._recorder.episodes} ({progress})"
        usual_s = BY_HAND_SECONDS if bench.leader else bench.environment.default_seconds
        return EpisodeOptions(
            source,
            replace_fields(
                episode_info(bench, self._agent, self._tasks.opening, seed), demonstration=True
            ),
            Prompt("playing", title, (NEXT, REDO, FINISH)),
            options.seconds or usual_s,
            survives=CLEARED_BY_RESET if bench.environment.automatic else (),
            tasks=self._tasks if supervisor.attended else None,
        )

    def take(self, episode: Episode) -> None:
        self._last = episode
        if episode.choice_id == REDO.id:
            self._recorder.discard()
        elif episode.notes.summary.frames:
            self.episodes.append(kept := episode.kept(self._recorder))
            kept.announce(self._supervisor, self._recorder)

    def _catch_up(self, source: Source) -> None:
        """Ease over to the leader's pose, which is no part of a demonstration."""
        supervisor, prompt = self._supervisor, Prompt("starting", "Easing over to the leader")
        while not supervisor.loop.follows(source):
            supervisor.follow(source, prompt, 1 / supervisor.loop.limits.fps)

    def _goes_on_after(self, last: Episode) -> bool:
        """Give the operator time to reset the scene. Returns False if they finish."""
        supervisor = self._supervisor
        if last.choice_id == STOP.id:
            supervisor.halt()
        if last.choice_id == FINISH.id:
            return False
        if not supervisor.bench.leader or len(self.episodes) == self._options.episodes:
            return True
        prompt = Prompt("following", "Reset the scene", (NEXT, REDO, FINISH))
        reply = self._tasks.between_episodes(
            prompt,
            supervisor,
            lambda asked: supervisor.follow(
                self._agent.source("", 0), asked, self._options.pause_s
            ),
        )
        choice_id = reply.choice_id if reply else NEXT.id
        if choice_id == REDO.id and last.choice_id != REDO.id:
            self._recorder.drop_last()
            supervisor.say(f"Episode {self.episodes.pop().number} is recorded again.")
        return choice_id != FINISH.id
