"""A simulated session whose trials are played elsewhere: on this machine's cores, or a cluster."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing

from rig.bench.config import BenchConfig
from rig.bench.connect import Bench
from rig.cluster import Cluster
from rig.console.signals import Interrupts
from rig.errors import Fault
from rig.prompts import tell
from rig.recordings.recorder import Recorder
from rig.rollouts.agents import AgentSpec
from rig.sessions.contenders import Contenders
from rig.sessions.player import Order, Played, play_once
from rig.sessions.start_scenes import SceneStart
from rig.sessions.state import SessionState, TrialId
from rig.sessions.workers import Workers
from rig.sim.world_file import WorldFile

POLL_S = 0.1


def trial_orders(
    bench: Bench,
    contenders: Contenders,
    state: SessionState,
    starts: Mapping[int, SceneStart],
    worlds: Sequence[WorldFile | None],
) -> Iterator[Order]:
    """The trials still to play, less those of a policy that has dropped out meanwhile."""
    for scene, name in state.pending():
        world, pose = worlds[state.scenes[scene].condition], starts.get(scene, SceneStart()).pose
        assert world
        if name in state.contenders:
            yield Order(
                name, contenders.entrants[name].settings, world, state.trial_info(scene),
                state.task(scene), bench.run, state.plan.seconds,
                None if pose is None else pose.tolist(),
            )  # fmt: skip


def play_orders(
    orders: Iterator[Order],
    where: Cluster | int,
    config: BenchConfig,
    specs: dict[str, AgentSpec],
    stack: ExitStack,
) -> Iterator[Played]:
    """Have trials played on a cluster, or on so many of this machine's cores."""
    if isinstance(where, Cluster):
        return where.map(play_once, ((config, specs[each.policy], each) for each in orders))
    tell(f"Playing on {where} cores.")
    return stack.enter_context(closing(Workers(where, config, specs))).play(orders)


def keep_in_order(
    trials: Iterator[Played], recorder: Recorder, state: SessionState, fps: int
) -> bool:
    """Keep trials as a session on one bench would. Returns False if a signal has ended it early.

    Workers run a little ahead, so a trial that the session no longer needs is dropped.
    """
    with (interrupts := Interrupts()).catching_signals():
        state.save()
        for played in _until_interrupted(trials, interrupts):
            notes = played.notes
            if state.suffices() or not (pending := state.pending()):
                return True
            if (trial_id := TrialId(notes.trial or 0, notes.policy)) not in pending:
                continue
            number = recorder.adopt(played.files)
            recorder.saved().result()
            recorder.check()
            state.add(number, notes, fps)
            tell(f"{state.title(trial_id, number)}: {notes.policy}: {notes.outcome}")
            if notes.outcome == "void":
                raise Fault(played.fault_kind or "internal", played.fault)
            if played.fault:
                tell(played.fault)
    return not (interrupts.count and state.pending())


def _until_interrupted(trials: Iterator[Played], interrupts: Interrupts) -> Iterator[Played]:
    """The trials as they come. A signal ends the wait, which on a cluster may have no other end."""
    thread = ThreadPoolExecutor(1, "trials")
    try:
        while not interrupts.count:
            coming = thread.submit(next, trials, None)
            while not wait([coming], POLL_S).done:
                if interrupts.count:
                    return
            if (played := coming.result()) is None:
                return
            yield played
    finally:
        thread.shutdown(wait=False)  # closing the workers or the cluster ends its wait
