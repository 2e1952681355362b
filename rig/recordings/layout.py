"""The files and columns of a recording: LeRobot's v3.0, with rows and videos per episode."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rig.feature_names import ACTION, IMAGE_PREFIX, STATE
from rig.joints import TWO_ARMS

DATA_PATH = "data/chunk-{chunk_index:03d}/file-{file_index:03d}.parquet"
VIDEO_PATH = "videos/{video_key}/chunk-{chunk_index:03d}/file-{file_index:03d}.mp4"
EPISODES_PATH = "meta/episodes/chunk-000/file-000.parquet"
INFO_PATH = "meta/info.json"
STATS_PATH = "meta/stats.json"
TASKS_PATH = "meta/tasks.parquet"
EXPORT_PATH = "meta/rig_export.json"  # an export's units, and where its episodes came from
SESSION_PATH = "session.json"  # written before the first trial
OVERLAY_PATH = "overlay.jpg"  # a session's live picture over the scene's first
REPORT_PATH = "report.html"  # of a finished session
PIXEL_FORMAT = "yuv420p"
FILES_PER_CHUNK = 1000
DATA_FILE_MB, VIDEO_FILE_MB = 100, 200  # LeRobot's, where it packs episodes together

SUCCESS, INTERVENTION, NOTES = "next.success", "intervention", "rig.episode"

_PER_JOINT = (ACTION, STATE, "rig.wanted", "rig.load", "rig.temperature", "rig.voltage")
_SCALARS = {
    SUCCESS: "bool",
    INTERVENTION: "bool",
    "rig.time_ns": "int64",
    "rig.events": "string",
    "rig.fault": "string",
    "rig.verdict": "string",
    "rig.policy": "string",
    "rig.trial": "int64",
    NOTES: "string",
}
_INDICES = {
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


def vector_feature(names: Sequence[str]) -> dict[str, Any]:
    return {"dtype": "float32", "shape": [len(names)], "names": list(names)}


def video_feature(size: tuple[int, int], fps: int, codec: str) -> dict[str, Any]:
    width, height = size
    return {
        "dtype": "video",
        "shape": [height, width, 3],
        "names": ["height", "width", "channels"],
        "info": {
            "video.height": height,
            "video.width": width,
            "video.codec": codec,
            "video.pix_fmt": PIXEL_FORMAT,
            "video.is_depth_map": False,
            "video.fps": fps,
            "video.channels": 3,
            "has_audio": False,
        },
    }


def index_features() -> dict[str, dict[str, Any]]:
    return _scalar_features(_INDICES)


def features(spec: RecordingSpec) -> dict[str, dict[str, Any]]:
    names = [f"{joint}.pos" for joint in spec.joints]
    ages = {age_column(camera): "float32" for camera in sorted(spec.cameras)}
    return (
        {key: vector_feature(names) for key in _PER_JOINT}
        | {IMAGE_PREFIX + k: video_feature(v, spec.fps, "h264") for k, v in spec.cameras.items()}
        | _scalar_features(ages | _SCALARS | _INDICES)
    )


def new_info(spec: RecordingSpec) -> dict[str, Any]:
    robot_type = "bi_so_follower" if spec.joints == TWO_ARMS.names else "so_follower"
    return empty_info(robot_type, spec.fps, features(spec))


def empty_info(robot_type: str | None, fps: int, features: Mapping[str, Any]) -> dict[str, Any]:
    """The info.json of a dataset that has no episodes yet."""
    return {
        "codebase_version": "v3.0",
        "robot_type": robot_type,
        "total_episodes": 0,
        "total_frames": 0,
        "total_tasks": 0,
        "chunks_size": FILES_PER_CHUNK,
        "data_files_size_in_mb": DATA_FILE_MB,
        "video_files_size_in_mb": VIDEO_FILE_MB,
        "fps": fps,
        "splits": {},
        "data_path": DATA_PATH,
        "video_path": VIDEO_PATH,
        "features": features,
    }


def totals(episodes: int, frames: int, tasks: int) -> dict[str, Any]:
    """The keys of info.json that count."""
    return {
        "total_episodes": episodes,
        "total_frames": frames,
        "total_tasks": tasks,
        "splits": {"train": f"0:{episodes}"},
    }


def _scalar_features(dtypes: Mapping[str, str]) -> dict[str, dict[str, Any]]:
    return {key: {"dtype": dtype, "shape": [1], "names": None} for key, dtype in dtypes.items()}
