"""`rig run` and `rig.run`: episodes of one policy, each recorded and given a verdict."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from rig.console.choices import END_RUN, FAILURE, START, SUCCESS, TAKE_OVER, UNSCORED
from rig.console.operator import STOP, Prompt
from rig.errors import Fault
from rig.options import (
    check_choice,
    check_count,
    check_given,
    check_seconds,
    check_seed,
    check_text,
    listed,
)
from rig.policies.card import PolicyChoice
from rig.policies.policy_object import GivenPolicy, policy_choice
from rig.recordings.recorder import Recorder
from rig.recordings.verdicts import amended
from rig.results import to_json
from rig.rollouts import standstill
from rig.rollouts.agents import Agent, find_agents, refuse_without_task, start_agent
from rig.rollouts.countdown import Countdown
from rig.rollouts.episode import Episode, EpisodeOptions, EpisodeResult, episode_info
from rig.rollouts.launch import ArmResult, BenchOptions, launch, web_address
from rig.rollouts.series import Series, play_series
from rig.rollouts.supervisor import Shutdown, Supervisor
from rig.rollouts.tasks import Tasks
from rig.rollouts.ticker import Interrupted
from rig.safety.faults import CLEARED_BY_RESET
from rig.unit_names import UNIT_NAMES, UnitName


@dataclass(frozen=True, kw_only=True)
class RunOptions(BenchOptions):
    policy: PolicyChoice
    episodes: int = 1
    seconds: float | None = None
    out: Path | None = None
    task: str | None = None
    overrides: Sequence[str] = ()
    units: UnitName | None = None
    seed: int = 0
    dry_run: bool = False
    lockstep: bool = False

    def __post_init__(self) -> None:
        check_given(self)
        super().__post_init__()
        check_text("--task", self.task)
        check_count("--episodes", self.episodes)
        check_seconds(self.seconds)
        check_seed(self.seed)
        check_choice("--units", self.units, UNIT_NAMES)


@dataclass(frozen=True, kw_only=True)
class RunResult(ArmResult):
    episodes: list[EpisodeResult]


def run(
    policy: GivenPolicy,
    *,
    bench: str | Path = ".",
    world: str | Path | None = None,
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
    web: bool | str = False,
    countdown: float | None = None,
    pedal: str | None = None,
    yes: bool = False,
) -> dict[str, Any]:
    """Run a policy, and return what `rig run --json` prints. Raises Refused if nothing moved."""
    options = RunOptions(
        policy=policy_choice(policy, units),
        bench=Path(bench),
        world=None if world is None else str(world), episodes=episodes, seconds=seconds,
        out=Path(out) if out else None, task=task, overrides=listed(overrides), units=units,
        seed=seed, dry_run=dry_run, lockstep=lockstep, view=view, yes=yes,
        web=web_address(web), countdown=countdown, pedal=pedal,
    )  # fmt: skip
    return to_json(run_policy(options))


def run_policy(options: RunOptions) -> RunResult:
    """Run a policy, record each rollout and take a verdict."""
    with launch(options) as opened:
        if options.episodes > 1:
            opened.refuse_unasked_moves()
        (spec,) = find_agents([options.policy], options.bench, options.overrides, options.units)
        started = start_agent(spec, opened.config, opened.stack)
        bench = opened.open_bench(options.lockstep, takeover=not options.dry_run)
        recorder = None
        if not options.dry_run:
            recorder = opened.open_recorder(bench, options.out, started.name)
        agent = opened.load_agent(started, bench)
        refuse_without_task(agent, options.task, bench)
        if agent.warmup:
            seconds, fps = (
                options.seconds or bench.environment.default_seconds,
                bench.loop.limits.fps,
            )
            for warning in standstill.forecast(
                agent.name, agent.warmup, fps, seconds, bench.lockstep
            ):
                opened.say(warning)
        supervisor = opened.supervise(bench, dry_run=options.dry_run)
        rollouts = Rollouts(supervisor, agent, recorder, options)
        result = opened.finish(rollouts.play())
    return RunResult(**vars(result), episodes=[episode.result() for episode in rollouts.episodes])


class Rollouts(Series):
    """The episodes of one run. One that a fault ends is kept, and played again on resuming."""

    def __init__(
        self, supervisor: Supervisor, agent: Agent, recorder: Recorder | None, options: RunOptions
    ) -> None:
        self.episodes: list[Episode] = []
        self._supervisor, self._agent, self._recorder = supervisor, agent, recorder
        self._options = options
        self._tasks = Tasks(options.task or agent.task or supervisor.bench.environment.task)
        self._countdown = Countdown(supervisor, options.countdown)
        self._done = 0
        self._verdict_due = False

    def play(self) -> Shutdown:
        supervisor = self._supervisor
        shutdown = play_series(supervisor, self, self._recorder)
        if supervisor.attended and not supervisor.interrupts.count:
            with suppress(Interrupted, Fault):
                self._ask_verdict()  # of an episode that a fault ended
        if self._verdict_due:
            self._report_last()
        return shutdown

    def next_episode(self, resumed: bool) -> EpisodeOptions | None:
        supervisor, agent, options = self._supervisor, self._agent, self._options
        environment, seed = supervisor.bench.environment, int(options.seed) + self._done
        self._ask_verdict(plays_on=resumed)
        if self._done == options.episodes:
            return None
        title = "A dry run, in which nothing is sent"
        if self._recorder:
            title = f"Episode {self._recorder.episodes} ({self._done + 1} of {options.episodes})"
        supervisor.begin_scene(seed, travel=not resumed)
        if self._done and not resumed and supervisor.attended and not environment.automatic:
            prompt = Prompt("ready", title, (START, END_RUN), ("Set the scene up.",), agent.name)
            reply = self._tasks.between_episodes(prompt, supervisor, self._countdown.ask)
            if reply and reply.choice_id == END_RUN.id:
                return None
        notes = episode_info(supervisor.bench, agent, self._tasks.opening, seed)
        is_last = self._done + 1 == options.episodes
        offered = (TAKE_OVER,) if supervisor.bench.leader else ()
        return EpisodeOptions(
            agent.source(notes.task, seed),
            msgspec.structs.replace(notes, resumed=resumed),
            Prompt("playing", title, offered, policy=agent.name),
            options.seconds or environment.default_seconds,
            survives=CLEARED_BY_RESET if environment.automatic and not is_last else (),
            tasks=self._tasks if supervisor.attended else None,
        )

    def take(self, episode: Episode) -> None:
        episode = episode.kept(self._recorder)
        self._countdown.wind(not episode.fault)
        if not episode.stop:
            self._done += 1
        if episode.notes.summary.frames:
            self.episodes.append(episode)
            unjudged = episode.number is not None and episode.notes.score is None
            self._verdict_due = unjudged and self._supervisor.attended
            if not self._verdict_due:
                self._report_last()
        if episode.choice_id == STOP.id and not self._verdict_due:  # which would hold the arm
            self._supervisor.halt()

    def _ask_verdict(self, plays_on: bool = False) -> None:
        episode = self.episodes[-1] if self._verdict_due else None
        if episode is None or episode.number is None or self._recorder is None:
            return
        warning = "The arm moves once you answer."
        if plays_on:
            warning = "Stand clear: once you answer, the policy plays on from where the arm is."
        lines: tuple[str, ...] = (warning,) if self._supervisor.loop.powered else ()
        if episode.notes.summary.assisted:
            lines = ("It was assisted, so a success does not count as the policy's.", *lines)
        prompt = Prompt(
            "verdict", f"How did episode {episode.number} go?", (SUCCESS, FAILURE, UNSCORED), lines
        )
        choice_id = self._supervisor.ask(prompt).choice_id
        self._verdict_due = False
        if choice_id != UNSCORED.id:
            verdict = amended(episode.notes, "success" if choice_id == SUCCESS.id else "failure")
            self._recorder.judge(episode.number, verdict)
            self.episodes[-1] = episode.judged(verdict)
        self._report_last()

    def _report_last(self) -> None:
        self.episodes[-1].announce(self._supervisor, self._recorder)
