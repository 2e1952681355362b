"""`rig session`: from the command's options to a finished or a paused session."""

import math
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from rig.analysis import statistics
from rig.analysis.tally import ReportResult, make_report
from rig.bench.connect import Bench
from rig.cluster import Cluster
from rig.errors import Refused
from rig.options import check_choice, check_count, check_seconds, check_seed
from rig.policies.identity import refuse_shared_names
from rig.recordings.notes import Design
from rig.rollouts.agents import Agent, AgentSpec, StartedAgent, find_agents, start_agent
from rig.rollouts.launch import ArmResult, BenchOptions, Launch, launch
from rig.rollouts.supervisor import Shutdown
from rig.sessions.distributed import make_orders, play_on_cluster
from rig.sessions.plan import Plan, load_plan
from rig.sessions.session import OVERLAY_FILE, Session
from rig.sessions.start_scenes import load_scene_starts
from rig.sessions.state import SessionState, default_folder
from rig.unit_names import UNIT_NAMES, UnitName


@dataclass(frozen=True, kw_only=True)
class SessionOptions(BenchOptions):
    policies: Sequence[str]
    trials: int | None = None
    plan: Path | None = None
    sequential: bool = False
    seconds: float | None = None
    task: str | None = None
    out: Path | None = None
    blind: bool = True
    seed: int | None = None
    overrides: Sequence[str] = ()
    units: UnitName | None = None
    scheduler: str | None = None

    def __post_init__(self) -> None:
        check_count("--trials", self.trials)
        check_seconds(self.seconds)
        check_seed(self.seed)
        check_choice("--units", self.units, UNIT_NAMES)

    def load_plan(self) -> Plan:
        """The plan's file, with these options laid over it."""
        plan = load_plan(self.plan, self.trials)
        test = "sequential" if self.sequential else plan.test
        return replace(
            plan, test=test, seconds=self.seconds or plan.seconds, task=self.task or plan.task
        )


@dataclass(frozen=True, kw_only=True)
class SessionResult(ArmResult):
    """All that an unfinished session reports, since its operator may still be blind."""

    finished: bool


@dataclass(frozen=True, kw_only=True)
class FinishedSession(SessionResult, ReportResult):
    """A finished session, with its report."""


def hold_session(options: SessionOptions) -> SessionResult:
    """Play a session's pending trials. The same options resume it."""
    plan = options.load_plan()
    specs = find_agents(options.policies, options.bench, options.overrides, options.units)
    with launch(options) as opened:
        result = _play(opened, specs, plan, options)
    if not result.finished:
        return result
    return FinishedSession(**vars(result), **vars(make_report([str(result.recording)]).result))


def _play(
    opened: Launch, specs: Sequence[AgentSpec], plan: Plan, options: SessionOptions
) -> SessionResult:
    config, stack = opened.config, opened.stack
    simulated = config.kind == "sim"  # it then runs in lockstep, and nobody is asked or blind
    opened.refuse_unasked_moves()
    if simulated and plan.measure == "stage":
        raise Refused("The simulation scores no stages.", 'Set measure = "success".')
    if options.scheduler and not simulated:
        raise Refused("--scheduler spreads simulated sessions only.")
    cluster = options.scheduler and stack.enter_context(closing(Cluster(options.scheduler)))
    blind = options.blind and not simulated

    started = [start_agent(spec, config, stack) for spec in specs]
    refuse_shared_names(names := [each.name for each in started])
    has_leader = not simulated and config.settings.leader is not None
    bench = opened.open_bench(lockstep=simulated, leader=has_leader)
    out = options.out or default_folder(config.folder, (sorted(names), plan, options.seed, blind))
    recorder = opened.open_recorder(bench, out, "session")
    agents = _load_agents(opened, started, bench, blind)
    settings = {name: agent.settings(0) for name, agent in agents.items()}
    seed = 0 if simulated and options.seed is None else options.seed
    state = SessionState(out, plan, settings, seed, blind)
    starts = load_scene_starts(state, bench)
    opened.say(describe_design(state.design))
    if state.trials:
        opened.say(f"Resuming, with {len(state.pending())} of {len(state.trial_ids)} trials to go.")

    if cluster:
        orders = make_orders(bench, dict(zip(names, specs, strict=True)), agents, state, starts)
        play_on_cluster(cluster, orders, recorder, state, opened.say)
        played_all, shutdown = True, Shutdown(None, "untouched")
    else:
        supervisor = opened.supervise(
            bench, asks=not simulated, blind=blind, overlay_file=out / OVERLAY_FILE
        )
        session = Session(supervisor, agents, recorder, state, starts)
        shutdown = session.play()
        played_all = session.finished
    result = opened.finish(shutdown)
    if finished := played_all and not result.fault:
        state.save(finished=True)
    else:
        opened.say("The session is not finished. The same command resumes it.")
    return SessionResult(**vars(result), finished=finished)


def _load_agents(
    opened: Launch, started: Sequence[StartedAgent], bench: Bench, blind: bool
) -> dict[str, Agent]:
    if not blind:
        return {each.name: opened.load_agent(each, bench) for each in started}
    opened.say("Loading and checking every policy. A first start can take a minute.")
    return {each.name: each.load(bench) for each in started}


def describe_design(design: Design) -> str:
    """One line on what a session of this size can show."""
    if not (pairs := math.comb(len(design.policies), 2)):
        low, high = statistics.wilson(design.scenes // 2, design.scenes)
        return f"A tally of {design.scenes} scenes: good to about ±{50 * (high - low):.0f} points."
    sequential = design.test == "sequential"
    test = "an anytime-valid test" if sequential else "the exact sign test"
    gap = statistics.detectable_gap(design.scenes, statistics.ALPHA / pairs, sequential)
    if gap is None:
        reach = "So few cannot reliably show any difference."
    else:
        reach = f"Four times in five, they show a difference of {100 * gap:.0f} points in success."
    return f"{design.scenes} scenes, judged by {design.measure} with {test}. {reach}"
