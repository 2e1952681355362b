"""The doctor's checks of the cameras: what each delivers, and what encoding them costs."""

import tempfile
import time
from collections.abc import Mapping
from contextlib import ExitStack, closing
from pathlib import Path

from rig.bench import devices
from rig.bench.config import BenchConfig
from rig.bench.settings import SIM
from rig.clock import RealClock
from rig.frames import Image
from rig.recordings.video import VideoWriter
from rig.safety import watch
from rig.setup.findings import Findings

ENCODED_FRAMES = 30


def check_cameras(config: BenchConfig, findings: Findings) -> None:
    """Examine the real cameras, all open at once as in a run."""
    with ExitStack() as stack:
        _time_encoders(_pictures(config, findings, stack), config.settings.fps, findings)


def _pictures(config: BenchConfig, findings: Findings, stack: ExitStack) -> dict[str, list[Image]]:
    """Some pictures from each camera that works."""
    settings, clock, opened = config.settings, RealClock(), []
    for name, entry in settings.cameras.items():
        if entry.source != SIM:
            with findings.trying(f"camera {name}"):
                opened.append(
                    devices.start_camera(name, entry, config.folder, settings.fps, clock, stack)
                )
    pictures: dict[str, list[Image]] = {}
    for camera in opened:
        with findings.trying(f"camera {camera.name}"):
            slow = devices.check_delivery(camera, settings.fps)
            frames = []
            for _ in range(ENCODED_FRAMES):
                time.sleep(1.1 * watch.FROZEN_S / ENCODED_FRAMES)
                frames.append(camera.latest().pixels)
            if fault := watch.camera_fault({camera.name: camera.latest()}, clock.now_s()):
                raise fault
            height, width = frames[0].shape[:2]
            finding = f"{width}x{height} at {camera.rate_hz():.1f} fps, with all cameras open"
            findings.note(f"camera {camera.name}", finding, bool(slow), slow.remedy if slow else "")
            pictures[camera.name] = frames
    return pictures


def _time_encoders(pictures: Mapping[str, list[Image]], fps: int, findings: Findings) -> None:
    if not pictures:
        return
    started_s = time.perf_counter()
    with tempfile.TemporaryDirectory() as folder:
        for frames in pictures.values():
            height, width = frames[0].shape[:2]
            with closing(VideoWriter(Path(folder, "trial.mp4"), (width, height), fps)) as video:
                for frame in frames:
                    video.add(frame)
    cores = (time.perf_counter() - started_s) * fps / ENCODED_FRAMES
    findings.note("encoders", f"{cores:.2f} of a core", cores > 0.8, "Lower the cameras' size.")
