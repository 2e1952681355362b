"""Work spread over a dask.distributed cluster that the user has started."""

import itertools
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from functools import partial
from typing import Any

from rig.errors import Fault, Refused
from rig.extras import missing_extra

CONNECT_TIMEOUT_S = 10
AHEAD_PER_THREAD = 3


def submitted_ahead[A, F](
    submit: Callable[[A], F], orders: Iterable[A], ahead: Callable[[], int]
) -> Iterator[F]:
    """Yield each order's future in turn, while no more than `ahead()` of them are waiting."""
    waiting, orders = deque[F](), iter(orders)
    while True:
        waiting.extend(map(submit, itertools.islice(orders, max(0, ahead() - len(waiting)))))
        if not waiting:
            return
        yield waiting.popleft()


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise missing_extra("--scheduler needs dask.", "cluster") from None
        self._lost = (distributed.KilledWorker, CancelledError, OSError)
        try:
            self._client: Any = distributed.Client(
                address, timeout=CONNECT_TIMEOUT_S, set_as_default=False
            )
        except (OSError, ValueError) as error:
            raise Refused(f"No dask scheduler answers at {address}: {error}") from None

    def map[A, R](self, work: Callable[[A], R], orders: Iterable[A]) -> Iterator[R]:
        """Run `work` on each order, and yield the results in order.

        It submits only a little ahead, so results never pile up. dask gives the work of a worker
        that dies to another.
        """

        def ahead() -> int:
            return AHEAD_PER_THREAD * max(1, sum(self._client.nthreads().values()))

        for future in submitted_ahead(
            partial(self._client.submit, work, pure=False), orders, ahead
        ):
            try:
                yield future.result()
            except self._lost as error:
                raise Fault("server", f"The cluster lost the work: {error}") from None

    def close(self) -> None:
        self._client.close()
