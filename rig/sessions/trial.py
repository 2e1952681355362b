"""One trial of a session, and whose fault it is when it is cut short."""

from collections.abc import Collection
from dataclasses import dataclass

from rig.console.operator import Status
from rig.errors import Fault, FaultKind
from rig.recordings.notes import EpisodeInfo, Verdict
from rig.recordings.recorder import Recorder
from rig.rollouts.agents import Agent
from rig.rollouts.episode import Episode, play
from rig.rollouts.supervisor import Supervisor

# An arm that pushes against something was sent there. A server out of reach is the bench's.
POLICY_FAULTS: tuple[FaultKind, ...] = ("chunk", "policy", "policy-lost", "obstructed")


@dataclass(frozen=True, slots=True)
class EpisodeOptions:
    status: Status
    seconds: float
    keys: Collection[str] = ()
    lead_in_s: float = 0.0


def play_trial(
    supervisor: Supervisor,
    agent: Agent,
    recorder: Recorder,
    notes: EpisodeInfo,
    conduct: EpisodeOptions,
) -> Episode:
    """A trial that is cut short is saved with its verdict, so no kill can separate the two."""
    assert notes.session
    source = agent.source(supervisor.bench, notes.task, notes.session.scene)
    episode = play(
        supervisor,
        source,
        recorder,
        notes,
        conduct.status,
        conduct.seconds,
        conduct.keys,
        takeover=True,
        lead_in_s=conduct.lead_in_s,
    )
    if isinstance(stop := episode.stop, Fault):
        outcome = Verdict(
            "failure" if stop.kind in POLICY_FAULTS else "void", "rig", reason=stop.kind
        )
        episode = episode.judged(outcome)
    elif stop:
        episode = episode.judged(Verdict("void", "rig", reason="interrupted"))
    return episode.kept(recorder)


def was_lost(episode: Episode) -> bool:
    return isinstance(episode.stop, Fault) and episode.stop.kind == "policy-lost"


def masked(fault: Fault) -> Fault:
    """In words that tell no policy from another."""
    if fault.kind not in ("chunk", "policy", "policy-lost", "server"):
        return fault
    return Fault("policy", "The trial was cut short. The report will say why.")
