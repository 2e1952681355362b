"""Edits bench.toml, and keeps its user's comments and layout."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import tomlkit

from rig.bench.settings import TableEntry
from rig.files import (
    parse,
    read_typed,
    write_atomically,
)
from rig.joints import SIDES, ModelName


@contextmanager
def _editing(path: Path) -> Iterator[Any]:
    document = tomlkit.parse(read_typed(path))
    yield document
    write_atomically(path.resolve(), tomlkit.dumps(document).encode())


def _follower(document: Any, side: str) -> Any:
    return document["follower"][side] if side else document["follower"]


def _inline(values: Mapping[str, float]) -> Any:
    table = tomlkit.inline_table()
    table.update({key: round(float(value), 1) for key, value in values.items()})
    return table


def set_rest(path: Path, side: str, pose: Mapping[str, float] | None) -> None:
    """Set or, with None, forget one follower's rest pose."""
    with _editing(path) as document:
        _follower(document, side).pop("rest", None)
        if pose:
            _follower(document, side)["rest"] = _inline(pose)


def set_table(
    path: Path, side: str, height_mm: float | None, model: ModelName | None = None
) -> None:
    """Set or, with None, forget the table's height for one follower. A `model` is kept with it."""
    with _editing(path) as document:
        if model:
            _follower(document, side)["model"] = model
        before = parse(document.unwrap().get("table", {}), TableEntry, path)
        heights = {each: before.height_of(each) for each in SIDES if side} | {side: height_mm}
        if known := {each: height for each, height in heights.items() if height is not None}:
            table = document.setdefault("table", tomlkit.table())
            table["height_mm"] = _inline(known) if side else height_mm
        elif "table" in document:
            document["table"].pop("height_mm", None)


def rebind(path: Path, seen_by: Mapping[str, str]) -> None:
    """Give each name the source of the camera that now shows its view."""
    with _editing(path) as document:
        cameras = document["cameras"]
        sources = {name: cameras[camera]["source"].unwrap() for name, camera in seen_by.items()}
        for name, source in sources.items():
            cameras[name]["source"] = source
