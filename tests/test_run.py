"""`rig run`, whole."""

import json
import signal
import subprocess
import sys
import termios

import numpy as np
import psutil
import pytest
from lerobot.datasets import LeRobotDataset
from lerobot.datasets.dataset_tools import delete_episodes

from rig import Refused, run
from rig.console.choices import FAILURE, START, SUCCESS
from rig.hardware.wire import open_serial
from rig.recordings.reader import Dataset
from tests.support.benches import (
    BLUE,
    RED,
    RIG,
    SMALL_SIM,
    SWAY,
    pty_arm,
    wait_until,
    write_bench,
    write_policy,
)
from tests.support.data import REST, coloured, write_video
from tests.support.recording import assert_lerobot_opens


@pytest.fixture
def wire(tmp_path, stack):
    wire = pty_arm(stack)
    write_bench(tmp_path, wire.port, {"wrist": RED, "front": BLUE})
    write_policy(tmp_path, "sway")
    return wire


def at_rest_and_limp(wire):
    return not any(wire.powered()) and np.abs(wire.pose() - REST).max() < 1


def test_the_whole_command_records_what_was_on_the_wire(tmp_path, wire, terminal):
    write_policy(
        tmp_path, "sway", card='units = "degrees"\ntask = "[bold]Wave"\n[cameras]\neye = "wrist"'
    )
    screen = terminal("run", "--policy", "sway", "--episodes", 3, "--seconds", 1, "--out", "out")
    for verdict in (FAILURE, SUCCESS):
        screen.choose(verdict)
        screen.choose(START)
        screen.playing()
    screen.choose(FAILURE)
    assert screen.wait() == 0
    assert "shoulder_pan" in screen.text and " Hz" in screen.text and "policy" in screen.text
    assert screen.modes() & termios.ECHO
    assert at_rest_and_limp(wire)

    dataset = LeRobotDataset("local/test", root=tmp_path / "out", video_backend="pyav")
    sent, rows = wire.goals.astype(np.float32).tobytes(), dataset.hf_dataset
    actions = np.stack(rows["action"])
    assert np.ptp(actions[:, 0]) > 6
    for number in range(3):
        assert actions[np.array(rows["episode_index"]) == number].tobytes() in sent
    item = dataset[10]
    assert item["task"] == "[bold]Wave"
    for camera, colour in (("wrist", RED), ("front", BLUE)):
        pixel = 255 * item[f"observation.images.{camera}"][:, 24, 32].numpy()
        assert pixel == pytest.approx(colour, abs=6)
    kept = delete_episodes(dataset, [0], tmp_path / "edited")
    ends = [kept[episode["dataset_to_index"] - 1] for episode in kept.meta.episodes]
    assert [(end["rig.verdict"], bool(end["next.success"])) for end in ends] == [
        ("success", True),
        ("failure", False),
    ]
    notes = json.loads(kept[0]["rig.episode"])
    assert notes["calibration"]["gripper"]["range_min"] == 1520
    assert len(notes["settings"]["weights_hash"]) == 64


def test_json_is_alone_on_standard_output_and_yes_leaves_it_unscored(tmp_path, wire):
    write_policy(tmp_path, "sway", SWAY.replace("return rows", "print('noise'); return rows"))
    command = [*RIG, "run", "--policy", "sway", "--seconds", "1", "--yes", "--json"]
    done = subprocess.run(
        command, cwd=tmp_path, capture_output=True, stdin=subprocess.DEVNULL, check=True
    )
    result = json.loads(done.stdout)
    (episode,) = result["episodes"]
    assert (episode["success"], episode["fault"], result["arm"]) == (None, None, "released")
    assert {"hz", "starved_ticks", "guarded_ticks", "inference_ms"} <= episode.keys()
    assert Dataset(result["recording"]).episodes[0].length == episode["frames"]
    assert b"\x1b" not in done.stderr and b"no keys work" in done.stderr


def test_space_stops_the_episode_at_once(tmp_path, wire, terminal):
    screen = terminal("run", "--policy", "sway", "--seconds", 600, "--out", "out")
    screen.playing()
    screen.press(" ")
    screen.offered(SUCCESS)
    stopped = len(wire.ticks)
    wait_until(lambda: len(wire.ticks) > stopped + 5)
    assert np.ptp(wire.goals[stopped:], axis=0).max() == 0
    screen.press("s")
    assert screen.wait() == 0


@pytest.mark.parametrize("way", ["ctrl-c", "sigterm", "closed terminal"])
def test_every_way_of_quitting_parks_and_saves(tmp_path, wire, terminal, way):
    screen = terminal("run", "--policy", "sway", "--seconds", 600, "--out", "out")
    screen.playing()
    sent = len(wire.ticks)
    wait_until(lambda: len(wire.ticks) > sent + 20)
    {
        "ctrl-c": lambda: screen.press("\x03"),
        "sigterm": lambda: screen.process.send_signal(signal.SIGTERM),
        "closed terminal": screen.hang_up,
    }[way]()
    assert screen.wait() == 0
    assert at_rest_and_limp(wire)
    assert Dataset(tmp_path / "out").episodes[0].length > 15
    assert way == "closed terminal" or "Episode 0:" in screen.text


def test_after_kill_9_the_arm_holds_and_no_process_or_lock_is_left(tmp_path, wire, terminal, rig):
    screen = terminal("run", "--policy", "sway", "--seconds", 600, "--out", "out")
    wait_until(lambda: len(wire.ticks) > 10)
    (child,) = psutil.Process(screen.process.pid).children()
    screen.close()
    wait_until(lambda: not child.is_running() or child.status() == psutil.STATUS_ZOMBIE, 10)
    open_serial(wire.port).close()
    assert all(wire.powered())
    rig("park")
    assert at_rest_and_limp(wire)
    assert (
        rig("run", "--policy", "hold", "--seconds", 0.2, "--out", "out", "--json").json["episodes"][
            0
        ]["episode"]
        == 0
    )


def on_its_second_chunk(mishap):
    return SWAY.replace(
        "return rows", f"self.calls += 1\n        if self.calls > 3: {mishap}\n        return rows"
    )


@pytest.mark.parametrize(
    ("mishap", "words"),
    [
        ("raise KeyError('gone')", "policy: Policy sway failed. KeyError: 'gone' (at sway.py:"),
        ("rows[9, 2] = np.nan", "chunk: The actions for elbow_flex are not finite"),
        ("rows[9, 1] = 190", "other units"),
        ("rows = rows[0]", "shape (6,)"),
        ("os._exit(9)", "policy-lost: Policy sway failed. Its process ended with status 9"),
        ("time.sleep(99)", "has not answered"),
    ],
)
def test_a_failing_policy_parks_and_the_episode_is_kept_with_its_fault(
    tmp_path, wire, rig, mishap, words
):
    write_policy(tmp_path, "sway", on_its_second_chunk(mishap))
    result = rig("run", "--policy", "sway", "--yes", "--json", expect=1).json
    assert words in result["episodes"][0]["fault"]
    assert at_rest_and_limp(wire)
    dataset = Dataset(result["recording"])
    assert words in dataset.columns(dataset.episodes[0], "rig.fault")["rig.fault"][0].as_py()


@pytest.mark.parametrize(
    ("body", "card", "words"),
    [
        ("    def predict(self, o): return np.full((5, 6), np.nan)", "", "not finite"),
        ("    def predict(self, o): return o.images['top']", "", "KeyError: 'top'"),
        ("    pass", "", "has no predict"),
        ("    def (", "", "SyntaxError"),
        (SWAY, "[cameras]\neye = 'top'", "The policy needs: top\n  Available: wrist, front"),
        (SWAY, "simulation_only = true", "trained in simulation"),
        (SWAY, "shedule = 'whole'", "Did you mean `schedule`?"),
        (SWAY, "schedule = 'WHOLE'", "Did you mean `whole`?"),
    ],
)
def test_nothing_moves_for_a_policy_that_cannot_play(tmp_path, wire, rig, body, card, words):
    write_policy(tmp_path, "sway", body, f'units = "degrees"\n{card}')
    assert words in rig("run", "--policy", "sway", "--yes", expect=2).err
    assert not wire.ticks and not any(wire.powered())
    assert not list(tmp_path.glob("recordings/*"))


def test_a_real_arm_does_not_go_on_to_another_episode_unasked(wire, rig):
    assert "--yes" in rig("run", "--policy", "hold", "--episodes", 2, expect=2).err


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"seconds": -1}, "--seconds cannot be -1"),
        ({"seconds": float("nan")}, "from 0.1 to 86,400"),
        ({"episodes": 0}, "at least 1"),
        ({"episodes": "2"}, "whole number"),
        ({"task": 3}, "Give text"),
        ({"seed": None}, "cannot be None"),
        ({"seed": 1.5}, "--seed"),
        ({"units": "degree"}, "Did you mean `degrees`"),
        ({"policy": None}, "a name, a rig.Card, or an object"),
    ],
)
def test_python_and_the_command_line_refuse_bad_options_alike(
    tmp_path, wire, rig, arguments, words
):
    with pytest.raises(Refused, match=words) as refused:
        run(**{"policy": "hold", "bench": tmp_path, "yes": True} | arguments)
    assert not wire.ticks and not any(wire.powered())
    if arguments in ({"seconds": -1}, {"episodes": 0}):
        ((key, value),) = arguments.items()
        result = rig("run", "--policy", "hold", f"--{key}={value}", "--json", expect=2).json
        assert result["remedy"] == refused.value.remedy


def test_the_process_that_drives_the_arm_imports_no_engine(tmp_path):
    code = (
        "import sys, rig; result = rig.run('act_bc', seconds=0.5, lockstep=True);"
        "assert result['episodes'][0]['frames'] == 15;"
        "assert not {'torch', 'lerobot', 'openvino'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)


@pytest.mark.parametrize("fps", [10, 60])
def test_a_bench_runs_and_records_at_its_own_rate(tmp_path, rig, fps):
    (tmp_path / "bench.toml").write_text(f"fps = {fps}\n{SMALL_SIM}")
    result = rig("run", "--policy", "scripted", "--lockstep", "--json").json
    (episode,) = result["episodes"]
    assert episode["success"] and episode["hz"] == pytest.approx(fps)
    assert Dataset(result["recording"]).fps == fps


def test_a_policys_name_is_never_its_task(tmp_path, wire, rig):
    write_policy(
        tmp_path, "sway", SWAY.replace("return", "assert not observation.task\n        return")
    )
    rig("run", "--policy", "sway", "--seconds", 0.3, "--yes", "--out", "out")
    assert assert_lerobot_opens(tmp_path / "out", 1)[0]["task"] == ""
    assert "sway" not in rig("score", "out", typed="s\n").err


def test_a_dry_run_writes_nothing_to_the_servos(tmp_path, wire, rig):
    instructions = set()
    wire.bus.tap = lambda to, instruction, params: instructions.add(instruction)
    result = rig("run", "--policy", "sway", "--dry-run", "--seconds", 1.5, "--json")
    assert instructions == {0x02, 0x82}
    assert result.json["recording"] is None and result.json["episodes"][0]["frames"] > 10
    assert "dry run" in result.err and "goal" in result.err


def test_a_video_that_repeats_one_frame_is_a_fault(tmp_path, rig):
    write_bench(
        tmp_path, "virtual", {"front": write_video(tmp_path / "still.mp4", coloured(RED)[:1] * 5)}
    )
    assert (
        "Camera front has given the same frame"
        in rig("run", "--policy", "hold", "--json", expect=1).json["fault"]
    )


def test_a_bench_file_from_a_web_page_or_an_old_editor_reads_the_same(tmp_path, rig):
    (tmp_path / "bench.toml").write_bytes("\ufeff[follower]\rport\xa0= 'virtual'\r\n".encode())
    assert rig("run", "--policy", "hold", "--seconds", 0.1, "--json").json["bench"] == "virtual"


def test_a_camera_is_scaled_and_rotated_as_the_bench_says(tmp_path, rig):
    write_bench(tmp_path, "virtual", {"front": RED})
    with (tmp_path / "bench.toml").open("a") as file:
        file.write("width = 32\nrotation = 90\n")
    recording = rig("run", "--policy", "hold", "--seconds", 0.2, "--json").json["recording"]
    assert Dataset(recording).cameras == {"front": (24, 32)}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[follower]\nprot = 'virtual'", "unknown key `follower.prot`. Did you mean `port`?"),
        (
            "[follower]\nport = 'virtual'\n[cameras.a]\nsource = 'no.mp4'",
            "Camera a: there is no no.mp4",
        ),
        ("[follower]\nport = 'virtual'\n[cameras.a]\nsource = 'bench.toml'", "not a video"),
        ("[follower]\nport = 'virtual'\n[cameras.'../a']\nsource = 0", "cameras"),
        ("[follower]\nport = 'virtual'\nrest = { elbow = 1 }", "Did you mean `elbow_flex`?"),
        ("[follower]\nport = 'virtual'\nstart = { elbow_flex = 170 }", "far outside"),
        ("[follower]\nport = '/dev/nothing'", "needs a `calibration`"),
        ("safety = 'gentel'\n[follower]\nport = 'virtual'", "Did you mean `gentle`?"),
        ("fps = 0\n[follower]\nport = 'virtual'", "`fps`"),
        ("[follower", "not valid TOML"),
        ("```toml\n[follower]", "\n  ```toml"),
        ("a = " + "[" * 5000, "not valid TOML"),
        ("#" * 2_000_000, "over 1 MiB"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_bench_file_is_refused_by_its_cause(tmp_path, rig, text, words):
    (tmp_path / "bench.toml").write_text(text)
    assert words in rig("run", "--policy", "hold", expect=2).err


def test_ctrl_c_quits_at_the_verdict_that_follows_the_parking(tmp_path, stack, terminal):
    wire = pty_arm(stack)
    write_bench(tmp_path, wire.port)
    screen = terminal("run", "--policy", "hold")
    screen.playing()
    wire.bus.servos[0].temperature_c = 66
    screen.expect("The arm is at rest")
    screen.press("\x03", after="How did episode 0 go")
    assert screen.wait() == 1


def test_a_card_cannot_take_a_built_in_name_unnoticed(tmp_path, rig):
    write_policy(tmp_path, "hold")
    assert "is built in" in rig("run", "--policy", "hold", "--yes", expect=2).err


def test_a_tick_on_which_several_joints_are_guarded_counts_once(tmp_path, rig):
    (tmp_path / "bench.toml").write_text(SMALL_SIM)
    body = "    def predict(self, o): return [[130, -20, 0, 0, 100, 110]] * 9"
    write_policy(tmp_path, "wild", body)
    rig("run", "--policy", "wild", "--lockstep", "--seconds", 1, "--out", "out", "--yes")
    figures = rig("report", "out", "--json").json["policies"]["wild"]
    assert 0 < figures["guarded_ticks"] <= 30 < sum(figures["guard_events"].values())
