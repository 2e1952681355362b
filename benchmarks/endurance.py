"""An hour of recorded rollouts with two arms and a page watching, checked for losses and leaks."""

import argparse
import gc
import json
import multiprocessing
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing, suppress
from itertools import cycle
from pathlib import Path
from typing import Any

import numpy as np
import psutil

from benchmarks.two_arms import CAMERAS, SIZE
from benchmarks.web import COUNT_PICTURES
from rig.cache import cache_folder
from rig.cli.common import print_table
from rig.joints import SIDES
from rig.recordings.reader import Dataset
from tests.support.bench_page import DESKTOP, BenchPage, Served
from tests.support.benches import write_card
from tests.support.browser import headless_chromium
from tests.support.checkpoints import joint_stats, make_act
from tests.support.two_arms import RAISED, pty_arms, write_pair

EPISODE_S, SAMPLE_S, PARTS = 60, 2, 6
SAMPLED = ("driving process (MB)", "policy process (MB)", "threads", "descriptors", "children")


def allocated_mb(process: psutil.Process) -> float:
    """Without mapped files, whose pages come and go and could hide a leak."""
    memory = process.memory_full_info()
    return float(memory.rss - memory.shared + memory.swap) / 1e6


def watch(url: str, pid: int) -> int:
    """Keep a page open for as long as a process lives. Returns how many pictures it drew."""
    with headless_chromium() as browser:
        page = BenchPage(browser, url, DESKTOP).open().page
        page.evaluate(f"() => {{ {COUNT_PICTURES} }}")
        while psutil.pid_exists(pid):
            page.wait_for_timeout(1000)
        return int(page.evaluate("pictures"))


def write_two_armed_bench(folder: Path, dataset: Dataset, stack: ExitStack) -> None:
    """Two followers on pseudo-terminals, three videos as cameras, and an untrained 34M ACT."""
    checkpoint = cache_folder("benchmarks") / "untrained-two-arms"
    if not (checkpoint / "policy_postprocessor.json").exists():
        stats = dict.fromkeys(("observation.state", "action"), joint_stats(np.tile(RAISED, 2)))
        make_act(checkpoint, cameras=CAMERAS, size=SIZE, stats=stats)
    videos = (dataset.video_file(dataset.episodes[-1], name) for name in cycle(dataset.cameras))
    footage = dict(zip(CAMERAS, (video and video.absolute() for video in videos), strict=False))
    wires = pty_arms(stack, [("follower", side) for side in SIDES], RAISED)
    for wire in wires.values():
        wire.bus.tap = None  # its records would pile up in the process that has to answer in time
    write_pair(folder, wires, footage, rest=RAISED)
    write_card(folder, "act", f'checkpoint = "{checkpoint}"\nunits = "degrees"')


def kept(result: dict[str, Any], minutes: int) -> list[tuple[str, object]]:
    dataset, episodes = Dataset(result["recording"]), result["episodes"]
    filmed = [sum(dataset.video_frames(e, name) for e in dataset.episodes) for name in CAMERAS]
    return [
        ("fault", result["fault"]),
        ("ticks due", 30 * EPISODE_S * minutes),
        ("ticks run", sum(episode["frames"] for episode in episodes)),
        ("rows kept", sum(len(dataset.motion(episode).state) for episode in dataset.episodes)),
        ("pictures kept", filmed),
        ("starved ticks", sum(episode["starved_ticks"] for episode in episodes)),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", help="any LeRobot dataset with 640x480 videos")
    parser.add_argument("--minutes", type=int, default=60)
    arguments = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        # In this process, a browser would keep the virtual buses from answering in time.
        person = stack.enter_context(ProcessPoolExecutor(1, multiprocessing.get_context("fork")))
        person.submit(int).result()  # so that it is forked before a bus has a thread
        write_two_armed_bench(folder, Dataset(arguments.dataset), stack)
        gc.freeze()
        run = f"run --policy act --episodes {arguments.minutes} --seconds {EPISODE_S} --yes --json"
        rig = stack.enter_context(closing(Served(folder, *run.split(), "--web", 0)))
        watching = person.submit(watch, rig.url, rig.process.pid)
        process, samples, children = psutil.Process(rig.process.pid), [], set()
        while rig.process.poll() is None:
            with suppress(psutil.Error):
                children.update(own := process.children(True))
                memory_mb = allocated_mb(process), sum(map(allocated_mb, own))
                samples.append((*memory_mb, process.num_threads(), process.num_fds(), len(own)))
            time.sleep(SAMPLE_S)
        if rig.process.returncode:
            print(rig.log[-1500:])
        rows = kept(json.loads((folder / "rig.out").read_text()), arguments.minutes)
        rows.append(("pictures drawn by the page", watching.result()))
        rows.append(("children left", sum(child.is_running() for child in children)))
    medians = np.array([np.median(part, 0) for part in np.array_split(np.array(samples), PARTS)])
    for name, own in zip(SAMPLED, medians.T, strict=True):
        rows.append((f"{name}, in each sixth", ", ".join(f"{value:.1f}" for value in own)))
    print_table(("", "measured"), rows, as_json=False)


if __name__ == "__main__":
    main()
