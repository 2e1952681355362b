"""Commands that tell which policy is better."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from rig.cli import common
from rig.cli.common import (
    BenchOption,
    CameraOption,
    CountdownOption,
    DatasetUnitsOption,
    EpisodesOption,
    JsonOption,
    OutOption,
    PedalOption,
    SetOption,
    UnitsOption,
    ViewOption,
    WebOption,
    WorldOption,
    YesOption,
)
from rig.options import camera_pairs
from rig.prompts import tell
from rig.unit_names import UnitName

if TYPE_CHECKING:
    from rig.analysis.tally import ReportResult

app = typer.Typer()

HtmlOption = Annotated[Path | None, typer.Option(help="Also write a page that opens offline.")]
PoliciesOption = Annotated[
    list[str] | None,
    typer.Option("--policy", help="Once for each policy. A training run stands for all its steps."),
]
SweepOption = Annotated[
    list[str] | None, typer.Option("--sweep", metavar="KEY=A,B", help="Over a [decode] key.")
]
SchedulerOption = Annotated[str | None, typer.Option(help="Run on this dask scheduler's workers.")]


@app.command(cls=common.WebCommand)
def session(
    policies: PoliciesOption = None,
    further: Annotated[
        list[str] | None, typer.Argument(metavar="[POLICY]...", help="More policies.")
    ] = None,
    trials: Annotated[
        int | None, typer.Option(help="Scenes. Each policy runs once in each.")
    ] = None,
    plan: Annotated[
        Path | None, typer.Option(help="Conditions, stages and reasons, in TOML.")
    ] = None,
    sequential: Annotated[
        bool, typer.Option("--sequential", help="Stop once the evidence suffices.")
    ] = False,
    early: Annotated[
        bool, typer.Option("--early", help="End once a winner is certain, or none can be found.")
    ] = False,
    choose: Annotated[
        bool, typer.Option("--choose", help="Pick the best of many, by dropping those that trail.")
    ] = False,
    more: Annotated[
        int | None,
        typer.Option(metavar="N", help="Add N new scenes to the finished session in --out."),
    ] = None,
    sweeps: SweepOption = None,
    seconds: Annotated[
        float | None, typer.Option(help="A trial's limit: 30, or 12 in the simulation.")
    ] = None,
    task: Annotated[str | None, typer.Option(help="The task's text, if not the plan's.")] = None,
    out: OutOption = None,
    open_: Annotated[bool, typer.Option("--open", help="Show which policy is running.")] = False,
    seed: Annotated[int | None, typer.Option(help="Of the order. By default a secret one.")] = None,
    overrides: SetOption = None,
    units: UnitsOption = None,
    scheduler: SchedulerOption = None,
    view: ViewOption = False,
    web: WebOption = None,
    countdown: CountdownOption = None,
    pedal: PedalOption = None,
    world: WorldOption = None,
    bench: BenchOption = Path(),
    yes: YesOption = False,
    as_json: JsonOption = False,
) -> None:
    """Run blind, paired, scored trials. The same command resumes them."""
    from rig.sessions.options import SessionOptions
    from rig.sessions.start import FinishedSession, hold_session

    options = SessionOptions(
        policies=[*(policies or ()), *(further or ())], trials=trials, plan=plan, early=early,
        sequential=sequential, choose=choose, more=more, sweeps=sweeps or (), seconds=seconds,
        task=task, out=out, blind=not open_, seed=seed, overrides=overrides or (), units=units,
        scheduler=scheduler, view=view, web=web, countdown=countdown, pedal=pedal, world=world,
        bench=bench, yes=yes,
    )  # fmt: skip
    result = hold_session(options)
    if isinstance(result, FinishedSession):
        _print_report(result, as_json)
        if result.report:
            tell(f"Report: {result.report}")
    common.finish(result, as_json, failed=bool(result.fault))


@app.command()
def report(
    recordings: Annotated[list[str], typer.Argument(help="Folders or Hub ids.")],
    html: HtmlOption = None,
    csv: Annotated[Path | None, typer.Option(help="Also write a row for each trial.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Tally scored recordings, and test each pair of policies."""
    from rig.analysis.report import report_on

    result = report_on(recordings, html, csv)
    _print_report(result, as_json)
    for path in filter(None, (html, csv)):
        tell(f"Wrote {path}")
    common.finish(result, as_json)


def _print_report(result: "ReportResult", as_json: bool) -> None:
    from rig.analysis.pages.session_tables import session_tables

    common.print_tables(session_tables(result), [*result.headlines, *result.notes], as_json)


@app.command()
def compare(
    datasets: Annotated[
        list[str] | None, typer.Option("--dataset", help="A folder or a Hub id.")
    ] = None,
    policies: PoliciesOption = None,
    baseline: Annotated[
        str | None, typer.Option(help="Compare every policy with this one.")
    ] = None,
    more: Annotated[
        list[str] | None,
        typer.Argument(metavar="[DATASET]...", help="More datasets, or checkpoints."),
    ] = None,
    panel: Annotated[
        Path | None, typer.Option(help="Datasets with their units and cameras.")
    ] = None,
    write_panel: Annotated[Path | None, typer.Option(help="Only draft a panel file.")] = None,
    window: Annotated[
        int | None, typer.Option(help="Steps. By default the shortest horizon.")
    ] = None,
    episodes: EpisodesOption = None,
    stride: Annotated[int, typer.Option(help="Take every so many frames.")] = 1,
    open_loop: Annotated[
        bool,
        typer.Option(
            "--open-loop", help="Ask once a window, by default the steps that are played."
        ),
    ] = False,
    frames: Annotated[int | None, typer.Option(help="At most so many from each dataset.")] = None,
    units: Annotated[
        Literal["dataset", UnitName] | None,
        typer.Option(help="`dataset` keeps errors in its own units. Any other is a checkpoint's."),
    ] = None,
    dataset_units: DatasetUnitsOption = None,
    cameras: CameraOption = None,
    sweeps: SweepOption = None,
    overrides: SetOption = None,
    resample: Annotated[
        Literal["episodes", "datasets", "frames"], typer.Option(help="What the bootstrap draws.")
    ] = "episodes",
    keep_flawed: Annotated[
        bool,
        typer.Option("--keep-flawed", help="Count datasets with wrapped or non-finite values."),
    ] = False,
    seed: Annotated[int, typer.Option(help="Of the noise and the bootstrap.")] = 0,
    scheduler: SchedulerOption = None,
    html: HtmlOption = None,
    bench: BenchOption = Path(),
    as_json: JsonOption = False,
) -> None:
    """Measure the chunk error of policies on the same recorded frames."""
    from rig.analysis.offline import compare
    from rig.analysis.pages.comparison_tables import comparison_tables
    from rig.policies.training_run import is_policy

    # A shell turns `--policy ck/0*` into one option and some arguments.
    further = [spec for spec in more or () if is_policy(Path(spec))]
    data = compare.DatasetChoice(
        datasets=[*(datasets or ()), *(spec for spec in more or () if spec not in further)],
        panel=panel, episodes=episodes,
        cameras=camera_pairs(cameras),
    )  # fmt: skip
    if write_panel:
        draft = compare.write_draft_panel(data, write_panel)
        tell(f"Wrote {write_panel}. Review it, then give it as --panel.")
        common.finish(draft, as_json)
        return
    options = compare.CompareOptions(
        data=data, policies=[*(policies or ()), *further], baseline=baseline, bench=bench,
        window=window, stride=stride, open_loop=open_loop,
        frames=frames, units=units, dataset_units=dataset_units, sweeps=sweeps or (),
        overrides=overrides or (), resample=resample, keep_flawed=keep_flawed, seed=seed,
        scheduler=scheduler, html=html,
    )  # fmt: skip
    result = compare.compare_policies(options)
    common.print_tables(comparison_tables(result, brief=True), result.notes, as_json)
    if html:
        tell(f"Wrote {html}")
    common.finish(result, as_json)
