"""`rig doctor`: every part of a bench examined on its own. It writes nothing to a servo."""

import shutil
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import msgspec
import numpy as np

from rig.bench import camera_check, devices
from rig.bench.config import SIM, ArmEntry, BenchConfig, load_bench_config
from rig.bench.connect import open_bench
from rig.calibration.file import SO_IDS, Calibration
from rig.clock import RealClock
from rig.errors import Fault, Refused
from rig.frames import Image
from rig.hardware import registers as reg
from rig.hardware import scan
from rig.hardware.arm import Arm
from rig.hardware.bus import Bus
from rig.hardware.robot import read_whole
from rig.prompts import tell
from rig.recordings.video import VideoWriter
from rig.rollouts.agents import find_agents, start_agent
from rig.safety import watch
from rig.safety.limits import make_limits
from rig.safety.profile import load_profile

BUS_READS = 100
ENCODED_FRAMES = 30
LOW_DISK_GB = 2


@dataclass(frozen=True, slots=True)
class Line:
    check: str
    status: Literal["ok", "warn", "fail"]
    finding: str
    remedy: str = ""


@dataclass(frozen=True, slots=True)
class DoctorResult:
    checks: list[Line]

    @property
    def failed(self) -> bool:
        return any(line.status == "fail" for line in self.checks)


def examine(bench: Path, policy: str | None = None) -> DoctorResult:
    """Check every part of a bench and, if one is named, how a policy fits it."""
    config = load_bench_config(bench)
    if not config.exists:
        tell("There is no bench.toml here. This is the simulated bench.")
    return DoctorResult(_Doctor(config).examine(policy))


class _Doctor:
    def __init__(self, config: BenchConfig) -> None:
        self.lines: list[Line] = []
        self._config, self._clock = config, RealClock()

    def examine(self, policy: str | None) -> list[Line]:
        settings = self._config.settings
        for name, entry in (("follower", settings.follower), ("leader", settings.leader)):
            if entry:
                with ExitStack() as stack:
                    self._arm(name, entry, stack)
        with ExitStack() as stack:
            self._encoders(self._cameras(stack))
        free_gb = shutil.disk_usage(self._config.folder).free / 1e9
        self._note("disk", f"{free_gb:.1f} GB free", free_gb < LOW_DISK_GB, "Free some space.")
        if all(line.status != "fail" for line in self.lines):
            with self._trying("bench"), ExitStack() as stack:
                self._whole(policy, stack)
        elif policy:
            self._note(f"policy {policy}", "not tried", True, "Mend the failures above first.")
        return self.lines

    def _arm(self, name: str, entry: ArmEntry, stack: ExitStack) -> None:
        config = self._config
        calibration: Calibration | None = None
        bus: Bus | None = None
        with self._trying(f"{name} calibration file"):
            calibration = config.calibration(entry)
            self._note(f"{name} calibration file", "healthy")
        with self._trying(f"{name} port"):
            bus = devices.open_bus(config, entry, self._clock, stack)
            self._note(f"{name} port", f"{entry.port} opens")
        if bus is None:
            return
        ids = calibration.ids if calibration else SO_IDS
        answering = [self._servo(f"{name} {joint}", bus, servo) for joint, servo in ids.items()]
        if not (calibration and all(answering)):
            return
        with self._trying(f"{name} calibration"):
            arm = Arm(bus, calibration, name)
            self._note(f"{name} calibration", "matches the servos")
            self._traffic(arm)

    def _servo(self, check: str, bus: Bus, servo: int) -> bool:
        with self._trying(check):
            found = scan.describe(bus, servo)
            finding = f"id {servo}, {found.supply_v:.1f} V, {found.temperature_c} °C"
            if found.model != reg.STS3215:
                raise Refused(f"It is model {found.model}.", "rig drives only STS3215 servos.")
            if found.error_bits:
                finding += f", error bits {found.error_bits}"
            self._note(
                check, finding, bool(found.error_bits), "Let it cool, unloaded, and restart it."
            )
            return True
        return False

    def _traffic(self, arm: Arm) -> None:
        settings = self._config.settings
        readings, times_ms = [], []
        for _ in range(BUS_READS):
            started_s = time.perf_counter()
            readings.append(arm.read())
            times_ms.append(1000 * (time.perf_counter() - started_s))
        trip_ms, errors = float(np.median(times_ms)), sum(reading.retried for reading in readings)
        self._note(
            f"{arm.name} bus",
            f"round trip {trip_ms:.1f} ms, {errors} of {BUS_READS} reads repeated",
            trip_ms > 250 / settings.fps or errors > 2,
            "Reseat the servo cables and avoid USB hubs. Set an FTDI adapter's latency timer to 1.",
        )
        with self._trying("safety profile"):
            profile = load_profile(settings.safety, self._config.folder)
            limits = make_limits(arm.calibration, profile, settings.fps)
            with self._trying(f"{arm.name} supply and heat"):
                if fault := watch.health_fault([read_whole(arm)], limits):
                    raise fault
                supply_v = np.array([reading.supply_v for reading in readings[-10:]])
                warm = watch.warm_joints(readings[-1], limits)
                finding = f"{supply_v.min():.1f} to {supply_v.max():.1f} V"
                finding += "".join(f", {event.subject} is warm" for event in warm)
                self._note(f"{arm.name} supply and heat", finding, bool(warm), "Let it cool.")

    def _cameras(self, stack: ExitStack) -> dict[str, list[Image]]:
        """Some pictures from each camera that works."""
        settings, opened = self._config.settings, []
        for name, entry in settings.cameras.items():
            if entry.source != SIM:
                with self._trying(f"camera {name}"):
                    opened.append(
                        devices.start_camera(
                            name, entry, self._config.folder, settings.fps, self._clock, stack
                        )
                    )
        pictures: dict[str, list[Image]] = {}
        for camera in opened:
            with self._trying(f"camera {camera.name}"):
                devices.check_delivery(camera, settings.fps)
                frames = []
                for _ in range(ENCODED_FRAMES):
                    time.sleep(1.1 * watch.FROZEN_S / ENCODED_FRAMES)
                    frames.append(camera.latest().pixels)
                if fault := watch.camera_fault({camera.name: camera.latest()}, self._clock.now_s()):
                    raise fault
                height, width = frames[0].shape[:2]
                finding = f"{width}x{height} at {camera.rate_hz():.1f} fps, with all cameras open"
                self._note(f"camera {camera.name}", finding)
                pictures[camera.name] = frames
        return pictures

    def _encoders(self, pictures: Mapping[str, list[Image]]) -> None:
        if not pictures:
            return
        fps, started_s = self._config.settings.fps, time.perf_counter()
        with tempfile.TemporaryDirectory() as folder:
            for frames in pictures.values():
                height, width = frames[0].shape[:2]
                with closing(VideoWriter(Path(folder, "trial.mp4"), (width, height), fps)) as video:
                    for frame in frames:
                        video.add(frame)
        cores = (time.perf_counter() - started_s) * fps / ENCODED_FRAMES
        self._note("encoders", f"{cores:.2f} of a core", cores > 0.8, "Lower the cameras' size.")

    def _whole(self, policy: str | None, stack: ExitStack) -> None:
        # The leader is left out, since opening it for use switches its torque off.
        config = replace(
            self._config, settings=msgspec.structs.replace(self._config.settings, leader=None)
        )
        bench = open_bench(config, stack)
        unset = bench.rest is None
        self._note("rest pose", "not set" if unset else "set", unset, "Run `rig calibrate`.")
        comparison = camera_check.compare(bench)
        if comparison.swaps:
            swapped = camera_check.describe_swaps(comparison.swaps)
            self.lines.append(Line("views", "fail", swapped, "`rig run` offers to rebind them."))
        for remark in comparison.remarks:
            self.lines.append(Line("views", "warn", remark.finding, remark.remedy))
        if policy:
            with self._trying(f"policy {policy}"):
                (spec,) = find_agents([policy], config.folder)
                agent = start_agent(spec, config, stack).load(bench)
                self._note(f"policy {policy}", "its cameras, joints and units fit this bench")
                if warmup := agent.warmup:
                    budget_s = warmup.steps / 2 / config.settings.fps
                    took_ms = 1000 * warmup.latency_s
                    self._note(
                        "policy latency",
                        f"{took_ms:.0f} ms; seamless under {budget_s * 1000:.0f} ms",
                        warmup.latency_s > budget_s,
                        "The arm will pause. Try `rig policy optimize`, or `rig serve`.",
                    )

    def _note(self, check: str, finding: str, poor: bool = False, remedy: str = "") -> None:
        self.lines.append(Line(check, "warn" if poor else "ok", finding, remedy if poor else ""))

    @contextmanager
    def _trying(self, check: str) -> Iterator[None]:
        try:
            yield
        except (Refused, Fault) as error:
            self.lines.append(Line(check, "fail", error.finding, error.remedy))
