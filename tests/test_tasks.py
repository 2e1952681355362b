"""Changing the task between episodes and during one."""

from contextlib import closing

import numpy as np
import pytest

from rig.console import choices
from rig.recordings.reader import Dataset
from rig.recordings.recorder import Recorder
from rig.rollouts.agents import TeleopAgent, find_agents, start_agent
from rig.rollouts.record import Demonstrations, RecordOptions
from rig.rollouts.run import Rollouts, RunOptions
from rig.rollouts.series import play_series
from tests.support.benches import RED, pty_arm, write_bench, write_policy
from tests.support.data import REST
from tests.support.recording import assert_lerobot_opens
from tests.support.stepped import GRIPPER, Stepped, during, with_leader

# It opens the gripper by as much as its task has letters.
OBEDIENT = """
    def predict(self, observation):
        return np.tile([0, -100, 95, 70, 0, len(observation.task)], (30, 1))
"""


def test_a_policy_follows_a_changed_task_and_each_frame_has_its_own(tmp_path, stack, rig):
    write_policy(tmp_path, "mine", OBEDIENT)
    answers = {
        "typing": [("keep", "put it down"), ("keep", " wave ")],
        "verdict": ["success"] * 2,
        "ready": ["new-task", "start"],
    }
    bench = Stepped(answers=answers)
    bench.supervise(lockstep=True)
    bench.person.thinking_s = 2
    during(bench, (10, "new-task"), (20, "task:1"))
    (spec,) = find_agents(["mine"], tmp_path)
    agent = start_agent(spec, bench.bench.config, stack).load(bench.bench)
    options = RunOptions(policy="mine", episodes=2, seconds=1, task="lift it")
    with closing(Recorder(tmp_path / "out", bench.bench.recording_spec(), True)) as recorder:
        assert Rollouts(bench.supervisor, agent, recorder, options).play().fault is None

    dataset = Dataset(tmp_path / "out")
    tasks = [task for episode in dataset.episodes for task in dataset.tasks(episode)]
    assert tasks == ["lift it"] * 10 + ["put it down"] * 10 + ["lift it"] * 10 + ["wave"] * 30
    theirs = assert_lerobot_opens(tmp_path / "out", 2)
    assert [theirs[frame]["task"] for frame in range(5, 60, 10)] == tasks[5::10]
    assert theirs.meta.episodes[0]["tasks"] == ["lift it", "put it down"]
    first = dataset.episodes[0]
    assert dataset.motion(first).action[[9, 19, 29], GRIPPER] == pytest.approx([7, 11, 7], abs=0.1)
    assert dataset.notes(first).summary.hz == pytest.approx(30)
    assert dataset.numbers(first, "rig.time_ns")[-1] == pytest.approx(29 / 30 * 1e9)
    assert "changed during 1 trial" in rig("report", "out").out

    figures = rig("compare", "out", "--policy", "mine", "--window", 1, "--episodes", 0, "--json")
    wanted = np.abs(dataset.motion(first).action[:, GRIPPER] - [len(t) for t in tasks[:30]]).mean()
    assert figures.json["policies"]["mine"]["per_joint"]["gripper"] == pytest.approx(wanted)


def test_a_demonstrations_task_changes_too(tmp_path):
    answers = {"typing": [("keep", "pour"), "back"], "following": ["task:2", "new-task", "next"]}
    bench = with_leader(REST, answers=answers)
    during(bench, (5, "new-task"))
    options = RecordOptions(task="lift", episodes=2, seconds=0.3)
    with closing(Recorder(tmp_path / "out", bench.bench.recording_spec(), True)) as recorder:
        series = Demonstrations(
            bench.supervisor, TeleopAgent(bench.bench.leader), recorder, options
        )
        play_series(bench.supervisor, series, recorder)
    dataset = Dataset(tmp_path / "out")
    assert [*map(dataset.tasks, dataset.episodes)] == [["lift"] * 5 + ["pour"] * 4, ["pour"] * 9]


def test_a_space_in_a_typed_task_is_text_and_the_arm_holds_meanwhile(tmp_path, stack, terminal):
    write_bench(tmp_path, (wire := pty_arm(stack)).port, {"front": RED})
    write_policy(tmp_path, "sway")
    screen = terminal("run", "--policy", "sway", "--task", "one", "--out", "out")
    screen.playing()
    screen.choose(choices.NEW_TASK)
    screen.press("[b] two", after="Type the task")
    sent = len(wire.ticks)
    screen.expect("[b] two")
    assert not np.ptp(wire.goals[sent - 1 :], axis=0).any()
    screen.press("\n")
    screen.press(" ", after="1: one")
    screen.choose(choices.SUCCESS)
    assert screen.wait() == 0
    dataset = Dataset(tmp_path / "out")
    assert list(dict.fromkeys(dataset.tasks(dataset.episodes[0]))) == ["one", "[b] two"]
