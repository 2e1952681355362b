"""A wait on a server that ends at its time-out or at `cancel`, whatever a library does."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field

from rig.errors import Fault

POLL_S = 0.002
REACH_IT = "Check that it runs, and that the network reaches it."


@dataclass(frozen=True, slots=True)
class Deadline:
    """The time that one call to the server at `address` may take, counted from now."""

    address: str
    timeout_s: float
    cancelled: threading.Event = field(default_factory=threading.Event)
    started_s: float = field(default_factory=time.monotonic)

    @property
    def spent_s(self) -> float:
        return time.monotonic() - self.started_s

    def check(self) -> None:
        """Raise a Fault if the time is up, or the call was cancelled."""
        if self.cancelled.is_set() or self.spent_s > self.timeout_s:
            cause = f"The server at {self.address} has not answered in {self.spent_s:.0f} s."
            raise Fault("server", cause, REACH_IT)

    def pause(self, seconds: float = POLL_S) -> None:
        """Sleep between two polls, then `check`."""
        self.cancelled.wait(seconds)
        self.check()

    def run[T](self, call: Callable[[], T], discard: Callable[[T], object] = lambda _: None) -> T:
        """Wait for a blocking call, made on a thread. A late result goes to `discard`."""
        self.check()
        outcome: Future[T] = Future()

        def work() -> None:
            try:
                outcome.set_result(call())
            except BaseException as error:
                outcome.set_exception(error)

        threading.Thread(target=work, name=f"wait {self.address}", daemon=True).start()
        try:
            while not wait([outcome], 10 * POLL_S).done:
                self.check()
        except BaseException:
            outcome.add_done_callback(lambda late: late.exception() or discard(late.result()))
            raise
        return outcome.result()
