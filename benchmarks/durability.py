"""Kills at random moments, after which nothing that was saved may be lost."""

import argparse
import math
import random
import shutil
import subprocess
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, closing
from http.client import HTTPException
from pathlib import Path
from subprocess import DEVNULL
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

import numpy as np
import psutil

from rig.console.choices import START, SUCCESS
from rig.files import file_hash
from rig.recordings.reader import Dataset
from tests.support.bench_page import Served
from tests.support.benches import RED, RIG, Terminal, pty_arm, write_bench, write_policy
from tests.support.recording import (
    assert_lerobot_opens,
    kill_while_recording,
    record,
)

KILLS, KILLS_PER_RECORDING, SLOW_KILLS = 200, 5, 100
EXPORTED, SCORED = 12, 6  # episodes


def kills(folder: Path) -> int:
    """Raises unless stock LeRobot opens every finished episode each time."""
    draw = random.Random(0)
    return sum(
        [kill_while_recording(folder / f"killed-{n}", draw) for _ in range(KILLS_PER_RECORDING)][-1]
        for n in range(KILLS // KILLS_PER_RECORDING)
    )


def command_kills(folder: Path) -> int:
    """The same for `rig run`, killed in its second episode, its save or its verdict.

    Raises too if a child outlives it, or if the next run cannot take the port and the recording.
    """
    draw, opened = random.Random(0), Counter[str]()
    with ExitStack() as stack:
        write_bench(folder, pty_arm(stack).port, {"front": RED})
        write_policy(folder, "sway")
        for kill in range(KILLS):
            out = f"run-{kill // KILLS_PER_RECORDING}"
            command = f"run --policy sway --episodes 3 --seconds 0.2 --out {out}"
            with closing(Terminal(folder, *command.split())) as screen:
                screen.choose(SUCCESS)
                screen.choose(START)
                children = psutil.Process(screen.process.pid).children(True)
                for press in range(draw.randrange(80)):
                    screen.press("sf"[press % 2])  # the same key again would count as held down
                    time.sleep(0.005)
            assert children and not psutil.wait_procs(children, 5)[1], "an orphan"
            episodes = assert_lerobot_opens(folder / out).num_episodes
            assert episodes > opened[out], "an episode was lost"
            opened[out] = episodes
    return opened.total()


def export_kills(folder: Path) -> Counter[str]:
    """Kill `rig export` at any moment of its writing. Counts how each kill has left `--out`.

    Raises if that is neither absent nor whole, or if the source has changed.
    """
    draw, left = random.Random(0), Counter[str]()
    record(source := folder / "source", [30] * EXPORTED)
    files = sorted(path for path in source.rglob("*") if path.is_file())
    before, out = list(map(file_hash, files)), folder / "out"
    command, work = [*RIG, "export", source, "--out", out], folder / ".out.rig-export"
    writing_s = math.inf  # which the first export measures, by running to its end
    for _ in range(1 + SLOW_KILLS):
        launched_ns = time.time_ns()
        with subprocess.Popen(command, stdout=DEVNULL, stderr=DEVNULL) as process:
            while process.poll() is None and not _changed_since(work / "dataset", launched_ns):
                time.sleep(0.001)
            begun_s = time.perf_counter()
            if math.isinf(writing_s):
                while not out.exists() and process.poll() is None:
                    time.sleep(0.001)
                writing_s = time.perf_counter() - begun_s
            else:
                time.sleep(draw.uniform(0, 1.3 * writing_s))
                process.kill()
                process.wait()
                left["whole" if out.exists() else "absent"] += 1
        if out.exists():
            assert_lerobot_opens(out, EXPORTED)
            shutil.rmtree(out)
    subprocess.run(command, capture_output=True, check=True)
    assert_lerobot_opens(out, EXPORTED)
    assert list(map(file_hash, files)) == before and not work.exists()
    return left


def _changed_since(path: Path, time_ns: int) -> bool:
    try:
        return path.stat().st_mtime_ns > time_ns
    except FileNotFoundError:
        return False


def verdict_kills(folder: Path) -> int:
    """Kill `rig web` while a page's verdicts come without pause. Returns how many it confirmed.

    Raises unless every confirmed verdict is there, and stock LeRobot opens the recording.
    """
    draw, confirmed = random.Random(0), 0
    record(root := folder / "scored/recordings/run", [10] * SCORED)
    for _ in range(SLOW_KILLS):
        counts = _verdict_counts(root)
        with closing(Served(root.parents[1], "web")) as site:
            url, killer = site.url, threading.Timer(draw.uniform(0, 0.5), site.process.kill)
            while True:
                episode = draw.randrange(SCORED)
                try:
                    _post_verdict(url, episode, counts[episode])
                except (OSError, HTTPException) as error:
                    assert killer.ident and not isinstance(error, HTTPError), error
                    break
                counts[episode], confirmed = counts[episode] + 1, confirmed + 1
                if not killer.ident:  # now that its first answer has loaded all that it needs
                    killer.start()
        unconfirmed = np.subtract(_verdict_counts(root), counts)
        assert unconfirmed.min() >= 0 and unconfirmed.sum() <= 1, "a verdict was lost"
        assert_lerobot_opens(root, SCORED)
    return confirmed


def _post_verdict(url: str, episode: int, seen: int) -> None:
    form = urlencode({"seen": seen, "verdict": ("success", "failure")[seen % 2]}).encode()
    build_opener(ProxyHandler({})).open(f"{url}episode?name=run&episode={episode}", form).close()


def _verdict_counts(root: Path) -> list[int]:
    dataset = Dataset(root)
    return [len(dataset.notes(episode).verdicts) for episode in dataset.episodes]


VICTIMS: dict[str, tuple[str, Callable[[Path], object]]] = {
    "recorder": (f"{KILLS} kills of a recorder: episodes that LeRobot opened", kills),
    "run": (f"{KILLS} kills of rig run: episodes that LeRobot opened", command_kills),
    "export": (
        f"{SLOW_KILLS} kills of rig export: what --out was",
        lambda f: dict(export_kills(f)),
    ),
    "web": (f"{SLOW_KILLS} kills of rig web: verdicts confirmed, and all kept", verdict_kills),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=VICTIMS, action="append")
    for victim in parser.parse_args().only or VICTIMS:
        label, measure = VICTIMS[victim]
        with tempfile.TemporaryDirectory() as folder:
            print(f"{label}: {measure(Path(folder))}", flush=True)


if __name__ == "__main__":
    main()
