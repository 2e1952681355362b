"""One chunk of each full-size family on a GPU: rig against LeRobot's eager call.

The policies are untrained and the pictures random, which changes no time. `--backbone` names a
folder to use as SmolVLA's trunk, for a machine that cannot download it.
"""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np
import torch

from benchmarks.race import race, timed
from benchmarks.stock import Stock
from rig.frames import Observation
from rig.inference.engines import load_model
from rig.pictures import fit
from rig.policies.card import Card, load_card
from rig.policies.model import Query
from tests.support.checkpoints import make_act, make_checkpoint
from tests.support.data import REST

SIZE = (640, 480)
CALLS = 12


def build(family: str, folder: Path, backbone: str) -> None:
    if family == "act":
        make_act(folder, size=SIZE)
    elif family == "diffusion":
        make_checkpoint(folder, family, size=SIZE, pretrained_backbone_weights=None)
    else:
        settings = {"load_vlm_weights": True, "pad_language_to": "max_length"}
        make_checkpoint(folder, family, size=SIZE, vlm_model_name=backbone, **settings)


def observation(random: np.random.Generator) -> Observation:
    pictures = (fit(random.integers(0, 256, (24, 32, 3), np.uint8), SIZE) for _ in range(2))
    images = dict(zip(("wrist", "front"), pictures, strict=True))
    return Observation(REST + random.normal(size=len(REST)), images, "Put the cube in the bin.")


def measure(family: str, folder: Path) -> None:
    named = load_card(Card(checkpoint=str(folder), units="degrees", device="cuda"), Path())
    started_s = time.perf_counter()
    model, random = load_model(named), np.random.default_rng(0)
    described = model.description
    print(f"{family} loaded in {time.perf_counter() - started_s:.0f} s.", *described.remarks)
    runners = {"LeRobot": timed(Stock(folder, "cuda")), f"rig, {described.precision}": timed(model)}
    if family == "smolvla":
        runners["LeRobot in float32"] = timed(Stock(folder, "cuda", in_float32=True))
    else:
        runners["rig, bfloat16"] = timed(load_model(named.overridden(["precision=bfloat16"])))
    if family != "act":
        runners["rig, 10 draws"] = timed(model, False, draws=10)
    queries = [
        Query(tuple(observation(random) for _ in range(described.history)), noise_key=(call,))
        for call in range(CALLS + 1)
    ]
    race(runners, queries, "LeRobot in float32" if family == "smolvla" else "LeRobot")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("families", nargs="*", default=["act", "smolvla", "diffusion"])
    parser.add_argument("--backbone", default="HuggingFaceTB/SmolVLM2-500M-Video-Instruct")
    given = parser.parse_args()
    print(torch.cuda.get_device_name(), "with torch", torch.__version__)
    for family in given.families:
        with tempfile.TemporaryDirectory() as name:
            build(family, Path(name), given.backbone)
            measure(family, Path(name))


if __name__ == "__main__":
    main()
