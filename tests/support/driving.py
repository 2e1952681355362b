"""A job on a stepped bench, with mishaps at chosen rows, and how it may end."""

import numpy as np

from rig.console.operator import Prompt
from rig.rollouts.episode import EpisodeOptions, play
from tests.support.data import REST
from tests.support.stepped import PAN, ROLL, Rows

RAISED = np.array([40.0, 10, -20, 30, 0, 40])
SWING = [RAISED + 30 * np.sin(row / 10) * np.eye(6)[PAN] for row in range(200)]


def drive(bench, at=None, rows=SWING, seconds=5):
    """Plays `rows` from a raised pose. `at` maps ticks of the swing to mishaps."""
    source = Rows(rows)
    pending = dict(at or {})

    def mishaps():
        pending.pop(source.row, lambda: None)()

    for tick in range(1, 600):
        bench.person.at[tick].append(mishaps)

    def job(resumed):
        notes, prompt = bench.bench.notes("", ""), Prompt("playing", "Swing")
        episode = play(bench.supervisor, EpisodeOptions(source, notes, prompt, seconds), None)
        if episode.stop:
            raise episode.stop

    return bench.supervisor.drive(job)


def parked(bench, shutdown, rest=REST):
    at_rest = all(np.abs(pose - rest)[:ROLL].max() < 1 for pose in bench.wire.releases)
    return shutdown.arm == "released" and at_rest and not any(bench.wire.powered())


def holding(bench, shutdown):
    return (
        shutdown.arm == "holding"
        and not bench.wire.releases
        and "`rig park`" in bench.person.said[-1]
    )


def setter(target, **values):
    return lambda: vars(target).update(values)
