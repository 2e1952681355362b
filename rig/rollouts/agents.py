"""Agents: whatever plays an episode, be it a policy, the leader arm, the expert or nothing."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import partial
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
from rig.policies.built_in import HOLD, LEADER, SCRIPTED
from rig.policies.card import Card, NamedCard, PolicyChoice, load_cards
from rig.policies.checkpoint import fetch_ahead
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
    reads_language: bool = False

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

    name = LEADER

    def __init__(self, leader: JointSensor) -> None:
        # One source for all episodes, so that the guard remembers a wrist across the wraparound.
        self._source = LeaderSource(leader)

    def source(self, task: str, seed: int) -> Source:
        return self._source


class PolicyAgent(Agent):
    """A card's policy. Making one waits for it to load, and refuses it unless it can play."""

    def __init__(
        self, named: NamedCard, client: PolicyClient, bench: Bench, seen: Observation
    ) -> None:
        """`seen` is what it is first asked about. Whoever started `client` closes it."""
        self.name, limits = named.name, bench.loop.limits
        policy = Policy.connect(named, client)
        refuse_off_the_simulation(self.name, policy.card, bench.config)
        sizes = {name: (image.shape[1], image.shape[0]) for name, image in seen.images.items()}
        spans_deg, range_deg = bench.calibration.spans_deg, (limits.low, limits.high)
        adapter = policy.adapt(
            RobotSpec(limits.layout, spans_deg, sizes, limits.fps, range_deg=range_deg)
        )
        with refusing(self.name):
            adapter.refuse_unlikely_units(bench.start_pose(np.asarray(seen.state, float)))
        self.task, self.remarks = policy.card.task, adapter.description.remarks
        self.reads_language = adapter.description.reads_language
        self._policy = AsyncPolicy(
            adapter, limits, replace(seen, task=self.task), bench.lockstep_latency_s
        )
        self.warmup = self._policy.warmup

    def source(self, task: str, seed: int) -> Source:
        return PolicySource(self._policy, task, seed)

    def settings(self, seed: int) -> dict[str, Any]:
        warmup = self._policy.warmup
        own = {
            "noise_seed": seed,
            "evaluations": warmup.evaluations,
            "files_hash": warmup.files_hash,
        }
        return self._policy.adapter.settings() | own

    def close(self) -> None:
        self._policy.close()


def refuse_without_task(agent: Agent, task: str | None, bench: Bench) -> None:
    """Refuse a policy that reads language, if neither `task` nor anything else gives it any."""
    if agent.reads_language and not (task or agent.task or bench.environment.task).strip():
        raise Refused(
            f"Policy {agent.name} reads its task, and has none.",
            "Give --task, or set `task` in its card, in the words that it was trained with.",
        )


@dataclass(frozen=True, slots=True)
class StartedAgent:
    """An agent that may still be loading. `load` waits for it, and fits it to a bench."""

    name: str
    is_policy: bool
    load: Callable[[Bench], Agent]


def find_agents(
    names: Sequence[PolicyChoice],
    bench_folder: Path,
    overrides: Sequence[str] = (),
    units: UnitName | None = None,
) -> list[AgentSpec]:
    """What each `--policy` names, in the same order."""
    for name in (HOLD, SCRIPTED):
        if name in names and (card := bench_folder / "policies" / f"{name}.toml").exists():
            raise Refused(
                f"`{name}` is built in, so it cannot also be the card {card}.",
                "Give that card's file another name.",
            )
    carded = [name for name in names if name not in (HOLD, SCRIPTED)]
    fetch_ahead(loaded := load_cards(carded, bench_folder, overrides, units))
    cards = iter(loaded)
    return [next(cards) if name in carded else str(name) for name in names]


def built_in_agent(name: str, bench: Bench) -> Agent:
    return ExpertAgent(bench) if name == SCRIPTED else HoldAgent()


def start_agent(spec: AgentSpec, config: BenchConfig, stack: ExitStack) -> StartedAgent:
    """Start an agent, and return at once so that a policy loads while the bench is opened."""
    if isinstance(spec, str):
        return StartedAgent(spec, False, partial(built_in_agent, spec))
    refuse_off_the_simulation(spec.name, spec.card, config)
    client = stack.enter_context(closing(start_client(spec)))
    return StartedAgent(
        spec.name,
        True,
        lambda bench: stack.enter_context(
            closing(PolicyAgent(spec, client, bench, bench.observe("")))
        ),
    )


def refuse_off_the_simulation(name: str, card: Card, config: BenchConfig) -> None:
    """Refuse a card that is only for the simulation on a real arm."""
    if card.simulation_only and config.kind == "real":
        raise Refused(
            f"This {name} was trained in simulation and would flail on a real arm.",
            f"To run your own under that name, write {config.folder}/policies/{name}.toml with "
            f"`rig policy add {name} CHECKPOINT --replace`.",
        )
