"""Commands that work on recordings, away from the bench."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from rig.cli import common
from rig.cli.common import DatasetUnitsOption, EpisodesOption, JsonOption
from rig.prompts import tell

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
def push(
    recording: Annotated[Path, typer.Argument(help="The recording's folder.")],
    repository: Annotated[str, typer.Argument(metavar="USER/NAME")],
    public: Annotated[bool, typer.Option("--public", help="Let anyone see it.")] = False,
    replace: Annotated[bool, typer.Option("--replace", help="Replace what is there.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Upload a recording to the Hugging Face Hub, privately."""
    from rig.recordings.hub import push

    result = push(recording, repository, public, replace)
    tell(f"Uploaded to {result.url}")
    common.finish(result, as_json)
