"""What rig must know about each of LeRobot's policy families, in one table."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal

WHOLE_CHUNK = ("action_chunk_size", "chunk_size", "n_action_steps")
EXECUTED_STEPS = ("n_action_steps",)


@dataclass(frozen=True, slots=True)
class Family:
    """One row of the table. The defaults suit any plugin that rig has not heard of."""

    extra: str = "lerobot"  # rig's extra that installs its libraries
    chunk_keys: tuple[str, ...] = WHOLE_CHUNK  # the first in its config gives a chunk's length
    resizes_images: bool = False  # it scales a picture of any size by itself
    masks_images: bool = False  # it masks a picture that is left out, where others need black
    own_statistics: bool = False  # it scales values in steps of its own, from minima and maxima
    sampler: Literal["direct", "diffusion", "flow", "molmo", "xvla"] = "direct"
    flow_module: str = ""  # under lerobot.policies, the one that calls `euler_integrate`
    rtc_blocked_by: str = ""  # a setting under which it would ignore real-time chunking
    seeds_overlap: bool = False  # its real-time chunking starts from the leftover, with no guidance
    reads_language: bool = False
    shape_keys: tuple[str, ...] = ()  # settings that an adapter and its base must share
    reads_environment: bool = False  # it needs a simulator's state, if it was trained with one
    runs_on_mps: bool = True
    backbone_key: str = ""  # the setting that names a pretrained model which it is built around
    exportable: bool = False  # it is cut into stages, for OpenVINO and CUDA graphs
    upgrade_config: Callable[[dict[str, Any]], dict[str, Any]] = dict  # for retired keys


def _upgrade_molmo_config(old: dict[str, Any]) -> dict[str, Any]:
    keys = dict(old)
    if "model_dtype" in keys:
        keys["dtype"] = keys.pop("model_dtype")
    if "enable_lora_vlm" in keys:
        lora, frozen = keys.pop("enable_lora_vlm"), keys.pop("train_action_expert_only", False)
        keys["train_mode_vlm"] = "lora" if lora else "freeze" if frozen else "fft"
    if not keys.get("enable_lora_action_expert"):  # LeRobot can no longer load one that has it
        keys.pop("enable_lora_action_expert", None)
    return keys


def _upgrade_groot_config(old: dict[str, Any]) -> dict[str, Any]:
    """LeRobot reads 50 steps as N1.5's default, and plays N1.7's 40 in their place."""
    return old | {key: 40 for key in ("chunk_size", "n_action_steps") if old.get(key) == 50}


def _upgrade_vqbet_config(old: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in old.items() if key != "mlp_hidden_dim"}  # never read


def _flow_vla(extra: str, flow_module: str, backbone_key: str = "") -> Family:
    return Family(
        extra,
        resizes_images=True,
        masks_images=True,
        sampler="flow",
        flow_module=flow_module,
        reads_language=True,
        backbone_key=backbone_key,
    )


# By the `type` in a checkpoint's config.json.
FAMILIES = {
    "act": Family(
        shape_keys=("chunk_size", "dim_model", "dim_feedforward", "vision_backbone"),
        reads_environment=True,
        exportable=True,
    ),
    "diffusion": Family(
        "diffusion", EXECUTED_STEPS, sampler="diffusion", reads_environment=True, exportable=True
    ),
    "vqbet": Family(runs_on_mps=False, upgrade_config=_upgrade_vqbet_config),
    "smolvla": replace(
        _flow_vla("smolvla", "smolvla.modeling_smolvla", "vlm_model_name"), exportable=True
    ),
    "pi0": _flow_vla("pi", "pi0.modeling_pi0"),
    "pi05": _flow_vla("pi", "pi05.modeling_pi05"),
    "pi0_fast": Family(
        "pi", EXECUTED_STEPS, resizes_images=True, masks_images=True, reads_language=True
    ),
    "groot": Family(
        "groot",
        EXECUTED_STEPS,
        resizes_images=True,
        own_statistics=True,
        sampler="flow",
        flow_module="groot.groot_n1_7",
        rtc_blocked_by="use_relative_actions",
        seeds_overlap=True,
        reads_language=True,
        backbone_key="base_model_path",
        upgrade_config=_upgrade_groot_config,
    ),
    "molmoact2": Family(
        "molmoact2",
        EXECUTED_STEPS,
        resizes_images=True,
        sampler="molmo",
        reads_language=True,
        backbone_key="checkpoint_path",
        upgrade_config=_upgrade_molmo_config,
    ),
    "xvla": Family(
        "xvla",
        resizes_images=True,
        masks_images=True,
        sampler="xvla",
        reads_language=True,
    ),
}
