"""Commands that set a bench up and find out what ails it."""

from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer

from rig.cli import common
from rig.cli.common import BenchOption, JsonOption, YesOption, seconds_option
from rig.errors import Refused
from rig.prompts import Questions

app = typer.Typer()

ArmOption = Annotated[Literal["follower", "leader"], typer.Option(help="Which arm of the bench.")]
PortOption = Annotated[str | None, typer.Option(help="The arm's port, if not from bench.toml.")]
RestOption = Annotated[
    bool | None, typer.Option("--rest/--no-rest", help="Whether the arm now lies in its rest pose.")
]


@app.command()
def init(
    follower_port: Annotated[str | None, typer.Option(help="Or find it by unplugging.")] = None,
    leader_port: Annotated[str | None, typer.Option(help="Or find it by unplugging.")] = None,
    leader: Annotated[bool | None, typer.Option(help="Whether there is a leader arm.")] = None,
    follower_calibration: Annotated[Path | None, typer.Option(help="A file to adopt.")] = None,
    leader_calibration: Annotated[Path | None, typer.Option(help="A file to adopt.")] = None,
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
    from rig.setup.init import Answers, initialise

    answers = Answers(
        ports={"follower": follower_port, "leader": leader_port},
        calibrations={"follower": follower_calibration, "leader": leader_calibration},
        has_leader=leader,
        calibrate=calibrate,
        cameras=camera or ([] if no_cameras else None),
        at_rest=rest,
    )
    common.finish({"bench": initialise(bench, answers, Questions(yes), force)}, as_json)


@app.command()
def motors(
    assign: Annotated[
        str | None,
        typer.Option(
            metavar="JOINT", help="Give the one connected servo this joint's id; or `all`."
        ),
    ] = None,
    arm: ArmOption = "follower",
    port: PortOption = None,
    bench: BenchOption = Path(),
    yes: YesOption = False,
    as_json: JsonOption = False,
) -> None:
    """List the servos on a bus, or give new ones their ids."""
    from rig.bench.config import load_bench_config
    from rig.bench.devices import open_bus
    from rig.calibration.file import SO_IDS
    from rig.clock import RealClock
    from rig.files import suggest
    from rig.hardware import scan

    if assign not in (None, "all", *SO_IDS):
        raise Refused(f"--assign {assign} names no joint.", suggest(assign or "", SO_IDS))
    file, clock, found = load_bench_config(bench), RealClock(), []
    with ExitStack() as stack:
        bus = open_bus(file, file.arm(arm, port), clock, stack)
        for joint in [assign] if assign in SO_IDS else reversed(SO_IDS) if assign else []:
            if assign == "all":
                question = f"Connect only the {joint} servo to the board, then press Enter."
                Questions(yes).ask(question, "--assign JOINT, for one servo at a time")
            found.append(scan.assign(bus, SO_IDS[joint], clock))
        found = found or scan.scan(bus)
    joints = {servo: joint for joint, servo in SO_IDS.items()}
    common.print_table(
        ("id", "joint", "baud", "model", "volts", "°C", "error bits"),
        [
            (servo.id, joints.get(servo.id, ""), *list(asdict(servo).values())[1:])
            for servo in found
        ],
        as_json,
    )
    if not found:
        common.say("No servo answers. Check the power, the cables, and that both jumpers are on B.")
    common.finish({"servos": [asdict(servo) for servo in found]}, as_json, failed=not found)


@app.command()
def calibrate(
    arm: ArmOption = "follower",
    restore: Annotated[
        bool, typer.Option("--restore", help="Sweep nothing: write the file to the servos.")
    ] = False,
    seconds: Annotated[float | None, seconds_option("Sweep this long, not until Enter.")] = None,
    rest: RestOption = None,
    port: PortOption = None,
    bench: BenchOption = Path(),
    yes: YesOption = False,
    as_json: JsonOption = False,
) -> None:
    """Measure each joint's range by hand, and store it in the servos and the calibration file."""
    from rig.bench import config
    from rig.bench.config import SIM, VIRTUAL, load_bench_config
    from rig.bench.devices import open_bus
    from rig.clock import RealClock
    from rig.hardware.arm import Arm
    from rig.setup import calibrate

    file, questions = load_bench_config(bench), Questions(yes)
    entry = file.arm(arm, port)
    if entry.port in (SIM, VIRTUAL):
        raise Refused(f"The {arm} is in software, where no hand can sweep it.")
    path, has_rest = file.calibration_path(entry), arm == "follower" and file.kind == "real"

    def set_rest(pose: dict[str, float] | None = None) -> None:
        if has_rest:
            config.set_rest(file.path, pose)

    with ExitStack() as stack:
        bus = open_bus(file, entry, RealClock(), stack)
        if restore:
            calibrate.commit(bus, file.calibration(entry))
            common.say(f"The {arm}'s servos now hold {path}.")
        else:
            calibration = calibrate.calibrate_by_hand(bus, path, questions, seconds, set_rest)
            if has_rest:
                set_rest(calibrate.take_rest(Arm(bus, calibration, arm), questions, rest))
    common.finish({"calibration": path}, as_json)


@app.command()
def doctor(
    policy: Annotated[str | None, typer.Option(help="Also try this policy on the bench.")] = None,
    bench: BenchOption = Path(),
    as_json: JsonOption = False,
) -> None:
    """Check every part of the bench. Nothing moves."""
    from rig.bench.config import load_bench_config
    from rig.setup.doctor import Doctor

    file = load_bench_config(bench)
    if not file.exists:
        common.say("There is no bench.toml here. This is the simulated bench.")
    lines = [asdict(line) for line in Doctor(file).examine(policy)]
    common.print_table(
        ("check", "", "finding", "remedy"), [line.values() for line in lines], as_json
    )
    common.finish({"checks": lines}, as_json, any(line["status"] == "fail" for line in lines))


@app.command()
def views(bench: BenchOption = Path(), as_json: JsonOption = False) -> None:
    """Take the cameras' reference views again, with the arm at rest."""
    from rig.bench.camera_check import retake
    from rig.bench.config import load_bench_config
    from rig.bench.connect import open_bench

    with ExitStack() as stack:
        paths = retake(open_bench(load_bench_config(bench), stack))
    common.say("\n".join(f"Saved {path}" for path in paths) or "This bench has no cameras.")
    common.finish({"views": paths}, as_json)
