"""`rig serve`: offers policies to benches, on loopback or with keys."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

import zmq

from rig.errors import Refused
from rig.inference.dispatcher import Dispatcher
from rig.inference.gate import gate
from rig.inference.pool import Pool
from rig.inference.router import make_router
from rig.options import check_choice
from rig.policies import keys
from rig.policies.card import load_cards
from rig.policies.checkpoint import fetch_ahead
from rig.policies.identity import refuse_shared_names
from rig.progress import Progress
from rig.prompts import tell
from rig.unit_names import UNIT_NAMES, UnitName


@dataclass(frozen=True, kw_only=True)
class ServeOptions:
    policies: Sequence[str]
    bind: str = "tcp://127.0.0.1:5555"
    keys: Path | None = None
    overrides: Sequence[str] = ()
    units: UnitName | None = None
    bench: Path = Path()

    def __post_init__(self) -> None:
        keys.host_of(self.bind)  # refuses any other kind of address
        check_choice("--units", self.units, UNIT_NAMES)


def serve(options: ServeOptions) -> NoReturn:
    """Serve policies until interrupted. An address beyond loopback needs keys."""
    cards = load_cards(options.policies, options.bench, options.overrides, options.units)
    refuse_shared_names(named.name for named in cards)
    for named in cards:
        if named.card.server:
            raise Refused(f"{named.name} is itself served from {named.card.server}.")
    key_file = _key_file(options)
    fetch_ahead(cards)
    with ExitStack() as stack:
        router = stack.enter_context(make_router(stack.enter_context(zmq.Context())))
        if key_file:
            stack.callback(keys.guard(router, key_file).stop)
        tell(f"Loading {', '.join(named.name for named in cards)}.")
        pool = stack.enter_context(closing(Pool(cards)))
        with Progress("Still loading"):
            loaded = pool.wait_until_loaded()
        inner_port = router.bind_to_random_port("tcp://127.0.0.1")
        address = stack.enter_context(gate(options.bind, inner_port))
        for name, ready in loaded.items():
            for remark in ready.description.remarks:
                tell(f"{name}: {remark}")
        admitted = f"the benches in {key_file}" if key_file else "this machine only"
        tell(f"Serving {', '.join(loaded)} on {address} to {admitted}.")
        Dispatcher(router, pool).run()


def _key_file(options: ServeOptions) -> Path | None:
    """The server's keys. Only loopback may go without."""
    path = options.keys
    if not keys.is_loopback(options.bind):
        path = path or Path("keys", keys.SERVER_FILE)
    if path and not path.exists():
        raise Refused(
            f"Serving on {options.bind} needs keys, and there is no {path}.", "Run `rig keys`."
        )
    return path
