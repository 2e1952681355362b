"""Whether two trials were played by the same policy, under the same profile, in the same world."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import msgspec

from rig.analysis.trials import Trial
from rig.policies.identity import PolicyIdentity
from rig.recordings.notes import EpisodeInfo

# By what a user would call each, and by key. A trial that did not record one may have had any.
type Traits = dict[tuple[str, str], Any]


def bench_traits(notes: EpisodeInfo, fps: float) -> Traits:
    """The safety profile, the world and the limit of time that an episode was played under.

    The table's height and the arm's model are left out, since giving them only sharpens a guard.
    """
    safety = {key: value for key, value in notes.safety.items() if key != "model"}
    if "table" in safety:
        safety["table"] = safety["table"]["guard"]
    world = notes.world | {"bench": notes.bench, "fps": fps, "lockstep": notes.lockstep_latency_s}
    if simulated := notes.simulated_world:
        world["keys or files"] = simulated.file_hash
    limit = {"seconds": notes.limit_s} if notes.limit_s else {}
    kinds = {"safety profile": safety, "world": world, "limit of time": limit}
    plain = msgspec.json.decode(msgspec.json.encode(kinds))  # as it is once it has been stored
    return {(kind, key): value for kind, table in plain.items() for key, value in table.items()}


def differences(a: Traits, b: Traits) -> list[str]:
    """What two trials differ in, in words."""
    differing = [
        (kind, key) for kind, key in a if (kind, key) in b and a[kind, key] != b[kind, key]
    ]
    keys = defaultdict(list)
    for kind, key in differing:
        keys[kind].append(key)
    return [f"{kind} ({', '.join(own)})" for kind, own in keys.items()]


def unequal_terms(a: Sequence[Trial], b: Sequence[Trial]) -> list[str]:
    """What would make it unfair to hold two policies' trials against each other, in words."""
    first, second = (bench_traits(own[-1].notes, own[-1].fps) for own in (a, b))
    worlds = [{t.simulated_scene[1] for t in own if t.simulated_scene} for own in (a, b)]
    return differences(first, second) or ["conditions' worlds"] * (worlds[0] != worlds[1])


def policy_differences(a: Trial, b: Trial) -> list[str]:
    """What the policies of two trials differ in, in words. A built-in one has only its name."""
    if not (a.notes.settings.get("card") or typed_name(a.policy) == typed_name(b.policy)):
        return ["name"]
    return differences(_policy_traits(a), _policy_traits(b))


def typed_name(policy: str) -> str:
    """A policy's name as it was typed, without the suffix that tells it from its namesakes."""
    return policy.partition("@")[0]


def told_apart(trials: Sequence[Trial]) -> tuple[list[Trial], list[str]]:
    """The trials, with a suffix on each name that stands for several things.

    Each such name gets a note, unless the kinds of bench in its suffixes say it all.
    """
    groups: dict[str, list[Traits]] = defaultdict(list)
    places = []
    for trial in trials:
        traits, own = _traits(trial), groups[trial.policy]
        at = next((at for at, known in enumerate(own) if not differences(known, traits)), len(own))
        own[at : at + 1] = [traits | own[at] if at < len(own) else traits]
        places.append(at)
    labels = {
        name: [f"{name}@{_suffix(t, own)}" if len(own) > 1 else name for t in own]
        for name, own in groups.items()
    }
    notes = [
        f"{' and '.join(labels[name])} are reported apart, since they differ in their "
        f"{' and '.join(dict.fromkeys(d for other in others for d in differences(first, other)))}."
        for name, (first, *others) in groups.items()
        if others and len({each["world", "bench"] for each in groups[name]}) <= len(others)
    ]
    return [t.renamed(labels[t.policy][at]) for t, at in zip(trials, places, strict=True)], notes


def _traits(trial: Trial) -> Traits:
    traits = _policy_traits(trial) | bench_traits(trial.notes, trial.fps)
    if trial.condition and (world := trial.notes.simulated_world):
        traits["world", f"condition {trial.condition}"] = world.hash
    return traits


def _policy_traits(trial: Trial) -> Traits:
    identity = msgspec.structs.asdict(PolicyIdentity.of(trial.notes.settings))
    return {("settings", key): value for key, value in identity.items() if key != "files" or value}


def _suffix(traits: Traits, namesakes: Sequence[Traits]) -> str:
    """The kind of bench, if no namesake shares it, or else a digest."""
    kinds = [each["world", "bench"] for each in namesakes]
    if kinds.count(kind := traits["world", "bench"]) == 1:
        return str(kind)
    listed = [[*key, traits[key]] for key in sorted(traits)]
    return hashlib.sha256(msgspec.json.encode(listed, order="sorted")).hexdigest()[:6]
