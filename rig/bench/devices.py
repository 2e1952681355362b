"""From the entries of bench.toml to open buses and cameras."""

from collections.abc import Mapping
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np

from rig.bench.config import SIM, VIRTUAL, ArmEntry, BenchConfig, CameraEntry
from rig.calibration.file import Calibration
from rig.clock import Clock
from rig.errors import Refused
from rig.files import resolve
from rig.hardware.bus import Bus
from rig.hardware.camera import CaptureThread, Feed
from rig.hardware.feeds import DEFAULT_SIZE, DeviceFeed, VideoFeed
from rig.hardware.wire import open_serial
from rig.joints import Pose
from rig.sim.bus import VirtualBus, calibrated_servos
from rig.sim.poses import REST

MIN_RATE_SHARE = 0.9


def software_pose(calibration: Calibration, rest: Mapping[str, float] | None) -> Pose:
    """The pose in which a virtual or simulated arm starts."""
    pose = [(REST | dict(rest or {})).get(joint, 0.0) for joint in calibration.layout.names]
    return np.clip(pose, calibration.low, calibration.high)


def open_port(port: str, folder: Path, clock: Clock, stack: ExitStack) -> Bus:
    path = resolve(port, folder)
    wire = open_serial(str(path) if path.exists() else port)  # COM3 is no path
    return Bus(stack.enter_context(closing(wire)), clock)


def open_bus(config: BenchConfig, arm: ArmEntry, clock: Clock, stack: ExitStack) -> Bus:
    if arm.port not in (VIRTUAL, SIM):
        return open_port(arm.port, config.folder, clock, stack)
    calibration = config.calibration(arm)
    pose = software_pose(calibration, config.settings.follower.rest)
    return Bus(VirtualBus(calibrated_servos(calibration, pose), clock), clock)


def size_of(camera: CameraEntry, default: tuple[int, int]) -> tuple[int, int]:
    """A camera's width and height. A side that is left out keeps the default's proportions."""
    ratio = default[0] / default[1]
    width = camera.width or (round(camera.height * ratio) if camera.height else default[0])
    return width, camera.height or round(width / ratio)


def start_camera(
    name: str, camera: CameraEntry, folder: Path, fps: int, clock: Clock, stack: ExitStack
) -> CaptureThread:
    """Start capturing from a device or a video file. It returns before the first picture."""
    feed = _make_feed(name, camera, folder, fps, clock)
    return stack.enter_context(closing(CaptureThread(name, feed, clock, camera.rotation)))


def _make_feed(name: str, camera: CameraEntry, folder: Path, fps: int, clock: Clock) -> Feed:
    source = camera.source
    if isinstance(source, int) or source.isdecimal():
        return DeviceFeed(int(source), size_of(camera, DEFAULT_SIZE), fps)
    path = resolve(source, folder)
    if not path.exists():
        raise Refused(f"Camera {name}: there is no {path}.", "Plug it in, or correct its `source`.")
    if path.is_file():
        return VideoFeed(path, camera.width, camera.height, clock)
    return DeviceFeed(path, size_of(camera, DEFAULT_SIZE), fps)


def check_delivery(camera: CaptureThread, fps: int) -> None:
    """Refuse a camera by what really arrives, since a driver reports what it was asked for."""
    camera.wait_ready()
    height, width = camera.latest().pixels.shape[:2]
    if width % 2 or height % 2:
        raise Refused(f"Camera {camera.name} gives {width}x{height}, and H.264 needs even sides.")
    if isinstance(camera.feed, DeviceFeed) and camera.rate_hz() < MIN_RATE_SHARE * fps:
        raise Refused(
            f"Camera {camera.name} was asked for {fps} frames a second and gives "
            f"{camera.rate_hz():.0f}.",
            "Add light (webcams slow down in the dark), give it a USB port of its own, or lower "
            "its size or the bench's fps.",
        )
