"""What the table and self-collision guards prevent, and what they cost real demonstrations."""

import argparse
from collections import Counter

import numpy as np

from rig.cli.common import print_table
from rig.kinematics.model import MODELS
from rig.recordings.reader import Dataset
from tests.support.collisions import dive, free_poses, park_from, replay_demonstrations

DIVES, POSES = 60, 1500


def impacts(arm: str, **options: object) -> str:
    speeds_m_s = [dive(seed, arm, model=arm, **options) for seed in range(DIVES)]
    return f"{np.median(speeds_m_s):.2f}, {max(speeds_m_s):.2f}"


def parkings(arm: str) -> str:
    """Parks with no `model` given and no table measured, which is the hardest case."""
    results = [park_from(pose, arm, None) for pose in free_poses(POSES, arm)]
    parked = sum(shutdown.arm == "released" for shutdown, _, _ in results)
    touched = sum(min(height_mm, gap_mm) < -1 for _, height_mm, gap_mm in results)
    return f"{parked}, {touched}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("datasets", nargs="*", help="demonstrations on SO arms, in known units")
    datasets = parser.parse_args().datasets
    rows = [
        [
            "impact in m/s with no table guard: median, worst",
            *(impacts(arm, table=None) for arm in MODELS),
        ],
        *(
            [f"guarded, at {fps} Hz", *(impacts(arm, fps=fps) for arm in MODELS)]
            for fps in (10, 30, 60)
        ),
        [f"of {POSES} free poses: parked, touched anything", *map(parkings, MODELS)],
    ]
    print_table(("", *MODELS), rows, as_json=False)
    counts = sum((replay_demonstrations(Dataset(each)) for each in datasets), Counter[str]())
    print_table(
        ("demonstrations: ticks, those changed, and any fault", ""), counts.items(), as_json=False
    )


if __name__ == "__main__":
    main()
