"""What a checkpoint's files show: refusals, adapters, backbones, devices and hashes."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import time
import tomllib

import numpy as np
import pytest
from safetensors.torch import load_file, save_file

from rig.errors import Refused
from rig.files import SHIPPED
from rig.inference.engines import load_model
from rig.inference.torch_engine import load_in_torch
from rig.policies.backbone import relocations
from rig.policies.card import Card, filled_in, load_card
from rig.policies.checkpoint import Checkpoint
from rig.policies.weights import SETTLED_NS, remembered_hash
from rig.setup.add_policy import AddOptions, add_card
from tests.support import families
from tests.support.against_lerobot import lerobots, load, noise, ours
from tests.support.benches import write_card
from tests.support.checkpoints import (
    TINY_ACT,
    edit_config,
    edit_steps,
    make_act,
    make_adapter,
)


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("act")
    return folder, make_act(folder, **TINY_ACT)


@pytest.fixture
def act(made, tmp_path):
    """A copy of a small ACT, at tmp_path/act."""
    return shutil.copytree(made[0], tmp_path / "act")


def add(folder, **options):
    defaults = {"name": "mine", "units": "degrees", "bench": folder.parent, "replace": True}
    return add_card(AddOptions(checkpoint=str(folder), yes=True, **defaults | options))


def as_family(folder, family, **keys):
    """Leave only the features in a config.json, under another type."""
    config = json.loads((folder / "config.json").read_text())
    kept = {key: config[key] for key in ("input_features", "output_features")}
    (folder / "config.json").write_text(json.dumps(kept | {"type": family} | keys))


def with_input(key, kind, shape):
    return {"input_features": {f"observation.{key}": {"type": kind, "shape": shape}}}


@pytest.mark.parametrize(
    ("family", "keys", "reason"),
    [
        ("pi0fast", {}, "too old"),
        ("unheard_of", {}, "Install its plugin"),
        ("groot", {"base_model_path": "nvidia/GR00T-N1.5-3B"}, "N1.5, which LeRobot dropped"),
        ("groot", {"embodiment_tag": "libero_sim"}, "end-effector"),
        ("act", with_input("images.far", "VISUAL", [1, 48, 64]), "images.far.* depth"),
        ("act", with_input("images.far", "VISUAL", [48, 64, 1]), "depth"),
        ("act", with_input("images.far", "VISUAL", [4, 48, 64]), "no RGB"),
        ("diffusion", with_input("environment_state", "ENV", [3]), "environment_state"),
        ("act", {"use_force": True}, "does not know: use_force"),
        ("act", {"chunk_size": 5, "n_action_steps": 6}, "more than its `chunk_size`"),
        ("act", {"temporal_ensemble_coeff": 0.01, "n_action_steps": 9}, "n_action_steps to 1"),
        ("act", {"n_obs_steps": 2}, "no history"),
        ("smolvla", {"adapt_to_pi_aloha": True}, "`adapt_to_pi_aloha`.*ALOHA"),
        ("smolvla", {"vlm_model_name": "/nowhere/mine"}, "`vlm_model_name`.*--backbone"),
        ("pi05", {"use_visual_memory": True}, "`use_visual_memory`"),
        ("pi0_fast", {}, "`action_tokenizer_name`.*trust_remote_code"),
        ("molmoact2", {"enable_lora_action_expert": True}, "enable_lora_action_expert"),
        ("xvla", {}, "ee6d, which gives end-effector poses"),
        ("xvla", {"action_mode": "so101_bimanual"}, "gives 12 joints"),
        ("xvla", {"action_mode": "auto", "domain_feature_key": "domain"}, "domain_feature_key"),
    ],
)
def test_add_refuses_a_setting_with_its_reason(act, family, keys, reason):
    as_family(act, family, **keys)
    with pytest.raises(Refused, match=reason):
        add(act)
    assert not (act.parent / "policies").exists()


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        ({"registry_name": "time_limit_processor"}, "`time_limit_processor` needs a simulator"),
        ({"registry_name": "of_a_fork"}, "knows no processor step `of_a_fork`"),
        ({"class": "theirs.Step"}, "`theirs.Step` needs `trust_remote_code`"),
        ({"registry_name": "tokenizer_processor", "artifacts": {"a": "gone"}}, "gone is missing"),
    ],
)
def test_add_refuses_a_step_with_its_reason(act, step, reason):
    edit_steps(act, lambda steps: steps.append(step))
    with pytest.raises(Refused, match=reason):
        add(act)


def test_add_refuses_weights_that_are_cut_short_pickled_or_incomplete(act):
    weights = act / "model.safetensors"
    os.truncate(weights, weights.stat().st_size - 1)
    with pytest.raises(Refused, match="cut short"):
        add(act)
    weights.rename(act / "pytorch_model.bin")
    with pytest.raises(Refused, match="never loads pickled"):
        add(act)
    shards = {"weight_map": {"a": "model-00002-of-00002.safetensors"}}
    (act / "model.safetensors.index.json").write_text(json.dumps(shards))
    with pytest.raises(Refused, match="no model-00002"):
        add(act)


def test_add_imports_no_torch(act):
    code = (
        "import sys; from rig.setup.add_policy import AddOptions, add_card;"
        "add_card(AddOptions(name='a', checkpoint='act', units='degrees'));"
        "assert not {'torch', 'lerobot', 'peft'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], cwd=act.parent, check=True)
    assert (act.parent / "policies/a.toml").exists()


@pytest.mark.parametrize(
    ("family", "keys", "steps", "replan"),
    [
        ("act", {"chunk_size": 100, "n_action_steps": 10}, 100, 10),
        ("pi05", {"chunk_size": 50, "n_action_steps": 10}, 50, 10),
        ("diffusion", {"horizon": 16, "n_action_steps": 8}, 8, None),
        ("vqbet", {"action_chunk_size": 5}, 5, None),
        ("pi0_fast", {"chunk_size": 50, "n_action_steps": 10}, 10, None),
        ("molmoact2", {"chunk_size": 30, "n_action_steps": 10}, 10, None),
        ("groot", {"chunk_size": 50, "n_action_steps": 50}, 40, None),
    ],
)
def test_each_familys_chunk_and_replan(act, family, keys, steps, replan):
    as_family(act, family, **keys)
    assert (Checkpoint(act).steps, Checkpoint(act).replan) == (steps, replan)


@pytest.mark.parametrize(("offset", "converts"), [(0, False), (90, True)])
def test_joint_signs_that_change_nothing_say_nothing_about_units(act, offset, converts):
    config = {"joint_signs": [1] * 6, "joint_offsets": [0, 0, offset, 0, 0, 0]}
    step = {"registry_name": "molmoact2_state_frame_transform", "config": config}
    edit_steps(act, lambda steps: steps.insert(0, step))
    assert any("convert" in fact for fact in add(act).evidence) == converts


def test_an_act_adapter_in_torch_in_openvino_and_exported(made, act, tmp_path, rig):
    layers = {"target_modules": ["linear1", "encoder_robot_state_input_proj"]}
    parts = make_adapter(tmp_path / "lora", made[1], act, modules_to_save=["action_head"], **layers)
    wanted = lerobots(parts)
    assert np.abs(wanted - lerobots(made[1])).max() > 0.5
    assert ours(load(tmp_path / "lora")).actions == pytest.approx(wanted, abs=1e-3)
    act.rename(tmp_path / "moved")
    with pytest.raises(Refused, match=r"base cannot be used.*--base"):
        add(tmp_path / "lora")
    with pytest.raises(Refused, match=r"base cannot be used. Its `\w+` is \d+, and the base's"):
        add(tmp_path / "lora", base=str(SHIPPED / "policies/act_bc"))
    assert add(tmp_path / "lora", base=str(tmp_path / "moved")).base == "../moved"
    card = tmp_path / "policies/mine.toml"
    card.write_text('device = "cpu"\n' + card.read_text())
    fast = load_model(load_card("mine", tmp_path))
    assert fast.description.engine == "openvino"
    assert ours(fast).actions == pytest.approx(wanted, abs=0.01)
    rig("policy", "export", "mine", "export")
    assert not {"base", "device"} & {*tomllib.loads((tmp_path / "export/card.toml").read_text())}
    shutil.rmtree(tmp_path / "moved")
    exported = load_model(load_card("export", tmp_path))
    assert exported.description.weights_hash == fast.description.weights_hash
    assert ours(exported).actions == pytest.approx(wanted, abs=0.01)
    with pytest.raises(Refused, match="runs on the CPU"):
        load_model(load_card("export", tmp_path, ["device=cuda"]))


@pytest.mark.filterwarnings("ignore:Could not find a config file")
def test_an_adapter_is_hashed_with_its_base_and_loaded_strictly(made, act, tmp_path):
    lora = tmp_path / "outputs/lora"
    make_adapter(lora, made[1], "act", target_modules=["linear1"])  # a path from where it trained
    before = Checkpoint(lora).weights_hash
    weights = load_file(act / "model.safetensors")
    weights["model.action_head.bias"] += 1
    save_file(weights, act / "model.safetensors")
    assert Checkpoint(lora).weights_hash != before
    path = lora / "adapter_model.safetensors"
    save_file(dict(list(load_file(path).items())[1:]), path)
    with pytest.warns(UserWarning), pytest.raises(Refused, match=r"does not fit.*lora_A"):
        load(lora)
    path.rename(lora / "adapter_model.bin")
    with pytest.raises(Refused, match="never loads pickled"):
        add(lora)


def test_a_smolvla_adapter_equals_lerobot(tmp_path):
    base = families.make_smolvla(tmp_path / "base")
    targets = base[0]._get_default_peft_targets()
    parts = make_adapter(tmp_path / "lora", base, tmp_path / "base", **targets)
    wanted = lerobots(parts, noise=noise((10, 32)))
    assert np.abs(wanted - lerobots(base, noise=noise((10, 32)))).max() > 0.1
    assert ours(load(tmp_path / "lora")).actions == pytest.approx(wanted, abs=1e-4)


def test_a_backbone_on_its_authors_machine(tmp_path):
    parts = families.make_smolvla(folder := tmp_path / "vla")
    theirs = "C:\\models\\SmolVLM2-500M-Video-Instruct"
    edit_config(folder, vlm_model_name=theirs)

    def unbundle(steps):
        (step,) = (step for step in steps if step["registry_name"] == "tokenizer_processor")
        step["config"]["tokenizer_name"], step["artifacts"] = theirs, {}

    edit_steps(folder, unbundle)
    stock, plain = "HuggingFaceTB/SmolVLM2-500M-Video-Instruct", Checkpoint(folder)
    assert [moved.used for moved in relocations(plain, None)] == [stock, stock]
    assert Checkpoint(folder, backbone=stock).weights_hash == plain.weights_hash
    assert add(folder, backbone=str(folder / "vlm")).backbone == "../vla/vlm"
    named, wanted = load_card("mine", tmp_path), lerobots(parts, noise=noise((10, 32)))
    assert np.array_equal(ours(load_in_torch(Checkpoint.find(named), "cpu")).actions, wanted)
    assert ours(model := load_model(named)).actions == pytest.approx(wanted, abs=1e-3)
    copy = shutil.copytree(folder / "vlm", tmp_path / "copy")
    same = Checkpoint(folder, backbone=str(copy)).weights_hash
    assert plain.weights_hash != model.description.weights_hash == same
    edit_config(copy, scale_factor=4)
    assert Checkpoint(folder, backbone=str(copy)).weights_hash != same


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ('device = "cuda:63"', "no device `cuda:63`"),
        ('device = "gpu"', "`device`"),
        ('base = "../act"', "holds none"),
        ('backbone = "me/model"', "`backbone` means nothing"),
        ('revision = "v1"', "for a Hub id"),
    ],
)
def test_a_key_that_cannot_be_honoured_is_refused(act, tmp_path, keys, reason):
    write_card(tmp_path, "mine", f'checkpoint = "../act"\nunits = "degrees"\n{keys}')
    with pytest.raises(Refused, match=reason):
        load_model(load_card("mine", tmp_path))


def test_a_device_belongs_to_the_machine_that_loads_the_checkpoint(tmp_path):
    ours = Card(server="tcp://127.0.0.1:1")
    assert filled_in(ours, Card(units="degrees", device="cuda"), "Both").device is None
    with pytest.raises(Refused, match="`device` means nothing"):
        load_card(ours, tmp_path, ["device=cuda"])


STAND_IN_TORCH = """
from types import SimpleNamespace as Part
cuda = Part(is_available=lambda: {cards} > 0, device_count=lambda: {cards})
xpu, backends = Part(is_available=lambda: {xpu}), Part(mps=Part(is_available=lambda: False))
"""


@pytest.mark.parametrize(
    ("build", "cards", "xpu", "wanted", "chosen"),
    [
        ("hip: Optional[str] = '6.4.1'", 2, False, None, "cuda"),
        ("hip: Optional[str] = '6.4.1'", 2, False, "cuda:1", "cuda:1"),
        ("xpu: Optional[str] = '20250101'", 0, True, None, "xpu"),
        ("xpu: Optional[str] = '20250101'", 0, False, None, "cpu"),
    ],
)
def test_amd_and_intel_builds_of_torch_are_noticed(tmp_path, build, cards, xpu, wanted, chosen):
    (tmp_path / "torch").mkdir()
    (tmp_path / "torch/__init__.py").write_text(STAND_IN_TORCH.format(cards=cards, xpu=xpu))
    (tmp_path / "torch/version.py").write_text(build)
    code = f"from rig.inference.devices import *; print(choose_device({wanted!r}, Family()))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path).split() == [
        chosen.encode()
    ]


def test_use_amp_changes_nothing_on_a_cpu_as_in_lerobot(made, act):
    edit_config(act, use_amp=True)
    model = load(act)
    assert model.description.precision == "float32"
    assert ours(model).actions == pytest.approx(lerobots(made[1]), abs=1e-4)


def test_a_hash_is_remembered_until_the_file_may_have_changed(tmp_path, monkeypatch):
    monkeypatch.setenv("RIG_CACHE", str(tmp_path / "cache"))
    reads, digest = [], hashlib.file_digest
    monkeypatch.setattr(hashlib, "file_digest", lambda *given: reads.append(1) or digest(*given))
    (path := tmp_path / "weights").write_bytes(b"old")

    def hashed(content):
        """Whether the file had to be read."""
        reads.clear()
        assert remembered_hash(path) == hashlib.sha256(content).digest()
        return bool(reads)

    assert hashed(b"old") and hashed(b"old")  # it is too young to be trusted
    time.sleep(SETTLED_NS / 1e9 + 0.1)
    assert hashed(b"old") and not hashed(b"old")
    (entry,) = (tmp_path / "cache/hashes").iterdir()
    entry.write_bytes(bytes(32) + entry.read_bytes()[32:])
    assert hashed(b"old") and not hashed(b"old")
    stat = path.stat()
    path.write_bytes(b"new")
    os.utime(path, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    assert hashed(b"new")
    monkeypatch.setenv("RIG_CACHE", str(path / "no folder"))
    assert hashed(b"new")
