"""A simulated session's trials, spread over a dask cluster."""

import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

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
from rig.rollouts.agents import AgentSpec, start_agent
from rig.rollouts.episode import episode_info, play
from rig.rollouts.supervisor import Supervisor
from rig.sessions.contenders import Contenders
from rig.sessions.start_scenes import SceneStart
from rig.sessions.state import SessionState
from rig.sessions.trial import keep_trial, trial_options


@dataclass(frozen=True, slots=True)
class Order:
    """All that a worker needs to play one trial."""

    config: BenchConfig
    spec: AgentSpec
    identity: PolicyIdentity
    notes: EpisodeInfo  # the trial's place and task
    seconds: float | None
    pose: Pose | None


def play_on_cluster(
    cluster: Cluster,
    bench: Bench,
    contenders: Contenders,
    recorder: Recorder,
    state: SessionState,
    starts: Mapping[int, SceneStart],
    say: Callable[[str], None],
) -> None:
    """Play the trials on the workers. They are kept in order, as a local session keeps them.

    Workers run a little ahead, so a trial that the session no longer needs is dropped.
    """

    def orders() -> Iterator[Order]:
        for scene, name in state.pending():
            if name in state.contenders:
                notes = state.place(bench.notes(state.task(scene), name), scene)
                wanted = PolicyIdentity.of(contenders.entrants[name].settings)
                pose = starts.get(scene, SceneStart()).pose
                yield Order(
                    bench.config, contenders.specs[name], wanted, notes, state.plan.seconds, pose
                )

    state.save()
    for notes, files in cluster.map(_play, orders()):
        if state.suffices() or not (pending := state.pending()):
            return
        if (notes.trial, notes.policy) not in pending:
            continue
        number = recorder.adopt(files)
        recorder.saved().result()
        recorder.check()
        state.add(number, notes, bench.config.settings.fps)
        say(f"Seed {notes.seed}, {notes.policy}: {notes.outcome}")
        if notes.outcome == "void":
            raise Fault("internal", f"A worker's trial is void: {notes.summary.fault}")


def _play(order: Order) -> tuple[EpisodeInfo, dict[str, bytes]]:
    """Play one trial on a worker. Returns its notes, and the files of a recording of it alone."""
    with ExitStack() as stack:
        root = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        started = start_agent(order.spec, order.config, stack)
        bench = open_bench(order.config, stack, lockstep=True)
        agent, scene = started.load(bench), order.notes.trial or 0
        if traits := order.identity.differences(PolicyIdentity.of(agent.settings(0))):
            raise Refused(f"On a worker, {agent.name} differs in its {', '.join(traits)}.")
        supervisor = Supervisor(bench, Consoles(), Interrupts())
        bench.loop.enable()  # as in a local session, or else the scene would begin 2 ms sooner
        supervisor.begin_scene(scene, order.pose)
        notes = episode_info(bench, agent, order.notes.task, scene)
        notes = replace(notes, trial=scene, session=order.notes.session, run=order.notes.run)
        prompt = Prompt("playing", "")
        options = trial_options(bench.environment, agent, notes, prompt, order.seconds)
        with closing(Recorder(root, bench.recording_spec(), patient=True)) as recorder:
            notes = keep_trial(play(supervisor, options, recorder), recorder).notes
            recorder.check()
        files = (path for path in root.rglob("*") if path.is_file())
        return notes, {path.relative_to(root).as_posix(): path.read_bytes() for path in files}
