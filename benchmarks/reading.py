"""Reading frames against stock LeRobotDataset, and how a comparison grows with its datasets."""

import json
import os
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import psutil
from lerobot.datasets import LeRobotDataset

import rig
from benchmarks.materials import Materials, parse_arguments
from rig.cli.common import print_table
from tests.support.benches import RIG
from tests.support.datasets import wander, write_dataset

EPISODES, FRAMES = 5, 400  # of each dataset


def frames_per_second(materials: Materials, folder: Path) -> list[tuple[str, str]]:
    """LeRobot opens only v3.0, so the footage is first recorded again."""
    with ExitStack() as stack:
        materials.bench(folder, stack)
        root = rig.run("hold", bench=folder, seconds=20, yes=True)["recording"]
    rows = []
    for stride in (1, 5):
        ours, theirs = rig.Dataset(root), LeRobotDataset("local/peer", root=root)
        (episode,), times_s = ours.episodes, [time.perf_counter()]
        frames, motion = range(0, episode.length, stride), ours.motion(episode)
        streams = [ours.pictures(episode, camera, frames) for camera in ours.cameras]
        count = sum(1 for _ in zip(motion.state[::stride], *streams, strict=True))
        times_s.append(time.perf_counter())
        for frame in frames:
            theirs[frame]
        own_s, peer_s = times_s[1] - times_s[0], time.perf_counter() - times_s[1]
        figures = f"{count / own_s:.0f} against {count / peer_s:.0f}: {peer_s / own_s:.1f} times"
        rows.append((f"frames a second at stride {stride}, rig against LeRobot", figures))
    return rows


def state_copy(datasets: list[Path]) -> tuple[int, float, float]:
    """Frames, seconds and peak megabytes."""
    started_s, peak_mb = time.perf_counter(), 0.0
    with tempfile.TemporaryFile() as out:
        command = [*RIG, "compare", "--json", "--window=50", *map(os.fspath, datasets)]
        process = psutil.Popen(command, stdout=out, stderr=subprocess.DEVNULL)
        while process.poll() is None:
            peak_mb = max(peak_mb, process.memory_info().rss / 1e6)
            time.sleep(0.05)
        out.seek(0)
        return json.load(out)["frames"], time.perf_counter() - started_s, peak_mb


def main() -> None:
    materials, arguments = parse_arguments(__doc__, datasets=1000)
    with tempfile.TemporaryDirectory() as name:
        rows = frames_per_second(materials, folder := Path(name))
        datasets = [
            write_dataset(folder / str(n), [wander([n, e], FRAMES) for e in range(EPISODES)])
            for n in range(arguments.datasets)
        ]
        for count in (len(datasets) // 10, len(datasets)):
            frames, seconds, peak_mb = state_copy(datasets[:count])
            rows.append(
                (
                    f"state-copy, {count} datasets, {frames:,} frames",
                    f"{seconds:.1f} s, {peak_mb:.0f} MB",
                )
            )
    print_table(("", "measured"), rows, as_json=False)


if __name__ == "__main__":
    main()
