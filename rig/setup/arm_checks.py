"""The doctor's checks of an arm: its calibration, its servos and its bus. They only read."""

import time
from contextlib import ExitStack

import numpy as np
from msgspec.structs import replace as replace_fields

from rig.bench import devices
from rig.bench.config import BenchConfig, label
from rig.bench.settings import ArmEntry
from rig.calibration import likeness
from rig.calibration.file import SO_IDS, Calibration
from rig.clock import RealClock
from rig.errors import Refused
from rig.hardware import registers as reg
from rig.hardware import scan
from rig.hardware.arm import Arm
from rig.hardware.bus import Bus
from rig.hardware.follower import Gains
from rig.hardware.robot import read_whole
from rig.joints import Pose
from rig.safety import watch
from rig.safety.limits import make_limits
from rig.safety.profile import Profile
from rig.setup.findings import Findings

BUS_READS = 100


class ArmChecks:
    """Examines a bench's arms. `findings` gets the lines, and `facts` the rest of a bug report."""

    def __init__(
        self,
        config: BenchConfig,
        profile: Profile | None,
        findings: Findings,
        facts: dict[str, object],
    ) -> None:
        self._config, self._profile = config, profile
        self._findings, self._facts = findings, facts
        self._clock = RealClock()
        self._poses: dict[str, list[Pose]] = {}  # by side: the follower's, and the leader's
        self.round_trip_ms: dict[str, float] = {}  # by arm

    def check(self, name: str, side: str, entry: ArmEntry, stack: ExitStack) -> None:
        """Examine one arm. A side's leader comes after its follower, and is compared with it."""
        config = self._config
        calibration: Calibration | None = None
        bus: Bus | None = None
        with self._findings.trying(f"{name} calibration file"):
            calibration = config.calibration(entry)
            self._findings.note(f"{name} calibration file", "healthy")
        with self._findings.trying(f"{name} port"):
            bus = devices.open_bus(config, entry, side, self._clock, stack)
            self._findings.note(f"{name} port", f"{entry.port} opens")
        if bus is None:
            return
        ids = calibration.ids if calibration else SO_IDS
        answering = [self._servo(f"{name} {joint}", bus, servo) for joint, servo in ids.items()]
        if not (calibration and all(answering)):
            return
        self._facts[f"{name} calibration"] = calibration.entries
        with self._findings.trying(f"{name} calibration"):
            arm = Arm(bus, calibration, name)
            self._findings.note(f"{name} calibration", "matches the servos")
            self._traffic(arm)
            self._compare_arms(arm, side)

    def _compare_arms(self, arm: Arm, side: str) -> None:
        poses = self._poses.setdefault(side, [])
        poses.append(read_whole(arm).state)
        if len(poses) < 2 or len(poses[0]) != len(poses[1]):
            return
        check = label("leader and follower", side)
        with self._findings.trying(check):
            likeness.refuse_mirrored_gripper(poses[0], poses[1], arm.layout)
            try:  # nothing says that they are folded alike now, so the rest is only a warning
                likeness.refuse_unlike(poses[0], poses[1], arm.layout)
            except Refused as unlike:
                self._findings.note(check, unlike.finding, True, unlike.remedy)
            else:
                self._findings.note(check, "no joint reads mirrored or askew")

    def _servo(self, check: str, bus: Bus, servo: int) -> bool:
        with self._findings.trying(check):
            found = scan.describe(bus, servo)
            table = bus.read_settings(servo)
            self._facts[f"{check} registers"] = table.hex()
            version = ".".join(map(str, table[reg.FIRMWARE.span]))
            finding = (
                f"id {servo}, firmware {version}, {found.supply_v:.1f} V, {found.temperature_c} °C"
            )
            if found.model not in reg.MODELS:
                known = " and the ".join(reg.MODELS.values())
                raise Refused(f"It is model {found.model}.", f"rig drives only the {known}.")
            if found.error_bits:
                finding += f", error bits {found.error_bits}"
            self._findings.note(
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
        self.round_trip_ms[arm.name] = trip_ms
        if arm.likely_trouble:
            self._findings.note(f"{arm.name} firmware", "mixed", True, arm.likely_trouble)
        self._findings.note(
            f"{arm.name} bus",
            f"round trip {trip_ms:.1f} ms, {errors} of {BUS_READS} reads repeated",
            trip_ms > 250 / settings.fps or errors > 2,
            arm.likely_trouble
            or "Reseat the cables and avoid USB hubs. Set an FTDI adapter's latency timer to 1.",
        )
        if self._profile:
            of_any_arm = replace_fields(self._profile, joints={})
            limits = make_limits(arm.calibration, of_any_arm, settings.fps, Gains().p)
            with self._findings.trying(f"{arm.name} supply and heat"):
                if fault := watch.health_fault([read_whole(arm)], limits):
                    raise fault
                supply_v = np.array([reading.supply_v for reading in readings[-10:]])
                warm = watch.warm_joints(readings[-1], limits)
                finding = f"{supply_v.min():.1f} to {supply_v.max():.1f} V"
                finding += "".join(f", {event.subject} is warm" for event in warm)
                self._findings.note(
                    f"{arm.name} supply and heat", finding, bool(warm), "Let it cool."
                )
