"""Reads bench.toml, and the world of a simulated bench."""

import math
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec.structs import asdict, replace

from rig.bench.settings import (
    SIM,
    ArmEntry,
    ArmName,
    CameraEntry,
    FollowerEntries,
    FollowerEntry,
    Kind,
    OneArm,
    PlacedEntry,
    Settings,
    SharedSettings,
    TableEntry,
    TwoArms,
    parse_settings,
)
from rig.calibration.file import Calibration
from rig.calibration.health import load_calibration
from rig.errors import Refused
from rig.files import (
    read_toml,
    refuse_unknown,
    resolve,
)
from rig.joints import SIDES, ModelName
from rig.sim import poses
from rig.sim.world_file import DEFAULT_WORLD, WorldFile, load_world

NAME = "bench.toml"
NEAREST_BASES_MM = 80  # a base is wider than this


def label(arm: str, side: str) -> str:
    """What messages call an arm, such as "left follower"."""
    return f"{side} {arm}".lstrip()


def calibration_file(arm: str, side: str) -> str:
    """Where an arm's calibration goes by default. LeRobot ends two arms' files in the same way."""
    return f"calibration/{arm}_{side}.json" if side else f"calibration/{arm}.json"


@dataclass(frozen=True, slots=True)
class BenchConfig:
    folder: Path
    settings: Settings
    exists: bool  # if not, these are the simulated bench's settings
    world: WorldFile | None = None  # of a simulated bench

    @property
    def path(self) -> Path:
        return self.folder / NAME

    @property
    def kind(self) -> Kind:
        return next(iter(self.settings.followers.values())).kind

    @property
    def models(self) -> dict[str, ModelName | None]:
        """Each follower's model, by its side, where bench.toml names one."""
        return {side: entry.model for side, entry in self.settings.followers.items()}

    @property
    def entries(self) -> dict[str, ArmEntry]:
        """Every follower's and leader's entry, by its `label`."""
        arms: dict[str, Mapping[str, ArmEntry]] = {
            "follower": self.settings.followers,
            "leader": self.settings.leaders,
        }
        return {label(arm, side): each for arm in arms for side, each in arms[arm].items()}

    def sides(self, side: str | None) -> list[str]:
        """The arms that a command's --side means, which without it are all."""
        if side and self.exists and side not in self.settings.followers:
            raise Refused(f"{self.path} has one follower, and no {side} one.", "Leave --side out.")
        return [side] if side else list(self.settings.followers)

    def arm(self, name: ArmName, side: str, port: str | None) -> ArmEntry:
        """An arm's entry. A `port` stands in for it while there is no bench.toml yet."""
        entries = self.settings.followers if name == "follower" else self.settings.leaders
        entry = entries.get(side) if self.exists else None
        if port:
            return ArmEntry(port, (entry and entry.calibration) or calibration_file(name, side))
        if entry is None:
            raise Refused(f"{self.path} names no {name}.", "Give --port, or run `rig init`.")
        return entry

    def calibration_path(self, arm: ArmEntry) -> Path:
        if arm.calibration is not None:
            return resolve(arm.calibration, self.folder)
        if arm.kind == "real":
            raise Refused(
                f"{self.path}: the arm on {arm.port} needs a `calibration` file.",
                "Name one there, or run `rig init`.",
            )
        return poses.CALIBRATION

    def calibration(self, arm: ArmEntry, side: str = "") -> Calibration:
        """An arm's calibration. With a `side`, its joints are named as in the whole robot."""
        path = self.calibration_path(arm)
        if not path.exists():
            raise Refused(f"There is no calibration at {path}.", "`rig calibrate` makes one.")
        return Calibration.of_arms({side: load_calibration(path)})

    def robot_calibration(self) -> Calibration:
        """The calibration of all followers together."""
        followers = self.settings.followers
        return Calibration.of_arms({side: self.calibration(followers[side]) for side in followers})


def load_bench_config(folder: Path, world: str | None = None) -> BenchConfig:
    """Read a folder's bench.toml. With a `world`, the bench is simulated, whatever its ports."""
    path = folder / NAME
    if not folder.is_dir():
        raise Refused(f"There is no folder {folder}.")
    exists = path.exists() or path.is_symlink()
    raw = read_toml(path) if exists else {"sim": {}}
    if "sim" in raw and "follower" not in raw:
        raw["follower"] = {"port": SIM}
    settings, file = parse_settings(raw, path), None
    if isinstance(settings, TwoArms):
        _refuse_mixed_pair(settings, path)
    if world is not None or any(entry.port == SIM for entry in settings.followers.values()):
        named = settings.sim.world or DEFAULT_WORLD
        file = load_world(folder, named if world is None else world)
        settings = _simulated(settings, file, path)
    elif settings.sim.world:
        raise Refused(
            f"{path} has a `sim.world`, and its follower is not simulated.",
            'Set port = "sim". Or take [sim] out, and give --world to simulate one command.',
        )
    if any(entry.port == SIM for entry in settings.leaders.values()):
        raise Refused(f"{path}: a leader is a real arm, or `virtual`. There is no simulated one.")
    if isinstance(heights := settings.table.height_mm, dict):
        sides = list(filter(None, settings.followers))
        refuse_unknown(heights, sides, f"{path}: `table.height_mm`", "side of this bench")
    if isinstance(settings, TwoArms):
        _refuse_odd_pair(settings, path)
    return BenchConfig(folder, settings, exists, file)


def _simulated(settings: Settings, world: WorldFile, path: Path) -> Settings:
    """The settings with what a world says of the arms, the table and the cameras.

    What bench.toml says of simulated arms stands. Of real ones, only their ranges and gains do.
    """
    arm, followers = world.keys.arm, settings.followers
    if all(entry.port != SIM for entry in followers.values()):
        followers = {
            side: FollowerEntry(SIM, entry.calibration, gains=entry.gains)
            for side, entry in followers.items()
        }
        settings = replace(settings, cameras={}, table=TableEntry())
    if arm.bases and isinstance(settings, OneArm):
        if settings.leader:
            raise Refused(f"The world {world.name} has two arms, and {path} has one leader.")
        followers = dict.fromkeys(SIDES, followers[""])
    entries: dict[str, dict[str, Any]] = {
        side: asdict(each) | {"model": each.model or arm.model} for side, each in followers.items()
    }
    shared = {key: getattr(settings, key) for key in SharedSettings.__struct_fields__}
    cameras = world.keys.cameras_of(entries)
    own = [name for name, entry in settings.cameras.items() if entry.source == SIM]
    refuse_unknown(own, cameras, f"{path}: [cameras]", f"camera of the world {world.name}")
    shared["cameras"] = settings.cameras or dict.fromkeys(cameras, CameraEntry(SIM))
    shared["table"] = replace(settings.table, height_mm=settings.table.height_mm or 0)
    if isinstance(settings, OneArm) and not arm.bases:
        return OneArm(FollowerEntry(**entries[""]), settings.leader, **shared)
    bases = poses.BASES | arm.placed | settings.bases
    placed = {
        side: replace(PlacedEntry(**each), base=bases[side]) for side, each in entries.items()
    }
    leaders = settings.leader if isinstance(settings, TwoArms) else None
    return TwoArms(FollowerEntries(**placed), leaders, **shared)


def _refuse_mixed_pair(settings: TwoArms, path: Path) -> None:
    left, right = settings.follower.left, settings.follower.right
    if left.kind != right.kind:
        raise Refused(
            f"{path}: the followers must both be real, both `virtual` or both `sim`.",
            f"Their ports are `{left.port}` and `{right.port}`.",
        )


def _refuse_odd_pair(settings: TwoArms, path: Path) -> None:
    arms = [*settings.followers.values(), *settings.leaders.values()]
    ports = [arm.port for arm in arms if arm.kind == "real"]
    devices = [os.path.realpath(resolve(port, path.parent)) for port in ports]
    for port, device in zip(ports, devices, strict=True):
        if (count := devices.count(device)) > 1:
            raise Refused(f"{path}: {count} arms have the port {port}.", "Give each its own.")
    if len(bases := settings.bases) == 1:
        raise Refused(
            f"{path}: only the {next(iter(bases))} follower has a `base`.",
            "Give both theirs, so that rig can keep them apart.",
        )
    places_mm = [(base.x_mm, base.y_mm) for base in bases.values()]
    if bases and (apart_mm := math.dist(*places_mm)) < NEAREST_BASES_MM:
        raise Refused(
            f"{path}: the bases stand {apart_mm:g} mm apart, which is inside each other.",
            "Give each `base` in millimetres, from the same point of the table.",
        )
