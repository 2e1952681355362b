"""Whatever `--policy` can name, as something that plays episodes on a bench."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

import msgspec

from rig.bench.config import BenchConfig
from rig.bench.connect import Bench
from rig.console.operator import Operator
from rig.control.policy_source import AsyncPolicy, PolicySource, Warmup
from rig.control.source import Hold, Source
from rig.errors import Refused
from rig.policies.adapter import RobotSpec
from rig.policies.card import Card, NamedCard, load_card, refuse_idle_units
from rig.policies.clients.registry import start_client
from rig.policies.policy import Policy, refusing
from rig.recordings.notes import EpisodeInfo
from rig.unit_names import UnitName

SIM_TASK = "Put the cube in the bin"

type AgentSpec = str | NamedCard  # the name of a built-in, or a card


class Agent:
    """`hold`, the floor: it repeats the last goal."""

    name, task = "hold", ""
    warmup: Warmup | None = None

    def prepare(self, bench: Bench, operator: Operator) -> None:
        """Refuse unless it can play on this bench."""

    def restart(self) -> None:
        """Replace a process that has died or hung, and wait for it. `prepare` must follow."""

    def source(self, bench: Bench, task: str, seed: int) -> Source:
        return Hold()

    def settings(self, seed: int) -> dict[str, Any]:
        return {}

    def notes(self, bench: Bench, task: str | None, seed: int) -> EpisodeInfo:
        task = task or self.task or (SIM_TASK if bench.task else self.name)
        return msgspec.structs.replace(
            bench.notes(task, self.name),
            settings=self.settings(seed),
            seed=seed if bench.task else None,
        )


class ExpertAgent(Agent):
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

    def settings(self, seed: int) -> dict[str, Any]:
        return {"sloppy": self._sloppy}


class PolicyAgent(Agent):
    def __init__(self, named: NamedCard, file: BenchConfig, stack: ExitStack) -> None:
        self.name, self._named, self._file = named.name, named, file
        self._refuse_off_the_simulation(named.card)
        self._stack = stack.enter_context(ExitStack())
        self._client = self._stack.enter_context(closing(start_client(named)))

    def restart(self) -> None:
        self._stack.close()
        self._client = self._stack.enter_context(closing(start_client(self._named)))

    def prepare(self, bench: Bench, operator: Operator) -> None:
        if not operator.blind:
            operator.say(f"Loading {self.name}. A checkpoint's first start can take a minute.")
        limits, state = bench.loop.limits, bench.loop.state
        spans_deg = limits.calibrated_high - limits.calibrated_low
        loaded = Policy.connect(self._named, self._client)
        self._refuse_off_the_simulation(loaded.card)
        policy = loaded.adapt(
            RobotSpec(limits.layout, spans_deg, bench.recording_spec().cameras, limits.fps)
        )
        self.task, start = policy.card.task, bench.start_pose(state)
        with refusing(self.name):
            policy.refuse_unlikely_units(start)
        async_policy = AsyncPolicy(
            policy, limits, bench.observe(self.task), bench.lockstep_latency_s
        )
        self._async_policy = self._stack.enter_context(closing(async_policy))
        self.warmup = async_policy.warmup
        for remark in () if operator.blind else policy.description.remarks:
            operator.say(remark)

    def source(self, bench: Bench, task: str, seed: int) -> Source:
        return PolicySource(self._async_policy, task, seed)

    def settings(self, seed: int) -> dict[str, Any]:
        evaluations = self.warmup and self.warmup.evaluations
        return self._async_policy.adapter.settings() | {
            "noise_seed": seed,
            "evaluations": evaluations,
        }

    def _refuse_off_the_simulation(self, card: Card) -> None:
        if card.simulation_only and self._file.kind == "real":
            raise Refused(
                f"This {self.name} was trained in simulation and would flail on a real arm.",
                "To run your own under that name, write "
                f"{self._file.folder}/policies/{self.name}.toml with `rig policy add {self.name} "
                "CHECKPOINT`.",
            )


BUILT_IN: dict[str, type[Agent]] = {kind.name: kind for kind in (Agent, ExpertAgent)}


def find_agents(
    names: Sequence[str | Card],
    bench_folder: Path,
    overrides: Sequence[str] = (),
    units: UnitName | None = None,
) -> list[AgentSpec]:
    found = [
        name
        if isinstance(name, str) and name in BUILT_IN
        else load_card(name, bench_folder, overrides, units)
        for name in names
    ]
    refuse_idle_units([each for each in found if isinstance(each, NamedCard)], units)
    return found


def start_agent(spec: AgentSpec, file: BenchConfig, stack: ExitStack) -> Agent:
    """Returns at once, so that a policy loads while the bench is opened."""
    return BUILT_IN[spec]() if isinstance(spec, str) else PolicyAgent(spec, file, stack)
