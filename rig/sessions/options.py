"""The options of `rig session`, and the session that they ask for."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from rig.errors import Refused
from rig.files import named_files
from rig.options import (
    check_choice,
    check_count,
    check_given,
    check_seconds,
    check_seed,
    check_text,
)
from rig.policies.built_in import BUILT_IN
from rig.policies.card import NamedCard
from rig.policies.policy_object import refuse_objects_on_a_cluster
from rig.recordings.layout import INFO_PATH
from rig.recordings.notes import Test
from rig.rollouts.launch import BenchOptions
from rig.sessions.plan import MAX_SCENES, Plan, load_plan
from rig.sessions.stored import Lineup, Request, Stored, read_stored
from rig.sim.world_file import WorldFile
from rig.unit_names import UNIT_NAMES, UnitName


@dataclass(frozen=True, kw_only=True)
class SessionOptions(BenchOptions):
    policies: Sequence[str | NamedCard] = ()
    trials: int | None = None
    plan: Path | None = None
    sequential: bool = False
    early: bool = False
    choose: bool = False
    more: int | None = None
    seconds: float | None = None
    task: str | None = None
    out: Path | None = None
    blind: bool = True
    seed: int | None = None
    overrides: Sequence[str] = ()
    sweeps: Sequence[str] = ()
    units: UnitName | None = None
    scheduler: str | None = None

    def __post_init__(self) -> None:
        check_given(self)
        refuse_objects_on_a_cluster(self.policies, self.scheduler)
        super().__post_init__()
        check_count("--trials", self.trials)
        check_count("--more", self.more, 1, MAX_SCENES)
        check_seconds(self.seconds)
        check_seed(self.seed)
        check_text("--task", self.task)
        check_choice("--units", self.units, UNIT_NAMES)
        if len(self._tests) > 1:
            raise Refused(
                f"--{' and --'.join(self._tests)} are different designs.", "Give one of them."
            )
        if self.more and not self.out:
            raise Refused(
                "--more adds to a session, and none is named.", "Give its folder as --out."
            )
        if not (self.policies or self.more):
            raise Refused("A session needs a policy.", "Give --policy, once for each.")

    def request(self, world: WorldFile | None) -> Request:
        """The session that is asked for. What `--more` leaves out is as that session has it."""
        if self.more and self.out:
            return self._continuation(_extendable(self.out))
        simulated, stages = world is not None, world.keys.goal.stages if world else ()
        plan = self._over(load_plan(self.plan, self.trials, stages))
        if world and plan.measure == "stage" and len(plan.stages) != len(stages):
            raise Refused(
                f"The plan has {len(plan.stages)} stages, and the world {world.name} scores "
                f"{len(stages)}.",
                "Give both as many, or leave the plan's out.",
            )
        if not simulated and plan.measure == "progress":
            raise Refused("Only the simulation measures progress.", 'Set measure = "stage".')
        if plan.test in ("early", "choose") and plan.order == "blocks":
            raise Refused(
                "A session in blocks that ended early would never meet its last conditions.",
                'Set order = "shuffled", or leave the option out.',
            )
        seed = 0 if simulated and self.seed is None else self.seed
        return Request(plan, seed, self.blind and not simulated, self._lineup())

    def in_its_world(self) -> "SessionOptions":
        """The options with the --world of the session that `--more` goes on with, if it had one."""
        stored = read_stored(self.out) if self.more and self.out and not self.world else None
        return (
            dataclasses.replace(self, world=stored.lineup.world)
            if stored and stored.lineup
            else self
        )

    @property
    def cards(self) -> dict[str, NamedCard]:
        """The policies that a Python caller has given in no file, by name."""
        return {each.name: each for each in self.policies if isinstance(each, NamedCard)}

    @property
    def _tests(self) -> list[Test]:
        flags: dict[Test, bool] = {
            "sequential": self.sequential,
            "early": self.early,
            "choose": self.choose,
        }
        return [test for test, given in flags.items() if given]

    def _over(self, plan: Plan) -> Plan:
        """A plan, with these options laid over it."""
        test = next(iter(self._tests), plan.test)
        return replace(
            plan, test=test, seconds=self.seconds or plan.seconds, task=self.task or plan.task
        )

    def _lineup(self) -> Lineup:
        known = {*named_files(self.bench, "policies"), *BUILT_IN, *self.cards}
        policies = (
            str(path.absolute())
            if name not in known and (path := Path(name).expanduser()).exists()
            else name
            for name in (each if isinstance(each, str) else each.name for each in self.policies)
        )
        is_file = self.world and (file := Path(self.world).expanduser()).is_file()
        world = str(file.absolute()) if is_file else self.world
        return Lineup((*policies,), (*self.overrides,), (*self.sweeps,), self.units, world)

    def _continuation(self, stored: Stored) -> Request:
        plan = stored.plan
        if self.plan:
            typed = load_plan(self.plan, stored.design.budget, plan.stages)
            plan = replace(
                typed,
                test=plan.test,
                seconds=typed.seconds or plan.seconds,
                task=typed.task or plan.task,
            )
        if self.trials not in (None, stored.design.budget):
            raise Refused(
                f"The session in {self.out} was begun with {stored.design.budget} scenes.",
                "Leave --trials out.",
            )
        lineup = self._lineup() if self.policies else stored.lineup
        lineup = lineup or replace(self._lineup(), policies=stored.design.policies)
        return Request(self._over(plan), self.seed, stored.design.blind and self.blind, lineup)


def _extendable(root: Path) -> Stored:
    """The session that `--more` goes on with. An unfinished extension is only resumed."""
    stored = read_stored(root)
    if stored is None or not (root / INFO_PATH).exists():
        raise Refused(
            f"{root} holds no session to add to.", "Give --out a finished session's folder."
        )
    if not (stored.finished or stored.design.first_scenes):
        raise Refused(
            f"The session in {root} is not finished.", "Resume it with its own command first."
        )
    return stored
