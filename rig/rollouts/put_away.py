"""Ends a job: parks the arm and lets go, or leaves it holding and says why."""

from typing import Literal

import numpy as np

from rig.console.operator import Prompt
from rig.control.source import Hold
from rig.errors import Fault, as_fault
from rig.joints import ELBOW, LIFT
from rig.rollouts.ticker import Interrupted, Ticker
from rig.rollouts.travel import away_from, travel_to
from rig.safety.faults import IGNORED_PARKING, RESPONSES, Request, should_park

WATCH_AFTER_S = 1.5
PARK_HINT = "`rig park` takes it to its rest pose; `rig park --release` lets go where it stands."

type ArmState = Literal["released", "holding", "untouched"]


def put_away(ticker: Ticker, faults: list[Fault], request: Request | None) -> ArmState:
    """Park the arm and let go, or else leave it holding. Any new fault joins `faults`."""
    obstacle: str | None = "it was not safe to move it unasked"
    try:
        if should_park([fault.kind for fault in faults], request):
            obstacle = _park(ticker)
    except Interrupted:
        obstacle = "the parking was stopped"
    except Exception as error:
        ticker.report(as_fault(error), faults, "Fault while parking")
        obstacle = "it could not be parked"
    if obstacle is None:
        if not (stiff := ticker.loop.disable()):
            ticker.say("The arm is at rest, with its torque off.")
            return "released"
        unconfirmed = f"{', '.join(stiff)} did not confirm torque off."
        obstacle = f"{unconfirmed} Switch the power off"
        faults.append(Fault("silent", unconfirmed, "Switch the power off."))
    elif faults and RESPONSES[faults[-1].kind].watched_after:
        _watch_for_runaway(ticker, faults)
    holds = (
        "left holding, if it has power"
        if faults and faults[-1].kind == "silent"
        else "left holding"
    )
    ticker.say(f"The arm is {holds}: {obstacle}. {PARK_HINT}")
    return "holding"


def _park(ticker: Ticker) -> str | None:
    """Go to the rest pose. Returns why torque must stay on, if it must."""
    loop, layout = ticker.loop, ticker.loop.limits.layout
    if (rest := loop.workspace.rest) is None:
        return "it was found powered, and bench.toml gives no rest pose"
    if limp := layout.named(loop.cut & layout.mask(LIFT, ELBOW)):
        return f"without {', '.join(limp)} it cannot carry itself"
    ticker.heeded_interrupts = 1  # a first Ctrl-C asks for what is happening already
    target = np.where(layout.is_angle & ~loop.cut, rest, loop.goal)
    prompt = Prompt("parking", "Parking", lines=("Stopping it leaves the arm holding.",))
    if not travel_to(ticker, target, prompt, IGNORED_PARKING):
        raise Interrupted
    if away := layout.named(away_from(loop, target)):
        raise Fault("obstructed", f"{', '.join(away)} stopped short of the rest pose.")
    return None


def _watch_for_runaway(ticker: Ticker, faults: list[Fault]) -> None:
    """Hold for a moment, so that no joint is left pushing once rig says that it stopped."""
    hold = Hold()
    for _ in range(round(WATCH_AFTER_S * ticker.loop.limits.fps)):
        fault = ticker.loop.tick(hold).fault
        if fault and not RESPONSES[fault.kind].resumable:
            ticker.report(fault, faults)
            return
