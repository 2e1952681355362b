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
from rig.errors import Refused, refusing_disk_errors
from rig.extras import PROJECT
from rig.files import write_atomically
from rig.history.entry import Entry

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
    known, entries = _recall(folder), []
    fresh: _Known = {}
    for root in find_recordings(folder):
        key, stamp = str(root.absolute()), _stamp(root)
        if key in known and known[key][0] == stamp:
            entry = replace(known[key][1], path=str(root))
        elif (read := read_entry(root)) is None:
            continue
        else:
            entry = read
        entries.append(entry)
        fresh[key] = stamp, entry
    if fresh != known:
        with suppress(Refused, OSError):  # the list is only slower without it
            write_atomically(_cache_file(folder), msgspec.json.encode(fresh))
    entries.sort(key=lambda entry: datetime.fromisoformat(entry.started).timestamp())
    return ListResult(folder, entries)


def read_entry(root: Path) -> Entry | None:
    """None if the folder has gone, as that of a run without an episode does."""
    from rig.history.recording import Recording, changed_at  # slow to import, and seldom needed

    try:
        with refusing_disk_errors():
            return Recording(root).entry()
    except (Refused, ValueError) as error:
        problem = error.finding if isinstance(error, Refused) else f"Its notes are odd: {error}."
    try:
        started = changed_at(root)
        is_beginning = os.path.isdir(root / ".rig") and not os.path.exists(root / "data")
    except OSError:
        return None
    problem = problem.replace(f"In {root}, ", "In it, ").replace(f"{root} ", "It ", 1)
    return Entry(
        path=str(root),
        started=started,
        date=started[:10],
        problem=None if is_beginning else problem,
    )


def _stamp(root: Path) -> str:
    """A value that changes with any file of a recording."""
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
    return hashlib.sha256(repr((len(folders), sorted(files))).encode()).hexdigest()


def _cache_file(folder: Path) -> Path:
    key = repr((version(PROJECT), [*Entry.__dataclass_fields__], str(folder.absolute())))
    return cache_folder("history") / f"{hashlib.sha256(key.encode()).hexdigest()[:16]}.json"


def _recall(folder: Path) -> _Known:
    try:
        known: _Known = msgspec.json.decode(_cache_file(folder).read_bytes(), type=_Known)
    except (Refused, OSError, ValueError):
        return {}
    return known
