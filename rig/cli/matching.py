"""`rig world match`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rig.cli import common
from rig.cli.common import BenchOption, DatasetUnitsOption, EpisodesOption, JsonOption
from rig.prompts import tell

if TYPE_CHECKING:
    from rig.matching.match import MatchResult

app = typer.Typer()


@app.command()
def match(
    recording: Annotated[str, typer.Argument(help="A recording of the bench, or any dataset.")],
    world: Annotated[
        str | None, typer.Option(metavar="NAME", help="The world to start from.")
    ] = None,
    name: Annotated[str, typer.Option(help="The new world's name.")] = "matched",
    points: Annotated[
        Path | None, typer.Option(help="A file of points, if not those clicked in `rig web`.")
    ] = None,
    photo: Annotated[
        list[str] | None,
        typer.Option(metavar="CAMERA=FILE", help="That camera's picture of the empty bench."),
    ] = None,
    camera: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=CAMERA", help="The recorded camera for a name of the world's."),
    ] = None,
    episodes: EpisodesOption = None,
    dataset_units: DatasetUnitsOption = None,
    model: Annotated[str | None, typer.Option(help="The recorded arm: so100 or so101.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace a world of that name.")] = False,
    bench: BenchOption = Path(),
    as_json: JsonOption = False,
) -> None:
    """Fit a world's cameras, looks and servos to a recording."""
    from rig.matching.match import MatchOptions, match_world, photo_paths
    from rig.options import camera_pairs

    options = MatchOptions(
        recording=recording, world=world, name=name, points=points, photos=photo_paths(photo or []),
        cameras=camera_pairs(camera), episodes=episodes, dataset_units=dataset_units,
        model=model, force=force, bench=bench,  # type: ignore[arg-type]
    )  # fmt: skip
    result = match_world(options)
    if result.cameras:
        _print_cameras(result, as_json)
    for line in _findings(result):
        tell(line)
    common.finish(result, as_json)


def _print_cameras(result: "MatchResult", as_json: bool) -> None:
    headings = ("camera", "points", "error", "held out", "field of view", "pixels differ by")
    rows = []
    for name, camera in result.cameras.items():
        cells = ["–"] * 4
        if fit := camera.fit:
            cells = [
                f"{fit.points} of {fit.points + fit.left_out}",
                f"{fit.error_px:g} px",
                f"{fit.held_out_px:g} px",
                f"{fit.fov_deg:g}° ± {fit.fov_doubt_deg:g}",
            ]
        rows.append(
            (name, *cells, f"{camera.difference:g} levels, from {camera.difference_before:g}")
        )
    common.print_table(headings, rows, as_json)


def _findings(result: "MatchResult") -> list[str]:
    lines = []
    for name, camera in result.cameras.items():
        if camera.fit and camera.fit.squeeze != 1:
            lines.append(
                f"The pictures of {name} are squeezed {camera.fit.squeeze:g} times in width."
            )
        if camera.fit and camera.fit.lag_ms:
            lines.append(
                f"The pictures of {name} lag the joints' readings by {camera.fit.lag_ms:g} ms. The "
                "fit allows for that, and the simulated camera has no lag."
            )
    if result.zeros_deg:
        lines.append(f"Zeros: {', '.join(f'{j} {z:+g}°' for j, z in result.zeros_deg.items())}.")
    if servos := result.servos:
        lines.append(
            f"Servos: a delay of {servos.delay_ms:g} ms and a top speed of "
            f"{servos.top_speed_deg_s:g}°/s follow held-out motion within {servos.error_deg:g}° "
            f"RMS. The first world's were {servos.error_before_deg:g}° off."
        )
    looks = result.looks
    taken = [f"{key}.colour" for key in looks.colours] + ["table.texture"] * looks.has_texture
    if taken := taken + [f"cameras.{name}.background" for name in looks.backgrounds]:
        lines.append(f"From the pictures: {', '.join(taken)}.")
    lines += [*result.remarks, "Kept as they were:", *(f"  {line}" for line in result.kept)]
    lines += [f"Picture: {result.picture}"] if result.picture else []
    return [*lines, f"Wrote {result.world}. Use it with --world {result.world.stem}."]
