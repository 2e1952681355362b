"""A recording's folder while rig writes to it: locked, followed if it moves, and never harmed."""

import json
import os
import shutil
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import filelock
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from rig.errors import Refused
from rig.files import make_folder, move_into_place, sync, sync_folder
from rig.recordings import layout

WORK_FOLDER = ".rig"

type Content = Path | pa.Table | Mapping[str, Any]  # a staged file, Parquet, or JSON


class RecordingFolder:
    """Claims a folder for one writer, or refuses. It deletes only files that it put there."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._existed = root.exists()
        self._created: list[Path] = []  # files, relative to the root
        self._handle: int | None = None
        try:
            if self._existed and not (root / layout.INFO_PATH).is_file() and _is_foreign(root):
                raise Refused(f"{root} holds other files.", "Give --out a new or empty folder.")
            make_folder(self.staging)
            self._lock = filelock.FileLock(root / WORK_FOLDER / "lock", thread_local=False)
            self._lock.acquire(blocking=False)
            if sys.platform != "win32":  # where a folder with an open file cannot be renamed
                self._handle = os.open(root, os.O_RDONLY)
        except filelock.Timeout:
            raise Refused(f"Another rig is writing to {root}.") from None
        except OSError as error:
            raise Refused(f"{root} cannot be written to: {error.strerror}.") from None

    @property
    def root(self) -> Path:
        """Where the folder is now, since someone may rename it during a run."""
        if self._handle is not None:
            with suppress(OSError):
                if os.path.samestat(os.fstat(self._handle), self._root.stat()):
                    return self._root
            if (moved := _path_of(self._handle)).is_dir():
                self._root = moved
        return self._root

    @property
    def staging(self) -> Path:
        return self.root / WORK_FOLDER / "staging"

    def publish(self, files: Mapping[Path, Content]) -> None:
        """Put files in place, in order, by their paths inside the folder. It is durable on return.

        Everything goes onto the disk first, so that only renames remain for a kill to come between.
        """
        root, drafts = self.root, {}
        for number, (name, content) in enumerate(files.items()):
            draft = drafts[root / name] = self.staging / f"{number}.tmp"
            if isinstance(content, Path):
                move_into_place(content, draft)
            elif isinstance(content, Mapping):
                draft.write_text(json.dumps(content, indent=4, default=np.ndarray.tolist))
            else:
                pq.write_table(content, draft)
            sync(draft)
            if not (root / name).exists():
                self._created.append(name)
            make_folder((root / name).parent)
        for path, draft in drafts.items():
            move_into_place(draft, path)
            sync_folder(path.parent)  # or else a power cut could keep a later rename and lose this

    def remove(self, names: Iterable[Path]) -> None:
        for name in names:
            (self.root / name).unlink(missing_ok=True)

    def close(self, undo: bool) -> None:
        """Release the lock. With `undo`, take away every file that was published."""
        root, created = self.root, self._created if undo else []
        self.remove(created)
        shutil.rmtree(self.staging, ignore_errors=True)
        with suppress(OSError):
            (root / WORK_FOLDER / "lock").unlink()
        self._lock.release()
        folders = {Path(WORK_FOLDER), *(folder for name in created for folder in name.parents[:-1])}
        for folder in [*sorted(folders, reverse=True), *[Path()] * (undo and not self._existed)]:
            with suppress(OSError):  # it holds something else
                (root / folder).rmdir()
        if self._handle is not None:
            os.close(self._handle)
            self._handle = None


def _is_foreign(root: Path) -> bool:
    """Whether a folder that is no recording holds anything that rig did not leave there."""
    if (root / WORK_FOLDER / "staging").is_dir():  # rig was killed during a first episode
        return False
    left = {path.name for path in root.iterdir()} - {layout.OVERLAY_PATH}
    return bool(left - {layout.SESSION_PATH}) or (bool(left) and not is_session(root))


def is_session(root: Path) -> bool:
    """Whether a folder has a session.json that rig wrote."""
    try:
        with (root / layout.SESSION_PATH).open("rb") as file:
            return b"".join(file.read(40).split()).startswith(b'{"design":{"id":')
    except OSError:
        return False


def _path_of(handle: int) -> Path:
    if sys.platform == "darwin":
        import fcntl

        return Path(os.fsdecode(fcntl.fcntl(handle, fcntl.F_GETPATH, bytes(1024)).rstrip(b"\0")))
    return Path(f"/proc/self/fd/{handle}").resolve()
