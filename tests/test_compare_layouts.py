"""`rig compare` on other robots and layouts."""

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from rig.analysis.rotation_forms import from_matrices, to_matrices
from rig.column_names import FORM_SIZES
from rig.joints import SO_JOINTS
from rig.recordings.reader import Dataset
from tests.support.benches import write_policy
from tests.support.datasets import wander, write_dataset
from tests.support.recording import record

POS = [f"{joint}.pos" for joint in SO_JOINTS]
POSE = ["ee.x", "ee.y", "ee.z", *(f"ee.rot6d_{at}" for at in range(6))]
JOINTS = [f"joint_{at}" for at in range(6)]
STATE_32, ACTION_20 = (
    [f"{side}_{name}" for side in ("left", "right") for name in own]
    for own in ([*JOINTS, *POSE, "gripper"], [*POSE, "gripper"])
)
STEP_MM, STEP_DEG = 5, 2
MOVE = [0.003, 0.004, 0, *Rotation.from_euler("z", STEP_DEG, degrees=True).as_matrix()[:2].ravel()]
STAY = [0, 0, 0, 1, 0, 0, 0, 1, 0]
LAYOUT = """
[layout]
action = ["left_ee_rot6d", "left_gripper", "right_ee_rot6d", "right_gripper"]
relative = ["left_ee_rot6d", "right_ee_rot6d"]
"""


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("RIG_CACHE", str(tmp_path / "cache"))


def two_poses(relative):
    """Two grippers that each make MOVE, in their own frames, on every frame."""
    states, actions = [], []
    for seed in (1, 2):
        place, turn, poses = np.array([0.3, 0.1 * seed, 0.2]), Rotation.random(rng=seed), []
        for _ in range(21):
            poses.append([*place, *turn.as_matrix()[:2].ravel()])
            place = place + turn.apply(MOVE[:3])
            turn = turn * Rotation.from_euler("z", STEP_DEG, degrees=True)
        opening = np.full((20, 1), 30.0 * seed)
        states += [np.radians(wander(seed, 20)[0]), poses[:-1], opening]
        actions += [[MOVE] * 20 if relative else poses[1:], opening + 7]
    return np.hstack(states), np.hstack(actions)


def mover(folder, name, pose, card=""):
    body = f"""
    def predict(self, o):
        assert o.state.shape == (32,)
        return [[*{[*map(float, pose)]}, o.state[15] + 7, *{[*map(float, pose)]}, o.state[31] + 7]]
"""
    write_policy(folder, name, body, f'units = "degrees"\n{card}')


def part_maes(figures):
    return [part["mae"] for part in figures["per_part"].values()]


@pytest.mark.parametrize("stored", ["absolute", "relative", "relative, and named so"])
def test_a_state_of_32_and_an_action_of_two_relative_poses(tmp_path, rig, stored):
    names = [n.replace("_ee", "_delta_ee") for n in ACTION_20] if "named" in stored else ACTION_20
    write_dataset(tmp_path / "d", [two_poses("relative" in stored)], names=(STATE_32, names))
    mover(tmp_path, "exact", MOVE, LAYOUT)
    assert not rig("check", "d", "--json").json["findings"]
    result = rig("compare", "d", "--policy", "exact", "--json").json
    exact, floor = result["policies"].values()
    assert part_maes(exact) == pytest.approx([0] * 6, abs=1e-3)
    assert part_maes(floor) == pytest.approx([STEP_MM, STEP_DEG, 7] * 2, abs=1e-3)
    assert [part["unit"] for part in floor["per_part"].values()][:2] == ["mm", "degrees"]
    assert next(iter(floor["per_part"].values()))["mse"] == pytest.approx(STEP_MM**2, abs=1e-2)
    assert result["units"] == "mixed units" and "unlike units" in result["notes"][-1]


def test_a_prediction_that_is_no_rotation_counts_as_the_worst(tmp_path, rig):
    write_dataset(tmp_path / "d", [two_poses(True)], names=(STATE_32, ACTION_20))
    mover(tmp_path, "zeros", [0] * 9)
    result = rig("compare", "d", "--policy", "zeros", "--json").json
    assert part_maes(result["policies"]["zeros"])[:2] == pytest.approx([STEP_MM, 180], abs=1e-3)


def test_a_layout_that_puts_the_arms_the_other_way_round_is_refused(tmp_path, rig):
    write_dataset(
        tmp_path / "d", [two_poses(False)], names=(STATE_32, ACTION_20[10:] + ACTION_20[:10])
    )
    mover(tmp_path, "mine", MOVE, LAYOUT)
    assert "right_ee.x in the dataset" in rig("compare", "d", "--policy", "mine", expect=2).err


def test_a_cards_layout_names_a_dataset_that_has_no_names(tmp_path, rig):
    state, action = two_poses(False)
    write_dataset(tmp_path / "d", [(state[:, 6:16], action[:, :10])], names=(None, None))
    parts = '["ee_rot6d", "gripper"]'
    card = f'units = "degrees"\n[layout]\nstate = {parts}\naction = {parts}\nrelative = {parts}'
    write_policy(tmp_path, "still", f"    def predict(self, o): return [{[*STAY, 7]}]", card)
    result = rig("compare", "d", "--policy", "still", "--json").json
    assert part_maes(result["policies"]["still"]) == pytest.approx([STEP_MM, STEP_DEG, 0], abs=1e-3)
    mover(tmp_path, "wide", MOVE, LAYOUT)
    assert "20 values in its action" in rig("compare", "d", "--policy", "wide", expect=2).err


def test_the_floor_takes_a_rotation_in_any_form_and_says_what_the_state_lacks(tmp_path, rig):
    turns = Rotation.random(12, rng=0)
    further = (turns * Rotation.from_euler("y", 25, degrees=True)).as_euler("xyz", degrees=True)
    action = np.column_stack([further, np.arange(12)])
    names = (["qx", "qy", "qz", "qw"], ["roll", "pitch", "yaw", "gripper"])
    write_dataset(tmp_path / "d", [(-turns.as_quat(), action)], names=names)
    result = rig("compare", "d", "--window", 1, "--json").json
    assert part_maes(result["policies"]["state-copy"]) == pytest.approx([25, 11 / 12], abs=1e-3)
    assert "no match for gripper" in "".join(result["notes"])


@pytest.mark.parametrize("form", FORM_SIZES)
def test_every_form_of_a_rotation_comes_back(form):
    matrices = Rotation.random(5, rng=1).as_matrix()
    matrices[2] = np.nan
    back = to_matrices(from_matrices(matrices, form, False), form, False)
    assert back == pytest.approx(matrices, nan_ok=True)


def test_a_policy_gets_the_joints_in_the_arms_order_or_the_wide_state_that_it_asks_for(
    tmp_path, rig
):
    state, action = wander(0)
    names = [*POS[::-1], *(f"{joint}.load" for joint in SO_JOINTS)]
    write_dataset(
        tmp_path / "d",
        [(np.hstack([state[:, ::-1], action - state]), action[:, ::-1])],
        names=(names, POS[::-1]),
    )
    body = "    def predict(self, o): return [o.state + [9, 0, 0, 0, 0, 0]]"
    write_policy(tmp_path, "six", body)
    body = "    def predict(self, o): return [o.state[:6] + o.state[6:]]"
    write_policy(
        tmp_path, "twelve", body, 'units = "degrees"\nlayout.state = ["arm", "gripper", "load"]'
    )
    six, twelve, _ = (
        rig("compare", "d", "--policy", "six", "--policy", "twelve", "--json")
        .json["policies"]
        .values()
    )
    wanted = np.abs(state + np.eye(6)[0] * 9 - action).mean(axis=0)
    assert six["per_joint"] == pytest.approx(dict(zip(SO_JOINTS, wanted, strict=True)), abs=1e-4)
    assert twelve["chunk_mae"] == pytest.approx(0, abs=1e-4)


def test_a_policy_of_poses_and_loads_is_compared_on_joints_through_kinematics(tmp_path, rig):
    state, action = (rows - [40, 60, 20, 0, 40, 0] for rows in wander(0, frames=12))
    names = [*POS, *(f"{joint}.load" for joint in SO_JOINTS)]
    write_dataset(
        tmp_path / "d", [(np.hstack([state, action - state]), action)], names=(names, POS)
    )
    card = """units = "degrees"
[layout]
state = ["ee_rotvec", "gripper", "load"]
action = ["ee_rotvec", "gripper"]
full_load = 1000"""
    body = "    def predict(self, o): return [[*o.state[:6], o.state[6] + o.state[12]]]"
    write_policy(tmp_path, "still", body, card)
    still, floor = rig("compare", "d", "--policy", "still", "--json").json["policies"].values()
    assert part_maes(still) == pytest.approx([part_maes(floor)[0], 0], abs=0.01)


def test_rigs_own_recordings_hold_the_loads_that_a_policy_reads(tmp_path, rig):
    record(tmp_path / "d", [6])
    dataset = Dataset(tmp_path / "d")
    loads, actions = (dataset.vectors(dataset.episodes[0], key) for key in ("rig.load", "action"))
    card = 'units = "degrees"\ncameras.none = ""\nlayout.state = ["arm", "gripper", "load"]'
    write_policy(tmp_path, "mine", "    def predict(self, o): return [o.state[6:]]", card)
    mine = rig("compare", "d", "--policy", "mine", "--json").json["policies"]["mine"]
    assert mine["chunk_mae"] == pytest.approx(np.abs(loads - actions).mean())


def test_open_loop_asks_once_an_execution_horizon(tmp_path, rig):
    motions = [wander(seed, frames) for seed, frames in enumerate((40, 21, 33))]
    write_dataset(tmp_path / "d", motions)
    body = "    def predict(self, o): return [o.state] * 16"
    write_policy(tmp_path, "mine", body, 'units = "degrees"\ndecode.replan = 8')
    result = rig("compare", "d", "--policy", "mine", "--open-loop", "--json").json
    assert (result["window"], result["stride"], result["frames"]) == (8, 8, 5 + 3 + 5)
    gaps = [np.repeat(state[::8], 8, axis=0)[: len(action)] - action for state, action in motions]
    figures = [result["policies"]["mine"][key] for key in ("mse", "episode_mse", "median_mae")]
    assert figures == pytest.approx(
        [
            np.mean(np.concatenate(gaps) ** 2),
            np.mean([np.mean(gap**2) for gap in gaps]),
            np.median([np.abs(gap).mean() for gap in gaps]),
        ],
        rel=1e-5,
    )
    assert rig("compare", "d", "--open-loop", "--window", 16, "--json").json["frames"] == 3 + 2 + 3
    assert "--window" in rig("compare", "d", "--open-loop", "--stride", 2, expect=2).err


@pytest.mark.parametrize(
    ("state_scale", "action_scale", "state_unit", "action_unit"),
    [(1000, 1, "", ""), (1, 1000, "", ""), (1000, 1000, "_mm", "_mm"), (100, 1, "_cm", "")],
)
def test_positions_are_compared_in_one_unit(
    tmp_path, rig, state_scale, action_scale, state_unit, action_unit
):
    state, action = two_poses(False)
    names = tuple([name + unit for name in POSE[:3]] for unit in (state_unit, action_unit))
    motion = (state_scale * state[:, 6:9], action_scale * action[:, :3])
    write_dataset(tmp_path / "d", [motion], names=names)
    floor = rig("compare", "d", "--window", 1, "--json").json["policies"]["state-copy"]
    assert floor["per_part"]["ee_position"]["mae"] == pytest.approx(STEP_MM, abs=1e-3)


def test_a_layouts_state_is_found_by_meaning_and_refused_where_the_names_contradict_it(
    tmp_path, rig
):
    state, action = two_poses(False)
    own = [*range(31, 21, -1), *range(6, 16)]  # the right arm's come first, and backwards
    names = [name.replace("gripper", "ee.gripper_pos") for name in STATE_32]
    stored, told = [names[at] for at in own], names[6:16] + names[22:]
    parts = '["left_ee_rot6d", "left_gripper", "right_ee_rot6d", "right_gripper"]'
    card = f'units = "degrees"\n[layout]\nstate = {parts}\naction = {parts}'
    write_policy(tmp_path, "still", "    def predict(self, o): return [o.state]", card)
    write_dataset(tmp_path / "d", [(state[:, own], action)], names=(stored, told))
    still = rig("compare", "d", "--policy", "still", "--json").json["policies"]["still"]
    assert part_maes(still) == pytest.approx([STEP_MM, STEP_DEG, 7] * 2, abs=1e-3)
    unclear = [name.replace("ee.x", "reach") for name in told[10:] + told[:10]]
    write_dataset(tmp_path / "e", [(np.roll(action, 10, 1), action)], names=(unclear, told))
    assert "right_reach in the dataset" in rig("compare", "e", "--policy", "still", expect=2).err
    in_mm = np.tile([1000] * 3 + [1] * 7, 2) * action
    write_dataset(tmp_path / "f", [(in_mm, in_mm)], names=(told, told))
    assert "not in metres" in rig("compare", "f", "--policy", "still", expect=2).err


def test_euler_angles_are_not_passed_for_a_rotation_vector(tmp_path, rig):
    rows, names = two_poses(False)[1][:, :7], ["x", "y", "z", "roll", "pitch", "yaw", "gripper"]
    write_dataset(tmp_path / "d", [(rows, rows)], names=(names, names))
    card = 'units = "degrees"\nlayout.state = ["ee_rotvec", "gripper"]'
    write_policy(tmp_path, "mine", "    def predict(self, o): return [o.state]", card)
    assert "roll in the dataset" in rig("compare", "d", "--policy", "mine", expect=2).err


@pytest.mark.parametrize("measured", ["present_load", "temperature"])
def test_a_load_is_taken_from_its_joints_column_and_from_nothing_else(tmp_path, rig, measured):
    state, action = wander(0)
    names = [*POS, *(f"{measured}.{joint}" for joint in SO_JOINTS[::-1])]
    wide = np.hstack([state, (action - state)[:, ::-1]])
    write_dataset(tmp_path / "d", [(wide, action)], names=(names, POS))
    card = 'units = "degrees"\nlayout.state = ["arm", "gripper", "load"]'
    body = "    def predict(self, o): return [o.state[:6] + o.state[6:]]"
    write_policy(tmp_path, "mine", body, card)
    if measured == "temperature":
        assert "temperature.gripper in" in rig("compare", "d", "--policy", "mine", expect=2).err
    else:
        mine = rig("compare", "d", "--policy", "mine", "--json").json["policies"]["mine"]
        assert mine["chunk_mae"] == pytest.approx(0, abs=1e-4)
