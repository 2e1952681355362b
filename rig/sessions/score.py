"""`rig score`: verdicts given or corrected away from the bench. Earlier ones are kept."""

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from rig.errors import Refused
from rig.files import parse_numbers
from rig.options import check_count, check_text
from rig.progress import Progress, tracked
from rig.prompts import Questions, tell
from rig.recordings.folder import is_session
from rig.recordings.layout import REPORT_PATH
from rig.recordings.notes import EpisodeInfo, Outcome, Verdict
from rig.recordings.reader import Dataset
from rig.recordings.verdicts import amended
from rig.recordings.writer import DatasetWriter
from rig.sessions.blindness import blinded, is_blind
from rig.sessions.own_report import write_report
from rig.sessions.stored import readable_stored

OUTCOMES: dict[str, Outcome] = {"s": "success", "f": "failure", "x": "void"}


@dataclass(frozen=True, kw_only=True)
class ScoreOptions:
    recording: Path
    episodes: str | None = None  # such as "0-9"; by default the unscored ones
    verdict: Outcome | None = None
    stage: int | None = None
    reason: str | None = None
    note: str | None = None

    def __post_init__(self) -> None:
        check_count("--stage", self.stage, 0)
        check_text("--reason", self.reason)
        check_text("--note", self.note)
        if not (self.asks or self.episodes):
            raise Refused("It is not clear which episode the verdict is for.", "Give --episode.")

    @property
    def asks(self) -> bool:
        """Whether the user is to be asked, since the options hold no verdict."""
        return all(value is None for value in (self.verdict, self.stage, self.reason, self.note))


@dataclass(frozen=True, slots=True)
class ScoreResult:
    verdicts: dict[int, Outcome]  # those that were given, by episode


def score(options: ScoreOptions) -> ScoreResult:
    """Give some episodes a verdict, or ask for one for each, and bring the report up to date."""
    result = give_verdicts(options)
    if result.verdicts:
        refresh_report(options.recording)
    return result


def refresh_report(root: Path) -> None:
    """Write a session's own report again, or else it would go on naming the old winner."""
    if is_session(root) and (root / REPORT_PATH).exists():
        with Progress("Writing the report again"):
            write_report(root)


def give_verdicts(options: ScoreOptions) -> ScoreResult:
    numbers = parse_numbers(options.episodes) if options.episodes else None
    given, questions = {}, Questions(yes=False)
    with closing(DatasetWriter(options.recording)) as writer:
        dataset = Dataset(options.recording)
        chosen = dataset.select(numbers)
        for entry in chosen if options.asks else tracked(chosen, "Scoring"):
            notes = dataset.notes(entry)
            if numbers is None and notes.outcome != "unscored":
                continue
            if options.asks:  # without the policy's name, so that the judge is blind
                tell(_heading(entry.index, notes, options.recording))
                for camera in dataset.cameras:
                    tell(f"  {dataset.video_file(entry, camera)}")
                verdict = _ask(notes, questions)
            else:
                verdict = amended(
                    notes, options.verdict, options.stage, options.reason, options.note
                )
            if verdict:
                writer.judge(entry.index, verdict)
                given[entry.index] = notes.with_verdict(verdict).outcome
    return ScoreResult(given)


def _heading(episode: int, notes: EpisodeInfo, root: Path) -> str:
    task = (blinded(notes, readable_stored(root)) if is_blind(notes) else notes).task
    scene = f", scene {notes.session.scene + 1}" if notes.session else ""
    return f"\nEpisode {episode}{scene}, {notes.outcome}{': ' * bool(task)}{task}"


def _ask(notes: EpisodeInfo, questions: Questions) -> Verdict | None:
    stages = notes.session.design.stages if notes.session else ()
    menu = "".join(f"{number}: {stage}, " for number, stage in enumerate(stages, 1))
    if stages and notes.summary.assisted:
        tell("The leader took over. A digit gives the last stage that it reached before that.")
    question = f"s: success, f: failure, x: void, {menu}Enter: skip?"
    while key := questions.ask(question, "--episode and --verdict").lower():
        try:
            if key.isdecimal():
                return amended(notes, stage=int(key))
            if key in OUTCOMES:
                reason = questions.ask("Why?", "--reason") if key == "x" else None
                return amended(notes, OUTCOMES[key], reason=reason)
        except Refused as error:
            tell(str(error))
    return None
