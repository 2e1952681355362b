"""Commands that move the arm."""

from pathlib import Path
from typing import Annotated

import typer

from rig.cli import common
from rig.cli.common import (
    BenchOption,
    DatasetUnitsOption,
    JsonOption,
    LockstepOption,
    OutOption,
    SeedOption,
    SetOption,
    UnitsOption,
    ViewOption,
    YesOption,
    seconds_option,
)

app = typer.Typer()


@app.command()
def run(
    policy: Annotated[str, typer.Option(help="A card, a checkpoint, `hold` or `scripted`.")],
    episodes: Annotated[int, typer.Option(min=1, help="How many rollouts.")] = 1,
    seconds: Annotated[
        float | None, seconds_option("The length of each: 30, or 12 in the simulation.")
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
    bench: BenchOption = Path(),
    yes: YesOption = False,
    as_json: JsonOption = False,
) -> None:
    """Run a policy, record each rollout and take a verdict."""
    from rig.rollouts import run

    result = run.run(
        policy, bench=bench, episodes=episodes, seconds=seconds, out=out, task=task,
        overrides=overrides or (), units=units, seed=seed, dry_run=dry_run, lockstep=lockstep,
        view=view, yes=yes,
    )  # fmt: skip
    common.finish(result, as_json, failed=bool(result["fault"]))


@app.command()
def teleop(
    seconds: Annotated[float | None, seconds_option("Stop after this long.")] = None,
    seed: SeedOption = 0,
    view: ViewOption = False,
    bench: BenchOption = Path(),
    yes: YesOption = False,
    as_json: JsonOption = False,
) -> None:
    """Make the follower follow the leader."""
    from rig.rollouts.launch import Launch
    from rig.rollouts.record import teleoperate
    from rig.rollouts.supervisor import Supervisor

    with Launch(bench, yes, view) as launch:
        supervisor = Supervisor(launch.open(leader=True, cameras=view), launch.console)
        result = launch.conclude(supervisor.drive(lambda: teleoperate(supervisor, seconds, seed)))
    common.finish(result | {"events": supervisor.take_events()}, as_json, bool(result["fault"]))


@app.command()
def record(
    task: Annotated[str, typer.Option(help="What the demonstrations show.")],
    episodes: Annotated[int, typer.Option(min=1, help="How many to add.")] = 1,
    seconds: Annotated[
        float | None, seconds_option("The longest an episode lasts: 60, or 12 for the expert.")
    ] = None,
    reset_seconds: Annotated[
        float | None, seconds_option("The pause between episodes: 10, or none with --yes.", 0)
    ] = None,
    out: OutOption = None,
    sloppy: Annotated[
        bool,
        typer.Option("--sloppy", help="The expert aims badly and corrects: better to learn from."),
    ] = False,
    seed: SeedOption = 1000,
    lockstep: LockstepOption = False,
    view: ViewOption = False,
    bench: BenchOption = Path(),
    yes: YesOption = False,
    as_json: JsonOption = False,
) -> None:
    """Record demonstrations from the leader arm or, in the simulation, the expert."""
    import shlex

    from rig.rollouts.agents import ExpertAgent
    from rig.rollouts.episode import default_seconds
    from rig.rollouts.launch import Launch
    from rig.rollouts.record import Demonstrations, TeleopAgent
    from rig.rollouts.supervisor import Supervisor

    with Launch(bench, yes, view) as launch:
        by_hand = launch.file.kind != "sim" or launch.file.settings.leader is not None
        opened = launch.open(lockstep, leader=by_hand)
        supervisor = Supervisor(opened, launch.console)
        demonstrations = Demonstrations(
            supervisor,
            TeleopAgent() if by_hand else ExpertAgent(sloppy),
            recorder := launch.record(opened, out, "demonstrations"),
            task,
            episodes,
            seconds or (60.0 if by_hand else default_seconds(opened)),
            (0.0 if yes else 10.0) if reset_seconds is None else reset_seconds,
            seed,
        )
        result = launch.conclude(supervisor.drive(demonstrations.job))
    if result["recording"]:
        root = shlex.quote(str(recorder.root))
        common.say(
            f"\nAdd to it:  rig record --task {shlex.quote(task)} --episodes N --out {root}\n"
            f"Push it:    rig push {root} USER/NAME\n"
            f"Train:      lerobot-train --dataset.repo_id=local/demos --dataset.root={root} "
            "--policy.type=act --policy.push_to_hub=false --trackio.enable=false "
            "--output_dir=outputs/mine\n"
            "Run:        rig policy add mine outputs/mine --units degrees && rig run --policy mine"
        )
    result["episodes"] = [episode.to_json() for episode in demonstrations.episodes]
    common.finish(result, as_json, failed=bool(result["fault"]))


@app.command()
def replay(
    recording: Annotated[str, typer.Argument(help="A dataset's folder or Hub id.")],
    episode: Annotated[int, typer.Option(min=0, help="Which one, counting from 0.")] = 0,
    dataset_units: DatasetUnitsOption = None,
    lockstep: LockstepOption = False,
    view: ViewOption = False,
    bench: BenchOption = Path(),
    yes: YesOption = False,
    as_json: JsonOption = False,
) -> None:
    """Play a recorded episode, and report how far the arm was from its states."""
    from rig.recordings.reader import Dataset
    from rig.rollouts.launch import Launch
    from rig.rollouts.replay import Replay
    from rig.rollouts.supervisor import Supervisor

    dataset = Dataset(recording)
    with Launch(bench, yes, view) as launch:
        supervisor = Supervisor(launch.open(lockstep, cameras=view), launch.console)
        played = Replay(dataset, episode, dataset_units, supervisor.loop.limits)
        result = launch.conclude(supervisor.drive(lambda: played.job(supervisor))) | played.result()
    rows = [(joint, f"{e['mean']:.2f}", f"{e['max']:.2f}") for joint, e in result["error"].items()]
    common.print_table(("from the recorded state", "mean", "max"), rows, as_json)
    common.finish(result, as_json, failed=bool(result["fault"]))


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
    from rig.bench.connect import open_bench
    from rig.errors import Fault
    from rig.prompts import Questions
    from rig.rollouts import park
    from rig.rollouts.launch import Launch
    from rig.rollouts.supervisor import Shutdown, Supervisor

    with Launch(bench, yes) as launch:
        if release:
            if not yes:
                Questions(yes).ask("The arm will drop. Support it, then press Enter.", "--yes")
            if stiff := park.let_go(launch.file):
                raise Fault(
                    "silent", f"{', '.join(stiff)} did not confirm it.", "Switch the power off."
                )
            common.say("The arm's torque is off.")
            shutdown = Shutdown(None, "released")
        else:
            opened = open_bench(launch.file, launch.stack, cameras=False)
            shutdown = park.park(Supervisor(opened, launch.console))
        result = launch.conclude(shutdown)
    common.finish(result, as_json, failed=bool(result["fault"]))
