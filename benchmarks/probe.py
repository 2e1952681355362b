"""What `rig probe` says of real footage: as it is, with the light dimmed, and with cameras swapped.

Each dataset needs two cameras, and is its own reference: a picture is never held against its own
episode. "Still" probes each episode's first frame alone, as `rig doctor` probes a bench.
"""

import argparse
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from rig.policies.card import NamedCard, load_card
from rig.probing.encoder import Encoder
from rig.probing.footage import DatasetFootage, Footage, Shot
from rig.probing.measure import REFERENCE_FRAMES, ProbeResult, Settings, measure
from rig.recordings.reader import Dataset

CASES = {  # the share of the light that is left, and whether the cameras are swapped
    "as it is": (1.0, False),
    "dimmed to 60%": (0.6, False),
    "swapped": (1.0, True),
    "swapped and dimmed": (0.6, True),
}


class Changed(Footage):
    """Footage with its light dimmed, or its two cameras swapped. A `still` is one first frame."""

    def __init__(self, footage: Footage, light: float, swapped: bool, still: int | None = None):
        self._footage, self._light, self._order = footage, light, -1 if swapped else 1
        self.name, self.stamp, self.origin = footage.name, footage.stamp, footage.origin
        self.cameras, self.is_still = footage.cameras, still is not None
        self.episodes = footage.episodes if still is None else [still]

    def shots(self, episode: int, shares: Sequence[float]) -> Iterator[Shot]:
        for shot in self._footage.shots(episode, [0] if self.is_still else shares):
            pictures = [(each * self._light).astype(np.uint8) for each in shot.pictures.values()]
            yield Shot(shot.frame, dict(zip(self.cameras, pictures[:: self._order], strict=True)))


def summary(results: Sequence[ProbeResult]) -> str:
    """Each camera's ratio or their range, and how many of the results raise each alarm."""
    cells = []
    for name in results[0].cameras:
        ratios = [each.cameras[name].ratio for each in results]
        ends = dict.fromkeys(f"{end:.2f}" for end in (min(ratios), max(ratios)))
        cells.append(f"{name} {' to '.join(ends)}")
    unfamiliar = sum(not all(c.familiar for c in each.cameras.values()) for each in results)
    swaps = sum(bool(each.swaps) for each in results)
    return f"{', '.join(cells)}; of {len(results)}, {unfamiliar} unfamiliar and {swaps} swapped"


def try_cases(named: NamedCard, encoder: Encoder, footage: Footage, frames: int) -> None:
    settings = Settings(dict(zip(encoder.inputs, footage.cameras, strict=True)), frames=frames)
    for kind, stills in (("whole", [None]), ("still", footage.episodes)):
        for case, change in CASES.items():
            probed = (Changed(footage, *change, still) for still in stills)
            results = [measure(named, encoder, each, [footage], settings) for each in probed]
            print(f"  {kind}, {case}: {summary(results)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("policy", help="with two picture inputs")
    parser.add_argument("datasets", nargs="+")
    parser.add_argument("--frames", type=int, default=REFERENCE_FRAMES, help="of each reference")
    arguments = parser.parse_args()
    named = load_card(arguments.policy, Path(), units="degrees")
    with closing(Encoder(named)) as encoder:
        for dataset in arguments.datasets:
            print(f"{named.name} on {Path(dataset).name}")
            try_cases(named, encoder, DatasetFootage(Dataset(dataset)), arguments.frames)


if __name__ == "__main__":
    main()
