"""Datasets as other people's tools write them: LeRobot v2.1."""

import json

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from rig.joints import DEG_PER_TICK, SO_JOINTS
from tests.support.data import write_video

DATA_PATH = "data/chunk-{episode_chunk:03d}/episode_{episode_index:06d}.parquet"
VIDEO_PATH = "videos/chunk-{episode_chunk:03d}/{video_key}/episode_{episode_index:06d}.mp4"


def wander(seed, frames=40, joints=6):
    """A state on whole encoder ticks, in degrees, and an action that leads it."""
    random = np.random.default_rng(seed)
    phases = np.arange(frames + 1)[:, None] / 9 + random.uniform(0, 6, joints)
    path = (
        np.round((random.uniform(10, 30, joints) * np.sin(phases) + 40) / DEG_PER_TICK)
        * DEG_PER_TICK
    )
    return path[:-1].copy(), path[1:].copy()


def write_dataset(root, motions, joints=SO_JOINTS, pictures=None, stamps=None, names=None):
    """`pictures` maps each camera to a function from an episode's number to its frames.

    `names` are the state's and the action's as info.json is to hold them, in place of `joints`.
    """
    (root / "meta").mkdir(parents=True)
    (root / "data/chunk-000").mkdir(parents=True)
    vector = {
        "dtype": "float32",
        "shape": [len(joints)],
        "names": [f"{joint}.pos" for joint in joints],
    }
    features = {"observation.state": vector, "action": vector}
    if names:
        features = {
            key: vector | {"shape": [rows.shape[1]], "names": own}
            for key, rows, own in zip(features, motions[0], names, strict=True)
        }
    for number, (state, action) in enumerate(motions):
        place = {"episode_chunk": 0, "episode_index": number}
        columns = {
            key: pa.FixedSizeListArray.from_arrays(np.float32(rows).ravel(), rows.shape[1])
            for key, rows in (("observation.state", state), ("action", action))
        }
        columns["episode_index"] = np.full(len(state), number)
        columns["timestamp"] = np.float32(np.arange(len(state)) / 30 if stamps is None else stamps)
        pq.write_table(pa.table(columns), root / DATA_PATH.format(**place))
        for camera, draw in (pictures or {}).items():
            key, frames = f"observation.images.{camera}", draw(number)
            (path := root / VIDEO_PATH.format(video_key=key, **place)).parent.mkdir(
                parents=True, exist_ok=True
            )
            write_video(path, frames)
            features[key] = {"dtype": "video", "shape": frames[0].shape}
    rows = [
        {"episode_index": n, "tasks": ["pick"], "length": len(m[0])} for n, m in enumerate(motions)
    ]
    (root / "meta/episodes.jsonl").write_text("\n".join(map(json.dumps, rows)))
    info = {
        "codebase_version": "v2.1",
        "fps": 30,
        "features": features,
        "total_episodes": len(rows),
    }
    info |= {"total_frames": sum(row["length"] for row in rows)}
    info |= {"data_path": DATA_PATH, "video_path": VIDEO_PATH}
    (root / "meta/info.json").write_text(json.dumps(info))
    return root
