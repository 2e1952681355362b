"""The commands that lead from a dataset to a policy that runs."""

import shlex
from pathlib import Path

from rig.unit_names import UnitName


def training_steps(dataset: Path, units: UnitName | None) -> str:
    """Three lines to show to the user: how to push it, train on it and run the result."""
    root = shlex.quote(str(dataset))
    return (
        f"Push it:    rig push {root} USER/NAME\n"
        f"Train:      lerobot-train --dataset.repo_id=local/demos --dataset.root={root} "
        "--policy.type=act --policy.push_to_hub=false --trackio.enable=false "
        "--output_dir=outputs/mine\n"
        f"Run:        rig policy add mine outputs/mine --units {units or 'UNITS'} && "
        "rig run --policy mine"
    )
