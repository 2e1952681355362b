"""Reads `worlds/NAME.toml`, with every file that it names."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import msgspec

from rig.errors import Refused
from rig.files import find_named, parse, read_toml, refuse_unknown, resolve
from rig.recordings.notes import WorldInfo
from rig.sim.world_check import check_world
from rig.sim.world_keys import WorldKeys

DEFAULT_WORLD = "cube"
MAX_FILE_BYTES = 64 << 20
FILE_KEYS = ("mjcf", "mesh", "background", "texture", "scorer")

type Changes = Mapping[str, Any]  # keys of a world, as nested tables or with dots


@dataclass(frozen=True, slots=True)
class WorldFile:
    """A world. It holds its files' contents, so that a worker on another machine needs none."""

    path: Path
    keys: WorldKeys
    files: Mapping[str, bytes] = field(repr=False)  # by the key that names each
    info: WorldInfo

    @property
    def name(self) -> str:
        return self.path.stem

    def changed(self, changes: Changes, origin: object = None) -> "WorldFile":
        """The world with some keys set otherwise. `origin` says where they were typed."""
        if not changes:
            return self
        raw, tables = msgspec.json.decode(msgspec.json.encode(self.keys)), _nested(changes)
        if isinstance(objects := tables.get("objects"), dict):  # one with a shape may be a new one
            edited = [
                n for n, each in objects.items() if isinstance(each, dict) and "shape" not in each
            ]
            refuse_unknown(edited, self.keys.objects, f"{origin or self.path}: `objects`", "object")
        other = _read(self.path, _merged(raw, tables), origin or self.path)
        info = msgspec.structs.replace(self.info, hash=other.info.hash, changes=tables)
        return replace(other, info=info)

    def refusal(self, key: str, mistake: str, remedy: str = "") -> Refused:
        return Refused(f"{self.path}: `{key}` {mistake}", remedy)


def find_world(folder: Path, name: str) -> Path:
    """The file of a world: one of the bench's or a shipped one by its name, or else by its path."""
    if name.lower().endswith(".toml") and (path := Path(name).expanduser()).is_file():
        return path.absolute()
    return find_named(folder, "worlds", name.removesuffix(".toml")).absolute()


def load_world(folder: Path, name: str) -> WorldFile:
    """Read the world that `name` means at the bench in `folder`."""
    path = find_world(folder, name)
    return _read(path, read_toml(path), path)


def anchored(changes: Changes, folder: Path, origin: str) -> dict[str, Any]:
    """Changes that were typed in a file in `folder`, with the files that they name made whole."""

    def whole(key: str, value: Any) -> Any:
        if isinstance(value, dict):
            return {inner: whole(inner, each) for inner, each in value.items()}
        return str(resolve(value, folder)) if key in FILE_KEYS and isinstance(value, str) else value

    try:
        return dict(whole("", _nested(changes)))
    except RecursionError:
        raise Refused(f"{origin}: `world` is nested deeper than any key of a world.") from None


def _read(path: Path, raw: object, origin: object) -> WorldFile:
    keys = parse(raw, WorldKeys, origin)
    check_world(keys, origin)
    paths = {key: resolve(typed, path.parent) for key, typed in _named_files(keys)}
    files = {key: _contents(each, key, origin) for key, each in paths.items()}
    if "mjcf" in files:
        for name in _mjcf_assets(files["mjcf"], origin):
            files[f"mjcf/{name}"] = _contents(paths["mjcf"].parent / name, "mjcf", origin)
    digests = {key: hashlib.sha256(contents).hexdigest() for key, contents in files.items()}
    function = (keys.goal.scorer or "").rpartition(":")[2]
    # Tables keep their order, since that of the objects decides which draws each one gets.
    digest = hashlib.sha256(msgspec.json.encode((_stated(keys), digests, function))).hexdigest()
    return WorldFile(path, keys, files, WorldInfo(path.stem, digest[:16], digest[:16]))


def _named_files(keys: WorldKeys) -> Iterator[tuple[str, str]]:
    """Each key that names a file, with that file as it was typed."""
    named = {"mjcf": keys.mjcf, "table.texture": keys.table.texture}
    named["goal.scorer"] = keys.goal.scorer and (keys.goal.scorer.rpartition(":")[0] or ".")
    named |= {f"objects.{name}.mesh": each.mesh for name, each in keys.objects.items()}
    named |= {f"cameras.{name}.background": each.background for name, each in keys.cameras.items()}
    return ((key, typed) for key, typed in named.items() if typed)


def _contents(path: Path, key: str, origin: object) -> bytes:
    try:
        with path.open("rb") as file:
            contents = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise Refused(f"{origin}: `{key}` names {path}, which cannot be read: {cause}.") from None
    if len(contents) > MAX_FILE_BYTES:
        raise Refused(f"{origin}: `{key}` names {path}, which is over the limit of 64 MiB.")
    return contents


def _mjcf_assets(mjcf: bytes, origin: object) -> list[str]:
    try:
        elements = ElementTree.fromstring(mjcf).iter()
    except ElementTree.ParseError as error:
        raise Refused(f"{origin}: `mjcf` names a file that is not XML: {error}.") from None
    return [name for element in elements if (name := element.get("file"))]


def _stated(value: Any) -> Any:
    """Keys without their defaults and file names, so that neither can change a world's hash."""
    if isinstance(value, dict):
        return {name: _stated(each) for name, each in value.items()}
    if not isinstance(value, msgspec.Struct):
        return value
    own = ((each, getattr(value, each.name)) for each in msgspec.structs.fields(value))
    return {
        each.name: _stated(stated)
        for each, stated in own
        if each.name not in FILE_KEYS and stated not in (each.default, {})
    }


def _nested(changes: Changes) -> dict[str, Any]:
    tables: dict[str, Any] = {}
    for dotted, value in changes.items():
        value = _nested(value) if isinstance(value, dict) else value
        for key in reversed(dotted.split(".")):
            value = {key: value}
        tables = _merged(tables, value)
    return tables


def _merged(old: Mapping[str, Any], new: Changes) -> dict[str, Any]:
    """Tables laid over others. A `start` is replaced whole if it is given in the other way."""
    merged = dict(old)
    for key, value in new.items():
        if isinstance(value, dict) and isinstance(was := merged.get(key), dict):
            for ways in (("x_mm", "y_mm"), ("distance_mm", "bearing_deg")):
                if key == "start" and value.keys() >= set(ways):
                    was = {name: was[name] for name in ("yaw_deg", "z_mm") if name in was}
            value = _merged(was, value)
        merged[key] = value
    return merged
