"""The lines that `rig doctor` prints."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from rig.errors import RigError

type Status = Literal["ok", "warn", "fail"]


@dataclass(frozen=True, slots=True)
class Line:
    check: str
    status: Status
    finding: str
    remedy: str = ""


class Findings:
    """Gathers lines, so that one failure does not hide the next."""

    def __init__(self) -> None:
        self.lines: list[Line] = []

    @property
    def failed(self) -> bool:
        return any(line.status == "fail" for line in self.lines)

    def note(self, check: str, finding: str, poor: bool = False, remedy: str = "") -> None:
        self.lines.append(Line(check, "warn" if poor else "ok", finding, remedy if poor else ""))

    @contextmanager
    def trying(self, check: str) -> Iterator[None]:
        """Turn any error of rig's into a failed line."""
        try:
            yield
        except RigError as error:
            self.lines.append(Line(check, "fail", error.finding, error.remedy))
