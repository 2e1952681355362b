"""A session's trials, one after the other, with an operator or without."""

from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from typing import Any

import msgspec

from rig.analysis.trials import Trial
from rig.console.operator import ENTER, Operator, Status
from rig.control.source import Hold
from rig.errors import Fault, Refused
from rig.recordings.notes import Verdict
from rig.recordings.recorder import Recorder
from rig.rollouts.agents import Agent
from rig.rollouts.episode import default_seconds
from rig.rollouts.supervisor import Supervisor
from rig.sessions.start_scenes import Reference, load_references
from rig.sessions.state import SessionState, TrialId
from rig.sessions.trial import POLICY_FAULTS, EpisodeOptions, masked, play_trial, was_lost
from rig.sessions.verdict_prompt import Judging

OVERLAY_FILE = "overlay.jpg"
HOLD = Hold()


class Session:
    def __init__(
        self,
        supervisor: Supervisor,
        agents: Mapping[str, Agent],
        recorder: Recorder,
        state: SessionState,
    ) -> None:
        self.finished = False
        self._supervisor, self._agents = supervisor, agents
        self._recorder, self._state = recorder, state
        self._judging = Judging(supervisor, state.plan)
        self._references = load_references(state, supervisor.bench)
        self._lost: Agent | None = None

    def job(self) -> None:
        """Called again after a fault, it goes on with the same plan."""
        supervisor, state = self._supervisor, self._state
        self._revive()
        while True:
            if supervisor.operator.attended:
                if not (trial_id := self._consult()):
                    return
            elif (pending := state.pending()) and not self._suffices(pending):
                self._set_scene(trial_id := pending[0])
            else:
                self.finished = True
                return
            self._play(trial_id)

    def _suffices(self, pending: list[TrialId]) -> bool:
        """Looked at between scenes only."""
        between = len(pending) % len(self._agents) == 0
        return between and self._state.suffices()

    def _set_scene(self, trial_id: TrialId) -> None:
        self._supervisor.resumed = False  # a trial never starts from where a fault left the arm
        self._supervisor.set_scene(trial_id[0], self._references.get(trial_id[0], Reference()).pose)

    def _consult(self) -> TrialId | None:
        """Take the last trial's verdict, and have the next scene set up. None to stop."""
        state, judging, standing_for = self._state, self._judging, None
        while True:
            last = state.trials[-1] if state.trials else None
            if last and last.outcome == "unscored":
                prompt = f"{judging.prompt}\nr: reason   n: note   The arm moves after a verdict."
                title = "How did it go?" + " It was assisted." * last.notes.summary.assisted
                self._judge(
                    self._supervisor.ask(Status(title, prompt), (*judging.verdict_keys, "r", "n"))
                )
                continue
            pending = state.pending()
            trial_id = pending[0] if pending else None
            if trial_id and trial_id != standing_for:
                self._set_scene(standing_for := trial_id)
            # A policy's own fault stands. Only `rig score` changes that, and keeps the record.
            amendable = last is not None and last.notes.verdicts[0].by != "rig"
            amending = (*judging.verdict_keys, "r", "n", "u") if amendable else ()
            suffices = self._suffices(pending)
            status = self._between(trial_id, last if amendable else None, suffices)
            key = self._supervisor.ask(status, (ENTER, "q", *amending))
            if key not in (ENTER, "q"):
                self._judge(key)
            elif trial_id and key == ENTER:
                return trial_id
            else:
                self.finished = suffices or not trial_id
                return None

    def _between(self, trial_id: TrialId | None, last: Trial | None, suffices: bool) -> Status:
        lines = []
        if last:
            verdict = last.notes.verdicts[-1]
            stage = f"stage {verdict.stage}" if verdict.stage else ""
            given = ", ".join(filter(None, (verdict.outcome, stage, verdict.reason, verdict.note)))
            lines += [f"Last trial: {given}", "u: undo   r: reason   n: note   x: void", ""]
        if not trial_id:
            return Status("All trials are done", "\n".join([*lines, "Enter: show the result"]))
        condition = self._state.plan.conditions[self._state.scenes[trial_id[0]].condition]
        pictures = self._references.get(trial_id[0], Reference()).pictures
        lines.append(f"Set up: {condition.setup or condition.name or 'the scene'}")
        if pictures:
            place = self._state.root / OVERLAY_FILE
            lines.append(f"Put it back until the colours merge in Rerun (--view), or in\n{place}")
        if suffices:
            lines.append("The evidence suffices.   q: finish and show the result   Enter: go on")
        else:
            lines.append("Enter: start   q: quit, to resume later")
        return Status(self._title(trial_id), "\n".join(lines), reference=pictures)

    def _title(self, trial_id: TrialId) -> str:
        scene = self._state.scenes[trial_id[0]]
        turn = scene.order.index(self._state.design.policies.index(trial_id[1])) + 1
        scenes = len(self._state.scenes)
        title = f"Scene {trial_id[0] + 1} of {scenes}, trial {turn} of {len(scene.order)}"
        return title if self._supervisor.operator.blind else f"{title}: {trial_id[1]}"

    def _play(self, trial_id: TrialId) -> None:
        supervisor, bench, state = self._supervisor, self._supervisor.bench, self._state
        operator, agent = supervisor.operator, self._agents[trial_id[1]]
        # Scenes come in order, so the earlier ones' pictures are done with.
        self._references = {k: v for k, v in self._references.items() if k >= trial_id[0]}
        if operator.attended:
            self._references.setdefault(trial_id[0], Reference(bench.observe("").images))
        prompt = "Space: stop" + "   Tab: the leader takes over" * bool(bench.leader)
        conduct = EpisodeOptions(
            Status(self._title(trial_id), prompt), state.plan.seconds or default_seconds(bench)
        )
        if operator.attended:
            status = replace(conduct.status, prompt=f"{self._judging.prompt}\n{prompt}")
            conduct = replace(conduct, status=status, keys=self._judging.verdict_keys)
        if operator.blind:  # so that all begin to move equally soon
            waits = {k: v.warmup.latency_s if v.warmup else 0 for k, v in self._agents.items()}
            conduct = replace(conduct, lead_in_s=max(waits.values()) - waits[trial_id[1]])
        notes = state.place(agent.notes(bench, state.task(trial_id), trial_id[0]), trial_id)
        episode = play_trial(supervisor, agent, self._recorder, notes, conduct)
        if episode.number is not None:
            state.trials.append(
                Trial(str(state.root), episode.number, episode.notes, bench.loop.limits.fps)
            )
        if bench.task:
            operator.say(f"{self._title(trial_id)}: {episode.notes.outcome}")
        self._lost = agent if was_lost(episode) else None
        stop = episode.stop
        if isinstance(stop, Fault) and bench.task and stop.kind in POLICY_FAULTS:
            operator.say(str(stop))
            self._revive()
        elif stop:
            raise masked(stop) if isinstance(stop, Fault) and operator.blind else stop
        elif episode.key in self._judging.verdict_keys:
            self._judge(episode.key)

    def _judge(self, key: str | None) -> None:
        trial = self._state.trials[-1]
        old = trial.notes.verdicts[-1] if trial.notes.verdicts else Verdict("unscored")
        if (verdict := self._judging.apply(key or "", old)) is not old:
            self._recorder.judge(trial.episode, verdict)
            self._hold_until(self._recorder.saved(), "Saving")
            self._recorder.check()
            notes = msgspec.structs.replace(trial.notes, verdicts=(*trial.notes.verdicts, verdict))
            self._state.trials[-1] = replace(trial, notes=notes)

    def _revive(self) -> None:
        """Straight after the trial that lost it, when the pause tells nothing of the next."""
        if agent := self._lost:
            try:
                with ThreadPoolExecutor(1) as thread:
                    self._hold_until(thread.submit(agent.restart), "One moment")
                agent.prepare(self._supervisor.bench, Operator())
            except Refused as error:
                fault = error.as_fault("policy-lost")
                raise masked(fault) if self._supervisor.operator.blind else fault from None
            self._lost = None

    def _hold_until(self, done: Future[Any], title: str) -> None:
        """Keys that are pressed meanwhile wait their turn."""
        while not (done.done() or self._supervisor.bench.lockstep):
            if fault := self._supervisor.tick(HOLD, Status(title)).fault:
                raise fault
        done.result()
