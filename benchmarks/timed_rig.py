"""The `rig` command, which also writes to work_s.txt how long each tick's own work took."""

import atexit
import threading
import time
from pathlib import Path

from rig.cli.main import main
from rig.clock import Rate

_wait = Rate.wait
_edges_s: list[float] = []


def _timed(self: Rate) -> None:
    if threading.current_thread() is not threading.main_thread():
        return _wait(self)
    _edges_s.append(time.perf_counter())
    _wait(self)
    return _edges_s.append(time.perf_counter())


def _write() -> None:
    spans = zip(_edges_s[1::2], _edges_s[2::2], strict=False)
    Path("work_s.txt").write_text("\n".join(str(end - start) for start, end in spans))


if __name__ == "__main__":
    Rate.wait = _timed  # type: ignore[method-assign]
    atexit.register(_write)
    main()
