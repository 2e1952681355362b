"""Finds the pretrained model that a VLA is built around, and its tokenizer.

A checkpoint names them as its author did, which is often by a folder on the author's machine.
"""

import hashlib
import os
import re
from dataclasses import dataclass
from pathlib import Path

from rig.errors import Refused
from rig.files import file_hash
from rig.policies.checkpoint_settings import CheckpointSettings

STOCK_MODELS = (
    "HuggingFaceTB/SmolVLM2-500M-Video-Instruct",
    "HuggingFaceTB/SmolVLM2-256M-Video-Instruct",
    "HuggingFaceTB/SmolVLM2-2.2B-Instruct",
    "google/paligemma-3b-pt-224",
    "facebook/bart-large",
    "nvidia/GR00T-N1.7-3B",
    "allenai/MolmoAct2",
    "allenai/MolmoAct2-SO100_101",
)
_HUB_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?(@.+)?")


@dataclass(frozen=True, slots=True)
class Relocation:
    """A setting whose model is read from another place than the checkpoint says."""

    step: str | None  # of the preprocessor; None for config.json
    key: str
    saved: str
    used: str


def relocations(settings: CheckpointSettings, stated: str | None) -> list[Relocation]:
    """The settings to change, for a card whose `backbone` is `stated`. Refuses a lost model."""
    places = _places(settings)
    if stated and not places:
        raise Refused(f"`backbone` means nothing to this {settings.type} policy.", "Remove it.")
    if stated and not _can_be_there(stated):
        raise Refused(f"There is no folder {stated}, which is named as `backbone`.")
    moved = []
    for step, key, saved in places:
        if not (used := stated or _by_default(saved)):
            raise Refused(
                f"Its `{key}` is {saved}, a folder that is not on this machine.",
                "Name that model's folder or Hub id with --backbone, or as `backbone` in the card.",
            )
        if used != saved:
            moved.append(Relocation(step, key, saved, used))
    return moved


def backbone_hash(settings: CheckpointSettings, stated: str) -> bytes:
    """What a card's `backbone` adds to the weights' hash. It is empty if nothing changes by it."""
    if all(_by_default(saved) == stated for *_, saved in _places(settings)):
        return b""
    if not os.path.isdir(stated):
        return stated.encode()
    # Its weights are left out, since the checkpoint's own replace them.
    paths = sorted(Path(stated).iterdir())
    texts = [path for path in paths if path.suffix in (".json", ".txt", ".model", ".jinja")]
    return hashlib.sha256(b"".join(map(file_hash, texts))).digest()


def _places(settings: CheckpointSettings) -> list[tuple[str | None, str, str]]:
    """Each step, key and value that names a model outside the checkpoint."""
    own = settings.family.backbone_key
    places: list[tuple[str | None, str, object]] = [(None, own, settings.config.get(own))]
    places += [
        (step.registry_name, key, step.config.get(key))
        for step in settings.preprocessor
        for key in ("tokenizer_name", own)
        if step.registry_name and key not in step.artifacts
    ]
    return [(step, key, saved) for step, key, saved in places if isinstance(saved, str)]


def _by_default(saved: str) -> str | None:
    """A saved name if it can be loaded here, or else the stock model of that folder's name."""
    if _can_be_there(saved):
        return saved
    parts = re.split(r"[/\\]+", saved.lower().rstrip("/\\"))
    for stock in STOCK_MODELS:
        owner, name = stock.lower().split("/")
        if parts[-1] == name or f"models--{owner}--{name}" in parts:  # the latter in a Hub cache
            return stock
    return None


def _can_be_there(name: str) -> bool:
    return bool(_HUB_NAME.fullmatch(name)) or os.path.isdir(os.path.expanduser(name))
