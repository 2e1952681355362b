"""One chunk of a full-size policy on the CPU: rig against LeRobot and physicalai, on real frames.

`--physicalai` names the Python of an environment that has it. `--avx2 1` holds every library to
AVX2, and times only the defaults.
"""

import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.full_size import full_size, optimized_card
from benchmarks.materials import parse_arguments
from benchmarks.race import Runner, race, timed
from benchmarks.stock import Stock
from rig.inference.engines import load_model
from rig.policies.card import Card, load_card
from rig.policies.model import Query

AVX2 = {
    "ONEDNN_MAX_CPU_ISA": "AVX2",
    "OV_CPU_MAX_ISA": "AVX2",
    "ATEN_CPU_CAPABILITY": "avx2",
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
}
CALLS = {"act": 40, "smolvla": 9, "diffusion": 2}


def physicalai(python: str, family: str, checkpoint: Path, stack: ExitStack) -> Runner:
    script, export = Path(__file__).with_name("physicalai_peer.py"), f"{checkpoint}-physicalai"
    command = [python, "-P", str(script), family, str(checkpoint), export]
    peer = stack.enter_context(
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    )
    path = Path(stack.enter_context(tempfile.TemporaryDirectory()), "seen.npz")

    def run(query: Query) -> tuple[float, None]:
        assert peer.stdin and peer.stdout
        (seen,) = query.observations
        np.savez(path, state=seen.state, task=seen.task, **seen.images)  # type: ignore[arg-type]
        print(path, file=peer.stdin, flush=True)
        return float(peer.stdout.readline()), None

    return run


def main() -> None:
    materials, given = parse_arguments(__doc__, family="act", physicalai="", avx2=0, calls=0)
    if given.avx2 and not AVX2.items() <= os.environ.items():
        os.execve(sys.executable, sys.orig_argv, os.environ | AVX2)
    family, checkpoint = given.family, full_size(given.family, materials)
    named = load_card(Card(checkpoint=str(checkpoint), units="degrees"), Path())
    model = load_model(named)
    frames = np.linspace(
        1, materials.dataset.episodes[-1].length - 1, (given.calls or CALLS[family]) + 1, dtype=int
    )
    lags = range(model.description.history - 1, -1, -1)
    queries = [
        Query(tuple(materials.observation(frame - lag) for lag in lags), noise_key=(frame,))
        for frame in frames.tolist()
    ]
    runners = {
        "LeRobot": timed(Stock(checkpoint)),
        f"rig, {model.description.precision}": timed(model),
    }
    exact = "LeRobot"
    if family == "smolvla":
        runners[exact := "LeRobot in float32"] = timed(Stock(checkpoint, in_float32=True))
    with ExitStack() as stack:
        if given.physicalai and family != "diffusion":
            runners["physicalai"] = physicalai(given.physicalai, family, checkpoint, stack)
        if given.avx2:
            return race(runners, queries, exact)
        if family == "diffusion":
            runners["rig, 10 DDIM steps"] = timed(model, False, solver="ddim", steps=10)
            runners["rig, 10 draws of those"] = timed(
                model, False, solver="ddim", steps=10, draws=10
            )
            return race(runners, queries, exact)
        runners["rig, optimized"] = timed(load_model(optimized_card(family, materials)))
        if family == "act":
            runners["rig, bfloat16"] = timed(load_model(named.overridden(["precision=bfloat16"])))
        else:
            runners["rig, 10 draws"] = timed(model, False, draws=10)
            runners["rig, other noise"] = lambda query: timed(model)(replace(query, noise_key=()))
        return race(runners, queries, exact)


if __name__ == "__main__":
    main()
