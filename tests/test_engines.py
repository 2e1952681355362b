"""SmolVLA and Diffusion in OpenVINO, and the precision that each engine really runs in."""

import json
import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import torch
from lerobot.policies.diffusion import modeling_diffusion

from rig.errors import Refused
from rig.frames import Observation
from rig.inference.engines import load_model
from rig.inference.openvino_engine.compiled import cpu_has_bfloat16
from rig.inference.torch_engine import load_in_torch, precision
from rig.policies.card import Card, Decode, NamedCard
from rig.policies.checkpoint import Checkpoint
from rig.policies.clients.base import Handshake
from rig.policies.model import Query, Sampling
from rig.policies.policy import Policy
from rig.policies.protocol import Served
from rig.policies.speed_advice import speed_advice
from rig.tuning.export import exportable
from tests.support import families
from tests.support.against_lerobot import KEY, lerobots, lerobots_diffusion, load, noise, ours, seen
from tests.support.checkpoints import TINY_ACT, edit_steps, make_act

needs_bfloat16 = pytest.mark.skipif(not cpu_has_bfloat16(), reason="this CPU has no bfloat16")


def fast(folder, **keys):
    return load_model(NamedCard("mine", Card(checkpoint=".", units="degrees", **keys), str(folder)))


@pytest.fixture(scope="module")
def smolvla(tmp_path_factory):
    folder = tmp_path_factory.mktemp("smolvla")
    settings = {"pad_language_to": "max_length", "empty_cameras": 1, "prefix_length": 70}
    return families.make_smolvla(folder, size=(64, 64), **settings), folder, fast(folder)


@pytest.fixture(scope="module")
def halved(tmp_path_factory):
    """A SmolVLA whose trunk is in bfloat16, as the published one's is."""
    folder = tmp_path_factory.mktemp("halved")
    return families.make_smolvla(folder, torch.bfloat16), folder


@pytest.mark.parametrize(
    ("cameras", "size", "task"),
    [
        (("wrist", "front"), (48, 64), "pick"),
        (("front",), (100, 37), "pick place place pick\n"),
        (("wrist",), (64, 64), "place " * 100),
        (("wrist", "front"), (480, 640), ""),
    ],
)
def test_smolvla_equals_lerobot_without_what_that_masks(smolvla, cameras, size, task):
    parts, _, model = smolvla
    assert (model.description.engine, model.description.precision) == ("openvino", "float32")
    random = np.random.default_rng(3)
    images = {name: random.integers(0, 256, (*size, 3), np.uint8) for name in cameras}
    observation = Observation(seen().state, images, task)
    wanted = lerobots(parts, observation, noise=noise((10, 32)))
    assert ours(model, observation).actions == pytest.approx(wanted, abs=1e-3)


@pytest.mark.parametrize(
    "sampling",
    [Sampling(), Sampling("heun", 3, 2), Sampling("rk4", 1), Sampling(steps=2, draws=17)],
)
def test_both_engines_sample_and_steer_alike(smolvla, sampling):
    _, folder, model = smolvla
    reference, free = load(folder), Query((seen(),), sampling, KEY)
    assert model.description.honours == reference.description.honours
    for query in (free, replace(free, leftover=np.tile(seen().state, (6, 1)), delay_steps=2)):
        got, wanted = model.predict(query), reference.predict(query)
        assert got.actions == pytest.approx(wanted.actions, abs=1e-3)
        assert (got.evaluations, got.noise_shape) == (wanted.evaluations, wanted.noise_shape)


def test_diffusion_keeps_its_sampler_until_it_is_asked_for_ddim(tmp_path):
    parts = policy, *_ = families.make_diffusion(
        tmp_path, resize_shape=(40, 40), crop_ratio=0.9, use_group_norm=True
    )
    model, history = fast(tmp_path), (seen(1, ["front"]), seen(2, ["front"]))
    assert model.description.engine == "openvino"
    own = model.predict(Query(history, noise_key=KEY)).actions
    assert own == pytest.approx(lerobots_diffusion(parts, history), abs=0.01)
    diffusion = policy.diffusion
    diffusion.noise_scheduler = modeling_diffusion.DDIMScheduler.from_config(
        diffusion.noise_scheduler.config
    )
    diffusion.num_inference_steps = 7
    wanted = np.mean([lerobots_diffusion(parts, history, draw) for draw in range(3)], axis=0)
    answer = model.predict(Query(history, Sampling("ddim", 7, 3), KEY))
    assert answer.evaluations == 21 and answer.actions == pytest.approx(wanted, abs=0.01)

    card = Card(checkpoint=".", units="degrees", decode=Decode(solver="euler"))
    with pytest.raises(Refused, match=r"cannot use the solver `euler`\. It takes: ddpm, ddim"):
        Policy("mine", card, Served(), None, Handshake(model.description)).sampling()
    advice = speed_advice(Card(checkpoint="."), model.description, 100)
    assert "decode.solver=ddim --set decode.steps=10`, or `--set precision=bfloat16`" in advice
    assert "`rig policy optimize`" in advice
    assert "ddim" not in speed_advice(Card(checkpoint="."), model.description, 10)


def test_a_checkpoint_that_its_trace_would_change_runs_in_torch(tmp_path):
    # LeRobot attends to the marks around a missing camera's picture, which the stages leave out.
    families.make_smolvla(tmp_path, add_image_special_tokens=True, empty_cameras=1)
    told = fast(tmp_path).description
    assert told.engine == "torch cpu" and "differs from torch" in told.remarks[0]
    named, progress = NamedCard("mine", Card(checkpoint=".", units="degrees"), str(tmp_path)), []
    again = load_model(named, progress.append).description.remarks[0]
    assert again == f"{told.remarks[0]} `rig policy export` tries it again." and not progress
    edit_steps(tmp_path, lambda steps: steps[-1]["config"]["norm_map"].update(VISUAL="MEAN_STD"))
    assert "changes the pictures" in fast(tmp_path).description.remarks[0]
    with pytest.raises(Refused, match="changes the pictures") as retried:
        exportable(named)
    assert not retried.value.remedy


@needs_bfloat16
def test_a_checkpoint_in_bfloat16_runs_in_it_unless_its_card_says_otherwise(halved):
    _, folder = halved
    exact = ours(load_in_torch(Checkpoint(folder), "cpu", "float32")).actions
    own, widened = fast(folder), fast(folder, precision="float32")
    assert (own.description.engine, own.description.precision) == ("openvino", "bfloat16+float32")
    assert widened.description.precision == "float32"
    assert ours(widened).actions == pytest.approx(exact, abs=1e-3)
    assert 1e-4 < np.abs(ours(own).actions - exact).mean() < 0.02


@needs_bfloat16
def test_act_is_exact_unless_its_card_asks_for_bfloat16(tmp_path):
    wanted = lerobots(make_act(tmp_path, **TINY_ACT))
    lowered = fast(tmp_path, precision="bfloat16")
    for model in (lowered, load_in_torch(Checkpoint(tmp_path), "cpu", "bfloat16")):
        assert model.description.precision == "bfloat16"
        # bfloat16 itself has steps of 0.5 at 100°, so the actions must be scaled in float32.
        assert 1e-4 < np.abs(ours(model).actions - wanted).max() < 0.1


def test_held_to_avx2_a_later_start_runs_float32_and_imports_no_torch(halved):
    _, folder = halved
    fast(folder)
    code = (
        "import sys, json; from rig.policies.card import *; from rig.inference.engines import *;"
        "card = Card(checkpoint='.', units='degrees', precision='bfloat16');"
        "told = load_model(NamedCard('m', card, sys.argv[1])).description;"
        "print(json.dumps([told.precision, told.remarks, [*sys.modules]]))"
    )
    held = os.environ | {"ONEDNN_MAX_CPU_ISA": "AVX2"}
    name, remarks, modules = json.loads(
        subprocess.check_output([sys.executable, "-c", code, folder], env=held)
    )
    assert (name, remarks) == ("float32", ["This CPU has no bfloat16, so float32 runs."])
    assert not {"torch", "lerobot", "transformers"} & {*modules}


@pytest.mark.parametrize("free_bytes", [1 << 40, 1])
def test_torch_emulates_bfloat16_only_where_float32_does_not_fit(halved, monkeypatch, free_bytes):
    memory = precision.psutil.virtual_memory()._replace(available=free_bytes)
    monkeypatch.setattr(precision.psutil, "virtual_memory", lambda: memory)
    monkeypatch.setattr(precision, "_cpu_has_bfloat16", lambda: False)
    model = load(halved[1])
    kinds = {weight.dtype for weight in model.policy.parameters()}
    if free_bytes > 1:
        assert (model.description.precision, kinds) == ("float32", {torch.float32})
    else:
        assert torch.bfloat16 in kinds and "does not fit" in model.description.remarks[0]
    assert np.isfinite(ours(model).actions).all()
