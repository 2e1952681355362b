"""What both reports share: the plots' look, and media inside the file."""

import base64
import io
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter

COLOURS = ("#1f6feb", "#d9730d", "#1a7f37", "#a045c9", "#cf222e", "#0a8f9c", "#9a6700", "#d1478c")
_STYLE = {
    "axes.prop_cycle": f"cycler(color={list(COLOURS)})",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "font.size": 10,
    "legend.frameon": False,
    "svg.fonttype": "none",
    "font.family": "sans-serif",
    "text.parse_math": False,  # a dollar sign in a name is a dollar sign
}


PANEL_IN = 4.4  # a plot's width, at which its text can still be read on a phone


@dataclass(frozen=True, slots=True)
class Plot:
    title: str
    source: str  # of an <img>


def inline(data: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


@contextmanager
def plotting(width_in: float, height_in: float) -> Iterator[Any]:
    with matplotlib.rc_context(_STYLE):
        yield Figure((width_in, height_in), layout="constrained")


def drawn(figure: Any) -> str:
    """A figure as the source of an <img>, in which no script can run."""
    figure.savefig(file := io.BytesIO(), format="svg")
    return inline(file.getvalue(), "image/svg+xml")


def by_step(title: str, points: Mapping[str, tuple[int, float, float, float]]) -> list[Plot]:
    """A plot of checkpoints by their step, if there are several. Each has a value and its ends."""
    if len({step for step, *_ in points.values()}) < 2:
        return []
    runs = defaultdict(list)
    for name, point in points.items():
        runs[re.sub(rf"-0*{point[0]}\b", "", name)].append(point)
    with plotting(PANEL_IN, 3) as figure:
        axes = figure.subplots()
        for run, own in runs.items():
            steps, values, lows, highs = zip(*sorted(own), strict=True)
            (line,) = axes.plot(steps, values, "o-", label=f" {run}")
            axes.vlines(steps, lows, highs, color=line.get_color(), linewidth=1)
        axes.set_xlabel("training step")
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        figure.legend(loc="outside lower center")
        return [Plot(f"{title}, by training step", drawn(figure))]
