"""Picks the frames in which a person is asked to click."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from rig.errors import Refused
from rig.kinematics.rotations import Array
from rig.matching.footage import Moment, arms_of, by_view, evenly, filmed, some_episodes
from rig.recordings.detect_units import detect_units
from rig.recordings.metadata import EpisodeEntry
from rig.recordings.reader import Dataset

FINGERTIP_FRAMES, SPOT_FRAMES, COLOUR_FRAMES = 30, 14, 12
SPOTS = 6
# Only the slowest frames are offered, since the others are blurred. One episode has few to spare.
SLOWEST_SHARE, SLOWEST_FOR_SPOTS = 0.5, 0.85
STILL_SHARE = 0.02  # of the top speed
SPEED_FRAMES = 3  # before and after


class Offers:
    """The frames of one camera. The first few of any list are already well spread."""

    def __init__(self, dataset: Dataset, camera: str, arm: str) -> None:
        self._dataset = dataset
        self._episodes = filmed(dataset, camera, some_episodes(dataset.episodes))
        if not self._episodes:
            raise Refused(f"{dataset.name} holds no colour pictures of the camera {camera}.")
        self._camera = camera
        layout, columns = arms_of(detect_units(dataset, episodes=self._episodes))
        self.arms = tuple(layout.arms)
        self.arm = arm if arm in self.arms else self.arms[0]
        self._layout, self._columns = layout, np.array(columns)

    @cached_property
    def for_fingertips(self) -> list[Moment]:
        """Frames from all over the arm's reach. If the camera was moved, of its commonest view."""
        episodes = by_view(self._dataset, self._camera, self._episodes)[0]
        return self._spread(episodes, [self.arm], FINGERTIP_FRAMES, SLOWEST_SHARE)

    def for_spot(self, number: int) -> list[Moment]:
        """The frames of the episode in which this spot is followed, in their order."""
        episodes = evenly(self._episodes, SPOTS)
        episode = episodes[(number - 1) % len(episodes)]
        return sorted(self._spread([episode], self.arms, SPOT_FRAMES, SLOWEST_FOR_SPOTS))

    def for_colours(self) -> list[Moment]:
        """Frames from the start of some episodes, where the objects lie free, and later ones."""
        episodes = evenly(self._episodes, COLOUR_FRAMES // 2)
        return [(each.index, each.length * third // 3) for third in (0, 1) for each in episodes]

    def _spread(
        self, episodes: Sequence[EpisodeEntry], arms: Sequence[str], count: int, share: float
    ) -> list[Moment]:
        """Slow frames, each with these arms' pose farthest from those before it."""
        joints = np.any([self._layout.arms[arm] for arm in arms], axis=0)
        states = [self._dataset.motion(each).state[:, self._columns[joints]] for each in episodes]
        moments = [
            (each.index, frame)
            for each, state in zip(episodes, states, strict=True)
            for frame in range(len(state))
        ]
        poses, speeds = np.concatenate(states), np.concatenate([*map(_speeds, states)])
        speeds[np.isnan(speeds + poses.sum(axis=1))] = np.inf
        slowest = np.argsort(speeds, kind="stable")[: max(count, _slow_count(speeds, share))]
        slowest = slowest[np.isfinite(speeds[slowest])]
        poses, chosen = poses[slowest][:, self._layout.is_angle[joints]], list[Moment]()
        gaps = np.full(len(poses), np.inf)
        while len(chosen) < count and gaps.any():
            at = int(gaps.argmax())
            chosen.append(moments[slowest[at]])
            gaps = np.minimum(gaps, np.linalg.norm(poses - poses[at], axis=1))
        return chosen


def _slow_count(speeds: Array, share: float) -> int:
    """How many frames count as slow. An arm that waits for long must also be shown at work."""
    still = np.sum(speeds <= STILL_SHARE * speeds.max(where=np.isfinite(speeds), initial=0))
    return int(max(share * len(speeds), still + share / 2 * (len(speeds) - still)))


def _speeds(state: Array) -> Array:
    padded = np.pad(state, ((SPEED_FRAMES, SPEED_FRAMES), (0, 0)), mode="edge")
    return np.asarray(np.linalg.norm(padded[2 * SPEED_FRAMES :] - padded[: len(state)], axis=1))
