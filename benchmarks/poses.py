"""How closely, and how fast, inverse kinematics follows real demonstrations in each layout."""

import argparse

import numpy as np

from rig.cli.common import print_table
from rig.recordings.reader import Dataset
from tests.support.poses import LAYOUTS, Playback, play_back


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("datasets", nargs="+", help="demonstrations on SO arms, in known units")
    parser.add_argument("--steps", type=int, nargs="+", default=[50, 100], help="of a chunk")
    arguments = parser.parse_args()
    datasets, rows = [*map(Dataset, arguments.datasets)], []
    for steps in arguments.steps:
        for name, layout in LAYOUTS.items():
            played = Playback()
            for dataset in datasets:
                play_back(dataset, layout, steps, playback=played)
            times = ", ".join(f"{ms:.1f}" for ms in np.percentile(played.took_ms, [50, 99, 100]))
            worst = (f"{max(each):.2f}" for each in (played.miss_mm, played.joint_deg))
            rows.append([name, steps, len(played.took_ms), *worst, times])
    headings = ("layout", "steps", "chunks", "tip, mm", "joint, °", "ms: median, 99%, most")
    print_table(headings, rows, as_json=False)


if __name__ == "__main__":
    main()
