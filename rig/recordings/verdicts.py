"""The one rule for giving and amending a verdict."""

from msgspec.structs import replace

from rig.errors import Refused
from rig.recordings.notes import EpisodeInfo, Outcome, Verdict


def amended(
    notes: EpisodeInfo,
    outcome: Outcome | None,
    stage: int | None,
    reason: str | None,
    note: str | None,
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
