"""The `rig` command."""

import io
import json
import os
import sys

import typer

from rig.cli import driving, evaluation, history, policies, probing, recordings, setup, worlds
from rig.errors import Refused, RigError, refusing_disk_errors
from rig.prompts import tell

app = typer.Typer(
    help="Run a learned policy on an SO-100 or SO-101 arm, keep every rollout, and tell which "
    "policy is better.",
    context_settings={"help_option_names": ["-h", "--help"]},
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


for commands in (driving, evaluation, probing, history, recordings, policies, worlds, setup):
    app.add_typer(commands.app)


def main() -> None:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    # Left alone, an idle thread of numpy's, OpenCV's or SciPy's OpenBLAS spins for 70 ms.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "20")
    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe on Windows cannot take every character
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with refusing_disk_errors():
            app(prog_name="rig")
    except RigError as error:
        tell(str(error))
        if "--json" in sys.argv:
            print(json.dumps({"error": str(error), "remedy": error.remedy}))
        sys.exit(2 if isinstance(error, Refused) else 1)
