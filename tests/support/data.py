"""Files to test with: other people's where they are at hand, and made ones."""

from pathlib import Path

import av
import cv2
import numpy as np

from rig.calibration.file import Calibration, JointCalibration
from rig.joints import SO_JOINTS

SHARED = Path(__file__).parents[3] / "shared" / "data"
DATASETS = SHARED / "datasets"
FOOTAGE = DATASETS / "v2.1-legacy-degrees-video" / "videos" / "chunk-000"
# The datasets whose values can be turned into degrees.
IN_KNOWN_DEGREES = [
    *(f"v2.1-legacy-degrees-{name}" for name in ("a", "b", "video")),
    *(
        f"v3.0-percent-{name}"
        for name in ("a", "chess-a", "chess-b", "chess-c", "chess-d", "rollout")
    ),
]

RANGES = [(760, 3450), (890, 3240), (910, 3120), (850, 3170), (0, 4095), (1520, 3010)]
OFFSETS = [1900, 270, -340, 990, -1200, -210]
CALIBRATION = Calibration(
    {
        joint: JointCalibration(at + 1, 0, OFFSETS[at], *RANGES[at])
        for at, joint in enumerate(SO_JOINTS)
    }
)
REST = np.array([0.0, -100.0, 95.0, 70.0, 0.0, 5.0])


def footage(camera, episode=1):
    """Real 640x480 video: `laptop` rides on the arm, and `phone` stands still."""
    return FOOTAGE / f"observation.images.{camera}" / f"episode_{episode:06d}.mp4"


def write_video(path, pictures, fps=30):
    with av.open(path, "w") as container:
        stream = container.add_stream("libx264", rate=fps, options={"qp": "0"})
        stream.height, stream.width = pictures[0].shape[:2]
        for picture in pictures:
            container.mux(stream.encode(av.VideoFrame.from_ndarray(picture, format="rgb24")))
        container.mux(stream.encode())
    return path


def coloured(colour, count=20, size=(64, 48)):
    """Pictures of one colour, in which a dot wanders."""
    pictures = np.full((count, size[1], size[0], 3), colour, np.uint8)
    for at, picture in enumerate(pictures):
        picture[:2, at % size[0]] = 255
    return list(pictures)


def scenery(seed, size=(64, 48)):
    """A picture with enough in it to be known again."""
    blocks = np.random.default_rng(seed).integers(0, 255, (12, 16, 3), np.uint8)
    return cv2.resize(blocks, size)
