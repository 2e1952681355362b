"""Commands that manage and serve policies."""

from contextlib import closing, suppress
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
from rig.unit_names import UnitName

app = typer.Typer()
cards = typer.Typer(help="Add, list and tune policy cards.", no_args_is_help=True)
app.add_typer(cards, name="policy")

NameArgument = Annotated[str, typer.Argument(help="The card's name.")]
DatasetOption = Annotated[str, typer.Option(help="A dataset's folder or Hub id.")]


@app.command()
def serve(
    policy: Annotated[str, typer.Option(help="A card or a checkpoint.")],
    bind: Annotated[
        str, typer.Option(help="Any but loopback needs keys.")
    ] = "tcp://127.0.0.1:5555",
    keys: Annotated[Path | None, typer.Option(help="The server's keys: keys/server.toml.")] = None,
    overrides: SetOption = None,
    units: UnitsOption = None,
    bench: BenchOption = Path(),
) -> None:
    """Serve a policy to benches, until Ctrl-C."""
    from rig.inference import server
    from rig.policies.card import load_card, refuse_idle_units

    refuse_idle_units([named := load_card(policy, bench, overrides or (), units)], units)
    with suppress(KeyboardInterrupt):
        server.serve(named, bind, keys, common.say)


@app.command()
def keys(
    name: Annotated[str, typer.Argument(help="The bench to admit.")] = "bench",
    folder: Annotated[Path, typer.Option(help="Where the keys are kept.")] = Path("keys"),
) -> None:
    """On a server: make the key that lets one bench reach `rig serve` over a network."""
    from rig.policies.keys import admit

    path = admit(folder, name)
    common.say(f"Move {path} to keys/bench.key in that bench's folder, and restart `rig serve`.")


@cards.command()
def add(
    name: NameArgument,
    checkpoint: Annotated[str, typer.Argument(help="A LeRobot checkpoint's folder or Hub id.")],
    units: Annotated[UnitName | None, typer.Option(help="If you know them.")] = None,
    dataset: Annotated[
        str | None, typer.Option(help="What it was trained on: the best evidence.")
    ] = None,
    task: Annotated[str | None, typer.Option(help="The task's text.")] = None,
    fps: Annotated[float | None, typer.Option(help="The rate it was trained at.")] = None,
    cameras: CameraOption = None,
    calibration: Annotated[
        Path | None, typer.Option(exists=True, help="For percent: that of the arm it learnt on.")
    ] = None,
    gripper: Annotated[str | None, typer.Option(metavar="CLOSED,OPEN", help="For radians.")] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace a card of this name.")
    ] = False,
    bench: BenchOption = Path(),
    yes: YesOption = False,
    as_json: JsonOption = False,
) -> None:
    """Write a card for a checkpoint, weighing the evidence for its units."""
    from rig.prompts import Questions
    from rig.recordings.reader import Dataset
    from rig.setup.add_policy import add_card

    stated = {"units": units, "task": task, "fps": fps, "gripper": gripper}
    paths = {"calibration": calibration and str(calibration), "cameras": common.pairs(cameras)}
    trained = Dataset(dataset) if dataset else None
    common.finish(
        add_card(bench, name, checkpoint, stated | paths, trained, Questions(yes), replace), as_json
    )


@cards.command("list")
def list_(bench: BenchOption = Path(), as_json: JsonOption = False) -> None:
    """Show the cards of this bench, and the shipped ones."""
    from rig.policies.card import list_cards, plain

    found = list_cards(bench)
    rows = [
        (name, card, "", "")
        if isinstance(card, str)
        else (name, card.checkpoint or card.server or card.python, card.units or "", card.task)
        for name, card in found.items()
    ]
    common.print_table(("name", "from", "units", "task"), rows, as_json)
    listed = {k: {"error": v} if isinstance(v, str) else plain(v) for k, v in found.items()}
    common.finish({"policies": listed}, as_json)


@cards.command()
def optimize(
    name: NameArgument,
    dataset: DatasetOption,
    bound: Annotated[
        float, typer.Option(min=0, help="The most mean error of a joint, in degrees.")
    ] = 0.5,
    frames: Annotated[
        int, typer.Option(min=1, max=3000, help="Two thirds calibrate, one judges.")
    ] = 96,
    episodes: EpisodesOption = None,
    cameras: CameraOption = None,
    dataset_units: DatasetUnitsOption = None,
    bench: BenchOption = Path(),
    as_json: JsonOption = False,
) -> None:
    """Make an ACT policy faster with int8, if its actions stay within a bound."""
    from dataclasses import asdict

    from msgspec import structs

    from rig.analysis.offline.datasets import Entry, Thinning, open_dataset
    from rig.files import SHIPPED
    from rig.policies.card import load_card
    from rig.tuning.quantize import optimize as make_int8
    from rig.tuning.quantize import point_to_optimized

    named = load_card(name, bench)
    exact = structs.replace(named, card=structs.replace(named.card, optimized=None))
    entry = Entry(dataset, units=dataset_units, episodes=episodes, cameras=common.pairs(cameras))
    home = bench / "policies" if Path(named.folder).is_relative_to(SHIPPED) else Path(named.folder)
    folder = home / f"{named.name}.int8"
    common.say("Calibrating. This can take some minutes.")
    outcome = make_int8(exact, open_dataset(entry, Thinning(frames=frames), False), bound, folder)
    rows = [(k, f"{v:.3f}", f"{outcome.max_error[k]:.3f}") for k, v in outcome.mean_error.items()]
    common.print_table(("error in degrees", "mean", "max"), rows, as_json)
    common.say(
        f"With the {outcome.layers} in int8, a chunk takes {outcome.int8_ms:.0f} ms, "
        f"against {outcome.exact_ms:.0f} ms."
    )
    if outcome.accepted:
        path = point_to_optimized(named, bench, folder)
        common.say(f"No mean error passes {bound}, so {path} uses it. To undo, remove `optimized`.")
    else:
        common.say(f"A mean error passes the bound of {bound}, so the card is unchanged.")
    common.finish(asdict(outcome), as_json, failed=not outcome.accepted)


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
    candidates: Annotated[int, typer.Option(min=1, max=1000, help="How many to try.")] = 32,
    keep: Annotated[int, typer.Option(min=1, help="How many of the best to average.")] = 4,
    frames: Annotated[int, typer.Option(min=1, help="Of each set of episodes.")] = 50,
    out: Annotated[Path | None, typer.Option(help="By default policies/NAME.tickets.npy.")] = None,
    cameras: CameraOption = None,
    dataset_units: DatasetUnitsOption = None,
    overrides: SetOption = None,
    seed: SeedOption = 0,
    bench: BenchOption = Path(),
    as_json: JsonOption = False,
) -> None:
    """Search for fixed noise that suits a flow policy, and judge it on other episodes."""
    from rig.analysis.offline.comparison import Rules
    from rig.analysis.offline.datasets import Entry, Thinning
    from rig.analysis.offline.study import Study
    from rig.analysis.pages.tables import comparison_tables
    from rig.policies.card import load_card
    from rig.tuning.tickets import divide, search_tickets

    named = load_card(name, bench, overrides or ())
    out = out or bench / "policies" / f"{named.name}.tickets.npy"
    if out.exists() or out.with_suffix(".json").exists() or out.suffix != ".npy":
        raise Refused(
            f"{out} or its .json exists, or it does not end in .npy.", "Give another --out."
        )
    with closing(Study(Rules(seed=seed))) as study:
        (search,), (other,) = (
            study.open(
                [Entry(dataset, units=dataset_units, episodes=part, cameras=common.pairs(cameras))],
                Thinning(frames=frames),
            )
            for part in divide(dataset, episodes, held_out)
        )
        result = search_tickets(
            study, named, (search, other), candidates, min(keep, candidates), out
        )
    common.print_tables(comparison_tables(result), result["notes"], as_json)
    common.say(f'To use them, put tickets = "{out.name}" under [decode] in a card beside {out}.')
    common.finish(result | {"tickets": str(out)}, as_json)
