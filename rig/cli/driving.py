"""Commands that move the arm."""

from pathlib import Path
from typing import Annotated

import typer

from rig.cli import common
from rig.cli.common import (
    BenchOption,
    CountdownOption,
    DatasetUnitsOption,
    JsonOption,
    LockstepOption,
    OutOption,
    PedalOption,
    SeedOption,
    SetOption,
    UnitsOption,
    ViewOption,
    WebOption,
    WorldOption,
    YesOption,
)

app = typer.Typer()


@app.command(cls=common.WebCommand)
def run(
    policy: Annotated[str, typer.Option(help="A card, a checkpoint, `hold` or `scripted`.")],
    episodes: Annotated[int, typer.Option(help="How many rollouts.")] = 1,
    seconds: Annotated[
        float | None, typer.Option(help="The length of each: 30, or 12 in the simulation.")
    ] = None,
    out: OutOption = None,
    task: Annotated[str | None, typer.Option(help="The task's text, if not the card's.")] = None,
    overrides: SetOption = None,
    units: UnitsOption = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what would be sent. Torque never comes on.")
    ] = False,
    seed: SeedOption = 0,
    lockstep: LockstepOption = False,
    view: ViewOption = False,
    web: WebOption = None,
    countdown: CountdownOption = None,
    pedal: PedalOption = None,
    world: WorldOption = None,
    bench: BenchOption = Path(),
    yes: YesOption = False,
    as_json: JsonOption = False,
) -> None:
    """Run a policy, record each rollout and take a verdict."""
    from rig.rollouts.run import RunOptions, run_policy

    options = RunOptions(
        policy=policy, episodes=episodes, seconds=seconds, out=out, task=task,
        overrides=overrides or (), units=units, dry_run=dry_run, seed=seed, lockstep=lockstep,
        view=view, web=web, countdown=countdown, pedal=pedal, world=world, bench=bench, yes=yes,
    )  # fmt: skip
    result = run_policy(options)
    common.finish(result, as_json, failed=bool(result.fault))


@app.command(cls=common.WebCommand)
def teleop(
    seconds: Annotated[float | None, typer.Option(help="Stop after this long.")] = None,
    seed: SeedOption = 0,
    view: ViewOption = False,
    web: WebOption = None,
    world: WorldOption = None,
    bench: BenchOption = Path(),
    yes: YesOption = False,
    as_json: JsonOption = False,
) -> None:
    """Make the follower follow the leader."""
    from rig.rollouts.teleop import TeleopOptions, teleoperate

    options = TeleopOptions(
        seconds=seconds, seed=seed, view=view, web=web, world=world, bench=bench, yes=yes
    )
    result = teleoperate(options)
    common.finish(result, as_json, failed=bool(result.fault))


@app.command(cls=common.WebCommand)
def record(
    task: Annotated[
        str | None, typer.Option(help="What the demonstrations show. A world has its own.")
    ] = None,
    episodes: Annotated[int, typer.Option(help="How many to add.")] = 1,
    seconds: Annotated[
        float | None, typer.Option(help="The longest an episode lasts: 60, or 12 for the expert.")
    ] = None,
    reset_seconds: Annotated[
        float | None, typer.Option(help="The pause between episodes: 10, or none with --yes.")
    ] = None,
    out: OutOption = None,
    sloppy: Annotated[
        bool,
        typer.Option("--sloppy", help="The expert aims badly and corrects: better to learn from."),
    ] = False,
    seed: SeedOption = 1000,
    lockstep: LockstepOption = False,
    view: ViewOption = False,
    web: WebOption = None,
    pedal: PedalOption = None,
    world: WorldOption = None,
    bench: BenchOption = Path(),
    yes: YesOption = False,
    as_json: JsonOption = False,
) -> None:
    """Record demonstrations from the leader arm or, in the simulation, the expert."""
    from rig.rollouts.record import RecordOptions, record

    options = RecordOptions(
        task=task, episodes=episodes, seconds=seconds, reset_seconds=reset_seconds, out=out,
        sloppy=sloppy, seed=seed, lockstep=lockstep, view=view, web=web, pedal=pedal, world=world,
        bench=bench, yes=yes,
    )  # fmt: skip
    result = record(options)
    common.finish(result, as_json, failed=bool(result.fault))


@app.command(cls=common.WebCommand)
def replay(
    recording: Annotated[str, typer.Argument(help="A dataset's folder or Hub id.")],
    episode: Annotated[int, typer.Option(help="Which one, counting from 0.")] = 0,
    dataset_units: DatasetUnitsOption = None,
    lockstep: LockstepOption = False,
    view: ViewOption = False,
    web: WebOption = None,
    world: WorldOption = None,
    bench: BenchOption = Path(),
    yes: YesOption = False,
    as_json: JsonOption = False,
) -> None:
    """Play a recorded episode, and report how far the arm was from its states."""
    from rig.rollouts.replay import ReplayOptions, replay

    options = ReplayOptions(
        recording=recording, episode=episode, dataset_units=dataset_units, lockstep=lockstep,
        view=view, web=web, world=world, bench=bench, yes=yes,
    )  # fmt: skip
    result = replay(options)
    rows = [(joint, f"{e.mean:.2f}", f"{e.max:.2f}") for joint, e in result.error.items()]
    common.print_table(("from the recorded state", "mean", "max"), rows, as_json)
    common.finish(result, as_json, failed=bool(result.fault))


@app.command()
def park(
    release: Annotated[
        bool,
        typer.Option("--release", help="Do not move: let go where it stands. Support the arm."),
    ] = False,
    bench: BenchOption = Path(),
    yes: YesOption = False,
    as_json: JsonOption = False,
) -> None:
    """Take an arm that was left holding to its rest pose, and switch its torque off."""
    from rig.rollouts.launch import BenchOptions
    from rig.rollouts.park import park

    result = park(BenchOptions(bench=bench, yes=yes), release)
    common.finish(result, as_json, failed=bool(result.fault))
