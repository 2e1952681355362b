"""A new folder that appears whole or not at all."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import filelock

from rig.errors import Refused
from rig.files import make_folder, move_into_place, sync, sync_folder
from rig.recordings.layout import INFO_PATH


def refuse_as_target(out: Path) -> None:
    """Refuse a place where an export would replace something, or would change a dataset."""
    place = out.expanduser().resolve()
    if place.exists() and (not place.is_dir() or any(place.iterdir()) or place == Path.cwd()):
        raise Refused(f"{out} exists already.", "Give --out a new folder.")
    if inside := [folder for folder in place.parents if (folder / INFO_PATH).is_file()]:
        raise Refused(f"{out} lies inside the dataset {inside[0]}.", "Give --out a folder outside.")


@contextmanager
def staged(out: Path) -> Iterator[tuple[Path, Path]]:
    """Yield a folder that becomes `out` if all goes well, and one for scratch files.

    Both lie in a hidden folder beside `out`. What a kill leaves there, the next export removes.
    """
    place = out.expanduser().resolve()
    work = place.with_name(f".{place.name}.rig-export")
    draft, scratch = work / "dataset", work / "scratch"
    make_folder(work)
    lock = filelock.FileLock(work / "lock")
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise Refused(f"Another rig is exporting to {out}.") from None
    try:
        _remove([draft, scratch])
        draft.mkdir()
        scratch.mkdir()
        yield draft, scratch
        for path in [*draft.rglob("*"), draft]:
            sync_folder(path) if path.is_dir() else sync(path)
        refuse_as_target(out)
        if place.exists():
            place.rmdir()
        move_into_place(draft, place)
        sync_folder(place.parent)
    finally:
        _remove([draft, scratch])
        with suppress(OSError):  # Windows removes the file on release
            (work / "lock").unlink()
        lock.release()
        with suppress(OSError):
            work.rmdir()


def _remove(folders: Iterable[Path]) -> None:
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)
