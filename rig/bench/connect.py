"""A bench, assembled and connected, with nothing powered yet."""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import msgspec
import numpy as np

from rig.bench import devices
from rig.bench.config import BenchConfig, label
from rig.bench.environment import Environment, ManualEnvironment
from rig.bench.guards import load_limits, load_workspace, remarks_on_bases
from rig.bench.settings import SIM, CameraEntry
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
from rig.hardware.pair import FollowerPair, Pair
from rig.hardware.robot import JointSensor, Robot
from rig.joints import ELBOW, LIFT, Pose, joint_name
from rig.kinematics.model import MODELS
from rig.recordings.layout import RecordingSpec
from rig.recordings.notes import EpisodeInfo
from rig.safety.guard import within_calibration
from rig.safety.limits import Limits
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
        return devices.filled(self.rest, found)

    def start_pose(self, found: Pose) -> Pose:
        return devices.filled(self.start, self.rest_pose(found))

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
            "model": self._of_followers("model"),
            "gains": self._of_followers("gains"),
            "table": settings.table,
        } | ({"bases": settings.bases} if settings.bases else {})
        return EpisodeInfo(
            bench=self.config.kind,
            calibration=msgspec.to_builtins(self.calibration.entries),
            safety=msgspec.to_builtins(self.loop.limits.profile) | msgspec.to_builtins(guarded_by),
            world=self._world(),
            simulated=self.environment.world_info,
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
                "arm": self._of_followers("model"),
                "cameras": sizes,
                "start": self._of_followers("start"),
            }
        return world

    def _of_followers(self, key: str) -> object:
        """The follower's value of a key in bench.toml. For two, it is a table by side."""
        followers = self.config.settings.followers
        values = {side: getattr(entry, key) for side, entry in followers.items()}
        return values.get("", values)


def open_bench(
    config: BenchConfig,
    stack: ExitStack,
    *,
    lockstep: bool = False,
    leader: bool = False,
    cameras: bool = True,
) -> Bench:
    """Connect to a bench's devices, or refuse. `stack` closes them, and nothing is powered."""
    settings = config.settings
    if lockstep and (config.kind != "sim" or leader):
        raise Refused("--lockstep is for the simulated bench, without a leader: time must wait.")
    clock: Clock = SteppedClock() if lockstep else RealClock()
    calibration = config.robot_calibration()
    limits = load_limits(config)
    rest, start = _pose(config, "rest", limits), _pose(config, "start", limits)
    if start is not None and (
        outside := limits.layout.named((start < limits.low - 0.1) | (start > limits.high + 0.1))
    ):
        raise Refused(f"{config.path}: start has {', '.join(outside)} outside the safety profile.")
    world = None
    environment: Environment = ManualEnvironment()
    if config.world:
        # MuJoCo's renderer takes time and memory that a real bench can spare.
        from rig.sim.environment import SimulatedEnvironment
        from rig.sim.world import World

        rest = devices.software_pose(calibration, poses.REST, rest)
        start = devices.software_pose(calibration, poses.START | config.world.keys.arm.start, start)
        models = {side: MODELS[model] for side, model in config.models.items() if model}
        world = World(config.world, models, settings.bases, calibration, rest, clock)
        environment = SimulatedEnvironment(world, rest, start)
    arms = _open_followers(config, world, clock, stack)
    leaders = _open_leaders(config, arms, clock, stack) if leader else []
    opened = open_cameras(config, world, clock, stack) if cameras else {}
    # Each camera is checked while the others share the USB bus with it.
    threads = [camera for camera in opened.values() if isinstance(camera, CaptureThread)]
    slow = [devices.check_delivery(camera, settings.fps) for camera in threads]
    robot = arms[0] if len(arms) == 1 else FollowerPair(arms, "follower")
    leading = Pair(leaders, "leader") if len(leaders) > 1 else next(iter(leaders), None)
    loop = Loop(robot, opened, limits, load_workspace(config, limits.layout), clock)
    remarks = (*filter(None, slow), *remarks_on_bases(config))
    if config.kind == "real":
        remarks += _remarks_on(robot, [*arms, *leaders])
    return Bench(config, calibration, loop, rest, start, environment, leading, lockstep, remarks)


def _open_followers(
    config: BenchConfig, world: "World | None", clock: Clock, stack: ExitStack
) -> list[Follower]:
    return [
        Follower(
            Bus(world.buses[side].open, clock)
            if world
            else devices.open_bus(config, entry, side, clock, stack),
            config.calibration(entry, side),
            label("follower", side),
            entry.gains,
        )
        for side, entry in config.settings.followers.items()
    ]


def _open_leaders(
    config: BenchConfig, followers: Sequence[Follower], clock: Clock, stack: ExitStack
) -> list[Arm]:
    if not (entries := config.settings.leaders):
        tables = "a [leader]" if len(followers) == 1 else "[leader.left] and [leader.right]"
        raise Refused(
            "This needs a leader arm.", f"Add {tables} to {config.path}, or run `rig init`."
        )
    leaders = []
    for (side, entry), follower in zip(entries.items(), followers, strict=True):
        calibration, name = config.calibration(entry, side), label("leader", side)
        if calibration.layout != follower.layout:
            raise Refused(
                f"The {name}'s joints, {', '.join(calibration.layout.names)}, are not the "
                "follower's."
            )
        leaders.append(Arm(devices.open_bus(config, entry, side, clock, stack), calibration, name))
        if stiff := leaders[-1].disable():  # another program may have left it powered
            raise Refused(
                f"The {name}'s {', '.join(stiff)} did not confirm that its torque is off."
            )
    return leaders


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
    from rig.sim.cameras import LockstepCamera, RenderedFeed

    _, own = world.keys.cameras_of(world.arms)[name]
    size = devices.size_of(entry, (own.width, own.height))
    if isinstance(clock, SteppedClock):
        feed = RenderedFeed(world, name, size, None)
        return stack.enter_context(closing(LockstepCamera(feed, clock, entry.rotation)))
    feed = RenderedFeed(world, name, size, Rate(clock, fps))
    thread = CaptureThread(name, feed, clock, entry.rotation, noiseless=True)
    return stack.enter_context(closing(thread))


def _remarks_on(robot: Robot, arms: Sequence[Arm]) -> tuple[Remark, ...]:
    remarks = [
        Remark(f"The {arm.name} may fall silent.", arm.likely_trouble)
        for arm in arms
        if arm.likely_trouble
    ]
    if changed := robot.changed_gains():
        remedy = "Their own stay saved in them. To run with those, set `gains` in bench.toml."
        remarks.append(Remark(changed, remedy))
    return tuple(remarks)


def _pose(config: BenchConfig, key: str, limits: Limits) -> Pose | None:
    """The followers' `rest` or `start` in bench.toml, with NaN for a joint that it leaves out."""
    origin, typed = f"{config.path}: {key}", dict[str, float]()
    for side, entry in config.settings.followers.items():
        own: Mapping[str, float] = getattr(entry, key) or {}
        refuse_unknown(own, config.calibration(entry).layout.names, origin, "joint")
        typed |= {joint_name(side, joint): value for joint, value in own.items()}
    if not typed:
        return None
    pose = np.array([typed.get(joint, np.nan) for joint in limits.layout.names])
    inside = within_calibration(pose, limits)
    if far := limits.layout.named(np.abs(pose - inside) > limits.profile.chunk_margin_deg):
        raise Refused(f"{origin} has {', '.join(far)} far outside the calibrated range.")
    return inside
