"""An episode's videos and its joints' traces, as a report and `rig web` play them."""

from collections import defaultdict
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
    frames_with: dict[str, list[int]] = defaultdict(list)  # by event
    for frame, row in enumerate(columns["rig.events"]):
        for event in row.split():
            frames_with[event].append(frame)
    traces = {}
    for at, joint in enumerate(dataset.joints):
        both = np.stack([motion.state[frames, at], motion.action[frames, at]])
        both[1] = np.nan if blind else both[1]
        known = both[np.isfinite(both)]
        low, high = (known.min(), known.max()) if known.size else (0.0, 0.0)
        ys = 50 - 90 * (both - (low + high) / 2) / max(high - low, MIN_SPAN)
        reasons = sorted(each for each in GUARD_REASONS if f"{each}:{joint}" in frames_with)
        guarded = [frame for each in reasons for frame in frames_with[f"{each}:{joint}"]]
        traces[f"{joint} {low:z.0f}…{high:z.0f}"] = Trace(
            _points(xs, ys[0]), _points(xs, ys[1]), _spans(guarded, length), ", ".join(reasons)
        )
    chunks = {1000 * frame // length for frame in frames_with["chunk"]}
    videos = {
        camera_name(key): Video(link(camera_name(key)), clip.start_s)
        for key, clip in entry.clips.items()
    }
    takeovers = _spans(np.flatnonzero(columns["intervention"]).tolist(), length)
    return Playback(length, dataset.fps, videos, traces, takeovers, sorted(chunks))


def _points(xs: NDArray[np.integer], ys: NDArray[np.floating]) -> str:
    points = np.column_stack([xs, ys.round()])[np.isfinite(ys)].astype(int)
    return ("%d,%d " * len(points) % tuple(points.ravel().tolist())).rstrip()


def _spans(frames: Sequence[int], length: int) -> list[Span]:
    """The runs among some of an episode's frames. Even one frame gets a width that can be seen."""
    if not frames:
        return []
    flags = np.zeros(length + 2, bool)
    flags[1:-1][frames] = True
    edges = np.flatnonzero(np.diff(flags)) * 1000 // length
    return list(
        {start: max(end - start, 4) for start, end in edges.reshape(-1, 2).tolist()}.items()
    )
