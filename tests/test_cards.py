"""Cards, units and cameras at a policy's edge."""

import json
import re
import subprocess
import sys
import tomllib
from dataclasses import replace

import numpy as np
import pytest

from rig.control.policy_source import PolicySource
from rig.errors import Refused
from rig.frames import Observation
from rig.joints import DEG_PER_TICK, SO_ARM
from rig.policies.camera_map import map_cameras
from rig.policies.card import CameraInput
from rig.policies.model import ImageInput, StateRange
from rig.policies.unit_check import refuse_unlikely_units
from rig.recordings.reader import Dataset
from rig.units import Radians, make_units
from tests.support import policies
from tests.support.benches import BLUE, RED, write_bench, write_card, write_policy
from tests.support.checkpoints import TINY_ACT, joint_stats, make_act
from tests.support.data import REST, SHARED, coloured, footage
from tests.support.datasets import wander, write_dataset
from tests.support.policies import adapted, on_a_thread
from tests.support.stepped import ROBOT_SPEC, Stepped

POSE = np.array([0, -30, 20, 10, 5, 40.0])
RADIANS = """units = "radians"
radians = { gripper = [0, 2], signs = { shoulder_lift = -1 }, offsets = { elbow_flex = 1 } }
"""
ECHO = """
    def predict(self, observation):
        print(*observation.state, file=open(__file__ + ".seen", "a"))
        return [observation.state]
"""


@pytest.fixture
def bind(tmp_path, stack):
    def adapter(body, card, **changes):
        write_policy(tmp_path, "mine", body, card)
        return adapted(stack, "mine", tmp_path, replace(ROBOT_SPEC, **changes))

    return adapter


@pytest.fixture(scope="module")
def act(tmp_path_factory):
    make_act(folder := tmp_path_factory.mktemp("act") / "tiny", **TINY_ACT)
    return folder


def ask(adapter, state=POSE):
    seen = Observation(state, {"front": np.zeros((24, 32, 3), np.uint8)}, "")
    return policies.ask(adapter, seen, (1, 2))


@pytest.mark.parametrize(
    ("card", "theirs"),
    [
        ('units = "degrees"', POSE),
        ('units = "legacy-degrees"', [0, 120, 110, 10, 5, 40]),
        ('units = "percent"', [0, -60, 40, 20, 10, 40]),
        (RADIANS, [0, 0.5236, 1.3491, 0.1745, 0.0873, 0.8]),
    ],
)
def test_units_are_converted_both_ways(tmp_path, bind, card, theirs):
    assert ask(bind(ECHO, card, spans_deg=np.full(6, 100.0)))[0] == pytest.approx(POSE, abs=1e-4)
    assert np.loadtxt(tmp_path / "policies/mine.py.seen") == pytest.approx(theirs, abs=1e-4)


def test_percent_takes_its_spans_from_the_cards_calibration(tmp_path, bind):
    write_bench(tmp_path, "virtual")
    adapter = bind(
        ECHO, 'units = "percent"\ncalibration = "../calibration/arm.json"', spans_deg=np.ones(6)
    )
    assert adapter.units.scale[0] == pytest.approx(200 / (2690 * DEG_PER_TICK))


def test_a_slower_policy_is_resampled_to_its_trained_speed(bind):
    ramp = "    def predict(self, o): return np.arange(11.0)[:, None] * np.ones(6)"
    assert ask(bind(ramp, 'units = "degrees"\nfps = 10'))[:, 0] == pytest.approx(np.arange(31) / 3)


def test_a_python_policy_gets_its_options_its_decoding_and_a_stable_noise_key(
    tmp_path, bind, stack
):
    body = """
    def __init__(self, log): self.log = open(log, "a", buffering=1)
    def reset(self): print("reset", file=self.log)
    def predict(self, observation, decode, noise_key):
        print(decode["solver"], decode["steps"], *noise_key, file=self.log)
        return np.tile(observation.state, (2, 1))
"""
    log = tmp_path / "log"
    adapter = bind(
        body, f'units = "degrees"\n[options]\nlog = "{log}"\n[decode]\nsolver = "rk4"\nsteps = 3'
    )
    Stepped().ticks(PolicySource(on_a_thread(stack, adapter), "", seed=5), 10, look=True)
    assert log.read_text().splitlines()[4:7] == ["reset", "rk4 3 5 0", "rk4 3 5 1"]


@pytest.mark.parametrize(
    ("body", "decode", "words"),
    [
        (ECHO, "steps = 4", "cannot honour steps"),
        (ECHO, "rtc = true", "cannot honour rtc"),
        (
            "    decode_keys = ['steps']\n    def predict(self, o, decode): pass",
            "draws = 2",
            "takes: steps, replan",
        ),
        (ECHO, "tickets = 'mine.py'", "cannot be read as a .npy"),
    ],
)
def test_a_decode_key_that_cannot_be_honoured_is_refused(bind, body, decode, words):
    with pytest.raises(Refused, match=words):
        bind(body, f'units = "degrees"\n[decode]\n{decode}')


def test_cameras_are_renamed_turned_transposed_and_padded():
    slots = {
        "camera1": ImageInput((6, 4), "wrist"),
        "camera2": ImageInput((4, 6)),
        "camera3": ImageInput((4, 6)),
    }
    slots |= {"camera4": ImageInput(), "empty_camera_0": ImageInput()}
    mapped = {"camera2": CameraInput("wrist", 90), "observation.images.camera4": ""}
    mapped["camera3"] = CameraInput("wrist", transpose=True)
    picture = np.arange(72, dtype=np.uint8).reshape(4, 6, 3)
    fed = {
        k: v.picture({"wrist": picture})
        for k, v in map_cameras(slots, mapped, {"wrist": (6, 4)}).items()
    }
    assert list(fed) == ["camera1", "camera2", "camera3"]
    assert (fed["camera2"][0, -1] == picture[0, 0]).all() and (
        fed["camera3"][5, 1] == picture[1, 5]
    ).all()
    with pytest.raises(Refused, match="another aspect ratio"):
        map_cameras(slots, mapped | {"camera2": "wrist"}, {"wrist": (6, 4)})


@pytest.mark.parametrize(
    ("trained", "stated", "likelier"),
    [
        ("legacy-degrees", "degrees", "legacy-degrees"),
        ("degrees", "legacy-degrees", "degrees"),
        ("radians", "percent", "radians"),
        ("degrees", "degrees", None),
    ],
)
def test_a_pose_that_only_other_units_explain_is_refused(trained, stated, likelier):
    theirs, ours = (
        make_units(u, SO_ARM, ROBOT_SPEC.spans_deg, Radians((0, 1))) for u in (trained, stated)
    )
    ends = np.sort([theirs.from_degrees(REST - 8), theirs.from_degrees(REST + 8)], axis=0)
    arguments = (SO_ARM, ROBOT_SPEC.spans_deg, StateRange(*map(tuple, ends), True), stated, ours)
    refuse_unlikely_units(REST + 50 * np.eye(6)[0], *arguments)  # strange under all units
    if likelier:
        with pytest.raises(Refused, match=f"In {likelier} the pose is ordinary"):
            refuse_unlikely_units(REST, *arguments)
    else:
        refuse_unlikely_units(REST, *arguments)


def test_a_checkpoint_runs_directly_and_a_later_start_imports_no_torch(tmp_path, rig, act):
    write_bench(tmp_path, "virtual", {"wrist": RED, "front": BLUE, "spare": RED})
    run = ("run", "--policy", act, "--seconds", 0.5, "--json")
    assert "--units" in rig(*run, expect=2).err
    assert "In degrees the pose is ordinary" in rig(*run, "--units", "legacy-degrees", expect=2).err
    dataset = Dataset(rig(*run, "--units", "degrees").json["recording"])
    assert dataset.notes(dataset.episodes[0]).settings["engine"] == "openvino"
    assert set(dataset.cameras) == {"wrist", "front", "spare"}
    code = (
        "import sys, pathlib; from rig.policies import card; from rig.inference import engines;"
        f"engines.load_model(card.load_card('{act}', pathlib.Path(), units='degrees'));"
        "assert not {'torch', 'lerobot'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.shared_data
def test_a_run_on_real_footage_with_a_real_calibration(tmp_path, rig, act):
    write_bench(tmp_path, "virtual", {"wrist": footage("laptop"), "front": footage("phone")})
    (tmp_path / "calibration/arm.json").write_bytes(
        (SHARED / "calibration/current-a/follower.json").read_bytes()
    )
    write_card(tmp_path, "act_bc", f'checkpoint = "{act}"\nunits = "degrees"')
    result = rig("run", "--policy", "act_bc", "--seconds", 2, "--json").json
    assert result["fault"] is None and Dataset(result["recording"]).cameras["front"] == (640, 480)


def test_adding_a_card_asks_where_the_evidence_cannot_decide(tmp_path, rig):
    make_act(
        tmp_path / "mine",
        stats=dict.fromkeys(("observation.state", "action"), joint_stats(REST / 2)),
        **TINY_ACT,
    )
    (tmp_path / "mine/train_config.json").write_text(
        json.dumps({"dataset": {"repo_id": "me/cubes", "episodes": [0, 2]}})
    )
    assert "--units" in rig("policy", "add", "a", "mine", "--yes", expect=2).err
    said = rig("policy", "add", "a", "mine", "--camera", "wrist=hand", typed="what\npercent\n").err
    assert "chunks of 50 steps" in said and "wrist, 64x48" in said and "degrees, percent?" in said
    assert tomllib.loads((tmp_path / "policies/a.toml").read_text()) == {
        "checkpoint": "../mine",
        "units": "percent",
        "trained_on": [{"dataset": "me/cubes", "episodes": [0, 2]}],
        "cameras": {"wrist": "hand", "front": "front"},
    }
    assert "exists" in rig("policy", "add", "a", "mine", expect=2).err
    assert "cannot be a name" in rig("policy", "add", "../a", "mine", expect=2).err
    write_dataset(tmp_path / "demos", [wander(0)])
    added = rig("policy", "add", "b", "mine", "--dataset", "demos", "--yes", "--json").json
    assert (added["units"], added["task"], added["fps"]) == ("degrees", "pick", 30)
    write_card(tmp_path, "broken", "[")
    listed = rig("policy", "list", "--json").json["policies"]
    assert list(listed) == ["a", "act_bc", "b", "broken"] and "TOML" in listed["broken"]["error"]


def test_statistics_alone_can_decide(tmp_path, rig):
    legacy = joint_stats([0, 150, 150, 70, 0, 5])
    make_act(tmp_path / "old", stats={"observation.state": legacy, "action": legacy}, **TINY_ACT)
    assert rig("policy", "add", "old", "old", "--yes", "--json").json["units"] == "legacy-degrees"


def test_int8_changes_the_card_only_within_the_bound(tmp_path, rig, act):
    pictures = {"wrist": lambda n: coloured(RED, 40), "top": lambda n: coloured(BLUE, 40)}
    write_dataset(tmp_path / "demos", [wander(0), wander(1)], pictures=pictures)
    write_card(tmp_path, "mine", text := f'# kept\ncheckpoint = "{act}"\nunits = "degrees"\n')
    data = ("--dataset", "demos", "--camera", "front=top", "--frames", 12, "--json")
    assert not rig("policy", "optimize", "mine", *data, "--bound", 0, expect=1).json["accepted"]
    assert (tmp_path / "policies/mine.toml").read_text() == text
    exact = rig("compare", "--policy", "mine", *data).json["policies"]["mine"]["chunk_mae"]
    outcome = rig("policy", "optimize", "mine", *data).json
    assert 0 < max(outcome["mean_error"].values()) < 0.5
    assert re.fullmatch(r"\d+ layers in int8", outcome["layers"])
    assert (tmp_path / "policies/mine.toml").read_text() == text + 'optimized = "mine.int8"\n'
    assert (
        0
        < abs(
            rig("compare", "--policy", "mine", *data).json["policies"]["mine"]["chunk_mae"] - exact
        )
        < 0.5
    )
    make_act(tmp_path / "other", **TINY_ACT, chunk_size=51)
    other = f"checkpoint={tmp_path / 'other'}"
    assert (
        "no int8 model of this"
        in rig("compare", "--policy", "mine", "--set", other, *data, expect=2).err
    )


def test_a_mistyped_name_is_offered_the_built_in_ones_too(rig):
    assert "Did you mean `scripted`?" in rig("run", "--policy", "scriptd", expect=2).err
