"""How well a world ranks the policies that were also tried at a table."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from rig.analysis import rank_agreement
from rig.analysis.rank_agreement import MIN_FOR_PEARSON, Ceiling
from rig.analysis.sameness import policy_differences, typed_name, unequal_terms
from rig.analysis.trials import Trial, counted

type Tried = Sequence[Trial]  # the trials that count of one policy, under one set of terms


@dataclass(frozen=True, slots=True)
class Tally:
    policy: str
    successes: int
    trials: int

    @classmethod
    def of(cls, tried: Tried) -> "Tally":
        return cls(tried[0].policy, sum(trial.success for trial in tried), len(tried))

    @property
    def rate(self) -> float:
        return self.successes / self.trials


@dataclass(frozen=True, slots=True)
class Agreement:
    """One world against one bench, by success. `real` and `simulated` list the same policies."""

    bench: str  # "real", or "virtual" for a rehearsal
    world: str
    real: list[Tally]
    simulated: list[Tally]
    mmrv: float
    pearson: float | None
    ceiling: Ceiling
    sentence: str

    @property
    def title(self) -> str:
        return f"The world {self.world} against the {self.bench} bench"


def agreements(trials: Sequence[Trial]) -> tuple[list[Agreement], list[str]]:
    """An agreement for each world and bench that share two or more policies, and some notes.

    The trials' names must have been told apart.
    """
    benches = _by_terms(trials)
    worlds = [each for each in benches if each[0][0].is_simulated]
    tables = [each for each in benches if not each[0][0].is_simulated]
    found, notes = [], []
    for table in tables:
        for world in worlds:
            if len(shared := _shared(table, world)) >= 2:
                found.append(_agreement(shared))
            notes += [
                f"{a[0].policy} and {b[0].policy} are not the same policy, so they show nothing of "
                f"the simulation. They differ in their {unlike[0]}."
                for a in table
                for b in world
                if _are_namesakes(a, b) and (unlike := policy_differences(a[-1], b[-1]))
            ]
    if len({trial.is_simulated for trial in trials}) > 1 and not found:
        notes.append(
            "To show how well the simulation ranks policies, both benches must have scored the "
            "same two or more."
        )
    return found, notes


def _by_terms(trials: Sequence[Trial]) -> list[list[Tried]]:
    """Each policy's trials, in groups that share a bench, a safety profile and a limit of time."""
    by_policy, groups = defaultdict(list), list[list[Tried]]()
    for trial in counted(trials):
        by_policy[trial.policy].append(trial)
    for tried in by_policy.values():
        if group := next((each for each in groups if not unequal_terms(each[0], tried)), None):
            group.append(tried)
        else:
            groups.append([tried])
    return groups


def _shared(table: Sequence[Tried], world: Sequence[Tried]) -> list[tuple[Tried, Tried]]:
    """The policies that both have tried, whatever their names. Namesakes are matched first."""
    same = [(a, b) for a in table for b in world if not policy_differences(a[-1], b[-1])]
    matched: list[tuple[Tried, Tried]] = []
    for a, b in sorted(same, key=lambda pair: not _are_namesakes(*pair)):
        if not any(a is x or b is y for x, y in matched):
            matched.append((a, b))
    return matched


def _are_namesakes(a: Tried, b: Tried) -> bool:
    return typed_name(a[0].policy) == typed_name(b[0].policy)


def _agreement(shared: Sequence[tuple[Tried, Tried]]) -> Agreement:
    real, simulated = ([*map(Tally.of, side)] for side in zip(*shared, strict=True))
    rates = [each.rate for each in simulated], [each.rate for each in real]
    mmrv, pearson = float(rank_agreement.mmrv(*rates)), float(rank_agreement.pearson(*rates))
    best = rank_agreement.ceiling(
        [each.successes for each in real],
        [each.trials for each in real],
        [each.trials for each in simulated],
    )
    bench, world = shared[0][0][0].notes.bench, shared[0][1][0].notes.simulated_world
    assert world
    reached = f"MMRV {mmrv:.3f} (0 is best)"
    usual, worst = f"MMRV {best.mmrv:.3f}", f"{best.mmrv_95th:.3f}"
    if math.isnan(pearson) or best.pearson is None:
        lack = f"{MIN_FOR_PEARSON} policies" if len(real) < MIN_FOR_PEARSON else "rates that differ"
        reached += f". Pearson's r needs {lack}"
    else:
        reached += f" and Pearson's r {pearson:z.2f}"
        usual, worst = f"{usual} and r {best.pearson:z.2f}", f"{worst} and {best.pearson_5th:z.2f}"
    sentence = (
        f"On {len(real)} policies, the world {world.name} agrees with the {bench} bench by "
        f"{reached}. With this many trials, a perfect simulator would usually reach {usual}, "
        f"and would do worse than {worst} one time in 20."
    )
    if len({*rates[0]}) == 1 < len({*rates[1]}):
        same = f"The world {world.name} gives every policy {rates[0][0]:.0%}, so it ranks none."
        sentence = f"{same} Its MMRV of {mmrv:.3f} is no sign of agreement."
    defined = None if math.isnan(pearson) else pearson
    return Agreement(bench, world.name, real, simulated, mmrv, defined, best, sentence)
