"""`rig score`: verdicts given or corrected away from the bench. Earlier ones are kept."""

from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from rig.errors import Refused
from rig.recordings.notes import Notes, Outcome, Verdict
from rig.recordings.reader import Dataset
from rig.recordings.writer import DatasetWriter
from rig.sessions.setup.questions import Questions

OUTCOMES: dict[str, Outcome] = {"s": "success", "f": "failure", "x": "void"}


def amended(
    notes: Notes, outcome: Outcome | None, stage: int | None, reason: str | None, note: str | None
) -> Verdict:
    """Whatever is None stays as it was, as far as it still fits."""
    old = notes.verdicts[-1] if notes.verdicts else Verdict("unscored")
    last = len(notes.session.design.stages) if notes.session else 0
    if stage is not None:
        if not last or stage > last:
            raise Refused(f"There is no stage {stage}: this episode's plan lists {last}.")
        implied: Outcome = "success" if stage == last else "failure"
        if outcome not in (None, implied):
            raise Refused(f"Stage {stage} of {last} is a {implied}, not a {outcome}.")
        outcome = implied
    if outcome in (None, old.outcome):
        verdict = Verdict(old.outcome, stage=old.stage, reason=old.reason)
    else:
        verdict = Verdict(outcome, stage=last if last and outcome == "success" else None)
    verdict = replace(
        verdict,
        stage=verdict.stage if stage is None else stage,
        reason=verdict.reason if reason is None else reason,
        note=old.note if note is None else note,
    )
    if verdict.outcome == "void" and not verdict.reason:
        raise Refused("A void needs its --reason.")
    return verdict


def score(
    root: Path,
    numbers: list[int] | None,
    given: tuple[Outcome | None, int | None, str | None, str | None],
    questions: Questions,
) -> dict[int, Outcome]:
    """With nothing `given`, asks about each episode, by default each unscored one."""
    asking = all(value is None for value in given)
    if not asking and numbers is None:
        raise Refused("Say which --episode the verdict is for.")
    changed = {}
    with closing(DatasetWriter(root)) as writer:
        dataset = Dataset(root)
        for entry in dataset.select(numbers):
            notes = dataset.notes(entry)
            if numbers is None and notes.outcome != "unscored":
                continue
            if asking:  # without the policy's name, so that the judge is blind
                questions.tell(f"\nEpisode {entry.index}, {notes.outcome}: {notes.task}")
                for camera in dataset.cameras:
                    questions.tell(f"  {dataset.video_file(entry, camera)}")
            if verdict := _ask(notes, questions) if asking else amended(notes, *given):
                writer.judge(entry.index, verdict)
                changed[entry.index] = verdict.outcome
    return changed


def _ask(notes: Notes, questions: Questions) -> Verdict | None:
    stages = notes.session.design.stages if notes.session else ()
    menu = "".join(f"{number}: {stage}, " for number, stage in enumerate(stages, 1))
    question = f"s: success, f: failure, x: void, {menu}Enter: skip?"
    while key := questions.ask(question, "--episode and --verdict").lower():
        try:
            if key.isdecimal():
                return amended(notes, None, int(key), None, None)
            if key in OUTCOMES:
                reason = questions.ask("Why?", "--reason") if key == "x" else None
                return amended(notes, OUTCOMES[key], None, reason, None)
        except Refused as error:
            questions.tell(str(error))
    return None
