"""Which files a policy of the user's own opens, since any of them may hold its weights."""

import os
import site
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

_SYSTEM = ("/proc", "/sys", "/dev", "/etc", "/usr", "/lib", "/run", "/System", "/Library")
_CODE_SUFFIXES = (".py", ".pyc")
_watchers: list["OpenedFiles"] = []


class OpenedFiles:
    def __init__(self) -> None:
        self._read: set[Path] = set()
        self.written: set[Path] = set()

    @contextmanager
    def watching(self) -> Iterator[None]:
        _install_hook()
        _watchers.append(self)
        try:
            yield
        finally:
            _watchers.remove(self)

    def inputs(self) -> set[Path]:
        """The files that were only read, without code and what the system and libraries bring."""
        home = Path.home()
        libraries = (sys.prefix, sys.base_prefix, site.getusersitepackages(), *_SYSTEM)
        private = (home / ".cache", home / ".config")  # where libraries keep notes of their own
        foreign = [Path(each).resolve() for each in (*libraries, *private)]
        return {
            path
            for path in self._read - self.written
            if path.suffix not in _CODE_SUFFIXES and not any(map(path.is_relative_to, foreign))
        }

    def note(self, path: Path, flags: int) -> None:
        (self.written if flags & (os.O_WRONLY | os.O_RDWR) else self._read).add(path)


@cache
def _install_hook() -> None:
    """Python cannot remove a hook, so there is one for all watchers."""

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and _watchers and not isinstance(arguments[0], int):
            for watcher in _watchers:
                watcher.note(Path(os.path.realpath(os.fsdecode(arguments[0]))), arguments[2])

    sys.addaudithook(hook)
