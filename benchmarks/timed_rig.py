"""The `rig` command, which also writes to work_s.txt how long each tick's own work took."""

import atexit
import threading
from pathlib import Path

from rig.cli.main import main
from rig.clock import RealClock

_sleep_until = RealClock.sleep_until
_edges_s: list[float] = []


def _timed(self: RealClock, deadline_s: float) -> None:
    if threading.current_thread() is not threading.main_thread():
        return _sleep_until(self, deadline_s)
    _edges_s.append(self.now_s())
    _sleep_until(self, deadline_s)
    return _edges_s.append(self.now_s())


def _write() -> None:
    spans = zip(_edges_s[1::2], _edges_s[2::2], strict=False)
    Path("work_s.txt").write_text("\n".join(str(end - start) for start, end in spans))


if __name__ == "__main__":
    RealClock.sleep_until = _timed  # type: ignore[method-assign]
    atexit.register(_write)
    main()
