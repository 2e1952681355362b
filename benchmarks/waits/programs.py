"""Starts rig, its release or LeRobot as a user would, and times them."""

import os
import resource
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Wait:
    seconds: float
    cpu_s: float | None = None  # of the process and its children
    printed: str = ""
    remark: str = ""


@dataclass(frozen=True, slots=True)
class Program:
    """Python with one tree of rig on its path. It keeps its bytecode, as an installed one does."""

    name: str
    tree: Path
    cache: Path  # rig's own
    bytecode: Path
    extra: tuple[tuple[str, str], ...] = ()  # variables of the environment

    def with_variables(self, **variables: object) -> "Program":
        return replace(self, extra=(*self.extra, *((k, str(v)) for k, v in variables.items())))

    @contextmanager
    def started(self, folder: Path, *arguments: object) -> Iterator["subprocess.Popen[str]"]:
        # Importing rig leaves MUJOCO_GL empty, which the release would take for a choice.
        environment = {name: value for name, value in os.environ.items() if value} | {
            "PYTHONPATH": str(self.tree),
            "PYTHONPYCACHEPREFIX": str(self.bytecode),
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONUNBUFFERED": "1",
            "RIG_CACHE": str(self.cache),
        }
        with subprocess.Popen(
            [sys.executable, "-P", *map(str, arguments)],
            cwd=folder,
            env=environment | dict(self.extra),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            process_group=0,
        ) as process:
            try:
                yield process
            finally:
                if process.poll() is None:
                    os.killpg(process.pid, signal.SIGKILL)

    def python(self, folder: Path, *arguments: object, until: str = "", status: int = 0) -> Wait:
        """Time a process from its launch to its end, or to the line that holds `until`.

        An exit status above `status` ends the benchmark.
        """
        began_s, cpu_s = time.perf_counter(), _children_cpu_s()
        with self.started(folder, *arguments) as process:
            printed = read_until(process, until)
            if not until and not 0 <= process.wait() <= status:
                sys.exit(f"{self.name} failed at {arguments}:\n{printed}")
            seconds = time.perf_counter() - began_s
        return Wait(seconds, _children_cpu_s() - cpu_s, printed)

    def rig(self, folder: Path, line: str, *more: object, until: str = "", status: int = 0) -> Wait:
        """Time a command. `line` is split at its spaces, and `more` is not."""
        return self.python(folder, "-m", "rig", *line.split(), *more, until=until, status=status)


def read_until(process: "subprocess.Popen[str]", text: str) -> str:
    """What a process prints up to the line that holds `text`, or up to its end if that is empty."""
    assert process.stdout
    printed = ""
    for line in process.stdout:
        printed += line
        if text and text in line:
            return printed
    if text:
        sys.exit(f"It ended without saying `{text}`:\n{printed}")
    return printed


def _children_cpu_s() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
