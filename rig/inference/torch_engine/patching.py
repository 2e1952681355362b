"""Reaches into LeRobot's calls, where it offers no hook."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def replaced(owner: object, name: str, value: object) -> Iterator[None]:
    """Replace an attribute for a while."""
    original = getattr(owner, name)
    setattr(owner, name, value)
    try:
        yield
    finally:
        setattr(owner, name, original)


class Intercepted(Exception):
    """Raised by a replaced function to end its caller early, with the values that were wanted."""


def intercept(call: Callable[[], object]) -> tuple[Any, ...]:
    """Run `call` until it raises Intercepted, and return the values of that."""
    try:
        call()
    except Intercepted as stop:
        return stop.args
    raise RuntimeError("LeRobot no longer calls the function that rig replaces")
