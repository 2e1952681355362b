"""A session on disk: session.json, written before the first trial, and the trials so far."""

import hashlib
import itertools
import secrets
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from rig.analysis import statistics
from rig.analysis.trials import Trial, paired_signs, read_trials
from rig.errors import Refused
from rig.files import write_atomically
from rig.recordings.layout import INFO_PATH, SESSION_PATH
from rig.recordings.notes import Design, EpisodeInfo, TrialInfo
from rig.recordings.reader import Dataset
from rig.sessions.plan import Plan, Scene, lay_out

type TrialId = tuple[int, str]  # a scene and a policy
# What makes it another policy. The engine may differ from one machine to the next.
_IDENTITY = ("weights_hash", "card", "cameras", "tickets_hash")


class _Stored(msgspec.Struct, frozen=True):
    design: Design
    plan: Plan
    seed: int
    scenes: tuple[Scene, ...]
    policies: dict[str, dict[str, Any]]
    finished: bool = False


def default_folder(bench_folder: Path, command: object) -> Path:
    """The same for the same command, until its session has finished."""
    digest = hashlib.sha256(msgspec.json.encode(command)).hexdigest()[:8]
    folders = (bench_folder / "recordings" / f"session_{digest}_{n}" for n in itertools.count(1))
    return next(f for f in folders if not ((stored := _read(f)) and stored.finished))


def _read(root: Path) -> _Stored | None:
    if not (path := root / SESSION_PATH).exists():
        return None
    try:
        return msgspec.json.decode(path.read_bytes(), type=_Stored)
    except (OSError, ValueError, RecursionError) as error:
        raise Refused(f"{path} cannot be read: {error}.") from None


class SessionState:
    """Begins the session in `root`, or resumes it. The caller holds the recording's lock."""

    def __init__(
        self,
        root: Path,
        plan: Plan,
        settings: Mapping[str, Mapping[str, Any]],
        seed: int | None,
        blind: bool,
    ) -> None:
        self.root = root
        recorded = read_trials(Dataset(root)) if (root / INFO_PATH).exists() else []
        policies = {
            name: {key: own.get(key) for key in _IDENTITY} for name, own in settings.items()
        }
        if stored := _read(root):
            for what, theirs, ours in (
                ("test", stored.plan.test, plan.test),
                ("plan or number of scenes", stored.plan, plan),
                ("list of policies", sorted(stored.policies), sorted(policies)),
                ("seed", stored.seed, stored.seed if seed is None else seed),
                ("choice of --open", stored.design.blind, blind),
                *(
                    (f"weights or card for {k}", v, policies.get(k))
                    for k, v in stored.policies.items()
                ),
            ):
                if theirs != ours:
                    raise Refused(
                        f"The session in {root} was begun with another {what}, and its plan is "
                        "never changed.",
                        "Repeat the first command, or give --out a new folder.",
                    )
        elif recorded:
            raise Refused(
                f"{root} holds a recording that is no session.", "Give --out a new folder."
            )
        else:
            seed = secrets.randbelow(2**31) if seed is None else seed  # or the order is learnt
            scenes = lay_out(plan, len(policies), seed)
            design = Design(
                secrets.token_hex(8),
                (*policies,),
                len(scenes),
                plan.measure,
                plan.test,
                plan.stages,
                blind,
            )
            stored = _Stored(design, plan, seed, scenes, policies)
            write_atomically(root / SESSION_PATH, msgspec.json.format(msgspec.json.encode(stored)))
        self._stored = stored
        self.design, self.plan, self.scenes = stored.design, plan, stored.scenes
        self.trial_ids = [
            (number, self.design.policies[at])
            for number, scene in enumerate(self.scenes)
            for at in scene.order
        ]
        self.trials: list[Trial] = recorded

    def pending(self) -> list[TrialId]:
        """A void trial stays pending, and so comes again at once, while its scene is fresh."""
        done = {(trial.scene, trial.policy) for trial in self.trials if trial.outcome != "void"}
        return [trial_id for trial_id in self.trial_ids if trial_id not in done]

    def place(self, notes: EpisodeInfo, trial_id: TrialId) -> EpisodeInfo:
        condition = self.plan.conditions[self.scenes[trial_id[0]].condition]
        return replace(
            notes, trial=trial_id[0], session=TrialInfo(self.design, trial_id[0], condition.name)
        )

    def task(self, trial_id: TrialId) -> str:
        return self.plan.conditions[self.scenes[trial_id[0]].condition].task or self.plan.task

    def suffices(self) -> bool:
        """Whether a sequential test has decided every pair."""
        pairs: Sequence[tuple[str, str]] = list(itertools.combinations(self.design.policies, 2))
        if self.design.test != "sequential" or not pairs:
            return False
        ps = [statistics.anytime_p(paired_signs(self.trials, a, b)) for a, b in pairs]
        return max(ps) <= statistics.ALPHA / len(pairs)

    def finish(self) -> None:
        finished = msgspec.json.encode(replace(self._stored, finished=True))
        write_atomically(self.root / SESSION_PATH, msgspec.json.format(finished))
