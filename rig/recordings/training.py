"""The commands that lead from a dataset to a policy that runs."""

import shlex
from itertools import chain, count
from pathlib import Path

from rig.unit_names import UnitName


def training_steps(dataset: Path, units: UnitName | None) -> str:
    """Three lines to show to the user: how to push it, train on it and run the result."""
    root = shlex.quote(str(dataset))
    names = chain(["mine"], (f"mine-{number}" for number in count(2)))
    name = next(name for name in names if not Path("outputs", name).exists())  # as LeRobot requires
    return (
        f"Push it:    rig push {root} USER/NAME\n"
        f"Train:      lerobot-train --dataset.repo_id=local/demos --dataset.root={root} "
        "--policy.type=act --policy.push_to_hub=false --trackio.enable=false "
        f"--output_dir=outputs/{name}\n"
        f"Run:        rig policy add {name} outputs/{name} --units {units or 'UNITS'} && "
        f"rig run --policy {name}"
    )
