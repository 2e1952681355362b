"""One trial of a session: how it is played, and what it counts as when it is cut short."""

from rig.bench.environment import Environment
from rig.console.operator import Prompt
from rig.recordings.notes import EpisodeInfo, Verdict
from rig.recordings.recorder import Recorder
from rig.rollouts.agents import Agent
from rig.rollouts.episode import Episode, EpisodeOptions
from rig.safety.faults import BLAMED_ON_POLICY


def trial_options(
    environment: Environment,
    agent: Agent,
    notes: EpisodeInfo,
    prompt: Prompt,
    seconds: float | None,
    lead_in_s: float = 0.0,
) -> EpisodeOptions:
    """How to play a trial. In the simulation, a policy's fault does not stop the session."""
    assert notes.session
    return EpisodeOptions(
        agent.source(notes.task, notes.session.scene),
        notes,
        prompt,
        seconds or environment.default_seconds,
        lead_in_s=lead_in_s,
        clocks_from_first_action=True,
        survives=BLAMED_ON_POLICY if environment.automatic else (),
    )


def keep_trial(episode: Episode, recorder: Recorder) -> Episode:
    """Save a trial. One that was cut short is saved with its verdict, so no kill parts the two."""
    if episode.notes.outcome == "void":
        return episode.kept(recorder)
    if fault := episode.fault:
        blamed = fault.kind in BLAMED_ON_POLICY
        stage = episode.notes.verdicts[-1].stage if episode.notes.outcome == "failure" else None
        episode = episode.judged(Verdict("failure" if blamed else "void", "rig", stage, fault.kind))
    elif episode.stop:
        episode = episode.judged(Verdict("void", "rig", reason="interrupted"))
    return episode.kept(recorder)
