"""From the entries of bench.toml to open buses and cameras."""

import time
from collections.abc import Mapping
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np

from rig.bench.config import BenchConfig
from rig.bench.settings import ArmEntry, CameraEntry
from rig.calibration.file import Calibration
from rig.clock import Clock
from rig.errors import Refused, Remark
from rig.files import resolve, suggest
from rig.hardware.bus import Bus
from rig.hardware.camera import CaptureThread, Feed
from rig.hardware.feeds import DEFAULT_SIZE, STREAM_SCHEMES, DeviceFeed, VideoFeed
from rig.hardware.wire import Wire, open_serial
from rig.joints import Pose
from rig.sim.bus import VirtualBus, calibrated_servos
from rig.sim.poses import REST, by_joint

GOOD_RATE_SHARE = 0.9
LEAST_RATE_HZ = 15
WARM_UP_S = 2.0  # a webcam is slow while it finds its exposure


def software_pose(calibration: Calibration, usual: Mapping[str, float], typed: Pose | None) -> Pose:
    """A pose for arms in software: the `typed` one, with its gaps filled from the `usual` one."""
    return np.clip(
        filled(typed, by_joint(calibration.layout, usual)), calibration.low, calibration.high
    )


def filled(pose: Pose | None, otherwise: Pose) -> Pose:
    """A pose whose missing joints, which are NaN, are taken from another."""
    return otherwise if pose is None else np.where(np.isnan(pose), otherwise, pose)


def open_port(port: str, folder: Path, clock: Clock, stack: ExitStack) -> Bus:
    def open_wire() -> Wire:
        path = resolve(port, folder)
        return open_serial(str(path) if path.exists() else port)  # COM3 is no path

    return stack.enter_context(closing(Bus(open_wire, clock)))


def open_bus(config: BenchConfig, arm: ArmEntry, side: str, clock: Clock, stack: ExitStack) -> Bus:
    """Open an arm's bus. A virtual arm lies in the rest pose of the follower on its `side`."""
    if arm.kind == "real":
        return open_port(arm.port, config.folder, clock, stack)
    calibration = config.calibration(arm)
    follower = config.settings.followers.get(side)
    rest = (follower and follower.rest) or {}
    typed = np.array([rest.get(joint, np.nan) for joint in calibration.layout.names])
    pose = software_pose(calibration, REST, typed)
    return Bus(VirtualBus(calibrated_servos(calibration, pose), clock).open, clock)


def size_of(camera: CameraEntry, default: tuple[int, int]) -> tuple[int, int]:
    """A camera's width and height. A side that is left out keeps the default's proportions.

    It is rounded to an even number, which H.264 needs.
    """
    ratio = default[0] / default[1]
    width = camera.width or (2 * round(camera.height * ratio / 2) if camera.height else default[0])
    return width, camera.height or 2 * round(width / ratio / 2)


def start_camera(
    name: str,
    camera: CameraEntry,
    folder: Path,
    fps: int,
    clock: Clock,
    stack: ExitStack,
    any_size: bool = False,
) -> CaptureThread:
    """Start capturing from a device, a stream or a video. It returns before the first picture.

    With `any_size`, a device may give another size than its entry asks for.
    """
    source = _locate(name, camera.source, folder)
    feed: Feed
    if isinstance(source, str) or (isinstance(source, Path) and source.is_file()):
        feed = VideoFeed(source, camera.width, camera.height, clock)
    else:
        feed = DeviceFeed(source, size_of(camera, DEFAULT_SIZE), fps, strict=not any_size)
    return stack.enter_context(closing(CaptureThread(name, feed, clock, camera.rotation)))


def _locate(name: str, source: str | int, folder: Path) -> int | str | Path:
    """A camera's `source` as an index, a URL or a path."""
    if isinstance(source, int) or source.isdecimal():
        return int(source)
    scheme, is_url, rest = source.strip().partition("://")
    if is_url:
        if scheme.lower() not in STREAM_SCHEMES:
            raise Refused(
                f"Camera {name}: `{scheme}` is no kind of stream.", suggest(scheme, STREAM_SCHEMES)
            )
        return f"{scheme.lower()}://{rest}"
    if not (path := resolve(source, folder)).exists():
        raise Refused(f"Camera {name}: there is no {path}.", "Plug it in, or correct its `source`.")
    return path


def check_delivery(camera: CaptureThread, fps: int) -> Remark | None:
    """Judge a camera by what really arrives, since a driver reports what it was asked for.

    One that is a little slow gets a remark, and one that is far too slow is refused.
    """
    camera.wait_ready()
    height, width = camera.latest().pixels.shape[:2]
    if width % 2 or height % 2:
        raise Refused(f"Camera {camera.name} gives {width}x{height}, and H.264 needs even sides.")
    if isinstance(camera.feed, VideoFeed) and not camera.feed.is_stream:
        return None
    until_s = time.monotonic() + WARM_UP_S
    while (rate_hz := camera.rate_hz()) < GOOD_RATE_SHARE * fps and time.monotonic() < until_s:
        time.sleep(0.05)
    if rate_hz >= GOOD_RATE_SHARE * fps:
        return None
    finding = f"Camera {camera.name} was asked for {fps} frames a second and gives {rate_hz:.0f}"
    remedy = (
        "Add light (webcams slow down in the dark), give it a USB port of its own, or lower its "
        "size or the bench's fps."
    )
    if rate_hz < GOOD_RATE_SHARE * min(fps, LEAST_RATE_HZ):
        raise Refused(f"{finding}.", remedy)
    return Remark(f"{finding}, so some pictures will be used twice.", remedy)
