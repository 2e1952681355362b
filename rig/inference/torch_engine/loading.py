"""A checkpoint of any age as LeRobot's policy and processors, loaded strictly."""

import io
import json
import tempfile
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import torch
from draccus.utils import DecodingError
from lerobot.configs import PreTrainedConfig
from lerobot.policies.factory import get_policy_class, make_pre_post_processors
from lerobot.utils.import_utils import register_third_party_plugins
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file

from rig.errors import Refused
from rig.extras import missing_extra
from rig.policies.checkpoint import OLD_STATS, PREPROCESSOR, Checkpoint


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
    keys = checkpoint.family.upgrade_config(checkpoint.config) | {"device": device}
    (scratch / "config.json").write_text(json.dumps(keys))
    try:
        config = PreTrainedConfig.from_pretrained(scratch)
    except DecodingError as error:
        raise Refused(
            f"{checkpoint.folder}/config.json is from a fork or a newer LeRobot: {error}"
        ) from None
    # Downloads that the checkpoint's weights would only overwrite.
    if hasattr(config, "pretrained_backbone_weights"):
        config.pretrained_backbone_weights = None
    if hasattr(config, "compile_model"):
        config.compile_model = False  # compiling takes minutes, and again for each [decode]
    config.pretrained_path = checkpoint.folder
    return config


def _policy(checkpoint: Checkpoint, config: Any, scratch: Path) -> Any:
    folder = checkpoint.folder
    try:
        if not checkpoint.has_processors:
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
            f"The weights in {checkpoint.folder} do not match its config.json.",
            f"Copy the checkpoint again. {' '.join(str(error).split())[:300]}",
        ) from None
    return policy.to(config.device).eval()


def _processors(checkpoint: Checkpoint, config: Any) -> tuple[Any, Any]:
    if checkpoint.has_processors:
        # Each was saved for the device that it was trained on, and the bench maps the cameras.
        overrides = {name: {"device": config.device} for name in checkpoint.steps_with("device")}
        overrides |= {name: {"rename_map": {}} for name in checkpoint.steps_with("rename_map")}
        pair = make_pre_post_processors(
            config, str(checkpoint.folder), preprocessor_overrides=overrides
        )
    else:
        stats: dict[str, dict[str, Any]] = {}
        for key, values in checkpoint.stats(PREPROCESSOR).items():
            feature, _, stat = key.rpartition(".")
            stats.setdefault(feature, {})[stat] = torch.tensor(values)
        pair = make_pre_post_processors(config, dataset_stats=stats)
    return pair[0], pair[1]
