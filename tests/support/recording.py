"""Small recordings. Run as a program, it records until killed, printing each durable count."""

import subprocess
import sys
import time
from dataclasses import replace
from functools import cache
from pathlib import Path

import msgspec

from rig.control.source import Hold
from rig.recordings.notes import Verdict
from rig.recordings.recorder import Recorder
from tests.support.stepped import Stepped

BENCH = Stepped()
SETUP = BENCH.bench.recording_spec()


@cache
def _frame():
    return BENCH.ticks(Hold(), 1, look=True)[0]


def add_episode(recorder, length, task="task", hz=30, **notes):
    frame = _frame()
    for at in range(length):
        recorder.add(replace(frame, time_s=at / hz, goal=frame.goal + at / 10))
    return recorder.finish(msgspec.structs.replace(BENCH.bench.notes(task, "test"), **notes))


def record(root, lengths, task="task", verdicts=None):
    recorder = Recorder(root, SETUP)
    for length in lengths:
        add_episode(recorder, length, task)
    for episode, outcome in (verdicts or {}).items():
        recorder.judge(episode, Verdict(outcome))
    assert recorder.close() is None


def assert_lerobot_opens(root, episodes=None):
    from lerobot.datasets import LeRobotDataset

    dataset = LeRobotDataset("local/test", root=root, video_backend="pyav")
    assert dataset.num_episodes == (episodes or dataset.num_episodes)
    for number in range(dataset.num_episodes):
        last = dataset[dataset.meta.episodes[number]["dataset_to_index"] - 1]
        assert last["episode_index"] == number
        assert last["frame_index"] == dataset.meta.episodes[number]["length"] - 1
    return dataset


def kill_while_recording(root, draw):
    """Returns how many episodes stock LeRobot then opens, which must be all the finished ones."""
    command = [sys.executable, "-m", "tests.support.recording", root]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]) as child:
        first = child.stdout.readline()
        time.sleep(draw.uniform(0, 0.3))
        child.kill()
        finished = int((first + child.stdout.read()).split()[-1])
    opened = assert_lerobot_opens(root).num_episodes
    assert opened >= finished
    return opened


if __name__ == "__main__":
    endless = Recorder(Path(sys.argv[1]), SETUP)
    while True:
        number = add_episode(endless, 10)
        endless.saved().result()
        print(number + 1, flush=True)
        for outcome in ("failure", "success"):
            endless.judge(number, Verdict(outcome))
