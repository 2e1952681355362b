"""A session's trials, one after the other, with an operator or without."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Future

from msgspec.structs import replace

from rig.analysis.trials import Trial
from rig.console import choices
from rig.console.operator import STOP, Choice, Prompt
from rig.errors import Refused
from rig.recordings.notes import Verdict
from rig.recordings.recorder import Recorder
from rig.rollouts.agents import Agent
from rig.rollouts.countdown import Countdown
from rig.rollouts.episode import Episode, EpisodeOptions, episode_info
from rig.rollouts.series import Series, play_series
from rig.rollouts.supervisor import Shutdown, Supervisor
from rig.sessions.contenders import Contenders
from rig.sessions.start_scenes import SceneStart
from rig.sessions.state import SessionState, TrialId
from rig.sessions.trial import keep_trial, trial_options
from rig.sessions.verdict_prompt import AMENDMENTS, VerdictPrompt, described
from rig.sim.world_file import WorldFile


class Session(Series):
    """Plays the pending trials in the plan's order, and takes each one's verdict."""

    def __init__(
        self,
        supervisor: Supervisor,
        contenders: Contenders,
        recorder: Recorder,
        state: SessionState,
        starts: Mapping[int, SceneStart],
        worlds: Sequence[WorldFile | None],
        countdown_s: float | None = None,
    ) -> None:
        self.finished = False
        self._supervisor, self._contenders = supervisor, contenders
        self._recorder, self._state, self._starts = recorder, state, dict(starts)
        self._worlds = worlds
        self._verdicts = VerdictPrompt(supervisor, state.plan)
        self._countdown = Countdown(supervisor, countdown_s)
        self._saved = False  # session.json
        self._lost: str | None = None  # the policy whose process has died or hung
        self._loading: Future[Agent] | None = None

    def play(self) -> Shutdown:
        return play_series(self._supervisor, self, self._recorder, restarts_policies=True)

    def next_episode(self, resumed: bool) -> EpisodeOptions | None:
        if not self._saved:  # only now, since powering the arm can still be refused
            self._state.save()
            self._saved = True
        if self._lost:  # now, when the pause tells nothing about the next trial
            self._load(self._lost)
            self._lost = None
        trial_id = self._consult() if self._supervisor.attended else self._go_on_alone()
        return self._options_for(trial_id) if trial_id else None

    def take(self, episode: Episode) -> None:
        supervisor, episode = self._supervisor, keep_trial(episode, self._recorder)
        notes = episode.notes
        if episode.number is not None:
            self._state.add(episode.number, notes, supervisor.loop.limits.fps)
        self._countdown.wind(not episode.fault)
        if notes.score and notes.session and episode.number is not None:
            title = self._state.title(TrialId(notes.session.scene, notes.policy), episode.number)
            supervisor.say(f"{title}: {notes.policy}: {notes.outcome}")
        if fault := episode.fault:
            if not episode.stop:
                supervisor.say(str(fault))
            if fault.kind == "policy-lost":
                self._lost = notes.policy
                self._contenders.lose(notes.policy)
        elif episode.choice_id not in (None, STOP.id):
            self._judge(self._verdicts.apply(episode.choice_id, notes, in_trial=True))

    def _go_on_alone(self) -> TrialId | None:
        pending = self._state.pending()
        if not pending or self._state.suffices():
            self.finished = True
            return None
        trial_id = pending[0]
        if self._supervisor.bench.environment.automatic:  # where the order changes nothing
            same_scene = (each for each in pending if each.scene == trial_id.scene)
            trial_id = max(same_scene, key=lambda each: self._contenders.is_loaded(each.policy))
        self._load(trial_id.policy)
        self._begin_scene(trial_id.scene)
        return trial_id

    def _consult(self) -> TrialId | None:
        """Take the last trial's verdict, and have the next scene set up. None ends the session."""
        state, standing_for = self._state, None
        while True:
            last = state.trials[-1] if state.trials else None
            if last and last.outcome == "unscored":
                self._judge(self._verdicts.ask(last.episode, last.notes))
                continue
            trial_id = next(iter(state.pending()), None)
            if trial_id and trial_id != standing_for:
                self._begin_scene(trial_id.scene)
                self._load(trial_id.policy)
                standing_for = trial_id
            # A policy's own fault stands, as does a verdict whose policy has since been named.
            is_open = last and last.notes.verdicts[0].by != "rig" and not state.has_shown_result
            amendable = last if is_open else None
            choice_id = self._countdown.ask(self._between(trial_id, amendable)).choice_id
            if choice_id == choices.START.id:
                return trial_id
            if amendable and any(choice_id == choice.id for choice in AMENDMENTS):
                self._judge(self._verdicts.apply(choice_id, amendable.notes))
            else:
                self.finished = choice_id == choices.SHOW_RESULT.id
                return None

    def _between(self, trial_id: TrialId | None, amendable: Trial | None) -> Prompt:
        """The prompt between two trials."""
        lines = [f"Episode {amendable.episode}: {described(amendable.notes)}"] if amendable else []
        amendments = AMENDMENTS if amendable else ()
        if trial_id is None:
            offered: tuple[Choice, ...] = (choices.SHOW_RESULT, *amendments)
            return Prompt("ready", "The session is over", offered, tuple(lines))
        condition = self._state.condition(trial_id.scene)
        lines.append(
            f"Set up: {condition.setup or self._state.plan.setup or condition.name or 'the scene'}"
        )
        if task := condition.task or self._state.plan.task:
            lines.append(f"Task: {task}")
        if pictures := self._starts.get(trial_id.scene, SceneStart()).pictures:
            lines.append("Put it back until the colours merge.")
        leave = choices.PAUSE_SESSION
        if self._state.suffices():
            lines.append("The evidence suffices.")
            leave = choices.END_EARLY
        offered = (choices.START, leave, *amendments)
        title = self._state.title(trial_id, self._recorder.episodes)
        return Prompt("ready", title, offered, tuple(lines), trial_id.policy, pictures)

    def _begin_scene(self, scene: int) -> None:
        """A trial never starts from where a fault has left the arm, so this always travels."""
        if world := self._worlds[self._state.scenes[scene].condition]:
            self._supervisor.bench.environment.use(world)
        self._supervisor.begin_scene(scene, self._starts.get(scene, SceneStart()).pose)

    def _options_for(self, trial_id: TrialId) -> EpisodeOptions:
        supervisor, bench, state = self._supervisor, self._supervisor.bench, self._state
        scene, agent = trial_id.scene, self._contenders.agent(trial_id.policy)
        # Scenes come in order, so the pictures of earlier ones are done with.
        self._starts = {number: start for number, start in self._starts.items() if number >= scene}
        offered: tuple[Choice, ...] = (choices.TAKE_OVER,) if bench.leader else ()
        if supervisor.attended:
            self._starts.setdefault(scene, SceneStart(bench.observe("").images))
            offered = (*self._verdicts.choices, *offered)
        notes = episode_info(bench, agent, state.task(scene), scene)
        notes = replace(notes, trial=scene, session=state.trial_info(scene))
        title = self._state.title(trial_id, self._recorder.episodes)
        prompt = Prompt("playing", title, offered, policy=agent.name)
        lead_in_s = self._lead_in_s(agent) if supervisor.blind else 0.0
        return trial_options(bench.environment, agent, notes, prompt, state.plan.seconds, lead_in_s)

    def _lead_in_s(self, agent: Agent) -> float:
        """How long a policy waits at the start, so that all begin to move equally soon."""
        entrants = self._contenders.entrants.items()
        waits_s = {name: each.warmup.latency_s if each.warmup else 0.0 for name, each in entrants}
        return max(waits_s.values()) - waits_s[agent.name]

    def _judge(self, verdict: Verdict | None) -> None:
        """Give the last trial a verdict, and wait until that is on the disk."""
        if verdict:
            self._recorder.judge(self._state.trials[-1].episode, verdict)
            self._state.judge_last(verdict)
            self._supervisor.wait_for(self._recorder.saved(), "Saving")
            self._recorder.check()

    def _load(self, name: str) -> None:
        """Have a policy loaded, while the arm holds. A wait that a fault cut short goes on."""
        while self._loading or not self._contenders.is_loaded(name):
            self._loading = self._loading or self._contenders.load(name, self._supervisor.bench)
            try:
                self._supervisor.wait_for(self._loading, "One moment")
            except Refused as error:
                self._loading = None  # resuming tries again
                raise error.as_fault("policy-lost") from None
            self._loading = None
