"""`rig report --html`, and the page that a finished session writes."""

import io
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from urllib.parse import quote

import av
import numpy as np

from rig.analysis.pages.page import inline
from rig.analysis.pages.playback import Playback, playback
from rig.analysis.pages.render import render
from rig.analysis.pages.session_plots import session_plots
from rig.analysis.pages.session_tables import session_tables
from rig.analysis.tally import Report
from rig.analysis.trials import Trial, counted
from rig.errors import Refused
from rig.files import write_atomically
from rig.pictures import to_height
from rig.progress import Progress, tracked
from rig.recordings.metadata import EpisodeEntry
from rig.recordings.reader import Dataset

CLIP_HEIGHT_PX, CLIP_STRIDE, CLIP_FRAMES = 180, 2, 900

type VideoLink = Callable[[Dataset, EpisodeEntry, str], str]  # the address of a camera's video


@dataclass(frozen=True, slots=True)
class _Shown:
    number: int  # on the page
    trial: Trial
    scene: int | None  # from 1
    playback: Playback


def write_session_page(report: Report, path: Path) -> None:
    """Write a report that opens offline, and plays the videos in its recordings' folders."""

    def link(dataset: Dataset, entry: EpisodeEntry, camera: str) -> str:
        file = os.path.relpath(dataset.video_file(entry, camera) or ".", path.absolute().parent)
        return f"./{quote(Path(file).as_posix())}"

    with Progress("Writing the report"):
        write_atomically(path, session_page(report, link).encode())


def session_page(report: Report, link: VideoLink, nonce: str = "", back: str = "") -> str:
    """A report's page. One that is served has its script's `nonce`, and a link `back`."""

    def show(number: int, trial: Trial) -> _Shown:
        dataset = report.datasets[trial.recording]
        (entry,) = dataset.select([trial.episode])
        scene = None if trial.scene is None else trial.scene + 1
        return _Shown(number, trial, scene, playback(dataset, entry, partial(link, dataset, entry)))

    with ThreadPoolExecutor(1, "clip") as encoder:  # on another core, while the traces are drawn
        clips = {
            name: [
                (word, trial, encoder.submit(_clip, report.datasets[trial.recording], trial))
                for word, trial in _best_median_worst(
                    [t for t in report.trials if t.policy == name]
                )
            ]
            for name in report.result.policies
        }
        shown = [show(*each) for each in enumerate(tracked(report.trials, "Drawing the trials"))]
        plots = session_plots(report)
    numbers = {id(each.trial): each.number for each in shown}
    by_policy = {name: [s for s in shown if s.trial.policy == name] for name in clips}
    highlights = {
        name: [(word, numbers[id(trial)], clip.result()) for word, trial, clip in own]
        for name, own in clips.items()
    }
    return render(
        "session.html",
        report=report,
        dates=_dates(report),
        plots=plots,
        tables=session_tables(report.result),
        by_policy=by_policy,
        shown=shown,
        highlights=highlights,
        nonce=nonce,
        back=back,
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
