"""`rig init`: from plugged-in arms and cameras to a bench.toml."""

import os
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import tomlkit

from rig.bench import config, devices, edits
from rig.bench.config import calibration_file, label
from rig.bench.settings import CameraEntry, parse_settings
from rig.calibration.file import SO_IDS
from rig.calibration.health import load_calibration
from rig.calibration.likeness import refuse_unlike
from rig.clock import RealClock
from rig.errors import Refused
from rig.files import resolve, write_atomically
from rig.hardware.arm import Arm
from rig.hardware.feeds import DEFAULT_SIZE
from rig.hardware.robot import read_whole
from rig.joints import SIDES
from rig.prompts import Questions, tell
from rig.setup import discovery
from rig.setup.by_hand import calibrate_by_hand, take_rest
from rig.setup.camera_names import name_cameras
from rig.setup.storing import read_limp, replace_file
from rig.setup.table import TableOptions, measure_table
from rig.setup.views import take_views
from rig.sim.poses import BASES

type Place = tuple[str, str]  # "follower" or "leader", and its side


@dataclass(frozen=True, kw_only=True)
class InitOptions:
    """The answers that flags have given. Whatever is None is asked."""

    ports: Mapping[str, Sequence[str]]  # by "follower" or "leader": PORT, or SIDE=PORT for each
    calibrations: Mapping[str, Sequence[str]]  # likewise
    two_arms: bool = False  # a SIDE says so too
    has_leader: bool | None = None
    calibrate: bool | None = None
    cameras: Sequence[str] | None = None  # NAME=SOURCE
    at_rest: bool | None = None
    force: bool = False
    bench: Path = Path()
    yes: bool = False


@dataclass(frozen=True, slots=True)
class InitResult:
    bench: Path  # the file


def initialise(options: InitOptions) -> InitResult:
    """Find the arms and the cameras, and write bench.toml."""
    folder, questions = options.bench, Questions(options.yes)
    path = folder / config.NAME
    if path.exists() and not options.force:
        raise Refused(f"{path} exists.", "Edit it, or give --force to write a new one.")
    given = _by_arm(options.ports, "port")
    files = _by_arm(options.calibrations, "calibration")
    places = _places(options, [*given, *files], questions)
    folder.mkdir(parents=True, exist_ok=True)
    ports = {
        place: discovery.stable_path(
            discovery.absolute(given[place]), ["serial/by-id", "serial/by-path"]
        )
        if place in given
        else discovery.find_by_unplugging(label(*place), questions)
        for place in places
    }
    if len({os.path.realpath(resolve(port, folder)) for port in ports.values()}) < len(ports):
        raise Refused("Two arms have the same port.", "Give each its own, and try again.")
    cameras = name_cameras(options.cameras, folder, questions)
    text = _bench_text(ports, cameras)
    parse_settings(tomlkit.parse(text).unwrap(), "--camera")
    with ExitStack() as stack:
        arms = {
            place: _adopt(place, port, files.get(place), options, stack)
            for place, port in ports.items()
        }
        followers = {side: arm for (kind, side), arm in arms.items() if kind == "follower" and arm}
        rests = take_rest(followers, questions, options.at_rest) if followers else {}
        for side in rests:
            if leader := arms.get(("leader", side)):
                _refuse_unlike(followers[side], leader, side)
    if path.exists():
        path.replace(path.with_suffix(".toml.old"))
    write_atomically(path, text.encode())
    for side, rest in rests.items():
        edits.set_rest(path, side, rest)
    unready = [place for place, opened in arms.items() if opened is None]
    is_ready = all(kind != "follower" for kind, _ in unready)
    if rests and cameras and is_ready:
        take_views(folder)
    steps = [
        f"rig calibrate --arm {kind}" + f" --side {side}" * bool(side) for kind, side in unready
    ]
    if not (is_ready and _offer_table(folder, questions)):
        steps.append("rig table")
    if ("follower", "") not in arms:
        steps.insert(0, f"fill in each follower's `base` in {config.NAME}")
    tell(f"Wrote {path}. Next: {', then '.join([*steps, 'rig doctor'])}.")
    return InitResult(path)


def _by_arm(typed: Mapping[str, Sequence[str]], what: str) -> dict[Place, str]:
    """The values of flags such as --follower-port, each of which may begin with a side and `=`."""
    values: dict[Place, str] = {}
    for kind, texts in typed.items():
        for text in texts:
            side, equals, value = text.partition("=")
            if not (equals and side.isalpha()):
                side, value = "", text
            if (side and side not in SIDES) or (kind, side) in values or not value:
                raise Refused(
                    f"--{kind}-{what} {text} is not understood.",
                    f"Give it once, or for two arms as left={what.upper()} and as "
                    f"right={what.upper()}.",
                )
            values[kind, side] = value
    return values


def _places(options: InitOptions, named: Sequence[Place], questions: Questions) -> list[Place]:
    """The arms that the bench is to have, given those that flags have `named`."""
    sides = SIDES if options.two_arms or any(side for _, side in named) else ("",)
    if odd := [kind for kind, side in named if side not in sides]:
        raise Refused(
            f"There are two arms, and a --{odd[0]} flag does not say which it is for.",
            "Begin its value with left= or right=.",
        )
    has_leader = bool(options.ports["leader"]) or options.has_leader
    if has_leader is None and not questions.yes:
        question = "Is there a leader arm?" if len(sides) == 1 else "Are there two leader arms?"
        has_leader = questions.confirm(question, "--leader-port or --no-leader")
    return list(product(["follower", "leader"] if has_leader else ["follower"], sides))


def _refuse_unlike(follower: Arm, leader: Arm, side: str) -> None:
    try:
        refuse_unlike(read_whole(follower).state, read_whole(leader).state, follower.layout)
    except Refused as error:
        raise error.as_refusal(f"The {side} arms differ." if side else "") from None


def _offer_table(folder: Path, questions: Questions) -> bool:
    """Offer to measure the table. Returns whether it was."""
    question = "Measure the table's height now, by touching it with the follower's gripper?"
    if not (questions.attended and questions.confirm(question, "--yes")):
        return False
    try:
        measure_table(TableOptions(bench=folder))
    except Refused as error:  # the bench is written, and works without it
        tell(f"{error} `rig table` tries again.")
        return False
    tell("Fold the arm down again.")
    return True


def _adopt(
    place: Place, port: str, given: str | None, options: InitOptions, stack: ExitStack
) -> Arm | None:
    """Find or make an arm's calibration, and copy it into the bench. None if it has none yet."""
    folder, questions, arm = options.bench, Questions(options.yes), label(*place)
    bus, path = (
        devices.open_port(port, folder, RealClock(), stack),
        folder / calibration_file(*place),
    )
    if given:
        match: tuple[Path, Arm] | None = Path(given), Arm(bus, load_calibration(Path(given)), arm)
    else:
        read_limp(bus, SO_IDS)
        match = discovery.matching_calibration(bus, arm, folder)
    if match:
        tell(f"The {arm}'s servos match {match[0]}.")
        if side := place[1]:
            # The bench's own copies are named by an earlier run, which may have been the mistake.
            theirs = match if given else discovery.lerobots_calibration(bus, arm)
            if theirs and (its := _other_side(theirs[0], side)):
                tell(
                    f"By {theirs[0]} it is a {its} arm. If a policy was trained so, it would drive "
                    "the wrong arms: then run `rig init --force` with the sides exchanged."
                )
            elif not theirs and (its := _other_side(match[0], side)):
                tell(f"Until now it was this bench's {its} arm, as in any recordings made so far.")
        if match[0] != path:
            replace_file(path, match[1].calibration)
        return match[1]
    tell(f"No calibration on this machine matches the {arm}'s servos.")
    now = options.calibrate
    if now is None and not questions.yes:
        now = questions.confirm("Calibrate it now?", "--calibrate or --no-calibrate")
    return Arm(bus, calibrate_by_hand(bus, path, questions), arm) if now else None


def _other_side(file: Path, side: str) -> str:
    """The side that a calibration file is named after, unless that is `side`."""
    its = file.stem.rpartition("_")[2]
    return its if its in SIDES and its != side else ""


def _bench_text(ports: Mapping[Place, str], cameras: Mapping[str, CameraEntry]) -> str:
    def toml(value: str | int) -> str:
        return tomlkit.item(value).as_string()

    text = """# This bench. Relative paths start here. `rig doctor` checks all of it.
fps = 30
safety = "default"  # "gentle" for a policy's first try, or your own safety/NAME.toml
"""
    for (arm, side), port in ports.items():
        if arm == "follower" and side != "right":
            text += (
                "\n# `rest` is where torque may go off. `start`, written the same way, is where"
                "\n# every rollout begins; without it, that is `rest`."
            )
        table, file = f"{arm}.{side}".rstrip("."), calibration_file(arm, side)
        text += f"\n[{table}]\nport = {toml(port)}\ncalibration = {toml(file)}\n"
        if arm == "follower" and side:
            text += (
                "# With both bases measured, rig keeps the arms apart. x is forward, and y left.\n"
                f"# base = {{ x_mm = 0, y_mm = {BASES[side].y_mm:g}, yaw_deg = 0 }}\n"
            )
    for name, camera in cameras.items():
        width, height = DEFAULT_SIZE
        size = f"# width = {width}\n# height = {height}"
        if camera.width:
            size = f"width = {camera.width}\nheight = {camera.height}"
        text += (
            f"\n[cameras.{tomlkit.key(name).as_string()}]\nsource = {toml(camera.source)}\n"
            f"{size}\n# rotation = 0  # 90, 180 or 270, clockwise\n"
        )
    return text
