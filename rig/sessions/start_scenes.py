"""How a scene is to look at its start, and where the arm begins."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rig.bench.connect import Bench
from rig.errors import Refused, RigError
from rig.files import parse_numbers
from rig.frames import Image
from rig.joints import Pose
from rig.recordings.detect_units import detect_units
from rig.recordings.metadata import EpisodeEntry
from rig.recordings.reader import Dataset
from rig.rollouts.recorded_motion import fit_to_arm
from rig.sessions.plan import Condition
from rig.sessions.state import SessionState


@dataclass(frozen=True, slots=True)
class SceneStart:
    pictures: Mapping[str, Image] = field(default_factory=dict)
    pose: Pose | None = None  # None is the bench's start pose


def load_scene_starts(state: SessionState, bench: Bench) -> dict[int, SceneStart]:
    """The known starts of the scenes to come: from the plan's datasets, or from earlier trials."""
    starts = {}
    pending = {trial_id.scene for trial_id in state.pending()}
    datasets = {spec: Dataset(spec) for each in state.plan.conditions if (spec := each.dataset)}
    for scene in pending:
        condition, episode = state.condition(scene), state.scenes[scene].episode
        if condition.dataset and episode is not None:
            starts[scene] = _from_dataset(datasets[condition.dataset], episode, condition, bench)
    for trial in state.trials:
        if trial.scene in pending and trial.scene not in starts:
            own = Dataset(state.root)
            cameras = {camera: camera for camera in own.cameras}
            starts[trial.scene] = SceneStart(_first(own, own.episodes[trial.episode], cameras))
    return starts


def _from_dataset(dataset: Dataset, number: int, condition: Condition, bench: Bench) -> SceneStart:
    (episode,), ours = dataset.select([number]), bench.loop.cameras
    cameras = condition.cameras or {name: name for name in ours if name in dataset.cameras}
    try:
        episodes = dataset.select(parse_numbers(condition.episodes or ()))
        detected = detect_units(dataset, condition.units, episodes=episodes)
        (first,) = fit_to_arm([dataset.motion(episode).state[:1]], detected, bench.loop.limits)
        unknown = cameras.keys() - ours or {*cameras.values()} - {*dataset.cameras}
        if unknown or (ours and not cameras):
            raise Refused(
                f"Its cameras are {', '.join(dataset.cameras)}, and the bench's {', '.join(ours)}.",
                "Map them under `cameras` in the condition.",
            )
        return SceneStart(_first(dataset, episode, cameras), first[0])
    except RigError as error:
        raise error.as_refusal(f"Episode {number} of {dataset.name} cannot be a scene.") from None


def _first(dataset: Dataset, episode: EpisodeEntry, cameras: Mapping[str, str]) -> dict[str, Image]:
    """An episode's first pictures, under the names of the bench's cameras."""
    return {ours: next(dataset.pictures(episode, theirs, [0])) for ours, theirs in cameras.items()}
