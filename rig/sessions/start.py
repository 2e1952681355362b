"""`rig session`: from the command's options to a finished or a paused session."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rig.analysis.sameness import bench_traits
from rig.analysis.tally import ReportResult
from rig.bench.connect import Bench
from rig.cluster import Cluster
from rig.errors import Refused, refusing_disk_errors
from rig.options import as_path, listed, optional_path
from rig.policies.card import load_card
from rig.policies.policy_object import GivenPolicy, policy_choices
from rig.progress import Progress
from rig.prompts import Questions
from rig.recordings.layout import OVERLAY_PATH
from rig.results import to_json
from rig.rollouts import standstill
from rig.rollouts.agents import refuse_without_task
from rig.rollouts.launch import ArmResult, Launch, launch, web_address
from rig.rollouts.supervisor import Shutdown
from rig.sessions.contenders import Contenders, find_contenders
from rig.sessions.options import SessionOptions
from rig.sessions.outlook import describe_design
from rig.sessions.own_report import write_report
from rig.sessions.session import Session
from rig.sessions.spread import keep_in_order, play_orders, trial_orders
from rig.sessions.start_scenes import load_scene_starts
from rig.sessions.state import SessionState
from rig.sessions.stored import Request, default_folder, read_stored
from rig.sessions.workers import worker_count
from rig.sessions.worlds import condition_worlds
from rig.unit_names import UnitName


@dataclass(frozen=True, kw_only=True)
class SessionResult(ArmResult):
    """All that an unfinished session reports, since its operator may still be blind."""

    finished: bool


@dataclass(frozen=True, kw_only=True)
class FinishedSession(SessionResult, ReportResult):
    """A finished session, with its figures."""

    report: Path | None  # its page, unless that could not be written


def session(
    policies: GivenPolicy | Iterable[GivenPolicy] = (),
    *,
    trials: int | None = None,
    plan: str | Path | None = None,
    sequential: bool = False,
    early: bool = False,
    choose: bool = False,
    more: int | None = None,
    sweeps: Sequence[str] = (),
    seconds: float | None = None,
    task: str | None = None,
    out: str | Path | None = None,
    open: bool = False,
    seed: int | None = None,
    overrides: Sequence[str] = (),
    units: UnitName | None = None,
    scheduler: str | None = None,
    view: bool = False,
    web: bool | str = False,
    countdown: float | None = None,
    pedal: str | None = None,
    world: str | Path | None = None,
    bench: str | Path = ".",
    yes: bool = False,
) -> dict[str, Any]:
    """Hold a session, and return what `rig session --json` prints. The same call resumes it."""
    folder = as_path("--bench", bench)
    named = [
        each if isinstance(each, str) else load_card(each, folder)
        for each in policy_choices(policies, units)
    ]
    options = SessionOptions(
        policies=named, trials=trials, plan=optional_path("--plan", plan), sequential=sequential,
        early=early, choose=choose, more=more, sweeps=listed(sweeps), seconds=seconds, task=task,
        out=optional_path("--out", out), blind=not open, seed=seed, overrides=listed(overrides),
        units=units, scheduler=scheduler, view=view,
        world=None if world is None else str(world), bench=folder, yes=yes,
        web=web_address(web), countdown=countdown, pedal=pedal,
    )  # fmt: skip
    with refusing_disk_errors():
        return to_json(hold_session(options))


def hold_session(options: SessionOptions) -> SessionResult:
    """Play a session's pending trials. The same options resume it."""
    with launch(options := options.in_its_world()) as opened:
        result = _play(opened, options)
    if not (result.finished and result.recording):
        return result
    figures, page = write_report(result.recording)
    return FinishedSession(**vars(result), **vars(figures), report=page)


def _play(opened: Launch, options: SessionOptions) -> SessionResult:
    config, stack = opened.config, opened.stack
    simulated = config.kind == "sim"  # it then runs in lockstep, and nobody is asked or blind
    request = options.request(config.world)
    assert request.lineup
    specs = find_contenders(
        request.lineup, options.bench, request.plan.test == "choose", options.cards
    )
    if options.more and options.out and (stored := read_stored(options.out)):
        specs = {name: specs[name] for name in specs if name in stored.design.policies} or specs
    if request.plan.test in ("early", "choose") and len(specs) < 2:
        raise Refused(f"--{request.plan.test} needs at least two policies to tell apart.")
    opened.refuse_unasked_moves()
    if options.scheduler and not simulated:
        raise Refused("--scheduler spreads simulated sessions only.")
    cluster = options.scheduler and stack.enter_context(closing(Cluster(options.scheduler)))

    def start_anew(problem: str) -> bool:
        question = f"{problem} Leave it, and start a new one?"
        return opened.attended and Questions(yes=False).confirm(question, "--out")

    out = options.out or default_folder(config.folder, request, specs, start_anew)
    contenders = stack.enter_context(closing(Contenders(specs, config)))
    has_leader = not simulated and bool(config.settings.leaders)
    bench = opened.open_bench(lockstep=simulated, leader=has_leader)
    worlds = condition_worlds(request.plan, bench)
    recorder = opened.open_recorder(bench, out, "session")
    _check_contenders(opened, contenders, bench, request)
    settings = {name: contenders.entrants[name].settings for name in specs}
    traits = bench_traits(bench.notes("", ""), config.settings.fps)
    state = SessionState(recorder, request, settings, traits, options.more)
    _confirm_wording(opened, state)
    starts = load_scene_starts(state, bench)
    _announce(opened, state, options.more)

    spreads = simulated and not (cluster or options.shows_cameras)
    count = worker_count(specs, contenders.entrants, len(state.pending())) if spreads else 1
    if cluster or count > 1:
        contenders.close()
        orders = trial_orders(bench, contenders, state, starts, worlds)
        trials = play_orders(orders, cluster or count, config, specs, stack)
        played_all = keep_in_order(trials, recorder, state, config.settings.fps)
        shutdown = Shutdown(None, "untouched")
    else:
        supervisor = opened.supervise(
            bench, asks=not simulated, blind=request.blind, overlay_file=out / OVERLAY_PATH
        )
        session = Session(
            supervisor, contenders, recorder, state, starts, worlds, options.countdown
        )
        shutdown = session.play()
        played_all = session.finished
    if finished := played_all and not shutdown.fault and recorder.saved().result():
        state.save(finished=True)
    result = opened.finish(shutdown)
    if not finished:
        opened.say("The session is not finished. The same command resumes it.")
    return SessionResult(**vars(result), finished=finished)


def _announce(opened: Launch, state: SessionState, more: int | None) -> None:
    """Say what is about to be played."""
    if not state.pending() or state.suffices():
        opened.say("This session has no trial left to play. To add scenes, give --more.")
        return
    opened.say(describe_design(state.design))
    if more and not state.has_shown_result:
        opened.say("Its last extension is not finished, so this adds no scenes.")
    if state.trials:
        at_most = "at most " * (state.design.test != "sign")
        left = f"{at_most}{len(state.pending())} of {len(state.trial_ids)}"
        opened.say(f"Resuming, with {left} trials to go.")


def _confirm_wording(opened: Launch, state: SessionState) -> None:
    """Ask before earlier trials get new names. Only a person can tell a typo from a change."""
    if listed := ", ".join(f"`{old}` to `{new}`" for _, old, new in state.renamed):
        renaming = f"The plan renames {listed}, in the trials so far too."
        if not opened.attended:
            opened.say(renaming)
        elif not Questions(yes=False).confirm(f"{renaming} Do they mean the same?", "--yes"):
            raise Refused("Nothing was changed.", "Restore the plan, or give --out a new folder.")


def _check_contenders(
    opened: Launch, contenders: Contenders, bench: Bench, request: Request
) -> None:
    """Load each policy once, and refuse any that cannot play. A blind operator hears no name."""
    plan, warnings = request.plan, dict[str, None]()
    seconds = plan.seconds or bench.environment.default_seconds
    opened.say("Loading and checking every policy.")
    for number, name in enumerate(contenders.specs, 1):
        if len(contenders.specs) > 2:
            opened.say(f"Policy {number} of {len(contenders.specs)}")
        with Progress("Still loading"):
            agent = contenders.check(name, bench)
        for condition in plan.conditions:
            refuse_without_task(agent, condition.task or plan.task, bench)
        if agent.warmup:
            who, fps = "A policy" if request.blind else name, bench.loop.limits.fps
            warnings |= dict.fromkeys(
                standstill.forecast(who, agent.warmup, fps, seconds, bench.lockstep)
            )
        warnings |= dict.fromkeys(() if request.blind else agent.remarks)
    for warning in sorted(warnings):  # whose order must not tell whom they are about
        opened.say(warning)
