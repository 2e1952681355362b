"""One camera's video file, encoded on a thread of its own as the frames arrive."""

import os
import queue
import threading
from collections.abc import Iterator
from pathlib import Path

import av
import cv2
import numpy as np

from rig.frames import Image
from rig.recordings import stats
from rig.recordings.layout import PIXEL_FORMAT

# The fastest preset leaves the cores to the policy. Frequent key frames keep seeking cheap.
X264 = {"preset": "ultrafast", "crf": "23", "g": "10"}
SVT_AV1 = {"preset": "12", "crf": "30", "g": "2"}  # as LeRobot records
ENCODERS = {"h264": ("libx264", X264), "av1": ("libsvtav1", SVT_AV1)}
BACKLOG_FRAMES = 150
STATS_EVERY_FRAMES = 10


class VideoWriter:
    """Writes one video, in batches of `batch_frames`.

    Large batches take less time in all, and batches of one spread the work evenly.
    """

    def __init__(
        self,
        path: Path,
        size: tuple[int, int],
        fps: int,
        codec: str = "h264",
        batch_frames: int = 1,
    ) -> None:
        if codec == "av1":
            os.environ.setdefault("SVT_LOG", "1")  # or its encoder prints a page for each file
        self.path = path
        self.error: Exception | None = None
        self._size, self._fps, self._codec = size, fps, codec
        self._frames = 0
        self._histogram = np.zeros((3, 256))
        self._batch, self._batch_frames = list[Image](), batch_frames
        self._queue: queue.Queue[list[Image]] = queue.Queue(BACKLOG_FRAMES // batch_frames)
        self._thread = threading.Thread(target=self._run, name=f"encode {path.name}", daemon=True)
        self._thread.start()

    @property
    def backed_up(self) -> bool:
        return self._queue.full()

    def add(self, pixels: Image) -> None:
        """Queue a frame. None is ever dropped, so it waits while the writer is `backed_up`."""
        self._batch.append(pixels)
        if len(self._batch) == self._batch_frames:
            self._hand_over()

    def close(self) -> None:
        self._hand_over()  # a batch that is not full is the last
        self._thread.join()

    def stats(self) -> stats.Stats:
        return stats.of_histogram(self._histogram, self._frames)

    def _hand_over(self) -> None:
        self._queue.put(self._batch)
        self._batch = []

    def _pictures(self) -> Iterator[Image]:
        while len(batch := self._queue.get()) == self._batch_frames:
            yield from batch
        yield from batch

    def _run(self) -> None:
        pictures = self._pictures()
        try:
            with av.open(self.path, "w", format="mp4") as container:
                encoder, options = ENCODERS[self._codec]
                stream = container.add_stream(encoder, rate=self._fps, options=options)
                assert isinstance(stream, av.VideoStream)
                stream.width, stream.height = self._size
                stream.pix_fmt, stream.thread_count = PIXEL_FORMAT, 1
                for pixels in pictures:
                    container.mux(stream.encode(self._convert(pixels)))
                container.mux(stream.encode())
        except Exception as error:
            self.error = error
            for _ in pictures:  # so that `add` and `close` cannot wait for ever
                pass

    def _convert(self, pixels: Image) -> av.VideoFrame:
        if self._frames % STATS_EVERY_FRAMES == 0:
            self._histogram += stats.histogram(pixels)
        planes = np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2YUV_I420), np.uint8)
        frame = av.VideoFrame.from_numpy_buffer(planes, format="yuv420p")
        frame.pts = self._frames
        self._frames += 1
        return frame
