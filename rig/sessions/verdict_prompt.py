"""Asks the operator at the bench for a trial's verdict, and for changes to it."""

from dataclasses import replace

from rig.console import choices
from rig.console.operator import ENTER, Choice, Prompt
from rig.recordings.notes import EpisodeInfo, Outcome, Verdict
from rig.recordings.verdicts import amended
from rig.rollouts.supervisor import Supervisor
from rig.sessions.plan import Plan

AMENDMENTS = (choices.UNDO, choices.REASON, choices.NOTE, choices.VOID)
_OUTCOMES: dict[str, Outcome] = {
    choices.SUCCESS.id: "success",
    choices.FAILURE.id: "failure",
    choices.UNDO.id: "unscored",
}


class VerdictPrompt:
    """Offers a plan's verdicts as choices, and turns the chosen one into a Verdict."""

    def __init__(self, supervisor: Supervisor, plan: Plan) -> None:
        self._supervisor = supervisor
        stages = ("no stage", *plan.stages) if plan.stages else ()
        self._stages = {
            Choice(f"stage:{number}", name, (str(number),)): number
            for number, name in enumerate(stages)
        }
        self._reasons = tuple(
            Choice(f"reason:{number}", reason, (str(number),))
            for number, reason in enumerate(plan.reasons, 1)
        )
        self.choices = (choices.SUCCESS, choices.FAILURE, choices.VOID, *self._stages)

    def ask(self, episode: int, notes: EpisodeInfo) -> Verdict | None:
        """Ask how an unscored trial went. Returns None if the operator backs out of an answer."""
        title = f"How did episode {episode} go?" + " It was assisted." * notes.summary.assisted
        lines = [f"So far: {described(notes)}"] if notes.verdicts else []
        if self._stages:
            alone = " before the takeover" if notes.summary.assisted else ""
            lines.append(f"Or give the last stage that it reached{alone}.")
        lines.append("The arm moves after a verdict.")
        offered = (*self.choices, choices.REASON, choices.NOTE)
        reply = self._supervisor.ask(Prompt("verdict", title, offered, tuple(lines)))
        return self.apply(reply.choice_id, notes)

    def apply(self, choice_id: str, notes: EpisodeInfo, in_trial: bool = False) -> Verdict | None:
        """The verdict after one of `choices` or AMENDMENTS, asking for anything that it needs.

        A choice that was made `in_trial` came before the operator was told what a digit then means.
        """
        stage = next((n for choice, n in self._stages.items() if choice.id == choice_id), None)
        succeeded = choice_id == choices.SUCCESS.id or stage == len(self._stages) - 1
        is_unclear = (
            succeeded or choice_id == choices.FAILURE.id or (in_trial and stage is not None)
        )
        if notes.summary.assisted and self._stages and is_unclear:
            return amended(notes, "success" if succeeded else "failure", self._ask_stage_alone())
        if choice_id in _OUTCOMES:
            return amended(notes, _OUTCOMES[choice_id])
        if choice_id == choices.NOTE.id:
            note = self._ask_text("A note", notes.verdicts[-1].note if notes.verdicts else "")
            return None if note is None else amended(notes, note=note)
        if choice_id == choices.REASON.id:
            reason = self._ask_reason()
            return amended(notes, reason=reason) if reason else None
        if choice_id == choices.VOID.id:
            while (reason := self._ask_text("Why is it void? It will be run again")) == "":
                self._supervisor.say("A void needs a reason.")
            return amended(notes, "void", reason=reason) if reason else None
        return amended(notes, stage=stage)

    def _ask_stage_alone(self) -> int:
        none, *between, _ = self._stages
        offered = (replace(none, keys=(*none.keys, ENTER)), *between)
        prompt = Prompt("verdict", "Which stage had it reached before the takeover?", offered)
        return [choice.id for choice in offered].index(self._supervisor.ask(prompt).choice_id)

    def _ask_reason(self) -> str | None:
        title = "Why did it fail?"
        if self._reasons:
            offered = (*self._reasons, choices.OTHER_REASON, choices.BACK)
            choice_id = self._supervisor.ask(Prompt("verdict", title, offered)).choice_id
            if choice_id != choices.OTHER_REASON.id:
                return next((each.label for each in self._reasons if each.id == choice_id), None)
        return self._ask_text(title)

    def _ask_text(self, title: str, text: str = "") -> str | None:
        prompt = Prompt("verdict", title, (choices.KEEP_TEXT, choices.BACK), text=text)
        reply = self._supervisor.ask(prompt)
        return reply.text.strip() if reply.choice_id == choices.KEEP_TEXT.id else None


def described(notes: EpisodeInfo) -> str:
    """A trial's latest verdict, in a few words."""
    verdict = notes.verdicts[-1]
    stage = f"stage {verdict.stage}" if verdict.stage else ""
    assisted = "assisted" if notes.summary.assisted else ""
    return ", ".join(filter(None, (notes.outcome, stage, assisted, verdict.reason, verdict.note)))
