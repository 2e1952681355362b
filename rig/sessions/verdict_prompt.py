"""The keys with which an operator gives a trial its verdict, and amends it."""

from msgspec.structs import replace

from rig.console.operator import BACKSPACE, ENTER, ESCAPE, Status
from rig.recordings.notes import Verdict
from rig.rollouts.supervisor import Supervisor
from rig.sessions.plan import Plan

MAX_NOTE_CHARS = 1000


def _menu(entries: tuple[str, ...]) -> str:
    return "   ".join(f"{number}: {entry}" for number, entry in enumerate(entries, 1))


class Judging:
    def __init__(self, supervisor: Supervisor, plan: Plan) -> None:
        self._supervisor, self._plan = supervisor, plan
        stages = tuple(map(str, range(len(plan.stages) + 1))) if plan.stages else ()
        self.verdict_keys = ("s", "f", "x", *stages)
        self.prompt = "s: success   f: failure   x: void"
        if plan.stages:
            self.prompt += f"\nOr the last stage reached:   0: none   {_menu(plan.stages)}"

    def apply(self, key: str, old: Verdict) -> Verdict:
        """The verdict after one of `verdict_keys`, r, n or u."""
        last = len(self._plan.stages)
        kept = Verdict(old.outcome, stage=old.stage, reason=old.reason, note=old.note)
        if key == "n":
            return replace(kept, note=self._type("A note", old.note))
        if key == "r":
            return replace(kept, reason=self._reason() or old.reason)
        if key == "u":
            return Verdict("unscored", note=old.note)
        if key == "x":
            reason = self._type("Why is it void? It will be run again", "")
            return Verdict("void", reason=reason, note=old.note) if reason else old
        stage = int(key) if key.isdigit() else {"s": last, "f": 0}[key]
        success = key == "s" or (key.isdigit() and stage == last)
        reason = "" if success or old.outcome == "void" else old.reason
        outcome = Verdict("success" if success else "failure", reason=reason, note=old.note)
        return replace(outcome, stage=stage if last else None)

    def _reason(self) -> str:
        if not (reasons := self._plan.reasons):
            return self._type("Why did it fail?", "")
        digits = [str(number + 1) for number in range(len(reasons))]
        status = Status("Why did it fail?", f"{_menu(reasons)}   t: type another   Esc: back")
        key = self._supervisor.ask(status, (*digits, "t", ESCAPE)) or ESCAPE
        if key == "t":
            return self._type("Why did it fail?", "")
        return "" if key == ESCAPE else reasons[int(key) - 1]

    def _type(self, title: str, old: str) -> str:
        """A line, typed while the loop goes on holding the arm."""
        text = old
        while True:
            key = (
                self._supervisor.ask(Status(title, f"{text}▏\nEnter: keep   Esc: back"), None) or ""
            )
            if key in (ENTER, ESCAPE):
                return text.strip() if key == ENTER else old
            text = (
                text[:-1] if key == BACKSPACE else (text + key * (len(key) == 1))[:MAX_NOTE_CHARS]
            )
