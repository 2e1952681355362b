"""A session's policies. Of many, only a few are in memory at a time."""

from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rig.bench.config import BenchConfig
from rig.bench.connect import Bench
from rig.control.policy_source import Warmup
from rig.errors import Refused
from rig.frames import Observation
from rig.policies.card import Decode, NamedCard
from rig.policies.clients.base import PolicyClient
from rig.policies.clients.registry import start_client
from rig.policies.identity import PolicyIdentity, refuse_shared_names
from rig.policies.variants import run_of, swept, with_every_checkpoint
from rig.rollouts.agents import (
    Agent,
    AgentSpec,
    PolicyAgent,
    built_in_agent,
    find_agents,
    refuse_off_the_simulation,
)
from rig.sessions.stored import Lineup

ALL_LOADED = 4  # so many local policies all stay in memory
MOST_LOADED = 3  # of any more


def find_contenders(
    lineup: Lineup, bench_folder: Path, choosing: bool, given: Mapping[str, NamedCard] = {}
) -> dict[str, AgentSpec]:
    """What plays under each name, with training runs and sweeps spelt out.

    `given` holds the cards that are in no file.
    """
    choices = [given.get(name, name) for name in lineup.policies]
    names = with_every_checkpoint(choices, bench_folder)
    specs = find_agents(names, bench_folder, lineup.overrides, lineup.units)
    cards = [spec for spec in specs if isinstance(spec, NamedCard)]
    if lineup.sweeps and not cards:
        raise Refused("--sweep needs a policy with a card or a checkpoint.")
    if choosing and len(specs) == len(cards) == 1 and not lineup.sweeps:
        specs = [*run_of(cards[0])]
    contenders: list[AgentSpec] = []
    for spec in specs:
        contenders += (
            [spec]
            if isinstance(spec, str)
            else swept(spec, lineup.sweeps, Decode.__struct_fields__)
        )
    labels = [spec if isinstance(spec, str) else spec.name for spec in contenders]
    refuse_shared_names(labels)
    return dict(zip(labels, contenders, strict=True))


@dataclass(frozen=True, slots=True)
class Entrant:
    """What is known of a policy that has been checked, whether or not it is still loaded."""

    settings: dict[str, Any]
    warmup: Warmup | None


class Contenders:
    """Loads policies as they are needed, on a thread of its own, and unloads the stalest.

    Making one starts the first few, so that they load while the bench is opened.
    """

    def __init__(self, specs: dict[str, AgentSpec], config: BenchConfig) -> None:
        self.specs, self.entrants = specs, dict[str, Entrant]()
        self._cards = {name: spec for name, spec in specs.items() if isinstance(spec, NamedCard)}
        for name, named in self._cards.items():
            refuse_off_the_simulation(name, named.card, config)
        self._local = [name for name, named in self._cards.items() if not named.card.server]
        self._room = ALL_LOADED if len(self._local) <= ALL_LOADED else MOST_LOADED
        self._agents: dict[str, Agent] = {}  # the one that played last comes last
        self._thread, self._closing = ThreadPoolExecutor(1, "load"), False
        self._clients = {
            name: start_client(self._cards[name]) for name in self._local[: self._room]
        }

    def check(self, name: str, bench: Bench) -> Agent:
        """Load a policy for the first time, or refuse it. It blocks, so the arm must be limp."""
        agent = self._load(name, bench, bench.observe(""))
        self.entrants[name] = Entrant(agent.settings(0), agent.warmup)
        return agent

    def is_loaded(self, name: str) -> bool:
        return name in self._agents

    def agent(self, name: str) -> Agent:
        """A policy that is loaded, which then counts as the last to have played."""
        self._agents[name] = self._agents.pop(name)
        return self._agents[name]

    def load(self, name: str, bench: Bench) -> Future[Agent]:
        """Load a policy again. It returns at once, so that ticks go on."""
        return self._thread.submit(self._load, name, bench, bench.observe(""))

    def lose(self, name: str) -> Future[None]:
        """Let go of a policy whose process has died or hung."""
        return self._thread.submit(self._close, self._agents.pop(name), self._clients.pop(name))

    def close(self) -> None:
        self._closing = True
        for client in list(self._clients.values()):
            client.cancel()
        self._thread.shutdown()
        for name in list(self._clients):
            self._unload(name)

    def _load(self, name: str, bench: Bench, seen: Observation) -> Agent:
        if name not in self._cards:
            return self._agents.setdefault(name, built_in_agent(name, bench))
        if name not in self._clients:
            loaded = [each for each in self._agents if each in self._local]
            running = len(self._clients.keys() & self._local)
            if name in self._local and running >= self._room:
                self._unload(loaded[0])
            self._clients[name] = start_client(self._cards[name])
        try:
            if self._closing:
                raise Refused("The session has ended.")
            agent = self._agents[name] = PolicyAgent(
                self._cards[name], self._clients[name], bench, seen
            )
            self._refuse_if_changed(agent)
        except BaseException:
            self._unload(name)
            raise
        return agent

    def _refuse_if_changed(self, agent: Agent) -> None:
        if known := self.entrants.get(agent.name):
            then, now = PolicyIdentity.of(known.settings), PolicyIdentity.of(agent.settings(0))
            if traits := then.differences(now):
                raise Refused(
                    f"Policy {agent.name} has changed in its {', '.join(traits)} since the "
                    "session began."
                )

    def _unload(self, name: str) -> None:
        self._close(self._agents.pop(name, None), self._clients.pop(name))

    @staticmethod
    def _close(agent: Agent | None, client: PolicyClient) -> None:
        with closing(client):
            if isinstance(agent, PolicyAgent):
                agent.close()
