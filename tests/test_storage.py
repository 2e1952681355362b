"""What rig stores stays whole, and what it did not store is never touched."""

import errno
import os
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from lerobot.datasets import dataset_tools

from rig.recordings.reader import Dataset
from rig.recordings.recorder import Recorder
from tests.support.benches import SMALL_SIM
from tests.support.recording import SETUP, add_episode, assert_lerobot_opens, record
from tests.support.sessions import write_session

RELEASED = Path(__file__).parent / "released/bench/recordings/rollouts"
RUN = ("run", "--policy", "hold", "--seconds", 0.2, "--lockstep", "--yes")
SESSION = ("session", "--policy", "hold", "--trials", 1, "--seconds", 0.2)


def contents(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


@pytest.mark.parametrize("command", [RUN, SESSION])
@pytest.mark.parametrize("session", ["{}", '{"design": {"id": "0"}}'])
def test_a_refused_command_leaves_the_users_folder_as_it_was(tmp_path, rig, command, session):
    (tmp_path / "bench.toml").write_text(SMALL_SIM)
    for name in ("session.json", "data/results.csv", "videos/holiday.mp4", "meta/notes.txt"):
        (path := tmp_path / "mine" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(session)
    before = contents(tmp_path / "mine")
    assert "holds other files" in rig(*command, "--out", "mine", expect=2).err
    assert contents(tmp_path / "mine") == before


def test_a_recording_with_no_episode_takes_away_only_its_own_files(tmp_path):
    with closing(Recorder(tmp_path / "out", SETUP)):
        (tmp_path / "out/data").mkdir()
        (tmp_path / "out/data/mine.txt").write_text("mine")
    assert [path.name for path in (tmp_path / "out").rglob("*")] == ["data", "mine.txt"]


@pytest.mark.parametrize("released", [False, True])
def test_merged_recordings_can_be_scored_and_have_episodes_deleted(tmp_path, rig, released):
    for name in "ab":
        if released:
            shutil.copytree(RELEASED, tmp_path / name)
        else:
            record(tmp_path / name, [5, 6])
    parts = [assert_lerobot_opens(tmp_path / name) for name in "ab"]
    dataset_tools.merge_datasets(parts, "local/both", tmp_path / "both")
    rig("score", "both", "--episode", "0-3", "--verdict", "success")
    both = assert_lerobot_opens(tmp_path / "both", 4)
    dataset_tools.delete_episodes(both, [1, 2], tmp_path / "rest", "local/rest")
    assert_lerobot_opens(tmp_path / "rest", 2)
    rest = Dataset(tmp_path / "rest")
    assert [rest.notes(episode).outcome for episode in rest.episodes] == ["success"] * 2


def test_a_recording_that_is_renamed_in_mid_run_keeps_every_episode(tmp_path):
    recorder = Recorder(tmp_path / "out", SETUP)
    add_episode(recorder, 5)
    recorder.saved().result()
    (tmp_path / "out").rename(tmp_path / "renamed")
    add_episode(recorder, 6)
    assert recorder.close() is None and not (tmp_path / "out").exists()
    assert_lerobot_opens(tmp_path / "renamed", 2)


def test_a_task_that_is_not_text_is_refused_before_anything_is_played(tmp_path, rig):
    said = rig(*RUN, "--task", os.fsdecode(b"caf\xe9"), "--out", "out", expect=2).err
    assert "--task" in said and not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "command",
    [("score", "out", "--episode", 0, "--verdict", "failure"), ("report", "out", "--csv", "a.csv")],
)
def test_a_full_disk_is_named_and_loses_nothing(tmp_path, rig, monkeypatch, command):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    write_session(tmp_path / "out", {"a": "s"})
    before = contents(tmp_path)
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in rig(*command, expect=2).err
    assert contents(tmp_path) == before


def test_an_episode_is_announced_only_once_it_and_its_folders_are_synced(tmp_path, monkeypatch):
    log, fsync, rename = [], os.fsync, os.replace

    def synced(descriptor):
        fsync(descriptor)
        log.append(("sync", Path(f"/proc/self/fd/{descriptor}").resolve()))

    def renamed(old, new):
        rename(old, new)
        log.append(("rename", Path(new)))

    monkeypatch.setattr(os, "fsync", synced)
    monkeypatch.setattr(os, "replace", renamed)
    with closing(Recorder(tmp_path / "out", SETUP)) as recorder:
        add_episode(recorder, 5)
        recorder.when_saved(lambda: log.append(("told", tmp_path)))
    published = [at for at, (kind, path) in enumerate(log) if kind == "rename"]
    published = [at for at in published if ".rig" not in log[at][1].parts]
    assert len(published) >= 6 and log[-1] == ("told", tmp_path)
    assert all(("sync", log[at][1].parent) in log[at:] for at in published)
