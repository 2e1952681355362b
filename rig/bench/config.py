"""Reads and edits bench.toml. An edit keeps the user's comments and layout."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import tomlkit

from rig.calibration.file import Calibration
from rig.calibration.health import load_calibration
from rig.errors import Refused
from rig.files import SHIPPED, Config, parse, read_toml, read_typed, resolve, write_atomically
from rig.hardware.follower import Gains
from rig.joints import ModelName

NAME = "bench.toml"
MIN_TABLE_MM, MAX_TABLE_MM = -300, 300
VIRTUAL, SIM = "virtual", "sim"

type ArmName = Literal["follower", "leader"]
type _Pixels = Annotated[int, msgspec.Meta(ge=16, le=4096, multiple_of=2)]
type _Pose = dict[str, Annotated[float, msgspec.Meta(ge=-360, le=360)]]
type CameraName = Annotated[str, msgspec.Meta(pattern=r"^\w[\w-]{0,63}\Z")]


class ArmEntry(Config, frozen=True):
    port: str
    calibration: str | None = None


class FollowerEntry(ArmEntry, frozen=True):
    rest: _Pose | None = None
    start: _Pose | None = None
    model: ModelName | None = None  # without it, the guards allow for either
    gains: Gains = Gains()


class TableEntry(Config, frozen=True):
    height_mm: Annotated[float, msgspec.Meta(ge=MIN_TABLE_MM, le=MAX_TABLE_MM)] | None = None
    guard: bool = True


class CameraEntry(Config, frozen=True):
    source: str | Annotated[int, msgspec.Meta(ge=0, le=999)]
    width: _Pixels | None = None
    height: _Pixels | None = None
    rotation: Literal[0, 90, 180, 270, -90] = 0


class Settings(Config, frozen=True):
    follower: FollowerEntry
    leader: ArmEntry | None = None
    cameras: dict[CameraName, CameraEntry] = {}
    table: TableEntry = TableEntry()
    fps: Annotated[int, msgspec.Meta(ge=5, le=100)] = 30
    safety: str = "default"


@dataclass(frozen=True, slots=True)
class BenchConfig:
    folder: Path
    settings: Settings
    exists: bool  # if not, these are the simulated bench's settings

    @property
    def path(self) -> Path:
        return self.folder / NAME

    @property
    def kind(self) -> Literal["real", "virtual", "sim"]:
        port = self.settings.follower.port
        return "sim" if port == SIM else "virtual" if port == VIRTUAL else "real"

    def arm(self, name: str, port: str | None) -> ArmEntry:
        """An arm's entry. A `port` stands in for it while there is no bench.toml yet."""
        entry = getattr(self.settings, name) if self.exists else None
        if port:
            return ArmEntry(port, (entry and entry.calibration) or f"calibration/{name}.json")
        if not isinstance(entry, ArmEntry):
            raise Refused(f"{self.path} names no {name}.", "Give --port, or run `rig init`.")
        return entry

    def calibration_path(self, arm: ArmEntry) -> Path:
        if arm.calibration is not None:
            return resolve(arm.calibration, self.folder)
        if arm.port not in (VIRTUAL, SIM):
            raise Refused(
                f"{self.path}: the arm on {arm.port} needs a `calibration` file.",
                "Name one there, or run `rig init`.",
            )
        return SHIPPED / "calibration" / "sim.json"

    def calibration(self, arm: ArmEntry) -> Calibration:
        path = self.calibration_path(arm)
        if not path.exists():
            raise Refused(f"There is no calibration at {path}.", "`rig calibrate` makes one.")
        return load_calibration(path)


def load_bench_config(folder: Path) -> BenchConfig:
    path = folder / NAME
    if not folder.is_dir():
        raise Refused(f"There is no folder {folder}.")
    exists = path.exists() or path.is_symlink()
    settings = parse(read_toml(path) if exists else {"follower": {"port": SIM}}, Settings, path)
    if settings.follower.port == SIM and not settings.cameras:
        cameras = {name: CameraEntry(SIM) for name in ("wrist", "front")}
        settings = msgspec.structs.replace(settings, cameras=cameras)
    if settings.follower.port == SIM:  # whose arm and table are known
        follower, table = settings.follower, settings.table
        settings = msgspec.structs.replace(
            settings,
            follower=msgspec.structs.replace(follower, model=follower.model or "so100"),
            table=msgspec.structs.replace(table, height_mm=table.height_mm or 0),
        )
    if settings.leader and settings.leader.port == SIM:
        raise Refused(f"{path}: a leader is a real arm, or `virtual`. There is no simulated one.")
    return BenchConfig(folder, settings, exists)


@contextmanager
def _editing(path: Path) -> Iterator[Any]:
    document = tomlkit.parse(read_typed(path))
    yield document
    write_atomically(path.resolve(), tomlkit.dumps(document).encode())


def set_rest(path: Path, pose: Mapping[str, float] | None) -> None:
    with _editing(path) as document:
        document["follower"].pop("rest", None)
        if pose:
            table = tomlkit.inline_table()
            table.update({joint: round(float(value), 1) for joint, value in pose.items()})
            document["follower"]["rest"] = table


def set_table(path: Path, height_mm: float | None, model: ModelName | None = None) -> None:
    """Set or, with None, forget the table's height. A `model` is kept with it."""
    with _editing(path) as document:
        if model:
            document["follower"]["model"] = model
        if height_mm is not None:
            document.setdefault("table", tomlkit.table())["height_mm"] = height_mm
        elif "table" in document:
            document["table"].pop("height_mm", None)


def rebind(path: Path, seen_by: Mapping[str, str]) -> None:
    """Give each name the source of the camera that now shows its view."""
    with _editing(path) as document:
        cameras = document["cameras"]
        sources = {name: cameras[camera]["source"].unwrap() for name, camera in seen_by.items()}
        for name, source in sources.items():
            cameras[name]["source"] = source
