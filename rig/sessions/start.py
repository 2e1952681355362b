"""From the command line's choices to a finished or a paused session."""

import math
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from rig.analysis import statistics
from rig.cluster import Cluster
from rig.console.live_view import OverlayFile
from rig.errors import Refused
from rig.policies.identity import refuse_shared_names
from rig.recordings.notes import Design
from rig.rollouts.agents import AgentSpec, start_agent
from rig.rollouts.launch import Launch
from rig.rollouts.supervisor import Shutdown, Supervisor
from rig.sessions.distributed import spread
from rig.sessions.plan import Plan
from rig.sessions.session import OVERLAY_FILE, Session
from rig.sessions.state import SessionState, default_folder


def hold_session(
    launch: Launch,
    specs: Sequence[AgentSpec],
    plan: Plan,
    out: Path | None,
    seed: int | None,
    blind: bool,
    scheduler: str | None,
) -> dict[str, Any]:
    file, console, stack = launch.file, launch.console, launch.stack
    simulated = file.kind == "sim"
    if simulated and plan.measure == "stage":
        raise Refused("The simulation scores no stages.", 'Set measure = "success".')
    if scheduler and not simulated:
        raise Refused("--scheduler spreads simulated sessions only.")
    console.attended &= not simulated
    console.blind = blind = blind and not simulated
    cluster = stack.enter_context(closing(Cluster(scheduler))) if scheduler else None
    agents = [start_agent(spec, file, stack) for spec in specs]
    names = [agent.name for agent in agents]
    refuse_shared_names(names)
    bench = launch.open(simulated, leader=not simulated and file.settings.leader is not None)
    out = out or default_folder(file.folder, (sorted(names), plan, seed, blind))
    recorder = launch.record(bench, out, "session")
    if blind:
        console.say("Loading and checking every policy. A first start can take a minute.")
    for agent in agents:
        agent.prepare(bench, console)
    settings = {agent.name: agent.settings(0) for agent in agents}
    state = SessionState(out, plan, settings, 0 if simulated and seed is None else seed, blind)
    console.say(describe_design(state.design))
    if state.trials:
        console.say(
            f"Resuming, with {len(state.pending())} of {len(state.trial_ids)} trials to go."
        )
    if console.attended and not console.watching:
        console.watch_with(stack.enter_context(closing(OverlayFile(out / OVERLAY_FILE))))
    supervisor = Supervisor(bench, console)
    if cluster:
        spread(
            cluster,
            supervisor,
            dict(zip(names, zip(specs, agents, strict=True), strict=True)),
            recorder,
            state,
        )
        finished, shutdown = True, Shutdown(None, "untouched")
    else:
        session = Session(supervisor, dict(zip(names, agents, strict=True)), recorder, state)
        shutdown = supervisor.drive(session.job)
        finished = session.finished
    result = launch.conclude(shutdown)
    if finished := finished and not result["fault"]:
        state.finish()
    else:
        console.say("The session is not finished. The same command resumes it.")
    return result | {"finished": finished}


def describe_design(design: Design) -> str:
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
