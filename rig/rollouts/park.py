"""`rig park`: puts away an arm that was left holding."""

from contextlib import ExitStack

from rig.bench import devices
from rig.bench.config import BenchConfig
from rig.bench.connect import Bench, open_bench
from rig.bench.settings import ArmEntry
from rig.calibration.file import arm_entries, read_entries, servo_ids
from rig.clock import RealClock
from rig.errors import Fault, Refused, RigError
from rig.hardware.arm import disable_torque
from rig.joints import joint_name
from rig.prompts import Questions
from rig.rollouts.launch import ArmResult, BenchOptions, launch
from rig.rollouts.supervisor import Shutdown, Supervisor


def park(options: BenchOptions, release: bool = False) -> ArmResult:
    """Take the arm to its rest pose and switch its torque off. With `release`, just let go."""
    with launch(options) as opened:
        if not release:  # a hot arm may be parked, so the bench is not checked for fitness
            bench = _open(opened.config, opened.stack)
            return opened.finish(go_to_rest(opened.supervise(bench)))
        if not options.yes:
            both = len(opened.config.settings.followers) > 1
            warning = (
                "Both arms will drop. Support them" if both else "The arm will drop. Support it"
            )
            Questions(yes=False).ask(f"{warning}, then press Enter.", "--yes")
        _let_go(opened.config)
        opened.say("The arm's torque is off.")
        return opened.finish(Shutdown(None, "released"))


def _open(config: BenchConfig, stack: ExitStack) -> Bench:
    """Connect to the bench. If one of two arms fails, the refusal tells how to free the other."""
    try:
        return open_bench(config, stack, cameras=False)
    except Refused as error:
        if config.kind != "real" or len(config.settings.followers) == 1:
            raise
        raise Refused(
            error.cause,
            f"{error.remedy} Neither arm was parked, and both may still be powered. To free "
            "whichever can be reached, support it and run `rig park --release`.".lstrip(),
            error.context,
        ) from None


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
    """Turn torque off where each arm stands, even if its calibration is unhealthy.

    An arm that cannot be reached does not keep the other from being released.
    """
    errors, released = list[RigError](), list[str]()
    for side, entry in config.settings.followers.items():
        try:
            _let_go_of(config, side, entry)
        except RigError as error:
            errors.append(error)
        else:
            released.append(side)
    if errors and released:
        raise errors[0].as_fault("silent", f"Only the {released[0]} arm's torque is off.")
    if errors:
        raise errors[0]


def _let_go_of(config: BenchConfig, side: str, entry: ArmEntry) -> None:
    entries = arm_entries(read_entries(config.calibration_path(entry)))
    ids = {joint_name(side, joint): servo for joint, servo in servo_ids(entries).items()}
    with ExitStack() as stack:
        if stiff := disable_torque(devices.open_bus(config, entry, side, RealClock(), stack), ids):
            raise Fault(
                "silent", f"{', '.join(stiff)} did not confirm it.", "Switch the power off."
            )
