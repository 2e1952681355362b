"""`rig score`: verdicts given or corrected away from the bench. Earlier ones are kept."""

from contextlib import closing
from pathlib import Path

from rig.errors import Refused
from rig.prompts import Questions
from rig.recordings.notes import EpisodeInfo, Outcome, Verdict
from rig.recordings.reader import Dataset
from rig.recordings.verdicts import amended
from rig.recordings.writer import DatasetWriter

OUTCOMES: dict[str, Outcome] = {"s": "success", "f": "failure", "x": "void"}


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


def _ask(notes: EpisodeInfo, questions: Questions) -> Verdict | None:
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
