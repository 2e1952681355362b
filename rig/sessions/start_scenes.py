"""How a scene is to look at its start, and where the arm begins."""

from collections.abc import Mapping
from dataclasses import dataclass

from rig.bench.connect import Bench
from rig.errors import Fault, Refused
from rig.frames import Image
from rig.joints import Pose
from rig.recordings.detect_units import detect_units
from rig.recordings.metadata import EpisodeEntry
from rig.recordings.reader import Dataset
from rig.safety.guard import check_chunk
from rig.sessions.plan import Condition
from rig.sessions.state import SessionState


@dataclass(frozen=True, slots=True)
class Reference:
    pictures: Mapping[str, Image] | None = None
    pose: Pose | None = None


def load_references(state: SessionState, bench: Bench) -> dict[int, Reference]:
    """By scene: those of the plan's datasets, and of the scenes that were left half done."""
    references = {}
    pending = {scene for scene, _ in state.pending()}
    conditions = state.plan.conditions
    datasets = {spec: Dataset(spec) for each in conditions if (spec := each.dataset)}
    for number in pending:
        scene = state.scenes[number]
        condition = conditions[scene.condition]
        if condition.dataset and scene.episode is not None:
            references[number] = _of_dataset(
                datasets[condition.dataset], scene.episode, condition, bench
            )
    for trial in state.trials:
        if trial.scene in pending and trial.scene not in references and not bench.task:
            own = Dataset(state.root)
            cameras = {camera: camera for camera in own.cameras}
            references[trial.scene] = Reference(_first(own, own.episodes[trial.episode], cameras))
    return references


def _of_dataset(dataset: Dataset, number: int, condition: Condition, bench: Bench) -> Reference:
    (episode,), limits, ours = dataset.select([number]), bench.loop.limits, bench.loop.cameras
    cameras = condition.cameras or {name: name for name in ours if name in dataset.cameras}
    try:
        detected = detect_units(
            dataset, condition.units, episodes=dataset.select([*map(int, condition.episodes or ())])
        )
        if detected.layout != limits.layout:
            raise Refused(f"Its joints, {', '.join(detected.layout.names)}, are not this arm's.")
        if (
            (ours and not cameras)
            or cameras.keys() - ours
            or {*cameras.values()} - {*dataset.cameras}
        ):
            raise Refused(
                f"Its cameras are {', '.join(dataset.cameras)}, and the bench's {', '.join(ours)}.",
                "Map them under `cameras` in the condition.",
            )
        check_chunk(
            first := detected.converter().to_degrees(dataset.motion(episode).state[:1]), limits
        )
        return Reference(_first(dataset, episode, cameras), first[0])
    except (Fault, Refused) as error:
        raise error.as_refusal(f"Episode {number} of {dataset.name} cannot be a scene.") from None


def _first(dataset: Dataset, episode: EpisodeEntry, cameras: Mapping[str, str]) -> dict[str, Image]:
    return {ours: next(dataset.pictures(episode, theirs, [0])) for ours, theirs in cameras.items()}
