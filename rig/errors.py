"""The two ways a command fails. Each error has a cause and a remedy."""

import errno
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

MAX_ERROR_CHARS = 2000

type FaultKind = Literal[
    "silent",  # a servo, or the whole bus, stopped answering
    "leader",  # the same on the leader, which leaves the follower able to park
    "paused",  # rig itself stood still: Ctrl-Z, SIGSTOP or a suspended computer
    "reset",  # a servo keeps restarting
    "obstructed",
    "effort",
    "shaking",
    "hammering",
    "runaway",
    "heat",
    "supply",
    "camera",
    "chunk",  # a policy answered with something that must not be played
    "policy",  # a policy raised
    "policy-lost",  # a policy died or hung
    "server",  # a remote policy is out of reach, for now
    "recorder",
    "operator",  # the page that was the only console is out of reach
    "world",  # a simulated world's scorer failed, or it has no valid scene for a seed
    "internal",  # a bug in rig
]


@dataclass(frozen=True, slots=True)
class Remark:
    """Something that the user should know, but that stops nothing."""

    finding: str
    remedy: str

    def __str__(self) -> str:
        return f"{self.finding} {self.remedy}"


class RigError(Exception):
    """An error for the user: its `cause`, and the `remedy` where one is known.

    `context` is a leading sentence that says what was being done, such as "Policy a failed."
    """

    def __init__(self, cause: str, remedy: str = "", context: str = "") -> None:
        super().__init__(cause)
        self.cause, self.remedy, self.context = cause, remedy, context

    @property
    def finding(self) -> str:
        """The message without its remedy."""
        return f"{self.context} {self.cause}" if self.context else self.cause

    def __str__(self) -> str:
        gap = "\n" if "\n" in self.cause else " "
        return f"{self.finding}{gap}{self.remedy}" if self.remedy else self.finding

    def as_refusal(self, context: str = "") -> "Refused":
        """The same cause and remedy as a refusal. A `context` replaces the present one."""
        return Refused(self.cause, self.remedy, context or self.context)

    def as_fault(self, kind: FaultKind, context: str = "") -> "Fault":
        """The same cause and remedy as a fault. A `context` replaces the present one."""
        return Fault(kind, self.cause, self.remedy, context or self.context)


class Refused(RigError):
    """Something is wrong and nothing has moved. Exit status 2."""


@contextmanager
def refusing_disk_errors() -> Iterator[None]:
    """Turn a full, read-only or failing disk into a refusal that names the file and the cause."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        where = f"{error.filename} cannot be used" if error.filename else "A file cannot be used"
        remedy = "Free some space." if error.errno in (errno.ENOSPC, errno.EDQUOT) else ""
        raise Refused(f"{where}: {error.strerror or error}.", remedy) from None


def explain(error: BaseException) -> Refused:
    """Any error as one paragraph for the bench's screen, with the place that raised it."""
    if isinstance(error, Refused):
        return error
    place = traceback.extract_tb(error.__traceback__)[-1]
    text = f"{type(error).__name__}: {error} (at {Path(place.filename).name}:{place.lineno})"
    return Refused(text[:MAX_ERROR_CHARS])


class Fault(RigError):
    """Something went wrong with the arm powered. Exit status 1."""

    def __init__(self, kind: FaultKind, cause: str, remedy: str = "", context: str = "") -> None:
        super().__init__(cause, remedy, context)
        self.kind: FaultKind = kind
        self.args = (kind, cause)  # from which a cluster's worker rebuilds it

    @property
    def label(self) -> str:
        """The kind and the message, as recordings and JSON keep them."""
        return f"{self.kind}: {self}"


def as_fault(error: Exception) -> Fault:
    """Any error as a fault. One that rig did not expect is a bug, shown with its traceback."""
    if isinstance(error, Fault):
        return error
    return Fault("internal", "This is a bug in rig.\n" + "".join(traceback.format_exception(error)))
