"""A checkpoint of any age as LeRobot's policy and processors, loaded strictly."""

import io
import json
import tempfile
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import torch
from draccus.utils import DraccusException
from lerobot.configs import PreTrainedConfig
from lerobot.policies.factory import get_policy_class, make_pre_post_processors
from lerobot.utils.import_utils import register_third_party_plugins
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file

from rig.errors import Refused
from rig.extras import missing_extra
from rig.inference.torch_engine.peft_adapter import with_adapter
from rig.policies.backbone import relocations
from rig.policies.checkpoint import Checkpoint
from rig.policies.checkpoint_check import loadable_config
from rig.policies.checkpoint_settings import PREPROCESSOR
from rig.policies.checkpoint_stats import OLD_STATS, read_stats


def load(checkpoint: Checkpoint, device: str) -> tuple[Any, Any, Any]:
    """The policy, its preprocessor and its postprocessor."""
    checkpoint.refuse_unusable()
    register_third_party_plugins()
    if checkpoint.type not in PreTrainedConfig.get_known_choices():
        raise Refused(f"LeRobot knows no policy type `{checkpoint.type}`.", "Install its plugin.")
    try:
        with tempfile.TemporaryDirectory() as scratch:
            config = _config(checkpoint, device, Path(scratch))
            policy = _policy(checkpoint, config, Path(scratch))
        return policy, *_processors(checkpoint, config)
    except ImportError as error:
        extra = checkpoint.family.extra
        raise missing_extra(f"It needs more libraries ({error}).", extra) from None


def _config(checkpoint: Checkpoint, device: str, scratch: Path) -> Any:
    # With `use_amp`, LeRobot's own check of the device fails on one that has a number.
    keys = loadable_config(checkpoint) | {"device": device.partition(":")[0]}
    moved = relocations(checkpoint, checkpoint.backbone)
    keys |= {each.key: each.used for each in moved if each.step is None}
    (scratch / "config.json").write_text(json.dumps(keys))
    try:
        config = PreTrainedConfig.from_pretrained(scratch)
    except (DraccusException, ValueError) as error:
        cause = f"{error} {error.__cause__ or ''}".strip()
        raise Refused(f"LeRobot cannot read {checkpoint.folder}/config.json: {cause}") from None
    config.device = device
    # Downloads that the checkpoint's weights would only overwrite.
    if hasattr(config, "pretrained_backbone_weights"):
        config.pretrained_backbone_weights = None
    if hasattr(config, "compile_model"):
        config.compile_model = False  # compiling takes minutes, and again for each [decode]
    config.pretrained_path = checkpoint.folder
    return config


def _policy(checkpoint: Checkpoint, config: Any, scratch: Path) -> Any:
    folder = checkpoint.model_folder
    try:
        if not (folder / PREPROCESSOR).exists() and (folder / "model.safetensors").exists():
            weights, folder = load_file(folder / "model.safetensors"), scratch
            kept = {key: value for key, value in weights.items() if not key.startswith(OLD_STATS)}
            save_file(kept, scratch / "model.safetensors")
        with redirect_stdout(printed := io.StringIO()):
            policy = get_policy_class(config.type).from_pretrained(
                folder, config=config, strict=True
            )
        # The pi family prints its loading errors, and returns random weights.
        if complaint := printed.getvalue().partition("Could not load state dict")[2]:
            raise RuntimeError(complaint.lstrip(": "))
    except (RuntimeError, SafetensorError) as error:
        raise Refused(
            f"The weights in {checkpoint.model_folder} do not match the policy's config.json.",
            f"Copy the checkpoint again. {' '.join(str(error).split())[:300]}",
        ) from None
    if checkpoint.is_adapter:
        policy = with_adapter(policy, checkpoint)
    return policy.to(config.device).eval()


def _processors(checkpoint: Checkpoint, config: Any) -> tuple[Any, Any]:
    if checkpoint.has_processors:
        pair = make_pre_post_processors(
            config,
            str(checkpoint.folder),
            preprocessor_overrides=_overrides(checkpoint, config.device),
        )
    else:
        stats: dict[str, dict[str, Any]] = {}
        for key, values in read_stats(checkpoint, []).items():
            feature, _, stat = key.rpartition(".")
            stats.setdefault(feature, {})[stat] = torch.tensor(values)
        pair = make_pre_post_processors(config, dataset_stats=stats)
    return pair[0], pair[1]


def _overrides(checkpoint: Checkpoint, device: str) -> dict[str, dict[str, Any]]:
    """The settings of the preprocessor's steps that differ on this machine, by step."""
    # Each was saved for the device that it was trained on, and the bench maps the cameras.
    here = {"device": device, "rename_map": {}}
    overrides = {
        step.registry_name: {key: here[key] for key in here.keys() & step.config.keys()}
        for step in checkpoint.preprocessor
    }
    for moved in relocations(checkpoint, checkpoint.backbone):
        if moved.step is not None:
            overrides[moved.step][moved.key] = moved.used
    return {name: settings for name, settings in overrides.items() if name and settings}
