"""Kills at random moments, and the time that a late save takes."""

import random
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np
import psutil

from rig.cli.common import print_table
from rig.console.choices import START, SUCCESS
from rig.recordings.recorder import Recorder
from tests.support.benches import RED, Terminal, pty_arm, write_bench, write_policy
from tests.support.recording import SETUP, add_episode, assert_lerobot_opens, kill_while_recording

KILLS, KILLS_PER_RECORDING, SAVES = 200, 5, 1000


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


def saves_ms(folder: Path) -> tuple[float, float]:
    """The medians of the eleven saves around episode 10, and around the last."""
    times_ms = []
    with closing(Recorder(folder / "long", SETUP, patient=True)) as recorder:
        for _ in range(SAVES + 5):
            started_s = time.perf_counter()
            add_episode(recorder, 30)
            times_ms.append(1000 * (time.perf_counter() - started_s))
    return float(np.median(times_ms[4:15])), float(np.median(times_ms[-11:]))


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        early_ms, late_ms = saves_ms(folder := Path(name))
        print(
            f"Saving episode 10: {early_ms:.1f} ms. Episode {SAVES}: {late_ms:.1f} ms.", flush=True
        )
        rows = []
        for victim, measure in (("a recorder", kills), ("rig run", command_kills)):
            label = f"episodes that LeRobot opened after {KILLS} kills of {victim}, none lost"
            rows.append((label, str(measure(folder))))
    print_table(("", "measured"), rows, as_json=False)


if __name__ == "__main__":
    main()
