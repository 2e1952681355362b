"""Safety profiles: safety/NAME.toml."""

from pathlib import Path
from typing import Annotated

import msgspec

from rig.errors import Refused
from rig.files import SHIPPED, Config, find_named, parse, read_toml

type _Speed = Annotated[float, msgspec.Meta(ge=10, le=360)]
type _Angle = Annotated[float, msgspec.Meta(ge=-360, le=360)]
type _Positive = Annotated[float, msgspec.Meta(gt=0)]


class JointProfile(Config, frozen=True):
    min: _Angle = -360
    max: _Angle = 360
    max_speed_deg_s: _Speed | None = None


class Profile(Config, frozen=True):
    max_speed_deg_s: _Speed
    approach_speed_deg_s: _Speed
    chunk_margin_deg: _Positive
    warn_temperature_c: _Positive
    park_temperature_c: _Positive
    min_supply_v: _Positive
    max_supply_v: _Positive
    joints: dict[str, JointProfile] = {}


def load_profile(name: str, folder: Path) -> Profile:
    """The named profile laid over the shipped default, which it may only tighten."""
    path = find_named(folder, "safety", name)
    defaults = read_toml(SHIPPED / "safety" / "default.toml")
    if not (own := read_toml(path)):
        raise Refused(f"{path} is empty, so the arm would run at full speed.", "Was it saved?")
    profile = parse(defaults | own, Profile, path)
    for key, default in defaults.items():
        value = getattr(profile, key)
        if value < default if key.startswith("min_") else value > default:
            raise Refused(
                f"{path}: {key} = {value:g} is looser than the default, {default:g}.",
                "A profile may only tighten limits.",
            )
    return profile
