import json
import os
import random
import resource
import shutil
import signal
from pathlib import Path

import numpy as np
import pytest
from lerobot.datasets import LeRobotDataset
from lerobot.datasets.dataset_tools import delete_episodes

from rig.errors import Fault, Refused
from rig.recordings import recorder as recorder_module
from rig.recordings.notes import Verdict
from rig.recordings.reader import Dataset
from rig.recordings.recorder import Recorder
from tests.support.recording import (
    SETUP,
    add_episode,
    assert_lerobot_opens,
    kill_while_recording,
    record,
)


def stock(root):
    return LeRobotDataset("local/test", root=root, video_backend="pyav")


def test_out_appends_and_statistics_cover_every_episode(tmp_path):
    record(tmp_path, [5, 7])
    record(tmp_path, [9], task="another")
    dataset = stock(tmp_path)
    assert (dataset.num_episodes, len(dataset)) == (3, 21)
    assert [dataset[0]["task"], dataset[20]["task"]] == ["task", "another"]
    actions = np.stack(dataset.hf_dataset["action"])
    assert dataset.meta.stats["action"]["std"] == pytest.approx(actions.std(axis=0), abs=1e-4)
    assert dataset.meta.stats["observation.images.front"]["mean"].ravel() * 255 == pytest.approx(
        [200, 30, 30]
    )
    assert not (tmp_path / ".rig").exists()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"fps": 15}, "rate: 30 there, 15 here"),
        ({"cameras": {"wrist": (32, 24)}}, "cameras"),
        ({"cameras": {"front": (64, 48)}}, "32x24"),
        ({"bench": "sim"}, "bench"),
        ({"calibration": {}}, "calibration"),
    ],
)
def test_another_setup_is_refused(tmp_path, change, words):
    from dataclasses import replace

    record(tmp_path, [3])
    with pytest.raises(Refused, match=words):
        Recorder(tmp_path, replace(SETUP, **change))
    assert len(Dataset(tmp_path).episodes) == 1


def test_a_folder_of_other_files_and_a_recording_in_use_are_refused(tmp_path):
    (tmp_path / "data").mkdir()
    with pytest.raises(Refused, match="other files"):
        Recorder(tmp_path, SETUP)
    first = Recorder(tmp_path / "new", SETUP)
    with pytest.raises(Refused, match="Another rig"):
        Recorder(tmp_path / "new", SETUP)
    first.close()
    assert [path.name for path in tmp_path.iterdir()] == ["data"]


def test_verdicts_survive_lerobots_editing_and_the_result_takes_more(tmp_path):
    record(tmp_path / "a", [4, 5, 6], verdicts={0: "failure", 2: "success"})
    edited = delete_episodes(stock(tmp_path / "a"), [0], tmp_path / "b")
    assert edited.hf_dataset["rig.verdict"][:] == ["unscored"] * 5 + ["success"] * 6
    assert [bool(flag) for flag in edited.hf_dataset["next.success"]] == [False] * 10 + [True]
    record(tmp_path / "b", [3], verdicts={0: "failure"})
    assert_lerobot_opens(tmp_path / "b", 3)
    ours = Dataset(tmp_path / "b")
    assert [ours.notes(episode).outcome for episode in ours.episodes] == [
        "failure",
        "success",
        "unscored",
    ]


def test_totals_that_disagree_with_the_episodes_are_mended_on_resume(tmp_path):
    record(tmp_path, [4, 4])
    info = json.loads((tmp_path / "meta/info.json").read_text())
    (tmp_path / "meta/info.json").write_text(json.dumps(info | {"total_episodes": 8}))
    record(tmp_path, [4])
    assert_lerobot_opens(tmp_path, 3)


def test_dropping_the_last_episode_takes_it_out_of_the_statistics(tmp_path):
    recorder = Recorder(tmp_path, SETUP)
    for length in (4, 50):
        add_episode(recorder, length)
    recorder.drop_last()
    add_episode(recorder, 3)
    recorder.judge(1, Verdict("success"))
    assert recorder.close() is None
    stats = assert_lerobot_opens(tmp_path, 2).meta.stats
    assert (stats["action"]["count"], stats["next.success"]["mean"]) == (7, pytest.approx(1 / 7))


def test_a_kill_between_any_two_renames_leaves_a_recording_that_opens(tmp_path, monkeypatch):
    record(tmp_path / "live", [4])
    rename, states = Path.replace, []

    def snapshot(source, target):
        rename(source, target)
        if ".rig" not in str(target):
            states.append(shutil.copytree(tmp_path / "live", tmp_path / str(len(states))))

    with monkeypatch.context() as patched:
        patched.setattr(Path, "replace", snapshot)
        record(tmp_path / "live", [5], task="new", verdicts={1: "success"})
    assert len(states) == 9
    for at, state in enumerate(states):
        assert_lerobot_opens(state, 1 + (at >= 5))
        record(state, [3])
        assert_lerobot_opens(state, 2 + (at >= 4))


def test_kill_9_at_random_moments_loses_no_finished_episode(tmp_path):
    draw = random.Random(0)
    for kills in range(4):
        assert kill_while_recording(tmp_path, draw) > kills


def test_a_disk_that_is_nearly_full_is_a_fault_and_the_episode_is_kept(tmp_path, monkeypatch):
    recorder = Recorder(tmp_path, SETUP)
    monkeypatch.setattr(recorder_module, "RESERVE_BYTES", 1 << 62)
    add_episode(recorder, 31)
    recorder.saved().result()
    with pytest.raises(Fault, match="all but full"):
        recorder.check()
    assert recorder.close() is None
    assert_lerobot_opens(tmp_path, 1)
    with pytest.raises(Refused, match="all but full"):
        Recorder(tmp_path, SETUP)


def test_a_write_that_fails_is_a_clean_fault(tmp_path):
    record(tmp_path, [4])
    recorder = Recorder(tmp_path, SETUP)
    limits, handler = (
        resource.getrlimit(resource.RLIMIT_FSIZE),
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN),
    )
    resource.setrlimit(resource.RLIMIT_FSIZE, (2000, limits[1]))
    try:
        add_episode(recorder, 40)
        fault = recorder.close()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
    assert "Earlier ones are safe" in str(fault)
    assert_lerobot_opens(tmp_path, 1)
    assert sorted(os.listdir(tmp_path)) == ["data", "meta", "videos"]


def test_a_slow_loop_keeps_its_real_times_beside_the_nominal_ones(tmp_path):
    recorder = Recorder(tmp_path, SETUP)
    add_episode(recorder, 19, hz=18)
    recorder.close()
    last = stock(tmp_path)[18]
    assert (last["timestamp"], last["rig.time_ns"]) == (pytest.approx(0.6), 10**9)


def test_a_recording_made_again_in_the_same_place_is_read_afresh(tmp_path):
    for length in (5, 9):
        record(tmp_path / "r", [length])
        dataset = Dataset(tmp_path / "r")
        assert dataset.video_frames(dataset.episodes[0], "front") == length
        shutil.rmtree(tmp_path / "r")


def test_a_file_that_another_program_holds_open_for_a_while_loses_nothing(tmp_path, monkeypatch):
    refusals, rename = iter([True] * 6), os.replace

    def as_on_windows(draft, path):
        if str(path).endswith("info.json") and next(refusals, False):
            raise PermissionError(13, "Access is denied")
        rename(draft, path)

    recorder = Recorder(tmp_path, SETUP, patient=True)
    monkeypatch.setattr(os, "replace", as_on_windows)
    add_episode(recorder, 5)
    assert recorder.close() is None and next(refusals, None) is None
    assert len(Dataset(tmp_path).episodes) == 1
