"""Reading the files that users type, and writing files so that a kill cannot tear them."""

import difflib
import hashlib
import io
import os
import re
import sys
import time
import tomllib
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from rig.errors import Refused

_PACKAGE = Path(__file__).parent
# The wheel carries the shipped files inside the package. In a checkout they lie beside it, among
# the files of the checkout's own bench, so they are listed by name.
SHIPPED = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parent
SHIPPED_NAMES = {
    "policies": ("act_bc",),
    "safety": ("default", "gentle"),
    "worlds": ("cube", "cube-varied", "disk"),
}
MAX_TYPED_BYTES = 1 << 20
HELD_OPEN_S = 20.0
HUB_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*")


class Config(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A table in a file that users type."""


def read_small(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_TYPED_BYTES + 1)
    except OSError as error:
        raise Refused(f"{path} cannot be read: {error.strerror}.") from None
    if len(data) > MAX_TYPED_BYTES:
        raise Refused(
            f"{path} is over 1 MiB, the limit for a settings file.", "Is it the right one?"
        )
    return data


def read_typed(path: Path) -> str:
    """Read a file that a user typed. No-break spaces, which come from web pages, become spaces."""
    try:
        return io.StringIO(read_small(path).decode("utf-8-sig"), None).read().replace("\xa0", " ")
    except UnicodeDecodeError:
        raise Refused(f"{path} is not UTF-8 text, as TOML must be.", "Save it as UTF-8.") from None


def read_toml(path: Path) -> dict[str, Any]:
    text = read_typed(path)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        quoted = f"\n  {text.split('\n')[int(line[1]) - 1][:100]}" if line else ""
        raise Refused(f"{path} is not valid TOML: {error}.{quoted}") from None


def parse[T](raw: object, kind: type[T], origin: object) -> T:
    """Check `raw` against `kind`; `origin` names where it came from in any error."""
    _refuse_unknown_words(raw, msgspec.inspect.type_info(kind), f"{origin}: ", "")
    return _converted(raw, kind, f"{origin}: ", "")


def _converted[T](raw: object, kind: type[T], origin: str, at: str) -> T:
    try:
        return msgspec.convert(raw, kind)
    except msgspec.ValidationError as error:
        place = f" - at `{at[:-1]}`" if at and "`$." not in str(error) else ""
        raise Refused(f"{origin}{str(error).replace('`$.', f'`{at}')}{place}.") from None


def _refuse_unknown_words(raw: object, kind: msgspec.inspect.Type, origin: str, at: str) -> None:
    match raw, kind:
        case str(word), _ if "\0" in word:  # which no path may hold
            raise Refused(f"{origin}`{at[:-1]}` holds a null character.", "Type it again.")
        case _, msgspec.inspect.UnionType(types=choices):
            for choice in choices:
                _refuse_unknown_words(raw, choice, origin, at)
        case str(word), msgspec.inspect.LiteralType(values=values) if word not in values:
            raise Refused(
                f"{origin}`{at[:-1]}` cannot be `{word}`.", suggest(word, map(str, values))
            )
        case list(items), msgspec.inspect.VarTupleType(item_type=inner):
            for item in items:
                _refuse_unknown_words(item, inner, origin, at)
        case dict(table), msgspec.inspect.DictType(value_type=inner):
            for key, value in table.items():
                _refuse_unknown_words(value, inner, origin, f"{at}{key}.")
                if isinstance(inner, msgspec.inspect.StructType):  # or its name would go untold
                    _converted(value, inner.cls, origin, f"{at}{key}.")
        case dict(table), msgspec.inspect.StructType(fields=fields, forbid_unknown_fields=True):
            known = {field.name: field.type for field in fields}
            for key, value in table.items():
                if key not in known:
                    raise Refused(f"{origin}unknown key `{at}{key}`.", suggest(key, known))
                _refuse_unknown_words(value, known[key], origin, f"{at}{key}.")


def suggest(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or else lists them."""
    known = list(known)
    if nearest := difflib.get_close_matches(name.strip().lower(), known, n=1):
        return f"Did you mean `{nearest[0]}`?"
    return f"Known: {', '.join(known) or 'none'}."


def refuse_unknown(names: Iterable[str], known: Collection[str], origin: str, kind: str) -> None:
    """Refuse the first of `names` that is not `known`. `origin` is where it was typed."""
    if unknown := [name for name in names if name not in known]:
        raise Refused(
            f"{origin} names `{unknown[0]}`, which is no {kind}.", suggest(unknown[0], known)
        )


def shipped_files(kind: str) -> dict[str, Path]:
    """Each shipped `kind/NAME.toml` by its name."""
    return {name: SHIPPED / kind / f"{name}.toml" for name in SHIPPED_NAMES[kind]}


def named_files(folder: Path, kind: str) -> dict[str, Path]:
    """Each `kind/NAME.toml` by its name: those of the bench's `folder`, over the shipped ones."""
    return shipped_files(kind) | {path.stem: path for path in (folder / kind).glob("*.toml")}


def find_named(folder: Path, kind: str, name: str, built_in: Sequence[str] = ()) -> Path:
    """The file `kind/name.toml`, in the bench's folder or else among the shipped ones.

    The `built_in` names have no file, and are only offered in place of a mistyped one.
    """
    found = named_files(folder, kind)
    if name not in found:
        known = [*sorted(found), *built_in]
        raise Refused(f"There is no {folder / kind / name}.toml.", suggest(name, known))
    return found[name]


def refuse_odd_name(name: str) -> None:
    """Refuse a name that could not safely become a file's."""
    if not re.fullmatch(r"\w[\w.-]{0,63}", name):
        raise Refused(f"`{name}` cannot be a name.", "Use letters, digits, `_`, `-` and `.`.")


def parse_numbers(listed: str | Sequence[int]) -> list[int]:
    """The sorted numbers in text such as "0-9,15", or in a list."""
    if not isinstance(listed, str):
        return sorted(set(listed))
    ranges: list[tuple[int, int]] = []
    for part in listed.split(","):
        match = re.fullmatch(r"\s*(\d{1,6})\s*(?:[-–]\s*(\d{1,6})\s*)?", part)
        if not match or int(match[2] or match[1]) < int(match[1]):
            raise Refused(f"`{listed}` is no list of episodes.", "Write it like 0-9,15.")
        ranges.append((int(match[1]), int(match[2] or match[1])))
    numbers: list[int] = []
    for first, last in sorted(ranges):  # each number is visited once, however often it is listed
        numbers += range(max(first, numbers[-1] + 1) if numbers else first, last + 1)
    return numbers


def locate(spec: str, folder: Path) -> str:
    """Resolve a path that was typed in a file in `folder`, or keep it if it is a Hub id."""
    path = resolve(spec, folder)
    return spec if HUB_ID.fullmatch(spec) and not path.exists() else str(path)


def resolve(text: str, folder: Path) -> Path:
    """Resolve a path that was typed in a file in `folder`."""
    return folder / os.path.expanduser(text)


def file_hash(path: Path) -> bytes:
    """The SHA-256 of a file's contents."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def sync(path: Path, frees_memory: bool = False) -> None:
    """Make a file durable. With `frees_memory`, the next file can use the pages that held it."""
    with path.open("rb+") as file:
        os.fsync(file.fileno())
        if sys.platform == "linux" and frees_memory:
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def sync_folder(folder: Path) -> None:
    """Make a folder's list of names durable. Windows has no such call, and needs none."""
    if sys.platform != "win32":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def make_folder(folder: Path) -> None:
    """Make a folder and its parents, durably, unless it is there."""
    if not folder.is_dir():
        make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        sync_folder(folder.parent)


def write_atomically(path: Path, data: bytes, mode: int = 0o666) -> None:
    """Write a file that appears whole or not at all, with at most the permissions of `mode`."""
    draft = path.with_name(path.name + ".tmp")
    try:
        make_folder(path.parent)
        draft.unlink(missing_ok=True)  # a leftover would keep its own permissions
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
        sync(draft)
        move_into_place(draft, path)
        sync_folder(path.parent)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise OSError(error.errno, error.strerror, str(path)) from None


def move_into_place(draft: Path, path: Path) -> None:
    """Rename a file over another. Windows forbids that while either is open, so it waits a while.

    Virus scanners, indexers and sync clients open every new file for a moment.
    """
    until_s = time.monotonic() + HELD_OPEN_S
    while True:
        try:
            draft.replace(path)
            return
        except PermissionError as error:
            if time.monotonic() > until_s:
                cause = f"{error.strerror}. Another program may have {path.name} open"
                raise PermissionError(error.errno, cause, str(path)) from None
            time.sleep(0.05)
