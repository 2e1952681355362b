"""`rig world`: commands that write and show simulated worlds."""

from pathlib import Path
from typing import Annotated

import typer

from rig.cli import common, matching
from rig.cli.common import BenchOption, JsonOption, WorldOption
from rig.errors import Refused
from rig.prompts import tell

app = typer.Typer()
worlds = typer.Typer(help="Write, look at and fit a simulated world.", no_args_is_help=True)
app.add_typer(worlds, name="world")
worlds.add_typer(matching.app)


@worlds.command()
def new(
    name: Annotated[str, typer.Argument(help="The new world's name.")],
    like: Annotated[
        str | None, typer.Option("--from", metavar="WORLD", help="Copy this world instead.")
    ] = None,
    bench: BenchOption = Path(),
    as_json: JsonOption = False,
) -> None:
    """Write worlds/NAME.toml, with a comment on each key."""
    from rig.setup.new_world import new_world

    result = new_world(name, bench, like)
    tell(
        f"Wrote {result.world}. Edit it, and look at it with `rig world view {result.world.stem}`."
    )
    common.finish(result, as_json)


@worlds.command()
def view(
    name: Annotated[
        str | None, typer.Argument(help="The world, as --world gives it. By default the bench's.")
    ] = None,
    world: WorldOption = None,
    seeds: Annotated[str, typer.Option(help="Which scenes. The first 12 are drawn.")] = "0-3",
    out: Annotated[
        Path | None, typer.Option(help="The picture, if not worlds/NAME.view.png.")
    ] = None,
    bench: BenchOption = Path(),
    as_json: JsonOption = False,
) -> None:
    """Draw each camera for a few seeds, and check those scenes."""
    from rig.setup.view_world import ViewOptions, view_world

    if name and world and name != world:
        raise Refused(f"Both {name} and {world} are named.", "Give one world.")
    result = view_world(ViewOptions(world=name or world, seeds=seeds, out=out, bench=bench))
    outcomes = {None: "it plays only pick-and-place goals", True: "success", False: "failure: "}
    rows = [
        (
            each.seed,
            "fail" if each.contact_at_reset else "ok",
            "ok" if each.floor_at_zero else "fail",
            outcomes[each.expert] + each.expert_got_to,
        )
        for each in result.scenes
    ]
    common.print_table(("seed", "no contact at reset", "floor at zero", "scripted"), rows, as_json)
    if any(each.contact_at_reset for each in result.scenes):
        tell("The arm touches something as a scene begins. Change `arm.start`, or move that.")
    if not all(each.floor_at_zero for each in result.scenes):
        tell("An item moves or succeeds by itself. Give it a `start` in which it lies at rest.")
    tell(f"Picture: {result.picture}")
    common.finish(result, as_json, failed=not result.valid)
