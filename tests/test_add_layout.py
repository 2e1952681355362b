"""`rig policy add` for poses and loads, and the checkpoints and GR00T servers that then drive."""

import json
import tomllib
from contextlib import closing

import msgpack_numpy
import msgspec
import numpy as np
import pytest

from rig.columns import Columns
from rig.errors import Fault, Refused
from rig.frames import Observation
from rig.inference.torch_engine.model import LeRobotModel
from rig.joints import SO_JOINTS
from rig.policies.card import Card, load_card
from rig.policies.checkpoint import Checkpoint
from rig.policies.clients.base import Handshake, PolicyClient
from rig.policies.clients.gr00t import decode_array
from rig.policies.clients.registry import start_client
from rig.policies.contents import contents_of
from rig.policies.layout import Layout
from rig.policies.layout_check import refuse_misfit
from rig.policies.model import Description, Query
from rig.policies.policy import Policy
from rig.recordings.reader import Dataset
from tests.support.benches import RED, write_bench, write_card
from tests.support.checkpoints import TINY_ACT, edit_steps, joint_stats, make_act
from tests.support.data import REST
from tests.support.datasets import wander, write_dataset
from tests.support.policies import adapted
from tests.support.poses import answer_to, written
from tests.support.servers import scripted_server
from tests.support.stepped import ROBOT_SPEC

READY = np.array([10, -20, 30, 60, -30, 20.0])
PATH = np.linspace(READY, [0, -10, 20, 65, -20, 30], 16)
JOINTS = [f"{joint}.pos" for joint in SO_JOINTS]
LOADS = [f"{joint}.load" for joint in SO_JOINTS]
EE = ["ee.x", "ee.y", "ee.z", "ee.wx", "ee.wy", "ee.wz", "ee.gripper_pos"]
POSE_STATS = joint_stats(written(READY, "ee_rotvec"), [0.002] * 3 + [0.01] * 3 + [2])


def sided(side, names):
    return [f"{side}_{name}" for name in names]


@pytest.mark.parametrize(
    ("names", "parts"),
    [
        (JOINTS + LOADS, "arm gripper load"),
        (EE + JOINTS, ""),  # with two grippers
        (EE + JOINTS[:5], "ee_rotvec gripper arm"),
        ([f"eef_9d_{n}" for n in range(9)] + ["gripper"], "ee_rot6d gripper"),
        (
            sided("right", EE) + sided("left", EE),
            "right_ee_rotvec right_gripper left_ee_rotvec left_gripper",
        ),
        (sided("left", JOINTS), "arm gripper"),
        (["x", "y", "z", "roll", "pitch", "yaw", "gripper"], ""),
        (["ee.y", "ee.x", *EE[2:]], ""),
        (EE[:5] + EE[6:], ""),
        (JOINTS[1::-1] + JOINTS[2:], ""),
        (JOINTS + LOADS[::-1], ""),
    ],
)
def test_names_give_parts_only_where_every_value_is_in_its_place(names, parts):
    assert contents_of(Columns.of(names)).parts == tuple(parts.split())


def act(folder, state, action=None):
    stats = {"observation.state": state, "action": action or state}
    make_act(folder, stats=stats, cameras=("front",), size=(32, 24), **TINY_ACT)
    return folder


def dataset_of(folder, names):
    write_dataset(folder, [wander(0, joints=len(names))], names)
    info = json.loads((path := folder / "meta/info.json").read_text())
    for key in ("observation.state", "action"):
        info["features"][key]["names"] = names
    path.write_text(json.dumps(info))
    return folder


def card_of(folder, name="mine"):
    return tomllib.loads((folder / f"policies/{name}.toml").read_text())


class InTorch(PolicyClient):
    """A card's checkpoint in this process, which spares a test the start of another."""

    def __init__(self, named):
        self.model = LeRobotModel(Checkpoint.find(named), "cpu")

    def connect(self):
        return Handshake(self.model.description)

    def predict(self, query, timeout_s):
        return self.model.predict(query)


@pytest.fixture
def fit(tmp_path):
    def in_torch():
        named = load_card("mine", tmp_path)
        return Policy.connect(named, InTorch(named)).adapt(ROBOT_SPEC)

    return in_torch


def test_a_state_with_loads_is_asked_about_and_then_runs(tmp_path, rig, fit):
    act(tmp_path / "wide", joint_stats([*REST, *[0] * 6], [2] * 6 + [150] * 6), joint_stats())
    adding = ("policy", "add", "mine", "wide", "--units", "degrees")
    refusal = rig(*adding, "--yes", expect=2).err
    assert "has 12 values, and its action has 6" in refusal and "--state" in refusal
    assert "have 6" in rig(*adding, "--state", "arm,gripper", expect=2).err
    write_card(tmp_path, "mine", 'checkpoint = "../wide"\nunits = "degrees"')
    with pytest.raises(Refused, match=r"state has 12 values.*\[layout\]"):
        fit()
    said = rig(*adding, "--replace", typed="arm, gripper, lod\nArm gripper load\n").err
    assert "`lod`, which is no part" in said
    assert card_of(tmp_path)["layout"] == {"state": ["arm", "gripper", "load"], "full_load": 1000}
    adapter, picture = fit(), np.zeros((24, 32, 3), np.uint8)
    query = adapter.query([Observation(REST, {"front": picture}, "", np.ones(6))], ())
    assert adapter.predict(query, 1).actions == pytest.approx(np.tile(REST, (50, 1)), abs=6)


def test_metres_are_never_taken_for_radians(tmp_path, rig, fit):
    act(tmp_path / "ee6", joint_stats([0.2, 0, 0.1, 0.3, 0, 20], [0.05, 0.06, 0.04, 0.3, 0.3, 8]))
    for units in ((), ("--units", "radians", "--gripper", "0,1")):
        assert "in metres" in rig("policy", "add", "mine", "ee6", *units, "--yes", expect=2).err
    for units in ('"degrees"', '"radians"\nradians = { gripper = [0, 1] }'):
        write_card(tmp_path, "mine", f'checkpoint = "../ee6"\nunits = {units}')
        with pytest.raises(Refused, match="in metres"):
            fit()
    dataset = dataset_of(tmp_path / "data", EE[:5] + EE[6:])
    rig("policy", "add", "mine", "ee6", "--dataset", dataset, "--yes", "--replace")
    assert (card_of(tmp_path)["compare_only"], card_of(tmp_path)["units"]) == (True, "degrees")
    with pytest.raises(Refused, match="compare_only"):
        fit()


def test_a_dataset_names_the_poses_of_a_checkpoint_that_then_drives(tmp_path, rig, fit):
    act(tmp_path / "ee", POSE_STATS)
    rig("policy", "add", "mine", "ee", "--dataset", dataset_of(tmp_path / "data", EE), "--yes")
    parts = ["ee_rotvec", "gripper"]
    assert card_of(tmp_path)["layout"] == {"state": parts, "action": parts}
    assert card_of(tmp_path)["units"] == "degrees"
    assert answer_to(fit(), READY).actions == pytest.approx(np.tile(READY, (50, 1)), abs=8)
    optimizing = ("policy", "optimize", "mine", "--dataset", tmp_path / "data")
    assert "The bound is in degrees" in rig(*optimizing, expect=2).err


def test_a_delta_is_asked_about(tmp_path, rig):
    act(tmp_path / "moves", POSE_STATS, joint_stats([0] * 6 + [20], [0.01] * 6 + [2]))
    dataset = dataset_of(tmp_path / "data", EE)
    info = json.loads((path := dataset / "meta/info.json").read_text())
    info["features"]["action"]["names"] = [f"delta_{name}" for name in EE[:6]] + EE[6:]
    path.write_text(json.dumps(info))
    adding = ("policy", "add", "mine", "moves", "--dataset", dataset)
    assert "--relative ee_rotvec" in rig(*adding, "--yes", expect=2).err
    assert "--compare-only" in rig(*adding, typed="n\n", expect=2).err
    rig(*adding, typed="y\n")
    assert card_of(tmp_path)["layout"]["relative"] == ["ee_rotvec"]


def test_a_checkpoint_whose_processors_decode_is_decoded_once(tmp_path, fit):
    folder = act(tmp_path / "relative", POSE_STATS, joint_stats(np.zeros(7), 1e-4))
    step = {"registry_name": "relative_actions_processor", "config": {"enabled": True}}
    edit_steps(folder, lambda steps: steps.insert(1, step))
    pipeline = json.loads((path := folder / "policy_postprocessor.json").read_text())
    pipeline["steps"].insert(1, step | {"registry_name": "absolute_actions_processor"})
    path.write_text(json.dumps(pipeline))
    parts = '["ee_rotvec", "gripper"]'
    layout = f"[layout]\nstate = {parts}\naction = {parts}\nrelative = {parts}"
    write_card(tmp_path, "mine", f'checkpoint = "../relative"\nunits = "degrees"\n{layout}')
    assert answer_to(fit(), READY).actions == pytest.approx(np.tile(READY, (50, 1)), abs=0.5)


def gr00t(state, action, rows):
    """Answers as N1.7's server does. `action` maps each key to its configuration."""
    keys = {"video": ["front"], "state": state, "action": [*action], "language": ["task"]}
    config = {
        kind: {
            "__ModalityConfig__": True,
            "as_json": {
                "modality_keys": names,
                "delta_indices": [*range(16 if kind == "action" else 1)],
                "action_configs": [*action.values()] if kind == "action" else None,
            },
        }
        for kind, names in keys.items()
    }
    packed = {k: msgspec.msgpack.decode(msgpack_numpy.packb(v[None])) for k, v in rows.items()}
    replies = {"ping": {}, "reset": {}, "get_modality_config": config, "get_action": [packed, {}]}
    return lambda request: replies[request["endpoint"]]


def learnt(rep="ABSOLUTE", kind="NON_EEF", form="DEFAULT", state_key=None):
    return {"rep": rep, "type": kind, "format": form, "state_key": state_key}


def sent_state(requests):
    state = requests[-1]["data"]["observation"]["state"]
    return {key: decode_array(array)[0, 0] for key, array in state.items()}


@pytest.mark.parametrize("form", ["rot6d", "rotvec"])
def test_a_gr00t_server_of_poses_drives_the_arm(tmp_path, stack, rig, form):
    write_bench(tmp_path, "virtual", {"front": RED}, rest=READY)
    rows, part = written(PATH, f"ee_{form}"), f"ee_{form}"
    action = {"gripper": learnt(), "hand": learnt("RELATIVE", "EEF", f"XYZ_{form.upper()}", "tool")}
    answer = gr00t(
        ["tool", "single_arm", "gripper"], action, {"hand": rows[:, :-1], "gripper": rows[:, -1:]}
    )
    address, requests = stack.enter_context(scripted_server(answer))
    plain = f'server = "{address}"\nprotocol = "gr00t"\nunits = "degrees"\n'
    write_card(tmp_path, "bare", plain)
    with pytest.raises(Refused, match=f'action = \\["gripper", "{part}"\\]'):
        adapted(stack, "bare", tmp_path)

    rig(
        "policy",
        "add",
        "mine",
        address,
        "--protocol",
        "gr00t",
        "--units",
        "degrees",
        "--task",
        "go",
    )
    layout = {"state": [part, "arm", "gripper"], "action": ["gripper", part]}
    assert card_of(tmp_path)["layout"] == layout
    assert answer_to(adapted(stack, "mine", tmp_path), READY).actions == pytest.approx(
        PATH, abs=0.2
    )
    assert sent_state(requests)["tool"] == pytest.approx(rows[0, :-1], abs=1e-6)
    assert sent_state(requests)["single_arm"] == pytest.approx(READY[:5])

    # The server has made its actions absolute, whatever the card says.
    relative = f'layout.relative=["{part}"]'
    ran = rig("run", "--policy", "mine", "--set", relative, "--seconds", 1, "--yes", "--json").json
    dataset = Dataset(ran["recording"])
    goals = dataset.motion(dataset.episodes[0]).action
    assert not ran["fault"] and goals.shape[1] == 6
    assert np.abs(goals[:, None] - PATH[8:]).max(axis=2).min() < 3


def test_a_gr00t_server_of_deltas_is_asked_about(tmp_path, stack, rig):
    write_bench(tmp_path, "virtual", {"front": RED})
    action = {"eef": learnt("DELTA", "EEF", "XYZ_ROT6D"), "gripper": learnt()}
    address, _ = stack.enter_context(scripted_server(gr00t(["eef", "gripper"], action, {})))
    adding = ("policy", "add", "mine", address, "--protocol", "gr00t", "--units", "degrees")
    assert "Which parts" in rig(*adding, "--yes", expect=2).err
    rig(*adding, typed="other\n")
    assert card_of(tmp_path)["compare_only"]


def test_gr00t_keys_of_other_widths_need_their_widths(tmp_path, stack):
    keys = ["eef_position", "eef_rotation", "gripper"]
    rows = dict(zip(keys, np.split(written(PATH, "ee_rot6d"), [3, 9], axis=1), strict=True))
    answer = gr00t(keys, dict.fromkeys(keys, learnt()), rows)
    address, requests = stack.enter_context(scripted_server(answer))
    query = Query((Observation(np.arange(10.0), {"front": np.zeros((4, 4, 3), np.uint8)}, "go"),))

    def ask(more):
        card = f'server = "{address}"\nprotocol = "gr00t"\nunits = "degrees"\n{more}'
        write_card(tmp_path, "far", card)
        with closing(start_client(load_card("far", tmp_path))) as client:
            client.connect()
            return client.predict(query, 5).actions

    with pytest.raises(Fault, match=r"does not divide.*widths"):
        ask("")
    widths = "[options]\nwidths = { eef_position = 3, eef_rotation = 6, gripper = 1 }\n"
    assert ask(widths).shape == (16, 10)
    assert sent_state(requests)["eef_rotation"].tolist() == [3, 4, 5, 6, 7, 8]
    with pytest.raises(Fault, match=r"widths \[3, 6, 1\], and the parts"):
        ask(widths + '[layout]\naction = ["ee_rotvec", "arm", "gripper"]')


def test_euler_angles_are_never_played_as_a_rotation_vector(tmp_path, rig):
    names, parts = ["x", "y", "z", "roll", "pitch", "yaw", "gripper"], ("ee_rotvec", "gripper")
    act(tmp_path / "poses", POSE_STATS)
    adding = ("policy", "add", "mine", "poses", "--dataset", dataset_of(tmp_path / "d", names))
    stated = ("--state", ",".join(parts), "--action", ",".join(parts), "--yes")
    assert "roll in the dataset" in rig(*adding, *stated, expect=2).err
    named = Description("torch", None, action=contents_of(Columns.of(names)))
    with pytest.raises(Refused, match="rotation as roll, pitch, yaw"):
        refuse_misfit(Card(layout=Layout(parts, parts)), named, [""])


def test_a_policy_for_one_arm_is_called_so_on_two():
    with pytest.raises(Refused, match="policy for one arm"):
        refuse_misfit(Card(), Description("torch", None, joints=6), ["left", "right"])
