"""Safety profiles: safety/NAME.toml."""

from pathlib import Path
from typing import Annotated

import msgspec

from rig.errors import Refused
from rig.files import Config, find_named, parse, read_toml

type _Speed = Annotated[float, msgspec.Meta(ge=10, le=360)]
type _Angle = Annotated[float, msgspec.Meta(ge=-360, le=360)]
type _Positive = Annotated[float, msgspec.Meta(gt=0)]


class JointProfile(Config, frozen=True):
    min: _Angle = -360
    max: _Angle = 360
    max_speed_deg_s: _Speed | None = None


class Profile(Config, frozen=True):
    """Safety limits. The defaults are the loosest that any file may set."""

    max_speed_deg_s: _Speed = 360.0
    approach_speed_deg_s: _Speed = 60.0
    chunk_margin_deg: _Positive = 25.0
    # Near the table, the gripper sinks at the landing speed and so much more for each mm over it.
    landing_speed_mm_s: Annotated[float, msgspec.Meta(ge=50)] = 150.0
    sink_speed_per_mm: Annotated[float, msgspec.Meta(ge=0)] = 10.0
    max_sink_speed_mm_s: Annotated[float, msgspec.Meta(ge=50)] = 800.0
    warn_temperature_c: _Positive = 60.0
    park_temperature_c: _Positive = 65.0
    min_supply_v: _Positive = 4.3
    max_supply_v: _Positive = 14.0
    joints: dict[str, JointProfile] = {}


def load_profile(name: str, folder: Path) -> Profile:
    """Read the named profile, and refuse it if it loosens any default."""
    path = find_named(folder, "safety", name)
    if not (own := read_toml(path)):
        raise Refused(f"{path} is empty, so the arm would run at full speed.", "Was it saved?")
    profile = parse(own, Profile, path)
    for key in (key for key in own if key != "joints"):
        value, default = getattr(profile, key), getattr(Profile(), key)
        if value < default if key.startswith("min_") else value > default:
            raise Refused(
                f"{path}: {key} = {value:g} is looser than the default, {default:g}.",
                "A profile may only tighten limits.",
            )
    return profile
