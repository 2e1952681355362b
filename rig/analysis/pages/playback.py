"""An episode's videos and its joints' traces, as a report and `rig web` play them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rig.feature_names import camera_name
from rig.frames import GUARD_REASONS
from rig.recordings.metadata import EpisodeEntry
from rig.recordings.reader import Dataset

TRACE_POINTS = 120
MIN_SPAN = (
    20  # of a trace's height, so that a joint which stands still does not look as if it shook
)

type Span = tuple[int, int]  # its start and its width, in thousandths of the episode


@dataclass(frozen=True, slots=True)
class Video:
    link: str
    start_s: float  # a file may hold several episodes


@dataclass(frozen=True, slots=True)
class Trace:
    state: str  # the points of a line
    goal: str
    guarded: list[Span]
    reasons: str


@dataclass(frozen=True, slots=True)
class Playback:
    frames: int
    fps: float
    videos: dict[str, Video]  # by camera
    traces: dict[str, Trace]  # by their titles
    takeovers: list[Span]
    chunks: list[int]  # where each new chunk began


def playback(
    dataset: Dataset, entry: EpisodeEntry, link: Callable[[str], str], blind: bool = False
) -> Playback:
    """`link` gives the address of a camera's video.

    A `blind` one has only what could be seen at the table: no goals, guard events or chunks.
    """
    motion = dataset.motion(entry)
    length = len(motion.state)
    frames = np.linspace(0, length - 1, min(TRACE_POINTS, length)).astype(int)
    xs = 1000 * frames // length
    columns: dict[str, list[Any]] = {"rig.events": [""] * length, "intervention": [False] * length}
    if dataset.is_ours:
        names = ["intervention"] if blind else [*columns]
        columns |= dataset.columns(entry, *names).to_pydict()
    events = [[event.partition(":") for event in row.split()] for row in columns["rig.events"]]
    traces = {}
    for at, joint in enumerate(dataset.joints):
        both = np.stack([motion.state[frames, at], motion.action[frames, at]])
        both[1] = np.nan if blind else both[1]
        known = both[np.isfinite(both)]
        low, high = (known.min(), known.max()) if known.size else (0.0, 0.0)
        ys = 50 - 90 * (both - (low + high) / 2) / max(high - low, MIN_SPAN)
        guards = [{r for r, _, on in row if on == joint and r in GUARD_REASONS} for row in events]
        traces[f"{joint} {low:z.0f}…{high:z.0f}"] = Trace(
            _points(xs, ys[0]),
            _points(xs, ys[1]),
            _spans([*map(bool, guards)]),
            ", ".join(sorted(set[str]().union(*guards))),
        )
    chunks = {1000 * at // length for at, row in enumerate(events) if ("chunk", "", "") in row}
    videos = {
        camera_name(key): Video(link(camera_name(key)), clip.start_s)
        for key, clip in entry.clips.items()
    }
    takeovers = _spans(columns["intervention"])
    return Playback(length, dataset.fps, videos, traces, takeovers, sorted(chunks))


def _points(xs: NDArray[np.integer], ys: NDArray[np.floating]) -> str:
    return " ".join(f"{x},{y:.0f}" for x, y in zip(xs, ys, strict=True) if np.isfinite(y))


def _spans(flags: Sequence[bool]) -> list[Span]:
    """The runs of flagged frames. Even a single frame gets a width that can be seen."""
    edges = np.flatnonzero(np.diff([False, *flags, False])) * 1000 // len(flags)
    return list(
        {start: max(end - start, 4) for start, end in edges.reshape(-1, 2).tolist()}.items()
    )
