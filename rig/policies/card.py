"""Policy cards: policies/NAME.toml."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from rig.errors import Refused
from rig.files import Table, find_named, parse, read_toml, resolve
from rig.units import Radians, UnitName

type _Count = Annotated[int, msgspec.Meta(ge=1, le=1000)]


class Decode(Table, frozen=True, omit_defaults=True):
    replan: _Count | None = None  # steps of each chunk to execute


class Card(Table, frozen=True, omit_defaults=True):
    checkpoint: str | None = None
    python: str | None = None
    units: UnitName | None = None
    task: str = ""
    trained_on: tuple[str, ...] = ()
    simulation_only: bool = False
    schedule: Literal["overlap", "whole"] = "overlap"
    fps: Annotated[float, msgspec.Meta(ge=1, le=240)] | None = None
    calibration: str | None = None
    cameras: dict[str, str] = {}  # the policy's input = the bench's camera
    radians: Radians | None = None
    decode: Decode = Decode()
    options: dict[str, Any] = {}


class NamedCard(msgspec.Struct, frozen=True):
    name: str
    card: Card
    folder: str  # where the card's relative paths start

    def path(self, text: str) -> Path:
        return resolve(text, Path(self.folder))


def load_card(name: str, bench_folder: Path, overrides: Sequence[str] = ()) -> NamedCard:
    """`name` is a card among the bench's or the shipped ones, or the path of a card."""
    path = Path(name) if name.endswith(".toml") else find_named(bench_folder, "policies", name)
    raw = read_toml(path)
    for override in overrides:
        _override(raw, override)
    card = parse(raw, Card, f"{path} with --set" if overrides else path)
    if (card.checkpoint is None) == (card.python is None):
        raise Refused(f"{path} needs exactly one of `checkpoint` and `python`.")
    if card.units is None:
        raise Refused(
            f"{path} must say which `units` the policy was trained in: degrees, percent, "
            "legacy-degrees or radians."
        )
    return NamedCard(path.stem, card, str(path.parent.absolute()))


def _override(raw: dict[str, Any], override: str) -> None:
    dotted, equals, text = override.partition("=")
    *tables, key = dotted.strip().split(".")
    for table in tables:
        raw = raw.setdefault(table, {})
        if not isinstance(raw, dict):
            raise Refused(f"--set {override}: `{table}` is not a table.")
    if not equals:
        raise Refused(f"--set {override}: write it as KEY=VALUE, such as decode.steps=8.")
    try:
        raw[key] = tomllib.loads(f"value = {text}")["value"]
    except tomllib.TOMLDecodeError:
        raw[key] = text  # a shell has usually eaten the quotes
