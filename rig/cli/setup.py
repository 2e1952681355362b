"""Commands that set a bench up and find out what ails it."""

import sys
from dataclasses import astuple
from pathlib import Path
from typing import Annotated, Literal

import typer

from rig.cli import common
from rig.cli.common import BenchOption, DatasetUnitsOption, JsonOption, YesOption
from rig.prompts import tell

app = typer.Typer()

ArmOption = Annotated[Literal["follower", "leader"], typer.Option(help="Which arm of the bench.")]
SideOption = Annotated[
    Literal["left", "right"] | None, typer.Option(help="Of two arms, only this one.")
]
InitPortOption = Annotated[
    list[str] | None,
    typer.Option(metavar="[SIDE=]PORT", help="Or find it by unplugging. SIDE is left or right."),
]
InitFileOption = Annotated[
    list[str] | None, typer.Option(metavar="[SIDE=]FILE", help="A file to adopt.")
]
PortOption = Annotated[str | None, typer.Option(help="The arm's port, if not from bench.toml.")]
RestOption = Annotated[
    bool | None, typer.Option("--rest/--no-rest", help="Whether the arm now lies in its rest pose.")
]


@app.command()
def init(
    two_arms: Annotated[
        bool, typer.Option("--two-arms", help="There is a left and a right follower.")
    ] = False,
    follower_port: InitPortOption = None,
    leader_port: InitPortOption = None,
    leader: Annotated[bool | None, typer.Option(help="Whether there is a leader arm.")] = None,
    follower_calibration: InitFileOption = None,
    leader_calibration: InitFileOption = None,
    calibrate: Annotated[bool | None, typer.Option(help="Calibrate an arm with no file.")] = None,
    camera: Annotated[
        list[str] | None, typer.Option(metavar="NAME=SOURCE", help="Repeat it.")
    ] = None,
    no_cameras: Annotated[bool, typer.Option("--no-cameras", help="Look for none.")] = False,
    rest: RestOption = None,
    force: Annotated[
        bool, typer.Option("--force", help="Replace bench.toml, keeping the old.")
    ] = False,
    bench: BenchOption = Path(),
    yes: YesOption = False,
    as_json: JsonOption = False,
) -> None:
    """Find the arms and cameras, and write bench.toml."""
    from rig.setup.init import InitOptions, initialise

    options = InitOptions(
        ports={"follower": follower_port or (), "leader": leader_port or ()},
        calibrations={"follower": follower_calibration or (), "leader": leader_calibration or ()},
        has_leader=leader, calibrate=calibrate, cameras=camera or ([] if no_cameras else None),
        two_arms=two_arms, at_rest=rest, force=force, bench=bench, yes=yes,
    )  # fmt: skip
    common.finish(initialise(options), as_json)


@app.command()
def motors(
    assign: Annotated[
        str | None,
        typer.Option(
            metavar="JOINT", help="Give the one connected servo this joint's id; or `all`."
        ),
    ] = None,
    arm: ArmOption = "follower",
    side: SideOption = None,
    port: PortOption = None,
    bench: BenchOption = Path(),
    yes: YesOption = False,
    as_json: JsonOption = False,
) -> None:
    """List the servos on a bus, or give new ones their ids."""
    from rig.calibration.file import SO_IDS
    from rig.setup.motors import MotorsOptions, motors

    result = motors(
        MotorsOptions(assign=assign, arm=arm, side=side, port=port, bench=bench, yes=yes)
    )
    joints = {servo: joint for joint, servo in SO_IDS.items()}
    headings = ("id", "joint", "baud", "model", "volts", "°C", "error bits")
    for name, servos in result.buses.items():
        if len(result.buses) > 1:
            print(f"The {name}:", end="", file=sys.stderr if as_json else sys.stdout)
        rows = [(found.id, joints.get(found.id, ""), *astuple(found)[1:]) for found in servos]
        common.print_table(headings, rows, as_json)
        if not rows:
            tell("No servo answers. Check the power, the cables, and that both jumpers are on B.")
    common.finish(result, as_json, failed=not all(result.buses.values()))


@app.command()
def calibrate(
    arm: ArmOption = "follower",
    side: SideOption = None,
    restore: Annotated[
        bool, typer.Option("--restore", help="Sweep nothing: write the file to the servos.")
    ] = False,
    seconds: Annotated[float | None, typer.Option(help="Sweep this long, not until Enter.")] = None,
    rest: RestOption = None,
    port: PortOption = None,
    bench: BenchOption = Path(),
    yes: YesOption = False,
    as_json: JsonOption = False,
) -> None:
    """Measure each joint's range by hand, and store it in the servos and the calibration file."""
    from rig.setup.calibrate import CalibrateOptions, calibrate

    options = CalibrateOptions(
        arm=arm, side=side, restore=restore, seconds=seconds, at_rest=rest, port=port, bench=bench,
        yes=yes,
    )  # fmt: skip
    common.finish(calibrate(options), as_json)


@app.command()
def table(
    recording: Annotated[
        str | None, typer.Argument(help="Take it from this recording, and not by touch.")
    ] = None,
    model: Annotated[
        Literal["so100", "so101"] | None, typer.Option(help="Which arm it is. This is saved too.")
    ] = None,
    side: SideOption = None,
    dataset_units: DatasetUnitsOption = None,
    force: Annotated[
        bool, typer.Option("--force", help="Accept a height far from the base.")
    ] = False,
    bench: BenchOption = Path(),
    yes: YesOption = False,
    as_json: JsonOption = False,
) -> None:
    """Measure the table's height, by touching it with the limp arm or from a recording."""
    from rig.setup.table import TableOptions, measure_table

    options = TableOptions(
        recording=recording, model=model, dataset_units=dataset_units, force=force, bench=bench,
        side=side, yes=yes,
    )  # fmt: skip
    common.finish(measure_table(options), as_json)


@app.command()
def doctor(
    policy: Annotated[str | None, typer.Option(help="Also try this policy on the bench.")] = None,
    move: Annotated[
        bool, typer.Option("--move", help="Try each joint by a few degrees, at low torque.")
    ] = False,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write what a bug report needs.")
    ] = None,
    bench: BenchOption = Path(),
    yes: YesOption = False,
    as_json: JsonOption = False,
) -> None:
    """Check every part of the bench. Without --move, nothing moves."""
    from rig.setup.doctor import DoctorOptions, examine

    result = examine(DoctorOptions(policy=policy, move=move, report=report, bench=bench, yes=yes))
    common.print_table(("check", "", "finding", "remedy"), map(astuple, result.checks), as_json)
    common.finish(result, as_json, result.failed)


@app.command()
def views(bench: BenchOption = Path(), as_json: JsonOption = False) -> None:
    """Take the cameras' reference views again, with the arm at rest."""
    from rig.setup.views import take_views

    result = take_views(bench)
    tell("\n".join(f"Saved {path}" for path in result.views) or "This bench has no cameras.")
    common.finish(result, as_json)
