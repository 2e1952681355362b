"""Changes to bench.toml that keep the user's comments and layout."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import tomlkit

from rig.files import read_typed, write_atomically


@contextmanager
def _editing(path: Path) -> Iterator[Any]:
    document = tomlkit.parse(read_typed(path))
    yield document
    write_atomically(path.resolve(), tomlkit.dumps(document).encode())


def set_rest(path: Path, pose: Mapping[str, float] | None) -> None:
    with _editing(path) as document:
        document["follower"].pop("rest", None)
        if pose:
            table = tomlkit.inline_table()
            table.update({joint: round(float(value), 1) for joint, value in pose.items()})
            document["follower"]["rest"] = table


def rebind(path: Path, seen_by: Mapping[str, str]) -> None:
    """Give each name the source of the camera that now shows its view."""
    with _editing(path) as document:
        cameras = document["cameras"]
        sources = {name: cameras[camera]["source"].unwrap() for name, camera in seen_by.items()}
        for name, source in sources.items():
            cameras[name]["source"] = source
