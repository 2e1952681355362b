"""Reads the entries of many recordings, on every core if that is worth starting processes for.

As a program it is such a process: it is given folders, and prints a line of JSON for each.
"""

import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

import msgspec

from rig.children import start_module, usable_cores
from rig.errors import Refused, refusing_disk_errors
from rig.history.entry import Entry

FILES_PER_PROCESS = 1500  # reading fewer takes less time than a process needs to start
MAX_PROCESSES = 8


def read_entries(roots: Sequence[Path], files: int) -> Iterator[Entry | None]:
    """The entry of each recording, in order. `files` is how many they hold in all."""
    count = max(1, min(usable_cores(), MAX_PROCESSES, len(roots), files // FILES_PER_PROCESS))
    with ExitStack() as stack:
        others = {at: _start(roots[at::count], stack) for at in range(1, count)}
        for at, root in enumerate(roots):
            line = next(others[at % count], b"") if at % count else b""
            try:
                yield msgspec.json.decode(line, type=Entry)
            except msgspec.DecodeError:  # it is this process's turn, or the other has failed
                yield read_entry(root)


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


def _start(roots: Sequence[Path], stack: ExitStack) -> Iterator[bytes]:
    """The lines of a new process that reads these recordings. It ends with the `stack`."""
    try:
        with open(os.devnull, "wb") as nowhere:  # this process meets the same error, and tells it
            process = start_module(__name__, subprocess.PIPE, nowhere)
        stack.enter_context(process)
        stack.callback(process.kill)
        assert process.stdin and process.stdout
        with process.stdin as folders:
            folders.write(b"\0".join(map(os.fsencode, roots)))
    except OSError:
        return iter(())
    return process.stdout


if __name__ == "__main__":
    for folder in sys.stdin.buffer.read().split(b"\0"):
        sys.stdout.buffer.write(msgspec.json.encode(read_entry(Path(os.fsdecode(folder)))) + b"\n")
        sys.stdout.buffer.flush()
