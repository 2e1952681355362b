"""Each family through rig's adapter, against LeRobot's own output."""

import importlib
import json
from dataclasses import replace

import numpy as np
import pytest
import torch
from lerobot.configs import RTCAttentionSchedule
from lerobot.policies.common.flow_matching import FlowConvention
from lerobot.policies.rtc.configuration_rtc import RTCConfig
from safetensors.torch import load_file, save_file

from rig.errors import Refused
from rig.frames import Observation
from rig.inference.engines import load_model
from rig.inference.sampling.flow import solve
from rig.inference.torch_engine.patching import replaced
from rig.inference.torch_engine.samplers import Integration
from rig.policies.backbone import relocations
from rig.policies.camera_map import map_cameras
from rig.policies.card import Card, NamedCard
from rig.policies.checkpoint import Checkpoint
from rig.policies.checkpoint_check import refuse_settings
from rig.policies.model import ImageInput, Query, Sampling
from rig.policies.noise import normals, seed_of
from tests.support import families
from tests.support.against_lerobot import KEY, lerobots, lerobots_diffusion, load, noise, ours, seen
from tests.support.checkpoints import (
    TINY_ACT,
    edit_config,
    joint_stats,
    lerobot_batch,
    make_act,
    make_checkpoint,
)
from tests.support.data import REST, SHARED


def edit(path, change):
    content = json.loads(path.read_text())
    change(content)
    path.write_text(json.dumps(content))


@pytest.fixture(scope="module")
def smolvla(tmp_path_factory):
    folder = tmp_path_factory.mktemp("smolvla")
    return families.make_smolvla(folder), load(folder)


@pytest.mark.parametrize("use_vae", [False, True])
def test_act_in_torch_and_in_openvino(tmp_path, use_vae):
    parts = make_act(
        tmp_path, use_vae=use_vae, n_vae_encoder_layers=1, n_action_steps=5, **TINY_ACT
    )
    edit(tmp_path / "config.json", lambda config: config.update(device="cuda"))
    text = (tmp_path / "policy_preprocessor.json").read_text()
    (tmp_path / "policy_preprocessor.json").write_text(text.replace('"cpu"', '"cuda"'))
    fast = load_model(NamedCard("act", Card(checkpoint=".", units="degrees"), str(tmp_path)))
    assert fast.description.engine == "openvino" and ours(fast).actions.shape == (50, 6)
    assert ours(fast).actions == pytest.approx(lerobots(parts), abs=0.01)
    assert ours(load(tmp_path)).actions == pytest.approx(lerobots(parts), abs=1e-4)


def test_a_checkpoint_from_before_the_processor_files(tmp_path):
    observation = seen(cameras=["wrist_left"])
    parts = make_act(tmp_path, cameras=["wrist_left"], **TINY_ACT)
    weights = load_file(tmp_path / "model.safetensors")
    for key, value in load_file(next(tmp_path.glob("policy_pre*.safetensors"))).items():
        feature, _, stat = key.rpartition(".")
        for owner in (
            ["normalize_targets", "unnormalize_outputs"]
            if feature == "action"
            else ["normalize_inputs"]
        ):
            if stat in ("mean", "std"):
                weights[f"{owner}.buffer_{feature.replace('.', '_')}.{stat}"] = value.clone()
    save_file(weights, tmp_path / "model.safetensors")
    for path in tmp_path.glob("policy_*"):
        path.unlink()
    assert ours(load(tmp_path), observation).actions == pytest.approx(
        lerobots(parts, observation), abs=1e-4
    )


def test_what_lerobot_lets_pass_is_refused(tmp_path):
    make_act(tmp_path, **TINY_ACT)
    weights = load_file(tmp_path / "model.safetensors")
    del weights["model.action_head.bias"]
    save_file(weights, tmp_path / "model.safetensors")
    with pytest.raises(Refused, match=r"do not match.*action_head"):
        load(tmp_path)
    path = next(tmp_path.glob("policy_post*.safetensors"))
    save_file({f"so100.buffer.{key}": value for key, value in load_file(path).items()}, path)
    with pytest.raises(Refused, match=r"no usable statistics \(mean\) for action.*so100.buffer"):
        load(tmp_path)


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"prediction_type": "sample", "clip_sample": False},
        {"noise_scheduler_type": "DDIM", "beta_schedule": "linear"},
        {"noise_scheduler_type": "DDIM", "prediction_type": "sample", "clip_sample_range": 0.2},
    ],
)
def test_diffusion_takes_the_steps_of_diffusers(tmp_path, settings):
    parts = families.make_diffusion(tmp_path, **settings)
    history = (seen(1, ["front"]), seen(2, ["front"]))
    wanted = [lerobots_diffusion(parts, history, draw) for draw in range(2)]
    model = load(tmp_path)
    assert (model.description.history, model.description.steps) == (2, 8)
    for draws in (1, 2, 1):
        answer = model.predict(Query(history, Sampling(draws=draws), KEY))
        assert answer.actions == pytest.approx(np.mean(wanted[:draws], axis=0), abs=1e-3)
        assert answer.evaluations == 4 * draws
    ticket = Sampling(tickets=normals((*KEY, 1), answer.noise_shape))
    assert model.predict(Query(history, ticket)).actions == pytest.approx(wanted[1], abs=1e-3)
    with pytest.raises(Refused, match="trained with 100 steps"):
        model.predict(Query(history, Sampling(steps=101)))


def test_an_autoregressive_family_with_a_longer_history(tmp_path):
    policy, pre, post = make_checkpoint(
        tmp_path, "vqbet", cameras=["front"], pretrained_backbone_weights=None, crop_shape=None,
        n_obs_steps=3, gpt_n_layer=1, gpt_n_head=2, gpt_input_dim=16, gpt_output_dim=16,
        gpt_hidden_dim=16, vqvae_embedding_dim=16, vqvae_enc_hidden_dim=16,
    )  # fmt: skip
    edit_config(tmp_path, mlp_hidden_dim=1024, optimizer_of_a_fork=1)  # neither was ever read
    history = tuple(seen(at, ["front"]) for at in range(3))
    for each in history:
        policy._queues["action"].clear()
        torch.manual_seed(seed_of(KEY))
        with pytest.warns(UserWarning, match="Residual VQ"):
            first = post(policy.select_action(pre(lerobot_batch(each))))
    assert load(tmp_path).predict(Query(history, noise_key=KEY)).actions[0] == pytest.approx(
        first[0].numpy(), abs=1e-4
    )


def test_smolvla_by_default_equals_lerobot(smolvla):
    parts, model = smolvla
    answer = ours(model)
    assert (answer.evaluations, answer.noise_shape) == (10, (10, 32))
    assert np.array_equal(answer.actions, lerobots(parts, noise=noise((10, 32))))


def test_a_renamed_camera_is_renamed_only_once(tmp_path):
    parts = make_act(tmp_path, **TINY_ACT)
    crossed = {"observation.images.wrist": "observation.images.front"}
    crossed |= {theirs: ours for ours, theirs in crossed.items()}
    edit(
        tmp_path / "policy_preprocessor.json",
        lambda p: p["steps"][0]["config"].update(rename_map=crossed),
    )
    model = load(tmp_path)
    assert model.description.cameras["front"].trained_as == "wrist"
    assert ours(model).actions == pytest.approx(lerobots(parts), abs=1e-4)


def test_a_padded_slot_is_masked_as_in_training(smolvla):
    parts, model = smolvla
    one = seen(cameras=["front"])
    assert np.array_equal(ours(model, one).actions, lerobots(parts, one, noise=noise((10, 32))))


def test_each_solver_follows_the_same_flow_and_counts_its_evaluations(smolvla):
    _, model = smolvla
    euler, *others = (ours(model, solver=solver, steps=30) for solver in ("euler", "heun", "rk4"))
    assert [answer.evaluations for answer in (euler, *others)] == [30, 60, 120]
    assert all(0 < np.abs(answer.actions - euler.actions).mean() < 0.2 for answer in others)
    assert ours(model, steps=1).evaluations == 1


@pytest.mark.parametrize(
    ("convention", "velocity"),
    [
        (FlowConvention.NOISE_AT_ZERO, lambda x, time: 2 * time * x),
        (FlowConvention.NOISE_AT_ONE, lambda x, time: -2 * (1 - time) * x),
    ],
)
def test_time_runs_the_familys_way(convention, velocity):
    integration = Integration(
        Query((), Sampling("rk4", 8, tickets=np.ones((1, 1), np.float32))), None
    )
    end = integration(velocity, torch.zeros(1, 1, 1), 10, convention=convention)
    assert end.item() == pytest.approx(np.e, abs=1e-3)


def test_draws_and_tickets_are_averaged_over_one_prefix(smolvla):
    parts, model = smolvla
    wanted = np.mean([lerobots(parts, noise=noise((10, 32), draw)) for draw in range(3)], axis=0)
    prefixes, embed = [], model.policy.model.embed_prefix
    with replaced(
        model.policy.model, "embed_prefix", lambda *a, **k: prefixes.append(1) or embed(*a, **k)
    ):
        answer = ours(model, draws=3)
    assert (answer.evaluations, len(prefixes)) == (30, 1)
    assert answer.actions == pytest.approx(wanted, abs=1e-4)
    tickets = np.stack([normals((*KEY, draw), (10, 32)) for draw in range(3)])
    other_key = Query((seen(),), Sampling(tickets=tickets), (99,))
    assert model.predict(other_key).actions == pytest.approx(wanted, abs=1e-4)
    with pytest.raises(Refused, match="shape"):
        ours(model, tickets=tickets[:, :5])


def guided(parts, model, shape, **tuning):
    """rig is given the leftover in the policy's units, and LeRobot its normalised twin."""
    policy, _, post = parts
    policy.config.rtc_config = RTCConfig(**tuning)
    policy.init_rtc_processor()
    scaled = torch.linspace(-0.8, 0.8, 36).reshape(6, 6)
    wanted = lerobots(
        parts,
        noise=noise(shape),
        prev_chunk_left_over=scaled,
        inference_delay=2,
        execution_horizon=6,
    )
    query = Query((seen(),), noise_key=KEY, leftover=post(scaled[None])[0].numpy(), delay_steps=2)
    assert model.predict(query).actions == pytest.approx(wanted, abs=2e-3)
    for solver in ("euler", "heun"):
        pulled, free = (
            np.abs(
                model.predict(replace(each, sampling=Sampling(solver))).actions[:2]
                - query.leftover[:2]
            ).mean()
            for each in (query, replace(query, leftover=None))
        )
        assert pulled < free / 2


def test_real_time_chunking_equals_lerobots(smolvla):
    guided(*smolvla, (10, 32))


@pytest.mark.parametrize("schedule", [*RTCAttentionSchedule])
def test_real_time_chunking_is_tuned_as_the_checkpoint_says(tmp_path, schedule):
    parts = families.make_smolvla(tmp_path)
    tuning = {"max_guidance_weight": 4.0, "prefix_attention_schedule": schedule}
    edit_config(tmp_path, rtc_config={"enabled": False} | tuning)
    guided(parts, load(tmp_path), (10, 32), **tuning)


@pytest.mark.parametrize(
    ("mode", "joints", "cameras"),
    [("auto", 6, ["wrist", "front"]), ("auto", 6, ["front"]), ("so101_bimanual", 12, ["front"])],
)
def test_xvla_plays_what_lerobot_selects(tmp_path, mode, joints, cameras):
    pose = np.resize(REST, joints)
    stats = dict.fromkeys(("observation.state", "action"), joint_stats(pose))
    policy, pre, post = families.make_xvla(tmp_path, action_mode=mode, size=(64, 64), stats=stats)
    model, random = load(tmp_path), np.random.default_rng(0)
    described = model.description
    assert (described.steps, described.replan, described.reads_language) == (10, 4, True)
    mapped = map_cameras(described.cameras, {"wrist": ""}, {"front": (640, 480)})
    assert mapped["front"].size is None
    images = {name: random.integers(0, 256, (480, 640, 3), np.uint8) for name in cameras}
    observation = Observation(pose + 1, images, "pick")
    batch, start = pre(lerobot_batch(observation)), noise((10, 20))
    played = [post(policy.select_action(batch, noise=start))[0].numpy() for _ in range(5)]
    answer = ours(model, observation)
    assert answer.actions[[0, 1, 2, 3, 0]] == pytest.approx(np.array(played), abs=1e-4)
    policy.config.num_denoising_steps = 2
    draws = [lerobots((policy, pre, post), observation, noise=noise((10, 20), n)) for n in (0, 1)]
    answer = ours(model, observation, steps=2, draws=2)
    assert answer.evaluations == 4 and answer.actions == pytest.approx(np.mean(draws, 0), abs=1e-4)


@pytest.mark.parametrize("family", ["pi0", "pi05"])
def test_pi_with_relative_actions(tmp_path, monkeypatch, family):
    families.shrink_pi(
        monkeypatch, importlib.import_module(f"lerobot.policies.{family}.modeling_{family}")
    )
    stats = {"observation.state": joint_stats(), "action": joint_stats(np.zeros(6))}
    parts = families.make_pi(tmp_path, family, use_relative_actions=True, stats=stats)
    model = load(tmp_path)
    assert ours(model).actions == pytest.approx(lerobots(parts, noise=noise((10, 32))), abs=1e-4)
    assert np.abs(ours(model).actions - REST).max() < 30
    guided(parts, model, (10, 32))
    save_file({"other": torch.zeros(1)}, tmp_path / "model.safetensors")
    with pytest.raises(Refused, match="do not match"):
        load(tmp_path)


def test_molmoact2_converts_its_joints_exactly_once(tmp_path):
    signs, offsets = [1, -1, 1, 1, 1, 1], [0, 90, 90, 0, 0, 0]
    stats = dict.fromkeys(("observation.state", "action"), joint_stats(REST * signs + offsets))
    parts = families.make_molmo(tmp_path, joint_signs=signs, joint_offsets=offsets, stats=stats)
    retired = {
        "model_dtype": "float32",
        "enable_lora_vlm": False,
        "enable_lora_action_expert": False,
    }
    edit(
        tmp_path / "config.json",
        lambda c: (c.update(retired), c.pop("dtype"), c.pop("train_mode_vlm")),
    )
    model = load(tmp_path)
    answer = ours(model)
    assert (answer.actions.shape, answer.evaluations) == ((30, 6), 10)
    assert answer.actions == pytest.approx(lerobots(parts, noise=noise((30, 32))), abs=1e-3)
    assert np.abs(answer.actions - REST).max() <= 5.01
    assert model.description.spread.low == pytest.approx(REST - 6)
    assert ours(model, solver="rk4", steps=2, draws=2).evaluations == 16
    guided(parts, model, (30, 32))
    with pytest.raises(Refused, match="second time"):
        load_model(NamedCard("m", Card(checkpoint=".", units="legacy-degrees"), str(tmp_path)))


def test_groot_runs_time_forwards_and_seeds_its_overlap(tmp_path, monkeypatch):
    parts = policy, _, post = families.make_groot(tmp_path, monkeypatch)
    path = tmp_path / "policy_preprocessor.json"
    path.write_text(path.read_text().replace('"cpu"', '"cuda"'))
    model, start = load(tmp_path), noise((40, 132))
    assert (ours(model).actions.shape, ours(model).evaluations) == ((10, 6), 4)
    assert np.array_equal(ours(model).actions, lerobots(parts, noise=start))
    with replaced(policy._groot_model.action_head, "num_inference_timesteps", 8):
        assert np.array_equal(ours(model, steps=8).actions, lerobots(parts, noise=start))
    scaled = torch.linspace(-0.8, 0.9, 36).reshape(6, 6)
    query = Query((seen(),), noise_key=KEY, leftover=post(scaled[None])[0].numpy(), delay_steps=2)
    wanted = lerobots(parts, noise=start, prev_chunk_left_over=scaled, inference_delay=2)
    assert model.predict(query).actions == pytest.approx(wanted, abs=0.05)  # in bfloat16
    rk4 = model.predict(replace(query, sampling=Sampling("rk4")))
    assert rk4.evaluations == 16 and rk4.actions[:2] == pytest.approx(query.leftover[:2], abs=0.05)


PLUGIN = """
from dataclasses import dataclass
from lerobot.configs import PreTrainedConfig
from lerobot.policies.act.configuration_act import ACTConfig

@PreTrainedConfig.register_subclass("mine")
@dataclass
class MineConfig(ACTConfig):
    pass
"""
PLUGIN_MODEL = """
from lerobot.policies.act.modeling_act import ACTPolicy

class MinePolicy(ACTPolicy):
    def predict_action_chunk(self, batch):
        return {"action": super().predict_action_chunk(batch)[:, :7], "prediction": None}
"""


def test_an_installed_plugin_that_answers_with_a_dict(tmp_path, monkeypatch):
    parts = make_act(tmp_path, **TINY_ACT)
    edit(tmp_path / "config.json", lambda config: config.update(type="mine"))
    with pytest.raises(Refused, match="Install its plugin"):
        load(tmp_path)
    for name, text in {
        "lerobot_policy_mine-1.dist-info/METADATA": "Name: lerobot_policy_mine\nVersion: 1\n",
        "lerobot_policy_mine/__init__.py": "from . import configuration_mine",
        "lerobot_policy_mine/configuration_mine.py": PLUGIN,
        "lerobot_policy_mine/modeling_mine.py": PLUGIN_MODEL,
    }.items():
        (path := tmp_path / "site" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    monkeypatch.syspath_prepend(tmp_path / "site")
    assert ours(load(tmp_path)).actions == pytest.approx(lerobots(parts)[:7], abs=1e-4)


@pytest.mark.parametrize(
    ("solver", "steps", "wanted"),
    [("euler", 8, 2.5657845), ("heun", 4, 2.6948557), ("rk4", 2, 2.7173462)],
)
def test_the_solvers_on_a_known_field(solver, steps, wanted):
    assert solve(lambda x, tau: x, 1.0, solver, steps) == pytest.approx(wanted, abs=1e-7)


def test_the_noise_stream_is_pinned():
    assert normals(("demo/pick", 3, 120, 0, 0), (3,)) == pytest.approx(
        [0.249821, -0.740476, 0.805474], abs=1e-6
    )


@pytest.mark.shared_data
def test_published_configurations_are_read():
    act, tuned = (
        Checkpoint(SHARED / "checkpoints" / name)
        for name in ("act-4-cameras", "smolvla-finetuned-bimanual")
    )
    assert (act.steps, act.image_inputs["corner"]) == (100, ImageInput((640, 480)))
    assert (tuned.joints, tuned.image_inputs["camera1"]) == (12, ImageInput(None, "left_env"))
    for checkpoint in (act, tuned):
        refuse_settings(checkpoint)
    assert {(moved.key, moved.used) for moved in relocations(tuned, None)} == {
        (key, "HuggingFaceTB/SmolVLM2-500M-Video-Instruct")
        for key in ("vlm_model_name", "tokenizer_name")
    }
