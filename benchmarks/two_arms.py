"""`rig record` with two arms, their leaders and three 640x480 cameras: seen on the four wires."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path

import numpy as np

from rig.cli.common import print_table
from rig.joints import Pose
from rig.kinematics.model import MODELS
from rig.recordings.reader import Dataset
from tests.support.campaign import PLACES
from tests.support.two_arms import (
    RAISED,
    clash,
    hands_on_leaders,
    mirrored,
    park_after_meeting,
    pty_arms,
    write_pair,
)

ROOT = Path(__file__).parents[1]
CAMERAS, SIZE = ("left_wrist", "right_wrist", "front"), (640, 480)
REPLY_DELAY_S = 0.002
HANDOVER = np.array([36, 0, 0, 20, 0, 10.0])  # a little further than the grippers can go
HANDOVER_EVERY_S = 5.0
CLASHES, PARKINGS = 20, 60


def handing_over(time_s: float) -> Pose:
    share = (1 - np.cos(2 * np.pi * time_s / HANDOVER_EVERY_S)) / 2
    return np.asarray(mirrored(RAISED + share * (HANDOVER - RAISED)))


def record(dataset: Dataset, seconds: float) -> dict[str, float]:
    """Record with no `model` named, for which the guards have the most to measure."""
    videos = [dataset.video_file(dataset.episodes[-1], name) for name in dataset.cameras]
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        wires = pty_arms(stack, pose=RAISED)
        for wire in wires.values():
            wire.bus.delay_s = REPLY_DELAY_S
        footage = (video and video.absolute() for video in cycle(videos))
        write_pair(folder, wires, dict(zip(CAMERAS, footage, strict=False)), rest=RAISED)
        command = f"record --task handover --seconds {seconds} --out demos --yes --json"
        with hands_on_leaders(wires, handing_over):
            done = subprocess.run(
                [sys.executable, "-m", "benchmarks.timed_rig", *command.split()],
                cwd=folder,
                env=os.environ | {"PYTHONPATH": str(ROOT)},
                capture_output=True,
                text=True,
                check=False,
            )
        if done.returncode:
            raise ChildProcessError(done.stderr[-3000:])
        (episode,), recorded = json.loads(done.stdout)["episodes"], Dataset(folder / "demos")
        for camera in CAMERAS:
            picture = next(recorded.pictures(recorded.episodes[0], camera, [0]))
            assert picture.shape[1::-1] == SIZE, f"The dataset's cameras are not {SIZE}."
            assert recorded.video_frames(recorded.episodes[0], camera) == episode["frames"]
        work_s = np.loadtxt(folder / "work_s.txt")
    # A leader is read last in the episode's last tick. The first second is the approach.
    end_s = wires["leader", "left"].reads_s[-1]
    sent_s = np.array(wires["follower", "right"].times_s)
    sent_s = sent_s[(sent_s > end_s - seconds + 1) & (sent_s < end_s)]
    reads_s = [np.array(wire.reads_s) for wire in wires.values()]
    asked_s = [each[np.searchsorted(each, sent_s) - 1] for each in reads_s]
    return {
        "goals a second, on the wire": 1 / np.diff(sent_s).mean(),
        "frames a second, recorded": episode["hz"],
        "99th-percentile tick (ms)": 1000 * np.percentile(np.diff(sent_s), 99),
        "first bus asked to last, median (ms)": 1000 * np.median(np.ptp(asked_s, axis=0)),
        "tick's own work, median (ms)": 1000 * np.median(work_s),
        "tick's own work, 99th percentile (ms)": 1000 * np.percentile(work_s, 99),
        "frames": episode["frames"],
        "frames that a guard changed": episode["guarded_ticks"],
    }


def guard_figures() -> None:
    def impacts(arm: str, **options: None) -> str:
        speeds_m_s = [clash(seed, arm, **options) for seed in range(CLASHES)]
        return f"{np.median(speeds_m_s):.2f}, {max(speeds_m_s):.2f}"

    rows = [
        ["impact in m/s without bases: median, worst", *(impacts(m, bases=None) for m in MODELS)],
        ["with them", *map(impacts, MODELS)],
    ]
    print_table(("", *MODELS), rows, as_json=False)
    trials = zip(range(PARKINGS), cycle(PLACES), cycle([None, *MODELS, None]), strict=False)
    parked = sum(park_after_meeting(*trial)[1].arm == "released" for trial in trials)
    print(f"After being sent at each other, the arms parked {parked} times in {PARKINGS}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", nargs="?", help="any LeRobot dataset with 640x480 videos")
    parser.add_argument("--seconds", type=float, default=40.0)
    parser.add_argument("--guard", action="store_true", help="measure clashes and parkings instead")
    arguments = parser.parse_args()
    if arguments.guard:
        guard_figures()
    elif arguments.dataset:
        figures = record(Dataset(arguments.dataset), arguments.seconds)
        print_table(("", ""), [(key, f"{value:.2f}") for key, value in figures.items()], False)
    else:
        parser.error("give a dataset, or --guard")


if __name__ == "__main__":
    main()
