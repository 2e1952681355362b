"""`rig export`: plans a dataset, writes it out of sight, and then puts it in place."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import msgspec

from rig.export.options import ExportOptions
from rig.export.plan import Plan, make_plan
from rig.export.selection import Stretch
from rig.export.sources import Source
from rig.export.staging import refuse_as_target, staged
from rig.export.writing import write_dataset
from rig.progress import Progress
from rig.recordings.layout import EXPORT_PATH
from rig.recordings.origins import ExportInfo, Origin
from rig.recordings.training import training_steps
from rig.unit_names import UnitName


@dataclass(frozen=True, slots=True)
class SourceResult:
    path: str
    episodes: int  # of the export, that came from it
    frames: int
    units: UnitName | None


@dataclass(frozen=True, slots=True)
class CameraResult:
    size: tuple[int, int]
    codec: str
    encoded_frames: int  # the others were copied


@dataclass(frozen=True, slots=True)
class ExportResult:
    dataset: Path
    episodes: int
    frames: int
    units: UnitName | None
    cameras: dict[str, CameraResult]
    sources: list[SourceResult]
    notes: Sequence[str]


def export(options: ExportOptions) -> ExportResult:
    """Write a new LeRobot v3.0 dataset of the state, the action, the task and the cameras."""
    refuse_as_target(options.out)
    with Progress("Exporting"), ExitStack() as stack:
        plan = make_plan(options)
        root, scratch = stack.enter_context(staged(options.out))
        encoded = write_dataset(plan, root, scratch)
        info = ExportInfo(plan.vectors.units, options.only, tuple(map(_origin, plan.stretches)))
        (root / EXPORT_PATH).write_bytes(msgspec.json.format(msgspec.json.encode(info)))
    sources = [_share_of(source, plan) for source in plan.sources]
    return ExportResult(
        options.out,
        len(plan.stretches),
        sum(source.frames for source in sources),
        plan.vectors.units,
        {name: CameraResult(v.size, v.codec, encoded[name]) for name, v in plan.videos.items()},
        sources,
        plan.notes,
    )


def next_steps(result: ExportResult) -> str:
    """What was written, and the commands that use it."""
    lines = [
        f"Camera {name}: {camera.encoded_frames} frames had to be encoded again, as {camera.codec}."
        for name, camera in result.cameras.items()
        if camera.encoded_frames
    ]
    episodes = f"{result.episodes} episode{'s' * (result.episodes != 1)}"
    units = result.units or "the source's own units"
    lines.append(f"{result.dataset} holds {episodes} and {result.frames} frames, in {units}.")
    return "\n".join([*lines, "", training_steps(result.dataset, result.units)])


def _origin(stretch: Stretch) -> Origin:
    dataset, frames = stretch.source.dataset, stretch.frames
    name = Path(dataset.name).name or dataset.store.root.resolve().name
    return Origin(name, stretch.episode.index, int(frames.start), len(frames), stretch.unfiltered)


def _share_of(source: Source, plan: Plan) -> SourceResult:
    lengths = [len(stretch.frames) for stretch in plan.stretches if stretch.source is source]
    return SourceResult(source.name, len(lengths), sum(lengths), source.detected.units)
