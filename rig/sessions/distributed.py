"""A simulated session's trials, spread over a dask cluster."""

import tempfile
from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from rig.bench.config import BenchConfig
from rig.bench.connect import Bench, open_bench
from rig.cluster import Cluster
from rig.console.operator import Consoles, Prompt
from rig.console.signals import Interrupts
from rig.errors import Fault, Refused
from rig.joints import Pose
from rig.policies.identity import PolicyIdentity
from rig.recordings.notes import EpisodeInfo
from rig.recordings.recorder import Recorder
from rig.rollouts.agents import Agent, AgentSpec, start_agent
from rig.rollouts.episode import episode_info, play
from rig.rollouts.supervisor import Supervisor
from rig.sessions.start_scenes import SceneStart
from rig.sessions.state import SessionState, TrialId
from rig.sessions.trial import keep_trial, trial_options


@dataclass(frozen=True, slots=True)
class Order:
    """All that a worker needs to play one trial."""

    config: BenchConfig
    spec: AgentSpec
    notes: EpisodeInfo
    seconds: float | None
    pose: Pose | None


def make_orders(
    bench: Bench,
    specs: Mapping[str, AgentSpec],
    agents: Mapping[str, Agent],
    state: SessionState,
    starts: Mapping[int, SceneStart],
) -> list[Order]:
    """An order for each pending trial, in the plan's order."""

    def order(trial_id: TrialId) -> Order:
        scene, name = trial_id
        notes = state.place(episode_info(bench, agents[name], state.task(scene), scene), scene)
        pose = starts.get(scene, SceneStart()).pose
        return Order(bench.config, specs[name], notes, state.plan.seconds, pose)

    return [order(trial_id) for trial_id in state.pending()]


def play_on_cluster(
    cluster: Cluster,
    orders: list[Order],
    recorder: Recorder,
    state: SessionState,
    say: Callable[[str], None],
) -> None:
    """Play the trials on the workers. They are kept in order, as a local session keeps them."""
    state.save()
    for order, (notes, files) in zip(orders, cluster.map(_play, orders), strict=True):
        if state.suffices():
            return
        number = recorder.adopt(files)
        recorder.saved().result()
        recorder.check()
        state.add(number, notes, order.config.settings.fps)
        say(f"Seed {notes.seed}, {notes.policy}: {notes.outcome}")
        if notes.outcome == "void":
            raise Fault("internal", f"A worker's trial is void: {notes.summary.fault}")


def _play(order: Order) -> tuple[EpisodeInfo, dict[str, bytes]]:
    """Play one trial on a worker. Returns its notes, and the files of a recording of it alone."""
    with ExitStack() as stack:
        root = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        started = start_agent(order.spec, order.config, stack)
        bench = open_bench(order.config, stack, lockstep=True)
        agent, wanted = started.load(bench), PolicyIdentity.of(order.notes.settings)
        if traits := wanted.differences(PolicyIdentity.of(agent.settings(0))):
            raise Refused(f"On a worker, {agent.name} differs in its {', '.join(traits)}.")
        supervisor = Supervisor(bench, Consoles(), Interrupts())
        supervisor.begin_scene(order.notes.seed or 0, order.pose)
        prompt = Prompt("playing", "")
        options = trial_options(bench.environment, agent, order.notes, prompt, order.seconds)
        with closing(Recorder(root, bench.recording_spec(), patient=True)) as recorder:
            notes = keep_trial(play(supervisor, options, recorder), recorder).notes
            recorder.check()
        files = (path for path in root.rglob("*") if path.is_file())
        return notes, {path.relative_to(root).as_posix(): path.read_bytes() for path in files}
