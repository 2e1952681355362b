"""A table that is the same in a terminal and on a page."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[object]]


def number(value: float | None, form: str = ".3f") -> str:
    return "–" if value is None else format(value, form)


def interval(ends: Sequence[float] | None, form: str) -> str:
    return f"{ends[0]:{form}} to {ends[1]:{form}}" if ends else "–"


def with_content(tables: Iterable[Table]) -> list[Table]:
    """The tables that have rows, each without its columns that say nothing."""
    return [_filled(table) for table in tables if table.rows]


def _filled(table: Table) -> Table:
    """The table without its columns that say nothing."""
    kept = [at for at in range(len(table.headings)) if any(row[at] != "–" for row in table.rows)]
    return Table(
        table.title,
        [table.headings[at] for at in kept],
        [[row[at] for at in kept] for row in table.rows],
    )
