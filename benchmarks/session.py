"""How soon a blind session of two loaded checkpoints is ready after a verdict."""

import shutil
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np

from benchmarks.materials import parse_arguments
from rig.cli.common import print_table
from rig.console.choices import START
from tests.support.benches import Terminal

TRIAL_S = 3


def main() -> None:
    materials, arguments = parse_arguments(__doc__, trials=5)
    ready_s = []
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        materials.bench(folder, stack)
        shutil.copy(folder / "policies/act_bc.toml", folder / "policies/twin.toml")
        command = f"session --policy act_bc --policy twin --trials {arguments.trials}"
        screen = stack.enter_context(closing(Terminal(folder, *command.split())))
        screen.offered(START)
        for _ in range(2 * arguments.trials - 1):
            screen.press("\n")
            screen.playing()
            time.sleep(TRIAL_S)
            screen.press("s")
            judged_s = time.perf_counter()
            screen.offered(START)
            ready_s.append(time.perf_counter() - judged_s)
    figures = f"{np.median(ready_s):.2f}, {max(ready_s):.2f}"
    rows = [("verdict to the next prompt, with the arm's travel: median, worst (s)", figures)]
    print_table(("", "measured"), rows, as_json=False)


if __name__ == "__main__":
    main()
