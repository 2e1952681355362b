"""Takes the arm slowly to a pose, such as its start pose or its rest pose."""

from collections.abc import Collection

import numpy as np

from rig.console.operator import Prompt
from rig.control.loop import Loop
from rig.control.source import MoveTo
from rig.errors import FaultKind
from rig.joints import Mask, Pose
from rig.rollouts.ticker import Ticker

ARRIVED_DEG = 10.0  # a loaded joint sags by up to 6°
STILL_DEG = 0.2  # between two ticks
SETTLE_S = 1.0


def travel_to(
    ticker: Ticker, target: Pose, prompt: Prompt, ignore: Collection[FaultKind] = ()
) -> bool:
    """Go to `target` and let the arm settle there. Returns False if it was stopped."""
    limits = ticker.loop.limits
    source = MoveTo(target, ticker.loop.workspace, limits)
    settling_ticks = round(SETTLE_S * limits.fps)
    while True:
        before = ticker.loop.state
        frame = ticker.tick_or_raise(source, prompt, ignore=ignore)
        if ticker.poll(prompt):
            return False
        if source.finished and not frame.reading.missing:
            settling_ticks -= 1
            still = np.abs(ticker.loop.state - before).max() < STILL_DEG
            if (still and not away_from(ticker.loop, target).any()) or settling_ticks < 0:
                return True


def away_from(loop: Loop, target: Pose) -> Mask:
    """The driven joints that have not arrived at `target`."""
    driven = loop.limits.layout.is_angle & ~loop.cut
    return driven & (np.abs(loop.state - target) > ARRIVED_DEG)
