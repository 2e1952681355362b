"""How `act_bc`, the expert and the floor do in each shipped world."""

import argparse
import tempfile
from pathlib import Path

import rig
from rig.cli.common import print_table
from rig.files import SHIPPED_NAMES

POLICIES = ("act_bc", "scripted", "hold")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worlds", nargs="*", default=SHIPPED_NAMES["worlds"])
    parser.add_argument("--trials", type=int, default=100)
    parser.add_argument("--policy", action="append", help=f"by default {', '.join(POLICIES)}")
    arguments, rows = parser.parse_args(), []
    for world in arguments.worlds:
        with tempfile.TemporaryDirectory() as folder:
            result = rig.session(
                arguments.policy or POLICIES,
                trials=arguments.trials,
                world=world,
                bench=Path(folder),
            )
        for name, each in result["policies"].items():
            low, high = each["ci95"]
            rows.append(
                (
                    world,
                    name,
                    f"{each['successes']} of {each['trials']}",
                    f"{low:.0%} to {high:.0%}",
                    f"{each['physics']['progress_cm']:z.2f}",
                    "ok" if all(result["validity"].values()) else "fail",
                )
            )
    headings = ("world", "policy", "successes", "95% interval", "progress (cm)", "validity")
    print_table(headings, rows, as_json=False)


if __name__ == "__main__":
    main()
