"""Starts one of rig's modules as a child process."""

import os
import subprocess
import sys
from typing import IO

NICENESS = 10


def start_module(
    module: str,
    stdout: int,
    stderr: IO[bytes] | None = None,
    *,
    gives_way: bool = False,
    **environment: str,
) -> subprocess.Popen[bytes]:
    """Run a module with a pipe to its standard input. With `gives_way` it has a low priority.

    It is in a group of its own, since Ctrl-C is for the parent, which decides when it ends.
    """
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP
        flags |= subprocess.BELOW_NORMAL_PRIORITY_CLASS if gives_way else 0
    else:
        flags = 0
    process = subprocess.Popen(
        # -P: a file in the bench's folder must not stand in for a library.
        [sys.executable, "-P", "-m", module],
        stdin=subprocess.PIPE,
        stdout=stdout,
        stderr=stderr,
        env=os.environ | {"HF_HUB_DISABLE_TELEMETRY": "1"} | environment,
        creationflags=flags,
        process_group=None if flags else 0,
    )
    if sys.platform != "win32" and gives_way:
        lower = max(NICENESS, os.getpriority(os.PRIO_PROCESS, 0))
        os.setpriority(os.PRIO_PROCESS, process.pid, lower)
    return process


def usable_cores() -> int:
    """How many cores this process may run on."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
