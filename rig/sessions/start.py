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
from rig.recordings.notes import Design
from rig.rollouts.agents import Contender, start_player
from rig.rollouts.launch import Sitting
from rig.rollouts.supervisor import Ending, Station
from rig.sessions.distributed import spread
from rig.sessions.plan import Plan
from rig.sessions.session import OVERLAY_FILE, Session
from rig.sessions.state import Ledger, default_folder


def hold_session(
    sitting: Sitting,
    contenders: Sequence[Contender],
    plan: Plan,
    out: Path | None,
    seed: int | None,
    blind: bool,
    scheduler: str | None,
) -> dict[str, Any]:
    file, console, stack = sitting.file, sitting.console, sitting.stack
    simulated = file.kind == "sim"
    if simulated and plan.measure == "stage":
        raise Refused('The simulation scores no stages. Set measure = "success".')
    if scheduler and not simulated:
        raise Refused("--scheduler spreads simulated sessions only.")
    console.attended &= not simulated
    console.blind = blind = blind and not simulated
    cluster = stack.enter_context(closing(Cluster(scheduler))) if scheduler else None
    players = [start_player(contender, file, stack) for contender in contenders]
    names = [player.name for player in players]
    if len(set(names)) < len(names):
        raise Refused(f"Each policy needs a name of its own, and these are: {', '.join(names)}.")
    bench = sitting.open(simulated, leader=not simulated and file.settings.leader is not None)
    out = out or default_folder(file.folder, (sorted(names), plan, seed, blind))
    recorder = sitting.record(bench, out, "session")
    if blind:
        console.say("Loading and checking every policy. A first start can take a minute.")
    for player in players:
        player.prepare(bench, console)
    settings = {player.name: player.settings(0) for player in players}
    ledger = Ledger(out, plan, settings, 0 if simulated and seed is None else seed, blind)
    console.say(describe_design(ledger.design))
    if ledger.trials:
        console.say(f"Resuming, with {len(ledger.pending())} of {len(ledger.slots)} trials to go.")
    if console.attended and not console.watching:
        console.watch_with(stack.enter_context(closing(OverlayFile(out / OVERLAY_FILE))))
    station = Station(bench, console)
    if cluster:
        spread(
            cluster,
            station,
            dict(zip(names, zip(contenders, players, strict=True), strict=True)),
            recorder,
            ledger,
        )
        finished, ending = True, Ending(None, "untouched")
    else:
        session = Session(station, dict(zip(names, players, strict=True)), recorder, ledger)
        ending = station.drive(session.job)
        finished = session.finished
    result = sitting.conclude(ending)
    if finished := finished and not result["fault"]:
        ledger.finish()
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
