"""How `act_bc` and the expert do in each shipped world, and whether its scenes are valid."""

import argparse
import tempfile
from pathlib import Path

import rig
from rig.cli.common import print_table
from rig.setup.view_world import ViewOptions, view_world

PLAYERS = {
    "cube": ("act_bc", "scripted"),
    "cube-varied": ("act_bc", "scripted"),
    "disk": ("scripted",),
}


def measure(world: str, trials: int, bench: Path) -> list[tuple[str, ...]]:
    valid = view_world(ViewOptions(world=world, seeds=f"0-{trials - 1}", bench=bench)).valid
    result = rig.session(PLAYERS[world], trials=trials, world=world, bench=bench)
    return [
        (
            world,
            name,
            f"{each['successes']} of {each['trials']}",
            "{:.0%} to {:.0%}".format(*each["ci95"]),
            f"{each['physics']['progress_cm']:z.2f}",
            "ok" if valid else "fail",
        )
        for name, each in result["policies"].items()
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--world", choices=PLAYERS, action="append")
    parser.add_argument("--trials", type=int, default=100)
    arguments, rows = parser.parse_args(), []
    for world in arguments.world or PLAYERS:
        with tempfile.TemporaryDirectory() as folder:
            rows += measure(world, arguments.trials, Path(folder))
    headings = ("world", "policy", "successes", "95% interval", "progress (cm)", "validity")
    print_table(headings, rows, as_json=False)


if __name__ == "__main__":
    main()
