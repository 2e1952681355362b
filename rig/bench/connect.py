"""A bench, assembled and connected, with nothing powered yet."""

from collections.abc import Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import msgspec
import numpy as np

from rig.bench import devices
from rig.bench.config import SIM, BenchConfig
from rig.calibration.file import Calibration
from rig.clock import Clock, Rate, RealClock, SteppedClock
from rig.control.loop import Loop
from rig.errors import Refused
from rig.files import refuse_unknown
from rig.frames import Observation
from rig.hardware.arm import Arm
from rig.hardware.bus import Bus
from rig.hardware.camera import Camera, CaptureThread, Feed
from rig.hardware.follower import Follower
from rig.hardware.robot import JointSensor
from rig.joints import Pose
from rig.recordings.layout import RecordingSpec
from rig.recordings.notes import EpisodeInfo
from rig.safety.guard import within_calibration
from rig.safety.limits import Limits, make_limits
from rig.safety.profile import load_profile
from rig.sim import poses

if TYPE_CHECKING:
    from rig.sim.task import Task
    from rig.sim.world import World

LOCKSTEP_LATENCY_S = 0.1


@dataclass(frozen=True, slots=True)
class Bench:
    file: BenchConfig
    calibration: Calibration
    loop: Loop
    rest: Pose | None  # NaN for a joint that the file leaves out
    start: Pose | None
    leader: JointSensor | None = None
    task: "Task | None" = None  # on the simulated bench
    lockstep: bool = False
    cameras_moved_px: Mapping[str, float] = field(default_factory=dict)

    @property
    def lockstep_latency_s(self) -> float | None:
        return LOCKSTEP_LATENCY_S if self.lockstep else None

    def rest_pose(self, found: Pose) -> Pose:
        """Where the arm was `found` gives whatever bench.toml leaves out."""
        return _filled(self.rest, found)

    def start_pose(self, found: Pose) -> Pose:
        return _filled(self.start, self.rest_pose(found))

    def observe(self, task: str) -> Observation:
        """For use before the loop runs."""
        images = {name: camera.latest().pixels for name, camera in self.loop.cameras.items()}
        return Observation(self.loop.state, images, task)

    def recording_spec(self) -> RecordingSpec:
        return RecordingSpec(
            fps=self.loop.limits.fps,
            joints=self.loop.limits.layout.names,
            cameras={k: (v.shape[1], v.shape[0]) for k, v in self.observe("").images.items()},
            bench=self.file.kind,
            calibration=msgspec.to_builtins(self.calibration.entries),
        )

    def notes(self, task: str, policy: str) -> EpisodeInfo:
        return EpisodeInfo(
            bench=self.file.kind,
            calibration=msgspec.to_builtins(self.calibration.entries),
            safety=msgspec.to_builtins(self.loop.limits.profile),
            task=task,
            policy=policy,
            cameras_moved_px=dict(self.cameras_moved_px),
            lockstep_latency_s=self.lockstep_latency_s,
        )


def open_bench(
    file: BenchConfig,
    stack: ExitStack,
    *,
    lockstep: bool = False,
    leader: bool = False,
    cameras: bool = True,
) -> Bench:
    settings, follower = file.settings, file.settings.follower
    if lockstep and (file.kind != "sim" or leader):
        raise Refused("--lockstep is for the simulated bench, without a leader: time must wait.")
    clock: Clock = SteppedClock() if lockstep else RealClock()
    calibration = file.calibration(follower)
    limits = make_limits(calibration, load_profile(settings.safety, file.folder), settings.fps)
    rest = _pose(follower.rest, f"{file.path}: rest", limits)
    start = _pose(follower.start, f"{file.path}: start", limits)
    if start is not None and (
        outside := limits.layout.named((start < limits.low - 0.1) | (start > limits.high + 0.1))
    ):
        raise Refused(f"{file.path}: start has {', '.join(outside)} outside the safety profile.")
    world = task = None
    if file.kind == "sim":
        from rig.sim.task import Task  # MuJoCo takes time and memory that a real bench can spare
        from rig.sim.world import World

        rest = devices.software_pose(calibration, follower.rest)
        start = devices.software_pose(calibration, poses.START | (follower.start or {}))
        world = World(calibration, rest, clock)
        task, bus = Task(world), Bus(world.bus, clock)
    else:
        bus = devices.open_bus(file, follower, clock, stack)
    arm = Follower(bus, calibration, "follower")
    leading = open_leader(file, calibration, clock, stack) if leader else None
    opened = open_cameras(file, world, clock, stack) if cameras else {}
    return Bench(
        file, calibration, Loop(arm, opened, limits, clock), rest, start, leading, task, lockstep
    )


def open_leader(file: BenchConfig, follower: Calibration, clock: Clock, stack: ExitStack) -> Arm:
    if (entry := file.settings.leader) is None:
        raise Refused(
            "This needs a leader arm.", f"Add a [leader] to {file.path}, or run `rig init`."
        )
    calibration = file.calibration(entry)
    if calibration.layout != follower.layout:
        raise Refused(
            f"The leader's joints, {', '.join(calibration.layout.names)}, are not the follower's."
        )
    leader = Arm(devices.open_bus(file, entry, clock, stack), calibration, "leader")
    if stiff := leader.disable():  # another program may have left it powered
        raise Refused(f"The leader's {', '.join(stiff)} did not confirm that its torque is off.")
    return leader


def open_cameras(
    file: BenchConfig, world: "World | None", clock: Clock, stack: ExitStack
) -> dict[str, Camera]:
    """All start together, so that each rate is judged with the others on the USB bus."""
    fps = file.settings.fps
    cameras: dict[str, Camera] = {}
    running: list[tuple[CaptureThread, Feed]] = []
    for name, entry in file.settings.cameras.items():
        feed: Feed
        if entry.source == SIM and world:
            from rig.sim.cameras import DEFAULT_SIZE, LockstepCamera, RenderedFeed

            size = devices.size_of(entry, DEFAULT_SIZE)
            if isinstance(clock, SteppedClock):
                camera = LockstepCamera(RenderedFeed(world, name, size, None), clock)
                cameras[name] = stack.enter_context(closing(camera))
                continue
            feed = RenderedFeed(world, name, size, Rate(clock, fps))
        elif isinstance(clock, SteppedClock):
            raise Refused(f"Camera {name} is not simulated, so it cannot run in --lockstep.")
        else:
            feed = devices.make_feed(name, entry, file.folder, fps, clock)
        thread = CaptureThread(name, feed, clock, entry.rotation, noiseless=entry.source == SIM)
        cameras[name] = stack.enter_context(closing(thread))
        running.append((thread, feed))
    for thread, feed in running:
        devices.check_delivery(thread, feed, fps)
    return cameras


def _filled(pose: Pose | None, otherwise: Pose) -> Pose:
    return otherwise if pose is None else np.where(np.isnan(pose), otherwise, pose)


def _pose(typed: Mapping[str, float] | None, origin: str, limits: Limits) -> Pose | None:
    if not typed:
        return None
    refuse_unknown(typed, limits.layout.names, origin, "joint")
    pose = np.array([typed.get(joint, np.nan) for joint in limits.layout.names])
    inside = within_calibration(pose, limits)
    if far := limits.layout.named(np.abs(pose - inside) > limits.profile.chunk_margin_deg):
        raise Refused(f"{origin} has {', '.join(far)} far outside the calibrated range.")
    return inside
