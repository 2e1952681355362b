"""One chunk of the act_bc shape: eager torch against OpenVINO, exact and in int8."""

import os
import tempfile
import time
from pathlib import Path

import numpy as np
import torch

from benchmarks.materials import CAMERAS, parse_arguments
from rig.analysis.offline.datasets import Entry, Thinning, open_dataset
from rig.cli.common import print_table
from rig.inference.engines import load_model
from rig.inference.torch_engine.model import LeRobotModel
from rig.policies.card import Card, load_card
from rig.policies.checkpoint import Checkpoint
from rig.policies.model import Query
from rig.tuning.quantize import quantize_within_bound


def main() -> None:
    materials, arguments = parse_arguments(__doc__, calls=20)
    named = load_card(Card(checkpoint=str(materials.checkpoint), units="degrees"), Path())
    checkpoint, dataset = Checkpoint.find(named), materials.dataset
    cameras = dict(zip(CAMERAS, dataset.cameras, strict=True))
    filmed = tuple(each.index for each in dataset.episodes[-2:])
    source = open_dataset(
        Entry(dataset.name, episodes=filmed, cameras=cameras), Thinning(frames=96), False
    )
    eager = LeRobotModel(checkpoint, "cpu")
    with tempfile.TemporaryDirectory() as folder:
        models = {"eager torch": eager, "exact": load_model(named)}
        quantize_within_bound(named, source, np.inf, Path(folder))
        models["int8"] = load_model(named.overridden([f"optimized={folder}"]))
    times_ms, chunks = (
        {name: list[float]() for name in models},
        {name: list[object]() for name in models},
    )
    for call in range(arguments.calls):  # in turn, so that all meet the same machine
        query = Query((materials.observation(20 * call),))
        for name, model in models.items():
            time.sleep(0.1)  # the last engine's threads spin for a while
            started_s = time.perf_counter()
            chunks[name].append(model.predict(query).actions)
            times_ms[name].append(1000 * (time.perf_counter() - started_s))
    rows = []
    for name in models:
        error = np.abs(np.array(chunks[name]) - np.array(chunks["eager torch"]))
        ratio = np.median(times_ms["eager torch"]) / np.median(times_ms[name])
        rows.append(
            [
                name,
                f"{np.median(times_ms[name]):.0f}",
                f"{ratio:.2f}",
                f"{error.mean():.5f}",
                f"{error.max():.5f}",
            ]
        )
    size = sum(weight.numel() for weight in eager.policy.parameters()) / 1e6
    print(f"{size:.2f}M parameters, {torch.get_num_threads()} threads on {os.cpu_count()} cores")
    print_table(("engine", "ms", "times eager", "mean error (°)", "max"), rows, as_json=False)


if __name__ == "__main__":
    main()
