"""Pictures out of a dataset's videos and rows. Its libraries are slow to import."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import av
import cv2
import numpy as np
from av.video.reformatter import VideoReformatter
from numpy.typing import NDArray

from rig.frames import Image

SEEK_BEYOND_FRAMES = 20  # nearer frames are reached sooner by decoding on
MAX_B_FRAMES = 16  # in a row


def stored_picture(encoded: bytes, is_depth: bool) -> Image:
    """A picture that is stored with the rows."""
    data = np.frombuffer(encoded, np.uint8)
    if is_depth:
        return _shaded(np.asarray(cv2.imdecode(data, cv2.IMREAD_UNCHANGED), float))
    return np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR_RGB), np.uint8)


def _shaded(depth: NDArray[Any]) -> Image:
    """Distances as a grey picture, in which the farthest is white."""
    known = np.nan_to_num(np.atleast_3d(depth)[..., :1], posinf=0).clip(0)
    return np.repeat(255 * known / (known.max() or 1), 3, axis=2).astype(np.uint8)


def open_video(path: Path) -> Any:
    # Naming the format keeps a file from being a playlist that reaches other files or hosts.
    return av.open(path.absolute(), format="mp4")


@lru_cache(maxsize=8)
def frame_times(path: Path, modified_ns: int) -> NDArray[np.float64]:
    """When each frame is shown, in seconds."""
    with open_video(path) as container:
        packets = container.demux(container.streams.video[0])
        return np.array([float(p.pts * p.time_base) for p in packets if p.pts is not None])


def video_pictures(
    path: Path, start_s: float, fps: float, frames: Sequence[int]
) -> Iterator[Image]:
    """The pictures of ascending `frames`, which count from `start_s`."""
    reformatter = VideoReformatter()
    with open_video(path) as container:
        stream = container.streams.video[0]
        # Threads decode ahead, which is wasted on frames that are each reached by seeking.
        sparse = len(frames) > 1 and np.diff(frames).min() > SEEK_BEYOND_FRAMES
        stream.thread_type = "SLICE" if sparse else "AUTO"
        decoded, at = container.decode(stream), None
        for frame in frames:
            # In an open group of pictures, the frames just before a key frame need the one before.
            for back in (0, MAX_B_FRAMES):
                if back or at is None or frame - at > SEEK_BEYOND_FRAMES:
                    time_s = max(0, start_s + (frame - back + 0.25) / fps)
                    container.seek(int(time_s / stream.time_base), stream=stream)
                    decoded = container.decode(stream)
                for picture in decoded:
                    if (at := round((picture.time - start_s) * fps)) >= frame:
                        break
                if at == frame:
                    break
            else:
                raise ValueError(f"its video has no frame {frame}")
            yield np.ascontiguousarray(
                reformatter.reformat(picture, format="rgb24").to_ndarray(), np.uint8
            )
