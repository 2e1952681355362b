"""`rig probe` and `rig.probe`: picks what to probe and what to hold it against."""

import time
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rig.bench import devices
from rig.bench.camera_check import FOLDER
from rig.bench.config import BenchConfig, load_bench_config
from rig.bench.settings import SIM
from rig.clock import RealClock
from rig.errors import Refused, refusing_disk_errors
from rig.frames import Image
from rig.hardware.feeds import DeviceFeed
from rig.options import (
    as_path,
    camera_pairs,
    check_count,
    check_given,
    check_writable,
    optional_path,
)
from rig.policies.card import PolicyChoice, load_cards
from rig.policies.checkpoint import fetch_ahead
from rig.probing.encoder import Encoder
from rig.probing.footage import DatasetFootage, Footage, StillFootage
from rig.probing.measure import REFERENCE_FRAMES, ProbeResult, Settings, measure
from rig.probing.references import training_footage, typed_reference
from rig.progress import Progress
from rig.recordings.reader import Dataset
from rig.recordings.specs import GivenDataset, dataset_spec
from rig.results import to_json

MIN_FRAMES, MAX_FRAMES = 10, 5000
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg")

type CameraPairs = str | Iterable[str] | Mapping[str, str] | None


@dataclass(frozen=True, kw_only=True)
class ProbeOptions:
    policy: PolicyChoice
    dataset: str | None = None  # with neither this nor a world, the bench's cameras are probed
    world: str | None = None
    reference: str | None = None  # a dataset or a world; by default the policy's training data
    cameras: Mapping[str, str] = field(default_factory=dict)  # a card's name = the probed camera
    reference_cameras: Mapping[str, str] = field(default_factory=dict)  # an input = its camera
    frames: int = REFERENCE_FRAMES
    out: Path | None = None
    draws: bool = True  # without `out`, the picture goes among the bench's views
    may_fetch: bool = True  # training data that is only on the Hub
    bench: Path = Path()

    def __post_init__(self) -> None:
        check_given(self)
        check_count("--frames", self.frames, MIN_FRAMES, MAX_FRAMES)
        if self.dataset is not None and self.world is not None:
            raise Refused(
                "--dataset and --world both say what to probe.",
                "To hold one against the other, give it as --reference.",
            )
        if self.out and self.out.suffix.lower() not in PICTURE_SUFFIXES:
            raise Refused(f"--out {self.out} is no name for a picture.", "End it in .png or .jpg.")


def probe(
    policy: PolicyChoice,
    *,
    dataset: GivenDataset | None = None,
    world: str | Path | None = None,
    reference: GivenDataset | None = None,
    cameras: CameraPairs = None,
    reference_cameras: CameraPairs = None,
    frames: int = REFERENCE_FRAMES,
    out: str | Path | None = None,
    bench: str | Path = ".",
) -> dict[str, Any]:
    """Measure how unfamiliar some cameras are, and return what `rig probe --json` prints."""
    options = ProbeOptions(
        policy=str(policy) if isinstance(policy, Path) else policy,
        dataset=None if dataset is None else dataset_spec(dataset),
        world=None if world is None else str(world),
        reference=None if reference is None else dataset_spec(reference),
        cameras=camera_pairs(cameras),
        reference_cameras=camera_pairs(reference_cameras, "--reference-camera"),
        frames=frames, out=optional_path("--out", out), draws=bool(out),
        bench=as_path("--bench", bench),
    )  # fmt: skip
    return to_json(run_probe(options))


@refusing_disk_errors()
def run_probe(options: ProbeOptions) -> ProbeResult:
    """Probe a dataset, a world or the bench's cameras. No servo is reached."""
    check_writable(options.out)
    # Units have no part in a picture, so a bare checkpoint needs none here.
    (named,) = load_cards([options.policy], options.bench, units="degrees", units_may_idle=True)
    fetch_ahead([named])
    usual = options.bench / FOLDER / f"{named.name}.probe.png"
    picture = (options.out or usual) if options.draws else None
    settings = Settings(options.cameras, options.reference_cameras, options.frames, picture)
    with ExitStack() as stack:
        encoder = stack.enter_context(closing(Encoder(named)))
        if options.reference is None:
            references = training_footage(named, options.bench, stack, options.may_fetch)
        else:
            references = [typed_reference(options.reference, options.bench, stack)]
        return measure(named, encoder, _probed(options, stack), references, settings)


def _probed(options: ProbeOptions, stack: ExitStack) -> Footage:
    if options.dataset is not None:
        return DatasetFootage(Dataset(options.dataset))
    config = load_bench_config(options.bench, options.world)
    if any(entry.source == SIM for entry in config.settings.cameras.values()):
        from rig.probing.world_footage import PROBED_SEEDS, WorldFootage  # MuJoCo takes time

        return WorldFootage(config, PROBED_SEEDS, stack)
    rotations_deg = {name: entry.rotation for name, entry in config.settings.cameras.items()}
    return StillFootage(_photograph(config), rotations_deg)


def _photograph(config: BenchConfig) -> dict[str, Image]:
    """A picture from each of a bench's cameras, once they have found their exposure."""
    settings, clock = config.settings, RealClock()
    with ExitStack() as stack:
        cameras = {
            name: devices.start_camera(name, entry, config.folder, settings.fps, clock, stack)
            for name, entry in settings.cameras.items()
        }
        for camera in cameras.values():
            camera.wait_ready()
        if any(isinstance(camera.feed, DeviceFeed) for camera in cameras.values()):
            with Progress("Letting the cameras find their exposure"):
                time.sleep(devices.WARM_UP_S)
        return {name: camera.latest().pixels for name, camera in cameras.items()}
