"""A session's trials, one after the other, with an operator or without."""

from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from typing import Any

import msgspec

from rig.analysis.trials import Trial
from rig.console.operator import ENTER, Operator, Status
from rig.control.source import Source
from rig.errors import Fault, Refused
from rig.recordings.notes import Verdict
from rig.recordings.recorder import Recorder
from rig.rollouts.agents import Player
from rig.rollouts.episode import default_seconds
from rig.rollouts.supervisor import Station
from rig.sessions.start_scenes import Reference, load_references
from rig.sessions.state import Ledger, Slot
from rig.sessions.trial import POLICY_FAULTS, Conduct, masked, play_trial, was_lost
from rig.sessions.verdict_prompt import Judging

OVERLAY_FILE = "overlay.jpg"
HOLD = Source()


class Session:
    def __init__(
        self, station: Station, players: Mapping[str, Player], recorder: Recorder, ledger: Ledger
    ) -> None:
        self.finished = False
        self._station, self._players = station, players
        self._recorder, self._ledger = recorder, ledger
        self._judging = Judging(station, ledger.plan)
        self._references = load_references(ledger, station.bench)
        self._lost: Player | None = None

    def job(self) -> None:
        """Called again after a fault, it goes on with the same plan."""
        station, ledger = self._station, self._ledger
        self._revive()
        while True:
            if station.operator.attended:
                if not (slot := self._consult()):
                    return
            elif (pending := ledger.pending()) and not self._suffices(pending):
                self._set_scene(slot := pending[0])
            else:
                self.finished = True
                return
            self._play(slot)

    def _suffices(self, pending: list[Slot]) -> bool:
        """Looked at between scenes only."""
        between = len(pending) % len(self._players) == 0
        return between and self._ledger.suffices()

    def _set_scene(self, slot: Slot) -> None:
        self._station.resumed = False  # a trial never starts from where a fault left the arm
        self._station.set_scene(slot[0], self._references.get(slot[0], Reference()).pose)

    def _consult(self) -> Slot | None:
        """Take the last trial's verdict, and have the next scene set up. None to stop."""
        ledger, judging, standing_for = self._ledger, self._judging, None
        while True:
            last = ledger.trials[-1] if ledger.trials else None
            if last and last.outcome == "unscored":
                prompt = f"{judging.prompt}\nr: reason   n: note   The arm moves after a verdict."
                title = "How did it go?" + " It was assisted." * last.notes.summary.assisted
                self._judge(
                    self._station.ask(Status(title, prompt), (*judging.verdict_keys, "r", "n"))
                )
                continue
            pending = ledger.pending()
            slot = pending[0] if pending else None
            if slot and slot != standing_for:
                self._set_scene(standing_for := slot)
            # A policy's own fault stands. Only `rig score` changes that, and keeps the record.
            amendable = last is not None and last.notes.verdicts[0].by != "rig"
            amending = (*judging.verdict_keys, "r", "n", "u") if amendable else ()
            suffices = self._suffices(pending)
            status = self._between(slot, last if amendable else None, suffices)
            key = self._station.ask(status, (ENTER, "q", *amending))
            if key not in (ENTER, "q"):
                self._judge(key)
            elif slot and key == ENTER:
                return slot
            else:
                self.finished = suffices or not slot
                return None

    def _between(self, slot: Slot | None, last: Trial | None, suffices: bool) -> Status:
        lines = []
        if last:
            verdict = last.notes.verdicts[-1]
            stage = f"stage {verdict.stage}" if verdict.stage else ""
            given = ", ".join(filter(None, (verdict.outcome, stage, verdict.reason, verdict.note)))
            lines += [f"Last trial: {given}", "u: undo   r: reason   n: note   x: void", ""]
        if not slot:
            return Status("All trials are done", "\n".join([*lines, "Enter: show the result"]))
        condition = self._ledger.plan.conditions[self._ledger.scenes[slot[0]].condition]
        pictures = self._references.get(slot[0], Reference()).pictures
        lines.append(f"Set up: {condition.setup or condition.name or 'the scene'}")
        if pictures:
            place = self._ledger.root / OVERLAY_FILE
            lines.append(f"Put it back until the colours merge in Rerun (--view), or in\n{place}")
        if suffices:
            lines.append("The evidence suffices.   q: finish and show the result   Enter: go on")
        else:
            lines.append("Enter: start   q: quit, to resume later")
        return Status(self._title(slot), "\n".join(lines), reference=pictures)

    def _title(self, slot: Slot) -> str:
        scene = self._ledger.scenes[slot[0]]
        turn = scene.order.index(self._ledger.design.policies.index(slot[1])) + 1
        title = (
            f"Scene {slot[0] + 1} of {len(self._ledger.scenes)}, trial {turn} of {len(scene.order)}"
        )
        return title if self._station.operator.blind else f"{title}: {slot[1]}"

    def _play(self, slot: Slot) -> None:
        station, bench, ledger = self._station, self._station.bench, self._ledger
        operator, player = station.operator, self._players[slot[1]]
        # Scenes come in order, so the earlier ones' pictures are done with.
        self._references = {k: v for k, v in self._references.items() if k >= slot[0]}
        if operator.attended:
            self._references.setdefault(slot[0], Reference(bench.observe("").images))
        prompt = "Space: stop" + "   Tab: the leader takes over" * bool(bench.leader)
        conduct = Conduct(
            Status(self._title(slot), prompt), ledger.plan.seconds or default_seconds(bench)
        )
        if operator.attended:
            status = replace(conduct.status, prompt=f"{self._judging.prompt}\n{prompt}")
            conduct = replace(conduct, status=status, keys=self._judging.verdict_keys)
        if operator.blind:  # so that all begin to move equally soon
            waits = {k: v.trial.latency_s if v.trial else 0 for k, v in self._players.items()}
            conduct = replace(conduct, lead_in_s=max(waits.values()) - waits[slot[1]])
        notes = ledger.place(player.notes(bench, ledger.task(slot), slot[0]), slot)
        episode = play_trial(station, player, self._recorder, notes, conduct)
        if episode.number is not None:
            ledger.trials.append(
                Trial(str(ledger.root), episode.number, episode.notes, bench.loop.limits.fps)
            )
        if bench.task:
            operator.say(f"{self._title(slot)}: {episode.notes.outcome}")
        self._lost = player if was_lost(episode) else None
        stop = episode.stop
        if isinstance(stop, Fault) and bench.task and stop.kind in POLICY_FAULTS:
            operator.say(str(stop))
            self._revive()
        elif stop:
            raise masked(stop) if isinstance(stop, Fault) and operator.blind else stop
        elif episode.key in self._judging.verdict_keys:
            self._judge(episode.key)

    def _judge(self, key: str | None) -> None:
        trial = self._ledger.trials[-1]
        old = trial.notes.verdicts[-1] if trial.notes.verdicts else Verdict("unscored")
        if (verdict := self._judging.apply(key or "", old)) is not old:
            self._recorder.judge(trial.episode, verdict)
            self._hold_until(self._recorder.saved(), "Saving")
            self._recorder.check()
            notes = msgspec.structs.replace(trial.notes, verdicts=(*trial.notes.verdicts, verdict))
            self._ledger.trials[-1] = replace(trial, notes=notes)

    def _revive(self) -> None:
        """Straight after the trial that lost it, when the pause tells nothing of the next."""
        if player := self._lost:
            try:
                with ThreadPoolExecutor(1) as thread:
                    self._hold_until(thread.submit(player.restart), "One moment")
                player.prepare(self._station.bench, Operator())
            except Refused as error:
                fault = Fault("policy-lost", str(error))
                raise masked(fault) if self._station.operator.blind else fault from None
            self._lost = None

    def _hold_until(self, done: Future[Any], title: str) -> None:
        """Keys that are pressed meanwhile wait their turn."""
        while not (done.done() or self._station.bench.lockstep):
            if fault := self._station.tick(HOLD, Status(title)).fault:
                raise fault
        done.result()
