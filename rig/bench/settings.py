"""The keys of bench.toml."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import msgspec
from msgspec.structs import asdict

from rig.errors import Refused
from rig.files import (
    Config,
    parse,
)
from rig.hardware.follower import Gains
from rig.joints import SIDES, ModelName
from rig.kinematics.base import Base

MIN_TABLE_MM, MAX_TABLE_MM = -300, 300
VIRTUAL, SIM = "virtual", "sim"

type ArmName = Literal["follower", "leader"]
type Kind = Literal["real", "virtual", "sim"]
type _Pixels = Annotated[int, msgspec.Meta(ge=16, le=4096, multiple_of=2)]
type _Pose = dict[str, Annotated[float, msgspec.Meta(ge=-360, le=360)]]
type _Height = Annotated[float, msgspec.Meta(ge=MIN_TABLE_MM, le=MAX_TABLE_MM)]
type CameraName = Annotated[str, msgspec.Meta(pattern=r"^\w[\w-]{0,63}\Z")]


class ArmEntry(Config, frozen=True):
    port: str
    calibration: str | None = None

    @property
    def kind(self) -> Kind:
        return "sim" if self.port == SIM else "virtual" if self.port == VIRTUAL else "real"


class FollowerEntry(ArmEntry, frozen=True):
    rest: _Pose | None = None
    start: _Pose | None = None
    model: ModelName | None = None  # without it, the guards allow for either
    gains: Gains = Gains()


class PlacedEntry(FollowerEntry, frozen=True):
    """One of two followers."""

    base: Base | None = None


class FollowerEntries(Config, frozen=True):
    left: PlacedEntry
    right: PlacedEntry


class LeaderEntries(Config, frozen=True):
    left: ArmEntry
    right: ArmEntry


class TableEntry(Config, frozen=True):
    height_mm: _Height | dict[str, _Height] | None = None  # one for all arms, or one for each side
    guard: bool = True

    def height_of(self, side: str) -> float | None:
        """The table's height as one arm sees it, if it was measured."""
        return self.height_mm.get(side) if isinstance(self.height_mm, dict) else self.height_mm


class CameraEntry(Config, frozen=True):
    source: str | Annotated[int, msgspec.Meta(ge=0, le=999)]
    width: _Pixels | None = None
    height: _Pixels | None = None
    rotation: Literal[0, 90, 180, 270, -90] = 0


class SimEntry(Config, frozen=True):
    world: str | None = None


class SharedSettings(Config, frozen=True, kw_only=True):
    cameras: dict[CameraName, CameraEntry] = {}
    table: TableEntry = TableEntry()
    fps: Annotated[int, msgspec.Meta(ge=5, le=100)] = 30
    safety: str = "default"
    sim: SimEntry = SimEntry()


class OneArm(SharedSettings, frozen=True):
    """The settings of a bench with one follower, whose side is ""."""

    follower: FollowerEntry
    leader: ArmEntry | None = None

    @property
    def followers(self) -> dict[str, FollowerEntry]:
        return {"": self.follower}

    @property
    def leaders(self) -> dict[str, ArmEntry]:
        return {"": self.leader} if self.leader else {}

    @property
    def bases(self) -> dict[str, Base]:
        return {}


class TwoArms(SharedSettings, frozen=True):
    """The settings of a bench with a left and a right follower."""

    follower: FollowerEntries
    leader: LeaderEntries | None = None

    @property
    def followers(self) -> dict[str, FollowerEntry]:
        return asdict(self.follower)

    @property
    def leaders(self) -> dict[str, ArmEntry]:
        return asdict(self.leader) if self.leader else {}

    @property
    def bases(self) -> dict[str, Base]:
        return {side: entry.base for side, entry in asdict(self.follower).items() if entry.base}


type Settings = OneArm | TwoArms


def parse_settings(raw: Mapping[str, Any], origin: object) -> Settings:
    """Check what a bench.toml holds, as the settings of one arm or of two."""
    tables = {arm: raw[arm] for arm in ("follower", "leader") if isinstance(raw.get(arm), dict)}
    if not any(side in table for table in tables.values() for side in SIDES):
        return parse(raw, OneArm, origin)
    for arm, table in tables.items():
        if table.keys() != set(SIDES):
            raise Refused(
                f"{origin}: [{arm}] holds {', '.join(table) or 'nothing'}, and with two arms it "
                "holds just left and right.",
                f"Give each arm all its keys under [{arm}.left] and [{arm}.right]. One arm has a "
                "plain [follower] and [leader].",
            )
    return parse(raw, TwoArms, origin)
