"""Commands that look back at what was run. None of them moves an arm."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from rig.cli import common
from rig.cli.common import BenchOption, JsonOption
from rig.history.entry import Entry, when
from rig.prompts import tell

app = typer.Typer()

FolderArgument = Annotated[
    Path | None, typer.Argument(help="Where to look. By default the bench's recordings.")
]


@app.command("list")
def list_(
    folder: FolderArgument = None, bench: BenchOption = Path(), as_json: JsonOption = False
) -> None:
    """List the recordings, with their dates, policies and tallies."""
    from rig.history.listing import list_recordings, recordings_folder

    result = list_recordings(recordings_folder(folder, bench))
    if not result.recordings:
        tell(f"There is no recording in {result.folder}.")
    elif not as_json:
        _print_entries(result.recordings)
    common.finish(result, as_json)


def _print_entries(entries: Sequence[Entry]) -> None:
    """Print a line for each. A table would fold a long path, which could then not be copied."""
    rows = [("date", "recording", "episodes", "state", "policies and successes")] + [
        (
            when(e.started),
            e.path,
            str(e.episodes or "–"),
            e.state,
            e.problem or ", ".join(e.results),
        )
        for e in entries
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        line = "  ".join(map(str.ljust, row, widths)).rstrip()
        print("".join(char if char.isprintable() else "?" for char in line))


@app.command()
def show(
    recording: Annotated[str, typer.Argument(help="The recording's folder.")],
    episode: Annotated[
        int | None, typer.Option(help="This one's faults, events and verdicts. The first is 0.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Show a recording's episodes, or what happened in one of them."""
    from rig.history import episodes

    result = episodes.show(recording, episode)
    views, tables = result.episodes, episodes.episodes_table(result.episodes)
    tasks = {view.task for view in views}
    lines = [f"Task: {task}" for task in tasks if task and len(tasks) == 1]
    if episode is not None:
        (view,) = views
        tables += episodes.detail_tables(view)
        lines += [f"Began: {when(view.started)}"] if view.started else []
        lines += filter(None, (view.fault and f"Fault: {view.fault}", view.standstill))
    lines += [] if views else ["It has no episode yet."]
    common.print_tables(tables, [*lines, *result.notes], as_json)
    common.finish(result, as_json)


@app.command()
def web(
    folder: FolderArgument = None,
    address: Annotated[
        str, typer.Option(help="PORT, HOST or HOST:PORT. By default a free port on loopback.")
    ] = "",
    bench: BenchOption = Path(),
) -> None:
    """Browse, play and score the recordings in a browser. It moves nothing."""
    from rig.history.listing import recordings_folder
    from rig.history.site import serve_until_stopped

    serve_until_stopped(recordings_folder(folder, bench), address)
