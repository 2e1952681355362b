"""rig and lerobot-rollout, both recording, on one checkpoint, bus and footage: seen on the wire."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import numpy as np
import psutil

from benchmarks import clock_policy
from benchmarks.materials import Materials, parse_arguments
from rig.cli.common import print_table
from rig.clock import RealClock
from tests.support.benches import RIG, write_card
from tests.support.checkpoints import TINY_ACT, joint_stats, make_act

ROOT = Path(__file__).parents[1]
SLOW_S, SETTLE_S = 0.6, 4.0
TUNED = [
    "--inference.type=rtc",
    "--inference.rtc.enabled=false",
    "--inference.queue_threshold=45",
    "--dataset.streaming_encoding=true",
    "--dataset.rgb_encoder.vcodec=h264",
    "--dataset.rgb_encoder.preset=ultrafast",
]

type Command = Callable[[Path, str], list[str]]  # from the bench's folder and port


def rig(seconds: float, slow: bool) -> Command:
    def command(folder: Path, port: str) -> list[str]:
        if slow:
            card = f'python = "{clock_policy.__file__}:Policy"\nunits = "degrees"'
            write_card(folder, "act_bc", f"{card}\noptions.seconds = {SLOW_S}")
        run = f"run --policy act_bc --seconds {seconds} --yes --json"
        return [sys.executable, "-m", "benchmarks.timed_rig", *run.split()]

    return command


def lerobot(materials: Materials, seconds: float, slow: bool, flags: list[str]) -> Command:
    def command(folder: Path, port: str) -> list[str]:
        checkpoint = folder / "unscaled" if slow else materials.checkpoint
        if slow:
            stats = dict.fromkeys(("observation.state", "action"), joint_stats(np.zeros(6), 1))
            make_act(checkpoint, size=(640, 480), stats=stats, **TINY_ACT)
        size = {"type": "footage", "width": 640, "height": 480, "fps": 30}
        cameras = {name: size | {"path": str(path)} for name, path in materials.footage.items()}
        settings = (
            f"--robot.type=so101_follower --robot.port={port} --robot.id=arm "
            f"--robot.calibration_dir=calibration --policy.path={checkpoint} --device=cpu "
            "--strategy.type=episodic --dataset.repo_id=local/rollout_peer --dataset.root=out "
            f"--dataset.num_episodes=1 --dataset.episode_time_s={seconds} --task=none "
            "--dataset.push_to_hub=false --play_sounds=false"
        )
        start = [sys.executable, "-c", "from benchmarks.peer import main; main()"]
        return [*start, *settings.split(), f"--robot.cameras={json.dumps(cameras)}", *flags]

    return command


def measure(materials: Materials, command: Command, seconds: float, slow: bool) -> dict[str, Any]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        wire, arguments = (tap := materials.bench(folder, stack)), command(folder, tap.port)
        settings = {"PYTHONPATH": str(ROOT), "HF_HUB_OFFLINE": "1"}
        settings |= {"CLOCK_POLICY_S": str(SLOW_S)} if slow else {}
        out, log = (stack.enter_context((folder / name).open("w+")) for name in ("out.json", "log"))
        started_s, own_mb, all_mb = RealClock().now_s(), 0.0, 0.0
        process = psutil.Popen(
            arguments,
            cwd=folder,
            env=os.environ | settings,
            stdin=subprocess.DEVNULL,
            stdout=out,
            stderr=log,
        )
        while process.poll() is None:
            with suppress(psutil.Error):
                sizes = [
                    each.memory_info().rss / 1e6 for each in (process, *process.children(True))
                ]
                own_mb, all_mb = max(own_mb, sizes[0]), max(all_mb, sum(sizes))
            time.sleep(0.5)
        if process.returncode:
            raise ChildProcessError((folder / "log").read_text()[-3000:])
        goals, sent_s, reads_s = wire.goals, np.array(wire.times_s), np.array(wire.reads_s)
        moved_s = sent_s[(np.abs(goals - materials.pose) > 0.2).any(axis=1)][0]
        span = moved_s + SETTLE_S, moved_s + seconds - 2
        inside = (sent_s > span[0]) & (sent_s < span[1])
        fresh = inside[1:] & np.diff(goals, axis=0).any(axis=1)
        ticks_s = np.diff(reads_s[(reads_s > span[0]) & (reads_s < span[1])])
        figures = {
            "ticks a second": 1 / ticks_s.mean(),
            "99th-percentile tick (ms)": 1000 * np.percentile(ticks_s, 99),
            "fresh actions a second": fresh.sum() / (span[1] - span[0]),
            "first move (s)": moved_s - started_s,
            "memory, driving process (MB)": own_mb,
            "memory, all processes (MB)": all_mb,
        }
        if (folder / "work_s.txt").exists():
            (episode,) = json.loads((folder / "out.json").read_text())["episodes"]
            figures["starved ticks"] = episode["starved_ticks"]
            figures["tick's own work, median (ms)"] = 1000 * np.median(
                np.loadtxt(folder / "work_s.txt")
            )
        if not slow:
            return figures
        late_s = np.abs(clock_policy.lateness_s(goals[inside], sent_s[inside]))
        return {
            f"{SLOW_S} s policy: fresh actions a second": figures["fresh actions a second"],
            f"{SLOW_S} s policy: lateness, median (s)": np.median(late_s),
            f"{SLOW_S} s policy: lateness, worst (s)": late_s.max(),
        }


def measure_peer(
    materials: Materials, flags: list[str], seconds: float, slow: bool
) -> dict[str, Any]:
    """LeRobot ends when its own load makes the virtual bus answer late, so it gets a second try."""
    command = lerobot(materials, seconds, slow, flags)
    try:
        return measure(materials, command, seconds, slow)
    except ChildProcessError as error:
        print(f"LeRobot runs again, after: {str(error).splitlines()[-1]}")
        return measure(materials, command, seconds, slow)


def help_s(command: list[str]) -> float:
    started_s = time.perf_counter()
    subprocess.run([*command, "--help"], capture_output=True, check=True)
    return time.perf_counter() - started_s


def print_results(results: dict[str, dict[str, Any]]) -> None:
    rows = [
        [key, *(f"{each.get(key, np.nan):.2f}" for each in results.values())]
        for key in results["rig"]
    ]
    print_table(("", *results), rows, as_json=False)


def main() -> None:
    materials, arguments = parse_arguments(__doc__, seconds=36.0)
    seconds, results = arguments.seconds, dict[str, dict[str, Any]]()
    measure(materials, rig(8, False), 8, False)  # so that the export is cached
    for name, flags in {"rig": None, "LeRobot, defaults": [], "LeRobot, tuned": TUNED}.items():
        results[name] = {}
        for slow in (False, True):
            if flags is None:
                results[name] |= measure(materials, rig(seconds, slow), seconds, slow)
            else:
                results[name] |= measure_peer(materials, flags, seconds, slow)
        program = (
            RIG if flags is None else [sys.executable, "-m", "lerobot.scripts.lerobot_rollout"]
        )
        results[name]["--help (s)"] = min(help_s(program) for _ in range(2))
    print_results(results)


if __name__ == "__main__":
    main()
