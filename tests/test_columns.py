"""Datasets whose columns are more than six angles in the usual order: reading, check and replay."""

import json

import cv2
import numpy as np
import pyarrow.parquet as pq
import pytest
from lerobot.datasets.lerobot_dataset import LeRobotDataset

from rig.columns import Columns, pair
from rig.errors import Refused
from rig.joints import SO_ARM, SO_JOINTS, TWO_ARMS
from rig.recordings.detect_units import detect_units
from rig.recordings.reader import Dataset
from rig.rollouts.recorded_motion import columns_for
from rig.rollouts.replay import ReplaySource
from tests.support.datasets import wander, write_dataset
from tests.support.stepped import LIMITS

POS = [f"{joint}.pos" for joint in SO_JOINTS]
ABC = np.argsort(POS)  # as ROS publishes them
SORTED = sorted(POS)
STATE, ACTION = wander(0)
WHEELS = np.repeat([[0.1, 0, 120], [0.1, 0, -120.0]], 20, axis=0)
LEKIWI = [*(f"arm_{name}" for name in POS), "x.vel", "y.vel", "theta.vel"]
SAME_MOTION = {
    "state_order": (STATE[:, ABC], ACTION, SORTED, POS),
    "both_sorted": (STATE[:, ABC], ACTION[:, ABC], SORTED, SORTED),
    "names_by_index": (STATE[:, ABC], ACTION[:, ABC], *[{n: SORTED.index(n) for n in POS}] * 2),
    "names_from_1": (STATE[:, ABC], ACTION[:, ABC], *[{n: SORTED.index(n) + 1 for n in POS}] * 2),
    "groups": (STATE, ACTION, *[{"arm": POS[:5], "hand": POS[5:]}] * 2),
    "wide_state": (
        np.hstack([400 * np.sign(STATE - 40), STATE]),
        ACTION,
        [*(f"{j}.load" for j in SO_JOINTS), *POS],
        POS,
    ),
    "lekiwi": (np.hstack([STATE, WHEELS]), np.hstack([ACTION, WHEELS]), LEKIWI, LEKIWI),
    "unnamed_action": (STATE[:, ABC], ACTION[:, ABC], SORTED, None),
}


def write(root, state, action, state_names=POS, action_names=POS):
    return write_dataset(root, [(state, action)], names=(state_names, action_names))


def edit_info(root, old, new):
    (path := root / "meta/info.json").write_text(path.read_text().replace(old, new))


def numbered(stem, count):
    return [f"{stem}{at}" for at in range(count)]


@pytest.mark.parametrize(
    ("names", "parts"),
    [
        (LEKIWI[:7], "arm:angle:5 gripper:gripper:1 x.vel:velocity:1"),
        (
            TWO_ARMS.names,
            "left_arm:angle:5 left_gripper:gripper:1 right_arm:angle:5 right_gripper:gripper:1",
        ),
        (
            ["ee.x", "ee.y", "ee.z", "ee.wx", "ee.wy", "ee.wz", "ee.gripper_pos"],
            "ee_position:position:3 ee_rotation:rotvec:3 gripper:gripper:1",
        ),
        (numbered("left_eef_9d_", 9), "left_ee_position:position:3 left_ee_rotation:rot6d:6"),
        (["x", "y", "z", "roll", "pitch", "yaw"], "position:position:3 rotation:euler:3"),
        (
            ["dx", "dy", "qx", "qy", "qz", "qw"],
            "relative_position:position:2 rotation:quaternion:4",
        ),
        (["x", "y", "z", "wx", "wy"], "position:position:3 rotation:rotation:2"),
        (["left_hip_pitch", "left_hip_roll", "left_hip_yaw"], "left_arm:angle:3"),
        (["gripper.load", "mood"], "gripper.load:unknown:1 mood:unknown:1"),
    ],
)
def test_names_tell_the_kinds_and_the_parts(names, parts):
    found = [f"{p.name}:{p.form or p.kind}:{len(p.places)}" for p in Columns.of(names).parts]
    assert found == parts.split()


@pytest.mark.parametrize(
    ("state", "action", "places"),
    [
        (["follower_gripper", "follower_elbow"], ["elbow_target", "gripper_target"], (1, 0)),
        (["gripper", *numbered("eef_pos_", 3)], ["ee.z", "ee.x", "ee.y"], (3, 1, 2)),
        (["cube.x", "cube.y", "cube.z", "j1"], ["x", "y", "z"], (None,) * 3),
        (["x", "y", "gripper"], ["delta_x", "delta_y", "gripper"], (None, None, 2)),
        (numbered("motor_", 3), numbered("motor_", 2), (None, None)),
        (["motor_2", "motor_1"], ["motor_1", "motor_2"], (1, 0)),
        (numbered("state_", 2), numbered("action_", 2), (0, 1)),
        (["right_elbow.pos", "left_elbow.pos"], ["elbow_left.pos", "elbow_right.pos"], (1, 0)),
        (["right_motor", "left_motor"], ["left_joint", "right_joint"], (None, None)),
        (["a_elbow_flex", "a_wrist_flex"], ["b_wrist_flex", "b_elbow_flex"], (None, None)),
        (["arm_1_joint_0", "arm_0_joint_1", "jaw"], ["joint_1_arm_0", "jaw"], (1, 2)),
    ],
)
def test_columns_pair_only_if_they_hold_the_same_quantity(state, action, places):
    assert pair(Columns.of(state), Columns.of(action)).places == places


@pytest.mark.parametrize("case", SAME_MOTION)
def test_one_motion_is_judged_and_replayed_alike_however_it_is_stored(tmp_path, rig, case):
    root = write(tmp_path / "d", *SAME_MOTION[case])
    assert rig("check", root, "--json").json["units"] == "degrees"
    floor = rig("compare", root, "--window", 1, "--json").json["policies"]["state-copy"]
    assert floor["per_part"]["arm"]["mae"] == pytest.approx(np.abs(STATE - ACTION)[:, :5].mean())
    source = ReplaySource(Dataset(root), 0, None, LIMITS)
    assert source.states == pytest.approx(STATE)
    assert bool(source.doubts) == (case == "unnamed_action")
    assert ("theta.vel" in "".join(source.remarks)) == (case == "lekiwi")


def test_names_whose_places_give_no_order_are_refused(tmp_path):
    names = dict(zip(POS, (0, 1, 2, 2, 4, 5), strict=True))
    with pytest.raises(Refused, match="order is unknown"):
        Dataset(write(tmp_path / "d", STATE, ACTION, names, names))


def test_unnamed_joints_are_never_taken_for_an_so_arms_in_silence(tmp_path, rig):
    root = write(tmp_path / "d", STATE, ACTION, None, None)
    said = "taken to be an SO arm's"
    assert said in rig("check", root).out and said in rig("compare", root).out
    assert said in ReplaySource(Dataset(root), 0, None, LIMITS).doubts[0]


@pytest.mark.parametrize(
    "names", [None, ["x", "y", "z", "rx", "ry", "gripper"], [f"delta_{n}" for n in POS]]
)
def test_what_is_no_joint_position_is_never_replayed(tmp_path, rig, names):
    root = write(tmp_path / "d", STATE / 201, ACTION / 201, names, names)
    assert "not the joint positions" in rig("replay", root, "--lockstep", expect=2).err
    if "delta" not in str(names):
        assert rig("check", root, "--json").json["units"] is None


def test_ticks_wrap_only_at_the_encoders_end(tmp_path, rig):
    state, action = (np.round(2047 + rows * 4095 / 360) for rows in (STATE, ACTION))
    action[20] += 200
    assert not rig("check", write(tmp_path / "d", state, action), "--json").json["findings"]
    assert "raw encoder ticks" in rig("replay", "d", "--lockstep", expect=2).err
    arm = rig("compare", "d", "--window", 1, "--json").json["policies"]["state-copy"]["per_part"][
        "arm"
    ]
    wanted = np.abs(state - action)[:, :5].mean() * 360 / 4095
    assert (arm["unit"], arm["mae"]) == ("degrees", pytest.approx(wanted))
    state[20:, 4] = action[20:, 4] = 3
    found = rig("check", write(tmp_path / "wrapped", state, action), "--json", expect=1).json
    assert [each["kind"] for each in found["findings"]] == ["wraparound"]


def test_a_hand_that_is_told_to_open_or_shut_is_a_gripper(tmp_path, rig):
    shut, names = np.repeat([[-3.0], [3.0]], 20, axis=0), numbered("motor_", 7)
    state, action = np.hstack([np.radians(STATE), shut / 30]), np.hstack([np.radians(ACTION), shut])
    result = rig("check", write(tmp_path / "d", state, action, names, names), "--json").json
    assert (result["units"], result["action"]["motor_6"]) == ("radians", "gripper")
    parts = rig("compare", "d", "--window", 1, "--json").json["policies"]["state-copy"]["per_part"]
    assert parts["arm"]["mae"] == pytest.approx(np.abs(STATE - ACTION).mean(), abs=1e-4)
    assert (parts["gripper"]["unit"], parts["gripper"]["mae"]) == ("as stored", pytest.approx(2.9))


def test_a_lift_beside_an_arm_is_no_angle_and_a_state_of_its_own_is_checked(tmp_path, rig):
    lift_mm, names = 600 * np.random.default_rng(0).random((40, 1)), [*POS, "lift.pos"]
    turn = np.tile([0.0, 0, 0, 1], (40, 1))
    turn[7], turn[9, 0] = 0, np.nan
    state, action = np.hstack([STATE, lift_mm, turn]), np.hstack([ACTION, lift_mm])
    root = write(tmp_path / "d", state, action, [*names, "qx", "qy", "qz", "qw"], names)
    result = rig("check", root, "--json", expect=1).json
    assert (result["units"], result["action"]["lift"]) == ("degrees", "unknown")
    found = [(each["kind"], each["subject"]) for each in result["findings"]]
    assert found == [("not-finite", "qx"), ("out-of-range", "rotation")]


def test_joints_of_unusual_names_are_known_by_their_steps(tmp_path, rig):
    names = ["Rotation", "Pitch", "Elbow", "Wrist_Pitch", "Wrist_Roll", "Jaw", "suction"]
    state, action = (np.column_stack([rows, np.round(rows[:, 0], 1)]) for rows in (STATE, ACTION))
    result = rig("check", write(tmp_path / "d", state, action, names, names), "--json").json
    assert [*result["action"].values()] == [*["angle"] * 5, "gripper", "unknown"]


def test_two_arms_go_by_their_names(tmp_path, rig):
    state, action = wander(1, joints=12)
    names = [*TWO_ARMS.names[6:], *TWO_ARMS.names[:6]]
    detected = detect_units(Dataset(write(tmp_path / "d", state, action, names, names)))
    assert columns_for(detected, TWO_ARMS) == [*range(6, 12), *range(6)]
    with pytest.raises(Refused, match=r"arms \(left, right\) are not this bench's \(one\)"):
        columns_for(detected, SO_ARM)
    state[:, 2] = 0
    found = rig("check", write(tmp_path / "e", state, action, names, names), "--json", expect=1)
    assert [each["subject"] for each in found.json["findings"]] == ["right_elbow_flex"]


def test_two_arms_that_were_stored_right_first_are_replayed_each_on_its_side(tmp_path, rig):
    (tmp_path / "bench.toml").write_text(
        '[follower.left]\nport = "sim"\n[follower.right]\nport = "sim"'
    )
    path = np.tile([0.0, -35, 20, 60, 0, 30], (7, 2))
    path[:, 5], names = 80, [*TWO_ARMS.names[6:], *TWO_ARMS.names[:6]]
    root = write(tmp_path / "d", path[:-1], path[1:], names, names)
    result = rig("replay", root, "--lockstep", "--dataset-units", "degrees", "--json").json
    assert (*result["error"],) == TWO_ARMS.names
    assert max(each["max"] for each in result["error"].values()) < 2


def test_a_pan_that_never_faces_forward_is_named_before_the_arm_moves(tmp_path, rig):
    turn = np.array([50, 0, 0, 0, 0, 0])
    root = write(tmp_path / "d", STATE + turn, ACTION + turn)
    assert "straight ahead" in rig("check", root).out
    assert "straight ahead" in ReplaySource(Dataset(root), 0, None, LIMITS).doubts[0]


def test_a_replay_that_starts_inside_the_simulated_table_starts_above_it(tmp_path, rig):
    path = np.linspace([0, -31, 84, 43, -29, 11], [17, -60, 57, 22, -14, 36], 21)
    root = write(tmp_path / "d", path[:-1], path[1:], None, None)
    result = rig("replay", root, "--lockstep", "--dataset-units", "degrees", "--json")
    assert result.json["frames"] == 20 and "taken to be an SO arm's" in result.err


def test_other_writers_keys_and_paths(tmp_path):
    root, keys = (
        write(tmp_path / "d", STATE, ACTION),
        {"observation.state": "state", "action": "actions"},
    )
    (path,) = root.glob("data/*/*")
    pq.write_table(pq.read_table(path).rename_columns(keys), path)
    for old, new in (*keys.items(), ("{episode_chunk", "{chunk_index")):
        edit_info(root, old, new)
    dataset = Dataset(root)
    assert dataset.motion(dataset.episodes[0]).action == pytest.approx(ACTION)
    assert dataset.tasks(dataset.episodes[0]) == ["pick"] * 40


def test_gr00ts_modality_file_names_what_info_json_only_counts(tmp_path):
    root = write(tmp_path / "d", *wander(0, joints=10), *[numbered("motor_", 10)] * 2)
    pose, hand = {"start": 0, "end": 9}, {"start": 9, "end": 10}
    modality = {
        "state": {"eef_9d": pose, "gripper": hand},
        "action": {"eef_9d": pose | {"absolute": False}, "gripper": hand},
    }
    (root / "meta/modality.json").write_text(json.dumps(modality))
    parts = [part.name for part in Dataset(root).action_columns.parts]
    assert parts == ["relative_ee_position", "relative_ee_rotation", "gripper"]


def test_a_dataset_without_rows_gets_its_true_reason(tmp_path, rig):
    next(write(tmp_path / "gone", STATE, ACTION).glob("data/*/*")).unlink()
    assert "lacks data/chunk-000" in rig("compare", "gone", expect=2).err
    assert "--dataset-units" not in rig("check", "gone", expect=1).out
    write_dataset(tmp_path / "empty", [])
    assert "no episodes" in rig("check", "empty", expect=1).out
    assert "no episodes" in rig("compare", "empty", expect=2).err
    (tmp_path / "old/meta_data").mkdir(parents=True)
    (tmp_path / "old/meta_data/info.json").write_text('{"codebase_version": "v1.6"}')
    assert "v1.6" in rig("check", "old", expect=2).err


@pytest.mark.parametrize("dtype", [np.uint16, np.float32])
def test_depth_that_lerobot_stored_as_images_is_no_stalled_camera(tmp_path, rig, dtype):
    vector = {"dtype": "float32", "shape": (6,), "names": POS}
    depth = {"dtype": "image", "shape": (24, 32, 1), "names": ["height", "width", "channels"]}
    features = {
        "observation.state": vector,
        "action": vector,
        "observation.images.depth": depth | {"info": {"is_depth_map": True}},
    }
    theirs = LeRobotDataset.create("a/b", 30, features, root=tmp_path / "d", use_videos=False)
    for at, (state, action) in enumerate(zip(STATE[:20], ACTION, strict=False)):
        distances = (100 + at + np.arange(24 * 32).reshape(24, 32, 1) // 8).astype(dtype)
        values = (np.float32(state), np.float32(action), distances)
        theirs.add_frame(dict(zip(features, values, strict=True)) | {"task": "look"})
    theirs.save_episode()
    theirs.finalize()
    assert not rig("check", "d", "--json", "--sheet", "sheet.png").json["findings"]
    assert len(np.unique(cv2.imread(str(tmp_path / "sheet.png")))) > 50
