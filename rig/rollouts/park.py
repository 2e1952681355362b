"""`rig park`: putting away an arm that was left holding."""

from contextlib import ExitStack

from rig.bench import devices
from rig.bench.config import BenchConfig
from rig.calibration.file import read_entries, servo_ids
from rig.clock import RealClock
from rig.errors import Refused
from rig.hardware.arm import disable_torque
from rig.rollouts.supervisor import Shutdown, Supervisor


def park(supervisor: Supervisor) -> Shutdown:
    if supervisor.loop.found_limp:
        supervisor.operator.say("The arm is limp already.")
        return Shutdown(None, "released")
    if not supervisor.knows_rest():
        raise Refused(
            f"{supervisor.bench.file.path} gives no `rest` pose to go to.",
            "Support the arm, and run `rig park --release`.",
        )
    return supervisor.drive(lambda: None)


def let_go(file: BenchConfig) -> list[str]:
    """Torque off where the arm stands, whatever ails it. Returns any joint that did not confirm."""
    follower = file.settings.follower
    ids = servo_ids(read_entries(file.calibration_path(follower)))
    with ExitStack() as stack:
        return disable_torque(devices.open_bus(file, follower, RealClock(), stack), ids)
