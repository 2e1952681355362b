"""session.json: what a session fixed before its first trial, and how to find the one to resume."""

import hashlib
import itertools
import secrets
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from rig.errors import Refused
from rig.files import write_atomically
from rig.policies.identity import PolicyIdentity
from rig.recordings.folder import is_session
from rig.recordings.layout import INFO_PATH, SESSION_PATH
from rig.recordings.notes import Design
from rig.sessions.plan import MAX_SCENES, Plan, Scene, further_scenes, lay_out
from rig.sessions.rewording import change_in, renamings
from rig.unit_names import UnitName

type PolicySettings = Mapping[str, dict[str, Any]]  # by name, as episodes keep them


class Lineup(msgspec.Struct, frozen=True):
    """The options that name a session's policies and world, which `--more` need not repeat."""

    policies: tuple[str, ...]
    overrides: tuple[str, ...] = ()
    sweeps: tuple[str, ...] = ()
    units: UnitName | None = None
    world: str | None = None


@dataclass(frozen=True, slots=True)
class Request:
    """The session that a command asks for."""

    plan: Plan
    seed: int | None  # None takes a secret one, or the one that a resumed session has
    blind: bool
    lineup: Lineup | None = None


class Stored(msgspec.Struct, frozen=True):
    """The contents of session.json."""

    design: Design
    plan: Plan
    seed: int
    scenes: tuple[Scene, ...]  # those beyond the design's number are kept for `--more`
    policies: dict[str, dict[str, Any]]
    finished: bool = False
    lineup: Lineup | None = None

    @classmethod
    def new(cls, request: Request, policies: PolicySettings) -> "Stored":
        plan = request.plan
        # A seed that could be guessed would give the order away.
        seed = secrets.randbelow(2**31) if request.seed is None else request.seed
        scenes = lay_out(plan, len(policies), seed)
        design = Design(
            secrets.token_hex(8), (*policies,), len(scenes), plan.measure, plan.test, plan.stages,
            request.blind,
        )  # fmt: skip
        return cls(design, plan, seed, scenes, dict(policies), lineup=request.lineup)

    def change_in(self, request: Request, names: Collection[str]) -> str | None:
        """What would make a command's session another one than this, in words, if anything."""
        changes = {
            "another list of policies": {*self.design.policies} != {*names},
            "another seed": request.seed not in (None, self.seed),
            "another choice of --open": self.design.blind != request.blind,
        }
        changed = (what for what, differs in changes.items() if differs)
        return change_in(self.plan, request.plan) or next(changed, None)

    def change_in_policies(self, policies: PolicySettings) -> str | None:
        for name, now in policies.items():
            # Format 1 stored only some settings. The others are taken to be as they are now.
            then = PolicyIdentity.of(now | self.policies[name])
            if traits := then.differences(PolicyIdentity.of(now)):
                return f"another {name} (it differs in its {', '.join(traits)})"
        return None

    def reworded(self, plan: Plan) -> "Stored":
        """The same session under a plan that differs only in its wording."""
        renamed = renamings(self.plan, plan, self.design.renamed)
        return replace(
            self, plan=plan, design=replace(self.design, stages=plan.stages, renamed=renamed)
        )

    def extended(self, played: int, more: int) -> "Stored":
        """The session with `more` scenes after those that it has `played`."""
        design, scenes, total = self.design, self.scenes, played + more
        if total > MAX_SCENES:
            raise Refused(
                f"A session has at most {MAX_SCENES:,} scenes, and this one has {played:,}."
            )
        if total > len(scenes):
            plan = further_scenes(self.plan, total - len(scenes))
            scenes += lay_out(plan, len(design.policies), [self.seed, len(scenes)])
        design = replace(design, scenes=total, first_scenes=design.budget)
        return replace(self, design=design, scenes=scenes, finished=False)

    def write(self, root: Path) -> None:
        write_atomically(root / SESSION_PATH, msgspec.json.format(msgspec.json.encode(self)))


def read_stored(root: Path) -> Stored | None:
    """The session in a folder, or None if it has no session.json."""
    if not (path := root / SESSION_PATH).exists():
        return None
    try:
        return msgspec.json.decode(path.read_bytes(), type=Stored)
    except (OSError, ValueError, RecursionError) as error:
        raise Refused(f"{path} cannot be read: {error}.") from None


def default_folder(
    bench_folder: Path, request: Request, names: Collection[str], start_anew: Callable[[str], bool]
) -> Path:
    """The folder of the unfinished session that a command resumes, or else a new one.

    A session is found by what its session.json holds, so the date in its name plays no part.
    If the same policies have an unfinished session under another plan, `start_anew` is asked.
    """
    recordings, others = bench_folder / "recordings", []
    for folder in sorted(filter(is_session, recordings.glob("session_*"))):
        stored = readable_stored(folder)
        if stored and not stored.finished and {*stored.design.policies} == {*names}:
            if not (change := stored.change_in(request, names)):
                return folder
            others.append((folder, change))
    for folder, change in others:
        if not (folder / INFO_PATH).exists():  # it has no trial, so nothing is lost
            return folder
        problem = f"These policies have an unfinished session in {folder}, begun with {change}."
        if not start_anew(problem):
            raise Refused(
                problem,
                "Repeat its command to resume it; only the wording of its plan may change. To "
                "start another session, give --out a new folder.",
            )
        break
    digest = hashlib.sha256(msgspec.json.encode((sorted(names), request.plan))).hexdigest()[:8]
    folders = (recordings / f"session_{date.today()}_{digest}_{n}" for n in itertools.count(1))
    return next(folder for folder in folders if not folder.exists())


def readable_stored(folder: Path) -> Stored | None:
    """The session in a folder, or None if its session.json is absent or damaged."""
    try:
        return read_stored(folder)
    except Refused:
        return None
