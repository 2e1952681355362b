"""Teleoperation, demonstrations and replay."""

import subprocess
import sys
import time
from contextlib import closing
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from rig.console.live_view import RerunView
from rig.console.operator import Prompt, Screen, Telemetry
from rig.control.leader import LeaderSource
from rig.recordings.reader import Dataset
from rig.recordings.recorder import Recorder
from rig.rollouts.agents import TeleopAgent
from rig.rollouts.record import Demonstrations, RecordOptions
from rig.rollouts.series import play_series
from rig.rollouts.teleop import TeleopOptions, follow_leader
from tests.support.benches import RED, SMALL_SIM, Terminal, pty_arm, wait_until, write_bench
from tests.support.data import DATASETS, REST
from tests.support.stepped import LIMITS, PAN, ROLL, Rows, Stepped, hold_up, with_leader


def test_the_follower_eases_over_and_then_follows_in_the_same_tick():
    bench = with_leader([60, -50, 40, 70, 0, 30])
    source = LeaderSource(bench.bench.leader)
    bench.ticks(source, 40)
    assert bench.wire.steps().max() <= 2
    bench.hand[PAN].shaft_ticks -= 100
    assert bench.ticks(source, 1)[0].goal[PAN] == pytest.approx(51.2, abs=0.1)


def test_a_leaders_wrist_that_crosses_the_seam_does_not_spin_the_follower():
    near_seam = REST + 170 * np.eye(6)[ROLL]
    bench = with_leader(near_seam, pose=near_seam)
    source = LeaderSource(bench.bench.leader)
    for step in [60] * 50 + [-60] * 50:
        bench.hand[ROLL].shaft_ticks += step
        bench.ticks(source, 1)
    assert bench.wire.goals[:, ROLL].min() > 169.8 and bench.wire.goals[
        :, ROLL
    ].max() == pytest.approx(180)


def test_a_silent_leader_parks_the_follower():
    bench = with_leader(REST + 20 * np.eye(6)[PAN])
    bench.person.at[20].append(lambda: setattr(bench.hand[ROLL], "silent", True))
    shutdown = follow_leader(bench.supervisor, TeleopOptions(seconds=5))
    assert "leader's wrist_roll" in str(shutdown.fault) and shutdown.arm == "released"


def test_redo_works_during_an_episode_and_during_the_pause(tmp_path):
    bench = with_leader(REST + 40 * np.eye(6)[PAN], answers={})
    script = {30: "redo", 35: "next", 45: "next", 50: "redo", 70: "next", 75: "next", 82: "finish"}
    for tick, choice_id in script.items():
        bench.person.at[tick].append(partial(bench.person.choose, choice_id))
    recorder = Recorder(tmp_path, bench.bench.recording_spec())
    agent, options = TeleopAgent(bench.bench.leader), RecordOptions(task="wave", episodes=5)
    play_series(
        bench.supervisor, Demonstrations(bench.supervisor, agent, recorder, options), recorder
    )
    recorder.close()
    dataset = Dataset(tmp_path)
    assert [episode.length for episode in dataset.episodes] == [20, 7]
    assert dataset.motion(dataset.episodes[0]).action[0, PAN] == pytest.approx(40, abs=0.1)


def test_record_takes_arrow_keys_in_pieces_and_never_powers_the_leader(tmp_path, stack):
    follower, leader = pty_arm(stack), pty_arm(stack, REST + 5 * np.eye(6)[PAN])
    hold_up(leader.bus.servos)
    write_bench(tmp_path, follower.port, {"front": RED}, leader.port)
    arguments = ("record", "--task", "it's a test", "--episodes", 5, "--out", "my demos")
    screen = stack.enter_context(closing(Terminal(tmp_path, *arguments)))
    screen.playing()
    screen.press("\x1b")
    time.sleep(0.03)
    screen.press("[C")
    screen.press("n", after="Episode 0")
    screen.press("\x1b", after="2 of 5")
    assert screen.wait() == 0
    assert len(Dataset(tmp_path / "my demos").episodes) == 2
    assert "\a" in screen.text and "rig push 'my demos'" in screen.text
    assert not leader.ticks and not any(leader.powered()) and not any(follower.powered())


def test_a_key_that_is_held_down_ends_one_episode_and_not_five(tmp_path, stack, terminal):
    write_bench(tmp_path, pty_arm(stack).port, {"front": RED}, pty_arm(stack).port)
    screen = terminal("record", "--task", "wave", "--episodes", 5, "--out", "demos")
    screen.playing()
    time.sleep(0.3)
    for pause_s in [0.5] + [0.033] * 30:
        screen.press("\x1b[C")
        time.sleep(pause_s)
    screen.press("q")
    assert screen.wait() == 0 and "(2 of 5)" not in screen.text
    (episode,) = Dataset(tmp_path / "demos").episodes
    assert episode.length >= 5


def test_check_names_an_episode_of_one_frame(tmp_path, rig):
    bench = with_leader(REST, answers={"playing": ["next"]})
    recorder = Recorder(tmp_path / "demos", bench.bench.recording_spec())
    agent, options = TeleopAgent(bench.bench.leader), RecordOptions(task="wave")
    play_series(
        bench.supervisor, Demonstrations(bench.supervisor, agent, recorder, options), recorder
    )
    recorder.close()
    (finding,) = rig("check", "demos", "--json", expect=1).json["findings"]
    assert finding["kind"] == "too-short" and "episode 0: has only 1 frame," in finding["detail"]


def test_a_sloppy_expert_takes_another_way_and_says_so(tmp_path, rig):
    (tmp_path / "bench.toml").write_text(SMALL_SIM)

    def demonstration(out, *how):
        assert rig("record", "--task", "cube", "--lockstep", "--out", out, "--json", *how).json[
            "episodes"
        ][0]["success"]
        dataset = Dataset(tmp_path / out)
        return dataset.motion(dataset.episodes[0]).action[:60], dataset.notes(dataset.episodes[0])

    (neat, _), (sloppy, notes) = demonstration("neat"), demonstration("sloppy", "--sloppy")
    assert notes.settings == {"sloppy": True} and np.abs(neat - sloppy).max() > 1


def test_teleop_needs_a_leader(tmp_path, rig):
    write_bench(tmp_path, "virtual")
    assert "[leader]" in rig("teleop", expect=2).err
    write_bench(tmp_path, "virtual", leader="virtual")
    assert rig("teleop", "--seconds", 0.2, "--json").json["arm"] == "released"


def test_the_circle_record_resume_replay_train_and_run(tmp_path, rig):
    (tmp_path / "bench.toml").write_text(
        '[follower]\nport = "sim"\n[cameras.front]\nsource = "sim"\nwidth = 64\n'
    )
    record = ("record", "--task", "cube", "--lockstep", "--out", "demos", "--json")
    assert rig(*record).json["episodes"][0]["success"]
    result = rig(*record)
    assert result.json["episodes"][0]["seed"] == 1001
    replayed = rig("replay", "demos", "--episode", 1, "--lockstep", "--json").json
    assert replayed["frames"] == result.json["episodes"][0]["frames"]
    assert max(error["max"] for error in replayed["error"].values()) < 1

    printed = dict(line.split(":", 1) for line in result.err.splitlines() if ":  " in line)
    small = "--steps=2 --batch_size=2 --num_workers=0 --policy.device=cpu --policy.dim_model=32 "
    small += "--policy.dim_feedforward=32 --policy.pretrained_backbone_weights=null"
    trainer = [sys.executable, "-m", "lerobot.scripts.lerobot_train", *printed["Train"].split()[1:]]
    done = subprocess.run([*trainer, *small.split()], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-3000:]
    add, run = printed["Run"].split("&&")
    rig(*add.split()[1:])
    (episode,) = rig(*run.split()[1:], "--lockstep", "--seconds", 0.5, "--json").json["episodes"]
    assert (episode["frames"], episode["fault"], episode["success"]) == (15, None, False)


@pytest.mark.shared_data
def test_replay_converts_another_datasets_units_or_refuses(rig):
    result = rig("replay", DATASETS / "v3.0-percent-chess-a", "--lockstep", "--json").json
    assert result["frames"] > 100 and result["error"]["shoulder_pan"]["mean"] < 8
    assert "radians" in rig("replay", DATASETS / "v2.0-radians-video", expect=2).err


def test_the_view_logs_cameras_joints_and_the_plan(tmp_path, monkeypatch):
    monkeypatch.setenv("CI", "1")
    file = tmp_path / "view.rrd"
    frame = Stepped().ticks(Rows([REST]), 1, look=True)[0]
    with closing(RerunView(file)) as view:
        telemetry = Telemetry(replace(frame, planned=np.zeros((50, 6))), LIMITS)
        view.show(Screen(Prompt("playing", ""), 0, None, frame.images, telemetry))
        wait_until(lambda: b"plan" in file.read_bytes())
    assert b"cameras/front" in file.read_bytes() and b"joints/gripper/goal" in file.read_bytes()
