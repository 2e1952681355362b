"""How far pictures lie from the training pictures, and which cameras would lie nearest."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from rig.probing.samples import Feed, Sample

NEIGHBOURS = 5
LEAST_DISTANCE = 1e-6  # float32 cannot tell smaller ones from 0
CLEARLY_NEARER = 1.2  # the factor by which a swap must lower its cameras' ratios, on average


@dataclass(frozen=True, slots=True)
class Neighbours:
    """A picture, the training pictures nearest to it, and its mean cosine distance to those."""

    sample: Sample
    nearest: Sequence[Sample]
    distance: float


class Reference:
    """The training pictures of one input. They must come from at least two episodes.

    A training picture is held against those of the other episodes. Any other picture goes without
    one episode too, each in turn, so that both have as many to choose from.
    """

    def __init__(self, samples: Sequence[Sample]) -> None:
        self._samples = samples
        self._features = np.array([each.features.unpack() for each in samples])
        episodes = dict.fromkeys((each.origin, each.episode) for each in samples)
        self._numbers = {episode: at for at, episode in enumerate(episodes)}
        self._owners = np.array([self._numbers[each.origin, each.episode] for each in samples])
        self.held_out = median_distance(self.neighbours([s for s in samples if not s.is_resting]))

    def __len__(self) -> int:
        return len(self._samples)

    def neighbours(self, samples: Sequence[Sample]) -> list[Neighbours]:
        found = []
        for turn, sample in enumerate(samples):
            left_out = self._numbers.get((sample.origin, sample.episode), turn % len(self._numbers))
            others = np.flatnonzero(self._owners != left_out)
            distances = 1 - self._features[others] @ sample.features.unpack()
            nearest = np.argsort(distances)[:NEIGHBOURS]
            distance = max(float(distances[nearest].mean()), LEAST_DISTANCE)
            found.append(
                Neighbours(sample, [self._samples[at] for at in others[nearest]], distance)
            )
        return found


def median_distance(found: Sequence[Neighbours]) -> float:
    return float(np.median([each.distance for each in found]))


def better_cameras(ratios: Mapping[Feed, float], wired: Mapping[str, str]) -> dict[str, str]:
    """For each input that another camera would clearly suit better, that camera.

    `ratios` has every pair of an input and a camera, and `wired` each input's present camera.
    """
    from scipy.optimize import linear_sum_assignment  # slow to import

    inputs, cameras = [*wired], sorted({camera for _, camera in ratios})
    if len({*wired.values()}) < len(wired):  # inputs that share a camera have none to exchange
        return {}
    costs = np.log([[ratios[name, camera] for camera in cameras] for name in inputs])
    best = {inputs[i]: cameras[c] for i, c in zip(*linear_sum_assignment(costs), strict=True)}
    moved = {name: camera for name, camera in best.items() if camera != wired[name]}
    gains = [np.log(ratios[name, wired[name]] / ratios[name, to]) for name, to in moved.items()]
    return moved if moved and np.mean(gains) > np.log(CLEARLY_NEARER) else {}
