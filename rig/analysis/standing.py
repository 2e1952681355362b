"""Where one session stands: who is still in it, and whether its rule has ended it."""

from collections.abc import Sequence
from itertools import combinations

from rig.analysis import stopping, winners
from rig.analysis.statistics import ALPHA
from rig.analysis.stopping import Race
from rig.analysis.trials import Trial, by_scene, paired, sign
from rig.recordings.notes import Design


def race(design: Design, trials: Sequence[Trial]) -> tuple[Race, int]:
    """The race of a session that chooses, and the number of scenes that it has counted."""
    running, names, scenes = Race(len(design.policies)), design.policies, by_scene(trials)
    for number in range(design.scenes):
        scene = scenes.get((design.id, number), {})
        if len(running.left) == 1 or any(names[at] not in scene for at in running.left):
            return running, number
        running.add_scene({at: scene[names[at]] for at in running.left}, sign)
    return running, design.scenes


def is_settled(design: Design, trials: Sequence[Trial]) -> bool:
    """Whether a sequential or an early test has nothing more to wait for, in any pair."""
    scenes = by_scene(trials).values()
    signs = [
        [sign(*pair) for pair in paired(scenes, a, b)] for a, b in combinations(design.policies, 2)
    ]
    if design.test not in ("sequential", "early") or not (signs and all(signs)):
        return False
    if design.test == "early" and design.first_scenes is None:
        return all(stopping.early_end(each, design.budget, ALPHA / len(signs)) for each in signs)
    # Whoever asks for more scenes has declined to give up.
    conclusions = winners.conclude(
        [winners.Paired(each, design.test, design.budget) for each in signs]
    )
    return all(each.is_decided for each in conclusions)
