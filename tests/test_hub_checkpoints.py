"""Checkpoints from a stand-in for the Hub on loopback."""

import json
import os
import subprocess
import sys

import pytest

from rig.files import SHIPPED
from rig.policies.checkpoint import Checkpoint
from tests.support.servers import hub_on_loopback

ACT = SHIPPED / "policies/act_bc"
PROGRAM = """
from pathlib import Path
from rig.errors import Refused
from rig.policies.card import load_card
from rig.policies.checkpoint import Checkpoint, fetch_ahead
from rig.setup.add_policy import AddOptions, add_card

def add(checkpoint, **options):
    try:
        add_card(AddOptions(name="a", checkpoint=checkpoint, units="degrees", **options))
    except Refused as refusal:
        print(refusal)
"""
PRINT_HASH = "print(Checkpoint.find(load_card('a', Path())).weights_hash)"


@pytest.fixture
def hub(tmp_path, stack):
    hub = stack.enter_context(hub_on_loopback())
    settings = {k: v for k, v in os.environ.items() if not k.startswith("HF_")}
    settings |= {"HF_ENDPOINT": hub.url, "HF_HOME": str(tmp_path / "hf")}

    def run(code, **more):
        command = [sys.executable, "-c", PROGRAM + code]
        done = subprocess.run(
            command, cwd=tmp_path, env=settings | more, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done

    hub.run = run
    return hub


def files(prefix=""):
    paths = [ACT / "model.safetensors", *Checkpoint(ACT).settings_files()]
    return {prefix + path.name: path.read_bytes() for path in paths}


def test_a_config_is_judged_before_any_weights_are_fetched(hub):
    config = json.loads((ACT / "config.json").read_text()) | {"type": "pi0fast"}
    hub.files.update(files() | {"config.json": json.dumps(config).encode()})
    assert "too old" in hub.run("add('me/act')").stdout
    assert "config.json" in hub.fetched and "model.safetensors" not in hub.fetched


def test_a_revision_and_a_subfolder_are_fetched_alone_with_progress(hub, tmp_path):
    wanted = files("checkpoints/010/pretrained_model/")
    others = ("checkpoints/020/model.safetensors", "checkpoints/010/training_state/a.safetensors")
    others += ("policy_old/model.safetensors",)
    hub.files.update(wanted | dict.fromkeys(others, b"large"))
    said = hub.run("add('me/act'); add('me/act', subfolder='../up')").stdout
    assert "--subfolder" in said and "inside the repository" in said
    done = hub.run("add('me/act', revision='v2', subfolder='checkpoints/010')")
    assert "Fetching the weights of me/act" in done.stderr and "100%" in done.stderr
    assert hub.fetched == wanted.keys()
    assert (tmp_path / "hf/hub/models--me--act/refs/v2").exists()
    for offline in "01":
        again = hub.run(PRINT_HASH, HF_HUB_OFFLINE=offline)
        assert again.stdout.strip() == Checkpoint(ACT).weights_hash
        assert "Fetching" not in again.stderr


def test_an_adapters_base_is_fetched_ahead_of_the_policy_process(hub, tmp_path):
    hub.files.update(files())
    (lora := tmp_path / "lora").mkdir()
    for name, data in files().items():
        (lora / name.replace("model.", "adapter_model.")).write_bytes(data)
    (lora / "adapter_config.json").write_text('{"base_model_name_or_path": "me/act"}')
    done = hub.run("fetch_ahead([load_card('lora', Path(), units='degrees')])")
    assert "Fetching the weights of me/act" in done.stderr and "model.safetensors" in hub.fetched
