"""The tally of some recordings: which trials count, each policy's figures, and each pair's test."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from rig.analysis import standing
from rig.analysis.agreement import Agreement, agreements
from rig.analysis.figures import STILL_CM, Figures, figures
from rig.analysis.pairs import NO_SUCCESS, Pair, judge_pairs
from rig.analysis.sameness import told_apart
from rig.analysis.trials import MEASURE_NAMES, Trial, counted, first_tries, read_trials, under
from rig.errors import Refused
from rig.policies.built_in import HOLD, LEADER
from rig.recordings.layout import INFO_PATH, SESSION_PATH
from rig.recordings.notes import Design, Measure
from rig.recordings.reader import Dataset


@dataclass(frozen=True, kw_only=True)
class ReportResult:
    measure: Measure  # of the latest session, or else success
    scenes: int  # that any policy has played in a session
    trials: int  # that count
    chosen: str | None  # by a session with --choose
    choice: str  # the sentence that says so
    policies: dict[str, Figures]
    pairs: list[Pair]
    agreements: list[Agreement]  # of simulated sessions with real ones
    validity: dict[str, bool]
    notes: list[str]

    @property
    def headlines(self) -> list[str]:
        sentences = [each.sentence for each in self.agreements]
        return [*filter(None, [self.choice]), *sentences, *(pair.sentence for pair in self.pairs)]


@dataclass(frozen=True, slots=True)
class Report:
    """The figures, with the trials and the recordings that they come from."""

    result: ReportResult
    trials: list[Trial]
    datasets: dict[str, Dataset]


def make_report(recordings: Sequence[str]) -> Report:
    """Tally the trials of some recordings, and test each pair of policies."""
    played = [spec for spec in recordings if not _is_unplayed_session(Path(spec))]
    unique = {dataset.store.root.resolve(): dataset for dataset in map(Dataset, played)}
    datasets = {dataset.name: dataset for dataset in unique.values()}
    named, left_out = _trials_in(list(datasets.values()))
    if not named:
        raise Refused(f"{', '.join(recordings)} holds no episode.")
    trials, apart = told_apart(named)
    designs = {trial.design.id: trial.design for trial in trials if trial.design}
    order = {
        name: at
        for at, name in enumerate(dict.fromkeys(n for d in designs.values() for n in d.policies))
    }
    names = sorted(
        dict.fromkeys(t.policy for t in trials), key=lambda name: order.get(name, len(order))
    )
    policies = {
        name: figures([trial for trial in trials if trial.policy == name]) for name in names
    }
    own = {id: [t for t in named if t.design and t.design.id == id] for id in designs}
    unfinished = [id for id, design in designs.items() if is_unfinished(design, own[id])]
    # A race favours whoever has been lucky so far, so its scenes can show nothing.
    tested = [trial for trial in trials if not (trial.design and trial.design.test == "choose")]
    rivals = [name for name in names if any(trial.policy == name for trial in tested)]
    races = [d for d in designs.values() if d.test == "choose" and d.id not in unfinished]
    chosen, choice = _choice(races[-1], own[races[-1].id]) if races else (None, "")
    scored, (agreeing, unmatched) = counted(trials), agreements(tested)
    result = ReportResult(
        measure=[*designs.values()][-1].measure if designs else "success",
        scenes=len({t.simulated_scene or (t.design.id, t.scene) for t in scored if t.design}),
        trials=len(scored),
        chosen=chosen,
        choice=choice,
        policies=policies,
        pairs=judge_pairs(tested, rivals, unfinished),
        agreements=agreeing,
        validity=_validity(named),
        notes=[*_notes(trials, policies, bool(unfinished)), *apart, *unmatched, *left_out],
    )
    return Report(result, trials, datasets)


def _is_unplayed_session(folder: Path) -> bool:
    return (folder / SESSION_PATH).is_file() and not (folder / INFO_PATH).exists()


def _trials_in(datasets: Sequence[Dataset]) -> tuple[list[Trial], list[str]]:
    """The recordings' episodes, oldest recording first, and notes on those that are no trials."""
    recorded = [trials for dataset in datasets if (trials := read_trials(dataset))]
    recorded.sort(key=lambda trials: _start_s(trials[0]))
    everything = [trial for trials in recorded for trial in trials]
    originals: dict[object, Trial] = {}
    for trial in everything:
        notes = trial.notes
        place = (trial.design and trial.design.id, trial.scene, notes.seed)
        key = (
            notes.run,
            notes.started,
            notes.policy,
            place,
            notes.summary.frames,
            notes.summary.hz,
        )
        if key not in originals or len(notes.verdicts) > len(originals[key].notes.verdicts):
            originals[key] = trial  # of two copies, the one that was scored again
    designs = {t.design.id: t.design for t in sorted(everything, key=_start_s) if t.design}
    unique = [under(t, designs[t.design.id]) if t.design else t for t in originals.values()]
    trials = [t for t in unique if not (t.notes.demonstration or t.policy == LEADER)] or unique
    left_out = {
        "copies of other trials": len(everything) - len(unique),
        "demonstrations": len(unique) - len(trials),
    }
    return trials, [
        f"Left out as {what}: {_count(n, 'episode')}." for what, n in left_out.items() if n
    ]


def _start_s(trial: Trial) -> float:
    return datetime.fromisoformat(trial.notes.started).timestamp()


def is_unfinished(design: Design, trials: Sequence[Trial]) -> bool:
    """Whether a session's test cannot be trusted yet, since trials are missing or unscored."""
    scored = first_tries(trials)
    if design.test == "sequential":
        return False
    if design.test == "choose":
        race, scenes = standing.race(design, trials)
        return len(race.left) > 1 and scenes < design.scenes
    is_whole = len(scored) == len({trial.scene for trial in trials}) * len(design.policies)
    if design.test == "early" and is_whole and standing.is_settled(design, trials):
        return False
    return len(scored) < design.scenes * len(design.policies)


def _choice(design: Design, trials: Sequence[Trial]) -> tuple[str | None, str]:
    """The policy that a finished race has chosen, if any, and the sentence that says so."""
    race, scenes = standing.race(design, trials)
    chosen, *level = (design.policies[at] for at in race.leaders)
    played, whole = len(first_tries(trials)), design.scenes * len(design.policies)
    if design.measure == "success" and not any(trial.success for trial in trials):
        return None, f"None of the {len(design.policies)} is chosen by success. {NO_SUCCESS}"
    if level:
        how = f"It was level with {', '.join(level)} when the scenes ran out."
    elif len(race.left) > 1:
        how = f"It led the {len(race.left)} that were left when the scenes ran out."
    else:
        how = f"Each of the others fell {race.margin} scenes behind a leader."
    return chosen, (
        f"{chosen} is chosen from {len(design.policies)} by {MEASURE_NAMES[design.measure]}, after "
        f"{_count(scenes, 'scene')} and {played} of {whole} trials. {how} "
        "This is a choice, and proves no difference."
    )


def _validity(trials: Sequence[Trial]) -> dict[str, bool]:
    scores = [(trial.policy, trial.notes.score) for trial in trials if trial.notes.score]
    checks = {}
    if scores:
        checks["no strike at reset"] = not any(score.strike_at_reset for _, score in scores)
    if floor := [score for policy, score in scores if policy == HOLD]:
        checks["floor at zero"] = all(
            not s.success and abs(s.progress_cm) < STILL_CM for s in floor
        )
    return checks


def _notes(trials: Sequence[Trial], policies: dict[str, Figures], unfinished: bool) -> list[str]:
    notes = []
    for trait, key in (("schedule", "played_as"), ("precision", "precision")):
        stated = {name: value for name, each in policies.items() if (value := getattr(each, key))}
        if len(set(stated.values())) > 1:
            listed = "; ".join(f"{name}: {value}" for name, value in stated.items())
            notes.append(
                f"The policies differ in their {trait}, which is part of the result ({listed})."
            )
    if len(benches := sorted({trial.notes.bench for trial in trials})) > 1:
        notes.append(
            f"These trials come from different kinds of bench: {', '.join(benches)}. "
            "They are never pooled."
        )
    if unfinished:
        notes.append(
            "A session is unfinished or has unscored trials. Whoever reads this is no longer blind."
        )
    tries, scored = first_tries(trials), counted(trials)
    if repeats := sum(trial.scored for trial in trials) - len(tries):
        notes.append(f"{repeats} second tries at a scene are left out, since the first is scored.")
    if repeats := len(tries) - len(scored):
        notes.append(
            f"Left out as repeats: {_count(repeats, 'trial')} in a simulated scene that the same "
            "policy had played before. `rig session --more` gives new scenes."
        )
    if changed := sum(bool(trial.notes.task_changes) for trial in scored):
        notes.append(f"The task was changed during {_count(changed, 'trial')}.")
    if moved := sum(bool(trial.notes.cameras_moved_px) for trial in trials):
        notes.append(f"In {moved} trials a camera had moved from its reference view.")
    still = {t.policy: t.notes.summary.standstill for t in scored if t.notes.summary.standstill}
    notes += [
        f"{name}, in {policies[name].standstills} of {policies[name].trials} trials: {why}"
        for name, why in still.items()
    ]
    return notes


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
