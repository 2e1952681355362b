"""Full-size checkpoints to measure with. Each is built once, and kept in rig's cache.

Rounding hurts trained weights otherwise than random ones. So ACT and SmolVLA get their published
trunks, which stay frozen, and the rest of each is trained for some minutes on real frames.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from transformers import DynamicCache

from benchmarks.materials import CAMERAS, Materials
from rig.cache import cache_folder
from rig.policies.card import NamedCard, load_card
from rig.prompts import tell
from rig.tuning.optimize import OptimizeOptions, optimize
from tests.support.benches import write_card
from tests.support.checkpoints import lerobot_batch, make_act, make_checkpoint

SIZE = (640, 480)
CHUNK_STEPS = 50
TRAINING_FRAMES, TRAINING_STEPS = 64, 200
OPTIMIZING_FRAMES = 48


def full_size(family: str, materials: Materials) -> Path:
    """The folder of that family's checkpoint, which is built if it is not there."""
    folder = cache_folder("benchmarks") / f"{family}-{materials.dataset.store.root.name}"
    if not folder.exists():
        tell(f"Building the {family} checkpoint, which takes some minutes.")
        _BUILDERS[family](draft := folder.with_name(f"{folder.name}-draft"), materials)
        draft.rename(folder)
    return folder


def optimized_card(family: str, materials: Materials) -> NamedCard:
    """That checkpoint after `rig policy optimize`, which calibrates on the training's episode."""
    checkpoint, dataset = full_size(family, materials), materials.dataset
    bench = checkpoint.with_name(f"{checkpoint.name}-bench")
    if not (bench / "policies/fast.int8").exists():
        write_card(bench, "fast", f'checkpoint = "{checkpoint}"\nunits = "degrees"')
        episodes = ",".join(str(each.index) for each in dataset.episodes[-2:])
        cameras = dict(zip(CAMERAS, dataset.cameras, strict=True))
        options = OptimizeOptions(
            name="fast",
            dataset=dataset.name,
            episodes=episodes,
            frames=OPTIMIZING_FRAMES,
            cameras=cameras,
            bench=bench,
        )
        tell(str(optimize(options)))
    return load_card("fast", bench)


def _act(folder: Path, materials: Materials) -> None:
    policy, preprocess, _ = make_act(folder, size=SIZE, stats=materials.stats)
    trunk = policy.model.backbone
    imagenet = load_file(hf_hub_download("timm/resnet18.a1_in1k", "model.safetensors"))
    trunk.load_state_dict({key: imagenet[key] for key in trunk.state_dict()})
    batches, cameras = _batches(materials, preprocess), policy.config.image_features
    with torch.no_grad():
        for batch in batches:
            batch |= {key: trunk(batch[key])["feature_map"] for key in cameras}

    def loss(picks: list[int]) -> torch.Tensor:
        keys = (*cameras, "observation.state", "action")
        batch = {key: torch.cat([batches[at][key] for at in picks]) for key in keys}
        return policy(batch | {"action_is_pad": torch.zeros(len(picks), CHUNK_STEPS).bool()})[0]

    with patch.object(trunk, "forward", lambda features: {"feature_map": features}):
        _train(policy, loss, batch_size=4)
    policy.save_pretrained(folder)


def _smolvla(folder: Path, materials: Materials) -> None:
    settings = {"load_vlm_weights": True, "pad_language_to": "max_length"}  # as in smolvla_base
    policy, preprocess, _ = make_checkpoint(
        folder, "smolvla", size=SIZE, stats=materials.stats, **settings
    )
    model, batches, prefixes = policy.model, _batches(materials, preprocess), []

    def keep_prefix(x_t: Any, prefix_pad_masks: Any, past_key_values: Any, **_: Any) -> Any:
        layers = [each for at in past_key_values.layers for each in (at.keys, at.values)]
        prefixes.append([prefix_pad_masks, *layers])
        return x_t

    with (
        patch.object(model, "denoise_step", keep_prefix),
        patch.object(policy.config, "num_steps", 1),
    ):
        for batch in batches:
            policy.predict_action_chunk(batch)

    def loss(picks: list[int]) -> torch.Tensor:
        mask, *layers = map(torch.cat, zip(*(prefixes[at] for at in picks), strict=True))
        actions = torch.cat([policy.prepare_action(batches[at]) for at in picks])
        noise, time = torch.randn_like(actions), model.sample_time(len(picks), "cpu")
        noisy = torch.lerp(actions, noise, time[:, None, None])
        cache = DynamicCache(zip(layers[::2], layers[1::2], strict=True))
        return (model.denoise_step(mask, cache, noisy, time) - (noise - actions)).square().mean()

    expert = model.vlm_with_expert.lm_expert
    dtypes = [weight.dtype for weight in expert.parameters()]
    expert.float()
    _train(policy, loss, batch_size=6)
    for weight, dtype in zip(expert.parameters(), dtypes, strict=True):
        weight.data = weight.data.to(dtype)
    policy.save_pretrained(folder)


def _diffusion(folder: Path, materials: Materials) -> None:
    make_checkpoint(
        folder, "diffusion", size=SIZE, stats=materials.stats, pretrained_backbone_weights=None
    )


def _batches(materials: Materials, preprocess: Any) -> list[dict[str, Any]]:
    """Frames of the last episode but one, with their actions. The last is left to judge on."""
    episode, batches = materials.dataset.episodes[-2], []
    actions = materials.to_degrees(materials.dataset.motion(episode).action)
    for frame in np.linspace(0, len(actions) - CHUNK_STEPS, TRAINING_FRAMES, dtype=int).tolist():
        chunk = torch.tensor(actions[frame : frame + CHUNK_STEPS]).float()[None]
        seen = materials.observation(frame, episode)
        batches.append(preprocess(lerobot_batch(seen) | {"action": chunk}))
    return batches


def _train(policy: Any, loss: Callable[[list[int]], torch.Tensor], batch_size: int) -> None:
    weights = [weight for weight in policy.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(weights, fused=True)
    rate = torch.optim.lr_scheduler.OneCycleLR(optimizer, 3e-4, TRAINING_STEPS, pct_start=0.1)
    for step in range(TRAINING_STEPS):
        with torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported()):
            value = loss(torch.randint(TRAINING_FRAMES, (batch_size,)).tolist())
        optimizer.zero_grad()
        value.backward()
        torch.nn.utils.clip_grad_norm_(weights, 1)
        optimizer.step()
        rate.step()
        if step % 40 == 0 or step == TRAINING_STEPS - 1:
            tell(f"Step {step}: loss {value.item():.3f}")


_BUILDERS = {"act": _act, "smolvla": _smolvla, "diffusion": _diffusion}
