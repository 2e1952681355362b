"""Agents: whatever plays an episode, be it a policy, the leader arm, the expert or nothing."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from rig.bench.config import BenchConfig
from rig.bench.connect import Bench
from rig.control.leader import LeaderSource
from rig.control.policy_source import AsyncPolicy, PolicySource, Warmup
from rig.control.source import Hold, Source
from rig.errors import Refused
from rig.frames import Observation
from rig.hardware.robot import JointSensor
from rig.policies.adapter import RobotSpec
from rig.policies.built_in import HOLD, SCRIPTED
from rig.policies.card import Card, NamedCard, load_cards
from rig.policies.clients.base import PolicyClient
from rig.policies.clients.registry import start_client
from rig.policies.policy import Policy, refusing
from rig.unit_names import UnitName

type AgentSpec = str | NamedCard  # the name of a built-in, or a card


class Agent(Protocol):
    """Makes the source of each episode, on one bench."""

    name: str
    task: str = ""  # the text that it is given by default
    warmup: Warmup | None = None
    remarks: tuple[str, ...] = ()  # for the user

    def source(self, task: str, seed: int) -> Source:
        """The source for a new episode."""

    def settings(self, seed: int) -> dict[str, Any]:
        """What an episode's notes keep about this agent."""
        return {}


class HoldAgent(Agent):
    """Repeats the last goal. It is the floor that any policy should beat."""

    name = HOLD

    def source(self, task: str, seed: int) -> Source:
        return Hold()


class ExpertAgent(Agent):
    """The environment's scripted expert. A `sloppy` one aims badly, and then corrects."""

    name = SCRIPTED

    def __init__(self, bench: Bench, sloppy: bool = False) -> None:
        self._bench, self._sloppy = bench, sloppy
        self.source("", 0)  # refuses a bench that has no expert, before anything moves

    def source(self, task: str, seed: int) -> Source:
        fps = self._bench.loop.limits.fps
        return self._bench.environment.expert(fps, seed if self._sloppy else None)

    def settings(self, seed: int) -> dict[str, Any]:
        return {"sloppy": self._sloppy}


class TeleopAgent(Agent):
    """The person on the leader arm."""

    name = "leader"

    def __init__(self, leader: JointSensor) -> None:
        # One source for all episodes, so that the guard remembers a wrist across the wraparound.
        self._source = LeaderSource(leader)

    def source(self, task: str, seed: int) -> Source:
        return self._source


class PolicyAgent(Agent):
    """A card's policy. Making one waits for it to load, and refuses it unless it can play."""

    def __init__(self, named: NamedCard, client: PolicyClient, bench: Bench) -> None:
        self.name, self._named, self._bench = named.name, named, bench
        self._client, self._closing = client, False
        self._restarts = ThreadPoolExecutor(1, f"restart {named.name}")
        self._policy = self._load(bench.observe)
        self.task, self.warmup = self._policy.adapter.card.task, self._policy.warmup
        self.remarks = self._policy.adapter.description.remarks

    def source(self, task: str, seed: int) -> Source:
        return PolicySource(self._policy, task, seed)

    def settings(self, seed: int) -> dict[str, Any]:
        own = {"noise_seed": seed, "evaluations": self._policy.warmup.evaluations}
        return self._policy.adapter.settings() | own

    def restart(self) -> Future[None]:
        """Replace a process that has died or hung. It returns at once, so that ticks go on."""
        seen = self._bench.observe(self.task)

        def work() -> None:
            self._policy.close()
            self._client.close()
            self._client = start_client(self._named)
            if not self._closing:
                self._policy = self._load(lambda task: seen)

        return self._restarts.submit(work)

    def close(self) -> None:
        self._closing = True
        self._client.cancel()
        self._restarts.shutdown()
        self._policy.close()
        self._client.close()

    def _load(self, observe: Callable[[str], Observation]) -> AsyncPolicy:
        bench, limits = self._bench, self._bench.loop.limits
        policy = Policy.connect(self._named, self._client)
        _refuse_off_the_simulation(self.name, policy.card, bench.config)
        seen = observe(policy.card.task)
        sizes = {name: (image.shape[1], image.shape[0]) for name, image in seen.images.items()}
        adapter = policy.adapt(
            RobotSpec(limits.layout, bench.calibration.spans_deg, sizes, limits.fps)
        )
        with refusing(self.name):
            adapter.refuse_unlikely_units(bench.start_pose(np.asarray(seen.state, float)))
        return AsyncPolicy(adapter, limits, seen, bench.lockstep_latency_s)


@dataclass(frozen=True, slots=True)
class StartedAgent:
    """An agent that may still be loading. `load` waits for it, and fits it to a bench."""

    name: str
    is_policy: bool
    load: Callable[[Bench], Agent]


def find_agents(
    names: Sequence[str | Card],
    bench_folder: Path,
    overrides: Sequence[str] = (),
    units: UnitName | None = None,
) -> list[AgentSpec]:
    """What each `--policy` names, in the same order."""
    carded = [name for name in names if name not in (HOLD, SCRIPTED)]
    cards = iter(load_cards(carded, bench_folder, overrides, units))
    return [next(cards) if name in carded else str(name) for name in names]


def start_agent(spec: AgentSpec, config: BenchConfig, stack: ExitStack) -> StartedAgent:
    """Start an agent, and return at once so that a policy loads while the bench is opened."""
    if isinstance(spec, str):
        return StartedAgent(spec, False, ExpertAgent if spec == SCRIPTED else lambda _: HoldAgent())
    _refuse_off_the_simulation(spec.name, spec.card, config)
    client = stack.enter_context(closing(start_client(spec)))
    return StartedAgent(
        spec.name,
        True,
        lambda bench: stack.enter_context(closing(PolicyAgent(spec, client, bench))),
    )


def _refuse_off_the_simulation(name: str, card: Card, config: BenchConfig) -> None:
    if card.simulation_only and config.kind == "real":
        raise Refused(
            f"This {name} was trained in simulation and would flail on a real arm.",
            f"To run your own under that name, write {config.folder}/policies/{name}.toml with "
            f"`rig policy add {name} CHECKPOINT --replace`.",
        )
