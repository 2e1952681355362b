"""The 34M ACT recording while two pages watch, and the time from a click on Stop to a held goal."""

import gc
import json
import multiprocessing
import os
import random
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor, wait
from contextlib import ExitStack, closing
from itertools import cycle
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.materials import parse_arguments
from rig.cli.common import print_table
from rig.clock import RealClock
from rig.recordings.reader import Dataset
from tests.support.bench_page import DESKTOP, PHONE, BenchPage, Served
from tests.support.benches import wait_until
from tests.support.browser import headless_chromium

SIZES, SHORT_S = (DESKTOP, PHONE), 1.0
LOADING_S = 300  # the first time, the checkpoint is converted
TIMED_RIG = [sys.executable, "-m", "benchmarks.timed_rig"]
COUNT_PICTURES = """window.pictures = 0; const decode = createImageBitmap;
window.createImageBitmap = (jpeg) => (window.pictures++, decode(jpeg))"""


def operate(url: str, seconds: float, stops: int) -> tuple[list[float], int]:
    """Watch one long episode and some short ones on two pages, and stop each.

    Returns when Stop was pressed, and how many pictures came during the long episode.
    """
    with headless_chromium() as browser:
        tabs, presses_s, pictures = [BenchPage(browser, url, size).open() for size in SIZES], [], []
        for tab in tabs:
            tab.page.evaluate(f"() => {{ {COUNT_PICTURES} }}")
        for number, tab in zip(range(stops), cycle(tabs), strict=False):
            tab.click("start")
            tab.sees("Running", "#state")
            before = sum(each.page.evaluate("pictures") for each in tabs)
            time.sleep(SHORT_S if number else seconds)
            pictures.append(sum(each.page.evaluate("pictures") for each in tabs) - before)
            presses_s.append(press_stop(tab))
            tab.click("leave unscored")
    return presses_s, pictures[0]


def press_stop(tab: Any) -> float:
    """Returns the time just before the browser is told of the press."""
    tab.page.locator("#stop").hover()
    time.sleep(random.uniform(0, 0.1))  # so that presses fall all over the tick
    pressed_s = RealClock().now_s()
    tab.page.mouse.down()
    tab.page.mouse.up()
    return pressed_s


def spans_on_the_wire(wire: Any, recording: Path) -> list[slice]:
    """Which of the goals that were sent belong to each episode. The one after those is held."""
    dataset, goals, spans = Dataset(recording), wire.goals.astype(np.float32), []
    for episode in dataset.episodes:
        actions = dataset.motion(episode).action.astype(np.float32)
        first = goals.tobytes().index(actions.tobytes()) // goals[0].nbytes
        spans.append(slice(first, first + len(actions)))
        assert (goals[spans[-1].stop : spans[-1].stop + 5] == actions[-1]).all(), "it did not hold"
    return spans


def main() -> None:
    materials, arguments = parse_arguments(__doc__, seconds=30.0, stops=10)
    os.environ["PYTHONPATH"] = str(Path(__file__).parents[1])
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        # In this process, driving a browser would keep the virtual bus from answering in time.
        person = stack.enter_context(ProcessPoolExecutor(1, multiprocessing.get_context("fork")))
        person.submit(int).result()  # so that it is forked before the bus has a thread
        wire = materials.bench(folder, stack)
        gc.freeze()
        command = f"run --policy act_bc --episodes {arguments.stops} --seconds 3600 --web --json"
        rig = stack.enter_context(closing(Served(folder, *command.split(), program=TIMED_RIG)))
        wait_until(lambda: "Ready" in rig.log, LOADING_S, lambda: rig.log)
        operating = person.submit(operate, rig.url, arguments.seconds, arguments.stops)
        while not wait([operating], timeout=1).done:
            assert "Fault" not in rig.log and rig.process.poll() in (None, 0), rig.log
        assert not operating.exception(), f"{rig.log}{operating.exception()}"
        presses_s, pictures = operating.result()
        result = json.loads(rig.wait())
        spans = spans_on_the_wire(wire, Path(result["recording"]))
        work_s = np.loadtxt(folder / "work_s.txt")

    sent_s, episodes = np.array(wire.times_s), result["episodes"]
    ticks_s = np.concatenate([np.diff(sent_s[span]) for span in spans])
    stops_s = sent_s[[span.stop for span in spans]] - presses_s
    views = len(SIZES) * len(materials.footage)
    figures = {
        "frames": sum(episode["frames"] for episode in episodes),
        "starved ticks": sum(episode["starved_ticks"] for episode in episodes),
        "ticks a second": 1 / ticks_s.mean(),
        "99th-percentile tick (ms)": 1000 * np.percentile(ticks_s, 99),
        "tick's own work, median (ms)": 1000 * np.median(work_s),
        "inference in the first episode, median (ms)": episodes[0]["inference_ms"],
        "pictures a second, for each camera and page": pictures / views / arguments.seconds,
        "from Stop to a held goal, median (ms)": 1000 * np.median(stops_s),
        "from Stop to a held goal, worst (ms)": 1000 * stops_s.max(),
    }
    print_table(("", "two pages"), [(key, f"{each:.1f}") for key, each in figures.items()], False)


if __name__ == "__main__":
    main()
