"""A simulated session's trials, spread over a dask cluster."""

import tempfile
from collections.abc import Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from rig.analysis.trials import Trial
from rig.bench.config import BenchConfig
from rig.bench.connect import open_bench
from rig.cluster import Cluster
from rig.console.operator import Operator, Status
from rig.errors import Fault, Refused
from rig.joints import Pose
from rig.recordings.notes import EpisodeInfo
from rig.recordings.recorder import Recorder
from rig.rollouts.agents import Agent, AgentSpec, start_agent
from rig.rollouts.episode import default_seconds
from rig.rollouts.supervisor import Supervisor
from rig.sessions.start_scenes import Reference, load_references
from rig.sessions.state import SessionState
from rig.sessions.trial import EpisodeOptions, play_trial


@dataclass(frozen=True, slots=True)
class _Order:
    file: BenchConfig
    spec: AgentSpec
    notes: EpisodeInfo
    seconds: float
    pose: Pose | None


def _play(order: _Order) -> tuple[EpisodeInfo, dict[str, bytes]]:
    """On a worker: the trial's notes, and the files of a recording that holds it alone."""
    with ExitStack() as stack:
        root = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        agent = start_agent(order.spec, order.file, stack)
        bench = open_bench(order.file, stack, lockstep=True)
        agent.prepare(bench, Operator())
        if agent.settings(0).get("weights_hash") != order.notes.settings.get("weights_hash"):
            raise Refused(f"A worker has other weights for {agent.name}.")
        supervisor = Supervisor(bench, Operator())
        supervisor.set_scene(order.notes.seed or 0, order.pose)
        with closing(Recorder(root, bench.recording_spec(), patient=True)) as recorder:
            conduct = EpisodeOptions(Status(""), order.seconds)
            notes = play_trial(supervisor, agent, recorder, order.notes, conduct).notes
            recorder.check()
        files = (path for path in root.rglob("*") if path.is_file())
        return notes, {path.relative_to(root).as_posix(): path.read_bytes() for path in files}


def spread(
    cluster: Cluster,
    supervisor: Supervisor,
    agents: Mapping[str, tuple[AgentSpec, Agent]],
    recorder: Recorder,
    state: SessionState,
) -> None:
    """Trials are kept in the plan's order, so the recording is that of a local session."""
    bench, pending = supervisor.bench, state.pending()
    references = load_references(state, bench)
    orders = (
        _Order(
            bench.file,
            agents[name][0],
            state.place(
                agents[name][1].notes(bench, state.task((scene, name)), scene), (scene, name)
            ),
            state.plan.seconds or default_seconds(bench),
            references.get(scene, Reference()).pose,
        )
        for scene, name in pending
    )
    for left, (notes, files) in zip(
        range(len(pending), 0, -1), cluster.map(_play, orders), strict=True
    ):
        if left % len(agents) == 0 and state.suffices():
            return
        number = recorder.adopt(files)
        recorder.saved().result()
        recorder.check()
        state.trials.append(Trial(str(state.root), number, notes, bench.loop.limits.fps))
        supervisor.operator.say(f"Seed {notes.seed}, {notes.policy}: {notes.outcome}")
        if notes.outcome == "void":
            raise Fault("internal", f"A worker's trial is void: {notes.summary.fault}")
