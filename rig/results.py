"""A command's typed result as plain data, for --json and for the Python API."""

from pathlib import PurePath
from typing import Any

import msgspec


def to_json(result: object) -> dict[str, Any]:
    """The result as JSON would give it back: dicts, lists, text, numbers and None."""
    plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(result, enc_hook=_plain))
    return plain


def _plain(value: Any) -> object:
    return str(value) if isinstance(value, PurePath) else value.item()  # a path or a NumPy number
