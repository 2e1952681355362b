"""How long `rig list` takes for 200 recordings, from its start to its end."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.support.sessions import write_session

RECORDINGS, REPEATS = 200, 3


def list_s(folder: Path, cache: Path) -> float:
    started_s = time.perf_counter()
    command = [sys.executable, "-m", "rig", "list", str(folder)]
    printed = subprocess.check_output(command, env=os.environ | {"RIG_CACHE": str(cache)})
    assert printed.count(b" of ") >= RECORDINGS
    return time.perf_counter() - started_s


def main() -> None:
    for scenes in (1, 10):
        with tempfile.TemporaryDirectory() as name:
            folder, cache = Path(name, "recordings"), Path(name, "cache")
            write_session(folder / "0", {"a": "s" * scenes, "b": "f" * scenes})
            for number in range(1, RECORDINGS):
                shutil.copytree(folder / "0", folder / str(number))
            first_s = list_s(folder, cache)
            again_s = statistics.median(list_s(folder, cache) for _ in range(REPEATS))
            shutil.copytree(folder / "0", folder / "new")
            print(
                f"{2 * scenes} episodes each: {first_s:.2f} s at first, {again_s:.2f} s again, "
                f"{list_s(folder, cache):.2f} s with one more recording"
            )


if __name__ == "__main__":
    main()
