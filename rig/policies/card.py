"""Policy cards: policies/NAME.toml."""

import os
import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import tomlkit

from rig.errors import Refused
from rig.files import (
    HUB_ID,
    Config,
    find_named,
    named_files,
    parse,
    read_toml,
    resolve,
    write_atomically,
)
from rig.options import check_text
from rig.policies.built_in import BUILT_IN
from rig.policies.layout import Layout
from rig.unit_names import UNIT_NAMES, UnitName
from rig.units import Radians

type Count = Annotated[int, msgspec.Meta(ge=1, le=1000)]
type Protocol = Literal["rig", "gr00t", "openpi", "lerobot"]
type Schedule = Literal["overlap", "whole", "ensemble"]
type Solver = Literal["euler", "heun", "rk4", "ddpm", "ddim"]
type Precision = Literal["float32", "bfloat16"]

MAX_FPS = 240
EXPORT_CARD = "card.toml"  # in a folder that `rig policy export` wrote
SOURCE_KEYS = ("revision", "subfolder", "base", "backbone")  # where a checkpoint's parts are
# These concern only the machine that loads the checkpoint.
LOCAL_KEYS = (*SOURCE_KEYS, "device", "precision")
UNITS_HINT = f"{', '.join(UNIT_NAMES[:-1])} or {UNIT_NAMES[-1]}"


class Decode(Config, frozen=True, omit_defaults=True):
    solver: Solver | None = None
    steps: Count | None = None
    draws: Count | None = None
    tickets: str | None = None  # a .npy file
    replan: Count | None = None  # steps of each chunk to execute
    rtc: bool | None = None


class CameraInput(Config, frozen=True, omit_defaults=True):
    camera: str  # empty for a slot that is only padding
    rotation: Literal[0, 90, 180, 270, -90] = 0
    transpose: bool = False


class TrainedOn(Config, frozen=True, omit_defaults=True):
    dataset: str
    episodes: str | tuple[int, ...] | None = None  # such as "0-39,45"; by default all
    exclude: str | tuple[int, ...] | None = None
    eval_split: Annotated[float, msgspec.Meta(ge=0, lt=1)] = 0  # held out, from each task's last


class Card(Config, frozen=True, omit_defaults=True):
    checkpoint: str | None = None
    revision: str | None = None  # of a Hub id: a branch, a tag or a commit
    subfolder: str | None = None  # of a Hub id
    base: str | None = None  # the checkpoint that a PEFT adapter was trained on
    backbone: str | None = None  # the pretrained model that a VLA is built around
    device: str | None = None  # by default the best that is there
    precision: Precision | None = None  # by default the checkpoint's own
    server: str | None = None
    python: str | None = None
    protocol: Protocol = "rig"
    key: str | None = None  # this bench's file from `rig keys`
    optimized: str | None = None  # the folder that `rig policy optimize` wrote
    units: UnitName | None = None
    task: str = ""
    trained_on: tuple[str | TrainedOn, ...] = ()
    simulation_only: bool = False
    compare_only: bool = False  # rig does not know what its values are, so it may not drive
    schedule: Schedule | None = None  # by default as its checkpoint says
    fps: Annotated[float, msgspec.Meta(ge=1, le=MAX_FPS)] | None = None
    calibration: str | None = None
    cameras: dict[str, str | CameraInput] = {}  # the policy's input = the bench's camera
    radians: Radians | None = None
    layout: Layout | None = None  # by default the joints, in its state and its action
    decode: Decode = Decode()
    options: dict[str, Any] = {}

    def __post_init__(self) -> None:
        given: object = self.trained_on
        if isinstance(given, str):  # from Python, where nothing has checked its type
            msgspec.structs.force_setattr(self, "trained_on", (given,))


class NamedCard(msgspec.Struct, frozen=True):
    name: str
    card: Card
    folder: str  # where the card's relative paths start

    def path(self, text: str) -> Path:
        return resolve(text, Path(self.folder))

    def overridden(self, overrides: Sequence[str]) -> "NamedCard":
        card = _parse(plain(self.card), self.name, overrides, Path(self.folder))
        return msgspec.structs.replace(self, card=card)


type PolicyChoice = str | Card | NamedCard  # what `--policy` names, or a Python caller gives


def plain(table: Config) -> dict[str, Any]:
    """The keys that differ from their defaults."""
    keys: dict[str, Any] = msgspec.msgpack.decode(msgspec.msgpack.encode(table))
    return keys


def without_local_keys(card: Card) -> Card:
    """The card as another machine may see it: without its device and its checkpoint's sources."""
    return msgspec.structs.replace(card, **dict.fromkeys(LOCAL_KEYS))


def filled_in(card: Card, defaults: Card, both: str) -> Card:
    """The card, with whatever it leaves out taken from a server's or an export's card.

    They must agree on their units. `both` names the two for that refusal.
    """
    ours, theirs = plain(card), plain(without_local_keys(defaults))
    if len({keys["units"] for keys in (ours, theirs) if "units" in keys}) != 1:
        raise Refused(f"{both} differ in their `units`.", "Leave `units` out.")
    for table in {"cameras", "decode"} & ours.keys() & theirs.keys():
        ours[table] = theirs[table] | ours[table]
    return msgspec.convert(theirs | ours, Card)


def exported_card(folder: Path) -> Card | None:
    """The card that an export's folder carries. None for any other folder."""
    if not (path := folder / EXPORT_CARD).is_file():
        return None
    card = parse(read_toml(path), Card, path)
    if card.units is None:
        raise Refused(f"{path} has lost its `units`.", "Copy the whole export again.")
    calibration, tickets = (
        name and str(resolve(name, folder.absolute()))
        for name in (card.calibration, card.decode.tickets)
    )
    decode = msgspec.structs.replace(card.decode, tickets=tickets)
    return msgspec.structs.replace(card, calibration=calibration, decode=decode)


def load_card(
    name: PolicyChoice,
    bench_folder: Path,
    overrides: Sequence[str] = (),
    units: UnitName | None = None,
) -> NamedCard:
    """Load what `--policy` names: a card or its path, an export or, with `units`, a checkpoint."""
    if isinstance(name, NamedCard):
        return name.overridden(overrides)
    if isinstance(name, Card):
        card = _parse(plain(name), "The card", overrides, Path.cwd())
        origin = (card.python or "").rpartition(":")[0] or card.checkpoint or "server"
        return NamedCard(_checkpoint_name(Path(origin)).removesuffix(".py"), card, str(Path.cwd()))
    path = Path(name).expanduser()
    if not name.lower().endswith(".toml"):
        try:
            path = find_named(bench_folder, "policies", name, BUILT_IN)
        except Refused:
            if name in BUILT_IN:
                raise Refused(f"`{name}` is built in, and has no card.") from None
            if not (path.is_dir() or HUB_ID.fullmatch(name)):
                if "://" in name:
                    remedy = f"Write it with `rig policy add NAME {name}`."
                    raise Refused("A server needs a card.", remedy) from None
                if path.name != name:
                    raise Refused(f"There is no folder {name}.") from None
                raise
            is_export = (path / EXPORT_CARD).is_file()
            if units is None and not is_export:
                raise Refused(
                    "A checkpoint does not say its units.",
                    f"Let `rig policy add NAME {name}` weigh the evidence, or give --units "
                    f"({UNITS_HINT}) to a command that has it.",
                ) from None
            keys = {"checkpoint": name} if is_export else {"checkpoint": name, "units": units}
            card = _parse(keys, name, overrides, Path.cwd())
            return NamedCard(_checkpoint_name(path), card, str(Path.cwd()))
    card = _parse(read_toml(path), path, overrides, path.parent)
    return NamedCard(path.stem, card, str(path.parent.absolute()))


def load_cards(
    names: Sequence[PolicyChoice],
    bench_folder: Path,
    overrides: Sequence[str] = (),
    units: UnitName | None = None,
    units_may_idle: bool = False,
) -> list[NamedCard]:
    """Load a command's cards, and refuse `units` that none of them is in."""
    cards = [load_card(name, bench_folder, overrides, units) for name in names]
    if units and not units_may_idle and all(named.card.units != units for named in cards):
        raise Refused(
            f"--units {units} applies to no policy here. It is only for a bare checkpoint.",
            "A card and an export have their own `units`, and a dataset takes --dataset-units.",
        )
    return cards


def _checkpoint_name(path: Path) -> str:
    """A checkpoint's name: outputs/mine/checkpoints/020000/pretrained_model is mine-020000."""
    parts = [part for part in path.absolute().parts if part != "pretrained_model"]
    return f"{parts[-3]}-{parts[-1]}" if parts[-2:-1] == ["checkpoints"] else parts[-1]


def _parse(raw: dict[str, Any], origin: object, overrides: Sequence[str], folder: Path) -> Card:
    for override in overrides:
        _override(raw, override)
    card = parse(raw, Card, f"{origin} with {', '.join(overrides)}" if overrides else origin)
    if card.checkpoint and (exported := exported_card(resolve(card.checkpoint, folder))):
        card = filled_in(card, exported, f"{origin} and the export that it names")
    if [card.checkpoint, card.server, card.python].count(None) != 2:
        raise Refused(f"{origin} needs exactly one of `checkpoint`, `server` and `python`.")
    if card.units is None and not (card.server and card.protocol == "rig"):
        raise Refused(f"{origin} must say which `units` the policy was trained in: {UNITS_HINT}.")
    if card.device is not None and not re.fullmatch(r"cpu|mps|xpu|cuda(:[1-9]?\d)?", card.device):
        raise Refused(f"{origin}: `device` must be cuda, cuda:N, mps, xpu or cpu.")
    if card.layout:
        card.layout.refuse_mistakes(origin)
    foreign = card.protocol != "rig"
    for key, idle in {
        "protocol": foreign and not card.server,
        "key": card.key and (foreign or not card.server),
        "optimized": card.optimized and not card.checkpoint,
        **{key: getattr(card, key) and not card.checkpoint for key in LOCAL_KEYS},
        "options": card.options and not (card.python or foreign),
    }.items():
        if idle:
            raise Refused(f"{origin}: `{key}` means nothing to this kind of policy.", "Remove it.")
    return card


def _override(raw: dict[str, Any], override: str) -> None:
    check_text("--set", override)
    dotted, equals, text = override.partition("=")
    *tables, key = dotted.strip().split(".")
    for table in tables:
        raw = raw.setdefault(table, {})
        if not isinstance(raw, dict):
            raise Refused(f"--set {override}: `{table}` is not a table.")
    if not equals:
        raise Refused(
            f"--set {override} has no `=`.", "Write it as KEY=VALUE, such as decode.steps=8."
        )
    try:
        raw[key] = tomllib.loads(f"value = {text}")["value"]
    except tomllib.TOMLDecodeError:
        raw[key] = text  # a shell has usually eaten the quotes


@dataclass(frozen=True, slots=True)
class BrokenCard:
    error: str


@dataclass(frozen=True, slots=True)
class CardList:
    policies: dict[str, Card | BrokenCard]


def list_cards(folder: Path) -> CardList:
    """Each card of a bench and each shipped one, or what is wrong with it."""
    cards: dict[str, Card | BrokenCard] = {}
    for name in sorted(named_files(folder, "policies")):
        try:
            cards[name] = load_card(name, folder).card
        except Refused as error:
            cards[name] = BrokenCard(str(error))
    return CardList(cards)


def write_card(path: Path, card: Card) -> None:
    """Write a card as a file that is pleasant to edit."""
    document = tomlkit.item(_without_none(plain(card)))
    if card.cameras:
        document["cameras"].comment("the policy's input = the bench's camera")
    write_atomically(path, tomlkit.dumps(document).encode())


def _without_none(value: Any) -> Any:
    """The value without the keys that TOML cannot write."""
    if isinstance(value, dict):
        return {key: _without_none(inner) for key, inner in value.items() if inner is not None}
    return [_without_none(item) for item in value] if isinstance(value, list) else value


def spec_from(card_folder: Path, spec: str) -> str:
    """A path as a card in that folder spells it: relative within the bench, so both can move."""
    path = Path(spec).expanduser()
    if not path.exists():
        return spec
    path, card_folder = path.resolve(), card_folder.resolve()
    inside = path.is_relative_to(card_folder.parent)
    return Path(os.path.relpath(path, card_folder) if inside else path).as_posix()
