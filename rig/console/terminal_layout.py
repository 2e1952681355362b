"""What the terminal draws. Everything is built from Text, so nothing is read as markup."""

from collections.abc import Mapping
from dataclasses import dataclass

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from rig.console.operator import (
    ENTER,
    ESCAPE,
    LEFT,
    MOVING_PHASES,
    RIGHT,
    SPACE,
    TAB,
    Choice,
    EpisodeDone,
    Prompt,
    Screen,
)
from rig.frames import Frame
from rig.safety.limits import Limits

PANEL_CELLS, LINE_CELLS, BAR_CELLS = 80, 76, 25
NAME_AND_BAR_CELLS = 38  # what the figures leave of a line
GAP = "   "
KEY_NAMES = {SPACE: "Space", ENTER: "Enter", TAB: "Tab", ESCAPE: "Esc", LEFT: "←", RIGHT: "→"}


@dataclass(frozen=True, slots=True)
class Snapshot:
    """The newest screen, with what the terminal has gathered while its prompt was up."""

    screen: Screen
    hz: float
    latency_s: float | None
    events: Mapping[str, int]
    typed: str
    overlay_at: str


def panel(now: Snapshot) -> RenderableType:
    """The box that is redrawn in place."""
    rows: list[RenderableType] = []
    if telemetry := now.screen.telemetry:
        rows.append(_joints(telemetry.frame, telemetry.limits))
    if figures := _figures(now):
        rows.append(Text(figures))
    if now.events:
        rows.append(Text(_events(now), "yellow"))
    rows += [Text(line, "bold cyan") for line in prompt_lines(now)]
    title = Text(_title(now.screen.prompt), "bold")
    return Panel(Group(*rows), box.ROUNDED, title=title, title_align="left", width=PANEL_CELLS)


def log_line(now: Snapshot) -> str:
    """The box as one line, for output that is no terminal."""
    parts = [_title(now.screen.prompt), _figures(now)]
    if telemetry := now.screen.telemetry:
        parts.append("goal " + " ".join(f"{value:.0f}" for value in telemetry.frame.goal))
    return " | ".join(filter(None, [*parts, _events(now)]))


def prompt_lines(now: Snapshot) -> list[str]:
    """The prompt's text, any text being typed, and the key of each choice."""
    prompt = now.screen.prompt
    lines = list(prompt.lines)
    if prompt.reference:
        lines.append(f"The overlay is {now.overlay_at}")
    if any(choice.asks_text for choice in prompt.choices):
        lines.append(f"{now.typed}▏")
    moving = prompt.phase in MOVING_PHASES
    hints = [hint(choice) for choice in (prompt.offered if moving else prompt.choices)]
    if moving:
        hints.append("Ctrl-C again: stop" if prompt.phase == "parking" else "Ctrl-C: park and quit")
    return lines + _packed(hints)


def hint(choice: Choice) -> str:
    """A choice with its keys, such as "s: success"."""
    return f"{' or '.join(KEY_NAMES.get(key, key) for key in choice.keys)}: {choice.label}"


def episode_line(done: EpisodeDone) -> str:
    """One line on how an episode went."""
    notes, summary = done.notes, done.notes.summary
    figures = [f"{summary.frames} frames at {summary.hz:.1f} Hz"]
    if summary.inference_ms is not None:
        figures.append(f"policy {summary.inference_ms:.0f} ms")
    figures += [f"{summary.starved_ticks} starved", f"{summary.guarded_ticks} guarded"]
    if notes.score:
        figures.append(f"seed {notes.seed}, progress {notes.score.progress_cm:.1f} cm")
    name = "Dry run" if done.number is None else f"Episode {done.number}"
    return f"{name}: {notes.outcome} ({', '.join(figures)}) {summary.standstill}".rstrip()


def _packed(hints: list[str]) -> list[str]:
    """The hints on as few lines as will hold them, with none broken in two."""
    lines: list[str] = []
    for text in hints:
        if lines and len(lines[-1] + GAP + text) <= LINE_CELLS:
            lines[-1] += GAP + text
        else:
            lines.append(text)
    return lines


def _title(prompt: Prompt) -> str:
    return f"{prompt.title}: {prompt.policy}" if prompt.policy else prompt.title


def _figures(now: Snapshot) -> str:
    figures = [f"{now.hz:.1f} Hz"] if now.screen.telemetry else []
    if now.latency_s is not None:
        figures.append(f"policy {now.latency_s * 1000:.0f} ms")
    if now.screen.left_s is not None:
        figures.append(f"{now.screen.left_s:.0f} s left")
    return GAP.join(figures)


def _events(now: Snapshot) -> str:
    return "  ".join(f"{event} ×{count}" for event, count in now.events.items())


def _joints(frame: Frame, limits: Limits) -> Table:
    table = Table(box=None, pad_edge=False, padding=(0, 1, 0, 0), header_style="dim")
    for heading in ("joint", "min", "● position  ◆ goal", "max", "now", "goal", "load", "°C"):
        table.add_column(heading, justify="left" if heading[0] in "j●" else "right")
    reading, longest = frame.reading, max(map(len, limits.layout.names))
    bar_cells = max(min(BAR_CELLS, NAME_AND_BAR_CELLS - longest), 2)
    for at, joint in enumerate(limits.layout.names):
        low, high = limits.low[at], limits.high[at]
        cells = [Text("─", "dim")] * bar_cells
        for value, mark in ((frame.goal[at], Text("◆", "cyan")), (reading.state[at], Text("●"))):
            share = min(max((value - low) / max(high - low, 1e-6), 0), 1)
            cells[round(share * (bar_cells - 1))] = mark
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
