"""What rig must know about each of LeRobot's policy families, in one table."""

from collections.abc import Callable
from dataclasses import dataclass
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
    sampler: Literal["direct", "diffusion", "flow", "molmo"] = "direct"
    flow_module: str = ""  # under lerobot.policies, the one that calls `euler_integrate`
    rtc_blocked_by: str = ""  # a setting under which it would ignore real-time chunking
    reads_language: bool = False
    exportable: bool = False  # the OpenVINO engine can run it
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


def _flow_vla(extra: str, flow_module: str) -> Family:
    return Family(
        extra,
        resizes_images=True,
        masks_images=True,
        sampler="flow",
        flow_module=flow_module,
        reads_language=True,
    )


# By the `type` in a checkpoint's config.json.
FAMILIES = {
    "act": Family(exportable=True),
    "diffusion": Family("diffusion", EXECUTED_STEPS, sampler="diffusion"),
    "smolvla": _flow_vla("smolvla", "smolvla.modeling_smolvla"),
    "pi0": _flow_vla("pi", "pi0.modeling_pi0"),
    "pi05": _flow_vla("pi", "pi05.modeling_pi05"),
    "pi0_fast": Family("pi", resizes_images=True, masks_images=True, reads_language=True),
    "groot": Family(
        "groot",
        EXECUTED_STEPS,
        resizes_images=True,
        own_statistics=True,
        sampler="flow",
        flow_module="groot.groot_n1_7",
        rtc_blocked_by="use_relative_actions",
        reads_language=True,
    ),
    "molmoact2": Family(
        "molmoact2",
        EXECUTED_STEPS,
        resizes_images=True,
        sampler="molmo",
        reads_language=True,
        upgrade_config=_upgrade_molmo_config,
    ),
}
