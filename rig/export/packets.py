"""Finds the packets of a video that show some frames, where they can be copied as they are."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile, islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rig.export.cameras import VideoFormat
from rig.recordings.decoding import open_video
from rig.recordings.layout import PIXEL_FORMAT

NAL_IDR, NAL_SETTINGS, NAL_PICTURES = 5, (7, 8), range(1, 6)  # kinds of unit in H.264


@dataclass(frozen=True, slots=True)
class Packets:
    """Consecutive packets of a file, which decode without any others."""

    source: "OpenVideo"
    first_pts: int
    frames: NDArray[np.int64]  # the frame of its episode that each one shows
    key_frames: NDArray[np.int64]
    size_bytes: int
    settings: bytes  # of the decoder: only packets that agree in them can share a file

    @property
    def delay(self) -> int:
        """By how many frames decoding must run ahead, since some are stored out of order."""
        return int((np.arange(len(self.frames)) + self.frames[0] - self.frames).max())

    def read(self) -> Iterator[Any]:
        """The packets themselves."""
        container, stream = self.source.container, self.source.stream
        container.seek(self.first_pts, stream=stream)
        onward = dropwhile(lambda packet: packet.pts != self.first_pts, container.demux(stream))
        return islice(onward, len(self.frames))


@dataclass(frozen=True, slots=True)
class _Index:
    """A file's packets, in the order in which they are stored."""

    format: tuple[tuple[int, int], str, str]  # size, codec and pixel format
    time_base_s: float
    pts: NDArray[np.int64]
    sizes: NDArray[np.int64]
    starts: dict[int, bytes]  # where decoding can begin, and with which settings


class OpenVideo:
    """A file that stays open for all of its episodes, since opening takes longer than copying."""

    def __init__(self, path: Path) -> None:
        self.path, self.container = path, open_video(path)
        try:
            self.stream = self.container.streams.video[0]
            self.index = _read_index(self.container)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self.container.close()


def find_packets(
    source: OpenVideo, start_s: float, length: int, wanted: range, video: VideoFormat
) -> Packets | None:
    """The packets that show the `wanted` frames of an episode, or None if they cannot be copied.

    They begin at a key frame and end where no frame is missing, so they may show a few more frames
    of the episode, but never one of another episode.
    """
    index = source.index
    if index.format != (video.size, video.codec, PIXEL_FORMAT):
        return None

    def frames_at(places: NDArray[np.int64] | slice) -> NDArray[np.int64]:
        times_s = index.pts[places] * index.time_base_s - start_s
        return np.asarray(np.round(times_s * video.fps), np.int64)

    starts = np.fromiter(index.starts, np.int64)
    earlier = starts[((frames := frames_at(starts)) >= 0) & (frames <= wanted.start)]
    if not len(earlier):
        return None
    first = int(earlier[-1])
    onward = frames_at(slice(first, first + length))
    reached = np.maximum.accumulate(onward)
    ends = np.flatnonzero((reached - onward[0] == np.arange(len(onward))) & (reached >= wanted[-1]))
    if not len(ends) or reached[ends[0]] >= length:
        return None
    shown = onward[: ends[0] + 1]
    if not np.array_equal(np.sort(shown), shown[0] + np.arange(len(shown))):
        return None
    return Packets(
        source,
        int(index.pts[first]),
        shown,
        shown[[first + at in index.starts for at in range(len(shown))]],
        int(index.sizes[first : first + len(shown)].sum()),
        index.starts[first],
    )


def _read_index(container: Any) -> _Index:
    stream = container.streams.video[0]
    codec, header = stream.codec.canonical_name, stream.codec_context.extradata or b""
    pts: list[int] = []
    sizes, starts, seekable = [], {}, True
    for packet in container.demux(stream):
        if packet.pts is None or packet.is_corrupt:
            continue
        if packet.is_keyframe:
            own = _h264_settings(memoryview(packet), header) if codec == "h264" else b""
            seekable &= own is not None  # LeRobot loses frames that precede any other kind
            starts[len(pts)] = header + own if own else header
        pts.append(packet.pts)
        sizes.append(packet.size)
    format = ((stream.width, stream.height), codec, stream.codec_context.pix_fmt)
    starts = starts if seekable else {}
    return _Index(format, float(stream.time_base), np.array(pts), np.array(sizes), starts)


def _h264_settings(packet: memoryview, header: bytes) -> bytes | None:
    """The settings that a key frame brings along, as those of a merged dataset do.

    None if it is no IDR frame, the only kind after which a decoder forgets what came before.
    """
    at, settings, width = 0, b"", (header[4] & 3) + 1
    while at + width < len(packet):
        end = at + width + int.from_bytes(packet[at : at + width])
        kind = packet[at + width] & 0x1F
        if kind in NAL_PICTURES:
            return settings if kind == NAL_IDR else None
        if kind in NAL_SETTINGS:
            settings += bytes(packet[at:end])
        at = end
    return None
