"""Plays a simulated session's trials one by one, away from the process that keeps them."""

import tempfile
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from msgspec.structs import replace

from rig.bench.config import BenchConfig
from rig.bench.connect import open_bench
from rig.console.operator import Consoles, Prompt
from rig.console.signals import Interrupts
from rig.errors import FaultKind, Refused
from rig.policies.identity import PolicyIdentity
from rig.recordings.notes import EpisodeInfo, TrialInfo
from rig.recordings.recorder import Recorder
from rig.rollouts.agents import AgentSpec
from rig.rollouts.episode import episode_info, play
from rig.rollouts.supervisor import Supervisor
from rig.sessions.contenders import Contenders
from rig.sessions.trial import keep_trial, trial_options
from rig.sim.world_file import WorldFile


@dataclass(frozen=True, slots=True)
class Order:
    """One trial to play."""

    policy: str
    settings: dict[str, Any]  # the policy's, as the session has checked them
    world: WorldFile
    place: TrialInfo
    task: str
    run: str
    seconds: float | None
    pose: list[float] | None


@dataclass(frozen=True, slots=True)
class Played:
    """A trial's notes, and the files of a recording of it alone."""

    notes: EpisodeInfo
    files: dict[str, bytes]
    fault_kind: FaultKind | None
    fault: str  # in full


class Player:
    """A simulated bench of its own, with some of the session's policies. `stack` closes it."""

    def __init__(self, config: BenchConfig, specs: dict[str, AgentSpec], stack: ExitStack) -> None:
        self._contenders = stack.enter_context(closing(Contenders(specs, config)))
        self._bench = open_bench(config, stack, lockstep=True)
        self._spec = self._bench.recording_spec()

    def play(self, order: Order) -> Played:
        bench, contenders, scene = self._bench, self._contenders, order.place.scene
        if not contenders.is_loaded(order.policy):
            contenders.check(order.policy, bench)
        agent = contenders.agent(order.policy)
        wanted, found = PolicyIdentity.of(order.settings), PolicyIdentity.of(agent.settings(0))
        if traits := wanted.differences(found):
            raise Refused(f"On a worker, {agent.name} differs in its {', '.join(traits)}.")
        supervisor = Supervisor(bench, Consoles(), Interrupts())
        bench.loop.enable()  # as in a local session, or else the scene would begin 2 ms sooner
        bench.environment.use(order.world)
        supervisor.begin_scene(scene, None if order.pose is None else np.array(order.pose))
        notes = episode_info(bench, agent, order.task, scene)
        notes = replace(notes, trial=scene, session=order.place, run=order.run)
        options = trial_options(
            bench.environment, agent, notes, Prompt("playing", ""), order.seconds
        )
        with tempfile.TemporaryDirectory() as folder:
            with closing(Recorder(Path(folder), self._spec, patient=True)) as recorder:
                episode = keep_trial(play(supervisor, options, recorder), recorder)
            recorder.check()
            paths = (path for path in Path(folder).rglob("*") if path.is_file())
            files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
        if (kind := episode.fault.kind if episode.fault else None) == "policy-lost":
            contenders.lose(order.policy).result()
        return Played(episode.notes, files, kind, str(episode.fault or ""))


def play_once(job: tuple[BenchConfig, AgentSpec, Order]) -> Played:
    """Open a bench, load a policy and play one trial, which is a cluster's unit of work."""
    config, spec, order = job
    with ExitStack() as stack:
        return Player(config, {order.policy: spec}, stack).play(order)
