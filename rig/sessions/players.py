"""Whatever `--policy` can name, as something that plays episodes on a bench."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from typing import Any

import msgspec

from rig.control.policy_source import Pilot, PolicySource, Trial
from rig.control.source import Source
from rig.errors import Refused
from rig.policies.card import load_card
from rig.policies.policy import Policy
from rig.recordings.notes import Notes
from rig.sessions.bench import Bench
from rig.sessions.bench_file import BenchFile
from rig.sessions.operator import Operator

SIM_TASK = "Put the cube in the bin"


class Player:
    """`hold`, the floor: it repeats the last goal."""

    name, task = "hold", ""
    trial: Trial | None = None

    def prepare(self, bench: Bench, operator: Operator) -> None:
        """Refuse unless it can play on this bench."""

    def source(self, bench: Bench, task: str, seed: int) -> Source:
        return Source()

    def settings(self) -> dict[str, Any]:
        return {}

    def notes(self, bench: Bench, task: str | None, seed: int) -> Notes:
        task = task or self.task or (SIM_TASK if bench.task else self.name)
        return msgspec.structs.replace(
            bench.notes(task, self.name),
            settings=self.settings(),
            seed=seed if bench.task else None,
        )


class Scripted(Player):
    name = "scripted"

    def __init__(self, sloppy: bool = False) -> None:
        self._sloppy = sloppy

    def prepare(self, bench: Bench, operator: Operator) -> None:
        if bench.task is None:
            raise Refused("`scripted` reads the simulation's physics, so it runs only there.")

    def source(self, bench: Bench, task: str, seed: int) -> Source:
        from rig.sim.expert import Expert

        assert bench.task
        return Expert(bench.task, bench.loop.limits.fps, seed if self._sloppy else None)

    def settings(self) -> dict[str, Any]:
        return {"sloppy": self._sloppy}


class Learned(Player):
    def __init__(self, policy: Policy, stack: ExitStack) -> None:
        self.name, self.task = policy.name, policy.card.task
        self._policy, self._stack = policy, stack

    def prepare(self, bench: Bench, operator: Operator) -> None:
        if not operator.blind:
            operator.say(f"Loading {self.name}. A checkpoint's first start can take a minute.")
        limits, policy = bench.loop.limits, self._policy
        spans_deg = limits.calibrated_high - limits.calibrated_low
        policy.bind(limits.joints, spans_deg, bench.setup().cameras)
        pilot = Pilot(policy, limits, bench.lockstep_latency_s)
        self._pilot = self._stack.enter_context(closing(pilot))
        self.trial = pilot.try_once(bench.observe(self.task))
        for remark in () if operator.blind else policy.client.description.remarks:
            operator.say(remark)

    def source(self, bench: Bench, task: str, seed: int) -> Source:
        return PolicySource(self._pilot, task)

    def settings(self) -> dict[str, Any]:
        return self._policy.settings()


def start_player(name: str, file: BenchFile, overrides: Sequence[str], stack: ExitStack) -> Player:
    """Returns at once, so that a policy loads while the bench is opened."""
    for built_in in (Player(), Scripted()):
        if name == built_in.name:
            return built_in
    named = load_card(name, file.folder, overrides)
    if named.card.simulation_only and file.kind == "real":
        raise Refused(
            f"This {name} was trained in simulation and would flail on a real arm. To run your "
            f"own under that name, write {file.folder / 'policies' / named.name}.toml with "
            f"`rig policy add {named.name} CHECKPOINT`."
        )
    return Learned(stack.enter_context(closing(Policy(named))), stack)
