"""A session in progress: its stored plan, the trials so far, and those still to play."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace as replace_fields

from rig.analysis import standing
from rig.analysis.sameness import Traits, bench_traits, differences
from rig.analysis.trials import Trial, read_trials
from rig.errors import Refused
from rig.policies.policy_object import object_version
from rig.recordings.layout import INFO_PATH
from rig.recordings.notes import Design, EpisodeInfo, TrialInfo, Verdict
from rig.recordings.reader import Dataset
from rig.recordings.recorder import Recorder
from rig.sessions.plan import Condition, is_even
from rig.sessions.rewording import renamings
from rig.sessions.stored import PolicySettings, Request, Stored, read_stored


class TrialId(NamedTuple):
    scene: int
    policy: str


class SessionState:
    """The session in a recorder's folder, resumed or new. With `more`, a finished one goes on.

    Nothing is written until `save`, so a command that is refused before then leaves no trace.
    """

    _stored: Stored
    design: Design

    def __init__(
        self,
        recorder: Recorder,
        request: Request,
        policies: PolicySettings,
        bench: Traits,
        more: int | None = None,
    ) -> None:
        self._recorder, root = recorder, recorder.root
        self.trials = read_trials(Dataset(root)) if (root / INFO_PATH).exists() else []
        stored = read_stored(root) if self.trials else None
        if self.trials and stored is None:
            raise Refused(
                f"{root} holds a recording that is no session.", "Give --out a new folder."
            )
        if stored:
            _refuse_changes(root, stored, request, policies, bench, self.trials)
        self.renamed = renamings(stored.plan, request.plan, ()) if stored else ()  # just now
        self._take(stored.reworded(request.plan) if stored else Stored.new(request, policies))
        if more and self.has_shown_result:
            if self.design.test == "choose" and len(self.contenders) == 1:
                raise Refused(f"The session in {root} has only {self.contenders[0]} left in it.")
            self._take(self._stored.extended(self.scenes_played, more))

    @property
    def root(self) -> Path:
        return self._recorder.root

    @property
    def scenes_played(self) -> int:
        return 1 + max((trial.scene or 0 for trial in self.trials), default=-1)

    @property
    def has_shown_result(self) -> bool:
        """Whether the operator has seen the result of every trial so far, and so is not blind."""
        last = self.trials[-1].design if self.trials else None
        return self._stored.finished or (last is not None and _length(last) != _length(self.design))

    @property
    def contenders(self) -> Sequence[str]:
        """The policies that are still in the session."""
        if self.design.test != "choose":
            return self.design.policies
        return [self.design.policies[at] for at in standing.race(self.design, self.trials)[0].left]

    def save(self, finished: bool = False) -> None:
        """Write session.json. A session that has finished stays so, until it is extended."""
        self._stored = replace_fields(self._stored, finished=finished or self._stored.finished)
        self._stored.write(self.root)

    def pending(self) -> list[TrialId]:
        """The trials still to play. A void one comes again at once, while its scene is fresh."""
        done = {(trial.scene, trial.policy) for trial in self.trials if trial.outcome != "void"}
        contenders = set(self.contenders)
        waiting = [
            each for each in self.trial_ids if each not in done and each.policy in contenders
        ]
        if self.design.test == "choose":
            return waiting if len(contenders) > 1 else []
        return [] if self.design.test == "early" and self._may_end(waiting) else waiting

    def suffices(self) -> bool:
        """Whether a sequential test has decided every pair, so that the session need not go on."""
        return self.design.test == "sequential" and self._may_end(self.pending())

    def title(self, trial_id: TrialId, episode: int) -> str:
        """What the operator is told of a trial: its scene, and its turn among that scene's."""
        playing = {*self.contenders, *(t.policy for t in self.trials if t.scene == trial_id.scene)}
        order = [self.design.policies[at] for at in self.scenes[trial_id.scene].order]
        order = [policy for policy in order if policy in playing]
        scene = f"scene {trial_id.scene + 1} of {self.design.scenes}"
        return f"Episode {episode}: {scene} ({order.index(trial_id.policy) + 1} of {len(order)})"

    def condition(self, scene: int) -> Condition:
        return self.plan.conditions[self.scenes[scene].condition]

    def task(self, scene: int) -> str:
        return self.condition(scene).task or self.plan.task

    def trial_info(self, scene: int) -> TrialInfo:
        """What marks an episode as this session's trial in `scene`."""
        condition = self.condition(scene)
        return TrialInfo(self.design, scene, condition.name, condition.factors)

    def add(self, number: int, notes: EpisodeInfo, fps: float) -> None:
        """Count a trial that has been handed to the recorder."""
        self.trials.append(Trial(str(self.root), number, notes, fps))

    def judge_last(self, verdict: Verdict) -> None:
        last = self.trials[-1]
        self.trials[-1] = replace(last, notes=last.notes.with_verdict(verdict))

    def _take(self, stored: Stored) -> None:
        self._stored, self.design, self.plan = stored, stored.design, stored.plan
        self.scenes = stored.scenes[: stored.design.scenes]
        self.trial_ids = [
            TrialId(number, self.design.policies[at])
            for number, scene in enumerate(self.scenes)
            for at in scene.order
        ]

    def _may_end(self, waiting: Sequence[TrialId]) -> bool:
        """Whether the test is settled. It looks only between scenes."""
        played = self.scenes_played
        if not self.trials or (waiting and waiting[0].scene < played):
            return False
        if (last := self.trials[-1].design) and _length(last) != _length(self.design):
            return False  # it was extended since
        is_uneven = self.design.test == "early" and not is_even(self.plan, self.scenes[:played])
        return not is_uneven and standing.is_settled(self.design, self.trials)


def _length(design: Design) -> tuple[int, int | None]:
    return design.scenes, design.first_scenes


def _refuse_changes(
    root: Path,
    stored: Stored,
    request: Request,
    policies: PolicySettings,
    bench: Traits,
    trials: Sequence[Trial],
) -> None:
    """Refuse to resume a session with anything that would make it another experiment."""
    for name, now in policies.items():
        then = object_version(stored.policies.get(name, {}))
        if then and object_version(now) not in (None, then):
            raise Refused(
                f"The session in {root} was begun with an object {name} that may have changed "
                "since, which rig cannot see.",
                f"If it is as it was, give it as rig.PolicyObject(..., version={then!r}). "
                "Otherwise give `out` a new folder.",
            )
    others = differences(bench_traits(trials[-1].notes, trials[-1].fps), bench)
    change = stored.change_in(request, policies) or stored.change_in_policies(policies)
    if change := change or (f"another {others[0]}" if others else None):
        raise Refused(
            f"The session in {root} was begun with {change}. Only its wording may change.",
            "Repeat the first command with the same files, or give --out a new folder. To add "
            "scenes once it is finished, give --more.",
        )
