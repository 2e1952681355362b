"""Commands that tell which policy is better."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from rig.cli import common
from rig.cli.common import (
    BenchOption,
    CameraOption,
    DatasetUnitsOption,
    EpisodesOption,
    JsonOption,
    OutOption,
    SetOption,
    UnitsOption,
    ViewOption,
    YesOption,
    seconds_option,
)
from rig.errors import Refused
from rig.unit_names import UnitName

app = typer.Typer()

HtmlOption = Annotated[Path | None, typer.Option(help="Also write a page that opens offline.")]
SchedulerOption = Annotated[str | None, typer.Option(help="Run on this dask scheduler's workers.")]


@app.command()
def session(
    policies: Annotated[list[str], typer.Option("--policy", help="Once for each policy.")],
    trials: Annotated[
        int | None, typer.Option(min=1, help="Scenes. Each policy runs once in each.")
    ] = None,
    plan: Annotated[
        Path | None, typer.Option(help="Conditions, stages and reasons, in TOML.")
    ] = None,
    sequential: Annotated[
        bool, typer.Option("--sequential", help="Stop once the evidence suffices.")
    ] = False,
    seconds: Annotated[
        float | None, seconds_option("A trial's limit: 30, or 12 in the simulation.")
    ] = None,
    task: Annotated[str | None, typer.Option(help="The task's text, if not the plan's.")] = None,
    out: OutOption = None,
    open_: Annotated[bool, typer.Option("--open", help="Show which policy is running.")] = False,
    seed: Annotated[
        int | None, typer.Option(min=0, max=2**31, help="Of the order. By default a secret one.")
    ] = None,
    overrides: SetOption = None,
    units: UnitsOption = None,
    scheduler: SchedulerOption = None,
    view: ViewOption = False,
    bench: BenchOption = Path(),
    yes: YesOption = False,
    as_json: JsonOption = False,
) -> None:
    """Run blind, paired, scored trials. The same command resumes them."""
    from msgspec.structs import replace

    from rig.rollouts.agents import find_agents
    from rig.rollouts.launch import Launch
    from rig.rollouts.run import refuse_unasked_moves
    from rig.sessions.plan import load_plan
    from rig.sessions.start import hold_session

    chosen = load_plan(plan, trials)
    test = "sequential" if sequential else chosen.test
    chosen = replace(chosen, test=test, seconds=seconds or chosen.seconds, task=task or chosen.task)
    specs = find_agents(policies, bench, overrides or (), units)
    with Launch(bench, yes, view) as launch:
        refuse_unasked_moves(launch.file.kind == "real", 2, launch.console.attended, yes)
        result = hold_session(launch, specs, chosen, out, seed, not open_, scheduler)
    if result["finished"]:
        result |= _report([result["recording"]], None, None, as_json)
    common.finish(result, as_json, failed=bool(result["fault"]))


@app.command()
def report(
    recordings: Annotated[list[str], typer.Argument(help="Folders or Hub ids.")],
    html: HtmlOption = None,
    csv: Annotated[Path | None, typer.Option(help="Also write a row for each trial.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Tally scored recordings, and test each pair of policies."""
    common.finish(
        _report(recordings, common.writable(html), common.writable(csv), as_json), as_json
    )


def _report(
    recordings: Sequence[str], html: Path | None, csv: Path | None, as_json: bool
) -> dict[str, Any]:
    from rig.analysis.pages.tables import session_tables
    from rig.analysis.tally import make_report

    tally = make_report(recordings)
    common.print_tables(
        session_tables(tally), [*(p.sentence for p in tally.pairs), *tally.notes], as_json
    )
    if html or csv:
        from rig.analysis.pages import session_page

        for path, write in ((html, session_page.write_session_page), (csv, session_page.write_csv)):
            if path:
                write(tally, path)
                common.say(f"Wrote {path}")
    return tally.to_json()


@app.command()
def compare(
    datasets: Annotated[
        list[str] | None, typer.Option("--dataset", help="A folder or a Hub id.")
    ] = None,
    policies: Annotated[
        list[str] | None, typer.Option("--policy", help="Once for each policy.")
    ] = None,
    more: Annotated[
        list[str] | None, typer.Argument(metavar="[DATASET]...", help="More datasets.")
    ] = None,
    panel: Annotated[
        Path | None, typer.Option(help="Datasets with their units and cameras.")
    ] = None,
    write_panel: Annotated[Path | None, typer.Option(help="Only draft a panel file.")] = None,
    window: Annotated[
        int | None, typer.Option(min=1, max=10_000, help="Steps. By default the shortest horizon.")
    ] = None,
    episodes: EpisodesOption = None,
    stride: Annotated[int, typer.Option(min=1, help="Take every so many frames.")] = 1,
    frames: Annotated[
        int | None, typer.Option(min=1, help="At most so many from each dataset.")
    ] = None,
    units: Annotated[
        Literal["dataset", UnitName] | None,
        typer.Option(help="`dataset` keeps errors in its own units. Any other is a checkpoint's."),
    ] = None,
    dataset_units: DatasetUnitsOption = None,
    cameras: CameraOption = None,
    sweeps: Annotated[
        list[str] | None, typer.Option("--sweep", metavar="KEY=A,B", help="Over a [decode] key.")
    ] = None,
    overrides: SetOption = None,
    resample: Annotated[
        Literal["episodes", "datasets", "frames"], typer.Option(help="What the bootstrap draws.")
    ] = "episodes",
    keep_flawed: Annotated[
        bool,
        typer.Option("--keep-flawed", help="Count datasets with wrapped or non-finite values."),
    ] = False,
    seed: Annotated[int, typer.Option(min=0, help="Of the noise and the bootstrap.")] = 0,
    scheduler: SchedulerOption = None,
    html: HtmlOption = None,
    bench: BenchOption = Path(),
    as_json: JsonOption = False,
) -> None:
    """Measure the chunk error of policies on the same recorded frames."""
    from msgspec.structs import replace

    from rig.analysis.offline import compare
    from rig.analysis.offline.datasets import Entry, draft_panel, read_panel
    from rig.analysis.pages.tables import comparison_tables
    from rig.files import write_atomically

    entries = [Entry(spec) for spec in [*(datasets or ()), *(more or ())]]
    entries = [
        replace(
            e,
            episodes=episodes or e.episodes,
            cameras=e.cameras or common.pairs(cameras),
        )
        for e in entries + (read_panel(panel) if panel else [])
    ]
    if not entries:
        raise Refused("Give --dataset or --panel.")
    if write_panel:
        if write_panel.exists():
            raise Refused(f"{write_panel} exists.", "Give --write-panel another name.")
        write_atomically(write_panel, draft_panel(entries).encode())
        common.say(f"Wrote {write_panel}. Review it, then give it as --panel.")
        return common.finish({"panel": str(write_panel)}, as_json)
    result = compare.compare(
        entries, policies or (), bench=bench, window=window, stride=stride, frames=frames,
        units=units, dataset_units=dataset_units, sweeps=sweeps or (), overrides=overrides or (),
        resample=resample, keep_flawed=keep_flawed, seed=seed, scheduler=scheduler,
        html=common.writable(html),
    )  # fmt: skip
    common.print_tables(comparison_tables(result, brief=True), result["notes"], as_json)
    if html:
        common.say(f"Wrote {html}")
    return common.finish(result, as_json)
