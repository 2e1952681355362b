"""A session's opening lines: what one of its size can show, and at what cost."""

import math

from rig.analysis import statistics, stopping
from rig.analysis.trials import MEASURE_NAMES
from rig.recordings.notes import Design

_TESTS = {
    "sign": "the exact sign test",
    "sequential": "an anytime-valid test",
    "early": "a test that ends the session once a winner is certain or none can be found",
}


def describe_design(design: Design) -> str:
    policies, measure = len(design.policies), MEASURE_NAMES[design.measure]
    scenes = f"{design.scenes} scene{'s' * (design.scenes != 1)}"
    if not (pairs := math.comb(policies, 2)):
        low, high = statistics.wilson(design.scenes // 2, design.scenes)
        return f"A tally of {scenes}: good to about ±{50 * (high - low):.0f} points."
    if design.test == "choose":
        return (
            f"At most {scenes}, to choose one of {policies} by {measure}. A policy "
            f"is dropped once it is {stopping.Race(policies).margin} scenes behind the leader."
        )
    if design.first_scenes:
        test = "a test that allows for the earlier look"
        return f"{design.scenes} scenes in all, judged by {measure} with {test}."
    alpha = statistics.ALPHA / pairs
    gap = statistics.detectable_gap(design.scenes, alpha, design.test == "sequential")
    reach = "So few cannot reliably show any difference."
    if gap is not None:
        reach = f"Four times in five, they show a difference of {100 * gap:.0f} points in success."
    opening = f"{'At most ' * (design.test != 'sign')}{scenes}, judged by {measure}"
    saving = _saving(design, gap, pairs) if design.test == "sign" else ""
    return f"{opening} with {_TESTS[design.test]}. {reach}{saving}"


def _saving(design: Design, gap: float | None, pairs: int) -> str:
    trials = design.scenes * len(design.policies)
    shares = [stopping.likely_saving(design.scenes, each, pairs) for each in (0, gap or 1)]
    low, high = sorted(round(share * trials) for share in shares)
    saved = f"{low} to {high}" if low < high else f"{low}"
    return f"\nWith --early it would probably save {saved} of its {trials} trials." if high else ""
