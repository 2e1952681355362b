"""What both pages share: the templates, the plots' look, and media inside the file."""

import base64
import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import jinja2
import matplotlib
from matplotlib.figure import Figure

from rig.files import write_atomically

COLOURS = ("#1f6feb", "#d9730d", "#1a7f37", "#a045c9", "#cf222e", "#0a8f9c", "#9a6700", "#d1478c")
_STYLE = {
    "axes.prop_cycle": f"cycler(color={list(COLOURS)})",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "font.size": 9,
    "legend.frameon": False,
    "svg.fonttype": "none",
    "font.family": "sans-serif",
    "text.parse_math": False,  # a dollar sign in a name is a dollar sign
}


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


def write_page(path: Path, template: str, **values: Any) -> None:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    write_atomically(path, templates.get_template(template).render(**values).encode())
