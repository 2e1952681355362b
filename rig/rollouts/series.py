"""The loop over episodes, which every command that plays some goes through."""

from dataclasses import replace
from typing import Protocol

import msgspec

from rig.console.operator import CueKind
from rig.recordings.recorder import Recorder
from rig.rollouts.episode import Episode, EpisodeOptions, play
from rig.rollouts.supervisor import Shutdown, Supervisor


class Series(Protocol):
    """What one command does before and after each of its episodes."""

    def next_episode(self, resumed: bool) -> EpisodeOptions | None:
        """Get the arm and the operator ready for the next episode. None ends the series.

        It is `resumed` the first time after the operator has gone on from a fault.
        """

    def take(self, episode: Episode) -> None:
        """Keep or discard an episode. This comes before its fault or interruption is raised."""


def play_series(
    supervisor: Supervisor,
    series: Series,
    recorder: Recorder | None,
    restarts_policies: bool = False,
) -> Shutdown:
    """Power the arm, play every episode of `series`, and put the arm away."""

    def cue(kind: CueKind) -> None:
        if supervisor.attended or not supervisor.bench.lockstep:  # or they would come in a rush
            supervisor.cue(kind)

    def job(resumed: bool) -> None:
        while options := series.next_episode(resumed):
            resumed = False
            moved_px = supervisor.check_views(options.source)
            notes = msgspec.structs.replace(options.notes, cameras_moved_px=moved_px)
            cue("start")
            episode = play(supervisor, replace(options, notes=notes), recorder)
            cue("end")
            series.take(episode)
            if episode.stop:
                raise episode.stop

    return supervisor.drive(job, restarts_policies)
