"""The matched world's file while it is being filled in. The comments of the first one stay."""

import os
import re
from collections.abc import Mapping, MutableMapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import tomlkit
from msgspec import structs

from rig.files import parse, read_typed, resolve, write_atomically
from rig.frames import Image
from rig.pictures import write_picture
from rig.sim.world_check import check_world
from rig.sim.world_file import FILE_KEYS, WorldFile
from rig.sim.world_keys import GoalKeys, VaryKeys, WorldKeys

_KEY_BEFORE_TABLE = re.compile(r"^\w+ = .*\n(?=\[[\w.-]+\]$)", re.MULTILINE)  # with no empty line


class Draft:
    """A world that begins as `start`, and is to be saved at `path`."""

    def __init__(self, start: WorldFile, path: Path) -> None:
        self._start, self.path = start, path
        self._document = tomlkit.parse(read_typed(start.path))
        self._pictures: dict[tuple[str, ...], tuple[str, Image]] = {}
        if start.path.parent.resolve() != path.parent.resolve():
            _anchor(self._document, start.path.parent)

    @property
    def folder(self) -> Path:
        """Where the world's pictures are kept."""
        return self.path.with_suffix("")

    @property
    def world(self) -> WorldFile:
        """The world so far, without the pictures that are yet to be saved."""
        keys = parse(self._document.unwrap(), WorldKeys, self.path)
        check_world(keys, self.path)
        return replace(self._start, keys=keys)

    def table(self, *names: str) -> dict[str, Any]:
        """A copy of the keys that a table states."""
        table: dict[str, Any] = self._document.unwrap()
        for name in names:
            table = table.get(name, {})
        return table

    def set(self, *names: str, **values: object) -> None:
        """Set some keys of a table. None removes a key."""
        table: Any = self._document
        for depth, name in enumerate(names, 1):
            if name not in table:
                if all(value is None for value in values.values()):
                    return
                is_inline = isinstance(table, tomlkit.items.InlineTable)
                table[name] = (
                    tomlkit.inline_table() if is_inline else tomlkit.table(depth < len(names))
                )
            table = table[name]
        for key, value in values.items():
            if value is None:
                table.pop(key, None)
            else:
                table[key] = _item(value)

    def set_picture(self, *keys: str, name: str, picture: Image) -> None:
        """Have the key at the end of `keys` name this picture."""
        self._pictures[keys] = name, picture

    def save(self, heading: str) -> None:
        """Write the pictures and then the file, which begins with a comment."""
        for (*names, key), (name, picture) in self._pictures.items():
            write_picture(self.folder / name, picture)
            self.set(*names, **{key: f"{self.folder.name}/{name}"})
        comment = "".join(char if char.isprintable() else "?" for char in heading)
        text = _KEY_BEFORE_TABLE.sub(r"\g<0>\n", tomlkit.dumps(self._document))
        write_atomically(self.path, f"# {comment}\n{text}".encode())


def emptied(world: WorldFile, **tables: object) -> WorldFile:
    """A world with nothing but its arms, table and cameras, and with some tables replaced."""
    keys = structs.replace(
        world.keys, objects={}, mjcf=None, goal=GoalKeys(), vary=VaryKeys(), **tables
    )
    return replace(world, keys=keys)


def _item(value: object) -> object:
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update({key: _item(each) for key, each in value.items()})
        return table
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else value


def _anchor(table: MutableMapping[str, Any], folder: Path) -> None:
    """Make whole each file's name that was typed in `folder`."""
    for key, value in list(table.items()):
        if isinstance(value, MutableMapping):
            _anchor(value, folder)
        elif key in FILE_KEYS and isinstance(value, str):
            table[key] = os.fspath(resolve(value, folder))
