"""`rig compare --html`."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from rig.analysis.offline.comparison import Comparison
from rig.analysis.offline.datasets import EvalDataset, EvalFrames
from rig.analysis.offline.result import CompareResult
from rig.analysis.pages.page import drawn, inline, plotting, write_page
from rig.analysis.pages.tables import comparison_tables
from rig.errors import Refused
from rig.pictures import encode_picture, to_height
from rig.policies.built_in import STATE_COPY

SAMPLES = 6


def write_comparison_page(comparison: Comparison, result: CompareResult, path: Path) -> None:
    picks = [(source, pick) for source in comparison.sources for pick in source.picks]
    ends = np.cumsum([len(pick.frames) for _, pick in picks])
    samples = []
    for wanted in np.unique((2 * np.arange(SAMPLES) + 1) * ends[-1] // (2 * SAMPLES)):
        source, pick = picks[at := int(np.searchsorted(ends, wanted, "right"))]
        samples.append(_sample(comparison, source, pick, pick.frames[wanted - ends[at]]))
    tables = comparison_tables(result)
    write_page(
        path,
        "comparison.html",
        result=result,
        tables=tables,
        plot=_by_step(result),
        samples=samples,
    )


def _style(name: str, at: int) -> dict[str, Any]:
    return {"color": "0.55", "linestyle": "--"} if name == STATE_COPY else {"color": f"C{at}"}


def _by_step(result: CompareResult) -> str:
    with plotting(10, 3.4) as figure:
        axes, lines = figure.subplots(), []
        for at, (name, each) in enumerate(result.policies.items()):
            errors = np.array(each.per_step_to_horizon, float)
            lines += axes.plot(np.arange(1, len(errors) + 1), errors, **_style(name, at))
            if name != STATE_COPY:
                axes.axvline(each.horizon, color=f"C{at}", linestyle=":", linewidth=1)
        axes.axvspan(1, result.window, color="0.95", zorder=0)
        axes.set(xlabel="step (shaded: the matched window; dotted: each horizon)", ylim=(0, None))
        axes.set_ylabel(f"mean absolute error ({result.units})")
        figure.legend(lines, list(result.policies), loc="outside right upper")
        return drawn(figure)


def _sample(
    comparison: Comparison, source: EvalDataset, pick: EvalFrames, frame: int
) -> dict[str, Any]:
    dataset, joints = source.dataset, source.robot.layout.names
    chunks = comparison.chunks(source, pick, [frame])
    true = comparison.shown(
        source, dataset.motion(pick.episode).action[frame:][: comparison.horizons[STATE_COPY]]
    )
    pictures = {}
    for camera in dataset.cameras:
        with suppress(Refused):  # videos are needed only where a policy needs them
            small = to_height(next(dataset.pictures(pick.episode, camera, [frame])), 180)
            pictures[camera] = inline(encode_picture(small, ".jpg"), "image/jpeg")
    rows = -(-len(joints) // 6)
    with plotting(11, 0.4 + 1.6 * rows) as figure:
        for at, joint in enumerate(joints):
            axes = figure.add_subplot(rows, min(6, len(joints)), at + 1, title=joint)
            lines = axes.plot(true[:, at], color="black", linewidth=2)
            for number, (name, chunk) in enumerate(chunks.items()):
                lines += axes.plot(chunk[0, :, at], linewidth=1.2, **_style(name, number))
        figure.legend(lines, ["recorded", *chunks], loc="outside lower center", ncols=5)
        title = f"{source.name}, episode {pick.episode.index}, frame {frame}"
        return {
            "title": title,
            "task": pick.episode.task,
            "pictures": pictures,
            "plot": drawn(figure),
        }
