"""`rig check DATASET`."""

import json
from collections import Counter

import cv2
import numpy as np
import pytest
from lerobot.datasets import dataset_tools

from rig.recordings.recorder import Recorder
from tests.support.data import DATASETS
from tests.support.datasets import wander, write_dataset
from tests.support.recording import SETUP, add_episode, assert_lerobot_opens, record


def film(repeat_every=1000):
    pictures = np.random.default_rng(0).integers(0, 256, (40, 24, 32, 3), np.uint8)
    return lambda number: [pictures[at - (at % repeat_every == 1)] for at in range(40)]


def findings(rig, path, *more):
    result = rig("check", path, "--json", *more, expect=1).json
    return [(each["kind"], each["episode"], each["subject"]) for each in result["findings"]]


@pytest.mark.parametrize(
    ("kind", "joint", "state", "action"),
    [
        ("wraparound", 4, lambda v: np.where(np.arange(40) < 20, 179, -179), None),
        ("not-finite", 0, None, lambda v: np.where(np.arange(40) == 7, np.nan, v)),
        ("stuck-joint", 2, lambda v: v * 0, lambda v: np.linspace(0, 40, 40)),
        ("stuck-joint", 5, lambda v: v * 0, lambda v: v * 0 + 60),
        ("out-of-range", 5, lambda v: v + 100, lambda v: v + 100),
    ],
)
def test_each_flaw_is_found_by_episode_and_joint(tmp_path, rig, kind, joint, state, action):
    motions = [wander(0), wander(1)]
    for values, change in zip(motions[1], (state, action), strict=True):
        values[:, joint] = change(values[:, joint]) if change else values[:, joint]
    dataset = write_dataset(tmp_path / "d", motions)
    name = json.loads((dataset / "meta/info.json").read_text())["features"]["action"]["names"][
        joint
    ]
    assert findings(rig, "d", "--dataset-units", "degrees") == [
        (kind, 1, name.removesuffix(".pos"))
    ]


def test_what_is_ordinary_is_a_note(tmp_path, rig):
    state, action = wander(0)
    state[:, 5], action[:, 5] = 40, -3
    state[:, 1], action[:, 1] = 10, 16
    write_dataset(tmp_path / "d", [(state, action)], pictures={"front": film(14)})
    result = rig("check", "d", "--json", "--sheet", "sheet.png").json
    assert (result["version"], result["units"], result["episodes"], result["frames"]) == (
        "v2.1",
        "degrees",
        1,
        40,
    )
    assert len(result["notes"]) == 4 and not result["findings"]
    assert cv2.imread(str(tmp_path / "sheet.png")).shape[1] > 400


def test_videos_timing_and_totals(tmp_path, rig):
    pictures = {"gone": film(), "short": lambda n: film()(n)[:-1], "slow": film(4), "torn": film()}
    root = write_dataset(tmp_path / "d", [wander(0)], pictures=pictures, stamps=np.arange(40) / 29)
    next(root.glob("videos/*/*gone/*")).unlink()
    next(root.glob("videos/*/*torn/*")).write_bytes(b"no video")
    (root / "meta/info.json").write_text(
        (root / "meta/info.json").read_text().replace('"total_episodes": 1', '"total_episodes": 8')
    )
    assert findings(rig, "d") == [
        ("inconsistent", None, None),
        ("timing", 0, None),
        ("missing-video", 0, "gone"),
        ("inconsistent", 0, "short"),
        ("stalled-frames", 0, "slow"),
        ("missing-video", 0, "torn"),
    ]


def test_a_slow_loop_shows_in_our_own_recordings(tmp_path, rig):
    recorder = Recorder(tmp_path / "d", SETUP)
    add_episode(recorder, 10)
    add_episode(recorder, 10, hz=18)
    recorder.close()
    assert [each for each in findings(rig, "d") if each[0] == "timing"] == [("timing", 1, None)]


@pytest.mark.shared_data
@pytest.mark.parametrize(
    ("name", "missing_videos"),
    [
        ("v2.0-radians-video", 0),
        ("v2.1-legacy-degrees-video", 1),
        ("v2.1-legacy-degrees-a", 20),
        ("v2.1-legacy-degrees-b", 24),
        ("v3.0-percent-a", 1),
        ("v3.0-percent-chess-a", 12),
        ("v3.0-percent-chess-b", 8),
        ("v3.0-percent-chess-c", 4),
        ("v3.0-percent-chess-d", 4),
        ("v3.0-percent-rollout", 4),
    ],
)
def test_each_shared_datasets_units_and_findings(rig, name, missing_videos):
    result = rig("check", DATASETS / name, "--json", expect=min(1, missing_videos)).json
    assert name.startswith(f"{result['version']}-{result['units']}-")
    assert Counter(each["kind"] for each in result["findings"]) == Counter(
        {"missing-video": missing_videos}
    )


def test_one_missing_file_is_one_finding_however_many_episodes_it_held(tmp_path, rig):
    record(tmp_path / "parts", [6, 6, 6])
    dataset_tools.merge_datasets([assert_lerobot_opens(tmp_path / "parts")], "a/b", tmp_path / "d")
    (video,) = tmp_path.glob("d/videos/*/*/*.mp4")
    video.unlink()
    assert [each for each in findings(rig, "d") if "video" in each[0]] == [
        ("missing-video", None, "front")
    ]
