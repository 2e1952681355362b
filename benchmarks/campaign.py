"""Seeded runs in physics with random mishaps. A broken promise or a lost episode raises."""

import argparse
import shutil
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from rig.cli.common import print_table
from tests.support.campaign import run_one, wild_agents

BATCH = 100


def endings(seeds: range) -> Counter[str]:
    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as name, wild_agents(folder := Path(name)) as agents:
        for seed in seeds:
            try:
                counts[run_one(seed, agents, folder / "run")[0]] += 1
            except AssertionError as error:
                raise AssertionError(f"Seed {seed}: {error}") from error
            shutil.rmtree(folder / "run", ignore_errors=True)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=2000)
    seeds = range(parser.parse_args().runs)
    with ProcessPoolExecutor() as pool:
        batches = pool.map(endings, [seeds[at : at + BATCH] for at in seeds[::BATCH]])
        counts = sum(batches, Counter[str]())
    print(f"{counts.total()} runs kept every promise, and lost no episode.")
    print_table(("ended in", "runs"), counts.most_common(), as_json=False)


if __name__ == "__main__":
    main()
