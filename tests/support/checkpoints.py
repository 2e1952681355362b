"""Checkpoints made by LeRobot's own code, with untrained weights."""

import copy
import json

import numpy as np
import torch
from lerobot.configs import FeatureType, PolicyFeature
from lerobot.policies.factory import get_policy_class, make_policy_config, make_pre_post_processors

from tests.support.data import REST

TINY_ACT = {"dim_model": 32, "n_heads": 2, "dim_feedforward": 64, "n_encoder_layers": 1}


def joint_stats(mean=REST, std=2.0):
    mean = np.asarray(mean, float)
    std = np.broadcast_to(std, mean.shape)
    spread = {"min": -3, "q01": -2.5, "mean": 0, "q99": 2.5, "max": 3}
    return {key: mean + share * std for key, share in spread.items()} | {"std": std}


def make_checkpoint(
    folder, family, cameras=("wrist", "front"), size=(64, 48), stats=None, **settings
):
    """Returns the policy and its two processors, as saved."""
    torch.manual_seed(0)
    stats = stats or dict.fromkeys(("observation.state", "action"), joint_stats())
    joints, values = (len(stats[key]["mean"]) for key in ("action", "observation.state"))
    picture = PolicyFeature(FeatureType.VISUAL, (3, size[1], size[0]))
    images = {f"observation.images.{camera}": picture for camera in cameras}
    config = make_policy_config(
        family,
        input_features={"observation.state": PolicyFeature(FeatureType.STATE, (values,))} | images,
        output_features={"action": PolicyFeature(FeatureType.ACTION, (joints,))},
        device="cpu",
        **settings,
    )
    colours = {"mean": [0.485, 0.456, 0.406], "std": [0.229, 0.224, 0.225]}
    stats = stats | {
        key: {k: np.reshape(v, (3, 1, 1)) for k, v in colours.items()} for key in images
    }
    tensors = {
        key: {
            name: torch.tensor(np.array(value), dtype=torch.float32)
            for name, value in values.items()
        }
        for key, values in stats.items()
    }
    policy = get_policy_class(family)(config).eval()
    parts = (policy, *make_pre_post_processors(config, dataset_stats=tensors))
    for part in parts:
        part.save_pretrained(folder)
    return parts


def make_act(folder, **settings):
    shape = {"use_vae": False, "chunk_size": 50, "n_action_steps": 50} | settings
    return make_checkpoint(folder, "act", pretrained_backbone_weights=None, **shape)


def lerobot_batch(observation):
    """The input as LeRobot's own tools build it."""
    batch = {"observation.state": torch.tensor(observation.state, dtype=torch.float32)[None]}
    for name, image in observation.images.items():
        batch[f"observation.images.{name}"] = torch.from_numpy(image).permute(2, 0, 1)[None] / 255
    return batch | {"task": observation.task}


def edit_config(folder, **keys):
    path = folder / "config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | keys))


def edit_steps(folder, change):
    """Let `change` alter the list of the preprocessor's steps."""
    path = folder / "policy_preprocessor.json"
    change((pipeline := json.loads(path.read_text()))["steps"])
    path.write_text(json.dumps(pipeline))


def make_adapter(folder, parts, base, **lora):
    """A LoRA adapter of a saved policy, as lerobot-train saves one. Returns the adapted parts."""
    from peft import LoraConfig

    policy, *processors = copy.deepcopy(parts[0]), *parts[1:]
    policy.config.pretrained_path = base
    adapted = policy.wrap_with_peft(LoraConfig(r=2, **lora))
    for weight in adapted.parameters():
        if weight.requires_grad:  # a new adapter changes nothing
            torch.nn.init.normal_(weight, 0, 0.1)
    for part in (adapted, policy.config, *processors):
        part.save_pretrained(folder)
    return adapted.eval(), *processors
