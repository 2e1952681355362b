"""Whatever a settings file or an export's own file holds: a refusal, never a crash or a hang."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest

from rig.bench.config import load_bench_config
from rig.columns import Columns, pair
from rig.errors import Refused
from rig.files import SHIPPED, parse_numbers
from rig.joints import SO_JOINTS, TWO_ARMS
from rig.kinematics.model import MODELS
from rig.policies.card import load_card
from rig.policies.checkpoint import Checkpoint
from rig.policies.contents import contents_of
from rig.policies.layout_check import refuse_misfit
from rig.policies.model import Description
from rig.recordings.layout import EXPORT_PATH
from rig.recordings.origins import read_export_info
from rig.sessions.plan import lay_out, load_plan
from rig.sim.scene import compile_scene
from rig.sim.world_file import load_world
from tests.support.data import CALIBRATION
from tests.support.fuzzing import as_toml, damaged, fuzz

EXAMPLES = Path(__file__).parents[1] / "examples"


def toml(value):
    return as_toml(value).encode()


def as_json(value):
    return json.dumps(value).encode()


def fuzz_file(rounds, path, samples, read, words=(), encode=toml):
    def write_and_read(data):
        path.write_bytes(data)
        read()

    path.parent.mkdir(exist_ok=True)
    for sample in samples:
        write_and_read(encode(sample))
    fuzz(rounds, lambda draw: damaged(draw.choice(samples), encode, draw, words), write_and_read)


def test_a_bench_with_two_arms(tmp_path):
    def arm(name, **more):
        return {"port": str(tmp_path / name), "calibration": "arm.json"} | more

    def follower(name, y_mm):
        base = {"x_mm": 0, "y_mm": y_mm, "yaw_deg": 0}
        return arm(name, base=base, model="so101", gains={"p": 48}, rest={"elbow_flex": 90})

    real = {
        "follower": {"left": follower("a", 150), "right": follower("b", -150)},
        "leader": {"left": arm("c"), "right": arm("d")},
        "table": {"height_mm": {"left": 0, "right": 2}},
        "cameras": {"front": {"source": 0, "width": 320}},
    }
    sim = {"follower": {side: {"port": "sim"} for side in ("left", "right")}}
    sim |= {"sim": {"world": "cube"}, "cameras": {"left_wrist": {"source": "sim"}}}
    (tmp_path / "arm.json").write_bytes(CALIBRATION.to_json())
    fuzz_file(
        400,
        tmp_path / "bench.toml",
        [real, real, sim],
        lambda: load_bench_config(tmp_path).robot_calibration(),
        ("left", "right", "sim", "virtual", "follower", "leader", 150),
    )


def test_a_card_with_a_layout(tmp_path):
    def read():
        card = load_card("mine", tmp_path).card
        refuse_misfit(card, Description("test", ""), card.layout.arms if card.layout else ("",))

    one = {"state": ["arm", "gripper", "load"], "action": ["ee_rot6d", "gripper"]}
    one |= {"relative": ["ee_rot6d"], "full_load": 1000}
    two = {"action": ["left_arm", "left_gripper", "right_ee_rotvec", "right_gripper"]}
    cards = [{"checkpoint": "folder", "units": "degrees", "layout": each} for each in (one, two)]
    words = ("arm", "load", "left_load", "ee_rotvec", "right_arm", "state", "action", "relative")
    fuzz_file(600, tmp_path / "policies/mine.toml", cards, read, words)


def test_a_cards_ending_may_be_in_capitals(tmp_path):
    (path := tmp_path / "MINE.TOML").write_text('checkpoint = "folder"\nunits = "degrees"')
    assert load_card(str(path), tmp_path).name == "MINE"


def test_a_plan_with_factors(tmp_path):
    path = tmp_path / "plan.toml"
    plan = tomllib.loads((EXAMPLES / "plan.toml").read_text())
    words = ("{object}", "{", "{}", "{0}", "object", "conditions", "factors", "world", "stage")
    fuzz_file(400, path, [plan], lambda: lay_out(load_plan(path, 12), 2, 0), words)


def test_a_world(tmp_path):
    worlds = [tomllib.loads(path.read_text()) for path in sorted(SHIPPED.glob("worlds/*.toml"))]
    words = ("mesh", "bin", "sphere", "wrist", "left_wrist", "cube", "table", "cube on cube", "#12")
    words += ("mjcf", "scorer", "texture", "mine.toml", [0, 0, 0], [5000] * 3, [0.5] * 3, 5000)

    def read():
        world = load_world(tmp_path, "mine")
        compile_scene(world, world.keys, {"": MODELS["so100"]}, {})

    fuzz_file(400, tmp_path / "worlds/mine.toml", worlds, read, words)


def test_the_manifest_of_an_exported_policy(tmp_path):
    large = shutil.ignore_patterns("model*.safetensors", "*.bin")
    folder = shutil.copytree(SHIPPED / "policies/act_bc", tmp_path / "mine", ignore=large)
    (folder / "card.toml").write_text('units = "degrees"')
    manifest = json.loads((folder / "export.json").read_text())
    del manifest["file_hashes"]["model.bin"]

    def read():
        checkpoint = Checkpoint(folder)
        checkpoint.refuse_unusable()
        checkpoint.describe("openvino", "float32")

    fuzz_file(300, folder / "export.json", [manifest], read, ("int8", "config.json"), as_json)


def test_the_origins_of_an_exported_dataset(tmp_path):
    origin = {"source": "a", "episode": 0, "first_frame": 0, "frames": 9, "unfiltered": True}
    info = {"units": "degrees", "only": "success", "episodes": [origin]}
    path = tmp_path / EXPORT_PATH
    fuzz_file(600, path, [info], lambda: read_export_info(tmp_path, 1), encode=as_json)
    path.write_text('{"x": ' + "[" * 100_000)
    with pytest.raises(Refused, match="cannot be read"):
        read_export_info(tmp_path, 1)
    with path.open("wb") as file:
        file.truncate((256 << 20) + 1)
    with pytest.raises(Refused, match="256 MiB"):
        read_export_info(tmp_path, 1)


WORDS = (
    *("left", "right", "main", "ee", "eef", "arm", "gripper", "delta", "vel", "load", "pos", "rot"),
    *("x", "y", "z", "w", "qx", "qw", "wx", "rx", "roll", "pitch", "yaw", "quat", "rot6d", "r"),
    *(
        "joint",
        "motor",
        "0",
        "1",
        "5",
        "12",
        "x" * 300,
        "9" * 80,
        "\xb2",
        "\0",
        "",
        "#2",
        *SO_JOINTS,
    ),
)
KNOWN_COLUMNS = [
    [f"{joint}.pos" for joint in TWO_ARMS.names],
    ["ee.x", "ee.y", "ee.z", "ee.wx", "ee.wy", "ee.wz", "ee.gripper_pos"],
    ["x", "y", "z", *(f"rot6d_{at}" for at in range(6)), "gripper"],
]


def test_the_names_of_columns():
    def names(draw):
        known = list(draw.choice([*KNOWN_COLUMNS, []]))
        for _ in range(draw.randrange(5)):
            name = draw.choice("_.- ").join(draw.choices(WORDS, k=draw.randint(1, 3)))
            at = draw.randint(0, len(known))
            known[at : at + draw.randrange(2)] = [draw.choice([name, *known[:1]])]
        return known

    def read(both):
        state, action = map(Columns.of, both)
        for columns in (state, action):
            places = sorted(at for part in columns.parts for at in part.places)
            assert places == list(range(len(columns))) and len({*columns.names}) == len(columns)
            contents_of(columns)
        assert {*pair(state, action).places} <= {None, *range(len(state))}
        assert all(state.is_joint[at] for places in state.so_arms.values() for at in places)

    fuzz(400, lambda draw: (names(draw), names(draw)), read)
    with pytest.raises(Refused, match="over 256 characters"):
        Columns.of(["9" * 257])


def test_a_list_of_episodes_may_repeat_itself():
    assert parse_numbers("7, 2-4,3-5,0,4") == [0, 2, 3, 4, 5, 7]
    assert parse_numbers(",".join(["0-999999"] * 10_000)) == list(range(1_000_000))
