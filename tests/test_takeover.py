"""The leader takes over from a policy in `rig run`."""

from contextlib import closing

import numpy as np
import pyarrow.parquet as pq
import pytest

from rig.console.choices import HAND_BACK, SUCCESS, TAKE_OVER
from rig.control.leader import LeaderSource
from rig.recordings.reader import Dataset
from rig.recordings.recorder import Recorder
from rig.rollouts.agents import HoldAgent
from rig.rollouts.run import Rollouts, RunOptions
from tests.support.benches import RED, pty_arm, wait_until, write_bench
from tests.support.data import REST
from tests.support.stepped import PAN, Rows, during, with_leader

ASIDE = REST + 30 * np.eye(6)[PAN]


def interventions(root):
    return pq.read_table(root / "data").column("intervention").to_pylist()


def test_each_stretch_of_correction_is_marked_and_the_success_is_not_the_policys(tmp_path):
    bench = with_leader(ASIDE, answers={"verdict": ["success"]})
    during(bench, *((frame, "take-over") for frame in (10, 40, 50, 55)))
    options = RunOptions(policy="hold", seconds=2, task="lift it")
    with closing(Recorder(tmp_path / "out", bench.bench.recording_spec(), True)) as recorder:
        assert Rollouts(bench.supervisor, HoldAgent(), recorder, options).play().fault is None

    stretches = [False] * 10 + [True] * 30 + [False] * 10 + [True] * 5 + [False] * 5
    assert interventions(tmp_path / "out") == stretches
    dataset = Dataset(tmp_path / "out")
    notes, action = dataset.notes(dataset.episodes[0]), dataset.motion(dataset.episodes[0]).action
    assert notes.summary.assisted and notes.outcome == "failure"
    assert action[39, PAN] == pytest.approx(ASIDE[PAN], abs=0.2)
    assert np.abs(np.diff(action[:, PAN])).max() < 2.2  # it approaches the leader at 60°/s
    playing = [screen.prompt for screen in bench.person.screens if screen.prompt.phase == "playing"]
    assert playing[20].lines == ("The leader has the arm.", "Task: lift it")
    assert playing[45].lines == ("Task: lift it",)


@pytest.mark.parametrize("gap_deg", [3, 11, 13])
def test_a_leader_within_one_ticks_reach_is_approached_too(gap_deg):
    bench = with_leader(REST + gap_deg * np.eye(6)[PAN])
    bench.ticks(Rows([REST]), 3)
    frames = bench.ticks(LeaderSource(bench.bench.leader), 9)
    assert bench.wire.steps().max() < 2.2
    for frame in frames:
        short = abs(frame.goal[PAN] - frame.wanted[PAN]) > 0.1
        assert short == ("approach:shoulder_pan" in map(str, frame.events))
    assert frames[0].events and not frames[-1].events


def test_tab_hands_the_arm_to_the_leader_and_back(tmp_path, stack, terminal):
    wire, leader = pty_arm(stack), pty_arm(stack, ASIDE)
    write_bench(tmp_path, wire.port, {"front": RED}, leader.port)
    screen = terminal("run", "--policy", "hold", "--out", "out")
    screen.offered(TAKE_OVER)
    screen.press("\t")
    screen.offered(HAND_BACK)
    wait_until(lambda: wire.goals[-1][PAN] > ASIDE[PAN] - 1)
    screen.press(" ")
    screen.choose(SUCCESS)
    assert screen.wait() == 0 and not any(leader.powered())
    marks = interventions(tmp_path / "out")
    assert marks[-1] and not marks[0]


def test_a_run_does_without_a_leader_that_is_unplugged(tmp_path, stack, terminal):
    write_bench(tmp_path, pty_arm(stack).port, leader=tmp_path / "unplugged")
    screen = terminal("run", "--policy", "hold", "--seconds", 0.3, "--yes")
    assert screen.wait() == 0
    assert "The leader cannot take over in this run." in screen.text and "Tab" not in screen.text
