"""Processes that play a simulated session's trials on this machine's cores.

Run as a module, this is one of them. It takes a line on standard input for each trial, and answers
with a line on standard output.
"""

import os
import queue
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import msgspec
import psutil

from rig.bench.config import BenchConfig, load_bench_config
from rig.children import start_module, usable_cores
from rig.cluster import submitted_ahead
from rig.errors import Fault, Refused, RigError, refusing_disk_errors
from rig.policies.card import NamedCard
from rig.rollouts.agents import AgentSpec
from rig.sessions.contenders import Entrant
from rig.sessions.player import Order, Played, Player

TRIALS_PER_WORKER = 4  # fewer would not repay its start
MEMORY_SHARE = 0.5  # of what is free
SLOW_POLICY_S = 0.5  # a policy that takes longer keeps the cores busy by itself
AHEAD_PER_WORKER = 4
CPU_ENGINES = ("openvino", "torch cpu")


@dataclass(frozen=True, slots=True)
class _Setup:
    bench: Path
    world: Path
    specs: dict[str, str | NamedCard]


@dataclass(frozen=True, slots=True)
class _Answer:
    played: Played | None = None
    refusal: str = ""


def worker_count(
    specs: Mapping[str, AgentSpec], entrants: Mapping[str, Entrant], trials: int
) -> int:
    """How many workers are worth starting. Each needs as much memory as this process and its own.

    Only a checkpoint on the CPU is loaded several times. A server or the user's own code may keep
    a state, or hold a device that has room for one.
    """
    for name, spec in specs.items():
        warmup, engine = entrants[name].warmup, entrants[name].settings.get("engine", "")
        if isinstance(spec, NamedCard) and not (spec.card.checkpoint and engine in CPU_ENGINES):
            return 1
        if warmup and warmup.latency_s > SLOW_POLICY_S:
            return 1
    process = psutil.Process()
    used = sum(each.memory_info().rss for each in (process, *process.children(recursive=True)))
    room = int(MEMORY_SHARE * psutil.virtual_memory().available / used)
    return max(1, min(usable_cores(), room, trials // TRIALS_PER_WORKER))


class Workers:
    """Gives each order to whichever worker is free. They end with the process that started them."""

    def __init__(self, count: int, config: BenchConfig, specs: dict[str, AgentSpec]) -> None:
        assert config.world
        setup = _Setup(config.folder, config.world.path, specs)
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._processes = [_start(setup, self._scratch.name) for _ in range(count)]
        self._free = queue.SimpleQueue[subprocess.Popen[bytes]]()
        for process in self._processes:
            self._free.put(process)
        self._threads = ThreadPoolExecutor(count, "worker")

    def play(self, orders: Iterable[Order]) -> Iterator[Played]:
        """Yield the trials in the order of `orders`, of which it takes only a few ahead."""
        futures = submitted_ahead(
            lambda order: self._threads.submit(self._ask, order),
            orders,
            lambda: AHEAD_PER_WORKER * len(self._processes),
        )
        return (future.result() for future in futures)

    def close(self) -> None:
        """Kill the workers. One that was asked to end could be caught holding a lock, and hang."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        for process in self._processes:
            process.kill()
        self._threads.shutdown()
        for process in self._processes:
            with suppress(BrokenPipeError), process:  # closes its pipes, and waits
                pass
        self._scratch.cleanup()

    def _ask(self, order: Order) -> Played:
        process = self._free.get()
        assert process.stdin and process.stdout
        try:
            _send(order, process.stdin)
            answer = _decode(process.stdout.readline(), _Answer)
        except (OSError, msgspec.DecodeError):
            raise Fault("internal", f"A worker ended with status {process.wait()}.") from None
        finally:
            self._free.put(process)
        if not answer.played:
            raise Refused(answer.refusal)
        return answer.played


def _start(setup: _Setup, scratch: str) -> subprocess.Popen[bytes]:
    # Each has one core, so Mesa and OpenCV are to start no threads.
    process = start_module(
        __name__, subprocess.PIPE, TMPDIR=scratch, LP_NUM_THREADS="0", OPENCV_FOR_THREADS_NUM="1"
    )
    assert process.stdin
    _send(setup, process.stdin)
    return process


def _send(message: object, pipe: IO[bytes]) -> None:
    pipe.write(msgspec.json.encode(message, enc_hook=str) + b"\n")  # the hook is for paths
    pipe.flush()


def _decode[T](line: bytes, kind: type[T]) -> T:
    return msgspec.json.decode(line, type=kind, dec_hook=lambda path, text: path(text))


def main() -> None:
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a scorer may print
    setup = _decode(sys.stdin.buffer.readline(), _Setup)
    with ExitStack() as stack, suppress(BrokenPipeError):
        try:
            with refusing_disk_errors():
                player = Player(
                    load_bench_config(setup.bench, str(setup.world)), setup.specs, stack
                )
                for line in sys.stdin.buffer:
                    _send(_Answer(player.play(_decode(line, Order))), answers)
        except RigError as error:
            _send(_Answer(refusal=str(error)), answers)


if __name__ == "__main__":
    main()
