"""A recording as matching needs it: the arms' motion in degrees, and the pose in each picture."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from rig.errors import Refused
from rig.frames import Image
from rig.image_match import SAME_COLOUR_LEVELS, SAME_VIEW, compare, recognises
from rig.joints import SIDES, Chunk, JointLayout, JointRole, Pose
from rig.kinematics.rotations import Array
from rig.recordings.detect_units import DetectedUnits, detect_units
from rig.recordings.layout import age_column
from rig.recordings.metadata import EpisodeEntry
from rig.recordings.reader import Dataset
from rig.rollouts.recorded_motion import columns_for
from rig.unit_names import UnitName
from rig.units import Radians

MAX_EPISODES = 60  # that are looked at, evenly spread over a longer recording
MAX_VIEWS = 6
OBJECTS_SHARE = 0.15  # of a picture, that objects in other places can change
JAW_SWING_RAD = 2.2  # from closed to wide open
TIME = "rig.time_ns"

type Moment = tuple[int, int]  # an episode, and a frame of it


@dataclass(frozen=True, slots=True)
class Track:
    """One episode's motion."""

    times_s: Array  # as measured, where the recording has them
    state: Chunk
    goals: Chunk

    def pose_at(self, time_s: float) -> Pose:
        """The pose at a time, which may lie between rows."""
        return np.array([np.interp(time_s, self.times_s, joint) for joint in self.state.T])


def evenly[T](items: list[T], most: int) -> list[T]:
    """At most `most` of the items, evenly spread."""
    count = min(most, len(items))
    return [items[(2 * at + 1) * len(items) // (2 * count)] for at in range(count)]


def arms_of(detected: DetectedUnits) -> tuple[JointLayout, list[int]]:
    """A dataset's one or two arms as rig names their joints, and the column of each joint."""
    layout = JointLayout.of_arms(SIDES if len(detected.action.so_arms) > 1 else [""])
    return layout, columns_for(detected, layout)


def some_episodes(episodes: Iterable[EpisodeEntry]) -> list[EpisodeEntry]:
    """As many of these episodes as are looked at."""
    return evenly([each for each in episodes if each.length], MAX_EPISODES)


def some_moments(episodes: Iterable[EpisodeEntry], count: int) -> list[Moment]:
    """Up to `count` moments from all over these episodes, and from all their phases."""
    moments = [(each.index, frame) for each in episodes for frame in range(each.length)]
    chosen = np.random.default_rng(0).permutation(len(moments))[:count]
    return [moments[at] for at in sorted(chosen)]


def filmed(dataset: Dataset, camera: str, episodes: Iterable[EpisodeEntry]) -> list[EpisodeEntry]:
    """Those of the episodes whose colour pictures from this camera are there."""
    if camera in dataset.depth_cameras:
        return []
    return [each for each in episodes if dataset.picture_stamp(each, camera)]


def by_view(
    dataset: Dataset, camera: str, episodes: Iterable[EpisodeEntry]
) -> list[list[EpisodeEntry]]:
    """The episodes in groups between which a fixed camera was moved, with the largest first."""
    groups: list[tuple[Image, list[EpisodeEntry]]] = []
    for episode in episodes:
        (picture,) = dataset.pictures(episode, camera, [0])
        for first, group in groups[:MAX_VIEWS]:
            if recognises(first, picture) and not _has_shifted(first, picture):
                group.append(episode)
                break
        else:
            groups.append((picture, [episode]))
    return sorted((group for _, group in groups), key=len, reverse=True)


def _has_shifted(first: Image, picture: Image) -> bool:
    """On a plain table a moved object would pass for a shift, so the rest must differ too."""
    changed = np.mean(cv2.absdiff(first, picture).max(axis=2) > SAME_COLOUR_LEVELS)
    likeness = compare(first, picture)
    return bool(changed > OBJECTS_SHARE and likeness.score >= SAME_VIEW and likeness.moved_px)


def _bridged(rows: Chunk) -> Chunk:
    """The rows, with any value that is no number filled in from those around it."""
    frames, known = np.arange(len(rows)), np.isfinite(rows)
    if not known.any(axis=0).all():
        raise ValueError("one of its joints has no value that is a number")
    columns = zip(rows.T, known.T, strict=True)
    return np.column_stack([np.interp(frames, frames[own], each[own]) for each, own in columns])


class Footage:
    """A dataset of one SO arm or two, in any units. `remarks` say what had to be assumed."""

    def __init__(
        self,
        dataset: Dataset,
        episodes: Iterable[EpisodeEntry],
        units: UnitName | None = None,
        radians: Radians | None = None,
    ) -> None:
        self.dataset, self._tracks = dataset, dict[int, Track]()
        self.episodes = some_episodes(episodes)
        if not self.episodes:
            raise Refused(f"{dataset.name} has no episode yet.")
        detected = detect_units(dataset, units, episodes=self.episodes)
        self.layout, self._columns = arms_of(detected)
        self.remarks = list(detected.assumptions)
        # Only in today's degrees does a joint read zero where rig's model has it.
        self.has_usual_zeros = detected.units == "degrees"
        self.knows_directions = detected.units != "radians" or radians is not None
        self._signs = np.ones(len(self.layout))
        if not self.knows_directions:
            radians = self._usual_radians()
        if detected.units == "percent" and detected.spans_of(detected.joints) is None:
            detected = self._with_usual_spans(detected)
        self._units = detected.converter(radians)

    def reverse(self, role: JointRole) -> None:
        """From now on, take the joints of this role to turn the other way."""
        self._signs[self.layout.mask(role)] *= -1
        self._tracks.clear()

    def track(self, episode: int) -> Track:
        if episode not in self._tracks:
            (entry,) = self.dataset.select([episode])
            motion = self.dataset.motion(entry)
            state, goals = (
                self._units.to_degrees(rows)[:, self._columns] * self._signs
                for rows in (motion.state, motion.action)
            )
            times_s = np.arange(len(state)) / self.dataset.fps
            if TIME in self.dataset.info.features:
                times_s = self.dataset.numbers(entry, TIME) / 1e9
            with self.dataset.reading(f"episode {episode}"):
                self._tracks[episode] = Track(times_s - times_s[0], *map(_bridged, (state, goals)))
        return self._tracks[episode]

    def time_s(self, camera: str, moment: Moment) -> float:
        """When a picture was taken. rig records how much older it is than its row."""
        (episode, frame), track = moment, self.track(moment[0])
        if frame >= len(track.state):
            raise Refused(f"Episode {episode} of {self.dataset.name} has no pose in frame {frame}.")
        age_ms = 0.0
        if age_column(camera) in self.dataset.info.features:
            (entry,) = self.dataset.select([episode])
            age_ms = self.dataset.numbers(entry, age_column(camera))[frame]
        return float(track.times_s[frame] - age_ms / 1000)

    def pictures(self, camera: str, moments: Iterable[Moment]) -> dict[Moment, Image]:
        frames = defaultdict[int, list[int]](list)
        for episode, frame in sorted(set(moments)):
            frames[episode].append(frame)
        return {
            (entry.index, frame): picture
            for entry in self.dataset.select(list(frames))
            for frame, picture in zip(
                frames[entry.index],
                self.dataset.pictures(entry, camera, frames[entry.index]),
                strict=True,
            )
        }

    def _usual_radians(self) -> Radians:
        grippers = np.array(self._columns)[self.layout.is_gripper]
        seen = np.concatenate([self.dataset.motion(e).state[:, grippers] for e in self.episodes])
        closed = round(float(np.nanmin(seen)), 2) + 0.0
        self.remarks.append(
            "The recording is in radians. Its joints are taken to turn as rig's do, and its "
            f"gripper to be closed at {closed:g}. If they do not, add a [radians] table to the "
            "points, as in a policy's card."
        )
        return Radians(gripper=(closed, closed + JAW_SWING_RAD))

    def _with_usual_spans(self, detected: DetectedUnits) -> DetectedUnits:
        """A joint that hardly moves does not show its span, and that span then hardly matters."""
        joints = detected.joints
        unknown = [name for name in joints.named(joints.is_angle) if name not in detected.spans_deg]
        self.remarks.append(
            f"The recording is in percent, and does not show the span of {', '.join(unknown)}. "
            "Each percent is taken to be a degree."
        )
        return replace(detected, spans_deg=dict.fromkeys(unknown, 200.0) | {**detected.spans_deg})
