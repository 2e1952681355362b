"""Commands that work on recordings, away from the bench."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from rig.cli import common
from rig.cli.common import JsonOption

app = typer.Typer()


@app.command()
def check(
    path: Annotated[str, typer.Argument(help="A calibration file.")],
    as_json: JsonOption = False,
) -> None:
    """Say what is wrong with a calibration file."""
    from rig.calibration.health import check_file

    findings, notes = check_file(Path(path))
    result: dict[str, Any] = {"findings": [asdict(finding) for finding in findings], "notes": notes}
    rows = [(finding.kind, finding.detail) for finding in findings] + [("note", n) for n in notes]
    if rows:
        common.print_table(("kind", "detail"), rows, as_json)
    common.say(f"{len(findings)} findings." if findings else "Nothing is wrong.")
    common.finish(result, as_json, failed=bool(findings))


@app.command()
def push(
    recording: Annotated[Path, typer.Argument(help="The recording's folder.")],
    repository: Annotated[str, typer.Argument(metavar="USER/NAME")],
    public: Annotated[bool, typer.Option("--public", help="Let anyone see it.")] = False,
    replace: Annotated[bool, typer.Option("--replace", help="Replace what is there.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Upload a recording to the Hugging Face Hub, privately."""
    from rig.recordings import hub

    address = hub.push(recording, repository, public, replace)
    common.say(f"Uploaded to {address}")
    common.finish({"url": address}, as_json)
