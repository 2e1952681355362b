"""A served policy behind a proxy that delays, and the cost of the transport itself."""

import heapq
import random
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np
import zmq

import rig
from benchmarks.materials import CAMERAS, Materials, parse_arguments
from rig.cli.common import print_table
from rig.policies import keys
from rig.policies.adapter import RobotSpec
from rig.policies.card import Card
from tests.support.benches import write_policy
from tests.support.policies import adapted, ask
from tests.support.servers import free_address, serving

LATENCY_S, JITTER_S = 0.3, 0.1
# Each chunk sways on from where the arm is seen, and disagrees with the last by some degrees.
SWAY = """
    def predict(self, observation):
        random, steps = np.random.default_rng(self.calls), np.arange(50)[:, None]
        self.calls += 1
        self.home = getattr(self, "home", observation.state)
        aim = self.home + random.uniform(-20, 20, 6) * [1, 0, 0, 1, 1, 0]
        rows = observation.state + (aim - observation.state) * (1 - np.cos(steps / 49 * np.pi)) / 2
        print(np.abs(np.diff(rows, axis=0)).max(), file=open(__file__ + ".steps", "a"))
        return rows
"""


@contextmanager
def delaying_proxy(server: str) -> Iterator[str]:
    """A round trip takes the latency, give or take the jitter."""
    closing_down, draw = threading.Event(), random.Random(0)
    with zmq.Context() as context:
        front, back = context.socket(zmq.ROUTER), context.socket(zmq.DEALER)
        front.bind(address := free_address())
        back.connect(server)

        def relay() -> None:
            held: list[tuple[float, bool, list[bytes]]] = []
            while not closing_down.is_set():
                for ready in zmq.select([front, back], [], [], 0.002)[0]:
                    delay_s = (LATENCY_S + draw.uniform(-JITTER_S, JITTER_S)) / 2
                    heapq.heappush(
                        held, (time.monotonic() + delay_s, ready is front, ready.recv_multipart())
                    )
                while held and held[0][0] <= time.monotonic():
                    _, outward, frames = heapq.heappop(held)
                    (back if outward else front).send_multipart(frames)

        (thread := threading.Thread(target=relay)).start()
        try:
            yield address
        finally:
            closing_down.set()
            thread.join()
            context.destroy(0)


def delayed(materials: Materials, folder: Path, seconds: float) -> list[tuple[str, str]]:
    with ExitStack() as stack:
        materials.bench(folder, stack)
        write_policy(folder, "sway", SWAY)
        stack.enter_context(serving(folder, "sway", address := free_address()))
        card = Card(server=stack.enter_context(delaying_proxy(address)))
        result = rig.run(card, bench=folder, seconds=seconds, yes=True)
    (episode,), dataset = result["episodes"], rig.Dataset(result["recording"])
    wanted = np.array(dataset.columns(dataset.episodes[0], "rig.wanted")["rig.wanted"].to_pylist())
    return [
        ("round trip, median (ms)", f"{episode['inference_ms']:.0f}"),
        (f"starved ticks in {episode['frames']}", episode["starved_ticks"]),
        (
            "largest step played, boundaries included (°)",
            f"{np.abs(np.diff(wanted, axis=0)).max():.3f}",
        ),
        (
            "largest step inside a chunk (°)",
            f"{np.loadtxt(folder / 'policies/sway.py.steps').max():.3f}",
        ),
    ]


def transport_ms(materials: Materials, folder: Path, encrypted: bool) -> float:
    """A call to a policy that takes no time."""
    write_policy(folder, "instant", "    def predict(self, o): return np.zeros((50, 6))")
    key = str(keys.admit(folder / "keys", "bench")) if encrypted else None
    body = RobotSpec(materials.calibration.layout, None, dict.fromkeys(CAMERAS, (640, 480)), 30)
    with (
        serving(
            folder, "instant", address := free_address(), *["--keys=keys/server.toml"] * encrypted
        ),
        ExitStack() as stack,
    ):
        adapter = adapted(stack, Card(server=address, key=key), folder, body)
        seen, times_s = materials.observation(), []
        for _ in range(200):
            started_s = time.perf_counter()
            ask(adapter, seen)
            times_s.append(time.perf_counter() - started_s)
    return 1000 * float(np.median(times_s))


def main() -> None:
    materials, arguments = parse_arguments(__doc__, seconds=60.0)
    with tempfile.TemporaryDirectory() as name:
        rows = delayed(materials, folder := Path(name), arguments.seconds)
        for label, encrypted in (("transport (ms)", False), ("transport with CURVE (ms)", True)):
            rows.append((label, f"{transport_ms(materials, folder, encrypted):.1f}"))
    print_table(("", "measured"), rows, as_json=False)


if __name__ == "__main__":
    main()
