"""An hour of recorded rollouts in real time, watched for lost frames and leaks."""

import json
import subprocess
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import numpy as np
import psutil

from benchmarks.materials import parse_arguments
from rig.cli.common import print_table
from rig.recordings.reader import Dataset
from tests.support.benches import RIG

EPISODE_S, SAMPLE_S = 60, 2


def allocated_mb(process: psutil.Process) -> float:
    """Without mapped files, whose pages come and go and could hide a leak."""
    memory = process.memory_full_info()
    return float(memory.rss - memory.shared + memory.swap) / 1e6


def main() -> None:
    materials, arguments = parse_arguments(__doc__, minutes=60)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        materials.bench(folder, stack)
        run = (
            f"run --policy act_bc --episodes {arguments.minutes} --seconds {EPISODE_S} --yes --json"
        )
        out = stack.enter_context((folder / "out.json").open("w"))
        process = psutil.Popen(
            [*RIG, *run.split()], cwd=folder, stdout=out, stderr=subprocess.DEVNULL
        )
        samples, children = [], set()
        while process.poll() is None:
            with suppress(psutil.Error):
                children.update(own := process.children(True))
                own_mb, child_mb = allocated_mb(process), sum(map(allocated_mb, own))
                samples.append(
                    (own_mb, child_mb, process.num_threads(), process.num_fds(), len(own))
                )
            time.sleep(SAMPLE_S)
        result = json.loads((folder / "out.json").read_text())
        dataset = Dataset(result["recording"])
        ticked = sum(episode["frames"] for episode in result["episodes"])
        filmed = [
            sum(dataset.video_frames(e, camera) for e in dataset.episodes)
            for camera in dataset.cameras
        ]
        rows = [
            ("fault", result["fault"]),
            ("ticks due", 30 * EPISODE_S * arguments.minutes),
            ("ticks run", ticked),
            ("rows kept", sum(len(dataset.motion(episode).state) for episode in dataset.episodes)),
            ("pictures kept", filmed),
            ("starved ticks", sum(episode["starved_ticks"] for episode in result["episodes"])),
            ("children left", sum(child.is_running() for child in children)),
        ]
    tenths = np.array_split(np.array(samples), 10)
    names = ("driving process (MB)", "policy process (MB)", "threads", "descriptors", "children")
    for name, early, late in zip(
        names, np.median(tenths[1], 0), np.median(tenths[-1], 0), strict=True
    ):
        rows.append((f"{name}, second tenth and last", f"{early:.1f}, {late:.1f}"))
    print_table(("", "measured"), rows, as_json=False)


if __name__ == "__main__":
    main()
