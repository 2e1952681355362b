"""`rig policy export`, and rig where neither torch nor lerobot is installed."""

import json
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import numpy as np
import pytest

from rig.files import SHIPPED
from rig.frames import Observation
from rig.inference.engines import load_model
from rig.inference.openvino_engine.compiled import cpu_has_bfloat16
from rig.inference.torch_engine import load_in_torch
from rig.policies.card import load_card
from rig.policies.checkpoint import Checkpoint
from rig.policies.model import Query
from rig.policies.served import read_served
from rig.tuning.optimize import _card_to_change
from tests.support import families
from tests.support.benches import BLUE, RED, write_bench, write_card, write_policy
from tests.support.checkpoints import TINY_ACT, joint_stats, make_act
from tests.support.data import REST, coloured
from tests.support.datasets import wander, write_dataset

CARD = """units = "percent"
calibration = "../calibration/arm.json"
task = "Wave"
fps = 15
trained_on = ["../demos"]
cameras = { wrist = "hand" }
"""


@pytest.fixture(scope="module")
def light_python(tmp_path_factory):
    """A Python that has this one's packages, except torch, lerobot and transformers."""
    venv.create(root := tmp_path_factory.mktemp("light"), symlinks=True)
    theirs = Path(sysconfig.get_path("purelib", vars={"base": root}))
    for package in Path(sysconfig.get_path("purelib")).iterdir():
        if not package.name.startswith(("torch", "lerobot", "transformers")):
            (theirs / package.name).symlink_to(package)
    return root / "bin" / Path(sys.executable).name


@pytest.fixture
def light(tmp_path, light_python, monkeypatch):
    """Runs rig without torch, with an empty cache, in the folder `pi`."""

    def run(*arguments, expect=0):
        command = [light_python, "-m", "rig", *map(str, arguments), "--json"]
        with monkeypatch.context() as patch:
            patch.setenv("RIG_CACHE", str(tmp_path / "empty cache"))
            done = subprocess.run(
                command, cwd=tmp_path / "pi", stdin=subprocess.DEVNULL, capture_output=True
            )
        assert done.returncode == expect, done.stderr.decode()
        return json.loads(done.stdout)

    write_bench(tmp_path / "pi", "virtual", {"hand": RED, "front": BLUE})
    return run


@pytest.fixture(scope="module")
def checkpoint(tmp_path_factory):
    stats = dict.fromkeys(("observation.state", "action"), joint_stats(REST * 0.95))
    make_act(folder := tmp_path_factory.mktemp("act") / "tiny", stats=stats, **TINY_ACT)
    return folder


@pytest.fixture
def exported(tmp_path, rig, checkpoint):
    write_bench(tmp_path, "virtual", {"hand": RED, "front": BLUE})
    pictures = {"hand": lambda n: coloured(RED, 40), "front": lambda n: coloured(BLUE, 40)}
    write_dataset(tmp_path / "demos", [wander(0), wander(1)], pictures=pictures)
    write_card(tmp_path, "mine", f'checkpoint = "{checkpoint}"\n{CARD}')
    assert rig("policy", "export", "mine", "out/mine", "--json").json["units"] == "percent"
    return tmp_path / "out/mine"


def test_an_export_runs_without_torch_as_the_same_policy(tmp_path, rig, exported, light):
    assert not list(exported.glob("model*.safetensors"))
    compare = ("compare", tmp_path / "demos", "--frames", 6, "--policy", "mine")
    there = rig(*compare, "--json").json["policies"]["mine"]
    rig("run", "--policy", "mine", "--seconds", 0.3, "--out", "there")
    shutil.move(exported, tmp_path / "pi/mine")
    (tmp_path / "calibration/arm.json").unlink()

    assert light(*compare)["policies"]["mine"] == there
    assert there["splits"]["clean"] is None
    result = light("run", "--policy", "mine", "--seconds", 0.3, "--out", "here")
    assert result["fault"] is None
    assert list(light("report", "here", tmp_path / "there")["policies"]) == ["mine"]

    added = light("policy", "add", "other", "mine", "--task", "Bow", "--yes")
    assert (added["units"], added["task"], added["fps"]) == ("percent", "Bow", 15)
    assert added["calibration"] == "../mine/calibration.json"
    write_card(tmp_path / "pi", "typed", 'checkpoint = "../mine"')
    for name in ("other", "typed"):
        assert light(*compare[:-1], name)["policies"][name]["chunk_mae"] == there["chunk_mae"]


def test_without_the_extra_a_checkpoint_is_refused_with_the_command(
    light, light_python, checkpoint
):
    result = light("run", "--policy", checkpoint, "--units", "percent", expect=2)
    assert "needs lerobot and torch" in result["error"]
    assert f'"{light_python}"' in result["remedy"]
    assert "pip install" in result["remedy"] and result["remedy"].endswith('"so100-rig[lerobot]"')


def test_a_damaged_export_or_other_units_are_refused(tmp_path, rig, exported):
    assert "not empty" in rig("policy", "export", "mine", exported, expect=2).err
    write_policy(tmp_path, "sway")
    assert "Only ACT" in rig("policy", "export", "sway", "elsewhere", expect=2).err
    assert not (tmp_path / "elsewhere").exists()
    write_card(tmp_path, "wrong", f'checkpoint = "{exported}"\nunits = "degrees"')
    assert "differ in their `units`" in rig("run", "--policy", "wrong", expect=2).err
    for name in ("card.toml", "export.json", "model.xml", "model.bin", "policy_preprocessor.json"):
        whole = (exported / name).read_bytes()
        for damaged in (None, b"", whole.replace(b"Add", b"Mul")[:-1]):
            if damaged is None:
                (exported / name).unlink()
            elif damaged and not name.startswith("model"):
                continue
            else:
                (exported / name).write_bytes(damaged)
            assert name in rig("run", "--policy", exported, "--units", "percent", expect=2).err
        (exported / name).write_bytes(whole)


def test_an_export_can_be_optimized_and_an_int8_export_is_its_own_policy(tmp_path, rig, exported):
    card = (tmp_path / "policies/mine.toml").read_text()
    for _ in range(2):  # the export has the name of the card that it was made from
        tuned = rig("policy", "optimize", exported, "--dataset", "demos", "--frames", 9, "--json")
        assert tuned.json["card"].endswith("mine_int8.toml")
    assert (tmp_path / "policies/mine.toml").read_text() == card
    shutil.copytree(exported, tmp_path / "fast")
    rig("policy", "optimize", "fast", "--dataset", "demos", "--frames", 9, "--bound", 99)
    precision = rig("policy", "export", "fast", "small", "--json").json["precision"]
    assert precision == ("int8+bfloat16" if cpu_has_bfloat16() else "int8")
    exact, fast, small = (
        load_model(load_card(name, tmp_path)).description for name in ("mine", "fast", "small")
    )
    assert fast == small and small.weights_hash != exact.weights_hash
    assert small.spread == exact.spread is not None


def test_the_shipped_export_gives_the_actions_of_the_shipped_weights(tmp_path):
    checkpoint = Checkpoint(SHIPPED / "policies/act_bc")
    assert checkpoint.export and checkpoint.export.source_hash == checkpoint.weights_hash
    shipped, reference = load_model(load_card("act_bc", tmp_path)), load_in_torch(checkpoint, "cpu")
    random = np.random.default_rng(1)
    images = {name: random.integers(0, 256, (96, 128, 3), np.uint8) for name in ("wrist", "front")}
    query = Query((Observation(np.array([0, -35, 20, 85, 0, 30.0]), images, ""),))
    assert shipped.predict(query).actions == pytest.approx(
        reference.predict(query).actions, abs=1e-3
    )


def test_an_export_beside_other_weights_is_not_used(tmp_path):
    shutil.copytree(SHIPPED / "policies/act_bc", tmp_path / "retrained")
    with (tmp_path / "retrained/config.json").open("a") as file:
        file.write("\n")
    assert Checkpoint(tmp_path / "retrained").export is None


def test_optimizing_the_shipped_policy_leaves_the_shipped_card_alone(tmp_path):
    named = load_card("act_bc", tmp_path)
    assert _card_to_change(named, tmp_path)[0] == tmp_path / "policies/act_bc.toml"
    path, text = _card_to_change(named, SHIPPED)
    assert (path.name, text["checkpoint"], text["simulation_only"]) == (
        "act_bc_int8.toml",
        "act_bc",
        True,
    )


@pytest.mark.parametrize("make", [families.make_smolvla, families.make_diffusion])
def test_smolvla_and_diffusion_are_exported_and_optimized_without_torch(tmp_path, rig, light, make):
    make(tmp_path / "trained")
    pictures = {"hand": lambda n: coloured(RED, 40), "front": lambda n: coloured(BLUE, 40)}
    write_dataset(tmp_path / "demos", [wander(0), wander(1)], pictures=pictures)
    cameras = 'cameras = { wrist = "hand" }' if make is families.make_smolvla else ""
    write_card(tmp_path, "mine", f'checkpoint = "../trained"\nunits = "degrees"\n{cameras}')
    compare = ("compare", tmp_path / "demos", "--frames", 4, "--policy", "mine")
    first = rig(*compare, "--json")
    assert "Exporting mine, once only: tracing stage 3 of" in first.err
    assert "Exporting" not in rig("policy", "export", "mine", "pi/mine").err
    shutil.rmtree(tmp_path / "trained")
    exact = first.json["policies"]["mine"]
    assert light(*compare)["policies"]["mine"] == exact
    tuned = light("policy", "optimize", "mine", "--dataset", tmp_path / "demos", "--frames", 9)
    assert 0 < max(tuned["mean_error"].values()) < 0.5 < tuned["noise_gap"]
    assert 0 < abs(light(*compare)["policies"]["mine"]["chunk_mae"] - exact["chunk_mae"]) < 0.5


def test_an_export_takes_its_tickets_along(tmp_path, rig):
    families.make_smolvla(tmp_path / "trained")
    write_card(
        tmp_path, "mine", 'checkpoint = "../trained"\nunits = "degrees"\ndecode.tickets = "t.npy"'
    )
    np.save(tmp_path / "policies/t.npy", tickets := np.ones((2, 10, 32), np.float32))
    rig("policy", "export", "mine", "out")
    (tmp_path / "policies/t.npy").unlink()
    assert np.array_equal(read_served(load_card("out", tmp_path)).tickets.unpack(), tickets)
