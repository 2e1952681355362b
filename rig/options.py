"""Checks for the options of commands, so that the command line and Python refuse alike."""

import dataclasses
import math
import numbers
import os
import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any, cast

from rig.errors import Refused
from rig.files import suggest

MIN_SECONDS, MAX_SECONDS = 0.1, 86_400
MAX_SEED = 2**31


def check_number(option: str, value: object, least: float, most: float = math.inf) -> None:
    """Refuse anything but None or a number in this range."""
    _check_range(option, value, numbers.Real, "a number", least, most)


def check_count(option: str, value: object, least: int = 1, most: float = math.inf) -> None:
    """Refuse anything but None or a whole number in this range."""
    _check_range(option, value, numbers.Integral, "a whole number", least, most)


def check_seconds(value: object) -> None:
    check_number("--seconds", value, MIN_SECONDS, MAX_SECONDS)


def check_seed(value: object) -> None:
    check_count("--seed", value, 0, MAX_SEED)


def check_choice(option: str, value: object, known: Collection[str]) -> None:
    """Refuse anything but None or one of the `known` words."""
    if value is not None and value not in known:
        raise Refused(f"{option} cannot be `{value}`.", suggest(str(value), known))


def check_given(options: Any) -> None:
    """Refuse None for a field of a dataclass whose default is something else."""
    for field in dataclasses.fields(options):
        if getattr(options, field.name) is None and field.default is not None:
            raise Refused(f"`{field.name}` cannot be None.", "Give a value, or leave it out.")


def check_text(option: str, value: object) -> None:
    """Refuse anything but None or text that can be stored."""
    if not isinstance(value, str | None):
        raise Refused(f"{option} cannot be {value!r}.", "Give text.")
    if value and (odd := re.search("[\ud800-\udfff]", value)):  # how Python keeps a stray byte
        raise Refused(
            f"{option} is not UTF-8 text, after `{value[: odd.start()]}`.",
            "Set the terminal or the script to UTF-8, or type it again.",
        )


def listed[T](values: Iterable[T]) -> list[T]:
    """A list, even where a caller has given its one item alone."""
    if isinstance(values, str) or not isinstance(values, Iterable):
        return [cast(T, values)]
    return list(values)


def as_path(option: str, value: object) -> Path:
    """A path that a Python caller has given, with `~` expanded as a shell would."""
    if not isinstance(value, str | os.PathLike):
        raise Refused(f"{option} cannot be {value!r}.", "Give a path.")
    return Path(value).expanduser()


def optional_path(option: str, value: object) -> Path | None:
    return None if value is None or value == "" else as_path(option, value)


def episode_list(value: str | int | Iterable[int] | None) -> str | None:
    """Episodes as `--episodes` takes them, from that text, one number or several."""
    if value is None or isinstance(value, str):
        return value
    if not (given := list(value) if isinstance(value, Iterable) else [value]):
        raise Refused("The list of episodes is empty.", "For all of them, leave it out.")
    return ",".join(map(str, given))


def camera_pairs(
    typed: str | Iterable[str] | Mapping[str, str] | None, option: str = "--camera"
) -> dict[str, str]:
    """The values of a repeated --camera NAME=CAMERA, which Python may also give as a dict."""
    if isinstance(typed, Mapping):
        return dict(typed)
    texts = [str(text) for text in listed(typed or ())]
    if odd := [text for text in texts if "=" not in text]:
        raise Refused(
            f"{option} {odd[0]} has no `=`.", "Write it as NAME=CAMERA, such as wrist=laptop."
        )
    return dict(text.split("=", 1) for text in texts)


def check_writable(path: Path | None, *suffixes: str) -> None:
    """Refuse a file that could not be written, before the work that leads to it is done.

    With `suffixes`, an existing file that has none of them is of another kind, and is kept.
    """
    if path and (path.is_dir() or not path.parent.is_dir()):
        raise Refused(f"{path} cannot be written: it is a folder, or its folder does not exist.")
    if path and suffixes and path.is_file() and path.suffix.lower() not in suffixes:
        raise Refused(f"{path} exists, and is no {suffixes[0]} file.", "Name another file.")


def _check_range(
    option: str, value: object, kind: type, words: str, least: float, most: float
) -> None:
    if value is None:
        return
    is_number = isinstance(value, numbers.Real) and not isinstance(value, bool)
    if not (is_number and isinstance(value, kind) and least <= float(value) <= most):  # type: ignore[arg-type]
        span = f"of at least {least:,}" if most == math.inf else f"from {least:,} to {most:,}"
        raise Refused(f"{option} cannot be {value!r}.", f"Give {words} {span}.")
