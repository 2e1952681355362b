"""`rig probe`, and the probe in `rig doctor --policy`."""

import json
import os
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import cv2
import numpy as np
import pytest
import torch

import rig as api
from rig.bench.config import load_bench_config
from rig.frames import Observation
from rig.inference.openvino_engine.convert import write_graphs
from rig.inference.openvino_engine.encoders import cut_encoder
from rig.inference.openvino_engine.graphs import Graphs
from rig.inference.torch_engine import load_in_torch
from rig.policies import protocol
from rig.policies.card import load_card
from rig.policies.checkpoint import Checkpoint
from rig.policies.precision import Formats
from rig.probing.distances import Reference, better_cameras
from rig.probing.encoder import Encoder
from rig.probing.samples import Sample
from rig.probing.world_footage import WorldFootage
from rig.sim.world_file import load_world
from tests.support import families
from tests.support.benches import pty_arm, write_bench, write_card, write_policy
from tests.support.checkpoints import TINY_ACT, lerobot_batch, make_act, make_checkpoint
from tests.support.data import DATASETS, REST, scenery, write_video
from tests.support.datasets import wander, write_dataset

FRAMES = 6


def view(camera, number=0):
    """Blocks for the wrist and stripes for the front, with a square that moves by the frame."""
    stripes = np.tile(scenery(1, (128, 96))[:1], (96, 1, 1))
    pictures = [
        (scenery(0, (128, 96)) if camera == "wrist" else stripes).copy() for _ in range(FRAMES)
    ]
    for picture, (x, y) in zip(
        pictures, np.random.default_rng(number).integers(0, 70, (FRAMES, 2)), strict=True
    ):
        picture[y : y + 24, x : x + 24] = 255
    return pictures


def dataset(root, episodes, **shown):
    """`shown` gives each camera's name the view that it shows."""
    pictures = {name: lambda n, own=own: view(own, episodes[n]) for name, own in shown.items()}
    return write_dataset(root, [wander(n, FRAMES) for n in episodes], pictures=pictures)


def card_of_act_bc(folder, text):
    checkpoint = Checkpoint.find(load_card("act_bc", folder)).folder
    write_card(
        folder, "mine", f'checkpoint = {json.dumps(str(checkpoint))}\nunits = "degrees"\n{text}'
    )


def features_in_torch(parts, module, pictures):
    """The mean of what a module gives, in LeRobot's own forward pass: a row for each picture."""
    (policy, prepare, _), given = parts, []
    for each in module:
        each.register_forward_hook(lambda _, __, out: given.append(out))
    with torch.no_grad():
        policy.select_action(prepare(lerobot_batch(Observation(REST, pictures, "pick"))))
    return [each["feature_map"] if isinstance(each, dict) else each for each in given]


@pytest.mark.parametrize("family", ["act", "shared diffusion", "diffusion", "smolvla"])
def test_the_features_are_those_of_lerobots_own_encoder(tmp_path, family):
    pictures = {"wrist": scenery(1), "front": scenery(2)}
    if family == "act":
        parts = make_act(tmp_path, **TINY_ACT)
        modules = [parts[0].model.backbone]
    elif family == "smolvla":
        parts = families.make_smolvla(tmp_path)
        modules = [parts[0].model.vlm_with_expert.get_vlm_model().connector]
    else:
        parts = make_checkpoint(
            tmp_path, "diffusion", pretrained_backbone_weights=None, down_dims=(16, 32),
            horizon=16, n_action_steps=8, num_inference_steps=1,
            use_separate_rgb_encoder_per_camera=family == "diffusion",
        )  # fmt: skip
        encoders = parts[0].diffusion.rgb_encoder
        modules = [each.backbone for each in (encoders if family == "diffusion" else [encoders])]
    maps = features_in_torch(parts, modules, pictures)
    rows = maps[0][:2] if len(maps) == 1 else [each[0] for each in maps]
    if family == "smolvla":  # whose tokens are then scaled by the root of their width
        wanted = [each.mean(0).numpy() * each.shape[1] ** 0.5 for each in rows]
    else:
        wanted = [each.mean((1, 2)).numpy() for each in rows]
    checkpoint = Checkpoint(tmp_path)
    write_graphs(load_in_torch(checkpoint, "cpu", "float32"), checkpoint.type, tmp_path, print)
    encode = cut_encoder(Graphs(checkpoint, tmp_path, Formats.of("float32"), ""), "float32")
    close = {"abs": 1e-3 * float(np.abs(wanted).max())}
    assert np.array([*encode(pictures).values()]) == pytest.approx(np.array(wanted), **close)
    assert encode({"front": pictures["front"]})["front"] == pytest.approx(wanted[1], **close)
    assert wanted[0] != pytest.approx(wanted[1], **close)


def test_a_picture_is_never_held_against_its_own_episode():
    def sample(episode, degrees, origin="training"):
        features = protocol.pack(np.array([f(np.radians(degrees)) for f in (np.cos, np.sin)]))
        return Sample("eye", "eye", origin, episode, 0, features, None)

    reference = Reference([sample(0, 0)] * 5 + [sample(1, 60)] * 5)
    assert reference.held_out == pytest.approx(1 - 0.5)
    found = reference.neighbours([sample(0, 0, "new"), sample(0, 0, "new"), sample(0, 0)])
    assert [each.distance for each in found] == pytest.approx([0.5, 0, 0.5], abs=1e-5)


@pytest.mark.parametrize(
    ("rows", "better"),
    [
        ([[1, 5, 5], [5, 1, 5], [5, 5, 1]], {}),
        ([[5, 1, 5], [5, 5, 1], [1, 5, 5]], {"a": "b", "b": "c", "c": "a"}),
        ([[1, 5, 5], [5, 6, 1]], {"b": "c"}),  # a camera that the policy does not use
        ([[9, 8.5], [8.5, 9]], {}),  # too small a gain
        ([[3, 2], [9, 1]], {}),  # one camera is nearer to both
    ],
)
def test_cameras_are_swapped_only_if_that_clearly_helps_as_a_whole(rows, better):
    ratios = {("abc"[i], "abc"[c]): r for i, row in enumerate(rows) for c, r in enumerate(row)}
    assert better_cameras(ratios, {name: name for name, _ in ratios}) == better


def test_a_dataset_is_held_against_the_training_episodes_by_its_cameras_names(tmp_path, rig):
    dataset(tmp_path / "demos", range(4), wrist="wrist", front="front")
    dataset(tmp_path / "later", [7, 8], hand="wrist", top="front")
    card_of_act_bc(tmp_path, 'trained_on = [{ dataset = "../demos", exclude = "3" }]')
    command = "probe", "--policy", "mine", "--dataset", "later"
    assert "--camera wrist=hand" in rig(*command, expect=2).err
    assert "hand" in rig(*command, "--camera", "wrist=hnad", expect=2).err
    result = rig(*command, "--camera", "wrist=hand", "--camera", "front=top", "--json").json
    assert [(c["input"], c["reference_frames"]) for c in result["cameras"].values()] == [
        ("wrist", 3 * FRAMES),
        ("front", 3 * FRAMES),
    ]
    assert all(0.5 < result["cameras"][name]["ratio"] < 1.6 for name in ("hand", "top"))
    assert not result["swaps"] and cv2.imread(result["picture"]).std() > 20

    swapped = api.probe("mine", dataset="later", cameras={"wrist": "top", "front": "hand"})
    assert swapped["swaps"] == {"top": "hand", "hand": "top"} and swapped["picture"] is None
    assert swapped["cameras"]["top"]["ratios"]["hand"] == result["cameras"]["hand"]["ratio"]

    one = api.probe("mine", dataset="demos", reference="later", reference_cameras="front=top")
    assert [*one["cameras"]] == ["front"] and "wrist was not probed" in one["remarks"][0]["finding"]


def test_doctor_finds_swapped_cameras_without_powering_the_arm_or_importing_an_engine(
    tmp_path, stack, rig
):
    dataset(tmp_path / "demos", range(4), wrist="wrist", front="front")
    videos = {"wrist": write_video(tmp_path / "wrist.mp4", view("wrist", 9))}
    wire = pty_arm(stack, [0, -20, 20, 70, 0, 20])
    # The front camera is mounted upside down, and bench.toml turns whatever goes by its name.
    videos["front"] = write_video(tmp_path / "turned.mp4", np.flip(view("front", 9), (1, 2)).copy())

    def plug_in(port, wrist, front):
        write_bench(tmp_path, port, {"wrist": videos[wrist], "front": videos[front]})
        (path := tmp_path / "bench.toml").write_text(f"{path.read_text()}rotation = 180\n")

    plug_in(wire.port, "front", "wrist")
    card_of_act_bc(tmp_path, 'trained_on = ["../demos"]')
    checks = rig("doctor", "--policy", "mine", "--json", expect=1).json["checks"]
    lines = {line["check"]: line for line in checks}
    assert lines["probe"]["status"] == "fail" and "better swapped" in lines["probe"]["finding"]
    assert lines["probe wrist"]["status"] == "warn" and not wire.ticks

    plug_in("unplugged", "wrist", "front")
    code = "import rig, sys, json; print(json.dumps([rig.probe('mine'), [*sys.modules]]))"
    result, modules = json.loads(subprocess.check_output([sys.executable, "-c", code]))
    assert all(each["familiar"] for each in result["cameras"].values()) and not result["swaps"]
    assert not {"torch", "lerobot", "openvino", "rig.inference"} & {*modules}


def test_the_shipped_policy_is_probed_against_its_world_and_needs_no_torch(
    tmp_path, rig, monkeypatch
):
    (tmp_path / "blocked").mkdir()
    (tmp_path / "blocked/torch.py").write_text("raise ImportError('there is no torch')")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(tmp_path / "blocked"), *sys.path]))
    card_of_act_bc(
        tmp_path, 'trained_on = ["world:cube"]\n[cameras]\nwrist = "front"\nfront = "wrist"'
    )
    own = rig("probe", "--policy", "act_bc", "--frames", 10, "--json").json
    assert own["reference"] == "the world cube" and not own["swaps"]
    assert all(each["familiar"] for each in own["cameras"].values())
    said = rig("probe", "--policy", "mine", "--world", "cube", "--frames", 10).out
    assert "would fit better swapped" in said


def test_in_a_world_that_the_expert_cannot_play_the_arm_stands_still(tmp_path, stack):
    world = load_world(tmp_path, "cube").changed({"goal.success": "cube lifted", "goal.stages": []})
    footage = WorldFootage(replace(load_bench_config(tmp_path), world=world), [0], stack)
    (shot,) = footage.shots(0, [0.2, 0.7])
    resting = footage.resting(0).pictures["front"]
    assert shot.frame == 0 and cv2.absdiff(shot.pictures["front"], resting).mean() > 1


def test_what_cannot_be_probed_is_refused_with_its_cause(tmp_path, rig):
    write_policy(tmp_path, "own")
    write_card(tmp_path, "far", 'server = "tcp://127.0.0.1:1"')
    card_of_act_bc(tmp_path, "")
    dataset(tmp_path / "single", [0], wrist="wrist", front="front")
    (tmp_path / "pi").mkdir()
    config = Checkpoint.find(load_card("act_bc", tmp_path)).config | {"type": "pi0"}
    (tmp_path / "pi/config.json").write_text(json.dumps(config))
    for arguments, words in {
        "own": "written in Python",
        "far": "A server does not show",
        "./pi": "Its family is pi0",
        "mine": "training data of mine is not known",
        "mine --reference single --dataset single": "only one episode",
        "mine --dataset single --world cube": "--reference",
        "mine --out bench.toml": ".png",
        "mine --reference cueb": "Did you mean `cube`?",
        "mine --frames 0": "--frames",
    }.items():
        assert words in rig("probe", "--policy", *arguments.split(), expect=2).err


def test_an_encoder_that_dies_is_refused(tmp_path):
    with closing(Encoder(load_card("act_bc", tmp_path))) as encoder:
        encoder._process.kill()
        with pytest.raises(api.Refused, match=r"act_bc cannot be probed\. Its process ended"):
            encoder.features({"wrist": view("wrist")[0]})


@pytest.mark.shared_data
def test_swapped_cameras_are_found_in_real_footage(tmp_path):
    real, right = DATASETS / "v2.0-radians-video", {"wrist": "main", "front": "secondary_0"}
    wrong = dict(zip(right, reversed(right.values()), strict=True))
    result = api.probe(
        "act_bc", dataset=real, reference=real, cameras=wrong, reference_cameras=right, frames=10
    )
    assert result["swaps"] == {"main": "secondary_0", "secondary_0": "main"}
    assert all(min(c["ratios"].values()) < 1.5 < c["ratio"] for c in result["cameras"].values())
