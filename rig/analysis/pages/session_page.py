"""`rig report --html`, and the page that a finished session writes."""

import io
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import av
import numpy as np

from rig.analysis.pages.page import inline, write_page
from rig.analysis.pages.session_plots import session_plots
from rig.analysis.pages.session_tables import session_tables
from rig.analysis.tally import Report
from rig.analysis.trials import Trial, counted
from rig.errors import Refused
from rig.frames import GUARD_REASONS
from rig.pictures import to_height
from rig.recordings.reader import Dataset

CLIP_HEIGHT_PX, CLIP_STRIDE, CLIP_FRAMES = 180, 2, 900
TRACE_POINTS = 120


type Span = tuple[int, int]  # its start and its width, in thousandths of the trial


@dataclass(frozen=True, slots=True)
class _Trace:
    state: str  # the points of a line
    goal: str
    guarded: list[Span]
    reasons: str


@dataclass(frozen=True, slots=True)
class _Shown:
    number: int
    trial: Trial
    label: str
    videos: dict[str, str]
    start_s: float
    length_s: float
    traces: dict[str, _Trace]  # by joint
    takeovers: list[Span]
    chunks: list[int]  # where each new chunk began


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
        dates=_dates(report),
        plots=session_plots(report),
        tables=session_tables(report.result),
        by_policy=by_policy,
        shown=shown,
        highlights=highlights,
    )


def _dates(report: Report) -> str:
    days = sorted(day for each in report.result.policies.values() for day in each.dates)
    return " to ".join(dict.fromkeys((days[0], days[-1])))


def _best_median_worst(trials: Sequence[Trial]) -> list[tuple[str, Trial]]:
    def merit(trial: Trial) -> tuple[float, ...]:
        return trial.success, trial.stage, -trial.seconds if trial.success else trial.progress_cm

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
    columns = dataset.columns(entry, "rig.events", "intervention").to_pydict()
    events = [[event.partition(":") for event in row.split()] for row in columns["rig.events"]]
    traces = {}
    for at, joint in enumerate(dataset.joints):
        both = np.stack([motion.state[frames, at], motion.action[frames, at]])
        ys = 50 - 90 * (both - (both.min() + both.max()) / 2) / max(np.ptp(both), 20)
        state, goal = (
            " ".join(f"{x},{y:.0f}" for x, y in zip(xs, line, strict=True)) for line in ys
        )
        guards = [{r for r, _, on in row if on == joint and r in GUARD_REASONS} for row in events]
        reasons = ", ".join(sorted(set[str]().union(*guards)))
        title = f"{joint} {both.min():z.0f}…{both.max():z.0f}"
        traces[title] = _Trace(state, goal, _spans([*map(bool, guards)]), reasons)
    chunks = {1000 * at // len(events) for at, row in enumerate(events) if ("chunk", "", "") in row}
    label = str(trial.episode if trial.scene is None else trial.scene + 1)
    return _Shown(
        number,
        trial,
        label,
        videos,
        start_s,
        length_s,
        traces,
        _spans(columns["intervention"]),
        sorted(chunks),
    )


def _spans(flags: Sequence[bool]) -> list[Span]:
    """The runs of flagged frames. Even a single frame gets a width that can be seen."""
    edges = np.flatnonzero(np.diff([False, *flags, False])) * 1000 // len(flags)
    return list(
        {start: max(end - start, 4) for start, end in edges.reshape(-1, 2).tolist()}.items()
    )
