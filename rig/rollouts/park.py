"""`rig park`: puts away an arm that was left holding."""

from contextlib import ExitStack

from rig.bench import devices
from rig.bench.config import BenchConfig
from rig.bench.connect import open_bench
from rig.calibration.file import read_entries, servo_ids
from rig.clock import RealClock
from rig.errors import Fault, Refused
from rig.hardware.arm import disable_torque
from rig.prompts import Questions
from rig.rollouts.launch import ArmResult, BenchOptions, launch
from rig.rollouts.supervisor import Shutdown, Supervisor


def park(options: BenchOptions, release: bool = False) -> ArmResult:
    """Take the arm to its rest pose and switch its torque off. With `release`, just let go."""
    with launch(options) as opened:
        if not release:  # a hot arm may be parked, so the bench is not checked for fitness
            bench = open_bench(opened.config, opened.stack, cameras=False)
            return opened.finish(go_to_rest(opened.supervise(bench)))
        if not options.yes:
            Questions(yes=False).ask("The arm will drop. Support it, then press Enter.", "--yes")
        _let_go(opened.config)
        opened.say("The arm's torque is off.")
        return opened.finish(Shutdown(None, "released"))


def go_to_rest(supervisor: Supervisor) -> Shutdown:
    if supervisor.loop.found_limp:
        supervisor.say("The arm is limp already.")
        return Shutdown(None, "released")
    if not supervisor.bench.knows_rest:
        raise Refused(
            f"{supervisor.bench.config.path} gives no `rest` pose to go to.",
            "Support the arm, and run `rig park --release`.",
        )
    return supervisor.drive(lambda resumed: None)


def _let_go(config: BenchConfig) -> None:
    """Turn torque off where the arm stands, even if its calibration is unhealthy."""
    follower = config.settings.follower
    ids = servo_ids(read_entries(config.calibration_path(follower)))
    with ExitStack() as stack:
        if stiff := disable_torque(devices.open_bus(config, follower, RealClock(), stack), ids):
            raise Fault(
                "silent", f"{', '.join(stiff)} did not confirm it.", "Switch the power off."
            )
