"""A bench, assembled and connected, with nothing powered yet."""

import secrets
from collections.abc import Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import msgspec
import numpy as np

from rig.bench import devices
from rig.bench.config import SIM, BenchConfig, CameraEntry
from rig.bench.environment import Environment, ManualEnvironment
from rig.bench.view_watch import ViewWatch
from rig.calibration.file import Calibration
from rig.clock import Clock, Rate, RealClock, SteppedClock
from rig.control.loop import Loop
from rig.errors import Refused, Remark
from rig.files import refuse_unknown
from rig.frames import Observation
from rig.hardware.arm import Arm
from rig.hardware.bus import Bus
from rig.hardware.camera import Camera, CaptureThread
from rig.hardware.follower import Follower
from rig.hardware.robot import JointSensor
from rig.joints import ELBOW, LIFT, Pose
from rig.kinematics.clearance import Geometry
from rig.kinematics.model import MODELS
from rig.recordings.layout import RecordingSpec
from rig.recordings.notes import EpisodeInfo
from rig.safety.collision import Table, Workspace
from rig.safety.guard import within_calibration
from rig.safety.limits import Limits, make_limits
from rig.safety.profile import load_profile
from rig.sim import poses

if TYPE_CHECKING:
    from rig.sim.world import World

LOCKSTEP_LATENCY_S = 0.1


@dataclass(frozen=True, slots=True)
class Bench:
    """The connected devices of a bench, with the loop that drives them."""

    config: BenchConfig
    calibration: Calibration
    loop: Loop
    rest: Pose | None  # NaN for a joint that the file leaves out
    start: Pose | None
    environment: Environment = field(default_factory=ManualEnvironment)
    leader: JointSensor | None = None
    lockstep: bool = False
    remarks: tuple[Remark, ...] = ()
    views: ViewWatch | None = None
    run: str = field(default_factory=lambda: secrets.token_hex(8))

    @property
    def lockstep_latency_s(self) -> float | None:
        return LOCKSTEP_LATENCY_S if self.lockstep else None

    @property
    def knows_rest(self) -> bool:
        """Whether bench.toml's rest pose places the joints that carry the arm's weight."""
        carrying = self.loop.limits.layout.mask(LIFT, ELBOW)
        return self.rest is not None and not np.isnan(self.rest[carrying]).any()

    def rest_pose(self, found: Pose) -> Pose:
        """The rest pose. A joint that bench.toml leaves out rests where it was `found`."""
        return _filled(self.rest, found)

    def start_pose(self, found: Pose) -> Pose:
        return _filled(self.start, self.rest_pose(found))

    def observe(self, task: str) -> Observation:
        """The joints and the pictures as they are now, outside any tick."""
        images = {name: camera.latest().pixels for name, camera in self.loop.cameras.items()}
        return Observation(self.loop.state, images, task)

    def recording_spec(self) -> RecordingSpec:
        return RecordingSpec(
            fps=self.loop.limits.fps,
            joints=self.loop.limits.layout.names,
            cameras={k: (v.shape[1], v.shape[0]) for k, v in self.observe("").images.items()},
            bench=self.config.kind,
            calibration=msgspec.to_builtins(self.calibration.entries),
        )

    def notes(self, task: str, policy: str) -> EpisodeInfo:
        settings = self.config.settings
        guarded_by = {
            "model": settings.follower.model,
            "gains": settings.follower.gains,
            "table": settings.table,
        }
        return EpisodeInfo(
            bench=self.config.kind,
            calibration=msgspec.to_builtins(self.calibration.entries),
            safety=msgspec.to_builtins(self.loop.limits.profile) | msgspec.to_builtins(guarded_by),
            world=self._world(),
            run=self.run,
            task=task,
            policy=policy,
            lockstep_latency_s=self.lockstep_latency_s,
        )

    def _world(self) -> dict[str, object]:
        """What shapes a trial besides the policy, the safety profile and the scene."""
        settings = self.config.settings
        turned = {name: entry.rotation % 360 for name, entry in settings.cameras.items()}
        world: dict[str, object] = {"rotations": {k: v for k, v in turned.items() if v}}
        if self.config.kind == "sim":
            sizes = {name: [entry.width, entry.height] for name, entry in settings.cameras.items()}
            world |= {
                "arm": settings.follower.model,
                "cameras": sizes,
                "start": settings.follower.start,
            }
        return world


def open_bench(
    config: BenchConfig,
    stack: ExitStack,
    *,
    lockstep: bool = False,
    leader: bool = False,
    cameras: bool = True,
) -> Bench:
    """Connect to a bench's devices, or refuse. `stack` closes them, and nothing is powered."""
    settings, follower = config.settings, config.settings.follower
    if lockstep and (config.kind != "sim" or leader):
        raise Refused("--lockstep is for the simulated bench, without a leader: time must wait.")
    clock: Clock = SteppedClock() if lockstep else RealClock()
    calibration = config.calibration(follower)
    limits = load_limits(config, calibration)
    rest = _pose(follower.rest, f"{config.path}: rest", limits)
    start = _pose(follower.start, f"{config.path}: start", limits)
    if start is not None and (
        outside := limits.layout.named((start < limits.low - 0.1) | (start > limits.high + 0.1))
    ):
        raise Refused(f"{config.path}: start has {', '.join(outside)} outside the safety profile.")
    world = None
    environment: Environment = ManualEnvironment()
    if config.kind == "sim":
        # MuJoCo's renderer takes time and memory that a real bench can spare.
        from rig.sim.environment import SimulatedEnvironment
        from rig.sim.world import World

        rest = devices.software_pose(calibration, follower.rest)
        start = devices.software_pose(calibration, poses.START | (follower.start or {}))
        assert follower.model
        world = World(MODELS[follower.model], calibration, rest, clock)
        environment, bus = SimulatedEnvironment(world), Bus(world.bus.open, clock)
    else:
        bus = devices.open_bus(config, follower, clock, stack)
    arm = Follower(bus, calibration, "follower", follower.gains)
    leading = open_leader(config, calibration, clock, stack) if leader else None
    opened = open_cameras(config, world, clock, stack) if cameras else {}
    # Each camera is checked while the others share the USB bus with it.
    threads = [camera for camera in opened.values() if isinstance(camera, CaptureThread)]
    slow = [devices.check_delivery(camera, settings.fps) for camera in threads]
    table = Table.at(settings.table.height_mm) if settings.table.guard else None
    loop = Loop(
        arm, opened, limits, Workspace(Geometry(limits.layout, follower.model), table), clock
    )
    remarks = tuple(filter(None, slow)) + (
        _remarks_on(arm, leading) if config.kind == "real" else ()
    )
    return Bench(config, calibration, loop, rest, start, environment, leading, lockstep, remarks)


def load_limits(config: BenchConfig, calibration: Calibration) -> Limits:
    """The bench's safety profile, applied to an arm with this calibration."""
    settings = config.settings
    profile = load_profile(settings.safety, config.folder)
    return make_limits(calibration, profile, settings.fps, settings.follower.gains.p)


def open_leader(config: BenchConfig, follower: Calibration, clock: Clock, stack: ExitStack) -> Arm:
    if (entry := config.settings.leader) is None:
        raise Refused(
            "This needs a leader arm.", f"Add a [leader] to {config.path}, or run `rig init`."
        )
    calibration = config.calibration(entry)
    if calibration.layout != follower.layout:
        raise Refused(
            f"The leader's joints, {', '.join(calibration.layout.names)}, are not the follower's."
        )
    leader = Arm(devices.open_bus(config, entry, clock, stack), calibration, "leader")
    if stiff := leader.disable():  # another program may have left it powered
        raise Refused(f"The leader's {', '.join(stiff)} did not confirm that its torque is off.")
    return leader


def open_cameras(
    config: BenchConfig, world: "World | None", clock: Clock, stack: ExitStack
) -> dict[str, Camera]:
    """Start every camera."""
    fps, cameras = config.settings.fps, dict[str, Camera]()
    for name, entry in config.settings.cameras.items():
        if entry.source == SIM and world:
            cameras[name] = _open_simulated_camera(world, name, entry, fps, clock, stack)
        elif isinstance(clock, SteppedClock):
            raise Refused(f"Camera {name} is not simulated, so it cannot run in --lockstep.")
        else:
            cameras[name] = devices.start_camera(name, entry, config.folder, fps, clock, stack)
    return cameras


def _open_simulated_camera(
    world: "World", name: str, entry: CameraEntry, fps: int, clock: Clock, stack: ExitStack
) -> Camera:
    from rig.sim.cameras import DEFAULT_SIZE, LockstepCamera, RenderedFeed

    size = devices.size_of(entry, DEFAULT_SIZE)
    if isinstance(clock, SteppedClock):
        feed = RenderedFeed(world, name, size, None)
        return stack.enter_context(closing(LockstepCamera(feed, clock, entry.rotation)))
    feed = RenderedFeed(world, name, size, Rate(clock, fps))
    thread = CaptureThread(name, feed, clock, entry.rotation, noiseless=True)
    return stack.enter_context(closing(thread))


def _remarks_on(follower: Follower, leader: Arm | None) -> tuple[Remark, ...]:
    remarks = [
        Remark(f"The {arm.name} may fall silent.", arm.likely_trouble)
        for arm in (follower, leader)
        if arm and arm.likely_trouble
    ]
    if changed := follower.changed_gains():
        remedy = "Their own stay saved in them. To run with those, set `gains` in bench.toml."
        remarks.append(Remark(changed, remedy))
    return tuple(remarks)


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
