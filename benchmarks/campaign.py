"""Seeded runs in physics with random mishaps. A broken promise or a lost episode raises."""

import argparse
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import batched
from pathlib import Path

from rig.cli.common import print_table
from rig.joints import SIDES
from tests.support.campaign import run_one, wild_agents

BATCH = 100


def endings(seeds: Iterable[int], sides: tuple[str, ...]) -> Counter[str]:
    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as name, wild_agents(folder := Path(name), sides) as agents:
        for seed in seeds:
            try:
                counts[run_one(seed, agents, folder / "run", sides)[0]] += 1
            except AssertionError as error:
                raise AssertionError(f"Seed {seed}: {error}") from error
            shutil.rmtree(folder / "run", ignore_errors=True)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=2000)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--two-arms", action="store_true", help="12 joints, on two buses")
    arguments = parser.parse_args()
    seeds = range(arguments.first, arguments.first + arguments.runs)
    sides = SIDES if arguments.two_arms else ("",)
    with ProcessPoolExecutor() as pool:
        batches = pool.map(partial(endings, sides=sides), batched(seeds, BATCH))
        counts = sum(batches, Counter[str]())
    print(f"{counts.total()} runs kept every promise, and lost no episode.")
    print_table(("ended in", "runs"), counts.most_common(), as_json=False)


if __name__ == "__main__":
    main()
