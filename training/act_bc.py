"""Records demonstrations, trains act_bc on them, and picks a checkpoint by rollouts.

    uv run python -m training.act_bc

The ImageNet trunk stays frozen, so its features are computed once and only the transformer trains.
Finished stages are kept in outputs/act_bc and skipped on a second run.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from lerobot.configs import FeatureType, PolicyFeature
from lerobot.policies.act.configuration_act import ACTConfig
from lerobot.policies.act.modeling_act import ACTPolicy
from lerobot.policies.factory import make_pre_post_processors
from safetensors.torch import load_file, save_file

from rig.feature_names import ACTION, IMAGE_PREFIX, STATE
from rig.files import SHIPPED
from rig.inference.openvino_engine.graphs import graph_files
from rig.pictures import fit
from rig.policies.export import MANIFEST_FILE
from rig.recordings.reader import Dataset
from rig.tuning.export import export_policy

TARGET = SHIPPED / "policies" / "act_bc"
WORK = Path("outputs/act_bc").absolute()
DEMO_SEEDS, DEMOS_EACH = (1000, 1250), 250  # one recording per core
CHOICE_SEED, CHOICE_SCENES = 500, 30  # seeds 0 to 99 are kept for the published figure
CAMERAS, SIZE, CHUNK = ("wrist", "front"), (128, 96), 50
FRAME_STRIDE = 3
STEPS, BATCH, LEARNING_RATE = 9000, 64, 1.5e-3
CANDIDATE_STEPS = (8000, 9000)
IMAGENET = {
    "mean": torch.tensor([0.485, 0.456, 0.406]).view(3, 1, 1),
    "std": torch.tensor([0.229, 0.224, 0.225]).view(3, 1, 1),
}


def rig(*arguments: object) -> "subprocess.Popen[bytes]":
    command = [sys.executable, "-m", "rig", *map(str, arguments), "--lockstep", "--yes", "--json"]
    return subprocess.Popen(command, cwd=WORK, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)


def record() -> list[Dataset]:
    folders = [WORK / f"demos-{number}" for number in range(len(DEMO_SEEDS))]
    running = [
        rig("record", "--task=Put the cube in the bin", "--sloppy", f"--episodes={DEMOS_EACH}",
            f"--seed={seed}", f"--out={folder}")
        for seed, folder in zip(DEMO_SEEDS, folders, strict=True)
        if not folder.exists()
    ]  # fmt: skip
    for process in running:
        if "error" in (result := json.loads(process.communicate()[0])):
            sys.exit(result["error"])
    return [Dataset(folder) for folder in folders]


def new_policy() -> Any:
    picture = PolicyFeature(FeatureType.VISUAL, (3, *SIZE[::-1]))
    config = ACTConfig(
        input_features={STATE: PolicyFeature(FeatureType.STATE, (6,))}
        | {IMAGE_PREFIX + camera: picture for camera in CAMERAS},
        output_features={ACTION: PolicyFeature(FeatureType.ACTION, (6,))},
        device="cpu",
        push_to_hub=False,
        pretrained_backbone_weights=None,
        use_vae=False,
        chunk_size=CHUNK,
        n_action_steps=CHUNK,
        dim_model=128,
        n_heads=4,
        dim_feedforward=256,
        n_encoder_layers=2,
        pre_norm=True,
        dropout=0.0,
    )
    policy = ACTPolicy(config)
    trunk = load_file(hf_hub_download("timm/resnet18.a1_in1k", "model.safetensors"))
    # Rounded now as it will be on disk, so that the features are those of the shipped trunk.
    wanted = policy.model.backbone.state_dict()
    policy.model.backbone.load_state_dict({key: trunk[key].half().float() for key in wanted})
    return policy


@torch.inference_mode()
def extract(trunk: Any, datasets: list[Dataset]) -> dict[str, Any]:
    """Trunk features, states and chunks of actions, from the successful demonstrations."""
    trunk = trunk.to(memory_format=torch.channels_last)
    samples: dict[str, list[Any]] = {key: [] for key in (*CAMERAS, STATE, ACTION)}
    for dataset in datasets:
        for episode in dataset.episodes:
            if dataset.notes(episode).outcome != "success":
                continue
            motion = dataset.motion(episode)
            frames = sorted({0, *range(episode.index % FRAME_STRIDE, episode.length, FRAME_STRIDE)})
            ahead = np.minimum(np.add.outer(frames, np.arange(CHUNK)), episode.length - 1)
            samples[STATE].append(torch.tensor(motion.state[frames]).float())
            samples[ACTION].append(torch.tensor(motion.action[ahead]).float())
            for camera in CAMERAS:
                pixels = np.stack([fit(p, SIZE) for p in dataset.pictures(episode, camera, frames)])
                batch = torch.from_numpy(pixels).permute(0, 3, 1, 2) / 255
                features = trunk((batch - IMAGENET["mean"]) / IMAGENET["std"])["feature_map"]
                samples[camera].append(features.half().contiguous())
    return {key: torch.cat(parts).contiguous() for key, parts in samples.items()}


class Cached(torch.nn.Module):
    """Stands in for the trunk while its features are fed as the pictures."""

    def forward(self, features: Any) -> dict[str, Any]:
        return {"feature_map": features}


def train(policy: Any, samples: dict[str, Any]) -> None:
    stats = {
        key: {"mean": rows.mean(0), "std": rows.std(0), "min": rows.amin(0), "max": rows.amax(0)}
        for key, rows in ((STATE, samples[STATE]), (ACTION, samples[ACTION][:, 0]))
    }
    scaled = {key: (samples[key] - stats[key]["mean"]) / stats[key]["std"] for key in stats}
    some = torch.cat([samples[camera][::10] for camera in CAMERAS]).float()
    mean, std = some.mean((0, 2, 3), keepdim=True), some.std((0, 2, 3), keepdim=True)
    std += std.median()  # a channel that hardly ever fires is mostly compression noise
    trunk, policy.model.backbone = policy.model.backbone, Cached()
    optimizer = torch.optim.AdamW(policy.parameters(), LEARNING_RATE, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, LEARNING_RATE, STEPS, pct_start=0.05)
    # The arm replans several times a second, so the near steps are the ones that get played.
    weights = torch.exp(-torch.arange(CHUNK) / 25).view(1, CHUNK, 1)
    weights /= weights.mean()
    losses = []
    for step in range(1, STEPS + 1):
        picks = torch.randint(len(scaled[STATE]), (BATCH,))
        pictures = [(samples[camera][picks].float() - mean) / std for camera in CAMERAS]
        predicted, _ = policy.model({STATE: scaled[STATE][picks], "observation.images": pictures})
        loss = ((predicted - scaled[ACTION][picks]).abs() * weights).mean()
        optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(policy.parameters(), 1.0)
        optimizer.step()
        schedule.step()
        losses.append(loss.item())
        if step % 500 == 0:
            print(f"step {step}: loss {np.mean(losses[-500:]):.4f}", flush=True)
        if step in CANDIDATE_STEPS:
            save(policy, trunk, mean, std, stats, WORK / f"step-{step}")


def save(policy: Any, trunk: Any, mean: Any, std: Any, stats: Any, folder: Path) -> None:
    """A plain LeRobot checkpoint in float16, with the features' scaling folded into one layer."""
    weights = policy.state_dict() | trunk.state_dict(prefix="model.backbone.")
    layer = "model.encoder_img_feat_input_proj"
    weights[f"{layer}.weight"] = weights[f"{layer}.weight"] / std
    weights[f"{layer}.bias"] = weights[f"{layer}.bias"] - (weights[f"{layer}.weight"] * mean).sum(
        (1, 2, 3)
    )
    policy.config.save_pretrained(folder)
    save_file({k: v.half().contiguous() for k, v in weights.items()}, folder / "model.safetensors")
    stats = stats | {IMAGE_PREFIX + camera: IMAGENET for camera in CAMERAS}
    for processor in make_pre_post_processors(policy.config, dataset_stats=stats):
        processor.save_pretrained(folder)


def choose() -> Path:
    running = {
        folder: rig("run", "--policy=act_bc", f"--set=checkpoint={folder}", f"--seed={CHOICE_SEED}",
                    f"--episodes={CHOICE_SCENES}", f"--out={folder}-rollouts")
        for folder in (WORK / f"step-{step}" for step in CANDIDATE_STEPS)
    }  # fmt: skip
    successes = {}
    for folder, process in running.items():
        episodes = json.loads(process.communicate()[0])["episodes"]
        successes[folder] = sum(episode["success"] for episode in episodes)
        print(f"{folder.name}: {successes[folder]} of {len(episodes)}")
    return max(reversed(successes), key=successes.__getitem__)


def add_export() -> None:
    """Put the OpenVINO graph beside the weights, so that the shipped policy needs no torch."""
    (TARGET / MANIFEST_FILE).unlink(missing_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        export_policy("act_bc", Path(folder), SHIPPED)
        for path in (*graph_files(Path(folder)), Path(folder, MANIFEST_FILE)):
            shutil.copyfile(path, TARGET / path.name)


def main() -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(0)
    policy, cache = new_policy(), WORK / "features.safetensors"
    if not cache.exists():
        save_file(extract(policy.model.backbone, record()), cache)
    if not (WORK / f"step-{STEPS}").exists():
        train(policy, load_file(cache))
    shutil.copytree(choose(), TARGET, dirs_exist_ok=True)
    add_export()


if __name__ == "__main__":
    main()
