"""Where rig keeps what it can compute again."""

import os
from pathlib import Path

import platformdirs


def cache_folder(kind: str) -> Path:
    folder = Path(os.environ.get("RIG_CACHE") or platformdirs.user_cache_dir("rig")) / kind
    folder.mkdir(parents=True, exist_ok=True)
    return folder
