"""`rig report --html` and `--csv`."""

import csv
import io
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

import av
import numpy as np

from rig.analysis.pages.page import drawn, inline, plotting, write_page
from rig.analysis.pages.tables import session_tables
from rig.analysis.tally import Report
from rig.analysis.trials import Trial, counted
from rig.errors import Refused
from rig.files import write_atomically
from rig.pictures import to_height
from rig.recordings.reader import Dataset

CLIP_HEIGHT_PX, CLIP_STRIDE, CLIP_FRAMES = 180, 2, 900
TRACE_POINTS = 120


@dataclass(frozen=True, slots=True)
class _Shown:
    number: int
    trial: Trial
    label: str
    videos: dict[str, str]
    start_s: float
    length_s: float
    traces: dict[str, tuple[str, str]]  # by joint: the points of its state and of its goal


def write_session_page(report: Report, path: Path) -> None:
    shown = [_show(n, t, report.datasets[t.recording], path) for n, t in enumerate(report.trials)]
    numbers = {id(each.trial): each.number for each in shown}
    by_policy = {
        name: [s for s in shown if s.trial.policy == name] for name in report.result.policies
    }
    highlights = {
        name: [
            (word, numbers[id(trial)], _clip(report.datasets[trial.recording], trial))
            for word, trial in _best_median_worst([each.trial for each in own])
        ]
        for name, own in by_policy.items()
    }
    write_page(
        path,
        "session.html",
        report=report,
        plot=_plot(report),
        tables=session_tables(report.result),
        by_policy=by_policy,
        shown=shown,
        highlights=highlights,
    )


def write_csv(report: Report, path: Path) -> None:
    rows = [_row(trial) for trial in report.trials]
    writer = csv.DictWriter(text := io.StringIO(), list(rows[0]))
    writer.writeheader()
    writer.writerows({key: _as_text(value) for key, value in row.items()} for row in rows)
    write_atomically(path, text.getvalue().encode("utf-8-sig"))  # Excel needs the mark


def _row(trial: Trial) -> dict[str, Any]:
    notes, score = trial.notes, trial.notes.score
    verdict = notes.verdicts[-1] if notes.verdicts else None
    return {
        "recording": trial.recording,
        "episode": trial.episode,
        "scene": None if trial.scene is None else trial.scene + 1,
        "seed": notes.seed,
        "condition": trial.condition,
        "task": notes.task,
        "policy": trial.policy,
        "verdict": trial.outcome,
        "success": int(trial.success) if trial.scored else None,
        "stage": trial.stage
        if trial.scored and notes.session and notes.session.design.stages
        else None,
        "assisted": int(notes.summary.assisted),
        "seconds": round(trial.seconds, 2),
        "reason": verdict and verdict.reason,
        "note": verdict and verdict.note,
        "fault": notes.summary.fault,
        "guarded_ticks": notes.summary.guarded_ticks,
        "starved_ticks": notes.summary.starved_ticks,
        "progress_cm": score and round(score.progress_cm, 3),
        "best_progress_cm": score and round(score.best_progress_cm, 3),
        "contact": score and int(score.contact),
    }


def _as_text(value: object) -> object:
    """A cell that a spreadsheet shows as text, even if it starts like a formula."""
    risky = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if risky else value


def _plot(report: Report) -> str:
    rows = [
        (f"{name}: {condition}" if condition else name, at, figures)
        for at, (name, each) in enumerate(report.result.policies.items())
        for condition, figures in {
            "": each,
            **(each.conditions if len(each.conditions) > 1 else {}),
        }.items()
    ]
    simulated = any(each.physics for each in report.result.policies.values())
    with plotting(10, 0.9 + 0.28 * len(rows)) as figure:
        (axes,) = figure.subplots(1, 1 + simulated, sharey=True, squeeze=False)
        for row, (label, at, each) in enumerate(rows):
            style = {
                "color": f"C{at}",
                "linewidth": 3 if label in report.result.policies else 1,
                "clip_on": False,
            }
            marks = (
                [(100 * np.array(each.ci95), 100 * each.successes / each.trials)]
                if each.trials
                else []
            )
            marks += (
                [(np.array(each.physics.progress_ci95 or [np.nan] * 2), each.physics.progress_cm)]
                if each.physics
                else []
            )
            for panel, (ends, middle) in zip(axes, marks, strict=False):
                panel.plot(ends, [row, row], **style)
                panel.plot(middle, row, "o", **style)
        axes[0].set_yticks(range(len(rows)), [label for label, _, _ in rows])
        axes[0].set(
            xlim=(-2, 102),
            ylim=(len(rows) - 0.5, -0.5),
            xlabel="success (%), with its 95% interval",
        )
        if simulated:
            axes[1].set_xlabel("mean progress (cm), with its 95% interval")
        return drawn(figure)


def _best_median_worst(trials: Sequence[Trial]) -> list[tuple[str, Trial]]:
    def merit(trial: Trial) -> tuple[float, ...]:
        progress = trial.notes.score.progress_cm if trial.notes.score else 0
        return trial.success, trial.stage, -trial.seconds if trial.success else progress

    ranked = sorted(counted(trials), key=merit, reverse=True)
    places = {"best": 0, "median": len(ranked) // 2, "worst": -1} if ranked else {}
    return [(word, ranked[at]) for word, at in places.items()]


def _clip(dataset: Dataset, trial: Trial) -> str | None:
    """A small video of a trial with its cameras side by side, to embed in the page."""
    (entry,) = dataset.select([trial.episode])
    stride = max(CLIP_STRIDE, -(-entry.length // CLIP_FRAMES))
    streams = [
        dataset.pictures(entry, name, range(0, entry.length, stride)) for name in dataset.cameras
    ]
    if not streams:
        return None
    try:
        with av.open(file := io.BytesIO(), "w", format="mp4") as container:
            options = {"preset": "veryfast", "crf": "28"}
            video = container.add_stream("libx264", max(1, round(dataset.fps / stride)), options)
            for at, pictures in enumerate(zip(*streams, strict=True)):
                pixels = np.hstack([to_height(picture, CLIP_HEIGHT_PX) for picture in pictures])
                if not at:
                    video.height, video.width = pixels.shape[:2]
                container.mux(video.encode(av.VideoFrame.from_ndarray(pixels, "rgb24")))
            container.mux(video.encode())
    except Refused:  # a tally is worth having without its videos
        return None
    return inline(file.getvalue(), "video/mp4")


def _show(number: int, trial: Trial, dataset: Dataset, page: Path) -> _Shown:
    (entry,) = dataset.select([trial.episode])
    motion, length_s = dataset.motion(entry), entry.length / dataset.fps
    start_s = next((clip.start_s for clip in entry.clips.values()), 0.0)
    videos = {
        name: quote(Path(os.path.relpath(file, page.absolute().parent)).as_posix())
        for name in dataset.cameras
        if (file := dataset.video_file(entry, name))
    }
    frames = np.linspace(0, len(motion.state) - 1, min(TRACE_POINTS, len(motion.state))).astype(int)
    xs = 1000 * frames // len(motion.state)
    traces = {}
    for at, joint in enumerate(dataset.joints):
        both = np.stack([motion.state[frames, at], motion.action[frames, at]])
        ys = 50 - 90 * (both - (both.min() + both.max()) / 2) / max(np.ptp(both), 20)
        state, goal = (
            " ".join(f"{x},{y:.0f}" for x, y in zip(xs, line, strict=True)) for line in ys
        )
        traces[f"{joint} {both.min():.0f}…{both.max():.0f}"] = state, goal
    label = str(trial.episode if trial.scene is None else trial.scene + 1)
    return _Shown(number, trial, label, videos, start_s, length_s, traces)
