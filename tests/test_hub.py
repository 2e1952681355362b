"""Pushing to, and reading from, a stand-in for the Hub on loopback."""

import json
import os
import subprocess
from functools import partial
from pathlib import Path

import pytest
from huggingface_hub import HfApi, constants

from rig.recordings import hub as pushing
from tests.support.benches import RIG
from tests.support.recording import assert_lerobot_opens, record
from tests.support.servers import hub_on_loopback


@pytest.fixture
def hub(tmp_path, stack):
    hub = stack.enter_context(hub_on_loopback())
    record(tmp_path / "out", [20, 20, 20])
    settings = {k: v for k, v in os.environ.items() if not k.startswith("HF_")}
    settings |= {"HF_ENDPOINT": hub.url, "HF_TOKEN": "test", "HF_HOME": str(tmp_path / "hf")}

    def rig(*arguments):
        done = subprocess.run(
            [*RIG, *arguments, "--json"], cwd=tmp_path, env=settings, capture_output=True
        )
        assert done.stdout, done.stderr
        return json.loads(done.stdout)

    hub.rig = rig
    return hub


def test_a_push_is_private_tagged_and_whole(tmp_path, hub):
    assert "url" in hub.rig("push", "out", "me/cubes")
    assert hub.private and list(hub.tags) == ["v3.0"] and b"LeRobot" in hub.files["README.md"]
    for name, data in hub.files.items():
        (path := tmp_path / "copy" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    assert_lerobot_opens(tmp_path / "copy", 3)
    record(tmp_path / "less", [5])
    assert "--replace" in hub.rig("push", "less", "me/cubes")["error"]
    assert "url" in hub.rig("push", "less", "me/cubes", "--replace")
    assert sum(name.startswith("data/") for name in hub.files) == 1
    hub.private = False
    assert "is public" in hub.rig("push", "out", "me/cubes", "--replace")["error"]


@pytest.fixture
def near_hub(stack, monkeypatch):
    """The same stand-in, for a `rig` in this process."""
    hub = stack.enter_context(hub_on_loopback())
    monkeypatch.setattr(pushing, "HfApi", partial(HfApi, hub.url, token="test"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(pushing, "TAG_PAUSES_S", (0, 0))
    return hub


def tagged(hub):
    return hub.history[hub.tags["v3.0"]]


def test_a_large_push_that_fails_goes_on_where_it_stopped(tmp_path, rig, near_hub):
    hub = near_hub
    record(tmp_path / "out", [1] * 52)
    hub.fails = lambda method, path: "/commit/" in path and len(hub.commits) == 1
    assert "same command again" in rig("push", "out", "me/cubes", expect=2).err
    assert len(hub.files) == 100 and "meta/info.json" not in hub.files and not hub.tags
    hub.fails = lambda method, path: False
    assert rig("push", "out", "me/cubes", "--json").json["files"] == 9
    assert [len(commit) for commit in hub.commits] == [100, 9]
    for path in filter(Path.is_file, (tmp_path / "out").rglob("*")):
        assert tagged(hub)[path.relative_to(tmp_path / "out").as_posix()] == path.read_bytes()
    assert rig("push", "out", "me/cubes", "--json").json["files"] == 0 and len(hub.commits) == 2

    whole = dict(hub.files)
    record(tmp_path / "less", [5])
    hub.fails = lambda method, path: "/commit/" in path and len(hub.commits) == 3
    rig("push", "less", "me/cubes", "--replace", expect=2)
    assert tagged(hub) == whole != hub.files
    hub.fails = lambda method, path: False
    rig("push", "less", "me/cubes", "--replace")
    assert tagged(hub) == hub.files and len(hub.files) == 7
    assert max(map(len, hub.commits)) == 100


def test_the_tag_outlasts_a_failure_while_it_is_moved(tmp_path, rig, near_hub, monkeypatch):
    hub, refusals = near_hub, [True] * 4
    record(tmp_path / "out", [5])
    hub.fails = lambda method, path: "/tag/" in path and bool(refusals and refusals.pop())
    assert "could not be given the tag" in rig("push", "out", "me/cubes", expect=2).err
    rig("push", "out", "me/cubes")
    assert tagged(hub) == hub.files and len(hub.commits) == 1

    delete_tag = HfApi.delete_tag

    def then_ctrl_c(*arguments, **options):
        delete_tag(*arguments, **options)
        raise KeyboardInterrupt

    monkeypatch.setattr(HfApi, "delete_tag", then_ctrl_c)
    record(tmp_path / "out", [5])
    rig("push", "out", "me/cubes", "--replace", expect=130)
    assert tagged(hub) == hub.files and len(hub.commits) == 2


def test_an_export_is_pushed_with_its_units_unless_it_lacks_a_file(tmp_path, rig, near_hub):
    record(tmp_path / "out", [5, 5])
    rig("export", "out", "--out", "plain", "--units", "percent")
    rig("push", "plain", "me/cubes")
    assert b'"units": "percent"' in tagged(near_hub)["README.md"]
    assert str(tmp_path).encode() not in b"".join(near_hub.files.values())
    next(tmp_path.glob("plain/videos/*/*/*")).unlink()
    assert "lacks videos/" in rig("push", "plain", "me/cubes", "--replace", expect=2).err


def test_a_comparison_and_an_export_fetch_only_the_episodes_they_need(hub):
    hub.rig("push", "out", "me/cubes")
    far, near = (
        hub.rig("compare", "--dataset", spec, "--episodes", "1") for spec in ("me/cubes", "out")
    )
    assert far["policies"]["state-copy"]["per_step"] == near["policies"]["state-copy"]["per_step"]
    assert {name for name in hub.fetched if not name.startswith("meta/")} == {
        "data/chunk-000/file-001.parquet"
    }
    assert hub.rig("export", "me/cubes", "--episodes", "me/cubes:2", "--out", "one")["frames"] == 20
    assert [name[-7:] for name in hub.fetched if name.endswith(".mp4")] == ["002.mp4"]
