"""The refusal for a feature whose optional libraries are not installed."""

import os
import sys
from importlib.metadata import distribution

from rig.errors import Refused

PROJECT = "so100-rig"


def missing_extra(cause: str, extra: str) -> Refused:
    """A refusal whose remedy is the command that installs `extra` into this very environment."""
    requirement = f'"{PROJECT}[{extra}]"'
    if (distribution(PROJECT).read_text("INSTALLER") or "").strip() == "uv":
        # uv's environments have no pip. It tells its children where it is.
        command = f'{os.environ.get("UV", "uv")} pip install --python "{sys.executable}"'
    else:
        command = f'"{sys.executable}" -m pip install'
    return Refused(cause, f"Install the `{extra}` extra:\n  {command} {requirement}")
