"""`rig list`: every recording in a folder. Only those that have changed are read again."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from importlib.metadata import version
from pathlib import Path

import msgspec

from rig.cache import cache_folder
from rig.errors import Refused
from rig.extras import PROJECT
from rig.files import write_atomically
from rig.history.entry import Entry
from rig.history.reading import read_entries
from rig.progress import tracked

MAX_DEPTH = 3  # of the folders in which recordings are looked for
_PARTS = {"meta", "session.json", ".rig"}  # any of them marks a recording, even a damaged one

type _Known = dict[str, tuple[str, Entry]]  # by path: a stamp of its files, and what they held


@dataclass(frozen=True, slots=True)
class ListResult:
    folder: Path
    recordings: list[Entry]  # oldest first


def recordings_folder(folder: Path | None, bench: Path) -> Path:
    """The folder that a command names, or else the bench's `recordings`, which need not exist."""
    if not (named := (folder or bench).expanduser()).is_dir():
        raise Refused(f"There is no folder {named}.")
    is_bench = folder is None or (named / "bench.toml").exists()
    return named / "recordings" if is_bench else named


def find_recordings(folder: Path, depth: int = MAX_DEPTH) -> Iterator[Path]:
    """The folder if it is a recording, or else those inside it."""
    try:
        names = sorted(os.listdir(folder))
    except PermissionError:
        yield folder  # to be listed with its reason
        return
    except OSError:  # a file, or gone
        return
    if _PARTS.intersection(names) or {"data", "videos"} <= {*names}:
        yield folder
    elif depth:
        for name in names:
            if not name.startswith("."):
                yield from find_recordings(folder / name, depth - 1)


def list_recordings(folder: Path) -> ListResult:
    """Each recording's entry. One that cannot be read is listed with the reason."""
    known, stamps = _recall(folder), {root: _stamp(root) for root in find_recordings(folder)}
    entries: dict[Path, Entry] = {}
    for root, (stamp, _) in stamps.items():
        if (old := known.get(str(root.absolute()))) and old[0] == stamp:
            entries[root] = replace(old[1], path=str(root))
    changed = [root for root in stamps if root not in entries]
    read = read_entries(changed, sum(stamps[root][1] for root in changed))
    for root, entry in zip(tracked(changed, "Reading the recordings"), read, strict=True):
        if entry:
            entries[root] = entry
    fresh = {str(root.absolute()): (stamps[root][0], entry) for root, entry in entries.items()}
    if fresh != known:
        with suppress(Refused, OSError, UnicodeError):  # the list is only slower without it
            write_atomically(_cache_file(folder), msgspec.json.encode(fresh))
    listed = [entries[root] for root in stamps if root in entries]
    listed.sort(key=lambda entry: datetime.fromisoformat(entry.started).timestamp())
    return ListResult(folder, listed)


def _stamp(root: Path) -> tuple[str, int]:
    """A value that changes with any file of a recording, and the number of its files."""
    files, folders = [], [str(root)]
    for folder in folders:
        with suppress(OSError), os.scandir(folder) as inside:
            for each in inside:
                if each.is_dir(follow_symlinks=False):
                    folders.append(each.path)
                else:
                    status = each.stat()
                    files.append(
                        (each.name, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
                    )
    return hashlib.sha256(repr((len(folders), sorted(files))).encode()).hexdigest(), len(files)


def _cache_file(folder: Path) -> Path:
    key = repr((version(PROJECT), [*Entry.__dataclass_fields__], str(folder.absolute())))
    return cache_folder("history") / f"{hashlib.sha256(key.encode()).hexdigest()[:16]}.json"


def _recall(folder: Path) -> _Known:
    try:
        known: _Known = msgspec.json.decode(_cache_file(folder).read_bytes(), type=_Known)
    except (Refused, OSError, ValueError):
        return {}
    return known
