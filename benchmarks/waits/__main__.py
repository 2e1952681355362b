"""Times each command, function and page from launch to result, on a small and a large input."""

import argparse
import shutil
import tempfile
import time
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from benchmarks.waits.inputs import RELEASE, Inputs
from benchmarks.waits.programs import Wait
from benchmarks.waits.rows import Job, Row, Turn, rows
from rig.cache import cache_folder
from rig.recordings.reader import Dataset

MAX_TRIES, ENOUGH_S = 3, 6.0
HEADINGS = ("Wait", "Input", "Seconds", "CPU seconds", "Peer", "Its seconds", "Times as fast")


def fastest(job: Job, turn: Turn, tries: range) -> dict[str, Wait]:
    """Each line's best of some tries. It makes more than the fewest only while they are short."""
    done: list[Mapping[str, Wait]] = []
    while len(done) < tries[0] or (len(done) < tries[-1] and _total_s(done) < ENOUGH_S):
        with tempfile.TemporaryDirectory(dir=turn.folder) as folder:
            waits = job(replace(turn, folder=Path(folder)))
        done.append({"": waits} if isinstance(waits, Wait) else waits)
    return {key: min((own[key] for own in done), key=lambda w: w.seconds) for key in done[0]}


def _total_s(tries: list[Mapping[str, Wait]]) -> float:
    return sum(wait.seconds for own in tries for wait in own.values())


def lines(row: Row, inputs: Inputs, with_peers: bool, once: bool) -> Iterator[list[str]]:
    for at, size in enumerate(row.sizes):
        # The very first try may have to compile its imports.
        tries = range(1, 2) if once else range(1 if at or row.warms_up else 2, MAX_TRIES + 1)
        turn = Turn(inputs, inputs.today, size, inputs.folder)
        ours, peer, theirs = fastest(row.job, turn, tries), "", {}
        if with_peers and at < row.released:
            peer, theirs = RELEASE, fastest(row.job, replace(turn, program=inputs.release), tries)
        elif with_peers and at < row.lerobot and row.in_lerobot:
            peer, theirs = "LeRobot", fastest(row.in_lerobot, turn, tries)
        for key, wait in ours.items():
            other = theirs.get(key)
            yield [
                ", ".join(filter(None, (row.name, key, wait.remark))),
                f"{size:,} {row.unit}" if row.unit else "",
                f"{wait.seconds:.2f}",
                "" if wait.cpu_s is None else f"{wait.cpu_s:.2f}",
                peer,
                f"{other.seconds:.2f}" if other else "",
                f"{other.seconds / wait.seconds:.1f}" if other else "",
            ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", help="a LeRobot dataset of an SO arm with two 640x480 cameras")
    parser.add_argument("--only", nargs="+", default=[""], help="rows whose names begin so")
    parser.add_argument("--skip", nargs="+", default=[], help="rows whose names begin so")
    parser.add_argument("--scenes", type=int, default=100, help="of the long simulated session")
    parser.add_argument("--small", action="store_true", help="leave the large inputs out")
    parser.add_argument("--alone", action="store_true", help="leave the peers out")
    parser.add_argument("--once", action="store_true", help="try each only once")
    parser.add_argument("--fresh", action="store_true", help="make the inputs again")
    arguments = parser.parse_args()
    only, skip = tuple(arguments.only), tuple(arguments.skip)
    chosen = [
        replace(row, sizes=row.sizes[: 1 if arguments.small else None])
        for row in rows(arguments.scenes)
        if row.name.startswith(only) and not row.name.startswith(skip)
    ]
    if not chosen:
        raise SystemExit(f"No row is left. There are: {'; '.join(r.name for r in rows(1))}.")
    if arguments.fresh:
        shutil.rmtree(cache_folder("benchmarks/waits"))
    inputs = Inputs(Dataset(arguments.dataset), cache_folder("benchmarks/waits"))
    began_s = time.monotonic()
    table = [HEADINGS, ("---",) * len(HEADINGS)]
    for cells in table:
        print(f"| {' | '.join(cells)} |", flush=True)
    for row in chosen:
        for line in lines(row, inputs, not arguments.alone, arguments.once):
            print(f"| {' | '.join(line)} |", flush=True)
    print(f"\nThis took {(time.monotonic() - began_s) / 60:.1f} minutes.")


if __name__ == "__main__":
    main()
