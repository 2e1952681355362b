"""Where the probe's pictures come from: a dataset, or cameras that look at a still arm."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from rig.errors import Refused
from rig.frames import Image
from rig.recordings.reader import Dataset

MAX_EPISODES = 20


@dataclass(frozen=True, slots=True)
class Shot:
    """What all cameras showed at one moment."""

    frame: int
    pictures: Mapping[str, Image]


class Footage(Protocol):
    """Some episodes, from which pictures can be taken."""

    name: str  # for the user
    stamp: str  # changes whenever its pictures may have
    origin: str  # equal for footage whose episodes of one number are the same episode
    cameras: Mapping[str, tuple[int, int]]  # width and height
    episodes: Sequence[int]
    rotations_deg: Mapping[str, int] = {}  # that bench.toml gives to whatever goes by each name
    is_still: bool = False  # it shows only an arm that waits

    def shots(self, episode: int, shares: Sequence[float]) -> Iterator[Shot]:
        """The pictures at some ascending shares of an episode's length, each below 1."""

    def resting(self, episode: int) -> Shot:
        """The pictures of the arm as it waits for that episode."""
        return next(self.shots(episode, [0]))


class DatasetFootage(Footage):
    """Evenly spread episodes of a dataset, among those that have the videos of all cameras."""

    def __init__(self, dataset: Dataset, only: Collection[int] | None = None) -> None:
        wanted = [e for e in dataset.episodes if e.length and (only is None or e.index in only)]
        stamps = {
            camera: {e.index: stamp for e in wanted if (stamp := dataset.picture_stamp(e, camera))}
            for camera in dataset.cameras
            if camera not in dataset.depth_cameras
        }
        if not (stamps := {camera: own for camera, own in stamps.items() if own}):
            raise Refused(f"{dataset.name} has no pictures to probe, or its videos are missing.")
        whole = [e.index for e in wanted if all(e.index in own for own in stamps.values())]
        if not whole:
            raise Refused(f"No episode of {dataset.name} has the videos of all its cameras.")
        count = min(len(whole), MAX_EPISODES)
        self._dataset, self.name = dataset, dataset.name
        self.origin = str(dataset.store.root.resolve())
        self.cameras = {camera: dataset.cameras[camera] for camera in stamps}
        self.episodes = [whole[at * len(whole) // count] for at in range(count)]
        self.stamp = repr([own[each] for own in stamps.values() for each in self.episodes])

    def shots(self, episode: int, shares: Sequence[float]) -> Iterator[Shot]:
        (entry,) = self._dataset.select([episode])
        frames = sorted({int(share * entry.length) for share in shares})
        streams = [self._dataset.pictures(entry, camera, frames) for camera in self.cameras]
        for frame, *pictures in zip(frames, *streams, strict=True):
            yield Shot(frame, dict(zip(self.cameras, pictures, strict=True)))


class StillFootage(Footage):
    """One picture from each of a bench's cameras, taken while the arm stands still."""

    is_still = True

    def __init__(self, pictures: Mapping[str, Image], rotations_deg: Mapping[str, int]) -> None:
        self._shot, self.episodes, self.rotations_deg = Shot(0, pictures), [0], rotations_deg
        self.name = self.stamp = self.origin = "the bench"
        self.cameras = {name: (each.shape[1], each.shape[0]) for name, each in pictures.items()}

    def shots(self, episode: int, shares: Sequence[float]) -> Iterator[Shot]:
        yield self._shot
