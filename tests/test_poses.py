"""A card's [layout] on a robot: kinematics, relative actions, loads, and what is refused."""

import xml.etree.ElementTree as ET
from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from rig.control.policy_source import PolicySource
from rig.errors import Fault, Refused
from rig.frames import Observation
from rig.joints import SO_JOINTS, JointLayout
from rig.kinematics.forward import tip_poses
from rig.kinematics.rotations import angle_between_deg, to_matrices
from rig.policies.adapter import DatasetColumns, RobotSpec
from rig.policies.card import load_card
from rig.policies.identity import PolicyIdentity
from rig.policies.layout import Layout
from rig.policies.model import Contents, StateRange
from rig.recordings.reader import Dataset
from tests.support.benches import write_card
from tests.support.data import DATASETS, IN_KNOWN_DEGREES, REST, SHARED
from tests.support.policies import on_a_thread
from tests.support.poses import LAYOUTS, answer_to, fitted, play_back, written
from tests.support.stepped import LIMITS, ROBOT_SPEC, Stepped
from tests.support.two_arms import held_pair

READY = np.array([10, -20, 30, 60, -30, 20.0])
PATH = np.linspace(READY, [-25, 10, -10, 75, 40, 60], 30)
ROTVEC = LAYOUTS["ee_rotvec"]
BENCH = replace(ROBOT_SPEC, range_deg=(LIMITS.low, LIMITS.high))
TWO_ARMS = RobotSpec(JointLayout.of_arms(["left", "right"]), np.full(12, 200.0), {}, 30)


def tips_mm(rows):
    return 1000 * tip_poses(rows[..., :5])[..., :3, 3]


def spread(low, high):
    return StateRange(tuple(low), tuple(high), True)


@pytest.mark.shared_data
def test_forward_kinematics_is_the_urdfs():
    urdf = ET.parse(SHARED / "so101_new_calib.urdf").getroot()
    joints = [urdf.find(f"joint[@name='{n}']") for n in (*SO_JOINTS[:5], "gripper_frame_joint")]
    for angles in np.random.default_rng(0).uniform(-110, 110, (50, 5)):
        place, turn = np.zeros(3), Rotation.identity()
        for joint, angle in zip(joints, [*np.radians(angles), 0], strict=True):
            xyz, rpy = (
                np.array(joint.find("origin").get(k).split(), float) for k in ("xyz", "rpy")
            )
            axis = np.array(joint.find("axis").get("xyz").split(), float)
            place = place + turn.apply(xyz)
            turn *= Rotation.from_euler("xyz", rpy) * Rotation.from_rotvec(angle * axis)
        pose = tip_poses(angles)
        assert 1000 * np.linalg.norm(pose[:3, 3] - place) < 0.001
        assert angle_between_deg(pose[:3, :3], turn.as_matrix()) < 0.001


def test_rot6d_is_two_rows_that_are_made_orthonormal():
    quarter = to_matrices(np.array([0, -2, 0, 3, 0.5, 0]))
    assert quarter == pytest.approx(to_matrices(np.array([0, 0, np.pi / 2])))
    assert angle_between_deg(quarter, np.eye(3)) == pytest.approx(90)
    assert np.isnan(to_matrices(np.array([1, 0, 0, 2, 0, 0]))).any()


@pytest.mark.shared_data
@pytest.mark.parametrize("name", IN_KNOWN_DEGREES)
def test_real_demonstrations_are_followed_in_each_layout(name):
    for layout in LAYOUTS.values():
        played = play_back(Dataset(DATASETS / name), layout, 50, episodes=1)
        assert max(played.miss_mm) < 2 and max(played.joint_deg) < 3


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_poses_become_the_joints_that_gave_them_and_back(layout):
    form, anchor = layout.action[0], READY if layout.relative else None
    adapter = fitted(layout, written(PATH, form, anchor), rtc=True)
    answer = answer_to(adapter, READY)
    assert answer.actions == pytest.approx(PATH, abs=0.2) and not answer.short[""].any()
    (seen,) = adapter.client.queries[0].observations
    assert seen.state == pytest.approx(written(READY, form), abs=1e-6)

    # The rows that are left over are relative to the new observation, and not to the old one.
    later = Observation(PATH[9], {"front": np.zeros((24, 32, 3), np.uint8)}, "")
    leftover = adapter.query([later], (), PATH[10:], 2).leftover
    anchor = PATH[9] if layout.relative else None
    assert leftover == pytest.approx(written(PATH[10:], form, anchor), abs=1e-5)


def test_a_policy_that_decodes_its_relative_actions_is_not_decoded_again():
    adapter = fitted(LAYOUTS["relative ee_rot6d"], written(PATH, "ee_rot6d"), decodes_relative=True)
    assert answer_to(adapter, READY).actions == pytest.approx(PATH, abs=0.2)


def test_relative_joints_are_added_in_the_policys_units():
    moves = [[1, 2, 3, 4, 5, 50]]
    adapter = fitted(Layout(relative=("arm",)), moves, units="legacy-degrees")
    assert answer_to(adapter, READY).actions[0] == pytest.approx([11, -22, 33, 64, -25, 50])


def test_each_of_two_arms_has_its_own_parts_in_any_order():
    layout = Layout(
        state=("right_arm", "left_ee_rotvec", "left_gripper"),
        action=("right_gripper", "left_ee_rot6d", "left_gripper", "right_ee_rotvec", "right_arm"),
        relative=("left_ee_rot6d",),
    )
    right = PATH[::-1]
    ignored = written(PATH, "ee_rotvec")[:, :6]  # since the arm's joints are given too
    actions = np.hstack([right[:, 5:], written(PATH, "ee_rot6d", READY), ignored, right[:, :5]])
    adapter = fitted(layout, actions, TWO_ARMS)
    rows = answer_to(adapter, np.append(READY, REST)).actions
    assert rows == pytest.approx(np.hstack([PATH, right]), abs=0.2)
    state = adapter.client.queries[0].observations[0].state
    assert state == pytest.approx(np.append(REST[:5], written(READY, "ee_rotvec")), abs=1e-6)


def test_two_arms_follow_their_poses_and_a_miss_names_its_arm(stack):
    start = np.array([0, 30, -10, -20, 0, 0.0])
    bench, left = held_pair(np.tile(start, 2)), np.linspace(start, [-20, 10, 0, -10, 30, 40], 41)
    layout = Layout(action=("left_ee_rot6d", "left_gripper", "right_ee_rotvec", "right_gripper"))
    adapter = fitted(layout, np.hstack([written(left, "ee_rot6d"), stretching(0.02)]), TWO_ARMS)
    frames = bench.ticks(PolicySource(on_a_thread(stack, adapter, 0, bench), ""), 41, look=True)
    assert frames[30].goal[:6] == pytest.approx(left[30], abs=3)
    misses = {str(event) for frame in frames for event in frame.events if event.reason == "reach"}
    assert misses == {"reach:right"}


def test_position_comes_before_an_orientation_that_five_joints_cannot_give():
    actions = written(PATH, "ee_rotvec")
    askew = Rotation.from_rotvec([0.6, 0, 0]) * Rotation.from_rotvec(actions[:, 3:6])
    actions[:, 3:6] = askew.as_rotvec()
    answer = answer_to(fitted(ROTVEC, actions, BENCH), READY)
    assert np.abs(tips_mm(answer.actions) - tips_mm(PATH)).max() < 1 and not answer.short[""].any()


@pytest.mark.parametrize("far", [[80, 44, 42, -30, 148, 0], [-78, 50, -17, 67, -101, 0]])
def test_a_far_first_target_is_reached_from_rest(far):
    adapter = fitted(ROTVEC, written(np.array([far], float), "ee_rotvec"), BENCH)
    assert answer_to(adapter, REST).actions[0] == pytest.approx(far, abs=0.5)


def stretching(beyond_m):
    """A level gripper that goes out from a bent arm, past its reach, and back."""
    actions = np.tile(written(np.array([0, 30, -10, -20, 0, 0.0]), "ee_rotvec"), (41, 1))
    actions[:, 0] += (0.05 + beyond_m) * np.sin(np.linspace(0, np.pi, 41))
    return actions


def test_a_near_miss_is_clamped_and_the_elbow_comes_back_the_way_that_it_went():
    start = np.array([0, 30, -10, -20, 0, 0.0])
    answer = answer_to(fitted(ROTVEC, actions := stretching(0.02), BENCH), start)
    miss_mm = np.linalg.norm(tips_mm(answer.actions) - 1000 * actions[:, :3], axis=1)
    assert 10 < miss_mm.max() < 30 and (answer.short[""] == (miss_mm > 2)).all()
    assert answer.actions[:, 2].min() > -73 and answer.actions[-1] == pytest.approx(start, abs=0.5)


def test_an_elbow_that_is_bent_backwards_stays_so():
    path = np.linspace([0, 40, -90, 30, 0, 0], [10, 30, -85, 40, 0, 0], 10)
    rows = answer_to(fitted(ROTVEC, written(path, "ee_rotvec"), BENCH), path[0]).actions
    assert rows == pytest.approx(path, abs=0.5)


def test_the_joints_stay_in_their_range_and_a_lost_turn_is_counted():
    high = np.array([120, 100, 97, 100, 0, 100.0])
    adapter = fitted(
        ROTVEC, written(PATH, "ee_rotvec"), replace(BENCH, range_deg=(-high - 90, high))
    )
    answer = answer_to(adapter, READY)
    assert answer.actions[:, 4].max() == pytest.approx(0, abs=1e-3)
    assert answer.short[""][PATH[:, 4] > 17].all() and not answer.short[""][PATH[:, 4] < 13].any()


@pytest.mark.parametrize(
    ("layout", "actions", "words"),
    [
        (ROTVEC, stretching(0.2), r"Step \d+ sends ee_rotvec to \(0\.\d+, .* mm out of reach"),
        (ROTVEC, [[300, 0, 100, 0, 0, 0, 0]], "in metres"),
        (ROTVEC, written(PATH, "ee_rotvec", READY), "inside the base.*`relative`"),
        (ROTVEC, [[3e38, 0, 0, 0, 0, 0, 0]], "out of reach"),
        (ROTVEC, [[0.2, 0, np.nan, 0, 0, 0, 0]], "not finite"),
        (ROTVEC, PATH, r"shape \(30, 6\), and its \[layout\] needs \(steps, 7\)"),
        (ROTVEC, np.empty((0, 7)), "at least one step"),
        (LAYOUTS["ee_rot6d"], [[0.2, 0, 0.1, *[0] * 7]], "hold no rotation"),
    ],
)
def test_actions_that_cannot_be_played_are_a_fault_of_the_chunk(layout, actions, words):
    with pytest.raises(Fault, match=words) as raised:
        answer_to(fitted(layout, actions, BENCH), READY)
    assert raised.value.kind == "chunk"


def test_the_loop_gets_joints_counts_near_misses_and_holds_on_a_far_one(stack):
    bench = Stepped(np.array([0, 30, -10, -20, 0, 0.0]))
    adapter = fitted(ROTVEC, actions := stretching(0.02), BENCH, fps=15)
    source = PolicySource(on_a_thread(stack, adapter, 0.1, bench), "")
    frames = bench.ticks(source, 70, look=True)
    counted = [frame for frame in frames if "reach" in map(str, frame.events)]
    short = answer_to(adapter, frames[0].reading.state).short[""]
    assert len(counted) == short.sum() > 20 and all(frame.guarded for frame in counted)
    assert all(frame.wanted[2] < -69 for frame in counted) and not any(f.fault for f in frames)
    adapter.client.actions = actions + np.eye(7)[0]
    faulty = next(frame for frame in bench.ticks(source, 30, look=True) if frame.fault)
    assert faulty.fault.kind == "chunk" and "out of reach" in str(faulty.fault)


@pytest.mark.parametrize("full_load", [100, 1000])
def test_loads_reach_the_state(stack, full_load):
    bench, goal = Stepped(READY), READY + np.eye(6)[2] * 3
    adapter = fitted(Layout(("arm", "gripper", "load"), full_load=full_load), [goal] * 5)
    source = PolicySource(on_a_thread(stack, adapter, 0, bench), "")
    bench.block(2)
    reading = bench.ticks(source, 30, look=True)[-1].reading
    state = adapter.client.queries[-1].observations[0].state
    assert abs(reading.load_percent[2]) > 5
    assert state == pytest.approx([*reading.state, *reading.load_percent * full_load / 100])


POSES = spread([0.1, -0.2, 0, -3, -3, -3, 0], [0.4, 0.2, 0.3, 3, 3, 3, 60])
MOVES = spread([-0.05] * 6 + [0], [0.05] * 6 + [60])


@pytest.mark.parametrize(
    ("layout", "told", "words"),
    [
        (None, {"state_size": 12}, r"state has 12 values.*\[layout\]"),
        (None, {"joints": 7}, "action has 7 values"),
        (None, {"action": Contents(poses="ee.x")}, r"end-effector poses \(ee.x\)"),
        (Layout(("arm", "gripper")), {"action": Contents(poses="ee.x")}, "end-effector"),
        (None, {"joints": 6, "action_spread": POSES.of_columns([0, 1, 2, 3, 4, 6])}, "in metres"),
        (None, {"action": Contents(("gripper", "arm"))}, r'action = \["gripper", "arm"\]'),
        (ROTVEC, {"joints": 10}, "has 10 values, and the parts ee_rotvec, gripper have 7"),
        (Layout(action=("ee_rotvec",)), {}, "lacks a gripper"),
        (Layout(action=("gripper",)), {}, "lacks joints or a pose"),
        (Layout(action=("left_arm", "left_gripper")), {}, "this robot has one arm"),
        (Layout(action=("gripper", "ee_rotvec")), {"joints": 7, "action_spread": POSES}, "order"),
        (ROTVEC, {"state_size": 7, "spread": spread([0] * 7, [0.3] * 3 + [90] * 4)}, "rotation"),
        (ROTVEC, {"state_size": 7, "spread": spread([0] * 7, [300] * 7)}, "not in metres"),
        (ROTVEC, {"joints": 7, "action_spread": MOVES}, "a move and not a place"),
        (LAYOUTS["relative ee_rotvec"], {"joints": 7, "action_spread": POSES}, "and not a move"),
    ],
)
def test_a_policy_may_not_drive_unless_its_layout_fits(layout, told, words):
    with pytest.raises(Refused, match=words):
        fitted(layout, **told)


def test_the_unit_check_reads_the_joints_among_the_parts():
    legacy = np.array([0, 190, 185, 70, 0])
    seen = spread([-90] * 6 + [*legacy - 20], [90] * 6 + [*legacy + 20])
    told = {"layout": Layout(("load", "arm")), "state_size": 11, "spread": seen}
    fitted(units="legacy-degrees", **told).refuse_unlikely_units(REST)
    with pytest.raises(Refused, match=r"shoulder_lift starts at -100.*legacy-degrees"):
        fitted(**told).refuse_unlikely_units(REST)


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ('action = ["ee_rot6", "gripper"]', "`ee_rot6`, which is no part.*ee_rot6d"),
        ('state = ["arm", "arm"]', "`arm` twice"),
        ('action = ["left_arm", "gripper"]', "only some parts"),
        ('relative = ["ee_rot6d"]', "no part of its action"),
        ('action = ["arm", "gripper", "load"]', "a load is measured"),
        ('actions = ["arm"]', "actions"),
    ],
)
def test_a_mistaken_layout_is_refused_when_its_card_is_read(tmp_path, table, words):
    write_card(tmp_path, "mine", f'python = "a.py:b"\nunits = "degrees"\n[layout]\n{table}')
    with pytest.raises(Refused, match=words):
        load_card("mine", tmp_path)


def test_the_layout_is_part_of_the_identity_of_only_those_cards_that_have_one():
    identities = [fitted(layout).identity for layout in (None, *LAYOUTS.values())]
    assert len({identity.digest for identity in identities}) == 5
    assert identities[1].differences(identities[2]) == ["layout"]
    released = PolicyIdentity.of({"card": {"units": "degrees"}, "weights_hash": "abc"})
    assert released.digest == "f48ffa031fad1ce5105925e4e6be072c4a50e5d16e6c83c860dcfe2ff32e9ee4"


def test_a_datasets_columns_pass_as_they_are_with_only_its_joints_converted():
    columns = DatasetColumns(("x", "shoulder_lift", "speed"), ("shoulder_lift", "x"))
    robot = RobotSpec(JointLayout(("shoulder_lift",)), None, {}, 30, columns)
    adapter = fitted(None, [[100, 0.5]], robot, "legacy-degrees", action=Contents(poses="x"))
    assert answer_to(adapter, np.array([0.25, 30, 7])).actions.tolist() == [[-10, 0.5]]
    assert adapter.client.queries[0].observations[0].state.tolist() == [0.25, 60, 7]
