"""A session on disk: session.json, written before the first trial, and the trials so far."""

import hashlib
import itertools
import secrets
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from rig.analysis import statistics
from rig.analysis.trials import Trial, paired_signs, read_trials
from rig.errors import Refused
from rig.files import write_atomically
from rig.policies.identity import PolicyIdentity
from rig.recordings.layout import INFO_PATH, SESSION_PATH
from rig.recordings.notes import Design, EpisodeInfo, TrialInfo, Verdict
from rig.recordings.reader import Dataset
from rig.sessions.plan import Condition, Plan, Scene, lay_out

type PolicySettings = Mapping[str, dict[str, Any]]  # by name, as episodes keep them


class TrialId(NamedTuple):
    scene: int
    policy: str


class _Stored(msgspec.Struct, frozen=True):
    """The contents of session.json."""

    design: Design
    plan: Plan
    seed: int
    scenes: tuple[Scene, ...]
    policies: dict[str, dict[str, Any]]
    finished: bool = False


def default_folder(bench_folder: Path, command: object) -> Path:
    """A session's folder, which is the same for the same command until that session finishes."""
    digest = hashlib.sha256(msgspec.json.encode(command)).hexdigest()[:8]
    folders = (bench_folder / "recordings" / f"session_{digest}_{n}" for n in itertools.count(1))
    return next(f for f in folders if not ((stored := _read(f)) and stored.finished))


class SessionState:
    """The session in `root`, resumed or new. The caller holds the recording's lock.

    Nothing is written until `save`, so a command that is refused before then leaves no trace.
    """

    def __init__(
        self, root: Path, plan: Plan, policies: PolicySettings, seed: int | None, blind: bool
    ) -> None:
        self.root, self.plan = root, plan
        self.trials = read_trials(Dataset(root)) if (root / INFO_PATH).exists() else []
        if stored := _read(root):
            _refuse_changes(root, stored, plan, policies, seed, blind)
        elif self.trials:
            raise Refused(
                f"{root} holds a recording that is no session.", "Give --out a new folder."
            )
        self._stored = stored or _new_session(plan, policies, seed, blind)
        self.design, self.scenes = self._stored.design, self._stored.scenes
        self.trial_ids = [
            TrialId(number, self.design.policies[at])
            for number, scene in enumerate(self.scenes)
            for at in scene.order
        ]

    def save(self, finished: bool = False) -> None:
        """Write session.json. A session that has once finished stays so."""
        stored = self._stored
        self._stored = msgspec.structs.replace(stored, finished=finished or stored.finished)
        text = msgspec.json.format(msgspec.json.encode(self._stored))
        write_atomically(self.root / SESSION_PATH, text)

    def pending(self) -> list[TrialId]:
        """The trials still to play. A void one comes again at once, while its scene is fresh."""
        done = {(trial.scene, trial.policy) for trial in self.trials if trial.outcome != "void"}
        return [trial_id for trial_id in self.trial_ids if trial_id not in done]

    def condition(self, scene: int) -> Condition:
        return self.plan.conditions[self.scenes[scene].condition]

    def task(self, scene: int) -> str:
        return self.condition(scene).task or self.plan.task

    def place(self, notes: EpisodeInfo, scene: int) -> EpisodeInfo:
        """The notes of an episode, marked as this session's trial in `scene`."""
        info = TrialInfo(self.design, scene, self.condition(scene).name)
        return msgspec.structs.replace(notes, trial=scene, session=info)

    def add(self, number: int, notes: EpisodeInfo, fps: float) -> None:
        """Count a trial that has been handed to the recorder."""
        self.trials.append(Trial(str(self.root), number, notes, fps))

    def judge_last(self, verdict: Verdict) -> None:
        last = self.trials[-1]
        self.trials[-1] = replace(last, notes=last.notes.with_verdict(verdict))

    def suffices(self) -> bool:
        """Whether a sequential test has decided every pair. It looks only between scenes."""
        pairs = list(itertools.combinations(self.design.policies, 2))
        if self.design.test != "sequential" or not pairs:
            return False
        if len(self.pending()) % len(self.design.policies):
            return False
        ps = [statistics.anytime_p(paired_signs(self.trials, a, b)) for a, b in pairs]
        return max(ps) <= statistics.ALPHA / len(pairs)


def _read(root: Path) -> _Stored | None:
    if not (path := root / SESSION_PATH).exists():
        return None
    try:
        return msgspec.json.decode(path.read_bytes(), type=_Stored)
    except (OSError, ValueError, RecursionError) as error:
        raise Refused(f"{path} cannot be read: {error}.") from None


def _new_session(plan: Plan, policies: PolicySettings, seed: int | None, blind: bool) -> _Stored:
    seed = secrets.randbelow(2**31) if seed is None else seed  # or else the order could be learnt
    scenes = lay_out(plan, len(policies), seed)
    design = Design(
        secrets.token_hex(8), (*policies,), len(scenes), plan.measure, plan.test, plan.stages, blind
    )
    return _Stored(design, plan, seed, scenes, dict(policies))


def _refuse_changes(
    root: Path, stored: _Stored, plan: Plan, policies: PolicySettings, seed: int | None, blind: bool
) -> None:
    """Refuse to resume a session with anything that would make it another experiment."""
    changes = {
        "another test": stored.plan.test != plan.test,
        "another plan or number of scenes": stored.plan != plan,
        "another list of policies": stored.policies.keys() != policies.keys(),
        "another seed": seed not in (None, stored.seed),
        "another choice of --open": stored.design.blind != blind,
    }
    for name in stored.policies.keys() & policies.keys():
        # Format 1 stored only some settings. The others are taken to be as they are now.
        then = PolicyIdentity.of(policies[name] | stored.policies[name])
        traits = then.differences(PolicyIdentity.of(policies[name]))
        changes[f"another {name} (it differs in its {', '.join(traits)})"] = bool(traits)
    if changed := [what for what, differs in changes.items() if differs]:
        raise Refused(
            f"The session in {root} was begun with {changed[0]}, and its plan is never changed.",
            "Repeat the first command, or give --out a new folder.",
        )
