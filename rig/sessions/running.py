"""`rig run`, and `rig.run`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rig.policies.card import Card
from rig.sessions.players import find_contenders, start_player
from rig.sessions.rollouts import Rollouts, refuse_unasked_moves
from rig.sessions.sitting import Sitting
from rig.sessions.station import Station
from rig.units import UnitName


def run(
    policy: str | Card,
    *,
    bench: str | Path = ".",
    episodes: int = 1,
    seconds: float | None = None,
    out: str | Path | None = None,
    task: str | None = None,
    overrides: Sequence[str] = (),
    units: UnitName | None = None,
    seed: int = 0,
    dry_run: bool = False,
    lockstep: bool = False,
    view: bool = False,
    yes: bool = False,
) -> dict[str, Any]:
    """Returns what `rig run --json` prints. Raises Refused if nothing has moved."""
    with Sitting(Path(bench), yes, view) as sitting:
        file, console = sitting.file, sitting.console
        refuse_unasked_moves(file.kind == "real", episodes, console.attended, yes)
        (contender,) = find_contenders([policy], file.folder, overrides, units)
        player = start_player(contender, file, sitting.stack)
        opened = sitting.open(lockstep)
        recorder = (
            None if dry_run else sitting.record(opened, Path(out) if out else None, player.name)
        )
        player.prepare(opened, console)
        rollouts = Rollouts(
            Station(opened, console, dry_run), player, recorder, episodes, seconds, seed, task
        )
        result = {"recording": None} | sitting.conclude(rollouts.run())
    return result | {"episodes": [episode.to_json() for episode in rollouts.episodes]}
