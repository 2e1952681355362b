"""Applies a PEFT adapter, such as LoRA, to the policy that it was trained on."""

from typing import Any

import torch
from safetensors import safe_open

from rig.errors import Refused
from rig.policies.checkpoint import Checkpoint
from rig.policies.weights import ADAPTER_WEIGHTS


def with_adapter(policy: Any, checkpoint: Checkpoint) -> Any:
    """The base's policy with the adapter in its layers. Refuses an adapter that does not fit."""
    from peft import PeftModel, get_peft_model_state_dict

    with safe_open(checkpoint.folder / ADAPTER_WEIGHTS, "pt") as file:
        saved = set(file.keys())
    try:
        adapted = PeftModel.from_pretrained(
            policy, str(checkpoint.folder), torch_device=policy.config.device
        )
        # PEFT leaves a layer as it was where the file lacks its weights, and skips unknown ones.
        wanted = set(get_peft_model_state_dict(adapted, save_embedding_layers=False))
        if odd := (wanted - saved) | (saved - wanted - set(adapted.state_dict())):
            raise ValueError(f"Missing or unknown: {', '.join(sorted(odd))}")
        # A merge is faster, but in bfloat16 it would round the adapter away.
        merge = checkpoint.family.exportable and all(
            weight.dtype == torch.float32 for weight in adapted.parameters()
        )
        return adapted.merge_and_unload() if merge else adapted.get_base_model()
    except (RuntimeError, ValueError) as error:
        raise Refused(
            f"The adapter in {checkpoint.folder} does not fit its base, {checkpoint.model_folder}.",
            f"Name the right one as `base` in the card. {' '.join(str(error).split())[:300]}",
        ) from None
