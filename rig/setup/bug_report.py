"""`rig doctor --report`: what a bug report needs, with no pictures, secrets or home paths."""

import json
import platform
import re
from collections.abc import Mapping
from importlib.metadata import distributions
from pathlib import Path

import msgspec

from rig.errors import Refused
from rig.extras import PROJECT
from rig.files import read_small, write_atomically

PACKAGES = (
    PROJECT, "av", "feetech-servo-sdk", "lerobot", "mujoco", "numpy", "opencv-python-headless",
    "openvino", "pyarrow", "pyserial", "pyzmq", "torch",
)  # fmt: skip
_URL = re.compile(r"(\w+://).*", re.DOTALL)  # any part of one can hold a password, or a space
_HOME = re.compile(r"(/home|/Users|\w:\\Users)[/\\][^/\\]+", re.IGNORECASE)


def is_report(path: Path) -> bool:
    """Whether a file is an earlier report, or is empty, and so may be replaced."""
    data = read_small(path)
    return not data or data.startswith(b'{\n  "system": ')


def write_report(path: Path, bench_folder: Path, parts: Mapping[str, object]) -> None:
    """Write `parts` as JSON, after the versions of the system and of rig's libraries."""
    installed = {
        each.name.lower().replace("_", "-"): each.version for each in distributions() if each.name
    }
    report = {
        "system": platform.platform(),
        "python": platform.python_version(),
        "packages": {name: installed.get(name) for name in PACKAGES},
    }
    folders = {
        bench_folder.absolute(): "<bench>",
        bench_folder.resolve(): "<bench>",
        Path.home(): "~",
    }
    scrubbed = _scrubbed(msgspec.to_builtins(report | dict(parts)), folders)
    try:
        write_atomically(path, json.dumps(scrubbed, indent=2, ensure_ascii=False).encode() + b"\n")
    except OSError as error:
        raise Refused(f"{path} cannot be written: {error.strerror}.") from None


def _scrubbed(value: object, folders: Mapping[Path, str]) -> object:
    match value:
        case dict():
            return {key: _scrubbed(each, folders) for key, each in value.items()}
        case list() | tuple():
            return [_scrubbed(each, folders) for each in value]
        case str():
            for folder, stand_in in folders.items():
                if folder != folder.parent:
                    value = value.replace(str(folder), stand_in)
            return _HOME.sub("~", _URL.sub(r"\1…", value))
    return value
