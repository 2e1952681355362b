"""First contact with an arm: `rig doctor`, its first moves and its report, and `rig table`."""

import json

import numpy as np
import pytest

from rig.bench.config import load_bench_config
from rig.hardware import registers as reg
from rig.setup import first_move
from rig.setup.findings import Findings
from rig.sim.servo import Firmware
from tests.support.benches import RED, SMALL_SIM, pty_arm, write_bench, write_policy
from tests.support.data import CALIBRATION, DATASETS, REST
from tests.support.stepped import ELBOW, GRIPPER, WRIST, Stepped, geometry, hold_up

TOUCHING = np.array([10, 15, 5, 70, 0, 0.0])


def by_check(result):
    return {line["check"]: line for line in result.json["checks"]}


def test_doctor_moves_nothing_and_gives_each_failure_a_remedy(tmp_path, stack, rig):
    wire, instructions = pty_arm(stack), set()
    wire.bus.tap = lambda to, instruction, params: instructions.add(instruction)
    write_bench(tmp_path, wire.port, {"front": RED})
    write_policy(tmp_path, "sway")
    checks = {
        line["check"]: line for line in rig("doctor", "--policy", "sway", "--json").json["checks"]
    }
    assert {
        "follower port",
        "follower gripper",
        "follower bus",
        "camera front",
        "encoders",
        "disk",
        "policy latency",
    } <= checks.keys()
    assert instructions == {0x02, 0x82}
    wire.bus.servos[ELBOW].silent = True
    (tmp_path / "front.mp4").unlink()
    failed = [
        line
        for line in rig("doctor", "--json", expect=1).json["checks"]
        if line["status"] == "fail"
    ]
    assert [line["check"] for line in failed] == ["follower elbow_flex", "camera front"]
    assert all(line["remedy"] for line in failed)


def test_doctor_judges_latency_by_a_warm_call(tmp_path, rig):
    slow_at_first = """
    def predict(self, observation):
        self.calls += 1
        time.sleep(1.5 if self.calls == 1 else 0)
        return np.tile(observation.state, (60, 1))
    """
    write_bench(tmp_path, "virtual")
    write_policy(tmp_path, "cold", slow_at_first)
    line = by_check(rig("doctor", "--policy", "cold", "--json"))["policy latency"]
    assert line["status"] == "ok" and float(line["finding"].split()[0]) < 1000


def test_a_mirrored_gripper_is_caught_by_doctor_and_by_teleop_before_anything_moves(
    tmp_path, stack, rig
):
    follower, leader = pty_arm(stack), pty_arm(stack, REST + 90 * np.eye(6)[GRIPPER])
    write_bench(tmp_path, follower.port, leader=leader.port)
    line = by_check(rig("doctor", "--json", expect=1))["leader and follower"]
    assert line["status"] == "fail" and "gripper reads at opposite ends" in line["finding"]
    assert "drive_mode" in rig("teleop", "--seconds", 0.2, expect=2).err
    assert not follower.ticks


def test_doctor_names_mixed_firmware(tmp_path, stack, rig):
    wire = pty_arm(stack)
    wire.bus.servos[ELBOW].write(0, bytes([3, 9]))
    write_bench(tmp_path, wire.port)
    assert "3.9 and 3.10" in by_check(rig("doctor", "--json"))["follower firmware"]["remedy"]


def moved(bench):
    findings = Findings()
    moves = first_move.try_joints(bench.supervisor, findings)
    assert not any(bench.wire.powered())
    return moves, {line.check: line for line in findings.lines}


@pytest.mark.parametrize("physics", [None, "so100", "so101"])
def test_the_first_move_tries_each_joint_a_little_slowly_and_weakly(physics):
    bench, limits = Stepped(fps=first_move.FPS, physics=physics), []
    bench.freeze(1)
    found = bench.wire.pose()
    bench.clock.after(8, lambda: limits.extend(servo.max_duty for servo in bench.servos))
    moves, lines = moved(bench)
    assert len(moves) == 6 and {line.status for line in lines.values()} == {"ok"}, lines
    assert all(4 <= move.moved_deg < 5 and 5 < move.delay_ms < 100 for move in moves), moves
    poses = np.array([write.pose for write in bench.wire.writes])
    assert np.abs(poses - found).max() < 12 and np.abs(np.diff(poses, axis=0)).max() < 0.5
    # In physics, the joints that are still limp sink as the others lift the gripper off the table.
    taken = np.array([write.powered for write in bench.wire.writes]).argmax(axis=0)
    assert all(np.ptp(poses[first:, joint]) < 9 for joint, first in enumerate(taken))
    assert bench.wire.pose() == pytest.approx(poses[taken, range(6)], abs=1.5)
    assert 0 < max(limits) <= 0.4
    assert [servo[reg.TORQUE_LIMIT] for servo in bench.servos] == [1000] * 5 + [500]


@pytest.mark.parametrize("ailment", ["reversed", "a turn out"])
def test_the_first_move_stops_at_once_on_a_wrong_direction_or_a_runaway(ailment):
    bench = Stepped(fps=first_move.FPS)
    wrist = bench.servos[WRIST]
    if ailment == "reversed":
        wrist.reversed = True
    else:
        wrist.firmware = Firmware(mode_clears_turns=False, shows_turns=False)
        wrist.zero_ticks += 4096
    found = wrist.shaft_ticks
    moves, lines = moved(bench)
    assert len(moves) == 2 and lines["move"].status == "fail"
    assert "wrist_flex moved the wrong way" in lines["move"].finding
    assert abs(wrist.shaft_ticks - found) * 360 / 4095 < 2.5


def test_the_first_move_names_a_joint_that_is_stuck_and_goes_on():
    bench = Stepped(fps=first_move.FPS)
    bench.block(ELBOW)
    moves, lines = moved(bench)
    assert len(moves) == 6 and [k for k, v in lines.items() if v.status != "ok"] == [
        "move elbow_flex"
    ]


def test_space_stops_the_first_move():
    bench = Stepped(fps=first_move.FPS)
    bench.person.at[50].append(bench.person.stop)
    assert moved(bench)[1]["move"].finding == "stopped before the end"


def test_doctor_moves_a_real_port_only_when_told_and_only_from_limp(tmp_path, stack, rig):
    wire = pty_arm(stack)
    write_bench(tmp_path, wire.port)
    assert "--yes" in by_check(rig("doctor", "--move", "--json", expect=1))["move"]["remedy"]
    assert not wire.writes
    result = rig("doctor", "--move", "--json", typed="\n").json
    assert len(result["moves"]) == 6 and 0 < result["round_trip_ms"]["follower"] < 20
    hold_up(wire.bus.servos)
    assert (
        "powered"
        in by_check(rig("doctor", "--move", "--yes", "--json", expect=1))["move"]["finding"]
    )


def test_a_report_holds_the_facts_and_no_secret_or_home_path(tmp_path, stack, rig, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    wire, bench = pty_arm(stack), tmp_path / "my bench"
    cameras = {
        "a": "rtsp://me:hunter2@127.0.0.1:1/?key=k3y",
        "b": "/home/ada/b.mp4",
        "c": "~/c.mp4",
    }
    write_bench(bench, wire.port, cameras | {"d": RED})
    for _ in range(2):
        rig("doctor", "--bench", bench, "--report", "report.json", expect=1)
    text = (tmp_path / "report.json").read_text()
    assert not any(word in text for word in ("hunter2", "k3y", "ada/", str(tmp_path), "# mine"))
    report = json.loads(text)
    assert report["packages"]["mujoco"] and report["follower calibration"]["gripper"]["id"] == 6
    assert bytes.fromhex(report["follower gripper registers"])[:2] == bytes([3, 10])
    assert "camera b" in {line["check"] for line in report["checks"] if line["status"] == "fail"}
    assert "no report" in rig("doctor", "--report", bench / "bench.toml", expect=2).err
    (bench / "bench.toml").write_text("fsp = 30")
    rig("doctor", "--bench", bench, "--report", "report.json", expect=2)
    assert "fsp" in json.loads((tmp_path / "report.json").read_text())["error"]


def test_the_table_is_measured_by_touch_and_doctor_says_so(tmp_path, stack, rig):
    wire = pty_arm(stack, TOUCHING)
    write_bench(tmp_path, wire.port)
    assert by_check(rig("doctor", "--json"))["table"]["status"] == "warn"
    assert "--yes" in rig("table", expect=2).err
    result = rig("table", "--model", "so101", "--json", typed="\n").json
    assert result["height_mm"] == pytest.approx(geometry("so101")(TOUCHING).height_mm[0], abs=0.5)
    settings = load_bench_config(tmp_path).settings
    assert (settings.table.height_mm, settings.follower.model) == (result["height_mm"], "so101")
    assert "# mine" in (tmp_path / "bench.toml").read_text() and not wire.writes
    assert by_check(rig("doctor", "--json"))["table"]["status"] == "ok"


def test_a_gripper_in_the_air_or_under_power_measures_no_table(tmp_path, stack, rig):
    wire = pty_arm(stack, np.zeros(6))
    write_bench(tmp_path, wire.port)
    assert "not touching" in rig("table", "--yes", expect=2).err
    assert load_bench_config(tmp_path).settings.table.height_mm is None
    assert rig("table", "--yes", "--force", "--json").json["height_mm"] > 180
    hold_up(wire.bus.servos)
    assert "is powered" in rig("table", "--yes", expect=2).err


def test_the_table_is_taken_from_a_recording(tmp_path, rig):
    assert "simulated" in rig("table", expect=2).err
    (tmp_path / "bench.toml").write_text(SMALL_SIM)
    rig("record", "--task", "cube", "--lockstep", "--out", "demo")
    write_bench(tmp_path, "virtual")
    assert -2 < rig("table", "demo", "--model", "so100", "--json").json["height_mm"] < 8


@pytest.mark.shared_data
@pytest.mark.parametrize(
    ("name", "height_mm"), [("v3.0-percent-a", -21), ("v2.1-legacy-degrees-a", 48)]
)
def test_real_recordings_give_the_heights_of_the_makers_meshes(tmp_path, rig, name, height_mm):
    write_bench(tmp_path, "virtual")
    result = rig("table", DATASETS / name, "--model", "so101", "--json").json
    assert result["height_mm"] == pytest.approx(height_mm, abs=4)


def test_init_offers_to_measure_the_table(tmp_path, stack, terminal):
    wire = pty_arm(stack, TOUCHING)
    (tmp_path / "arm.json").write_bytes(CALIBRATION.to_json())
    flags = ["--no-leader", "--no-cameras", "--no-rest", "--follower-calibration", "arm.json"]
    screen = terminal("init", "--follower-port", wire.port, *flags)
    screen.press("y\n", after="Measure the table")
    screen.press("SO-101\n", after="SO-100 or an SO-101")
    screen.press("\n", after="Stand the shut gripper")
    assert screen.wait() == 0
    settings = load_bench_config(tmp_path).settings
    assert settings.table.height_mm is not None and settings.follower.model == "so101"
