"""The form in which `rig web` gives or corrects a verdict."""

from collections.abc import Mapping
from dataclasses import dataclass

from rig.errors import Refused
from rig.history.recording import Recording
from rig.options import check_choice
from rig.recordings.notes import EpisodeInfo, Outcome, Verdict
from rig.sessions.score import ScoreOptions

OUTCOMES: Mapping[str, Outcome] = {
    "success": "success",
    "failure": "failure",
    "void": "void",
    "unscored": "unscored",
}


@dataclass(frozen=True, slots=True)
class VerdictForm:
    fields: dict[str, str]  # as the page shows them, and posts them back
    stages: tuple[str, ...]
    reasons: tuple[str, ...]  # that the plan suggests

    @classmethod
    def of(cls, recording: Recording, notes: EpisodeInfo) -> "VerdictForm":
        last = notes.verdicts[-1] if notes.verdicts else Verdict("unscored")
        fields = {
            "seen": str(len(notes.verdicts)),
            "verdict": last.outcome,
            "stage": "" if last.stage is None else str(last.stage),
            "reason": last.reason,
            "note": last.note,
        }
        stages = notes.session.design.stages if notes.session else ()
        return cls(fields, stages, recording.stored.plan.reasons if recording.stored else ())

    def is_saved(self, posted: Mapping[str, str]) -> bool:
        """Whether a form that was posted is out of date only because it has just been saved."""
        return self._edited(posted).keys() == {"seen"} and "verdict" in posted

    def _edited(self, posted: Mapping[str, str]) -> dict[str, str]:
        return {
            key: posted[key].strip()
            for key, old in self.fields.items()
            if key in posted and posted[key].split() != old.split()
        }

    def changes(
        self, posted: Mapping[str, str], recording: Recording, episode: int
    ) -> ScoreOptions:
        """What was changed in the form, as `rig score` takes it. The rest follows its rules."""
        if posted.get("seen") != self.fields["seen"]:
            raise Refused(
                "This episode has had another verdict since the page was opened, so yours was not "
                "saved.",
                "Look at the verdicts below, and save again if yours still holds.",
            )
        new = self._edited(posted)
        if new.get("verdict") in ("failure", "void") and posted.get("reason", "").strip():
            new["reason"] = posted["reason"].strip()  # what the form shows is what is saved
        check_choice("The verdict", new.get("verdict"), OUTCOMES)
        stages = ("", *map(str, range(len(self.stages) + 1)))
        check_choice("The stage", new.get("stage"), stages)
        options = ScoreOptions(
            recording=recording.root,
            episodes=str(episode),
            verdict=OUTCOMES.get(new.get("verdict", "")),
            stage=int(new["stage"]) if new.get("stage") else None,
            reason=new.get("reason"),
            note=new.get("note"),
        )
        if options.asks:
            raise Refused("Nothing was changed.", "Choose a verdict first.")
        return options
