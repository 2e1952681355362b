"""`rig world match`: on a hidden simulated bench, on real footage, and on real servos."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from rig.cli.common import print_table
from rig.matching.footage import Footage
from rig.matching.points import points_path
from rig.matching.servo_fit import Servos, error_deg
from rig.recordings.reader import Dataset
from rig.sim.world_file import load_world
from tests.support.clicking import click_as_advised

HERE = Path(__file__).parent
START, POINTS = HERE / "matching_start.toml", HERE / "matching_points.toml"
NOISE_PX = 2.0
RECORDED = ("--episodes", 8, "--seed", 1000)  # scenes in which no policy is scored
REAL_CAMERAS = ("front=secondary_0", "wrist=main")


def rig(folder: Path, *arguments: object) -> Any:
    command = [sys.executable, "-m", "rig", *map(str, arguments), "--json"]
    environment = os.environ | {"PYTHONPATH": str(HERE.parent)}
    done = subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True, check=False
    )
    if done.returncode:
        raise ChildProcessError(done.stderr[-3000:])
    return json.loads(done.stdout)


def each(option: str) -> list[str]:
    return [word for pair in REAL_CAMERAS for word in (option, pair)]


def hidden_bench(folder: Path, seeds: int) -> None:
    """Record `cube`, match a wrong world to that recording, and score act_bc in both."""
    run = ("run", "--lockstep", "--yes", "--policy")
    rig(folder, *run, "scripted", *RECORDED, "--out", "bench")
    recording = folder / "bench"
    clicks = click_as_advised(
        load_world(folder, "cube"), Dataset(recording), points_path(recording), NOISE_PX
    )
    print({kind: len(own) for kind, own in clicks.items()})
    print(json.dumps(rig(folder, "world", "match", "bench", "--world", START), indent=1))
    for world in ("matched", START):
        episodes = rig(folder, *run, "act_bc", "--world", world, "--episodes", seeds)["episodes"]
        successes = sum(episode["success"] for episode in episodes)
        print(f"{Path(world).stem}: {successes} of {len(episodes)}", flush=True)


def real_footage(folder: Path, dataset: Path) -> None:
    """Probe `cube` against a real dataset, before and after it is matched to that."""
    found = rig(folder, "world", "match", dataset, "--points", POINTS, *each("--camera"))
    print(json.dumps(found["cameras"], indent=1))
    probe = ("probe", "--policy", "act_bc", "--reference", dataset, *each("--reference-camera"))
    before, after = (rig(folder, *probe, "--world", w)["cameras"] for w in ("cube", "matched"))
    rows = [(name, *(f"{one[name]['ratio']:.2f}" for one in (before, after))) for name in before]
    print_table(("camera", "ratio in cube", "matched"), rows, False)


def real_servos(folder: Path, datasets: list[Path]) -> None:
    """Fit the servos on each dataset's even episodes, and replay all its odd ones whole."""
    rows = []
    for path in datasets:
        dataset = Dataset(path)
        even = ",".join(str(episode.index) for episode in dataset.episodes[::2])
        found = rig(folder, "world", "match", path, "--episodes", even, "--force")["servos"]
        footage, world = Footage(dataset, dataset.episodes), load_world(folder, "matched")
        odd = [footage.track(episode.index) for episode in dataset.episodes[1::2]]
        usual = load_world(folder, "cube").keys.arm
        errors_deg = [
            f"{error_deg(world, Servos(arm.delay_ms, arm.top_speed_deg_s), odd):.2f}"
            for arm in (usual, world.keys.arm)
        ]
        rows.append((path.name, found["delay_ms"], found["top_speed_deg_s"], len(odd), *errors_deg))
    headings = ("dataset", "delay, ms", "top speed", "held out", "RMS before", "RMS after")
    print_table(headings, rows, False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parts = parser.add_subparsers(dest="part", required=True)
    parts.add_parser("hidden").add_argument("--seeds", type=int, default=100)
    parts.add_parser("footage").add_argument("dataset", type=Path, help="bounding-box-test1")
    parts.add_parser("servos").add_argument("datasets", type=Path, nargs="+")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        if arguments.part == "hidden":
            hidden_bench(Path(name), arguments.seeds)
        elif arguments.part == "footage":
            real_footage(Path(name), arguments.dataset.absolute())
        else:
            real_servos(Path(name), [path.absolute() for path in arguments.datasets])


if __name__ == "__main__":
    main()
