"""A virtual bus on a pseudo-terminal, where any program can open it as a serial port."""

import os
import select
import sys
import threading
import tty
from collections.abc import Iterator
from contextlib import contextmanager

from rig.sim.bus import VirtualBus

assert sys.platform != "win32", "Windows has no pseudo-terminals"


@contextmanager
def serve_on_pty(bus: VirtualBus) -> Iterator[str]:
    """Yield the port's path. The servos keep their state from one client to the next."""
    near, far = os.openpty()
    tty.setraw(far)
    closing = threading.Event()

    def relay() -> None:
        while not closing.is_set():
            if select.select([near], [], [], min(bus.next_reply_in_s, 0.01))[0]:
                bus.write(os.read(near, 4096))
            else:
                bus.advance()
            if waiting := bus.in_waiting:
                os.write(near, bus.read(waiting))

    thread = threading.Thread(target=relay, name="virtual bus", daemon=True)
    thread.start()
    try:
        yield os.ttyname(far)
    finally:
        closing.set()
        thread.join()
        os.close(near)
        os.close(far)
