"""What may be told of a blind session's trial, to whoever has yet to judge it."""

from msgspec.structs import replace

from rig.recordings.notes import EpisodeInfo, Summary, Verdict
from rig.safety.faults import RESPONSES
from rig.sessions.stored import Stored

CUT_SHORT = "cut short"
_PLAIN_FAULTS = frozenset(kind for kind, row in RESPONSES.items() if not row.reveals_policy)
_TELLING_FAULTS = RESPONSES.keys() - _PLAIN_FAULTS


def is_blind(notes: EpisodeInfo) -> bool:
    return notes.session is not None and notes.session.design.blind


def blinded(notes: EpisodeInfo, stored: Stored | None) -> EpisodeInfo:
    """A trial's notes with only what its operator could see. `stored` is its session, if known.

    They are built anew, so that a field which notes gain later stays hidden.
    """
    summary, fault = notes.summary, notes.summary.fault
    if fault and fault.partition(":")[0] not in _PLAIN_FAULTS:
        fault = "The trial was cut short. The report will say why."
    return EpisodeInfo(
        format=notes.format,
        rig_version=notes.rig_version,
        started=notes.started,
        bench=notes.bench,
        calibration={},
        safety={},
        task=notes.task if stored and _is_common(notes.task, stored) else "",
        policy="",
        session=notes.session,
        summary=Summary(summary.frames, fault, assisted=summary.assisted),
        verdicts=tuple(map(_without_fault, notes.verdicts)),
    )


def _is_common(task: str, stored: Stored) -> bool:
    """Whether every policy is given this task. Otherwise it is a card's own, or even its name."""
    planned = {stored.plan.task, *(condition.task for condition in stored.plan.conditions)}
    own = {(settings.get("card") or {}).get("task") for settings in stored.policies.values()}
    return task in planned or own == {task}


def _without_fault(verdict: Verdict) -> Verdict:
    """rig gives a fault's kind as its reason, and an amended verdict inherits that."""
    return replace(verdict, reason=CUT_SHORT) if verdict.reason in _TELLING_FAULTS else verdict
