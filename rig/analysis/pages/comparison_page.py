"""`rig compare --html`."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from rig.analysis.offline.comparison import Comparison
from rig.analysis.offline.datasets import EvalDataset, EvalFrames
from rig.analysis.offline.result import CompareResult
from rig.analysis.pages.comparison_tables import comparison_tables
from rig.analysis.pages.page import (
    COLOURS,
    PANEL_IN,
    Plot,
    by_step,
    drawn,
    inline,
    plotting,
)
from rig.analysis.pages.render import render
from rig.errors import Refused
from rig.files import write_atomically
from rig.pictures import encode_picture, to_height
from rig.policies.built_in import STATE_COPY

SAMPLES = 6
MAX_PLOTS = 32  # of a frame
FLOOR_COLOUR = "#8c959f"


def write_comparison_page(comparison: Comparison, result: CompareResult, path: Path) -> None:
    colours = {
        name: FLOOR_COLOUR if name == STATE_COPY else COLOURS[at % len(COLOURS)]
        for at, name in enumerate(result.policies)
    }
    picks = [(source, pick) for source in comparison.sources for pick in source.picks]
    ends = np.cumsum([len(pick.frames) for _, pick in picks])
    even = []
    for wanted in np.unique((2 * np.arange(SAMPLES) + 1) * ends[-1] // (2 * SAMPLES)):
        source, pick = picks[at := int(np.searchsorted(ends, wanted, "right"))]
        even.append(_sample(comparison, source, pick, pick.frames[wanted - ends[at]], colours))
    by_place = {(source.name, pick.episode.index): (source, pick) for source, pick in picks}
    worst = [
        _sample(
            comparison,
            *by_place[each.dataset, each.episode],
            each.frame,
            colours,
            f": {each.policy} is off by {each.chunk_mae:.3g}",
        )
        for each in result.worst_frames
    ]
    steps = {
        name: (each.step, each.chunk_mae, each.chunk_mae, each.chunk_mae)
        for name, each in result.policies.items()
        if each.step is not None and each.chunk_mae is not None
    }
    page = render(
        "comparison.html",
        result=result,
        tables=comparison_tables(result),
        plots=[*by_step(f"Chunk error ({result.units})", steps), _along_the_chunk(result, colours)],
        samples={"The worst frames": worst, "Evenly spaced frames": even},
        colours=colours,
    )
    write_atomically(path, page.encode())


def _along_the_chunk(result: CompareResult, colours: Mapping[str, str]) -> Plot:
    with plotting(PANEL_IN, 2.8 + 0.2 * len(colours)) as figure:
        axes, lines = figure.subplots(), []
        for name, each in result.policies.items():
            errors = np.array(each.per_step_to_horizon, float)
            style = "--" if name == STATE_COPY else "-"
            lines += axes.plot(np.arange(1, len(errors) + 1), errors, style, color=colours[name])
        axes.axvspan(1, result.window, color="0.95", zorder=0)
        axes.set(xlabel="step of the chunk (shaded: the window)", ylim=(0, None))
        figure.legend(lines, list(result.policies), loc="outside lower center")
        return Plot(f"Mean absolute error ({result.units}), along the chunk", drawn(figure))


def _sample(
    comparison: Comparison,
    source: EvalDataset,
    pick: EvalFrames,
    frame: int,
    colours: Mapping[str, str],
    why: str = "",
) -> dict[str, Any]:
    dataset, shown = source.dataset, comparison.units[source.name].shown
    chunks = {name: shown(rows) for name, rows in comparison.chunks(source, pick, [frame]).items()}
    actions = source.columns.actions(dataset.motion(pick.episode))
    true = shown(actions[frame:][: comparison.horizons[STATE_COPY]])
    pictures = {}
    for camera in dataset.cameras:
        with suppress(Refused):  # videos are needed only where a policy needs them
            small = to_height(next(dataset.pictures(pick.episode, camera, [frame])), 180)
            pictures[camera] = inline(encode_picture(small, ".jpg"), "image/jpeg")
    plots = []
    for at, joint in enumerate(source.columns.action.names[:MAX_PLOTS]):
        with plotting(2.1, 1.6) as figure:
            figure.set_layout_engine("none")  # which would take half of the time
            axes = figure.add_axes((0.24, 0.15, 0.72, 0.68))
            axes.set_title(joint, fontsize=min(12, 230 / max(len(joint), 1)))
            axes.locator_params(nbins=3)
            axes.plot(true[:, at], color="black", linewidth=2)
            for name, chunk in chunks.items():
                axes.plot(chunk[0, :, at], linewidth=1.2, color=colours[name])
            plots.append(Plot(joint, drawn(figure)))
    title = f"{source.name}, episode {pick.episode.index}, frame {frame}{why}"
    task = source.dataset.tasks(pick.episode)[frame]
    return {"title": title, "task": task, "pictures": pictures, "plots": plots}
