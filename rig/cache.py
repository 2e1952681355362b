"""Where rig keeps what it can compute again."""

import os
from pathlib import Path

import platformdirs

from rig.errors import Refused


def cache_folder(kind: str) -> Path:
    folder = Path(os.environ.get("RIG_CACHE") or platformdirs.user_cache_dir("rig")) / kind
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise unusable(folder, error.strerror) from None
    return folder


def lerobot_home() -> Path:
    """The folder in which LeRobot keeps its datasets and its calibrations."""
    usual = Path(os.environ.get("HF_HOME", "~/.cache/huggingface"), "lerobot")
    return Path(os.environ.get("HF_LEROBOT_HOME", usual)).expanduser()


def unusable(path: Path, cause: object) -> Refused:
    return Refused(
        f"The cache at {path} cannot be used: {cause}.",
        "Free some space there, or set RIG_CACHE to a folder that can be written to.",
    )
