"""Every command on a bench with two arms, and an SO arm on a LeKiwi's bus."""

import json
import logging
import re
import sys
import threading
from copy import copy

import numpy as np
import pytest
from lerobot.robots.bi_so_follower import BiSOFollower, BiSOFollowerConfig
from lerobot.robots.so_follower import SOFollowerConfig
from lerobot.scripts.lerobot_train import main as lerobot_train
from msgspec import to_builtins

from rig.bench.config import load_bench_config
from rig.calibration.file import Calibration, JointCalibration
from rig.calibration.health import load_calibration
from rig.hardware import registers as reg
from rig.joints import SIDES, TWO_ARMS
from rig.recordings.reader import Dataset
from rig.setup.storing import replace_file
from tests.support.benches import BLUE, RED, pty_arm, wait_until, write_bench
from tests.support.data import CALIBRATION, REST, coloured, write_video
from tests.support.stepped import GRIPPER, PAN, hold_up
from tests.support.two_arms import (
    CALIBRATIONS,
    PLACES,
    hands_on_leaders,
    hold_at,
    pty_arms,
    write_pair,
)

LEFT, RIGHT = FOLLOWERS = PLACES[:2]
VIRTUAL = '[follower.left]\nport = "virtual"\n{}\n[follower.right]\nport = "virtual"\n{}\n'


def lerobots_robot(folder, wires):
    arms = {f"{side}_arm_config": SOFollowerConfig(wires["follower", side].port) for side in SIDES}
    return BiSOFollower(
        BiSOFollowerConfig(id="follower", calibration_dir=folder / "calibration", **arms)
    )


def test_four_ports_record_what_lerobot_trains_on_and_rig_runs(tmp_path, stack, rig, monkeypatch):
    wires = pty_arms(stack)
    cameras = {"left_wrist": write_video(tmp_path / "a.mp4", coloured(RED))}
    write_pair(
        tmp_path, wires, cameras | {"front": write_video(tmp_path / "b.mp4", coloured(BLUE))}
    )
    moves = np.zeros(12)
    moves[[PAN, 6 + PAN, 6 + GRIPPER]] = -8, 5, 20
    with hands_on_leaders(wires, lambda time_s: np.tile(REST, 2) + min(2 * time_s, 1) * moves):
        result = rig("record", "--task", "fold", "--seconds", 1, "--out", "demos", "--yes")
    dataset = Dataset(tmp_path / "demos")
    motion = dataset.motion(dataset.episodes[0])
    assert motion.action[-1] == pytest.approx(np.tile(REST, 2) + moves, abs=0.2)
    assert motion.state[-1] == pytest.approx(motion.action[-1], abs=0.5)
    assert not any(wires["leader", side].ticks for side in SIDES)
    info, theirs = (
        json.loads((tmp_path / "demos/meta/info.json").read_text()),
        lerobots_robot(tmp_path, wires),
    )
    assert info["robot_type"] == theirs.robot_type
    assert info["features"]["action"]["names"] == list(theirs.action_features)

    printed = dict(line.split(":", 1) for line in result.err.splitlines() if ":  " in line)
    small = "--steps=2 --batch_size=2 --num_workers=0 --policy.device=cpu --policy.dim_model=32 "
    small += "--policy.dim_feedforward=32 --policy.n_encoder_layers=1 --policy.use_vae=false "
    small += "--policy.pretrained_backbone_weights=null"
    monkeypatch.setattr(sys, "argv", [*printed["Train"].split(), *small.split()])
    for key in ("handlers", "level"):  # which the trainer sets for the whole process
        monkeypatch.setattr(logging.root, key, copy(getattr(logging.root, key)))
    lerobot_train()
    add, run = printed["Run"].split("&&")
    rig(*add.split()[1:])
    ran = rig(*run.split()[1:], "--seconds", 0.5, "--json").json
    assert (ran["fault"], ran["arm"]) == (None, "released")
    played = Dataset(ran["recording"])
    moved = np.ptp(played.motion(played.episodes[0]).action, axis=0)
    assert moved[PAN] > 1 and moved[6 + PAN] > 1


def test_replay_teleop_and_a_session_drive_two_simulated_arms(tmp_path, rig):
    sim = (
        VIRTUAL.format("", "").replace("virtual", "sim")
        + '[cameras.right_wrist]\nsource = "sim"\nwidth = 32\n'
    )
    (tmp_path / "bench.toml").write_text(sim)
    rig("record", "--task", "cube", "--seconds", 0.7, "--lockstep", "--out", "demos")
    errors = rig("replay", "demos", "--lockstep", "--json").json["error"]
    assert tuple(errors) == TWO_ARMS.names and max(e["max"] for e in errors.values()) < 1
    policies = ("--policy", "scripted", "--policy", "hold", "--trials", 1, "--seconds", 0.3)
    assert rig("session", *policies, "--yes", "--json").json["finished"]
    assert "[leader.left] and [leader.right]" in rig("teleop", expect=2).err
    leaders = VIRTUAL.format("", "").replace("follower", "leader")
    (tmp_path / "bench.toml").write_text(VIRTUAL.format("", "") + leaders)
    result = rig("teleop", "--seconds", 0.1, "--json")
    assert result.json["arm"] == "released" and "Nothing keeps the two arms" in result.err


def test_init_adopts_lerobots_four_files_and_the_other_commands_take_each_arm(
    tmp_path, stack, rig, monkeypatch
):
    monkeypatch.setenv("HF_LEROBOT_CALIBRATION", str(tmp_path / "lerobot"))
    for (arm, side), calibration in CALIBRATIONS.items():
        kind = "robots/so_follower" if arm == "follower" else "teleoperators/so_leader"
        (tmp_path / "lerobot" / kind).mkdir(parents=True, exist_ok=True)
        (tmp_path / "lerobot" / kind / f"mine_{side}.json").write_bytes(calibration.to_json())
    wires = pty_arms(stack)
    ports = [f"--{arm}-port={side}={wire.port}" for (arm, side), wire in wires.items()]
    init = ("init", "--no-cameras", "--rest", "--yes")
    assert "--follower-port right=PORT" in rig(*init, ports[0], expect=2).err
    assert "left= or right=" in rig(*init, *ports[:2], "--leader-port", "x", expect=2).err
    assert "not understood" in rig(*init, "--follower-port", "rihgt=x", expect=2).err
    for place in (RIGHT, ("leader", "right")):
        hold_at(wires, place, REST + 9 * np.eye(6)[PAN])
    assert "`base`" in rig(*init, *ports).err
    followers = load_bench_config(tmp_path).settings.followers
    assert [entry.rest["shoulder_pan"] for entry in followers.values()] == pytest.approx(
        [0, 9], abs=0.1
    )
    theirs = lerobots_robot(tmp_path, wires)
    for arm in (theirs.left_arm, theirs.right_arm):
        arm.bus.connect()
        assert arm.is_calibrated
        arm.bus.disconnect()

    for place, wrist_deg in ((LEFT, 75), (RIGHT, 60)):
        hold_at(wires, place, [0, 20, 15, wrist_deg, 0, 0])
    heights_mm = rig("table", "--model", "so101", "--yes", "--json").json["heights_mm"]
    table = load_bench_config(tmp_path).settings.table
    assert [table.height_of(side) for side in SIDES] == list(heights_mm.values())
    assert table.height_of("left") != table.height_of("right")
    path = tmp_path / "bench.toml"
    path.write_text(path.read_text().replace("# base", "base"))
    doctor = rig("doctor", "--json").json
    assert list(doctor["round_trip_ms"]) == [f"{side} {arm}" for arm, side in PLACES]
    assert [line["status"] for line in doctor["checks"] if line["check"] == "bases"] == ["ok"]
    assert "--side" in rig("motors", "--assign", "gripper", expect=2).err
    assert "--side" in rig("calibrate", "--port", wires[LEFT].port, expect=2).err


def test_init_warns_of_exchanged_sides_only_until_they_are_put_right(
    tmp_path, stack, rig, monkeypatch
):
    monkeypatch.setenv("HF_LEROBOT_CALIBRATION", str(tmp_path / "lerobot"))
    (theirs := tmp_path / "lerobot/robots/so_follower").mkdir(parents=True)
    for place in FOLLOWERS:
        (theirs / f"mine_{place[1]}.json").write_bytes(CALIBRATIONS[place].to_json())
    left, right = (wire.port for wire in pty_arms(stack, FOLLOWERS).values())
    init = ("init", "--no-cameras", "--no-leader", "--rest", "--yes", "--force")
    swapped = rig(*init, f"--follower-port=left={right}", f"--follower-port=right={left}")
    assert "sides exchanged" in swapped.err
    mended = rig(*init, f"--follower-port=left={left}", f"--follower-port=right={right}")
    assert "sides exchanged" not in mended.err
    config = load_bench_config(tmp_path)
    for side, entry in config.settings.followers.items():
        assert config.calibration(entry).entries == CALIBRATIONS["follower", side].entries


def test_a_link_to_a_port_is_the_same_port(tmp_path, stack, rig):
    wires = pty_arms(stack, FOLLOWERS)
    (link := tmp_path / "link").symlink_to(wires[RIGHT].port)
    ports = (f"--follower-port=left={link}", f"--follower-port=right={wires[RIGHT].port}")
    assert "same port" in rig("init", "--no-cameras", "--yes", *ports, expect=2).err
    wires[LEFT].port = str(link)
    write_pair(tmp_path, wires)
    assert "2 arms have the port" in rig("park", expect=2).err


def test_calibrating_one_side_leaves_the_other_alone(tmp_path, stack, rig):
    wires = pty_arms(stack, FOLLOWERS)
    write_pair(tmp_path, wires)
    with (tmp_path / "bench.toml").open("a") as file:
        file.write("\n[table]\nheight_mm = 4\n")

    def hand():
        for _ in range(5):
            reads = len(wires[RIGHT].reads_s)
            wait_until(lambda reads=reads: len(wires[RIGHT].reads_s) > reads + 1)
            for servo in wires[RIGHT].bus.servos:
                servo.shaft_ticks += 400

    threading.Thread(target=hand, daemon=True).start()
    rig("calibrate", "--side", "right", "--seconds", 1, "--no-rest")
    config = load_bench_config(tmp_path)
    left, right = config.settings.followers.values()
    assert config.calibration(left).entries == CALIBRATIONS[LEFT].entries and left.rest
    assert config.calibration(right).spans_deg[PAN] == pytest.approx(176, abs=1) and not right.rest
    assert config.settings.table.height_mm == {"left": 4}
    assert not any(servo.eeprom_writes for servo in wires[LEFT].bus.servos)


def test_swapped_ports_are_refused_and_restoring_does_not_cover_them_up(tmp_path, stack, rig):
    wires = pty_arms(stack, FOLLOWERS)
    write_pair(tmp_path, {LEFT: wires[RIGHT], RIGHT: wires[LEFT]})
    assert "left follower's calibration" in rig("run", "--policy", "hold", expect=2).err
    assert "hold the right follower's" in rig("calibrate", "--restore", expect=2).err
    assert not any(wire.writes for wire in wires.values())


def test_park_puts_both_away_and_release_frees_the_arm_that_it_can_reach(tmp_path, stack, rig):
    wires = pty_arms(stack, FOLLOWERS, REST + 6 * np.eye(6)[PAN])
    write_pair(tmp_path, wires)
    hold_up(wires[RIGHT].bus.servos)
    assert rig("park", "--json").json["arm"] == "released"
    for wire in wires.values():
        assert not any(wire.powered()) and wire.pose() == pytest.approx(REST, abs=1)
    hold_up(wires[RIGHT].bus.servos)
    wires[LEFT].port = "/dev/unplugged"
    write_pair(tmp_path, wires)
    assert re.search("still be powered.*--release", rig("park", expect=2).err, re.DOTALL)
    assert "Only the right arm's" in rig("park", "--release", "--yes", expect=1).err
    assert not any(wires[RIGHT].powered())


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('[follower.left]\nport = "virtual"\n', r"under \[follower.left\] and \[follower.right\]"),
        (VIRTUAL.format("", '[leader]\nport = "virtual"'), r"\[leader\] holds port"),
        (VIRTUAL.format("", "").replace("right", "rihgt"), "holds left, rihgt"),
        (VIRTUAL.format("", "").replace("virtual", "sim", 1), "both `sim`"),
        (VIRTUAL.format("", "").replace("virtual", "COM3"), "2 arms have the port COM3"),
        (VIRTUAL.format("base = { y_mm = 150 }", ""), "only the left follower"),
        (VIRTUAL.format("base = { y_mm = 0.15 }", "base = { y_mm = -0.15 }"), "in millimetres"),
        (VIRTUAL.format("base = { y_mm = nan }", "base = {}"), "follower.left.base.y_mm"),
        (VIRTUAL.format("base = { y = 150 }", "base = {}"), "unknown key `follower.left.base.y`"),
        (VIRTUAL.format("", "[table]\nheight_mm = { lft = 3 }"), "Did you mean `left`"),
        (VIRTUAL.format("rest = { left_gripper = 3 }", ""), "Did you mean `gripper`"),
    ],
)
def test_a_mistake_about_two_arms_is_named(tmp_path, rig, text, words):
    (tmp_path / "bench.toml").write_text(text)
    assert re.search(words, rig("run", "--policy", "hold", expect=2).err)


def test_bases_that_look_mirrored_are_remarked_on(tmp_path, rig):
    (tmp_path / "bench.toml").write_text(VIRTUAL.format("base = {}", "base = { y_mm = 300 }"))
    assert "stands on the right" in rig("run", "--policy", "hold", "--seconds", 0.1).err


def test_an_so_arm_on_a_lekiwis_bus_runs_and_its_wheels_are_left_alone(tmp_path, stack, rig):
    wheels = {
        f"base_{place}_wheel": JointCalibration(7 + at, 0, 0, 0, 4095)
        for at, place in enumerate(("left", "back", "right"))
    }
    lekiwi = Calibration(Calibration.of_arms({"arm": CALIBRATION}).entries | wheels)
    wire = pty_arm(stack, [*REST, 0, 0, 0], lekiwi)
    write_bench(tmp_path, wire.port, leader="virtual", calibration=lekiwi)
    path = tmp_path / "calibration/arm.json"
    assert not rig("check", path, "--json").json["findings"]
    assert rig("teleop", "--seconds", 0.2, "--json").json["arm"] == "released"
    assert {servo for write in wire.writes for servo in write.data} == {*CALIBRATION.ids.values()}
    assert any(write.values(reg.GOAL_POSITION) for write in wire.writes)
    replace_file(path, CALIBRATIONS[RIGHT])  # as rig calibrate does
    expected = Calibration.of_arms({"arm": CALIBRATIONS[RIGHT]}).entries | wheels
    assert json.loads(path.read_text()) == to_builtins(expected)


@pytest.mark.parametrize(
    ("joint", "ends", "kinds"),
    [
        ("wrist_roll_2", (0, 4095), []),
        ("forearm_twist", (0, 4095), []),
        ("forearm_twist", (12, 4090), ["full-turn"]),
        ("arm_elbow_flex", (0, 4095), ["full-turn"]),
    ],
)
def test_only_a_joint_that_may_turn_freely_may_span_the_encoder(tmp_path, rig, joint, ends, kinds):
    entries = CALIBRATION.entries | {joint: JointCalibration(7, 0, 0, *ends)}
    (path := tmp_path / "arm.json").write_bytes(Calibration(entries).to_json())
    findings = rig("check", path, "--json", expect=int(bool(kinds))).json["findings"]
    assert [finding["kind"] for finding in findings] == kinds
    assert kinds or load_calibration(path).layout.names == tuple(entries)
