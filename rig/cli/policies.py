"""Commands that manage and serve policies."""

import shlex
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from rig.cli import common
from rig.cli.common import (
    BenchOption,
    CameraOption,
    DatasetUnitsOption,
    EpisodesOption,
    JsonOption,
    SeedOption,
    SetOption,
    UnitsOption,
    YesOption,
)
from rig.errors import Refused
from rig.options import camera_pairs
from rig.prompts import tell
from rig.unit_names import UnitName

app = typer.Typer()
cards = typer.Typer(help="Add, list, export and tune policy cards.", no_args_is_help=True)
app.add_typer(cards, name="policy")

NameArgument = Annotated[str, typer.Argument(help="The card's name.")]
DatasetOption = Annotated[str, typer.Option(help="A dataset's folder or Hub id.")]


@app.command()
def serve(
    policy: Annotated[
        list[str], typer.Option(help="A card or a checkpoint. Repeat it to serve several.")
    ],
    bind: Annotated[
        str, typer.Option(help="Any but loopback needs keys.")
    ] = "tcp://127.0.0.1:5555",
    keys: Annotated[Path | None, typer.Option(help="The server's keys: keys/server.toml.")] = None,
    overrides: SetOption = None,
    units: UnitsOption = None,
    bench: BenchOption = Path(),
) -> None:
    """Serve policies to benches, until Ctrl-C."""
    from rig.inference.serve import ServeOptions, serve

    options = ServeOptions(
        policies=policy, bind=bind, keys=keys, overrides=overrides or (), units=units, bench=bench
    )
    with suppress(KeyboardInterrupt):
        serve(options)


@app.command()
def keys(
    name: Annotated[str, typer.Argument(help="The bench to admit.")] = "bench",
    folder: Annotated[Path, typer.Option(help="Where the keys are kept.")] = Path("keys"),
) -> None:
    """On a server: make the key that lets one bench reach `rig serve` over a network."""
    from rig.policies.keys import admit

    path = admit(folder, name)
    tell(f"Move {path} to keys/bench.key in that bench's folder, and restart `rig serve`.")


@cards.command()
def add(
    name: NameArgument,
    checkpoint: Annotated[
        str, typer.Argument(help="A LeRobot checkpoint's folder or Hub id, or a server's URL.")
    ],
    units: Annotated[UnitName | None, typer.Option(help="If you know them.")] = None,
    dataset: Annotated[
        str | None, typer.Option(help="What it was trained on: the best evidence.")
    ] = None,
    task: Annotated[str | None, typer.Option(help="The task's text.")] = None,
    fps: Annotated[float | None, typer.Option(help="The rate it was trained at.")] = None,
    cameras: CameraOption = None,
    calibration: Annotated[
        Path | None, typer.Option(help="For percent: that of the arm it learnt on.")
    ] = None,
    gripper: Annotated[str | None, typer.Option(metavar="CLOSED,OPEN", help="For radians.")] = None,
    state: Annotated[
        str, typer.Option(metavar="PARTS", help="What its state holds, such as arm,gripper,load.")
    ] = "",
    action: Annotated[
        str, typer.Option(metavar="PARTS", help="What its action holds, such as ee_rot6d,gripper.")
    ] = "",
    relative: Annotated[
        str, typer.Option(metavar="PARTS", help="The action's parts that are moves from the state.")
    ] = "",
    compare_only: Annotated[
        bool, typer.Option("--compare-only", help="For a policy that fits no layout.")
    ] = False,
    revision: Annotated[
        str | None, typer.Option(help="For a Hub id: a branch, a tag or a commit.")
    ] = None,
    subfolder: Annotated[str | None, typer.Option(help="For a Hub id: a folder in it.")] = None,
    base: Annotated[
        str | None, typer.Option(help="For a PEFT adapter: the checkpoint that it was trained on.")
    ] = None,
    backbone: Annotated[
        str | None, typer.Option(help="For a VLA: its pretrained model's folder or Hub id.")
    ] = None,
    protocol: Annotated[
        str | None, typer.Option(help="For a tcp:// server other than rig's: gr00t or lerobot.")
    ] = None,
    option: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=VALUE", help="For a server: a key of the card's [options]."),
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace a card of this name.")
    ] = False,
    bench: BenchOption = Path(),
    yes: YesOption = False,
    as_json: JsonOption = False,
) -> None:
    """Write a card for a checkpoint, weighing the evidence for its units, or for a server."""
    from rig.policies.layout import Layout, typed_parts
    from rig.setup.add_policy import AddOptions, add_card
    from rig.setup.add_server import AddServerOptions, add_server

    parts = [typed_parts(text) for text in (state, action, relative)]
    layout = Layout(parts[0], parts[1], parts[2]) if any(parts) else None
    if "://" in checkpoint:
        _refuse_idle(
            "a server", dataset=dataset, revision=revision, subfolder=subfolder, base=base,
            backbone=backbone,
        )  # fmt: skip
        server = AddServerOptions(
            name=name, url=checkpoint, protocol=protocol, units=units, task=task, fps=fps,
            cameras=camera_pairs(cameras), options=option or (), calibration=calibration,
            gripper=gripper, layout=layout, compare_only=compare_only, replace=replace,
            bench=bench, yes=yes,
        )  # fmt: skip
        common.finish(add_server(server), as_json)
        return
    _refuse_idle("a checkpoint", protocol=protocol, option=option)
    options = AddOptions(
        name=name, checkpoint=checkpoint, units=units, dataset=dataset, task=task, fps=fps,
        cameras=camera_pairs(cameras), calibration=calibration, gripper=gripper, replace=replace,
        revision=revision, subfolder=subfolder, base=base, backbone=backbone, bench=bench, yes=yes,
        layout=layout, compare_only=compare_only,
    )  # fmt: skip
    common.finish(add_card(options), as_json)


def _refuse_idle(kind: str, **flags: object) -> None:
    if given := [flag for flag, value in flags.items() if value]:
        raise Refused(f"--{given[0]} means nothing for {kind}.", "Leave it out.")


@cards.command("list")
def list_(bench: BenchOption = Path(), as_json: JsonOption = False) -> None:
    """Show the cards of this bench, and the shipped ones."""
    from rig.policies.card import BrokenCard, list_cards

    result = list_cards(bench)
    rows = [
        (name, card.error, "", "")
        if isinstance(card, BrokenCard)
        else (name, card.checkpoint or card.server or card.python, card.units or "", card.task)
        for name, card in result.policies.items()
    ]
    common.print_table(("name", "from", "units", "task"), rows, as_json)
    common.finish(result, as_json)


@cards.command()
def export(
    name: Annotated[str, typer.Argument(help="A card or a checkpoint.")],
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or an empty folder.")],
    units: Annotated[UnitName | None, typer.Option(help="Those of a checkpoint.")] = None,
    bench: BenchOption = Path(),
    as_json: JsonOption = False,
) -> None:
    """Write a folder that runs ACT, Diffusion or SmolVLA without torch."""
    from rig.tuning.export import export_policy

    result = export_policy(name, folder, bench, units)
    tell(
        f"Wrote {folder}. Copy it anywhere, and run `rig run --policy {shlex.quote(str(folder))}`."
    )
    common.finish(result, as_json)


@cards.command()
def optimize(
    name: NameArgument,
    dataset: DatasetOption,
    bound: Annotated[float, typer.Option(help="The most mean error of a joint, in degrees.")] = 0.5,
    frames: Annotated[int, typer.Option(help="Two thirds calibrate, one judges.")] = 96,
    episodes: EpisodesOption = None,
    cameras: CameraOption = None,
    dataset_units: DatasetUnitsOption = None,
    bench: BenchOption = Path(),
    as_json: JsonOption = False,
) -> None:
    """Make ACT, Diffusion or SmolVLA faster on a CPU, if its actions stay within a bound."""
    from rig.tuning.optimize import OptimizeOptions, optimize

    options = OptimizeOptions(
        name=name, dataset=dataset, bound_deg=bound, frames=frames, episodes=episodes,
        cameras=camera_pairs(cameras), dataset_units=dataset_units, bench=bench,
    )  # fmt: skip
    result = optimize(options)
    rows = [(k, f"{v:.3f}", f"{result.max_error[k]:.3f}") for k, v in result.mean_error.items()]
    common.print_table(("error in degrees", "mean", "max"), rows, as_json)
    tell(
        f"With {result.layers}, a chunk takes {result.int8_ms:.0f} ms, "
        f"against {result.unoptimized_ms:.0f} ms without."
    )
    if result.int8_ms >= result.unoptimized_ms:
        tell("That gains no time on this machine, so it is of use only on another.")
    if result.noise_gap is not None:
        tell(f"For comparison, two draws of its noise differ by {result.noise_gap:.3f} on average.")
    if result.accepted:
        tell(
            f"No mean error passes {bound}, so {result.card} uses it. To undo, remove `optimized`."
        )
    else:
        tell(f"A mean error may pass the bound of {bound}, so the card is unchanged.")
        tell("If it has `optimized` from an earlier run, that model still runs.")
    common.finish(result, as_json, failed=not result.accepted)


@cards.command()
def tickets(
    name: NameArgument,
    dataset: DatasetOption,
    episodes: Annotated[
        str | None, typer.Option(help="To search on: by default, the first half.")
    ] = None,
    held_out: Annotated[
        str | None, typer.Option(help="To report on: by default, the others.")
    ] = None,
    candidates: Annotated[int, typer.Option(help="How many to try.")] = 32,
    keep: Annotated[int, typer.Option(help="How many of the best to average.")] = 4,
    frames: Annotated[int, typer.Option(help="Of each set of episodes.")] = 50,
    out: Annotated[Path | None, typer.Option(help="By default policies/NAME.tickets.npy.")] = None,
    cameras: CameraOption = None,
    dataset_units: DatasetUnitsOption = None,
    overrides: SetOption = None,
    seed: SeedOption = 0,
    bench: BenchOption = Path(),
    as_json: JsonOption = False,
) -> None:
    """Search for fixed noise that suits a flow policy, and judge it on other episodes."""
    from rig.analysis.pages.comparison_tables import comparison_tables
    from rig.tuning.tickets import TicketOptions, search_tickets

    options = TicketOptions(
        name=name, dataset=dataset, episodes=episodes, held_out=held_out, candidates=candidates,
        keep=keep, frames=frames, out=out, cameras=camera_pairs(cameras),
        dataset_units=dataset_units, overrides=overrides or (), seed=seed, bench=bench,
    )  # fmt: skip
    result = search_tickets(options)
    common.print_tables(comparison_tables(result), result.notes, as_json)
    path = result.tickets
    tell(f'To use them, put tickets = "{path.name}" under [decode] in a card beside {path}.')
    common.finish(result, as_json)
