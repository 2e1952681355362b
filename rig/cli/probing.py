"""The command that shows how unfamiliar the cameras' pictures are to a policy."""

from pathlib import Path
from typing import Annotated

import typer

from rig.cli import common
from rig.cli.common import BenchOption, CameraOption, JsonOption
from rig.options import camera_pairs
from rig.prompts import tell

app = typer.Typer()


@app.command()
def probe(
    policy: Annotated[str, typer.Option(help="A card, a checkpoint or an export.")],
    dataset: Annotated[
        str | None, typer.Option(help="Probe this dataset, and not the bench's cameras.")
    ] = None,
    world: Annotated[
        str | None, typer.Option(metavar="NAME", help="Probe this world's cameras.")
    ] = None,
    reference: Annotated[
        str | None, typer.Option(help="A dataset or a world, in place of the training data.")
    ] = None,
    cameras: CameraOption = None,
    reference_cameras: Annotated[
        list[str] | None,
        typer.Option(
            "--reference-camera",
            metavar="INPUT=CAMERA",
            help="The reference's camera for one of the policy's inputs.",
        ),
    ] = None,
    frames: Annotated[int, typer.Option(help="How many to take from the reference.")] = 100,
    out: Annotated[
        Path | None, typer.Option(help="The picture. By default views/POLICY.probe.png.")
    ] = None,
    bench: BenchOption = Path(),
    as_json: JsonOption = False,
) -> None:
    """Measure how unlike the training pictures each camera is, in the policy's own encoder."""
    from rig.analysis.pages.tables import Table
    from rig.probing.probe import ProbeOptions, run_probe

    options = ProbeOptions(
        policy=policy, dataset=dataset, world=world, reference=reference,
        cameras=camera_pairs(cameras),
        reference_cameras=camera_pairs(reference_cameras, "--reference-camera"),
        frames=frames, out=out, bench=bench,
    )  # fmt: skip
    result = run_probe(options)
    rows = [
        [name, each.input, f"{each.ratio:.2f}", "familiar" if each.familiar else "unfamiliar"]
        for name, each in result.cameras.items()
    ]
    title = f"How {result.policy} sees {result.probed}, against {result.reference}"
    table = Table(title, ("camera", "input", "ratio", "its pictures are"), rows)
    remarks = map(str, filter(None, [result.swapped, *result.remarks]))
    common.print_tables([table], [result.scale, *remarks], as_json)
    tell(f"Wrote {result.picture}")
    common.finish(result, as_json)
