"""Options and printing that commands share."""

import json
import math
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import typer

from rig.errors import Refused


def _finite(value: float | None) -> float | None:
    if value is not None and not math.isfinite(value):
        raise typer.BadParameter("must be a finite number")
    return value


def seconds_option(help_text: str, least: float = 0.1) -> Any:
    return typer.Option(min=least, max=86400, callback=_finite, help=help_text, show_default=False)


BenchOption = Annotated[Path, typer.Option("--bench", help="The folder that holds bench.toml.")]
JsonOption = Annotated[
    bool, typer.Option("--json", help="Print one JSON object on standard output.")
]
YesOption = Annotated[bool, typer.Option("--yes", "-y", help="Ask nothing and wait for nothing.")]
ViewOption = Annotated[bool, typer.Option("--view", help="Show cameras, joints and plan in Rerun.")]
SeedOption = Annotated[int, typer.Option(min=0, max=2**31, help="The first scene, and the noise.")]
LockstepOption = Annotated[
    bool, typer.Option("--lockstep", help="In the simulation, let time wait: a seed then repeats.")
]
OutOption = Annotated[
    Path | None, typer.Option(help="The recording's folder. An existing recording is added to.")
]
SetOption = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Override a key of the policy's card."),
]


def say(text: str) -> None:
    print(text, file=sys.stderr)


def finish(result: Mapping[str, Any], as_json: bool, failed: bool = False) -> None:
    if as_json:
        print(json.dumps(result, default=str, allow_nan=False))
    if failed:
        raise typer.Exit(1)


def writable(path: Path) -> Path:
    """Refuse a file that could not be written, before the work that leads to it."""
    if path.is_dir() or not path.parent.is_dir():
        raise Refused(f"{path} cannot be written: it is a folder, or its folder does not exist.")
    return path
