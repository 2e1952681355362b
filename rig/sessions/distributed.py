"""A simulated session's trials, spread over a dask cluster."""

import tempfile
from collections.abc import Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from rig.analysis.trials import Trial
from rig.bench.config import BenchFile
from rig.bench.connect import open_bench
from rig.cluster import Cluster
from rig.console.operator import Operator, Status
from rig.errors import Fault, Refused
from rig.joints import Pose
from rig.recordings.notes import Notes
from rig.recordings.recorder import Recorder
from rig.rollouts.agents import Contender, Player, start_player
from rig.rollouts.episode import default_seconds
from rig.rollouts.supervisor import Station
from rig.sessions.start_scenes import Reference, load_references
from rig.sessions.state import Ledger
from rig.sessions.trial import Conduct, play_trial


@dataclass(frozen=True, slots=True)
class _Order:
    file: BenchFile
    contender: Contender
    notes: Notes
    seconds: float
    pose: Pose | None


def _play(order: _Order) -> tuple[Notes, dict[str, bytes]]:
    """On a worker: the trial's notes, and the files of a recording that holds it alone."""
    with ExitStack() as stack:
        root = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        player = start_player(order.contender, order.file, stack)
        bench = open_bench(order.file, stack, lockstep=True)
        player.prepare(bench, Operator())
        if player.settings(0).get("weights_hash") != order.notes.settings.get("weights_hash"):
            raise Refused(f"A worker has other weights for {player.name}.")
        station = Station(bench, Operator())
        station.set_scene(order.notes.seed or 0, order.pose)
        with closing(Recorder(root, bench.setup(), patient=True)) as recorder:
            conduct = Conduct(Status(""), order.seconds)
            notes = play_trial(station, player, recorder, order.notes, conduct).notes
            recorder.check()
        files = (path for path in root.rglob("*") if path.is_file())
        return notes, {path.relative_to(root).as_posix(): path.read_bytes() for path in files}


def spread(
    cluster: Cluster,
    station: Station,
    players: Mapping[str, tuple[Contender, Player]],
    recorder: Recorder,
    ledger: Ledger,
) -> None:
    """Trials are kept in the plan's order, so the recording is that of a local session."""
    bench, pending = station.bench, ledger.pending()
    references = load_references(ledger, bench)
    orders = (
        _Order(
            bench.file,
            players[name][0],
            ledger.place(
                players[name][1].notes(bench, ledger.task((scene, name)), scene), (scene, name)
            ),
            ledger.plan.seconds or default_seconds(bench),
            references.get(scene, Reference()).pose,
        )
        for scene, name in pending
    )
    for left, (notes, files) in zip(
        range(len(pending), 0, -1), cluster.map(_play, orders), strict=True
    ):
        if left % len(players) == 0 and ledger.suffices():
            return
        number = recorder.adopt(files)
        recorder.saved().result()
        recorder.check()
        ledger.trials.append(Trial(str(ledger.root), number, notes, bench.loop.limits.fps))
        station.operator.say(f"Seed {notes.seed}, {notes.policy}: {notes.outcome}")
        if notes.outcome == "void":
            raise Fault("internal", f"A worker's trial is void: {notes.summary.fault}")
