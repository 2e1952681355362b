"""Options and printing that commands share."""

import json
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperArgument, TyperCommand

from rig.unit_names import UnitName

if TYPE_CHECKING:
    from rig.analysis.pages.tables import Table


BenchOption = Annotated[Path, typer.Option("--bench", help="The folder that holds bench.toml.")]
WorldOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="Simulate worlds/NAME.toml, even at a bench with a real arm."
    ),
]
JsonOption = Annotated[
    bool, typer.Option("--json", help="Print one JSON object on standard output.")
]
YesOption = Annotated[bool, typer.Option("--yes", "-y", help="Ask nothing and wait for nothing.")]
ViewOption = Annotated[bool, typer.Option("--view", help="Show cameras, joints and plan in Rerun.")]
WebOption = Annotated[
    str | None,
    typer.Option(
        metavar="[ADDRESS]",
        help="Operate from a browser too. Give a port, or 0.0.0.0 to let a phone connect.",
    ),
]
CountdownOption = Annotated[
    float | None,
    typer.Option(metavar="SECONDS", help="After a verdict, start the next by itself this soon."),
]
PedalOption = Annotated[
    str | None, typer.Option(metavar="KEY", help="The key of a foot pedal, such as b or pagedown.")
]
SeedOption = Annotated[int, typer.Option(help="The first scene, and the noise.")]
LockstepOption = Annotated[
    bool, typer.Option("--lockstep", help="In the simulation, let time wait: a seed then repeats.")
]
OutOption = Annotated[
    Path | None, typer.Option(help="The recording's folder. An existing recording is added to.")
]
DatasetUnitsOption = Annotated[
    UnitName | None, typer.Option(help="The dataset's units, where its values do not show them.")
]
UnitsOption = Annotated[
    UnitName | None, typer.Option(help="The units of a checkpoint given as --policy.")
]
EpisodesOption = Annotated[str | None, typer.Option(help="Which ones, such as 0-9,15.")]
CameraOption = Annotated[
    list[str] | None,
    typer.Option("--camera", metavar="NAME=CAMERA", help="The camera that goes by a card's name."),
]
SetOption = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Override a key of the policy's card."),
]


_LIKE_AN_ADDRESS = re.compile(r"[\d.]+|localhost|\[.*\]|[^/]*(:[^/]*|\.local)")


class WebCommand(TyperCommand):
    """A command whose --web may come without an address, which typer cannot express.

    Where the command takes arguments, the next word is an address only if it looks like one.
    """

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        takes_arguments = any(isinstance(each, TyperArgument) for each in self.params)

        def is_address(word: str) -> bool:
            if takes_arguments:
                return bool(_LIKE_AN_ADDRESS.fullmatch(word))
            return not word.startswith("-")

        spelled = [
            "--web="
            if word == "--web" and not any(map(is_address, args[at + 1 : at + 2]))
            else word
            for at, word in enumerate(args)
        ]
        return super().parse_args(ctx, spelled)


def print_table(headings: Iterable[str], rows: Iterable[Iterable[object]], as_json: bool) -> None:
    """Print a table whose cells are text, never markup. Under --json it goes to standard error."""
    from rich.box import SIMPLE_HEAD
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    colours = {"ok": "green", "warn": "yellow", "fail": "bold red"}
    columns = (Column(Text(heading), overflow="fold") for heading in headings)
    table = Table(*columns, box=SIMPLE_HEAD, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(str(cell), colours.get(str(cell), "")) for cell in row))
    console = Console(stderr=as_json)
    console.width = console.width if console.is_terminal else 200
    console.print(table)


def print_tables(tables: Iterable["Table"], remarks: Iterable[str], as_json: bool) -> None:
    out = sys.stderr if as_json else sys.stdout
    for table in tables:
        print(table.title, end="", file=out)
        print_table(table.headings, table.rows, as_json)
    for remark in remarks:
        print(remark, file=out)


def finish(result: object, as_json: bool, failed: bool = False) -> None:
    """Print the result under --json, and end with status 1 if the command has `failed`."""
    if as_json:
        from rig.results import to_json

        print(json.dumps(to_json(result)))
    if failed:
        raise typer.Exit(1)
