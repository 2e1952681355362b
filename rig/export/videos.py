"""Packs one camera's stretches into few files, and encodes only those that cannot be copied."""

from contextlib import closing
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

import av

from rig.errors import Refused
from rig.export.cameras import VideoFormat
from rig.export.packets import OpenVideo, Packets, find_packets
from rig.export.picture_stats import picture_stats
from rig.export.selection import Stretch
from rig.feature_names import IMAGE_PREFIX
from rig.files import sync
from rig.pictures import fit
from rig.recordings import layout, stats
from rig.recordings.tables import file_indices
from rig.recordings.video import VideoWriter

# LeRobot's own H.264 decodes a frame ahead, and its merge cannot put such a file after one that
# does not.
LEAST_DELAY = {"h264": 1}
OPEN_SOURCES = 4  # the episodes of a merged dataset may alternate between files


@dataclass(frozen=True, slots=True)
class PackedClip:
    file: int
    first_frame: int  # in that file
    stats: stats.Stats


class _VideoFile:
    """An open file, to which packets with the same settings are added."""

    def __init__(self, path: Path, number: int, fps: int, delay: int) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self.number, self.frames, self.size_bytes = number, 0, 0
        self._time_base, self._delay = Fraction(1, fps), delay
        self.path, self._container = path, av.open(path, "w", format="mp4")

    def add(self, packets: Packets) -> None:
        shown = (packets.frames - packets.frames[0] + self.frames).tolist()
        if not self._container.streams:
            template = packets.source.stream
            self._stream = self._container.add_stream_from_template(template, opaque=True)
            self._stream.time_base = self._time_base
        for packet, frame in zip(packets.read(), shown, strict=True):
            packet.stream, packet.time_base = self._stream, self._time_base
            packet.pts, packet.dts, packet.duration = frame, self.frames - self._delay, 1
            self._container.mux_one(packet)
            self.frames += 1
        self.size_bytes += packets.size_bytes

    def close(self) -> None:
        self._container.close()


class VideoPacker:
    def __init__(self, root: Path, scratch: Path, name: str, video: VideoFormat) -> None:
        self.key, self.encoded_frames = IMAGE_PREFIX + name, 0
        self._root, self._scratch, self._name, self._video = root, scratch, name, video
        self._open: dict[tuple[bytes, int], _VideoFile] = {}
        self._sources: dict[Path, OpenVideo] = {}  # the latest few, oldest first
        self._files = 0

    def add(self, stretch: Stretch) -> PackedClip:
        camera = stretch.source.cameras[self._name]
        copied = self._copyable(stretch, camera)
        packets = copied or self._encode(stretch, camera)
        file = self._file_for(packets, max(packets.delay, LEAST_DELAY.get(self._video.codec, 0)))
        first = file.frames + (stretch.frames.start - int(packets.frames[0]) if copied else 0)
        file.add(packets)
        if not copied:
            self._sources.pop(packets.source.path).close()
            packets.source.path.unlink()
        key_frames = copied.key_frames.tolist() if copied else []
        return PackedClip(file.number, first, picture_stats(stretch, camera, key_frames))

    def close(self) -> None:
        while self._sources:
            self._sources.popitem()[1].close()
        while self._open:
            self._open.popitem()[1].close()

    def _source(self, path: Path) -> OpenVideo:
        self._sources[path] = source = self._sources.pop(path, None) or OpenVideo(path)
        if len(self._sources) > OPEN_SOURCES:
            self._sources.pop(next(iter(self._sources))).close()
        return source

    def _copyable(self, stretch: Stretch, camera: str) -> Packets | None:
        dataset, episode = stretch.source.dataset, stretch.episode
        if not (path := dataset.video_file(episode, camera)):
            return None
        clip = episode.clips[dataset.camera_keys[camera]]
        with dataset.reading(f"camera {camera} in episode {episode.index}"):
            length = episode.length
            if clip.end_s is not None:
                length = min(length, round((clip.end_s - clip.start_s) * dataset.fps))
            if length < stretch.frames.stop:  # the rest would be the next episode's
                raise ValueError(f"its video has {length} frames for {episode.length} rows")
            return find_packets(
                self._source(path), clip.start_s, length, stretch.frames, self._video
            )

    def _encode(self, stretch: Stretch, camera: str) -> Packets:
        video, count = self._video, len(stretch.frames)
        path = self._scratch / f"{self._name}-{self.encoded_frames}.mp4"
        with closing(VideoWriter(path, video.size, video.fps, video.codec)) as writer:
            for picture in stretch.source.dataset.pictures(stretch.episode, camera, stretch.frames):
                writer.add(fit(picture, video.size))
        if isinstance(writer.error, OSError):
            raise writer.error
        source = None if writer.error else self._source(path)
        if not (packets := source and find_packets(source, 0, count, range(count), video)):
            cause = writer.error or "the encoder lost frames"
            raise Refused(f"{stretch} cannot be encoded as {video.codec}: {cause}.")
        self.encoded_frames += count
        return packets

    def _file_for(self, packets: Packets, delay: int) -> _VideoFile:
        kind = packets.settings, delay
        file = self._open.get(kind)
        if file and file.size_bytes + packets.size_bytes <= layout.VIDEO_FILE_MB * 2**20:
            return file
        if file:
            file.close()
            sync(file.path, frees_memory=True)
        name = layout.VIDEO_PATH.format(video_key=self.key, **file_indices(self._files))
        file = self._open[kind] = _VideoFile(self._root / name, self._files, self._video.fps, delay)
        self._files += 1
        return file
