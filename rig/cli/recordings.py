"""Commands that work on recordings, away from the bench."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from rig.cli import common
from rig.cli.common import DatasetUnitsOption, EpisodesOption, JsonOption
from rig.prompts import tell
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
    from rig.analysis.check import CheckOptions, run_check

    options = CheckOptions(path=path, episodes=episodes, sheet=sheet, dataset_units=dataset_units)
    result = run_check(options)
    rows = [(finding.kind, finding.detail) for finding in result.findings]
    if rows or result.notes:
        common.print_table(("kind", "detail"), rows + [("note", n) for n in result.notes], as_json)
    noun = "findings" if len(rows) > 1 else "finding"
    tell(f"{len(rows)} {noun}." if rows else "Nothing is wrong.")
    common.finish(result, as_json, failed=bool(rows))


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
    stage: Annotated[int | None, typer.Option(help="The last one reached.")] = None,
    reason: Annotated[str | None, typer.Option(help="Why it failed, or is void.")] = None,
    note: Annotated[str | None, typer.Option(help="Anything else.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Give or correct verdicts. The earlier ones are kept."""
    from rig.sessions.score import ScoreOptions, score

    options = ScoreOptions(
        recording=recording,
        episodes=episodes,
        verdict=verdict,
        stage=stage,
        reason=reason,
        note=note,
    )
    result = score(options)
    given = "\n".join(f"Episode {k}: {v}" for k, v in result.verdicts.items())
    tell(given or "Nothing changed. To score an episode again, give --episode.")
    common.finish(result, as_json)


@app.command()
def export(
    sources: Annotated[
        list[str],
        typer.Argument(metavar="RECORDING...", help="Recordings, or LeRobot datasets or Hub ids."),
    ],
    out: Annotated[Path, typer.Option(help="A new folder for the dataset.")],
    only: Annotated[
        Literal["success", "corrections"] | None,
        typer.Option(help="What to take of rollouts. Demonstrations are taken whole."),
    ] = None,
    episodes: Annotated[
        list[str] | None,
        typer.Option(metavar="[SOURCE:]LIST", help="Take only these, such as 0-9,15."),
    ] = None,
    drop: Annotated[
        list[str] | None, typer.Option(metavar="[SOURCE:]LIST", help="Leave these episodes out.")
    ] = None,
    skip_approach: Annotated[
        bool,
        typer.Option("--skip-approach", help="Begin a correction once the arm meets the leader."),
    ] = False,
    cameras: Annotated[
        list[str] | None,
        typer.Option("--camera", metavar="[SOURCE:]NAME=CAMERA", help="Give a camera a new name."),
    ] = None,
    drop_cameras: Annotated[
        list[str] | None,
        typer.Option("--drop-camera", metavar="[SOURCE:]CAMERA", help="Leave a camera out."),
    ] = None,
    units: Annotated[
        UnitName | None,
        typer.Option(help="By default the sources' own, or degrees if they differ."),
    ] = None,
    like: Annotated[
        str | None,
        typer.Option(metavar="DATASET", help="Match a dataset, so that LeRobot merges the two."),
    ] = None,
    dataset_units: DatasetUnitsOption = None,
    calibrations: Annotated[
        list[str] | None,
        typer.Option(
            "--calibration",
            metavar="[SOURCE:]FILE",
            help="For percent: that of the arm that recorded a dataset.",
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Write a plain LeRobot dataset to train on. The sources are not changed."""
    from rig.export.export import export, next_steps
    from rig.export.options import ExportOptions

    options = ExportOptions(
        sources=sources,
        out=out,
        only=only,
        episodes=episodes or (),
        drop=drop or (),
        skip_approach=skip_approach,
        cameras=cameras or (),
        drop_cameras=drop_cameras or (),
        units=units,
        like=like,
        dataset_units=dataset_units,
        calibrations=calibrations or (),
    )
    result = export(options)
    rows = [(s.path, s.episodes, s.frames, s.units or "unknown") for s in result.sources]
    common.print_table(("source", "episodes", "frames", "its units"), rows, as_json)
    tell("\n".join([*result.notes, next_steps(result)]))
    common.finish(result, as_json)


@app.command()
def push(
    recording: Annotated[Path, typer.Argument(help="A recording's or an export's folder.")],
    repository: Annotated[str, typer.Argument(metavar="USER/NAME")],
    public: Annotated[bool, typer.Option("--public", help="Let anyone see it.")] = False,
    replace: Annotated[bool, typer.Option("--replace", help="Replace what is there.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Upload a dataset to the Hugging Face Hub, privately. After a failure, run it again."""
    from rig.recordings.hub import push

    result = push(recording, repository, public, replace)
    tell(f"Uploaded to {result.url}")
    common.finish(result, as_json)
