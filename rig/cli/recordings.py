"""Commands that work on recordings, away from the bench."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from rig.cli import common
from rig.cli.common import DatasetUnitsOption, EpisodesOption, JsonOption
from rig.unit_names import UnitName

app = typer.Typer()


@app.command()
def check(
    path: Annotated[
        str, typer.Argument(help="A dataset's folder or Hub id, or a calibration file.")
    ],
    episodes: EpisodesOption = None,
    sheet: Annotated[
        Path | None, typer.Option(help="Draw each camera under its name: a .png.")
    ] = None,
    dataset_units: DatasetUnitsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Say what is wrong with a dataset or a calibration file."""
    result: dict[str, Any]
    if Path(path).is_file() or path.endswith(".json"):
        from rig.calibration.health import check_file

        findings, notes = check_file(Path(path))
        result = {"findings": [asdict(finding) for finding in findings], "notes": notes}
    else:
        result = _check_dataset(path, episodes, common.writable(sheet), dataset_units)
    rows = [(finding["kind"], finding["detail"]) for finding in result["findings"]]
    if rows or result["notes"]:
        common.print_table(
            ("kind", "detail"), rows + [("note", n) for n in result["notes"]], as_json
        )
    common.say(f"{len(rows)} finding{'s' * (len(rows) > 1)}." if rows else "Nothing is wrong.")
    common.finish(result, as_json, failed=bool(rows))


def _check_dataset(
    spec: str, episodes: str | None, sheet: Path | None, units: UnitName | None
) -> dict[str, Any]:
    from rich.console import Console
    from rich.progress import track

    from rig.analysis.dataset_check import check_dataset, contact_sheet
    from rig.files import parse_numbers
    from rig.pictures import write_picture
    from rig.recordings.detect_units import detect_units
    from rig.recordings.reader import Dataset

    dataset = Dataset(spec)
    chosen = dataset.select(parse_numbers(episodes) if episodes else None)
    detected, frames = detect_units(dataset, units, episodes=chosen), sum(e.length for e in chosen)
    version = dataset.info.codebase_version
    common.say(f"LeRobot {version}, {len(chosen)} episodes, {frames} frames.")
    common.say(f"Units: {detected.units or 'undecided'} ({detected.reason}).")
    if sheet:
        write_picture(sheet, contact_sheet(dataset))
        common.say(f"Wrote {sheet}")
    progress = track(chosen, "Checking", console=Console(stderr=True), transient=True)
    findings, notes = check_dataset(dataset, detected, progress)
    return {
        "version": version,
        "units": detected.units,
        "episodes": len(chosen),
        "frames": frames,
        "findings": [
            {"kind": f.kind, "detail": str(f), "episode": f.episode, "subject": f.subject}
            for f in findings
        ],
        "notes": notes,
    }


@app.command()
def score(
    recording: Annotated[Path, typer.Argument(help="The recording's folder.")],
    episodes: Annotated[
        str | None,
        typer.Option("--episode", help="Such as 3 or 0-9. By default the unscored ones."),
    ] = None,
    verdict: Annotated[
        Literal["success", "failure", "void", "unscored"] | None,
        typer.Option(help="If not given, rig asks."),
    ] = None,
    stage: Annotated[int | None, typer.Option(min=0, help="The last one reached.")] = None,
    reason: Annotated[str | None, typer.Option(help="Why it failed, or is void.")] = None,
    note: Annotated[str | None, typer.Option(help="Anything else.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Give or correct verdicts. The earlier ones are kept."""
    from rig.files import parse_numbers
    from rig.prompts import Questions
    from rig.sessions import score

    numbers = parse_numbers(episodes) if episodes else None
    changed = score.score(recording, numbers, (verdict, stage, reason, note), Questions(False))
    common.say("\n".join(f"Episode {k}: {v}" for k, v in changed.items()) or "Nothing changed.")
    common.finish({"verdicts": changed}, as_json)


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
