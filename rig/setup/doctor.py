"""`rig doctor`: every part of a bench examined on its own. Only --move writes to a servo."""

import shutil
from contextlib import ExitStack
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from msgspec.structs import replace as replace_fields

from rig.bench import camera_check
from rig.bench.config import BenchConfig, label, load_bench_config
from rig.bench.connect import Bench, open_bench
from rig.bench.guards import load_limits, remarks_on_bases
from rig.bench.view_watch import describe_swaps
from rig.errors import Refused, RigError
from rig.kinematics.separation import FAR_MM, SPARE_MM
from rig.options import check_writable
from rig.policies.built_in import BUILT_IN
from rig.probing.probe import ProbeOptions, run_probe
from rig.progress import Progress
from rig.prompts import Questions, tell
from rig.rollouts.agents import find_agents, start_agent
from rig.rollouts.launch import BenchOptions, launch
from rig.safety.profile import load_profile
from rig.safety.workspace import OVERLAP_MM, UNDER_BASE_MM
from rig.setup import first_move
from rig.setup.arm_checks import ArmChecks
from rig.setup.bug_report import is_report, write_report
from rig.setup.camera_checks import check_cameras
from rig.setup.findings import Findings, Line, Status
from rig.setup.first_move import Movement
from rig.setup.table import LIKELY_WITHIN_MM

LOW_DISK_GB = 2


@dataclass(frozen=True, kw_only=True)
class DoctorOptions(BenchOptions):
    policy: str | None = None
    move: bool = False
    report: Path | None = None


@dataclass(frozen=True, slots=True)
class DoctorResult:
    checks: list[Line]
    round_trip_ms: dict[str, float]  # by arm
    moves: list[Movement]

    @property
    def failed(self) -> bool:
        return any(line.status == "fail" for line in self.checks)


def examine(options: DoctorOptions) -> DoctorResult:
    """Check every part of a bench and, as asked, how a policy fits it and how its joints move."""
    check_writable(options.report)
    if options.report and options.report.exists() and not is_report(options.report):
        raise Refused(f"{options.report} exists, and is no report of rig's.", "Name a new file.")
    facts: dict[str, object] = {}
    try:
        config = load_bench_config(options.bench)
        if not (config.exists or options.move):  # which says so itself
            tell("There is no bench.toml here. This is the simulated bench.")
        facts["bench"] = config.settings
        result = _Doctor(config, facts).examine(options)
        facts |= asdict(result)
        return result
    except Refused as error:
        facts["error"] = str(error)
        raise
    finally:
        if options.report:
            write_report(options.report, options.bench, facts)
            tell(f"Wrote {options.report}. Read it before you send it.")


class _Doctor(Findings):
    """`facts` gets what a bug report needs besides the lines."""

    def __init__(self, config: BenchConfig, facts: dict[str, object]) -> None:
        super().__init__()
        self._config, self._facts = config, facts

    def examine(self, options: DoctorOptions) -> DoctorResult:
        settings, profile, moves = self._config.settings, None, []
        with self.trying("safety profile"):
            profile = load_profile(settings.safety, self._config.folder)
        arms = ArmChecks(self._config, profile, self, self._facts)
        for arm, entries in (("follower", settings.followers), ("leader", settings.leaders)):
            for side, entry in entries.items():
                with ExitStack() as stack:
                    arms.check(label(arm, side), side, entry, stack)
        if not self.failed:
            with self.trying("safety profile"):
                load_limits(self._config)
        for side in settings.followers:
            self._table(side)
        if options.move and self.failed:
            self.note("move", "not tried", True, "Mend the failures above first.")
        elif options.move:
            moves = self._move(options)
        check_cameras(self._config, self)
        free_gb = shutil.disk_usage(self._config.folder).free / 1e9
        self.note("disk", f"{free_gb:.1f} GB free", free_gb < LOW_DISK_GB, "Free some space.")
        if not self.failed:
            with self.trying("bench"), ExitStack() as stack:
                self._whole(options.policy, stack)
            if options.policy:
                self._probe(options.policy)
        elif options.policy:
            self.note(
                f"policy {options.policy}", "not tried", True, "Mend the failures above first."
            )
        return DoctorResult(self.lines, arms.round_trip_ms, moves)

    def _table(self, side: str) -> None:
        table, check = self._config.settings.table, label("table", side)
        if not table.guard:
            remedy = "Remove `guard = false`, unless the arm works below the table's edge."
            self.note(check, "its guard is off", True, remedy)
        elif (height_mm := table.height_of(side)) is None:
            finding = f"not measured, so the gripper may go {UNDER_BASE_MM} mm under the base"
            self.note(check, finding, True, "Run `rig table`.")
        else:
            is_far = abs(height_mm) > LIKELY_WITHIN_MM
            remedy = "That is far from the base's underside. If it is wrong, run `rig table`."
            self.note(check, f"measured, at {height_mm:g} mm", is_far, remedy)

    def _bases(self, bench: Bench) -> None:
        for remark in remarks_on_bases(bench.config):
            self.note("bases", remark.finding, True, remark.remedy)
        if bench.config.settings.bases:
            room_mm = bench.loop.workspace.between_mm(bench.loop.state)
            at_least = "at least " * (room_mm > FAR_MM - SPARE_MM - 1)
            self.note(
                "bases",
                f"the arms are kept apart, and have {at_least}{room_mm:.0f} mm of room now",
                room_mm < -OVERLAP_MM,
                "If they are not that close, measure each `base` again. If they are, part them.",
            )

    def _move(self, options: DoctorOptions) -> list[Movement]:
        with self.trying("move"), launch(options) as opened:
            settings = replace_fields(opened.config.settings, fps=first_move.FPS)
            bench = open_bench(
                replace(opened.config, settings=settings), opened.stack, cameras=False
            )
            if not bench.loop.found_limp:
                raise Refused("The arm is powered.", "Put it away with `rig park` first.")
            if opened.config.kind == "real" and not options.yes:
                Questions(yes=False).ask(
                    "Each joint will move by a few degrees. With the arm at rest and a hand near "
                    "the power switch, press Enter.",
                    "--yes",
                )
            return first_move.try_joints(opened.supervise(bench), self)
        return []

    def _whole(self, policy: str | None, stack: ExitStack) -> None:
        # The leader is left out, since opening it for use switches its torque off.
        config = replace(self._config, settings=replace_fields(self._config.settings, leader=None))
        bench = open_bench(config, stack)
        if config.kind == "real":
            self.note("gains", bench.loop.robot.changed_gains() or "the servos have them already")
        for side, entry in config.settings.followers.items():
            unset = not entry.rest and config.kind != "sim"
            finding = "not set" if unset else "set"
            self.note(label("rest pose", side), finding, unset, "Run `rig calibrate`.")
        self._bases(bench)
        comparison = camera_check.compare(bench)
        if comparison.swaps:
            swapped = describe_swaps(comparison.swaps)
            self.lines.append(Line("views", "fail", swapped, "`rig run` offers to rebind them."))
        for remark in comparison.remarks:
            self.lines.append(Line("views", "warn", remark.finding, remark.remedy))
        if policy:
            with self.trying(f"policy {policy}"):
                (spec,) = find_agents([policy], config.folder)
                with Progress("Loading the policy"):
                    agent = start_agent(spec, config, stack).load(bench)
                self.note(
                    f"policy {policy}", "this bench has its cameras and joints, and its units fit"
                )
                if warmup := agent.warmup:
                    budget_s = warmup.steps / 2 / config.settings.fps
                    took_ms = 1000 * warmup.latency_s
                    self.note(
                        "policy latency",
                        f"{took_ms:.0f} ms; seamless under {budget_s * 1000:.0f} ms",
                        warmup.latency_s > budget_s,
                        "The arm will pause. Try `rig policy optimize`, or `rig serve`.",
                    )

    def _probe(self, policy: str) -> None:
        """Hold the cameras against the training pictures. A camera's name proves nothing."""
        if policy in BUILT_IN:
            return
        try:
            result = run_probe(
                ProbeOptions(policy=policy, bench=self._config.folder, may_fetch=False)
            )
        except RigError as error:
            if not self.failed:  # which is then the cause, and has been told
                self.note("probe", f"not run. {error}")
            return
        if swapped := result.swapped:
            status: Status = "fail" if result.is_surely_swapped else "warn"
            self.lines.append(Line("probe", status, swapped.finding, swapped.remedy))
        for name, camera in result.cameras.items():
            like = "like" if camera.familiar else "unlike"
            self.note(
                f"probe {name}",
                f"ratio {camera.ratio:.2f}, {like} the training pictures",
                not camera.familiar,
                f"See {result.picture}. Set the camera, its size, the scene and the arm "
                "as in training.",
            )
        for remark in result.remarks:
            self.note("probe", remark.finding, True, remark.remedy)
