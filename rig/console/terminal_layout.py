"""What the console draws. Everything is built from Text, so nothing is read as markup."""

from collections.abc import Mapping
from dataclasses import dataclass

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from rig.console.operator import Status
from rig.frames import Frame
from rig.safety.limits import Limits

BAR_CELLS = 25


@dataclass(frozen=True, slots=True)
class Snapshot:
    frame: Frame
    status: Status
    hz: float
    events: Mapping[str, int]


def panel(now: Snapshot, limits: Limits, blind: bool) -> RenderableType:
    rows: list[RenderableType] = [] if blind else [_joints(now.frame, limits)]
    if figures := _figures(now, blind):
        rows.append(Text(figures))
    if now.events and not blind:
        rows.append(Text(_events(now), "yellow"))
    if now.status.prompt:
        rows.append(Text(now.status.prompt, "bold cyan"))
    title = Text(now.status.title, "bold")
    return Panel(Group(*rows), box.ROUNDED, title=title, title_align="left", width=80)


def line(now: Snapshot, blind: bool) -> str:
    """The same for a log, where there is no terminal."""
    goal = "goal " + " ".join(f"{value:.0f}" for value in now.frame.goal)
    details = [] if blind else [goal, _events(now)]
    return " | ".join(filter(None, [now.status.title, _figures(now, blind), *details]))


def _figures(now: Snapshot, blind: bool) -> str:
    status = now.status
    figures = [] if blind else [f"{now.hz:.1f} Hz"]
    if status.latency_s is not None and not blind:
        figures.append(f"policy {status.latency_s * 1000:.0f} ms")
    if status.left_s is not None:
        figures.append(f"{status.left_s:.0f} s left")
    return "   ".join(figures)


def _events(now: Snapshot) -> str:
    return "  ".join(f"{event} ×{count}" for event, count in now.events.items())


def _joints(frame: Frame, limits: Limits) -> Table:
    table = Table(box=None, pad_edge=False, padding=(0, 1, 0, 0), header_style="dim")
    for heading in ("joint", "min", "● position  ◆ goal", "max", "now", "goal", "load", "°C"):
        table.add_column(heading, justify="left" if heading[0] in "j●" else "right")
    reading = frame.reading
    for at, joint in enumerate(limits.layout.names):
        low, high = limits.low[at], limits.high[at]
        cells = [Text("─", "dim")] * BAR_CELLS
        for value, mark in ((frame.goal[at], Text("◆", "cyan")), (reading.state[at], Text("●"))):
            share = min(max((value - low) / max(high - low, 1e-6), 0), 1)
            cells[round(share * (BAR_CELLS - 1))] = mark
        troubled = any(event.subject == joint for event in frame.events)
        table.add_row(
            Text(joint, "yellow" if troubled else ""),
            Text(f"{low:5.0f}", "dim"),
            Text().join(cells),
            Text(f"{high:.0f}", "dim"),
            f"{reading.state[at]:7.1f}",
            f"{frame.goal[at]:7.1f}",
            f"{abs(reading.load_percent[at]):4.0f}%",
            f"{reading.temperature_c[at]:3.0f}",
        )
    return table
