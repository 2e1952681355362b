"""From the box to a bench: motors, calibration, init, doctor, park."""

import io
import json
import os
import signal
import threading

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from rig.bench.config import load_bench_config
from rig.bench.settings import CameraEntry
from rig.calibration.file import SO_IDS
from rig.calibration.health import judge, load_calibration
from rig.calibration.sweep import Sweep
from rig.clock import RealClock, SteppedClock
from rig.errors import Refused
from rig.hardware import registers as reg
from rig.hardware import scan
from rig.hardware.arm import Arm
from rig.hardware.bus import Bus
from rig.hardware.follower import Follower, Gains
from rig.prompts import Questions
from rig.setup import by_hand, camera_names, discovery, motors, storing
from rig.sim.bus import VirtualBus
from rig.sim.pty import serve_on_pty
from rig.sim.servo import Firmware, VirtualServo
from tests.support.benches import BLUE, RED, pty_arm, wait_until, write_bench
from tests.support.data import CALIBRATION, REST, SHARED, coloured, write_video
from tests.support.stepped import ELBOW, GRIPPER, ROLL, Stepped, hold_up

SPANS = [2700, 2350, 2200, 2300, 3860, 1400]


@given(st.integers(0, 4095), st.integers(-2047, 2047), st.integers(1100, 3300))
@example(first=4095 - 1000, offset=0, span=2000)  # centred, it would need an offset of 2048
@example(first=3900, offset=0, span=2000)
def test_a_sweep_is_right_wherever_the_seam_and_the_horn_fall(first, offset, span):
    sweep = Sweep.starting_at(first)
    for ticks in [*range(first, first + span, 150), first + span]:
        sweep = sweep.moved_to(ticks % 4096)
    entry = sweep.centred(1, offset)
    assert not judge({"shoulder_pan": entry})
    assert entry.range_max - entry.range_min == span
    assert abs((entry.range_min + entry.range_max) / 2 - 2047) <= 1.5
    assert (first + offset - entry.homing_offset) % 4096 == entry.range_min


def test_a_wrist_with_no_stops_keeps_the_whole_circle_and_its_first_pose_as_zero():
    sweep = Sweep.starting_at(300)
    for ticks in range(300, 4800, 100):
        sweep = sweep.moved_to(ticks % 4096)
    entry = sweep.centred(5, 0)
    assert (entry.range_min, entry.range_max, (300 - entry.homing_offset) % 4096) == (0, 4095, 2047)


def sweeping(bench, spans=SPANS):
    moves = iter([1] * 20 + [-1] * 20)

    def go_on(_):
        direction = next(moves, 0)
        for servo, span in zip(bench.servos, spans, strict=True):
            servo.shaft_ticks += direction * span / 20
        return bool(direction)

    return by_hand.sweep(bench.loop.robot.bus, SO_IDS, bench.clock, go_on)


def test_a_joint_that_was_hardly_moved_is_refused_and_nothing_is_written():
    bench = Stepped()
    with pytest.raises(Refused, match=r"elbow_flex.*hardly moved"):
        sweeping(bench, [2700, 2350, 60, 2300, 3860, 1400])
    assert not any(servo.eeprom_writes for servo in bench.servos)


def test_a_powered_arm_is_not_dropped_to_calibrate_it():
    with pytest.raises(Refused, match="is powered"):
        sweeping(Stepped(before=hold_up))


def test_a_failed_save_puts_the_old_calibration_back_and_a_signal_waits(tmp_path):
    bench = Stepped()
    bus, new = bench.loop.robot.bus, sweeping(bench)
    with pytest.raises(Refused, match="put back"):
        storing.commit(bus, new, lambda: (tmp_path / "no/file").write_text(""))
    Arm(bus, CALIBRATION, "arm")
    bench.bus.tap = lambda to, instruction, _: (
        instruction == 3 and os.kill(os.getpid(), signal.SIGINT)
    )
    storing.commit(bus, new)
    for servo in bench.servos:
        servo.power_cycle()
    Arm(bus, new, "arm")


@pytest.mark.parametrize(
    "firmware", [Firmware(), Firmware(keeps_turns=False), Firmware(mode_clears_turns=False)]
)
def test_a_new_offset_leaves_no_servo_a_turn_out_or_asks_for_a_power_cycle(firmware, capsys):
    bench = Stepped()
    bus, elbow = bench.loop.robot.bus, bench.servos[ELBOW]
    elbow.firmware = firmware
    elbow.shaft_ticks += 2000  # across its old wraparound
    storing.commit(bus, new := sweeping(bench))
    asked = "elbow_flex is a turn out" in capsys.readouterr().err
    assert asked == (not firmware.mode_clears_turns) == (not 0 <= elbow.position_ticks < 4096)
    follower = Follower(bus, new, "follower", Gains())
    if asked:
        with pytest.raises(Refused, match="off and on"):
            follower.configure()
        elbow.power_cycle()
    follower.configure()


def test_calibrate_keeps_the_old_file_retakes_rest_and_suits_stock_lerobot(tmp_path, stack, rig):
    from lerobot.robots.so_follower import SO101Follower, SO101FollowerConfig

    wire = pty_arm(stack)
    write_bench(tmp_path, wire.port)
    rig("table", "--yes")
    reading, writing = os.pipe()

    def hand():
        os.write(writing, b"\n")
        for direction in [0] + [1] * 5 + [-1] * 4 + [0]:
            for servo, span in zip(wire.bus.servos, SPANS, strict=True):
                servo.shaft_ticks += direction * span / 5
            reads = len(wire.reads_s)
            wait_until(lambda reads=reads: len(wire.reads_s) > reads + 2)
        os.write(writing, b"\ny\n")
        os.close(writing)

    threading.Thread(target=hand, daemon=True).start()
    with open(reading) as typed:
        assert "swept" in rig("calibrate", typed=typed).err
    new = load_calibration(tmp_path / "calibration/arm.json")
    assert [entry.range_max - entry.range_min for entry in new.entries.values()] == pytest.approx(
        SPANS, abs=2
    )
    assert load_bench_config(tmp_path).settings.table.height_mm is None
    (kept,) = (tmp_path / "calibration").glob("arm.2*.json")
    assert kept.read_bytes() == CALIBRATION.to_json()
    assert load_bench_config(tmp_path).settings.follower.rest["gripper"] == pytest.approx(
        20, abs=0.3
    )
    robot = SO101Follower(
        SO101FollowerConfig(wire.port, id="arm", calibration_dir=tmp_path / "calibration")
    )
    robot.bus.connect()
    assert robot.is_calibrated
    robot.disconnect()

    kept.replace(tmp_path / "calibration/arm.json")
    assert "--restore" in rig("run", "--policy", "hold", expect=2).err
    rig("calibrate", "--restore")
    assert wire.bus.servos[ELBOW][reg.HOMING_OFFSET] == -340


@pytest.mark.parametrize(
    ("joint", "change", "kind"),
    [
        ("shoulder_pan", {"range_min": 2000, "range_max": 2000}, "unswept"),
        ("gripper", {"range_min": 2000, "range_max": 2000}, "unswept"),
        ("wrist_flex", {"range_max": 4368}, "beyond-encoder"),
        ("elbow_flex", {"range_min": 0, "range_max": 4095}, "full-turn"),
        ("wrist_roll", {"homing_offset": 2048}, "offset"),
    ],
)
def test_check_and_run_judge_a_calibration_alike(tmp_path, rig, joint, change, kind):
    write_bench(tmp_path, "virtual")
    path = tmp_path / "calibration/arm.json"
    assert rig("check", path, "--json").json["findings"] == []
    entries = json.loads(path.read_text())
    entries[joint] |= change
    path.write_text(json.dumps(entries))
    (finding,) = rig("check", path, "--json", expect=1).json["findings"]
    assert finding["kind"] == kind and finding["detail"].startswith(joint)
    assert joint in rig("run", "--policy", "hold", expect=2).err


@pytest.mark.shared_data
@pytest.mark.parametrize(
    ("name", "kinds"),
    [
        *((f"current-{letter}", []) for letter in "abcd"),
        ("current-unswept-pan", ["unswept"]),
        ("draft-keyed-by-id", ["old-format"]),
        ("legacy-so100-a", ["old-format"]),
        ("legacy-so100-float-offsets", ["old-format"]),
        ("legacy-so100-all-degree", ["old-format"]),
        ("legacy-so101", ["old-format"]),
    ],
)
def test_real_calibration_files(rig, name, kinds):
    for arm in ["follower"] if name.startswith("draft") else ["follower", "leader"]:
        path = SHARED / "calibration" / name / f"{arm}.json"
        findings = rig("check", path, "--json", expect=len(kinds)).json["findings"]
        assert [finding["kind"] for finding in findings] == kinds


def test_a_lone_servo_is_found_at_any_id_and_rate_and_given_its_own():
    clock, servo = SteppedClock(), VirtualServo({reg.ID: 77, reg.BAUD_RATE: 4}, 2000)
    bus = Bus(VirtualBus([servo], clock).open, clock)
    assert [(found.id, found.baud_rate) for found in scan.scan(bus)] == [(77, 115_200)]
    scan.assign(bus, 3, clock)
    servo.power_cycle()
    assert (servo[reg.ID], servo[reg.BAUD_RATE]) == (3, 0)
    with pytest.raises(Refused, match="Servos 1, 2, 3, 4, 5, 6 answer"):
        scan.assign(Stepped().loop.robot.bus, 3, clock)


def test_motors_assigns_and_lists(stack, rig):
    port = stack.enter_context(serve_on_pty(VirtualBus([VirtualServo({}, 2000)], RealClock())))
    result = rig("motors", "--port", port, "--assign", "gripper", "--json")
    assert result.json["servos"] == [
        {
            "id": 6,
            "baud_rate": 1_000_000,
            "model": 777,
            "supply_v": 12,
            "temperature_c": 30,
            "error_bits": 0,
        }
    ]


def test_motors_assigns_all_six_one_at_a_time_from_the_gripper_down(rig, monkeypatch):
    servos = [VirtualServo({}, 2000) for _ in range(6)]
    bus = VirtualBus([], clock := SteppedClock())  # or else each scan waits 2 s for absent servos
    monkeypatch.setattr(motors, "open_bus", lambda *_: Bus(bus.open, clock))

    class Hand:
        """Plugs the next servo in, and presses Enter."""

        unplugged = iter(servos)

        def readline(self):
            bus.servos = [next(self.unplugged)]
            return "\n"

    rig("motors", "--port", "virtual", "--assign", "all", typed=Hand())
    assert [servo[reg.ID] for servo in servos] == [6, 5, 4, 3, 2, 1]


def test_calibrating_the_leader_leaves_the_follower_and_its_rest_pose_alone(tmp_path, stack, rig):
    follower, leader = pty_arm(stack), pty_arm(stack)
    write_bench(tmp_path, follower.port)
    with (tmp_path / "bench.toml").open("a") as file:
        file.write(f'[leader]\nport = "{leader.port}"\ncalibration = "calibration/leader.json"\n')
    before = (tmp_path / "bench.toml").read_text()

    def hand():
        for _ in range(5):
            reads = len(leader.reads_s)
            wait_until(lambda reads=reads: len(leader.reads_s) > reads + 2)
            for servo, span in zip(leader.bus.servos, SPANS, strict=True):
                servo.shaft_ticks += span / 5

    threading.Thread(target=hand, daemon=True).start()
    rig("calibrate", "--arm", "leader", "--seconds", 2)
    swept = load_calibration(tmp_path / "calibration/leader.json").entries.values()
    assert [entry.range_max - entry.range_min for entry in swept] == pytest.approx(SPANS, abs=2)
    assert (tmp_path / "bench.toml").read_text() == before
    assert not any(servo.eeprom_writes for servo in follower.bus.servos)


def test_init_adopts_lerobots_calibration_and_writes_a_bench_that_runs(
    tmp_path, stack, rig, monkeypatch
):
    monkeypatch.setenv("HF_LEROBOT_CALIBRATION", str(tmp_path / "lerobot"))
    theirs = tmp_path / "lerobot/robots/so_follower"
    theirs.mkdir(parents=True)
    (theirs / "a_stale_one.json").write_bytes(CALIBRATION.to_json().replace(b"1900", b"1800"))
    (theirs / "mine.json").write_bytes(CALIBRATION.to_json())
    follower, leader = pty_arm(stack), pty_arm(stack, REST + 85 * np.eye(6)[GRIPPER])
    write_video(tmp_path / 'a "b".mp4', coloured(RED))
    init = (
        "init",
        "--follower-port",
        follower.port,
        "--leader-port",
        leader.port,
        "--camera",
        'front=a "b".mp4',
    )
    assert "gripper reads at opposite ends" in rig(*init, "--rest", expect=2).err
    leader.bus.servos[GRIPPER].shaft_ticks = follower.bus.servos[GRIPPER].shaft_ticks
    leader.bus.servos[ROLL].shaft_ticks += 683
    assert "wrist_roll reads 60° apart" in rig(*init, "--rest", expect=2).err
    leader.bus.servos[ROLL].shaft_ticks -= 683
    assert "--rest" in rig(*init, expect=2).err
    rig(*init, typed="y\n")
    assert not follower.ticks
    assert (tmp_path / "calibration/follower.json").read_bytes() == CALIBRATION.to_json()
    assert list(load_bench_config(tmp_path).settings.follower.rest.values()) == pytest.approx(
        REST, abs=0.11
    )
    assert (tmp_path / "views/front.png").is_file()
    rig("run", "--policy", "hold", "--seconds", 0.2)
    assert "--force" in rig(*init, expect=2).err


def test_an_arm_is_found_by_unplugging_it_and_gets_its_stable_path(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("\n\n"))
    ports = iter([{"a", "b"}, {"a"}, {"a"}, {"a", "c"}])
    assert discovery.find_by_unplugging("leader", Questions(False), lambda: next(ports)) == "c"
    link = tmp_path / "serial/by-id/usb-1a86"
    link.parent.mkdir(parents=True)
    link.symlink_to(tmp_path / "ttyACM0")
    assert discovery.stable_path(str(tmp_path / "ttyACM0"), ["serial/by-id"], tmp_path) == str(link)


def test_cameras_are_shown_and_named(tmp_path, monkeypatch, capsys):
    sources = [
        str(write_video(tmp_path / f"{at}.mp4", coloured(c))) for at, c in enumerate((RED, BLUE))
    ]
    monkeypatch.setattr("sys.stdin", io.StringIO("\nmy wrist\nwrist\n"))
    assert camera_names.choose_cameras([*sources, "gone"], tmp_path, Questions(False)) == {
        "wrist": CameraEntry(sources[1])
    }
    assert "▀" in capsys.readouterr().err


def test_release_asks_first_and_goes_on_past_a_silent_servo(tmp_path, stack, rig):
    wire = pty_arm(stack)
    hold_up(wire.bus.servos)
    write_bench(tmp_path, wire.port)
    rig("park", "--release", expect=2)
    assert all(wire.powered())
    wire.bus.servos[ELBOW].silent = True
    assert "elbow_flex" in rig("park", "--release", typed="\n", expect=1).err
    assert wire.powered() == [False, False, True, False, False, False]
