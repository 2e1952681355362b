"""The files and columns of a recording: LeRobot's v3.0, with rows and videos per episode."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rig.feature_names import ACTION, IMAGE_PREFIX, STATE
from rig.joints import TWO_ARMS

DATA_PATH = "data/chunk-{chunk_index:03d}/file-{file_index:03d}.parquet"
VIDEO_PATH = "videos/{video_key}/chunk-{chunk_index:03d}/file-{file_index:03d}.mp4"
EPISODES_PATH = "meta/episodes/chunk-{chunk_index:03d}/file-{file_index:03d}.parquet"
INFO_PATH = "meta/info.json"
STATS_PATH = "meta/stats.json"
TASKS_PATH = "meta/tasks.parquet"
SESSION_PATH = "session.json"  # written before the first trial
OVERLAY_PATH = "overlay.jpg"  # a session's live picture over the scene's first
REPORT_PATH = "report.html"  # of a finished session
FILES_PER_CHUNK = 1000

SUCCESS, NOTES = "next.success", "rig.episode"

_PER_JOINT = (ACTION, STATE, "rig.wanted", "rig.load", "rig.temperature", "rig.voltage")
_SCALARS = {
    SUCCESS: "bool",
    "intervention": "bool",
    "rig.time_ns": "int64",
    "rig.events": "string",
    "rig.fault": "string",
    "rig.verdict": "string",
    "rig.policy": "string",
    "rig.trial": "int64",
    NOTES: "string",
    "timestamp": "float32",
    "frame_index": "int64",
    "episode_index": "int64",
    "index": "int64",
    "task_index": "int64",
}


@dataclass(frozen=True, slots=True)
class RecordingSpec:
    """What all episodes of one recording have in common."""

    fps: int
    joints: tuple[str, ...]
    cameras: Mapping[str, tuple[int, int]]  # width and height
    bench: str
    calibration: Mapping[str, Any]


def age_column(camera: str) -> str:
    return f"rig.age_ms.{camera}"


def features(spec: RecordingSpec) -> dict[str, dict[str, Any]]:
    names = [f"{joint}.pos" for joint in spec.joints]
    scalars = {age_column(camera): "float32" for camera in sorted(spec.cameras)} | _SCALARS
    videos = {
        IMAGE_PREFIX + camera: {
            "dtype": "video",
            "shape": [height, width, 3],
            "names": ["height", "width", "channels"],
            "info": {
                "video.height": height,
                "video.width": width,
                "video.codec": "h264",
                "video.pix_fmt": "yuv420p",
                "video.is_depth_map": False,
                "video.fps": spec.fps,
                "video.channels": 3,
                "has_audio": False,
            },
        }
        for camera, (width, height) in spec.cameras.items()
    }
    return (
        {key: {"dtype": "float32", "shape": [len(names)], "names": names} for key in _PER_JOINT}
        | videos
        | {key: {"dtype": dtype, "shape": [1], "names": None} for key, dtype in scalars.items()}
    )


def new_info(spec: RecordingSpec) -> dict[str, Any]:
    return {
        "codebase_version": "v3.0",
        "robot_type": "bi_so_follower" if spec.joints == TWO_ARMS.names else "so_follower",
        "total_episodes": 0,
        "total_frames": 0,
        "total_tasks": 0,
        "chunks_size": FILES_PER_CHUNK,
        "data_files_size_in_mb": 100,
        "video_files_size_in_mb": 200,
        "fps": spec.fps,
        "splits": {},
        "data_path": DATA_PATH,
        "video_path": VIDEO_PATH,
        "features": features(spec),
    }
