"""The one rule for giving and amending a verdict."""

from rig.errors import Refused
from rig.recordings.notes import EpisodeInfo, Outcome, Verdict


def amended(
    notes: EpisodeInfo,
    outcome: Outcome | None = None,
    stage: int | None = None,
    reason: str | None = None,
    note: str | None = None,
) -> Verdict:
    """An episode's next verdict. Whatever is None stays as it was, as far as it still fits.

    A stage implies its outcome: the last one is a success, and any other a failure. After a
    takeover, the stage is the last one that the policy reached by itself.
    """
    old = notes.verdicts[-1] if notes.verdicts else Verdict("unscored")
    last = len(notes.session.design.stages) if notes.session else 0
    if stage is not None:
        if not last or stage > last:
            raise Refused(f"There is no stage {stage}: this episode's plan lists {last}.")
        implied: Outcome = "success" if stage == last else "failure"
        if notes.summary.assisted and outcome == "success":
            implied = outcome
        if outcome not in (None, implied):
            raise Refused(f"Stage {stage} of {last} is a {implied}, not a {outcome}.")
        outcome = implied
    outcome = outcome or old.outcome
    unchanged = outcome == old.outcome
    if stage is None and unchanged:
        stage = old.stage
    elif stage is None and last and outcome == "success" and not notes.summary.assisted:
        stage = last
    if reason is None:  # one that was given before any verdict is the reason for a failure
        fits = unchanged or (old.outcome, outcome) == ("unscored", "failure")
        reason = old.reason if fits else ""
    if outcome == "void" and not reason:
        raise Refused("A void needs its reason.", "Give --reason.")
    return Verdict(outcome, stage=stage, reason=reason, note=old.note if note is None else note)
